//! The names that a page gives its section, and its links to it.

use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use super::StoryReader;
use super::structured::{self, each};
use crate::read::html::tag::Tag;
use crate::read::{address, line};
use crate::urls::{SourceKey, same_site};

const STANDARD_METAS: &[&str] = &["article:section", "og:article:section", "articlesection"];
/// What CMSs and analytics call a section, as the last word of a meta tag's name or of a key in a script.
const SECTION_WORDS: &[&str] =
    &["section", "sections", "category", "categories", "channel", "desk", "ressort", "rubrique"];
/// Scripts that describe the page to analytics. Others hold the sections of other stories too.
const DATA_LAYERS: &[&str] = &["dataLayer", "utag_data", "digitalData", "_sf_async_config", "gtag(", "setTargeting"];
/// Those that are larger are libraries or an application's whole state.
const DATA_LAYER_BYTES: usize = 16 << 10;
/// A longer text is a headline.
const LABEL_CHARS: usize = 50;
const MOST: usize = 12;
/// Elements in a trail of breadcrumbs. A larger one is a menu.
const TRAIL_SIZE: usize = 60;

/// A link to a section.
struct Crumb {
    name: Option<String>,
    url: Url,
}

impl StoryReader<'_> {
    pub(super) fn sections(&self) -> (Vec<String>, Vec<Url>) {
        let (page, outline) = (self.page, self.outline);
        let is_section = |Crumb { url, .. }: &Crumb| {
            let is_home = url.path().trim_end_matches('/').is_empty() && url.query().is_none();
            same_site(url, page.url) && !is_home && SourceKey::of(url) != SourceKey::of(page.url)
        };
        let crumbs: Vec<_> = self.linked_crumbs().into_iter().chain(self.shown_crumbs()).filter(is_section).collect();
        let stated = self.linked.story().into_iter().flat_map(|story| each(&story["articleSection"]));
        let marked = self.properties(0, "articleSection").filter(|at| !self.is_in_teaser(*at));
        let is_sections = |name: &str| {
            let mut words = name.trim_end_matches(|c: char| c.is_ascii_digit()).rsplit([':', '.', '-', '_']);
            words.find(|word| !matches!(*word, "name" | "")).is_some_and(|word| SECTION_WORDS.contains(&word))
        };
        let other_metas = self.metas.iter().filter(|(name, _)| is_sections(name));
        let names = self
            .metas(STANDARD_METAS)
            .chain(stated.filter_map(structured::text))
            .chain(marked.filter_map(|at| self.property_text(at)))
            .chain(other_metas.filter_map(|(_, content)| line::title(content)))
            .chain(crumbs.iter().filter_map(|crumb| crumb.name.clone()))
            .chain(outline.all(Tag::Script).flat_map(|at| in_data_layer(outline.raw(at))))
            .chain(self.in_post_classes());
        let is_label = |name: &String| name.chars().count() <= LABEL_CHARS && !address::is_absolute(name);
        let links = crumbs.iter().map(|crumb| crumb.url.clone());
        (distinct(names.filter(is_label), |name| name.to_lowercase()), distinct(links, SourceKey::of))
    }

    fn linked_crumbs(&self) -> Vec<Crumb> {
        let lists =
            self.linked.nodes.iter().filter(|node| structured::types(node).any(|name| name == "BreadcrumbList"));
        let crumb = |step: &serde_json::Value| {
            let item = &step["item"];
            let url = [item, &item["@id"], &item["url"]].into_iter().find_map(|it| self.page.resolve(it.as_str()?));
            // The last step, the story itself, is the one that may go without an address.
            Some(Crumb { name: structured::text(&step["name"]).or_else(|| structured::text(&item["name"])), url: url? })
        };
        lists.flat_map(|list| each(&list["itemListElement"]).iter().take(MOST)).filter_map(crumb).collect()
    }

    /// The links in a trail of breadcrumbs, and those that are marked as the story's categories.
    fn shown_crumbs(&self) -> Vec<Crumb> {
        let outline = self.outline;
        let is_trail = |at: &usize| {
            let names_trail = |(name, value): (&str, &str)| {
                matches!(name, "class" | "id" | "aria-label" | "itemtype" | "itemprop" | "typeof")
                    && value.as_bytes().windows(5).any(|part| part.eq_ignore_ascii_case(b"crumb"))
            };
            outline.descendants(*at).len() <= TRAIL_SIZE && outline.attributes(*at).any(names_trail)
        };
        let in_trails = outline.live().filter(is_trail).take(MOST).flat_map(|at| at..outline.elements[at].after);
        let is_category = |at: &usize| {
            outline.has_word(*at, "rel", &["category"]) || outline.has_word(*at, "itemprop", &["articleSection"])
        };
        let categories = outline.all(Tag::A).filter(is_category).take(TRAIL_SIZE).filter(|at| !self.is_in_teaser(*at));
        let links = in_trails.filter(|at| outline.tag(*at) == Tag::A).chain(categories);
        links
            .filter_map(|at| Some(Crumb { name: line::title(&outline.text(at)), url: self.page.target(at)? }))
            .collect()
    }

    /// WordPress gives the element around a post a class for each of its categories.
    fn in_post_classes(&self) -> impl Iterator<Item = String> {
        let around = self.headline.into_iter().flat_map(|at| self.outline.lineage(at));
        let posts = around.filter(|at| self.outline.has_word(*at, "class", &["type-post"]));
        let classes = posts.filter_map(|at| self.outline.attribute(at, "class")).flat_map(str::split_ascii_whitespace);
        classes.filter_map(|class| line::title(class.strip_prefix("category-")?))
    }
}

/// The values of keys such as `section`, `pageCategory` and `primary_section_name`.
fn in_data_layer(script: &str) -> Vec<String> {
    static PAIR: LazyLock<Regex> = LazyLock::new(|| {
        let owner = "(?:article|page|content|post|story|primary|main|site|top)?_?";
        let key = format!(r"(?i-u:\b{owner}(?:{})_?(?:name|1)?)", SECTION_WORDS.join("|"));
        let value = r#"("(?:[^"\\]|\\.)*"|'[^']*')"#;
        Regex::new(&format!(r#"{key}(?:["'] ?,|["']?[ \t]*[:=])[ \t\[]*{value}"#)).expect("a valid expression")
    });
    if script.len() > DATA_LAYER_BYTES || !DATA_LAYERS.iter().any(|name| script.contains(name)) {
        return Vec::new();
    }
    let unquoted = |value: &str| serde_json::from_str(value).unwrap_or_else(|_| value[1..value.len() - 1].to_owned());
    PAIR.captures_iter(script).filter_map(|pair| line::title(&unquoted(&pair[1]))).collect()
}

fn distinct<T, K: std::hash::Hash + Eq>(all: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = rustc_hash::FxHashSet::default();
    all.filter(|item| seen.insert(key(item))).take(MOST).collect()
}
