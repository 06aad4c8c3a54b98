//! What a link says, and whether that reads like a headline.

use crate::read::html::layout::Layout;
use crate::read::html::outline::Outline;
use crate::read::html::tag::Tag;
use crate::read::line;

/// One story's card has fewer elements.
const CARD_SIZE: usize = 80;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaptionText {
    #[default]
    None,
    Label,
    Phrase,
    Headline,
}

impl CaptionText {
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

pub struct Caption {
    pub text: String,
    pub quality: CaptionText,
    pub in_heading: bool,
    /// The caption is the link's own text, not a picture's description or a heading beside it.
    pub is_written: bool,
}

impl Caption {
    pub fn of(outline: &Outline, layout: &Layout, at: usize) -> Self {
        let is_heading = |at: &usize| outline.tag(*at) == Tag::Heading;
        let inside = || outline.descendants(at).take(40);
        // A card that is one link holds its summary and byline too.
        let heading = inside().find(is_heading);
        let titled = || inside().find(|at| outline.attribute(*at, "class").is_some_and(is_title_class));
        let mut text = heading.or_else(titled).map(|at| outline.text(at)).unwrap_or_default();
        if CaptionText::of(&text) < CaptionText::Phrase {
            text = outline.text(at);
        }
        let is_written = !text.is_empty();
        if !is_written {
            let alt = inside().filter(|at| outline.tag(*at) == Tag::Image).map(|image| (image, "alt"));
            let mut names = [(at, "title"), (at, "aria-label")].into_iter().chain(alt);
            text = names.find_map(|(at, name)| line::title(outline.attribute(at, name)?)).unwrap_or_default();
        }
        let is_unnamed = !is_written && CaptionText::of(&text) < CaptionText::Phrase;
        let beside = if is_unnamed { heading_beside(outline, layout, at) } else { None };
        if let Some(heading) = beside {
            text = outline.text(heading);
        }
        let quality = CaptionText::of(&text);
        let in_heading = heading.or(beside).is_some_and(|at| is_heading(&at))
            || outline.lineage(at).take(3).any(|at| is_heading(&at));
        Self { text, quality, in_heading, is_written }
    }
}

/// Whether a text has two small numbers, as a score or a kick-off time has.
pub fn has_score(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.filter(|word| word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_digit())).count() >= 2
}

/// Policy pages are often published as stories. A headline that mentions a policy is longer.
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
    let is_heading = |at: &usize| outline.tag(*at) == Tag::Heading;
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
    match label {
        Some(label) if is_heading(&label) => Some(label),
        Some(label) => heading_in(label).or(Some(label)),
        None => beside(),
    }
}

fn is_title_class(class: &str) -> bool {
    ["tit", "Tit", "headline", "Headline", "subject"].iter().any(|word| class.contains(word))
        && !class.contains("subtit")
}
