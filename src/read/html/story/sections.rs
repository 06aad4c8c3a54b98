//! The names that a page gives its section. Any one place may hold a placeholder, so those that agree come first.

use std::cell::LazyCell;
use std::sync::LazyLock;

use regex::Regex;
use url::Url;

use super::StoryReader;
use super::crumbs::Crumb;
use super::structured::{self, each};
use crate::read::html::tag::Tag;
use crate::read::story_page::letters;
use crate::read::{address, line};
use crate::urls::{SourceKey, decoded};

const STANDARD_METAS: &[&str] = &["article:section", "og:article:section", "articlesection"];
/// What CMSs and analytics call a section, as the last word of a meta tag's name or of a key in a script.
/// The surest first: a channel is often the brand.
const SECTION_WORDS: &[&str] =
    &["section", "sections", "ressort", "rubrique", "desk", "category", "categories", "channel"];
/// Kinds of page and unset values, in `letters`. A template repeats them in every place, so agreement cannot tell.
#[rustfmt::skip]
const PLACEHOLDERS: &[&str] = &[
    "", "home", "homepage", "startseite", "홈", "article", "articles", "post", "posts", "story", "detail", "tags",
    "uncategorized", "미분류", "default", "none", "null", "undefined",
];
/// Scripts that describe the page to analytics. Others hold the sections of other stories too.
const DATA_LAYERS: &[&str] = &["dataLayer", "utag_data", "digitalData", "_sf_async_config", "gtag(", "setTargeting"];
/// Those that are larger are libraries or an application's whole state.
const DATA_LAYER_BYTES: usize = 16 << 10;
/// A longer text is a headline.
const LABEL_CHARS: usize = 50;
const MOST: usize = 12;
/// Each name is held against all the others.
const MOST_NAMES: usize = 60;

/// Where a name stands.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    StandardMeta,
    JsonLd,
    Microdata,
    Crumb,
    /// See `Crumb::leads`.
    LeadingCrumb,
    OtherMeta,
    DataLayer,
    PostClass,
}

impl Origin {
    /// A breadcrumb is a link itself, so neither another nor the menu bears it out.
    fn is_link(self) -> bool {
        matches!(self, Self::Crumb | Self::LeadingCrumb)
    }

    /// The lowest wins. What was written for analytics never displaces what was written for search engines.
    fn rank(self, is_borne_out: bool) -> u8 {
        match (self, is_borne_out) {
            (Self::StandardMeta | Self::JsonLd | Self::Microdata | Self::Crumb | Self::LeadingCrumb, true) => 0,
            (Self::StandardMeta | Self::JsonLd | Self::Microdata, false) => 1,
            (_, true) => 2,
            (Self::LeadingCrumb, false) => 4,
            (_, false) => 3,
        }
    }
}

struct Name {
    text: String,
    letters: String,
    origin: Origin,
}

