//! Every time of publication that a page claims for itself. Choosing among them needs history, and is not done here.

use super::{StoryReader, structured};
use crate::core::Span;
use crate::read::html::tag::Tag;
use crate::read::listing::Stated;
use crate::read::shape::{Id, UrlShape};
use crate::read::story_page::{ClaimedTime, Markup, PageKind, Place};
use crate::read::{date, line};
use crate::urls::{self, Key};

const OPEN_GRAPH: &[&str] = &["article:published_time", "og:article:published_time", "og:published_time"];
/// The most dependable first. The last few do not say of what they are the date.
#[rustfmt::skip]
const OTHER_METAS: &[&str] = &[
    "datepublished", "article:published", "parsely-pub-date", "sailthru.date", "pubdate", "publishdate",
    "publication_date", "cxenseparse:publishtime", "cxenseparse:recs:publishtime", "dc.date.issued",
    "dcterms.issued", "og:regdate", "dd:published_time", "dc.date.created", "dcterms.created", "dc.date", "dcterms.date",
    "date",
];
/// How the names end of the other JSON-LD types that describe a whole page. A fact check is a `ClaimReview`.
const PAGE_TYPES: [&str; 6] = ["Page", "Review", "Report", "Recipe", "Episode", "CreativeWork"];
/// More claims add nothing.
const MOST: usize = 12;
/// How far up from a time its card is looked for, and how much of that card is searched, in elements.
const CARD_HEIGHT: usize = 5;
const CARD_SIZE: usize = 60;

/// Any page may have a `date`.
pub fn is_of_story(claim: &ClaimedTime) -> bool {
    !matches!(claim.place, Place::Meta("date" | "dc.date" | "dcterms.date"))
}

/// Sites write `article:published_time` with any signs between its words.
fn is_spelling_of(written: &str, name: &str) -> bool {
    written.bytes().filter(u8::is_ascii_alphanumeric).eq(name.bytes().filter(u8::is_ascii_alphanumeric))
}

/// Whether `exact` has a time of day that can be on `day`, in whichever zone that was meant.
fn refines(exact: Stated, day: Stated) -> bool {
    exact.moment().is_some_and(|at| (Span::hours(-14)..Span::hours(38)).contains(&(at - day.at)))
}

