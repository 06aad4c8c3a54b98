//! Weighs the signs that a link is a story: its URL, its text and its place.

use url::Url;

use super::Decision;
use super::caption::{Caption, CaptionText, is_policy};
use crate::read::Hints;
use crate::read::html::layout::Layout;
use crate::read::html::outline::Outline;
use crate::read::shape::{Id, UrlShape};
use crate::urls::{Key, decoded};

/// No one sign is enough.
pub const ENOUGH: i32 = 4;

macro_rules! reasons {
    ($($name:ident $weight:literal $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Reason { $($name),* }

        impl Reason {
            pub fn weight(self) -> i32 {
                match self { $(Self::$name => $weight),* }
            }

            pub fn code(self) -> &'static str {
                match self { $(Self::$name => $code),* }
            }
        }
    };
}

// Each has its weight, and the code that names its message in `setup.ftl`.
reasons! {
    Selected 99 "selected",
    Pattern 99 "pattern",
    Named 99 "named",
    LongId 3 "long-id",
    Dated 3 "dated",
    LongSlug 3 "long-slug",
    Slug 1 "slug",
    ShortId 2 "short-id",
    SecondSign 1 "second-mark",
    Learned 3 "learned",
    Headline 2 "headline",
    Phrase 1 "phrase",
    InHeading 1 "in-heading",
    AmongHeadlines 2 "among-headlines",
    AmongStories 5 "among-articles",
    Bare -1 "bare",
    Label -1 "label",
    AmongLabels -2 "among-labels",
    InRowOfLabels -3 "among-labels",
    InMenu -3 "in-menu",
    Listing -5 "listing",
    Scores -9 "scores",
    OddOneOut -9 "odd-one-out",
    Policy -5 "policy",
    Never -999 "never",
    OffSite -999 "off-site",
    NoPattern -999 "no-pattern",
    NotSelected -999 "not-selected",
    SamePage -999 "same-page",
    Nofollow -999 "nofollow",
    NotCrawlable -999 "not-crawlable",
    Inert -999 "inert",
}

/// Of several links to one address, the one with the greatest rank gives the headline.
#[derive(Default, PartialEq, PartialOrd)]
struct CaptionRank {
    is_heading: bool,
    quality: CaptionText,
    is_written: bool,
}

/// One address, with all the links to it.
pub struct LinkCandidate {
    pub url: Url,
    pub written: String,
    pub key: Key,
    pub form: UrlShape,
    pub on_site: bool,
    /// The block's links' positions in the outline.
    pub anchors: Vec<usize>,
    /// The text most likely to be its headline.
    pub text: String,
    rank: CaptionRank,
    pub quality: CaptionText,
    pub in_heading: bool,
    pub only_in_menus: bool,
    /// Equal for links that one template puts in the same spot of each item.
    pub slot: u64,
    pub reasons: Vec<Reason>,
    pub kept: bool,
}

impl LinkCandidate {
    pub fn new(url: Url, written: String, key: Key, form: UrlShape, on_site: bool) -> Self {
        Self {
            url,
            written,
            key,
            form,
            on_site,
            anchors: Vec::new(),
            text: String::new(),
            rank: Default::default(),
            quality: CaptionText::None,
            in_heading: false,
            only_in_menus: true,
            slot: 0,
            reasons: Vec::new(),
            kept: false,
        }
    }

    pub fn add_anchor(&mut self, outline: &Outline, layout: &Layout, at: usize) {
        let Caption { text, quality, in_heading, is_written } = Caption::of(outline, layout, at);
        let rank = CaptionRank { is_heading: in_heading && quality > CaptionText::Label, quality, is_written };
        if rank > self.rank || self.anchors.is_empty() {
            let styles = outline.lineage(at).take(4).map(|at| layout.regions[at].style);
            self.slot = styles.fold(0, |slot: u64, style| slot.rotate_left(9) ^ style);
            self.text = text;
            self.rank = rank;
        }
        self.quality = self.quality.max(quality);
        self.in_heading |= in_heading;
        self.only_in_menus &= layout.in_menu(at);
        self.anchors.push(at);
    }

