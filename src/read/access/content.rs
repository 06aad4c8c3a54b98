//! A page's own content, apart from its menus, boxes and pop-ups.

use rustc_hash::FxHashSet;

use crate::read::markup::starts_with_ignoring_case;
use crate::read::outline::{self, Outline};
use crate::read::tags::{Tag, Tags};

const SURROUNDINGS: [&str; 6] = ["header", "nav", "footer", "aside", "dialog", "select"];
#[rustfmt::skip]
const SURROUNDING_CLASSES: [&str; 14] = [
    "header", "footer", "gnb", "sidebar", "modal", "popup", "layer", "dropdown", "comment", "reply", "cmt", "hidden",
    "cookie", "consent",
];
/// Shorter texts are buttons and menu items.
const HEADLINE_COLUMNS: std::ops::Range<usize> = 22..600;

/// The tags outside the page's surroundings.
pub(super) fn own_tags(html: &[u8]) -> impl Iterator<Item = Tag<'_>> {
    // The part that is being passed over, and how many elements of its name are open.
    let mut passing: Option<(&[u8], usize)> = None;
    Tags::all(html).filter(move |tag| {
        let Some((name, depth)) = &mut passing else {
            passing = is_surrounding(tag).then_some((tag.name, 1));
            return true;
        };
        if tag.name.eq_ignore_ascii_case(name) {
            *depth = if tag.closing { *depth - 1 } else { *depth + 1 };
        }
        passing = passing.filter(|(_, depth)| *depth > 0);
        false
    })
}

fn is_surrounding(tag: &Tag) -> bool {
    let marks = |(name, value): (&[u8], &[u8])| {
        let has = |word: &&str| value.windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()));
        match name {
            b"hidden" => true,
            b"style" => ["display:none", "display: none"].iter().any(has),
            b"class" | b"id" => SURROUNDING_CLASSES.iter().any(has),
            _ => false,
        }
    };
    let is_box = ["div", "section", "ul"].iter().any(|name| tag.is(name));
    !tag.closing && (SURROUNDINGS.iter().any(|name| tag.is(name)) || (is_box && tag.attributes().any(marks)))
}

/// How many characters of running text a page has, without its links.
pub fn prose_length(html: &str) -> usize {
    let (mut in_link, mut length) = (false, 0);
    for tag in own_tags(html.as_bytes()) {
        if !in_link {
            length += String::from_utf8_lossy(tag.text_before.trim_ascii()).chars().count();
        }
        in_link = if tag.is("a") { !tag.closing } else { in_link };
    }
    length
}

/// The headlines that a reader can click but a crawler cannot follow, each with what it has for a link.
pub fn uncrawlable_links(html: &str) -> Vec<String> {
    use outline::Tag::{A, Footer, Header, Nav};
    let Ok(outline) = Outline::of(html) else { return Vec::new() };
    // Whether each element is a real link, or has one inside or around it; and whether it is in a menu.
    let (mut linked, mut covered) = (vec![false; outline.elements.len()], vec![false; outline.elements.len()]);
    let mut headlines = FxHashSet::default();
    for at in outline.all(A).filter(|at| outline.attribute(*at, "href").is_some_and(|href| !is_dead_end(&href))) {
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
        covered[at] |= covered[element.parent] || matches!(element.tag, Nav | Header | Footer);
        let Some((name, value)) = outline.attributes(at).filter(|(name, value)| leads_away(name, value)).last() else {
            continue;
        };
        if covered[at] || linked[at] {
            continue;
        }
        let text = outline.text(at);
        if HEADLINE_COLUMNS.contains(&unicode_width::UnicodeWidthStr::width(&*text)) && headlines.insert(text.clone()) {
            covered[at] = true;
            found.push(format!("{name}=\"{}\" ({text})", crate::read::markup::head(value, 120)));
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
    match name.to_ascii_lowercase().as_str() {
        "href" if value.starts_with('#') => value.starts_with("#/") || value.starts_with("#!"),
        "href" | "onclick" | "routerlink" | "data-href" | "data-url" | "data-link" => names_target(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADLINE: &str = "국회 예산안 처리, 다음 달로 연기";

    #[test]
    fn each_way_of_linking_by_script_is_found() {
        for markup in [
            "<a href='#' onclick=\"go('/news/1')\">HEADLINE</a>",
            "<a href='javascript:view(1234)'>HEADLINE</a>",
            "<a href='#/news/1'>HEADLINE</a>",
            "<span href='/news/1'>HEADLINE</span>",
            "<a routerLink='/news/1'>HEADLINE</a>",
            "<li onclick=\"location='/news/1'\"><h2 onclick='view(1234)'>HEADLINE</h2>today</li>",
        ] {
            assert_eq!(uncrawlable_links(&markup.replace("HEADLINE", HEADLINE)).len(), 1, "{markup}");
        }
    }

    #[test]
    fn real_links_buttons_and_menus_are_not() {
        for markup in [
            "<a href='/news/1' onclick='count(1234)'>HEADLINE</a>",
            "<li onclick='view(1234)'><a href='/news/1'><img></a>HEADLINE</li>",
            "<p onclick='view(1234)'>HEADLINE</p><a href='/news/1'>HEADLINE</a>",
            "<a href='javascript:void(0)' onclick='toggle()'>HEADLINE</a>",
            "<a href=\"javascript:share('/news/1')\">공유</a>",
            "<nav><a href='#/politics'>HEADLINE</a></nav>",
        ] {
            assert_eq!(uncrawlable_links(&markup.replace("HEADLINE", HEADLINE)), [""; 0], "{markup}");
        }
    }

    #[test]
    fn prose_leaves_out_links_scripts_and_surroundings() {
        let html = "<nav>Menu</nav><p>본문입니다</p><a href=/>Home</a><script>x()</script><div id=cookie-bar>OK?</div>";
        assert_eq!(prose_length(html), 5);
    }
}
