//! The time of publication that a page only shows, under its headline.

use std::sync::LazyLock;

use regex::Regex;

use super::StoryReader;
use crate::read::html::tag::Tag;
use crate::read::story_page::{ClaimedTime, Markup, Place, letters};
use crate::read::{date, line};

/// A shorter heading names the paper or a section.
const SHORTEST_HEADLINE_BYTES: usize = 18;
/// How far a byline may be from the headline, in elements. Buttons for sharing take many.
const REACH: usize = 250;
/// How much text, apart from the story's summary, may stand before a time with a label and one without.
const BYTES_BEFORE_LABELLED: usize = 600;
const BYTES_BEFORE_BARE: usize = 120;
/// A longer text is prose.
const BYLINE_BYTES: usize = 240;
/// How far before its time a label may start.
const LABEL_BYTES: usize = 40;

const PUBLISHED: &str = "입력|등록|승인|발행|송고|게재|게시|작성|公開|配信|掲載|发布|發布|publi|pubbli|posted|veröffentlicht|erstellt|опубликовано";
const MODIFIED: &str = "수정|업데이트|편집|更新|updat|modif|edited|revised|aktual|actuali|atuali|geändert|stand:|à jour|aggiorn|bijgewerkt|güncel|обновлено";
/// In the names of elements that hold other times than the story's.
const OTHER_TIMES: [&str; 8] = ["modif", "updat", "comment", "reply", "related", "clock", "today", "caption"];

fn expression(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid expression")
}

/// A date with its year, and a time of day.
static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    let date = [
        r"[0-9]{4} ?[-./년年] ?[0-9]{1,2} ?[-./월月] ?[0-9]{1,2}",
        r"[0-9]{1,2}[-./] ?[0-9]{1,2}[-./] ?[0-9]{4}",
        r"[0-9]{1,2}[a-z.]{0,2} (?:de )?\pL{3,}[.,]* (?:de )?[0-9]{4}",
        r"\pL{3,}\.? [0-9]{1,2}[a-z]{0,2},? [0-9]{4}",
    ]
    .join("|");
    let clock = "[0-9]{1,2}(?::[0-9]{2}(?::[0-9]{2})?|[h시時] ?[0-9]{1,2}[분分]?)";
    let half_and_zone = r"(?: ?[aApP]\.?[mM](?-u:\b)\.?)?(?: ?\(?(?:[A-Z]{1,4}[TZ]|UTC|MSK|WIB|Z)(?-u:\b))?(?: ?\+[0-9:]{1,5}| ?-[0-9]{4}|-[0-9:]{5})?";
    expression(&format!(
        "(?:{date})[^0-9]{{1,12}}{clock}{half_and_zone}|{clock}{half_and_zone}[ ,|·-]{{1,3}}(?:{date})"
    ))
});
static LABEL: LazyLock<Regex> = LazyLock::new(|| expression(&format!("(?<modified>{MODIFIED})|{PUBLISHED}")));
/// A label that follows its time, and has no other time after it.
static MODIFIED_AFTER: LazyLock<Regex> = LazyLock::new(|| expression(&format!(r"^[ (\[]*(?:{MODIFIED})[^0-9]*$")));

/// A text below the headline.
struct Passage {
    at: usize,
    /// The text follows the element `at`, and has none of its own.
    is_loose: bool,
    /// From the headline on.
    before: String,
    text: String,
    after: String,
}

impl Passage {
    /// Whether a time between these two parts of the text can be that of publication.
    fn admits(&self, lead: &str, rest: &str) -> bool {
        let before = format!("{} {lead}", self.before).to_lowercase();
        let near = &before[before.floor_char_boundary(before.len().saturating_sub(LABEL_BYTES))..];
        let is_published = match LABEL.captures_iter(near).last() {
            Some(label) => label.name("modified").is_none(),
            // An unknown word before it may be any label, or a part of a sentence.
            None => {
                !lead.trim_end().ends_with(char::is_alphabetic)
                    && !near.trim_end().ends_with(':')
                    && before.len() <= BYTES_BEFORE_BARE
            }
        };
        let after = format!("{rest} {}", self.after).to_lowercase();
        is_published && !MODIFIED_AFTER.is_match(line::head(&after, LABEL_BYTES))
    }
}

