//! The names that a page gives its publisher and its author.

use serde_json::Value;

use super::StoryReader;
use super::structured::{self, LinkedData};
use crate::read::address;
use crate::read::html::Page;
use crate::read::story_page::{Markup, letters};

const AUTHOR: &[&str] =
    &["author", "article:author", "og:article:author", "dable:author", "parsely-author", "dc.creator"];

/// What the publication is called, in `letters`. Templates put that where a section or an author belongs.
#[derive(Default)]
pub struct Brand(Vec<String>);

impl Brand {
    pub fn of(page: Page, linked: &LinkedData, in_metas: impl Iterator<Item = String>) -> Self {
        let publishers = linked.story().into_iter().flat_map(|story| linked.values(&story["publisher"]));
        let sites = linked.nodes.iter().filter(|node| structured::types(node).any(|name| name == "WebSite"));
        let stated = publishers.chain(sites).filter_map(|node| structured::text(&node["name"]));
        // A subdomain may well be named after its section.
        let domain = page.url.domain().and_then(psl::domain_str).unwrap_or_default();
        let in_host = [domain, domain.split('.').next().unwrap_or_default()].map(String::from);
        Self(in_metas.chain(stated).chain(in_host).map(|name| letters(&name)).collect())
    }

    pub fn is(&self, name: &str) -> bool {
        self.0.contains(&letters(name))
    }
}

/// The name of a person in JSON-LD, which may be given in parts.
pub fn person(node: &Value) -> Option<String> {
    let in_parts = || match ["givenName", "familyName"].map(|part| structured::text(&node[part])) {
        // Chinese, Japanese and Korean, whose scripts start here, put the family first.
        [Some(given), Some(family)] if family.starts_with(|c| c >= '\u{3040}') => Some(family + &given),
        [Some(given), Some(family)] => Some(format!("{given} {family}")),
        [given, family] => given.or(family),
    };
    structured::text(&node["name"]).or_else(|| structured::text(node)).or_else(in_parts)
}

impl StoryReader<'_> {
    /// The paper's own name or a mail address counts only where the page names nobody.
    pub(super) fn author(&self, markup: &Markup) -> Option<String> {
        let stated = markup.article.iter().flat_map(|story| story.authors.iter().cloned());
        let names = stated.chain(self.metas(AUTHOR)).filter(|name| !address::is_absolute(name));
        names.min_by_key(|name| self.brand.is(name) || (name.contains('@') && !name.contains(' ')))
    }
}
