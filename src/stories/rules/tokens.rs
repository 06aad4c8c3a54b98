//! Parameters that change with every answer, such as a signature or a cache buster. One read of a
//! document against the last shows them, whatever the shape of its addresses.

use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::headline::{self, Headlines};
use super::moves::{MOST_REMEMBERED, PROOF};
use super::outcome::Stored;
use crate::read::listing::Link;
use crate::stories::rows::{CurrentLink, StoryRow};
use crate::stories::state::{Habits, PathForm};
use crate::urls::{Key, identifying, is_id_name, is_named, without_parameters};

/// This many of the stories that left a document show a token as well as all would.
const SAMPLE: usize = 100;

/// A link with a parameter that could be a token.
struct Listed<'a> {
    link: &'a Link,
    url: Url,
    /// The document did not have it at its last read.
    is_new: bool,
}

/// A story whose link the document no longer has.
struct Left {
    row: StoryRow,
    url: Url,
}

/// Absent for a redirector's link too, which has the key of where it leads.
pub fn address_with_query(link: &Link) -> Option<Url> {
    if !link.url.contains('?') {
        return None;
    }
    Url::parse(&link.url).ok().filter(|url| Key::of(url) == link.key)
}

/// Learns the parameters without which most of the links that left are the links that arrived.
/// `keys` are those of `links`, under the habits so far.
pub fn learn(
    habits: &mut Habits,
    links: &[Link],
    keys: &[Key],
    previous: &[CurrentLink],
    stored: &dyn Stored,
) -> Result<()> {
    if previous.len() < PROOF.into() || !links.iter().any(|link| link.url.contains('?')) {
        return Ok(());
    }
    let before: FxHashSet<_> = previous.iter().map(|link| link.key).collect();
    if keys.iter().filter(|key| !before.contains(key)).count() < PROOF.into() {
        return Ok(());
    }
    let mut listed = Vec::new();
    for (link, key) in links.iter().zip(keys) {
        if let Some(url) = address_with_query(link).filter(|url| parameters(url).next().is_some()) {
            listed.push(Listed { link, url, is_new: !before.contains(key) });
        }
    }
    // A token changes on the links that stay, so hardly any is as it was.
    let arrived = listed.iter().filter(|listed| listed.is_new).count();
    if arrived < PROOF.into() || arrived * 2 <= listed.len() {
        return Ok(());
    }
    let staying: FxHashSet<_> = keys.iter().collect();
    let mut left = Vec::new();
    for id in previous.iter().filter(|link| !staying.contains(&link.key)).filter_map(|link| link.story).take(SAMPLE) {
        left.extend(stored.row(id)?.and_then(|row| Some(Left { url: row.story.url.parse().ok()?, row })));
    }

    // An unknown parameter may be the story's id. Its values then come back, as a token's do not.
    let old_values: FxHashSet<_> = left.iter().flat_map(|left| parameters(&left.url)).collect();
    let new_values = listed.iter().flat_map(|listed| parameters(&listed.url));
    let recurring: BTreeSet<_> = new_values.filter(|pair| old_values.contains(pair)).map(|(name, _)| name).collect();
    for kept in [recurring, BTreeSet::new()] {
        let pairs = pair_up(&left, &listed, &kept);
        if pairs.len() >= PROOF.into() && pairs.len() * 2 > left.len() {
            remember(habits, &pairs);
            break;
        }
    }
    Ok(())
}

/// Those that could be tokens.
fn parameters(url: &Url) -> impl Iterator<Item = (&str, &str)> {
    identifying(url.path(), url.query().unwrap_or_default()).filter(|(name, _)| !is_id_name(name))
}

/// The old and new addresses that agree in the `kept` parameters and in all else that is known of them.
/// Where two links would become one, the other parameters tell stories apart, so neither is paired.
fn pair_up<'a>(left: &'a [Left], listed: &'a [Listed], kept: &BTreeSet<&str>) -> Vec<(&'a Url, &'a Url)> {
    let key = |url: &Url| Key::of(without_parameters(url, |name| !kept.contains(name)).as_ref().unwrap_or(url));
    #[derive(Default)]
    struct Group<'a> {
        left: Vec<&'a Left>,
        listed: Vec<&'a Listed<'a>>,
    }
    let mut groups: FxHashMap<Key, Group> = FxHashMap::default();
    for left in left {
        groups.entry(key(&left.url)).or_default().left.push(left);
    }
    for listed in listed {
        groups.entry(key(&listed.url)).or_default().listed.push(listed);
    }
    let pair = |group: &Group<'a>| match (&group.left[..], &group.listed[..]) {
        ([left], [listed]) if listed.is_new && may_be_one(&left.row, listed.link) => Some((&left.url, &listed.url)),
        _ => None,
    };
    groups.values().filter_map(pair).collect()
}

fn may_be_one(row: &StoryRow, link: &Link) -> bool {
    let stored = Headlines::of(&row.story, row.claims.as_deref().unwrap_or(&Default::default()));
    let listed =
        Headlines { listed: link.title.as_deref().and_then(headline::of).into_iter().collect(), on_page: vec![] };
    // A daily column keeps its headline.
    let is_newer = link.published.is_some_and(|published| published > row.story.first_seen);
    stored.agree(&listed) != Some(false) && !is_newer
}

fn remember(habits: &mut Habits, pairs: &[(&Url, &Url)]) {
    for (old, new) in pairs {
        let unchanged: Vec<_> = parameters(old).collect();
        for (name, _) in parameters(new).filter(|pair| !unchanged.contains(pair)) {
            if habits.empty_parameters.len() < MOST_REMEMBERED {
                habits.empty_parameters.insert(name.into());
            }
        }
        if !is_named(new) && habits.story_paths.len() < MOST_REMEMBERED {
            habits.story_paths.insert(PathForm::of(new));
        }
    }
}
