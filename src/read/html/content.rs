//! A page's own content, apart from its menus, boxes and pop-ups.

use rustc_hash::FxHashSet;

use super::outline::Outline;
use super::tag::Tag;
use crate::read::line::{head, starts_with_ignoring_case};

#[rustfmt::skip]
const SURROUNDING_CLASSES: [&str; 14] = [
    "header", "footer", "gnb", "sidebar", "modal", "popup", "layer", "dropdown", "comment", "reply", "cmt", "hidden",
    "cookie", "consent",
];
/// A blank page may still offer to "Skip to content".
const SKIP_LINK_BYTES: usize = 60;
/// Shorter texts are buttons and menu items.
const HEADLINE_COLUMNS: std::ops::Range<usize> = 22..600;

fn is_surrounding(outline: &Outline, at: usize) -> bool {
    let sets_apart = |(name, value): (&str, &str)| {
        let has = |word: &&str| value.as_bytes().windows(word.len()).any(|it| it.eq_ignore_ascii_case(word.as_bytes()));
        match name {
            "hidden" => true,
            "style" => ["display:none", "display: none"].iter().any(has),
            "class" | "id" => SURROUNDING_CLASSES.iter().any(has),
            _ => false,
        }
    };
    match outline.tag(at) {
        Tag::Header | Tag::Nav | Tag::Footer | Tag::Aside | Tag::Dialog | Tag::Select => true,
        Tag::Div | Tag::Section | Tag::List => !outline.holds_bulk(at) && outline.attributes(at).any(sets_apart),
        _ => false,
    }
}

/// The elements outside the page's surroundings.
pub fn own_elements(outline: &Outline) -> impl Iterator<Item = usize> {
    let mut passed = 0;
    outline.live().filter(move |at| {
        if *at >= passed && is_surrounding(outline, *at) {
            passed = outline.elements[*at].after;
        }
        *at >= passed
    })
}

/// A page's running text, without its links.
pub fn prose(outline: &Outline) -> String {
    outline.text_without(|at| outline.tag(at) == Tag::A || is_surrounding(outline, at))
}

/// The prose without headings and times, which a page still has when it has lost its story.
pub fn body_text(outline: &Outline) -> String {
    outline
        .text_without(|at| matches!(outline.tag(at), Tag::A | Tag::Heading | Tag::Time) || is_surrounding(outline, at))
}

/// Whether it shows a picture or a video of its own. One in a link is another story's.
pub fn has_picture(outline: &Outline) -> bool {
    let is_teaser = |at: usize| outline.lineage(at).take(4).any(|outer| outline.tag(outer) == Tag::A);
    own_elements(outline).any(|at| matches!(outline.tag(at), Tag::Image | Tag::Media) && !is_teaser(at))
}

pub fn prose_length(outline: &Outline) -> usize {
    prose(outline).chars().count()
}

/// Whether a page shows nothing between its header and its footer, and has no empty place for a script to fill.
pub fn is_blank(outline: &Outline) -> bool {
    let is_frame = |at: usize| matches!(outline.tag(at), Tag::Header | Tag::Nav | Tag::Footer | Tag::Aside);
    let has_script = outline.all(Tag::Script).next().is_some();
    let mut passed = 0;
    let shows = |at: usize| {
        if is_frame(at) {
            passed = passed.max(outline.elements[at].after);
        }
        let is_named = outline.attribute(at, "id").is_some() || outline.name(at).contains('-');
        match outline.tag(at) {
            Tag::Heading if outline.heading_rank(at) == Some(1) => {
                !outline.text(at).is_empty() && outline.descendants(at).all(|at| outline.tag(at) != Tag::A)
            }
            Tag::Meta => outline.has_word(at, "http-equiv", &["refresh"]),
            _ if at < passed => false,
            Tag::Image | Tag::Media | Tag::Frame => true,
            Tag::Div | Tag::Main | Tag::Other => has_script && is_named && outline.text(at).is_empty(),
            _ => false,
        }
    };
    outline.text_without(|at| is_frame(at) || outline.tag(at) == Tag::A).is_empty()
        && outline.text_without(is_frame).len() < SKIP_LINK_BYTES
        && !outline.live().any(shows)
}

/// Whether structured data says that the story is not free.
pub fn declares_paywall(source: &str) -> bool {
    let body = source.as_bytes();
    const FLAG: &[u8] = b"isAccessibleForFree";
    memchr::memmem::find_iter(body, FLAG).any(|at| {
        let after = &body[at + FLAG.len()..];
        let mut words = after[..after.len().min(60)].split(|byte| !byte.is_ascii_alphabetic());
        let fillers: [&[u8]; 6] = [b"", b"content", b"http", b"https", b"schema", b"org"];
        words.find(|word| !fillers.contains(word)).is_some_and(|word| word.eq_ignore_ascii_case(b"false"))
    })
}

/// The headlines that a reader can click but a crawler cannot follow, each with what it has for a link.
pub fn uncrawlable_links(outline: &Outline) -> Vec<String> {
    use Tag::{A, Footer, Header, Nav};
    // Whether each element is a real link, or holds one.
    let mut linked = vec![false; outline.elements.len()];
    // Whether each element stands in a real link, a menu or a headline that was already found.
    let mut covered = vec![false; outline.elements.len()];
    let mut headlines = FxHashSet::default();
    for at in outline.all(A).filter(|at| outline.attribute(*at, "href").is_some_and(|href| !is_dead_end(href))) {
        covered[at] = true;
        headlines.insert(outline.text(at));
        for outer in outline.lineage(at) {
            if std::mem::replace(&mut linked[outer], true) {
                break;
            }
        }
    }
    let mut found = Vec::new();
    for (at, element) in outline.elements.iter().enumerate().skip(1) {
        covered[at] |= covered[element.parent] || element.inert || matches!(element.tag, Nav | Header | Footer);
        let Some((name, value)) = outline.attributes(at).filter(|(name, value)| leads_away(name, value)).last() else {
            continue;
        };
        if covered[at] || linked[at] {
            continue;
        }
        let text = outline.text(at);
        if HEADLINE_COLUMNS.contains(&unicode_width::UnicodeWidthStr::width(&*text)) && headlines.insert(text.clone()) {
            covered[at] = true;
            found.push(format!("{name}=\"{}\" ({text})", head(value, 120)));
        }
    }
    found
}

fn is_dead_end(href: &str) -> bool {
    let href = href.trim();
    href.is_empty() || href.starts_with('#') || starts_with_ignoring_case(href, "javascript:")
}

/// Whether an attribute says where a click goes. One that only opens a panel names no number or path.
fn leads_away(name: &str, value: &str) -> bool {
    let names_target =
        || value.contains('/') || value.as_bytes().windows(2).any(|it| it.iter().all(u8::is_ascii_digit));
    match name {
        "href" if value.starts_with('#') => value.starts_with("#/") || value.starts_with("#!"),
        "href" | "onclick" | "routerlink" | "data-href" | "data-url" | "data-link" => names_target(),
        _ => false,
    }
}