impl StoryReader<'_> {
    pub(super) fn times(&self) -> Vec<ClaimedTime> {
        let metas = |names: &'static [&'static str]| {
            names.iter().flat_map(|name| {
                let named = self.metas.iter().filter(|(written, _)| is_spelling_of(written, name));
                named.filter_map(|(_, content)| Some((Place::Meta(name), line::title(content)?)))
            })
        };
        let is_marked = |at: &usize| {
            self.outline.has_word(*at, "class", &["published", "dt-published"])
                || self.outline.attribute(*at, "pubdate").is_some()
        };
        let marked =
            self.outline.live().filter(|at| matches!(self.outline.name(*at), "time" | "abbr")).filter(is_marked);
        let written = metas(OPEN_GRAPH)
            .chain(self.linked_times().into_iter().map(|text| (Place::JsonLd, text)))
            .chain(self.own_time(self.properties(0, "datePublished")).map(|text| (Place::Microdata, text)))
            .chain(metas(OTHER_METAS))
            .chain(self.own_time(marked.take(CARD_SIZE)).map(|text| (Place::Element, text)));
        let claim = |(place, written): (Place, String)| {
            Some(ClaimedTime { stated: date::parse(&written, self.page.zone)?, place, written })
        };
        let mut claims: Vec<_> = written.filter_map(claim).take(MOST).collect();
        claims.dedup();
        claims
    }

    /// The first `datePublished`. If that is a bare day, also the exact time that another block gives for it.
    fn linked_times(&self) -> Vec<String> {
        let is_page = |node: &&serde_json::Value| {
            structured::types(node).any(|name| PAGE_TYPES.iter().any(|ending| name.ends_with(ending)))
        };
        let nodes = self.linked.story().into_iter().chain(self.linked.nodes.iter().filter(is_page));
        let mut written = nodes.filter_map(|node| structured::text(&node["datePublished"]));
        let parse = |text: &str| date::parse(text, self.page.zone);
        let first = written.next();
        let day = first.as_deref().and_then(parse).filter(|stated| stated.moment().is_none());
        let exact = day.and_then(|day| written.find(|text| parse(text).is_some_and(|it| refines(it, day))));
        first.into_iter().chain(exact).collect()
    }

    /// The last resort of a page that may be a story, and has no time of day in its markup.
    pub(super) fn add_shown_time(&self, claims: &mut Vec<ClaimedTime>, markup: &Markup, kind: PageKind) {
        let may_be_story = matches!(kind, PageKind::Story | PageKind::Website | PageKind::Unknown);
        if may_be_story && claims.iter().all(|claim| claim.stated.moment().is_none()) {
            let day = claims.iter().find(|claim| is_of_story(claim)).map(|claim| claim.stated);
            claims.extend(self.shown_time(markup).filter(|shown| day.is_none_or(|day| refines(shown.stated, day))));
        }
    }

    /// The time that is the story's own, as it is written: teasers and comments have theirs marked alike.
    pub(super) fn own_time(&self, elements: impl Iterator<Item = usize>) -> Option<String> {
        let written = |at: usize| {
            let attributes =
                ["content", "datetime", "title"].map(|name| self.outline.attribute(at, name).map(String::from));
            let texts: Vec<_> = attributes.into_iter().flatten().chain(self.property_text(at)).collect();
            texts.iter().find(|text| date::parse(text, self.page.zone).is_some()).or(texts.first()).cloned()
        };
        let own: Vec<_> =
            elements.filter(|at| !self.is_in_teaser(*at)).filter_map(|at| Some((at, written(at)?))).collect();
        let nearest = match self.headline {
            Some(headline) => own.iter().min_by_key(|(at, _)| at.abs_diff(headline)),
            None => own.first().filter(|(_, first)| own.iter().all(|(_, other)| other == first)),
        };
        nearest.map(|(_, text)| text.clone())
    }

    pub(super) fn is_in_teaser(&self, at: usize) -> bool {
        self.is_apart_from(self.headline, at)
    }

    /// Whether an element stands in a side box, or nearer to another story's link than to the headline.
    pub(super) fn is_apart_from(&self, headline: Option<usize>, at: usize) -> bool {
        let outline = self.outline;
        let is_other_story = |link: usize| {
            let is_heading = |at: usize| outline.tag(at) == Tag::Heading;
            self.page.target(link).filter(|url| Key::of(url) != Key::of(self.page.url)).is_some_and(|url| {
                let form = UrlShape::of(&url);
                let has_signs = form.dated || form.id == Id::Long || form.words >= 4;
                let is_headline =
                    outline.lineage(link).take(2).chain(outline.descendants(link).take(8)).any(is_heading);
                urls::same_site(&url, self.page.url)
                    && !(form.never || form.listing || form.doubtful)
                    && (has_signs || is_headline)
            })
        };
        let holds_headline = |at: &usize| headline.is_some_and(|it| outline.descendants(*at).contains(&it));
        let is_page = |at: &usize| holds_headline(at) || matches!(outline.tag(*at), Tag::Body | Tag::Head);
        outline.lineage(at).take_while(|at| !is_page(at)).enumerate().any(|(height, outer)| {
            let mut card = outer..outline.elements[outer].after;
            matches!(outline.tag(outer), Tag::Aside | Tag::Nav)
                || (height < CARD_HEIGHT
                    && card.len() <= CARD_SIZE
                    && card.any(|at| outline.tag(at) == Tag::A && is_other_story(at)))
        })
    }
}