impl StoryReader<'_> {
    /// The first time after the headline that nothing marks as another's, or as that of a change.
    pub(super) fn shown_time(&self, markup: &Markup) -> Option<ClaimedTime> {
        let outline = self.outline;
        let headline = self.shown_headline(markup)?;
        let summary = markup.open_graph.description.as_deref().unwrap_or_default();
        let below = (outline.elements[headline].after..outline.elements.len()).take(REACH);
        let below = below.filter(|at| !outline.elements[*at].inert);
        let passages =
            below.flat_map(|at| self.loose_passage(headline, at).into_iter().chain([self.passage(headline, at)]));
        let passages = passages.map(|it| Passage { before: it.before.replacen(summary, "", 1), ..it });
        passages.take_while(|it| it.before.len() <= BYTES_BEFORE_LABELLED).find_map(|passage| {
            let written = self.stamp_in(&passage)?;
            let stated = date::parse(&written, self.page.zone).filter(|stated| stated.moment().is_some())?;
            self.is_in_byline(passage.at, headline).then_some(ClaimedTime { stated, place: Place::Shown, written })
        })
    }

    fn passage(&self, headline: usize, at: usize) -> Passage {
        let outline = self.outline;
        let (before, after) = (outline.text_between(headline, at), outline.text_after(at));
        Passage { at, is_loose: false, before, text: outline.text(at), after }
    }

    /// The text just before an element, if it stands bare in a wrapper of the headline.
    fn loose_passage(&self, headline: usize, next: usize) -> Option<Passage> {
        let outline = self.outline;
        let wrapper = Some(outline.elements[next].parent).filter(|parent| *parent < headline)?;
        let at = outline.lineage(next - 1).find(|at| outline.elements[*at].parent == wrapper)?;
        let text = outline.text_between(at, next);
        let before = outline.text_between(headline, next).strip_suffix(&text)?.into();
        Some(Passage { at, is_loose: true, before, text, after: outline.text(next) })
    }

    /// The element that shows the page's title. Portals and older systems keep the `<h1>` for their logo.
    fn shown_headline(&self, markup: &Markup) -> Option<usize> {
        let outline = self.outline;
        let structured = markup.article.as_ref().and_then(|story| story.headline.clone());
        let titles = [structured, markup.open_graph.title.clone(), outline.title()];
        let titles: Vec<_> = titles.iter().flatten().map(|title| letters(title)).collect();
        let stands_in =
            |at: usize, tags: &[Tag]| outline.lineage(at).take(32).any(|it| tags.contains(&outline.tag(it)));
        let long_text = |at: usize| {
            Some(letters(&outline.text(at)))
                .filter(|text| text.len() >= SHORTEST_HEADLINE_BYTES && !self.brand.is(text))
        };
        let shows_title = |at: &usize| {
            let is_most_of = |text: &str, title: &str| title.contains(text) && text.len() * 2 > title.len();
            outline.descendants(*at).len() <= 4
                && long_text(*at).is_some_and(|text| titles.iter().any(|title| is_most_of(&text, title)))
                && !stands_in(*at, &[Tag::Nav, Tag::Aside, Tag::Item])
        };
        // A bar that follows the reader repeats the headline beside the masthead's clock, so the last one counts.
        let by_title = outline.live().filter(shows_title);
        let by_title = by_title.max_by_key(|at| std::cmp::Reverse(outline.heading_rank(*at).unwrap_or(u8::MAX)));
        let by_rank = self.headline.filter(|at| long_text(*at).is_some() && stands_in(*at, &[Tag::Article]));
        by_title.filter(|at| outline.tag(*at) == Tag::Heading).or(by_rank).or(by_title)
    }

    /// The time in a passage, unless the words around it speak against it.
    fn stamp_in(&self, passage: &Passage) -> Option<String> {
        let (outline, Passage { at, is_loose, text, .. }) = (self.outline, passage);
        let datetime =
            |at| outline.attribute(at, "datetime").filter(|it| outline.name(at) == "time" && it.contains(':'));
        if let Some(written) = datetime(*at).filter(|_| !is_loose) {
            let lead = &text[..text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len())];
            let label = if LABEL.is_match(&lead.to_lowercase()) { lead } else { "" };
            return passage.admits(label, "").then(|| written.into());
        }
        // The innermost element has the most telling names, and maybe a `datetime`.
        let inner = || outline.descendants(*at).take(if *is_loose { 0 } else { REACH });
        if text.len() > BYLINE_BYTES || inner().any(|it| datetime(it).is_some()) {
            return None;
        }
        let mut own =
            STAMP.find_iter(text).filter(|stamp| !inner().any(|it| outline.text(it).contains(stamp.as_str())));
        own.find(|it| passage.admits(&text[..it.start()], &text[it.end()..])).map(|stamp| stamp.as_str().into())
    }

    fn is_in_byline(&self, at: usize, headline: usize) -> bool {
        let outline = self.outline;
        let holds_other_time = |outer: usize| {
            let names = ["class", "id", "itemprop"].into_iter().filter_map(|name| outline.attribute(outer, name));
            matches!(outline.name(outer), "article" | "figure" | "blockquote" | "footer")
                || names.map(str::to_ascii_lowercase).any(|name| OTHER_TIMES.iter().any(|word| name.contains(word)))
        };
        // A link with a long text on the way is another story's, whatever its address looks like.
        let is_other_headline = |link: usize| {
            outline.tag(link) == Tag::A
                && outline.text(link).split(' ').count() >= 5
                && self.page.target(link).is_some_and(|url| self.may_be_section(&url))
        };
        let mut around = outline.lineage(at).take_while(|outer| !outline.descendants(*outer).contains(&headline));
        !around.any(holds_other_time)
            && !(outline.elements[headline].after..outline.elements[at].after).any(is_other_headline)
            && !self.is_apart_from(Some(headline), at)
    }
}