    pub fn score(&self) -> i32 {
        self.reasons.iter().map(|reason| reason.weight()).sum()
    }

    pub fn decision(&self) -> Decision {
        let mut reasons = self.reasons.clone();
        // What decided comes first, and a verdict needs no other reason beside it.
        reasons.sort_by_key(|reason| if self.kept { -reason.weight() } else { reason.weight() });
        reasons.dedup();
        if reasons.first().is_some_and(|reason| reason.weight().abs() >= 99) {
            reasons.truncate(1);
        }
        let mut reasons: Vec<_> = reasons.into_iter().map(Reason::code).collect();
        if !self.kept && self.reasons.iter().all(|reason| reason.weight() > 0) {
            reasons.insert(0, "too-few-signs");
        }
        Decision { url: self.written.clone(), text: self.text.clone(), kept: self.kept, reasons }
    }

    fn is_learned(&self, hints: Hints) -> bool {
        hints.shapes.is_some_and(|shapes| shapes.known.contains(&self.form.on_host(&self.url)))
    }

    /// Whether a feed, a news sitemap or the CMS has called this very address a story.
    fn is_named(&self, hints: Hints) -> bool {
        !self.only_in_menus && hints.shapes.is_some_and(|shapes| shapes.shapeless.contains(&self.key))
    }

    /// What the site's settings or its other channels say, if they override the guess.
    pub fn overridden(&self, hints: Hints) -> Option<Reason> {
        let Some(pattern) = hints.article_pattern else {
            return hints.selector.map(|_| Reason::Selected).or(self.is_named(hints).then_some(Reason::Named));
        };
        let url = self.url.as_str();
        let path = &self.url[url::Position::BeforePath..url::Position::AfterQuery];
        let matches = [url, path].into_iter().any(|text| pattern.is_match(text) || pattern.is_match(&decoded(text)));
        // A share button carries the story's address too, so on another site the pattern must name that site.
        let names_host = || {
            pattern
                .find(url)
                .is_some_and(|found| found.start() < url.len() - self.url[url::Position::AfterHost..].len())
        };
        Some(match matches {
            false => Reason::NoPattern,
            true if self.on_site || hints.selector.is_some() || self.is_learned(hints) || names_host() => {
                Reason::Pattern
            }
            true => Reason::OffSite,
        })
    }

    pub fn own_signs(&self, hints: Hints) -> Vec<Reason> {
        let form = &self.form;
        let signs = [
            (form.id == Id::Long, Reason::LongId),
            (form.dated, Reason::Dated),
            (form.words >= 5, Reason::LongSlug),
            (form.id == Id::Short, Reason::ShortId),
            ((3..5).contains(&form.words), Reason::Slug),
        ];
        let mut signs = signs.into_iter().filter_map(|(found, reason)| found.then_some(reason));
        let mut reasons = Vec::with_capacity(8);
        reasons.extend(signs.next().or((form.words < 2).then_some(Reason::Bare)));
        let learned = self.is_learned(hints);
        let others = [
            (signs.next().is_some(), Reason::SecondSign),
            (learned, Reason::Learned),
            (self.quality == CaptionText::Headline, Reason::Headline),
            (self.quality == CaptionText::Phrase, Reason::Phrase),
            (self.quality == CaptionText::Label, Reason::Label),
            (self.in_heading, Reason::InHeading),
            (self.only_in_menus, Reason::InMenu),
            (form.listing, Reason::Listing),
            (is_policy(&self.text), Reason::Policy),
            (form.never, Reason::Never),
            (!self.on_site && !learned, Reason::OffSite),
        ];
        reasons.extend(others.into_iter().filter_map(|(found, reason)| found.then_some(reason)));
        reasons
    }
}
