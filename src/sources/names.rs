//! Names for the sections that the config leaves unnamed.

use url::{Position, Url};

use super::found::PageNames;
use crate::config::Source;
use crate::core::Channel;
use crate::urls::decoded;

/// The narrowest column that shows a source's name.
const NAME_CHARS: usize = 26;
/// What stands between a page's name and its site's in a title.
const TITLE_SEPARATORS: [&str; 11] = [" - ", " – ", " — ", "|", "｜", " < ", " > ", " » ", " · ", " : ", "::"];

/// A short address in words, such as `/politics`, is a good name as it is. One of codes is not.
pub fn needs_name(source: &Source) -> bool {
    let path = decoded(source.url.path());
    let is_code = source.url.query().is_some() || path.contains(|c: char| c.is_ascii_digit());
    !source.named && source.channel == Channel::Category && (is_code || path.chars().count() > NAME_CHARS)
}

/// The path and query as people read them, after the host where that is not the site's.
pub fn address(url: &Url, site: &Url) -> String {
    let from = if url.origin() == site.origin() { Position::BeforePath } else { Position::BeforeHost };
    decoded(&url[from..]).replace(char::is_control, "")
}

/// Each takes the first of these that no other source has: its text in the menu, its own part of
/// its title, or its own part of its address. So do feeds and sitemaps whose addresses begin alike.
pub fn give(sources: &mut [Source], learned: &[PageNames]) {
    let names_of = |source: &Source| learned.iter().find(|names| names.url == source.url);
    let menu_texts: Vec<_> = sources.iter().map(|source| names_of(source)?.menu_text.as_deref()).collect();
    let titles: Vec<_> =
        sources.iter().map(|source| title_parts(names_of(source).and_then(|names| names.title.as_deref()))).collect();
    let addresses: Vec<_> = sources
        .iter()
        .map(|source| decoded(&source.url[Position::BeforePath..]).replace(char::is_control, ""))
        .collect();
    for at in 0..sources.len() {
        let source = &sources[at];
        let is_long = addresses[at].chars().count() > NAME_CHARS;
        if source.named || !(is_long || needs_name(source)) {
            continue;
        }
        let others = || (0..sources.len()).filter(|other| *other != at && sources[*other].channel == source.channel);
        let is_free = |name: &str| others().all(|other| !sources[other].named || sources[other].name != name);
        let menu_text =
            menu_texts[at].filter(|text| is_free(text) && others().all(|other| menu_texts[other] != Some(text)));
        // A parent section's name stands in its children's titles too, but never first.
        let is_own = |part: &&str| others().all(|other| !titles[other].contains(part));
        let leads_alone = |part: &&str| others().all(|other| titles[other].first() != Some(part));
        let title = titles[at].first().copied().filter(leads_alone).or_else(|| titles[at].iter().copied().find(is_own));
        let title = title.filter(|part| is_free(part));
        let differing =
            || if is_long { differing_part(&addresses[at], others().map(|other| &*addresses[other])) } else { None };
        if let Some(name) = menu_text.or(title).map(String::from).or_else(differing) {
            sources[at].name = name;
        }
    }
}

fn title_parts(title: Option<&str>) -> Vec<&str> {
    let parts = TITLE_SEPARATORS.iter().fold(Vec::from_iter(title), |parts, separator| {
        parts.into_iter().flat_map(|part| part.split(separator)).collect()
    });
    parts.into_iter().map(str::trim).filter(|part| part.contains(char::is_alphabetic)).collect()
}

/// From the first folder or parameter that no other address has there. Absent if that is near the start anyway.
fn differing_part<'a>(address: &str, others: impl Iterator<Item = &'a str>) -> Option<String> {
    let shared = others.map(|other| address.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count()).max()?;
    let shared = &address[..address.floor_char_boundary(shared.min(address.len() - 1))];
    let start = shared.rfind(['/', '?', '&']).filter(|start| *start > 0)?;
    // A parameter's name can fill the column by itself.
    let start = shared[start..].find('=').filter(|name| *name > NAME_CHARS * 2 / 3).map_or(start, |name| start + name);
    Some(format!("…{}", &address[start..]))
}
