//! What a story's own page says about it.

use url::Url;

use super::listing::{Stated, Unreadable};
use crate::core::Time;

#[derive(Clone, Debug, Default)]
pub struct StoryPage {
    /// The headline of its structured data, or else `og:title`, or else `<title>`.
    pub title: Option<String>,
    /// The first of `times` that has a time of day.
    pub published: Option<Time>,
    /// The first of `times` that is a bare date.
    pub dated: Option<Time>,
    /// Every time of publication that it claims for itself, the most dependable first.
    pub times: Vec<ClaimedTime>,
    pub author: Option<String>,
    /// The first of `labels`.
    pub section: Option<String>,
    /// Every name that it gives its section, the most dependable first.
    pub labels: Vec<String>,
    /// Where its breadcrumbs and its links to its section lead, from the widest to the narrowest.
    pub section_links: Vec<Url>,
    /// As Google takes it: from the `Link` header or the head, and only if those agree.
    pub canonical: Option<Url>,
    pub canonical_flaw: Option<CanonicalFlaw>,
    /// The page that it names as its own for phones.
    pub mobile_twin: Option<Url>,
    pub shortlink: Option<Url>,
    pub kind: PageKind,
    /// The challenge, consent wall or "not found" page that came in its place. Nothing else is then filled in.
    pub interstitial: Option<Unreadable>,
    /// What came in place of a web page. Nothing else is then filled in.
    pub not_html: Option<NotHtml>,
    pub words: PageWords,
    /// Characters of running text outside its links, menus and boxes.
    pub prose: usize,
    /// The page shows nothing of its own, and describes no story for a script to show.
    pub blank: bool,
    /// Structured data says that it is not free to read.
    pub paywall: bool,
    pub wordpress: bool,
    pub markup: Markup,
}

#[derive(Clone, Debug, PartialEq)]
pub enum CanonicalFlaw {
    OutsideHead(Url),
    Disagree(Url, Url),
    /// As it is written.
    Relative(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum NotHtml {
    /// The header that says so.
    Header(String),
    /// Compressed or binary bytes, or JSON, sent as a web page.
    Garbled,
}

/// What a page says of its own, in `letters` unless said otherwise.
#[derive(Clone, Debug, Default)]
pub struct PageWords {
    /// Its `<title>`, as it is written.
    pub title: Option<String>,
    /// Its `<h1>`, as it is written. A logo is none.
    pub headline: Option<String>,
    /// Those two, `og:title` and the structured headline, as far as it has them.
    pub headings: Vec<String>,
    /// Without links, headings and times.
    pub text: String,
    pub has_picture: bool,
}

/// A text's letters and digits, in lower case, since each channel punctuates in its own way.
pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl PageWords {
    /// Whether the page shows the headline under which it was listed. A list may add a label or a summary to it.
    pub fn bear(&self, headline: &str) -> bool {
        const SHORTEST_HEADLINE_BYTES: usize = 20;
        let listed = letters(headline);
        let is_it =
            |own: &String| own.contains(&listed) || (own.len() >= SHORTEST_HEADLINE_BYTES && listed.contains(own));
        self.headings.iter().any(is_it) || self.text.contains(&listed)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClaimedTime {
    pub stated: Stated,
    pub place: Place,
    pub written: String,
}

/// Where in a page a fact stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// A meta tag, by its name in lower case.
    Meta(&'static str),
    JsonLd,
    Microdata,
    /// An element that is marked as the time of publication, usually `<time>`.
    Element,
    /// The byline under the headline, with no such mark.
    Shown,
}

/// What a page's own markup says that it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PageKind {
    Story,
    /// A section, a tag, an archive or search results.
    Listing,
    Profile,
    /// "About us", a product, a job offer and the like.
    Static,
    /// Only `og:type` "website". Some templates say that of their stories too, so weigh it by the site's habit.
    Website,
    #[default]
    Unknown,
}

/// What Google News, Discover and Naver read from a page, as it is written.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Markup {
    /// `NewsArticle` or one of its kin.
    pub article: Option<StructuredArticle>,
    /// The parser's complaint about the first JSON-LD block that describes a story and is not valid JSON.
    /// `article` may still be there, since newsmon forgives more than a crawler does.
    pub unparsable: Option<String>,
    pub open_graph: OpenGraph,
    /// The strictest `max-image-preview` for all robots or for Googlebot, in a tag or a header.
    pub image_preview: Option<ImagePreview>,
    /// The page is an AMP page, or names one.
    pub amp: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StructuredArticle {
    /// `JsonLd` or `Microdata`.
    pub place: Place,
    pub type_name: String,
    pub headline: Option<String>,
    pub authors: Vec<String>,
    pub published: Option<WrittenTime>,
    pub modified: Option<WrittenTime>,
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WrittenTime {
    pub written: String,
    /// Absent when it is no date.
    pub stated: Option<Stated>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OpenGraph {
    pub kind: Option<String>,
    pub title: Option<String>,
    pub description: Option<String>,
    pub url: Option<String>,
    /// `article:published_time`.
    pub published: Option<WrittenTime>,
    pub images: Vec<Image>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub url: Url,
    /// In pixels, if the markup states it.
    pub width: Option<u32>,
}

/// From the strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ImagePreview {
    None,
    Standard,
    Large,
}
