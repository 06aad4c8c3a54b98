//! Categories: the menu's links that turn out to list stories of their own.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use url::{Position, Url};

use super::explorer::Explorer;
use super::home::Home;
use super::page::{SectionCandidate, Stories, stories};
use super::{Discovered, Gap, Holds};
use crate::core::Channel;
use crate::read::html::navigation::Edition;
use crate::read::listing::Shapes;
use crate::sources::visit::Visit;
use crate::urls::home::is_home;
use crate::urls::{Key, same_site};

/// A large paper's top menu, with room for its shops and topics. With the lists, that fills the budget.
const TRIES: usize = 40;
const MOST: usize = 25;
/// A story may stand on the home page and in two sections, so a box takes more pages, where there are more.
const SHARED_BY: usize = 4;

/// A page that lists stories.
pub struct ListPage {
    pub candidate: SectionCandidate,
    pub stories: Stories,
}

/// Tries the candidates in their order, and adds those that list stories to `pages`. Returns how many were tried.
pub async fn read(
    explorer: &mut Explorer<'_>,
    home: &Home,
    candidates: &[SectionCandidate],
    shapes: &Shapes,
    pages: &mut Vec<ListPage>,
) -> usize {
    for (tried, candidate) in candidates.iter().enumerate() {
        if tried == TRIES || explorer.left == 0 || (pages.len() >= MOST && sections(pages, home).len() >= MOST) {
            return tried;
        }
        pages.extend(read_one(explorer, home, candidate, shapes).await);
    }
    candidates.len()
}

pub async fn read_one(
    explorer: &mut Explorer<'_>,
    home: &Home,
    candidate: &SectionCandidate,
    shapes: &Shapes,
) -> Option<ListPage> {
    if !explorer.may_try(&candidate.url) {
        return None;
    }
    let response = explorer.get(&candidate.url).await.ok()?;
    if !same_site(&response.url, &home.url) || is_home(&response.url, &home.url) {
        return None;
    }
    let parsed = Visit::of(&response, None).parsed;
    let stories = stories(&parsed, &response, explorer.hints(shapes));
    if stories.own.is_empty() {
        return None;
    }
    // Themes leave `lang` at their own default, so only a page that is apart in its stories too is an edition.
    let language = parsed.navigation().language.filter(|language| home.is_foreign(language));
    let is_apart = stories.own.intersection(&home.stories.all).count() * 2 < stories.own.len();
    if let Some(language) = language
        && is_apart
        && is_edition_root(&response.url)
    {
        explorer.gaps.push(Gap::Edition(Edition { url: response.url.clone(), language }));
        return None;
    }
    Some(ListPage { candidate: candidate.clone(), stories })
}

fn is_edition_root(url: &Url) -> bool {
    url.path().trim_matches('/').split('/').count() <= 1
}

/// The pages that are sections: each has a list that is no box, no other's, and no further page of the home page's.
pub fn sections(pages: &[ListPage], home: &Home) -> Vec<Discovered> {
    // What nearly all pages show is a box, and a page that shows nothing else is no category.
    let mut pages_with: FxHashMap<Key, usize> = FxHashMap::default();
    let shown = pages.iter().map(|page| &page.stories).chain([&home.stories]);
    for key in shown.flat_map(|stories| &stories.all) {
        *pages_with.entry(*key).or_default() += 1;
    }
    let least = SHARED_BY.min(pages.len() + 1).max(SHARED_BY - 1);
    let is_boxed = |key: &Key| pages_with[key] >= least && pages_with[key] * 4 > (pages.len() + 1) * 3;
    let on_home: BTreeSet<_> = home.stories.own.iter().copied().filter(|key| !is_boxed(key)).collect();
    let mut lists: Vec<BTreeSet<Key>> = Vec::new();
    let mut found = Vec::new();
    for page in pages.iter().filter(|page| !is_further_page(page, pages, &on_home)) {
        let own: BTreeSet<_> = page.stories.own.iter().copied().filter(|key| !is_boxed(key)).collect();
        // A story may come out between two requests, and one list may be served in two lengths.
        let is_same = |other: &BTreeSet<Key>| own.intersection(other).count() * 5 >= own.union(other).count() * 4;
        if !own.is_empty() && !lists.iter().any(is_same) {
            found.push(category(&page.candidate.url, page.candidate.name.clone(), own.len()));
            lists.push(own);
        }
    }
    found
}

/// "Older posts" or "Page 53" in any language: a numbered address, and neither it nor any that
/// differs only in its number has a story of the home page.
fn is_further_page(page: &ListPage, pages: &[ListPage], on_home: &BTreeSet<Key>) -> bool {
    let address = |page: &ListPage| page.candidate.url[Position::BeforeHost..].to_owned();
    let family = |page: &ListPage| address(page).replace(|c: char| c.is_ascii_digit(), "");
    let SectionCandidate { url, name, is_listed } = &page.candidate;
    let Some(number) =
        url[Position::BeforePath..].rsplit(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())
    else {
        return false;
    };
    let is_named_by_number = |name: &String| name.split(|c: char| !c.is_ascii_digit()).any(|digits| digits == number);
    let mut relatives = pages.iter().filter(|other| family(other) == family(page));
    (!is_listed || number == "2" || name.as_ref().is_some_and(is_named_by_number))
        && !on_home.is_empty()
        && relatives.all(|other| other.stories.own.is_disjoint(on_home))
}

pub fn category(url: &Url, name: Option<String>, stories: usize) -> Discovered {
    Discovered { channel: Channel::Category, url: url.clone(), name, newest: None, holds: Holds::Stories(stories) }
}
