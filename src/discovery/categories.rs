//! Categories: the menu's links that turn out to list stories of their own.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use url::{Position, Url};

use super::explorer::Explorer;
use super::hidden::Hiding;
use super::home::Home;
use super::page::{SectionCandidate, Stories, stories};
use super::{Discovered, Gap, Holds};
use crate::core::Channel;
use crate::read::html::navigation::{Edition, LinkPlace};
use crate::read::listing::Shapes;
use crate::sources::visit::Visit;
use crate::urls::home::is_home;
use crate::urls::{Key, same_site};

/// With this many sections, links outside the menus would add only topics.
const ENOUGH: usize = 25;
/// After this many links in a row that list no stories, the rest of their list waits. It may be a portal's shops.
const MISSES: usize = 4;
/// A story may stand on the home page and in two sections, so a box takes more pages, where there are more.
const SHARED_BY: usize = 4;

/// A page that lists stories.
pub struct ListPage {
    pub candidate: SectionCandidate,
    pub stories: Stories,
    hiding: Option<Hiding>,
}

/// Tries the likeliest candidates until only `spare` requests are left, and adds those that list stories to `pages`,
/// in the candidates' order. Returns those that were tried.
pub async fn read<'a>(
    explorer: &mut Explorer<'_>,
    home: &Home,
    candidates: &'a [SectionCandidate],
    shapes: &Shapes,
    spare: usize,
    pages: &mut Vec<ListPage>,
) -> Vec<&'a SectionCandidate> {
    let mut waiting = likeliest_first(candidates, home);
    let mut misses: FxHashMap<usize, usize> = FxHashMap::default();
    let (mut tried, known) = (Vec::new(), pages.len());
    while explorer.left > spare {
        let turn = |at: &usize| {
            let SectionCandidate { list, place, is_doubtful, .. } = waiting[*at];
            misses.get(list).map_or(0, |misses| misses / MISSES)
                + usize::from(*is_doubtful || *place == LinkPlace::OtherMenu)
        };
        let Some(next) = (0..waiting.len()).min_by_key(turn) else { break };
        let candidate = waiting.remove(next);
        let is_guess = candidate.place == LinkPlace::Elsewhere && !home.stories.has_one_under(&candidate.url);
        if is_guess && pages.len() >= ENOUGH && sections(pages, home).len() >= ENOUGH {
            break;
        }
        let page = read_one(explorer, home, candidate, shapes).await;
        let in_a_row = misses.entry(candidate.list).or_default();
        *in_a_row = if page.is_some() { 0 } else { *in_a_row + 1 };
        pages.extend(page);
        tried.push(candidate);
    }
    pages[known..].sort_by_cached_key(|page| candidates.iter().position(|it| it.url == page.candidate.url));
    tried
}

fn likeliest_first<'a>(candidates: &'a [SectionCandidate], home: &Home) -> Vec<&'a SectionCandidate> {
    let folder = |url: &'a Url| url[Position::BeforeHost..Position::AfterPath].trim_end_matches('/');
    let folders: BTreeSet<_> = candidates.iter().map(|it| folder(&it.url)).collect();
    // Many menus show their levels only in their addresses.
    let depth = |own: &str| own.match_indices('/').skip(1).filter(|(at, _)| folders.contains(&own[..*at])).count();
    let mut sorted: Vec<_> = candidates.iter().collect();
    sorted.sort_by_cached_key(|it| (!home.stories.has_one_under(&it.url), !it.is_listed, depth(folder(&it.url))));
    sorted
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
    let visit = Visit::of(&response, None);
    let stories = stories(&visit.parsed, &response, explorer.hints(shapes), candidate.place <= LinkPlace::Submenu);
    if stories.own.is_empty() || (candidate.is_doubtful && !are_like_the_sites(&stories, home, shapes)) {
        return None;
    }
    // Themes leave `lang` at their own default, so only a page that is apart in its stories too is an edition.
    let language = visit.parsed.navigation().language.filter(|language| home.is_foreign(language));
    let is_apart = stories.own.intersection(&home.stories.all).count() * 2 < stories.own.len();
    if let Some(language) = language
        && is_apart
        && is_edition_root(&response.url)
    {
        explorer.gaps.push(Gap::Edition(Edition { url: response.url.clone(), language }));
        return None;
    }
    let shut_out = explorer.shut_out(&[&candidate.url, &response.url], &visit.access().directives).await?;
    let hiding = home.hiding(explorer, &shut_out).await;
    Some(ListPage { candidate: candidate.clone(), stories, hiding })
}

/// A shop's goods, job offers and readers' posts have addresses of another shape.
fn are_like_the_sites(stories: &Stories, home: &Home, shapes: &Shapes) -> bool {
    let usual: BTreeSet<_> = home.stories.shapes().chain(shapes.known.iter().copied()).collect();
    usual.is_empty() || stories.shapes().filter(|shape| usual.contains(shape)).count() * 2 >= stories.urls.len()
}

fn is_edition_root(url: &Url) -> bool {
    url.path().trim_matches('/').split('/').count() <= 1
}

pub fn sections(pages: &[ListPage], home: &Home) -> Vec<Discovered> {
    let open = with_own_list(pages, home).into_iter().filter(|(page, _)| page.hiding.is_none());
    open.map(|(page, stories)| category(&page.candidate.url, page.candidate.name.clone(), stories)).collect()
}

/// The pages that would be sections if they were open to crawlers.
pub fn hidden(pages: &[ListPage], home: &Home) -> Vec<(Url, Hiding)> {
    let pages = with_own_list(pages, home).into_iter();
    pages.filter_map(|(page, _)| Some((page.candidate.url.clone(), page.hiding.clone()?))).collect()
}

/// The pages with a list that is no box, no other's, and no further page of the home page's, each with its length.
fn with_own_list<'a>(pages: &'a [ListPage], home: &Home) -> Vec<(&'a ListPage, usize)> {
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
    let mut firsts: Vec<_> = pages.iter().filter(|page| !is_further_page(page, pages, &on_home)).collect();
    // Of two addresses of one list, the open one is kept.
    firsts.sort_by_key(|page| page.hiding.is_some());
    for page in firsts {
        let own: BTreeSet<_> = page.stories.own.iter().copied().filter(|key| !is_boxed(key)).collect();
        // A story may come out between two requests, and one list may be served in two lengths.
        let is_same = |other: &BTreeSet<Key>| own.intersection(other).count() * 5 >= own.union(other).count() * 4;
        if !own.is_empty() && !lists.iter().any(is_same) {
            found.push((page, own.len()));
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
    let SectionCandidate { url, name, is_listed, .. } = &page.candidate;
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
