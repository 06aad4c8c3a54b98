//! Weighs the signs that a link is an article: its URL, its text, its place and the links like it.

use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::Decision;
use crate::model::Key;
use crate::model::key::decoded;
use crate::read::html::layout::Layout;
use crate::read::html::outline::{Outline, Tag};
use crate::read::shape::{Form, Id};
use crate::read::{Hints, line};

/// No one sign is enough.
const ENOUGH: i32 = 4;
/// One story's card has fewer elements.
const CARD_SIZE: usize = 80;

macro_rules! reasons {
    ($($name:ident $weight:literal $code:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Reason { $($name),* }

        impl Reason {
            fn weight(self) -> i32 {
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
    AmongArticles 5 "among-articles",
    Bare -1 "bare",
    Label -1 "label",
    AmongLabels -2 "among-labels",
    InMenu -3 "in-menu",
    Listing -5 "listing",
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

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Text {
    #[default]
    None,
    Label,
    Phrase,
    Headline,
}

impl Text {
    fn of(text: &str) -> Self {
        let (mut letters, mut dense, mut words) = (0, 0, 0);
        for word in text.split(' ').take(12) {
            let before = letters;
            for letter in
                word.chars().filter(|c| c.is_ascii_alphabetic() || *c >= 'À' && !('\u{2000}'..'\u{3040}').contains(c))
            {
                letters += 1;
                dense +=
                    usize::from(letter >= '\u{3040}' || (('\u{e00}'..'\u{f00}').contains(&letter) && letters % 2 == 0));
            }
            words += usize::from(letters > before);
        }
        // A Hangul syllable or a Han character says as much as two or three letters.
        match (words, letters, dense) {
            _ if text.is_empty() => Self::None,
            (4.., 18.., _) | (3.., _, 8..) | (_, _, 11..) => Self::Headline,
            (3.., 12.., _) | (2.., _, 6..) | (_, _, 8..) => Self::Phrase,
            _ => Self::Label,
        }
    }
}

/// One address, with all the links to it.
pub struct Candidate {
    url: Url,
    pub written: String,
    pub key: Key,
    form: Form,
    on_site: bool,
    /// Its links' positions in the outline.
    pub anchors: Vec<usize>,
    /// The text most likely to be its headline.
    pub text: String,
    rank: (bool, Text, bool),
    quality: Text,
    in_heading: bool,
    only_in_menus: bool,
    /// Equal for links that one template puts in the same spot of each item.
    slot: u64,
    reasons: Vec<Reason>,
    pub kept: bool,
}

impl Candidate {
    pub fn new(url: Url, written: String, key: Key, form: Form, on_site: bool) -> Self {
        Self {
            url,
            written,
            key,
            form,
            on_site,
            anchors: Vec::new(),
            text: String::new(),
            rank: Default::default(),
            quality: Text::None,
            in_heading: false,
            only_in_menus: true,
            slot: 0,
            reasons: Vec::new(),
            kept: false,
        }
    }

    pub fn add_anchor(&mut self, outline: &Outline, layout: &Layout, at: usize) {
        let is_heading = |at: &usize| matches!(outline.tag(*at), Tag::Heading(_));
        let inside = || outline.descendants(at).take(40);
        // A card that is one link holds its summary and byline too.
        let heading = inside().find(is_heading);
        let titled = || inside().find(|at| outline.attribute(*at, "class").is_some_and(is_title_class));
        let mut text = heading.or_else(titled).map(|at| outline.text(at)).unwrap_or_default();
        if Text::of(&text) < Text::Phrase {
            text = outline.text(at);
        }
        let is_written = !text.is_empty();
        if !is_written {
            let alt = inside().filter(|at| outline.tag(*at) == Tag::Image).map(|image| (image, "alt"));
            let mut names = [(at, "title"), (at, "aria-label")].into_iter().chain(alt);
            text = names.find_map(|(at, name)| line::title(outline.attribute(at, name)?)).unwrap_or_default();
        }
        let beside =
            (!is_written && Text::of(&text) < Text::Phrase).then(|| heading_beside(outline, layout, at)).flatten();
        text = beside.map_or(text, |at| outline.text(at));
        let quality = Text::of(&text);
        let in_heading = heading.or(beside).is_some_and(|at| is_heading(&at))
            || outline.lineage(at).take(3).any(|at| is_heading(&at));
        let rank = (in_heading && quality > Text::Label, quality, is_written);
        if rank > self.rank || self.anchors.is_empty() {
            let styles = outline.lineage(at).take(4).map(|at| layout.regions[at].style);
            self.slot = styles.fold(0, |slot: u64, style| slot.rotate_left(9) ^ style);
            (self.text, self.rank) = (text, rank);
        }
        self.quality = self.quality.max(quality);
        self.in_heading |= in_heading;
        self.only_in_menus &= layout.in_menu(at);
        self.anchors.push(at);
    }

    fn score(&self) -> i32 {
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

    /// What the site's settings say, if they override the guess.
    fn overridden(&self, hints: Hints) -> Option<Reason> {
        let Some(pattern) = hints.article_pattern else { return hints.selector.map(|_| Reason::Selected) };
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

    fn own_signs(&self, hints: Hints) -> Vec<Reason> {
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
            (self.quality == Text::Headline, Reason::Headline),
            (self.quality == Text::Phrase, Reason::Phrase),
            (self.quality == Text::Label, Reason::Label),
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

/// Such pages are often published as stories. A headline that mentions them is longer.
pub fn is_policy(text: &str) -> bool {
    if text.len() > 40 {
        return false;
    }
    let text = text.to_lowercase();
    POLICIES.iter().any(|phrase| text.contains(phrase) && text.chars().count() <= phrase.chars().count() + 8)
}

#[rustfmt::skip]
const POLICIES: &[&str] = &[
    "privacy policy", "cookie policy", "terms of use", "terms of service", "terms and conditions", "terms & conditions",
    "contact us", "about us", "advertise with us", "impressum", "datenschutzerklärung", "aviso legal", "mentions légales",
    "개인정보처리방침", "개인정보 처리방침", "개인정보취급방침", "이용약관", "청소년보호정책", "회사소개", "신문사소개", "광고문의",
];

/// What names an empty link that is laid over a card: the element that `aria-labelledby` points to, or the card's
/// heading, unless that is a link of its own.
fn heading_beside(outline: &Outline, layout: &Layout, link: usize) -> Option<usize> {
    let is_heading = |at: &usize| matches!(outline.tag(*at), Tag::Heading(_));
    let is_titled = |at: &usize| outline.attribute(*at, "class").is_some_and(is_title_class);
    let labels = outline.attribute(link, "aria-labelledby").unwrap_or_default().split_ascii_whitespace();
    let label = labels.take(4).filter_map(|id| layout.with_id(outline, id)).max_by_key(|at| outline.text(*at).len());
    let heading_in = |card: usize| {
        let inside = || outline.descendants(card).take(CARD_SIZE);
        inside().find(is_heading).or_else(|| inside().find(is_titled))
    };
    let is_card = |at: &usize| outline.descendants(*at).len() <= CARD_SIZE;
    let beside = || {
        let card =
            outline.lineage(link).skip(1).take(3).take_while(is_card).find(|card| heading_in(*card).is_some())?;
        let is_linked =
            |at: usize| outline.lineage(at).take(3).chain(outline.descendants(at)).any(|at| outline.tag(at) == Tag::A);
        // A row of pictures under one heading is a list, not a card.
        let is_alike =
            |at: &usize| outline.tag(*at) == Tag::A && layout.regions[*at].style == layout.regions[link].style;
        let href = |at: usize| outline.attribute(at, "href");
        let is_alone =
            outline.descendants(card).filter(is_alike).all(|at| href(at) == href(link) || !outline.text(at).is_empty());
        heading_in(card).filter(|heading| is_alone && !is_linked(*heading))
    };
    label.map(|label| heading_in(label).filter(|_| !is_heading(&label)).unwrap_or(label)).or_else(beside)
}

fn is_title_class(class: &str) -> bool {
    ["tit", "Tit", "headline", "Headline", "subject"].iter().any(|word| class.contains(word))
        && !class.contains("subtit")
}

#[derive(Default)]
struct Share {
    all: usize,
    good: usize,
}

impl Share {
    fn add(&mut self, good: bool) {
        self.all += 1;
        self.good += usize::from(good);
    }
}

/// The links without a story's signs that other links on the page stand under: those are sections.
fn folders(candidates: &[Candidate]) -> FxHashSet<Key> {
    let plain = candidates.iter().filter(|link| {
        link.on_site
            && link.form.id == Id::None
            && !link.form.dated
            && link.form.words < 5
            && link.url.query().is_none()
    });
    let by_path: FxHashMap<&str, Key> = plain.map(|link| (link.url.path().trim_end_matches('/'), link.key)).collect();
    let inner = candidates
        .iter()
        .filter(|link| link.on_site && !link.form.never && !by_path.is_empty())
        .map(|link| link.url.path().trim_end_matches('/'));
    inner.flat_map(|path| path.match_indices('/').filter_map(|(at, _)| by_path.get(&path[..at]).copied())).collect()
}

pub fn decide(candidates: &mut [Candidate], hints: Hints) {
    let mut shapes: FxHashMap<u32, Share> = FxHashMap::default();
    for link in candidates.iter().filter(|link| link.on_site && !link.form.never && link.quality != Text::None) {
        // A ticker in the header lists stories, but a footer's long links are not headlines.
        let could_be_story = !link.only_in_menus || link.form.id == Id::Long || link.form.dated;
        shapes.entry(link.form.shape).or_default().add(link.quality == Text::Headline && could_be_story);
    }
    let folders = folders(candidates);
    let mut slots: FxHashMap<u64, Share> = FxHashMap::default();
    for link in candidates.iter_mut() {
        link.reasons = link.overridden(hints).map_or_else(|| link.own_signs(hints), |reason| vec![reason]);
        let alike = shapes.get(&link.form.shape).filter(|share| share.all >= 3);
        let is_run_of_headlines = alike.is_some_and(|share| share.good >= 4 && share.good * 10 >= share.all * 8);
        let is_vouched_for = link.quality == Text::Headline && (link.form.words >= 6 || is_run_of_headlines);
        if (link.form.doubtful && !is_vouched_for) || folders.contains(&link.key) {
            link.reasons.push(Reason::Listing);
        }
        match alike.filter(|_| !link.only_in_menus || link.quality == Text::Headline) {
            Some(share) if share.good * 10 >= share.all * 6 => link.reasons.push(Reason::AmongHeadlines),
            Some(share) if share.good * 10 < share.all * 2 && link.quality < Text::Headline => {
                link.reasons.push(Reason::AmongLabels)
            }
            _ => {}
        }
        link.kept = link.score() >= ENOUGH;
        if link.on_site && !link.only_in_menus {
            slots.entry(link.slot).or_default().add(link.kept);
        }
    }
    // A story with a short headline and a short slug is known by its neighbours.
    for link in candidates
        .iter_mut()
        .filter(|link| !link.kept && !link.only_in_menus && !link.reasons.contains(&Reason::Listing))
    {
        let among_articles =
            slots.get(&link.slot).is_some_and(|share| share.good >= 3 && share.good * 10 >= share.all * 7);
        if among_articles && link.score() + Reason::AmongArticles.weight() >= ENOUGH {
            link.reasons.push(Reason::AmongArticles);
            link.kept = true;
        }
    }
}
