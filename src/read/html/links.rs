//! A listing page: which of its links are stories, and in which lists they stand.

mod blocks;
mod caption;
mod decide;
mod weigh;

use rustc_hash::{FxHashMap, FxHashSet};
use scraper::Selector;
use url::Url;

pub(super) use self::caption::is_policy;
use self::weigh::{LinkCandidate, Reason};
use super::layout::Layout;
use super::outline::Outline;
use super::tag::Tag;
use super::{Page, interstitial, parse};
use crate::core::Channel;
use crate::read::listing::{Format, Link, LinkBlock, Listing, Unreadable};
use crate::read::shape::{self, UrlShape};
use crate::read::{Hints, address, limits, line};
use crate::urls::{Key, same_site};

/// Why one link on a page was kept or dropped.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Decision {
    pub url: String,
    pub text: String,
    pub kept: bool,
    /// Codes, the decisive one first.
    pub reasons: Vec<&'static str>,
}

pub fn check_selector(text: &str) -> Result<Selector, String> {
    Selector::parse(text).map_err(|_| format!("{text:?} is not a CSS selector; write one like \"main .list a\""))
}

pub fn read(page: Page, hints: Hints, decisions: Option<&mut Vec<Decision>>) -> Result<Listing, Unreadable> {
    let outline = page.outline;
    let anchors = outline.elements.iter().filter(|element| element.tag == Tag::A).count();
    limits::check_links(anchors)?;
    limits::check_base(page.base, anchors)?;
    let layout = Layout::of(outline);
    let selected = hints.selector.map(|selector| selected(page, selector)).transpose()?;
    let read = |follows_all: bool, mut decisions: Option<&mut Vec<Decision>>| {
        let mut candidates = candidates(page, &layout, hints, selected.as_ref(), follows_all, decisions.as_deref_mut());
        decide::decide(&mut candidates, page.url, hints);
        if let Some(decisions) = decisions {
            decisions.splice(0..0, candidates.iter().map(LinkCandidate::decision));
        }
        candidates.retain(|candidate| candidate.kept);
        let blocks = match selected {
            Some(_) if candidates.is_empty() => Vec::new(),
            Some(_) => vec![LinkBlock { links: (0..candidates.len()).collect(), ..LinkBlock::default() }],
            None => blocks::find(outline, &layout, &candidates),
        };
        let link =
            |found: LinkCandidate| Link { title: line::title(&found.text), ..Link::new(found.written, found.key) };
        Listing { blocks, links: candidates.into_iter().map(link).collect(), ..Listing::new(Format::Page) }
    };
    let mut listing = Listing { title: outline.title(), ..read(false, decisions) };
    // Most pages have some nofollow links, to share or to sign in. Only several to stories are worth a second reading.
    let hides_story = |at: usize| {
        let is_story = |url: Url| same_site(&url, page.url) && !UrlShape::of(&url).never;
        outline.has_word(at, "rel", &["nofollow"]) && !layout.in_menu(at) && page.target(at).is_some_and(is_story)
    };
    if outline.all(Tag::A).filter(|at| hides_story(*at)).nth(2).is_some() {
        let all = read(true, None);
        let followed: FxHashSet<_> = listing.links.iter().map(|link| link.key).collect();
        let own =
            all.in_own_blocks().into_iter().zip(all.links).filter(|(own, link)| *own && !followed.contains(&link.key));
        listing.nofollow = own.map(|(_, link)| link.url).collect();
    }
    if listing.is_all_nofollow() {
        return Ok(listing);
    }

    let own = listing.blocks.iter().filter(|block| !block.aside).map(|block| block.links.len()).sum();
    let is_empty = listing.links.is_empty();
    match if is_empty { interstitial::in_place_of_list(page) } else { interstitial::despite_links(outline, own) } {
        Some(interstitial) => return Err(interstitial),
        None if is_empty && hints.channel == Some(Channel::Category) => return Err(Unreadable::NoLinks),
        None if is_empty => listing.warnings.push(Unreadable::NoLinks.to_string()),
        None if own == 0 => listing.warnings.push("the page has article links only in side boxes and menus".into()),
        None => {}
    }
    Ok(listing)
}

