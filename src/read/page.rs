//! A listing page: which of its links are articles, and in which lists they stand.

mod blocks;
pub(super) mod form;
pub(super) mod layout;
mod weigh;

use encoding_rs::Encoding;
use rustc_hash::{FxHashMap, FxHashSet};
use scraper::{Html, Selector};
use url::Url;

use super::outline::{Outline, Tag};
use super::{Hints, address, limits, markup, notice};
use crate::model::key::same_site;
use crate::model::listing::{Block, Format, Link, Listing, Unreadable};
use crate::model::{Channel, Key};
use form::Form;
use layout::Layout;
use weigh::{Candidate, Reason};

pub use form::learn_shapes;

/// Why one link on a page was kept or dropped.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Decision {
    pub url: String,
    pub text: String,
    pub kept: bool,
    /// Codes, the decisive one first.
    pub reasons: Vec<&'static str>,
}

pub fn check_selector(selector: &str) -> Result<Selector, String> {
    Selector::parse(selector)
        .map_err(|_| format!("{selector:?} is not a CSS selector; write one like \"main .list a\""))
}

pub fn read(
    html: &str,
    url: &Url,
    encoding: &'static Encoding,
    hints: Hints,
    decisions: Option<&mut Vec<Decision>>,
) -> Result<Listing, Unreadable> {
    let mut outline = Outline::of(html)?;
    // Crawlers follow the links in <noscript>, which the parser takes for plain text.
    let opened;
    if outline.all(Tag::Noscript).any(|at| outline.content(at).contains("<a ")) {
        opened = html.replace("<noscript", "<no-script").replace("</noscript", "</no-script");
        outline = Outline::of(&opened)?;
    }
    let layout = Layout::of(&outline);
    let mut page = Page { outline: &outline, url, base: outline.base(url), encoding, dropped: decisions };
    let selected = hints.selector.map(|selector| page.selected(selector)).transpose()?;
    let mut candidates = page.candidates(&layout, hints, selected.as_ref())?;
    weigh::decide(&mut candidates, hints);
    if let Some(decisions) = page.dropped {
        decisions.splice(0..0, candidates.iter().map(Candidate::decision));
    }
    candidates.retain(|candidate| candidate.kept);

    let mut listing = Listing::new(Format::Page);
    listing.blocks = match selected {
        Some(_) if candidates.is_empty() => Vec::new(),
        Some(_) => vec![Block { links: (0..candidates.len()).collect(), ..Block::default() }],
        None => blocks::find(&outline, &layout, &candidates),
    };
    let link = |found: Candidate| Link { title: markup::title(&found.text), ..Link::new(found.written, found.key) };
    listing.links = candidates.into_iter().map(link).collect();

    let own = listing.blocks.iter().filter(|block| !block.aside).map(|block| block.links.len()).sum();
    let is_empty = listing.links.is_empty();
    match if is_empty { notice::in_place_of_list(&outline, url) } else { notice::despite_links(&outline, own) } {
        Some(notice) => return Err(notice),
        None if is_empty && hints.channel == Some(Channel::Category) => return Err(Unreadable::NoLinks),
        None if is_empty => listing.warnings.push(Unreadable::NoLinks.to_string()),
        None if own == 0 => listing.warnings.push("the page has article links only in side boxes and menus".into()),
        None => {}
    }
    Ok(listing)
}

struct Page<'a> {
    outline: &'a Outline<'a>,
    url: &'a Url,
    base: Url,
    encoding: &'static Encoding,
    /// Where to note the links that are dropped unweighed, if anybody asks.
    dropped: Option<&'a mut Vec<Decision>>,
}

impl Page<'_> {
    fn resolve(&self, href: &str) -> Option<Url> {
        address::resolve(href, &self.base, self.encoding)
    }

    /// The links that the selector matches, or that stand in or around what it matches.
    fn selected(&self, selector: &str) -> Result<FxHashSet<Key>, Unreadable> {
        let selector = check_selector(selector).map_err(Unreadable::Malformed)?;
        if self.outline.depth > limits::TREE_DEPTH {
            let limit =
                format!("elements nested more than {} deep, which is too deep for a selector", limits::TREE_DEPTH);
            return Err(Unreadable::OverLimit(limit));
        }
        let tree = Html::parse_document(self.outline.html);
        let mut visited = FxHashSet::default();
        let mut keys = FxHashSet::default();
        for matched in tree.select(&selector) {
            if visited.contains(&matched.id()) {
                continue;
            }
            let inside = matched.descendants().inspect(|node| _ = visited.insert(node.id()));
            let elements = inside.chain(matched.ancestors()).filter_map(|node| node.value().as_element());
            let hrefs = elements.filter(|element| element.name() == "a").filter_map(|element| element.attr("href"));
            keys.extend(hrefs.filter_map(|href| self.resolve(href)).map(|url| Key::of(&url)));
        }
        Ok(keys)
    }

    /// The distinct links that could be articles, in the page's order.
    fn candidates(
        &mut self,
        layout: &Layout,
        hints: Hints,
        selected: Option<&FxHashSet<Key>>,
    ) -> Result<Vec<Candidate>, Unreadable> {
        let outline = self.outline;
        let own_key = Key::of(self.url);
        let guessing = selected.is_none() && hints.article_pattern.is_none();
        let mut candidates: Vec<Candidate> = Vec::new();
        let mut by_key: FxHashMap<Key, usize> = FxHashMap::default();
        for (count, at) in outline.all(Tag::A).enumerate() {
            limits::check_links(count + 1)?;
            let Some(href) = outline.attribute(at, "href") else { continue };
            let screened = || {
                if href.trim_start().starts_with('#') {
                    return Err(Reason::SamePage);
                } else if guessing && layout.in_menu(at) && form::is_plain(&href) {
                    return Err(Reason::InMenu);
                } else if layout.is_inert(at) {
                    return Err(Reason::Inert);
                } else if outline.has_word(at, "rel", &["nofollow", "ugc", "sponsored"]) {
                    return Err(Reason::Nofollow);
                }
                let url = self.resolve(&href).ok_or(Reason::NotCrawlable)?;
                match Key::of(&url) {
                    key if key == own_key => Err(Reason::SamePage),
                    key if selected.is_some_and(|keys| !keys.contains(&key)) => Err(Reason::NotSelected),
                    key => Ok((url, key)),
                }
            };
            match screened() {
                Ok((url, key)) => {
                    let position = *by_key.entry(key).or_insert_with(|| {
                        let (written, form) = (address::as_written(&href, &url), Form::of(&url));
                        let on_site = same_site(&url, self.url);
                        candidates.push(Candidate::new(url, written, key, form, on_site));
                        candidates.len() - 1
                    });
                    candidates[position].add_anchor(outline, layout, at);
                }
                Err(reason) if self.dropped.is_some() => {
                    let url = self.resolve(&href).map_or_else(|| markup::head(&href, 200).into(), String::from);
                    let decision = Decision { url, text: outline.text(at), kept: false, reasons: vec![reason.code()] };
                    self.dropped.iter_mut().for_each(|dropped| dropped.push(decision.clone()));
                }
                Err(_) => {}
            }
        }
        Ok(candidates)
    }
}
