//! A page's links to its own section: breadcrumbs, and links that are marked as its categories.

use serde_json::Value;
use url::Url;

use super::StoryReader;
use super::structured::{self, each};
use crate::read::html::tag::Tag;
use crate::read::line;
use crate::urls::home::is_root;
use crate::urls::{SourceKey, same_site};

/// Trails on a page, and steps in one.
const MOST: usize = 12;
/// Elements in a trail of breadcrumbs. A larger one is a menu.
const TRAIL_SIZE: usize = 60;

pub struct Crumb {
    pub name: Option<String>,
    pub url: Url,
    /// It starts a trail that goes on to another section, as the home page does under any name and address.
    pub leads: bool,
}

impl StoryReader<'_> {
    /// From the widest to the narrowest, without the home page and the story itself.
    pub(super) fn crumbs(&self) -> Vec<Crumb> {
        let mut crumbs = Vec::new();
        for mut trail in self.linked_trails().chain(self.shown_trails()) {
            trail.retain(|crumb| SourceKey::of(&crumb.url) != SourceKey::of(self.page.url));
            if let [first, _, ..] = &mut trail[..] {
                first.leads = true;
            }
            crumbs.extend(trail);
        }
        crumbs.extend(self.category_links());
        let is_brands = |crumb: &&Crumb| crumb.name.as_ref().is_some_and(|name| self.brand.is(name));
        let homes: Vec<_> = crumbs.iter().filter(is_brands).map(|crumb| SourceKey::of(&crumb.url)).collect();
        crumbs.retain(|crumb| self.may_be_section(&crumb.url) && !homes.contains(&SourceKey::of(&crumb.url)));
        crumbs
    }

    pub(super) fn may_be_section(&self, url: &Url) -> bool {
        same_site(url, self.page.url) && !is_root(url) && SourceKey::of(url) != SourceKey::of(self.page.url)
    }

    fn linked_trails(&self) -> impl Iterator<Item = Vec<Crumb>> {
        let lists =
            self.linked.nodes.iter().filter(|node| structured::types(node).any(|name| name == "BreadcrumbList"));
        let crumb = |step: &Value| {
            let item = &step["item"];
            // The last step, the story itself, is the one that may go without an address.
            let url = [item, &item["@id"], &item["url"]].into_iter().find_map(|it| self.page.resolve(it.as_str()?))?;
            let name = structured::text(&step["name"]).or_else(|| structured::text(&item["name"]));
            Some(Crumb { name, url, leads: false })
        };
        lists.take(MOST).map(move |list| each(&list["itemListElement"]).iter().take(MOST).filter_map(crumb).collect())
    }

    fn shown_trails(&self) -> impl Iterator<Item = Vec<Crumb>> {
        let outline = self.outline;
        let mut taken_until = 0;
        let is_trail = move |at: &usize| {
            let names_trail = |(name, value): (&str, &str)| {
                matches!(name, "class" | "id" | "aria-label" | "itemtype" | "itemprop" | "typeof")
                    && value.as_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"crumb"))
            };
            // The steps of a trail are often named after it.
            let is_new = *at >= taken_until
                && outline.descendants(*at).len() <= TRAIL_SIZE
                && outline.attributes(*at).any(names_trail);
            if is_new {
                taken_until = outline.elements[*at].after;
            }
            is_new
        };
        outline.live().filter(is_trail).take(MOST).map(move |trail| {
            let links = (trail..outline.elements[trail].after).filter(|at| outline.tag(*at) == Tag::A);
            links.filter_map(|at| self.crumb(at)).collect()
        })
    }

    fn category_links(&self) -> impl Iterator<Item = Crumb> {
        let is_category = |at: &usize| {
            self.outline.has_word(*at, "rel", &["category"])
                || self.outline.has_word(*at, "itemprop", &["articleSection"])
        };
        let links = self.outline.all(Tag::A).filter(is_category).take(TRAIL_SIZE);
        links.filter(|at| !self.is_in_teaser(*at)).filter_map(|at| self.crumb(at))
    }

    fn crumb(&self, link: usize) -> Option<Crumb> {
        Some(Crumb { name: line::title(&self.outline.text(link)), url: self.page.target(link)?, leads: false })
    }
}
