//! Parameters that change with every answer, such as a signature or a cache buster. One read of a
//! document against the last shows them, whatever the shape of its addresses.

use std::collections::BTreeSet;

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::headline::{self, Headlines};
use super::moves::{MOST_REMEMBERED, PROOF};
use super::round::Stored;
use crate::model::Key;
use crate::model::article::{ArticleRow, CurrentLink, Habits, PathForm};
use crate::model::key::{identifying, is_id_name, is_named, without_parameters};
use crate::model::listing::Link;

/// This many of the articles that left a document show a token as well as all would.
const SAMPLE: usize = 100;

/// A link that the document did not have at its last read.
struct Arrived<'a> {
    link: &'a Link,
    url: Url,
}

/// An article whose link the document no longer has.
struct Left {
    row: ArticleRow,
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
    let before: FxHashSet<_> = previous.iter().map(|link| link.0).collect();
    let new = links.iter().zip(keys).filter(|(_, key)| !before.contains(key));
    let mut arrived: Vec<_> =
        new.filter_map(|(link, _)| Some(Arrived { link, url: address_with_query(link)? })).collect();
    arrived.retain(|arrived| parameters(&arrived.url).next().is_some());
    if arrived.len() < PROOF.into() {
        return Ok(());
    }
    let listed: FxHashSet<_> = keys.iter().collect();
    let mut left = Vec::new();
    for id in previous.iter().filter(|link| !listed.contains(&link.0)).filter_map(|link| link.1).take(SAMPLE) {
        left.extend(stored.row(id)?.and_then(|row| Some(Left { url: row.article.url.parse().ok()?, row })));
    }

    // An unknown parameter may be the story's id. Its values then come back, as a token's do not.
    let old_values: FxHashSet<_> = left.iter().flat_map(|left| parameters(&left.url)).collect();
    let new_values = arrived.iter().flat_map(|arrived| parameters(&arrived.url));
    let recurring: BTreeSet<_> = new_values.filter(|pair| old_values.contains(pair)).map(|(name, _)| name).collect();
    for kept in [recurring, BTreeSet::new()] {
        let pairs = pair_up(&left, &arrived, &kept);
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
fn pair_up<'a>(left: &'a [Left], arrived: &'a [Arrived], kept: &BTreeSet<&str>) -> Vec<(&'a Url, &'a Url)> {
    let key = |url: &Url| Key::of(without_parameters(url, |name| !kept.contains(name)).as_ref().unwrap_or(url));
    let mut groups: FxHashMap<Key, (Vec<&Left>, Vec<&Arrived>)> = FxHashMap::default();
    for left in left {
        groups.entry(key(&left.url)).or_default().0.push(left);
    }
    for arrived in arrived {
        groups.entry(key(&arrived.url)).or_default().1.push(arrived);
    }
    let pair = |(left, arrived): &(Vec<&'a Left>, Vec<&'a Arrived>)| match (&left[..], &arrived[..]) {
        ([left], [arrived]) if may_be_one(&left.row, arrived.link) => Some((&left.url, &arrived.url)),
        _ => None,
    };
    groups.values().filter_map(pair).collect()
}

fn may_be_one(row: &ArticleRow, link: &Link) -> bool {
    let stored = Headlines::of(&row.article, row.claims.as_deref().unwrap_or(&Default::default()));
    let listed =
        Headlines { listed: link.title.as_deref().and_then(headline::of).into_iter().collect(), on_page: vec![] };
    let is_newer = link.published.is_some_and(|published| published > row.article.first_seen);
    stored.agree(&listed).unwrap_or(!is_newer)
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
