//! The outline against the tree that html5ever builds from a whole page at once.

use html5ever::tendril::TendrilSink;
use scraper::{Html, HtmlTreeSink, Selector};

use super::*;
use crate::read::html::outline::Outline;
use crate::read::html::parse::parse;
use crate::read::html::tag::Tag;

/// Each link's address and ancestors, in the page's order.
type Links = Vec<(String, String)>;

/// The standard copies formatting elements, links among them, and the outline does not. So a link counts where it
/// first stands, and those are left out of its ancestors.
fn links<'a>(found: impl Iterator<Item = (&'a str, Vec<&'a str>)>) -> Links {
    let mut seen = std::collections::HashSet::new();
    let is_kept = |name: &&str| !["a", "b", "font", "html"].contains(name);
    let path = |names: Vec<&str>| names.into_iter().filter(is_kept).rev().collect::<Vec<_>>().join(" ").to_lowercase();
    found.filter(|(href, _)| seen.insert(*href)).map(|(href, names)| (href.into(), path(names))).collect()
}

fn ours(html: &str) -> Links {
    let outline = Outline::of(html).unwrap();
    let names = |at| outline.lineage(at).map(|at| outline.name(at)).collect();
    links(outline.all(Tag::A).map(|at| (outline.attribute(at, "href").unwrap(), names(at))))
}

fn standard_tree(html: &str) -> Html {
    let mut options = html5ever::ParseOpts::default();
    options.tree_builder.scripting_enabled = false;
    html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options).one(html)
}

fn standard(html: &str) -> Links {
    let tree = standard_tree(html);
    let found = tree.tree.root().descendants().filter_map(|node| {
        let href = node.value().as_element().filter(|element| element.name() == "a")?.attr("href")?;
        let names: Vec<_> = node.ancestors().filter_map(|outer| Some(outer.value().as_element()?.name())).collect();
        (!names.contains(&"template")).then_some((href, names))
    });
    links(found)
}

/// Tags in any order, so that nearly every page has some unclosed, misnested or astray.
pub(super) fn sloppy_page(random: &mut fastrand::Rng) -> Vec<String> {
    const NAMES: &str = "div div div ul ol li li dl dd dt p p span section aside nav h2 h3 table table tbody tr td td \
        th caption form button center x-card object";
    const PIECES: &str = "text|<br>|<img src=a>|<hr/>|<input>|<div/>|<!-- <a href=no> -->|<!-- a --!>|<!-->|< p|</>|\
        <script >'<a href=no></div>'</script >|<script><!--<script></script><a href=no>--></script>|<body class=b>|\
        </body>|<style>a>b{}</STYLE>|<textarea><a href=no></textarea>|<iframe src='a>b'><div></iframe>|<svg>|</svg>|\
        <svg><title/><style/><path/></svg>|<svg><title>Icon</title><g></svg>|<svg><foreignObject><p>x</p></foreignObject>|<svg/>|\
        <noscript><img></noscript>|<template><li><a href=no></a></template>|<select><option>1<option>2</select>|\
        <b><div>bold</b></div>|<font><span>x</font>|<P CLASS=\"a\"id=b>";
    let (names, pieces): (Vec<_>, Vec<_>) = (NAMES.split(' ').collect(), PIECES.split('|').collect());
    let mut page = vec![String::from(if random.bool() { "<!doctype html><title>a<b></title>" } else { "" })];
    for number in 0..random.usize(5..60) {
        let name = random.choice(&names).unwrap();
        page.push(match random.u8(0..20) {
            0..7 => format!("<{name}>"),
            7..11 => format!("</{name}>"),
            11..15 => format!("<a href='/{number}?a&amp;b&copy=1'>Story</a>"),
            15 => format!("<a href=/{number}><{name}>Story</a>"),
            _ => random.choice(&pieces).unwrap().to_string(),
        });
    }
    page
}

#[test]
fn links_and_their_ancestors_are_html5evers_on_sloppy_pages() {
    let mut random = fastrand::Rng::with_seed(1);
    let differs = |pieces: &[String]| ours(&pieces.concat()) != standard(&pieces.concat());
    let shortest = |mut page: Vec<String>| {
        while let Some(shorter) =
            (0..page.len()).map(|at| [&page[..at], &page[at + 1..]].concat()).find(|it| differs(it))
        {
            page = shorter;
        }
        page.concat()
    };
    let wrong: Vec<_> =
        (0..2000).map(|_| sloppy_page(&mut random)).filter(|page| differs(page)).map(shortest).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_page_fed_in_pieces_gives_the_same_tree() {
    const ODD: &str = "\r\n|\0|&amp|&|한|<|>|\"|'|=| |/|<i a=1 a=2>|<i =a b = 'c'd/>|<i 한=\"|<pre>\n|<meta charset=utf-8>|\
        <![CDATA[|]]>|<math>|<title>|<plaintext>|</p a=b>|<?x|<!--";
    let odd: Vec<_> = ODD.split('|').collect();
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..2000 {
        let mut page = sloppy_page(&mut random).concat().replace("noscript", "span");
        for _ in 0..random.usize(..6) {
            page.insert_str(page.floor_char_boundary(random.usize(..=page.len())), random.choice(&odd).unwrap());
        }
        // Scripts and styles are kept as they are written.
        let plain = |tree: Html| tree.html().replace("\r\n", "\n").replace('\r', "\n").replace('\0', "\u{fffd}");
        assert_eq!(plain(parse(&page).unwrap().html), plain(standard_tree(&page)), "{page:?}");
    }
}

#[test]
fn a_selector_keeps_what_a_browser_matches() {
    let body = format!(
        "<main id=m><table><tr><td class='x y'>{}<td data-k=Ab>{}</table></main>{}",
        list(0..3),
        list(3..5),
        list(5..6)
    );
    let tree = Html::parse_document(&body);
    for selector in [
        "body > main#m > table > tbody > tr > .y a",
        "TD[data-k^=a i] a",
        "li:nth-child(2) a, li:last-of-type > a",
        "td:not(.x) li + li a",
        ":root main ~ ul a",
        "td:has(li ~ li ~ li) a",
    ] {
        let read = read_at("/", &body, Hints { selector: Some(selector), ..Hints::default() }).unwrap();
        let expected: Vec<_> =
            tree.select(&Selector::parse(selector).unwrap()).filter_map(|a| a.attr("href")).collect();
        assert!(!expected.is_empty() && paths(&read) == expected, "{selector}");
    }
}

#[test]
fn a_link_that_ends_inside_a_block_keeps_its_text() {
    let outline = Outline::of("<a href=/1><div>Head<b>line</a> and more</div>").unwrap();
    let texts: Vec<_> = outline.all(Tag::A).map(|at| outline.text(at)).collect();
    assert_eq!(texts, ["Headline"]);
}

#[test]
fn what_is_left_open_in_noscript_ends_with_it() {
    let page = "<p>Text</p><noscript><div><img></noscript><a href=/1>Story</a>";
    assert_eq!(ours(page), [("/1".into(), "body".into())]);
}

#[test]
fn links_in_noscript_count_and_its_frames_hide_none() {
    let body = format!("<NOSCRIPT><iframe src=/t /><div>{}</NOSCRIPT>{}", list(0..2), list(2..4));
    assert_eq!(read_as(Channel::Category, body).unwrap().links.len(), 4);
}