impl StoryReader<'_> {
    pub(super) fn sections(&self) -> (Vec<String>, Vec<Url>) {
        let crumbs = self.crumbs();
        let links = LazyCell::new(|| self.short_links());
        let is_linked = |name: &str| {
            let name = letters(name);
            let mut named = links.iter().filter(|(text, _)| *text == name);
            named.any(|(_, at)| self.page.target(*at).is_some_and(|url| self.may_be_section(&url)))
        };
        let split = |(origin, text): (Origin, String)| {
            let parts = if origin.is_link() { vec![text] } else { parts(&text, is_linked) };
            let named = parts.into_iter().map(|part| name_of_slug(&part, &crumbs).unwrap_or(part));
            named.map(move |text| Name { letters: letters(&text), text, origin })
        };
        let is_label = |name: &Name| {
            name.text.chars().count() <= LABEL_CHARS
                && !PLACEHOLDERS.contains(&&*name.letters)
                && !self.brand.is(&name.text)
        };
        let written = self.written_names(&crumbs).filter(|(_, text)| !address::is_absolute(text)).take(MOST_NAMES);
        let names: Vec<_> = written.flat_map(split).filter(is_label).take(MOST_NAMES).collect();

        let mut folders = folders(self.page.url);
        folders.pop();
        let is_borne_out = |name: &Name| {
            let is_elsewhere = |other: Origin| other != name.origin && !(other.is_link() && name.origin.is_link());
            names.iter().any(|other| other.letters == name.letters && is_elsewhere(other.origin))
                || folders.contains(&name.letters)
                || (!name.origin.is_link() && is_linked(&name.text))
        };
        let mut ranked: Vec<_> = names.iter().collect();
        ranked.sort_by_cached_key(|name| name.origin.rank(is_borne_out(name)));
        let labels = distinct(ranked.into_iter(), |name| &name.letters).into_iter().map(|name| name.text.clone());
        (labels.collect(), distinct(crumbs.iter().map(|crumb| crumb.url.clone()), SourceKey::of))
    }

    /// The most dependable first.
    fn written_names(&self, crumbs: &[Crumb]) -> impl Iterator<Item = (Origin, String)> {
        let stated = self.linked.story().into_iter().flat_map(|story| each(&story["articleSection"]));
        let marked = self.properties(0, "articleSection").filter(|at| !self.is_in_teaser(*at));
        let section_word = |name: &str| {
            let mut words = name.trim_end_matches(|c: char| c.is_ascii_digit()).rsplit([':', '.', '-', '_']);
            let last = words.find(|word| !matches!(*word, "name" | ""))?;
            SECTION_WORDS.iter().position(|word| *word == last)
        };
        let other_metas = self.metas.iter().filter(|(name, _)| !STANDARD_METAS.contains(&name.as_str()));
        let mut other_metas: Vec<_> =
            other_metas.filter_map(|(name, content)| Some((section_word(name)?, line::title(content)?))).collect();
        other_metas.sort_by_key(|(word, _)| *word);
        let in_crumb =
            |crumb: &Crumb| Some((if crumb.leads { Origin::LeadingCrumb } else { Origin::Crumb }, crumb.name.clone()?));
        let in_scripts = self.outline.all(Tag::Script).flat_map(|at| in_data_layer(self.outline.raw(at)));
        let from = |origin| move |text| (origin, text);
        (self.metas(STANDARD_METAS).map(from(Origin::StandardMeta)))
            .chain(stated.filter_map(structured::text).map(from(Origin::JsonLd)))
            .chain(marked.filter_map(|at| self.property_text(at)).map(from(Origin::Microdata)))
            .chain(crumbs.iter().filter_map(in_crumb))
            .chain(other_metas.into_iter().map(|(_, text)| (Origin::OtherMeta, text)))
            .chain(in_scripts.map(from(Origin::DataLayer)))
            .chain(self.in_post_classes().map(from(Origin::PostClass)))
    }

    /// The links whose text could name a section, with that text in `letters`.
    fn short_links(&self) -> Vec<(String, usize)> {
        let texts = self.outline.all(Tag::A).map(|at| (self.outline.text(at), at));
        texts.filter(|(text, _)| text.chars().count() <= LABEL_CHARS).map(|(text, at)| (letters(&text), at)).collect()
    }

    /// WordPress gives the element around a post a class for each of its categories.
    fn in_post_classes(&self) -> impl Iterator<Item = String> {
        let around = self.headline.into_iter().flat_map(|at| self.outline.lineage(at));
        let posts = around.filter(|at| self.outline.has_word(*at, "class", &["type-post"]));
        let classes = posts.filter_map(|at| self.outline.attribute(at, "class")).flat_map(str::split_ascii_whitespace);
        classes.filter_map(|class| line::title(class.strip_prefix("category-")?))
    }
}

/// The names in a list or a path. One name may have the same signs ("Arts, Books", "IT/과학"), so the page's links decide.
fn parts(text: &str, is_linked: impl Fn(&str) -> bool) -> Vec<String> {
    let items: Vec<_> = text.split([',', ';', '|', '>']).take(MOST).collect();
    if items.len() > 1 && is_linked(text) {
        return vec![text.into()];
    }
    let steps = items.into_iter().flat_map(|item| {
        let steps: Vec<_> = item.split(['/', ':']).flat_map(|step| step.split(" - ")).take(MOST).collect();
        let is_path = steps.len() > 1 && !is_linked(item) && steps.iter().any(|step| is_linked(step));
        if is_path { steps } else { vec![item] }
    });
    steps.filter_map(line::title).collect()
}

/// What the breadcrumbs call the section that has this word in its address: "社会" for "affairs".
fn name_of_slug(slug: &str, crumbs: &[Crumb]) -> Option<String> {
    if slug.contains(|c: char| c.is_uppercase() || c == ' ') {
        return None;
    }
    let slug = letters(slug);
    let is_named = |crumb: &Crumb| crumb.name.as_ref().is_some_and(|name| letters(name) == slug);
    let crumb = crumbs.iter().find(|crumb| !crumb.leads && folders(&crumb.url).last() == Some(&slug))?;
    crumb.name.clone().filter(|_| !crumbs.iter().any(is_named))
}

/// The steps of a path, in `letters`.
fn folders(url: &Url) -> Vec<String> {
    url.path().split('/').filter(|step| !step.is_empty()).map(|step| letters(&decoded(step))).collect()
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
