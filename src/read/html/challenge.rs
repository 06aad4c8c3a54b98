//! A firewall's challenge, which says nothing about the page behind it.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use super::tag::Tag;
use super::{Page, content, interstitial, story};
use crate::core::firewall::FIREWALLS;
use crate::core::{Firewall, Response};
use crate::read::listing::Unreadable;

/// A challenge may link to its vendor and to some help, but not to a site's menu.
const MOST_LINKS: usize = 20;
/// With more links than this, the words of a challenge may be a headline's.
const MOST_LINKS_BY_WORDS: usize = 2;
const MOST_PROSE_BYTES: usize = 1200;

/// For an answer whose headers do not tell.
pub fn in_page(page: Page, response: &Response) -> Option<Firewall> {
    let outline = page.outline;
    let links = outline.all(Tag::A).take(MOST_LINKS + 1).count();
    if response.is_success() && (links > MOST_LINKS || content::prose(outline).len() > MOST_PROSE_BYTES) {
        return None;
    }
    let by_script = || {
        let is_bare = links == 0 && outline.title().is_none();
        let has_script = |script: &str| is_bare && page.source.contains(script);
        FIREWALLS.iter().find(|signs| signs.script.is_some_and(has_script)).map(|signs| signs.firewall)
    };
    let by_reference = || {
        let text = (response.status == 403).then(|| outline.text_without(|_| false))?;
        (text.contains("Access Denied") && text.contains("Reference #")).then_some(Firewall::Akamai)
    };
    let by_words = || {
        let said = match response.is_success() {
            true if links > MOST_LINKS_BY_WORDS => None,
            true => story::read(page, response).interstitial,
            false => interstitial::in_error(page),
        };
        (said == Some(Unreadable::Challenge)).then(|| Firewall::by_server(response))
    };
    by_markup(page.source).or_else(by_script).or_else(by_reference).or_else(by_words)
}

pub fn by_markup(source: &str) -> Option<Firewall> {
    let signs = || FIREWALLS.iter().flat_map(|signs| signs.markup.iter().map(|markup| (signs.firewall, *markup)));
    static SEARCH: LazyLock<AhoCorasick> = LazyLock::new(|| {
        // Only this kind of match has the vectorised search.
        let markup = FIREWALLS.iter().flat_map(|signs| signs.markup);
        AhoCorasick::builder().match_kind(MatchKind::LeftmostFirst).build(markup).expect("a few short patterns")
    });
    signs().nth(SEARCH.find(source)?.pattern().as_usize()).map(|(firewall, _)| firewall)
}