/// The links that the selector matches, or that stand in or around what it matches.
fn selected(page: Page, selector: &str) -> Result<FxHashSet<Key>, Unreadable> {
    let outline = page.outline;
    let parsed = check_selector(selector).map_err(Unreadable::Malformed)?;
    if selector_steps(outline, selector) > limits::SELECTOR_STEPS {
        return Err(Unreadable::OverLimit("the selector takes too long on this page; write a simpler one".into()));
    }
    // scraper's tree cannot pass between threads, so it was not kept with the outline.
    let tree = parse::parse(page.source)?;
    let matches: FxHashSet<_> = tree.html.select(&parsed).map(|element| element.id()).collect();
    let mut near = vec![false; outline.elements.len()];
    for (at, element) in outline.elements.iter().enumerate() {
        near[at] = near[element.parent] || matches.contains(&element.node);
    }
    for (at, element) in outline.elements.iter().enumerate().rev() {
        near[element.parent] |= near[at];
    }
    let anchors = outline.all(Tag::A).filter(|at| near[*at]);
    Ok(anchors.filter_map(|at| page.target(at)).map(|url| Key::of(&url)).collect())
}

/// How many elements one combinator may look through on this page.
fn selector_steps(outline: &Outline, selector: &str) -> usize {
    let mut steps = (0..outline.elements.len()).map(|at| outline.descendants(at).len()).sum();
    if selector.replace("~=", "").contains('~') {
        let mut children = vec![0; outline.elements.len()];
        for element in &outline.elements {
            steps += children[element.parent];
            children[element.parent] += 1;
        }
    }
    steps
}

/// The distinct links that could be stories, in the page's order. Those that are dropped unweighed are noted.
fn candidates(
    page: Page,
    layout: &Layout,
    hints: Hints,
    selected: Option<&FxHashSet<Key>>,
    follows_all: bool,
    mut dropped: Option<&mut Vec<Decision>>,
) -> Vec<LinkCandidate> {
    let outline = page.outline;
    let unfollowed: &[&str] = if follows_all { &["ugc", "sponsored"] } else { &["nofollow", "ugc", "sponsored"] };
    let own_key = Key::of(page.url);
    let guessing = selected.is_none() && hints.article_pattern.is_none();
    let mut candidates: Vec<LinkCandidate> = Vec::new();
    let mut by_key: FxHashMap<Key, usize> = FxHashMap::default();
    for at in (0..outline.elements.len()).filter(|at| outline.tag(*at) == Tag::A) {
        let Some(href) = outline.attribute(at, "href") else { continue };
        let screened = || {
            if href.trim_start().starts_with('#') {
                return Err(Reason::SamePage);
            } else if guessing && layout.in_menu(at) && shape::is_plain(href) {
                return Err(Reason::InMenu);
            } else if outline.elements[at].inert {
                return Err(Reason::Inert);
            } else if outline.has_word(at, "rel", unfollowed) {
                return Err(Reason::Nofollow);
            }
            let url = page.resolve(href).ok_or(Reason::NotCrawlable)?;
            match Key::of(&url) {
                key if key == own_key => Err(Reason::SamePage),
                key if selected.is_some_and(|keys| !keys.contains(&key)) => Err(Reason::NotSelected),
                key => Ok((url, key)),
            }
        };
        match screened() {
            Ok((url, key)) => {
                let position = *by_key.entry(key).or_insert_with(|| {
                    let (written, form) = (address::as_written(href, &url), UrlShape::of(&url));
                    let on_site = same_site(&url, page.url);
                    candidates.push(LinkCandidate::new(url, written, key, form, on_site));
                    candidates.len() - 1
                });
                candidates[position].add_anchor(outline, layout, at);
            }
            Err(reason) => {
                if let Some(dropped) = &mut dropped {
                    let url = page.resolve(href).map_or_else(|| line::head(href, 200).into(), String::from);
                    dropped.push(Decision { url, text: outline.text(at), kept: false, reasons: vec![reason.code()] });
                }
            }
        }
    }
    candidates
}
