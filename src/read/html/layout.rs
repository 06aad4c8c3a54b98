//! What a page's markup says about the parts of its template.

use std::cell::OnceCell;
use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::outline::Outline;
use super::tag::Tag;
use crate::read::listing::ElementRole;

#[derive(Clone, Copy, Default)]
pub struct Region {
    pub role: ElementRole,
    /// A hash of the element's tag and the layout words in its classes: nothing that differs between stories or sections.
    pub label: u64,
    /// A hash of the element's tag and first class, without digits.
    pub style: u64,
    pub in_main: bool,
    in_menu: bool,
    in_story: bool,
    links: usize,
    pub holds_empty_list: bool,
    /// How many `<article>`s and headings with a link it holds.
    cards: usize,
    /// An element that holds the page's `<main>` is no side box, whatever it is called.
    holds_main: bool,
}

/// A region for each element of the outline. Only those that hold a link or an empty list are filled in.
pub struct Layout {
    pub regions: Vec<Region>,
    pub has_main: bool,
    /// Elements by the hash of their id. Few pages need them.
    ids: OnceCell<FxHashMap<u64, usize>>,
}

impl Layout {
    pub fn of(outline: &Outline) -> Self {
        let mut regions = vec![Region::default(); outline.elements.len()];
        for (at, element) in outline.elements.iter().enumerate().skip(1).rev() {
            regions[at].links += usize::from(element.tag == Tag::A);
            regions[at].holds_main |= element.tag == Tag::Main;
            regions[at].holds_empty_list |= element.tag == Tag::List && element.after == at + 1;
            regions[element.parent].holds_empty_list |= regions[at].holds_empty_list;
            let is_card = element.tag == Tag::Article || matches!(outline.heading_rank(at), Some(2..=4));
            regions[at].cards += usize::from(is_card && regions[at].links > 0);
            regions[element.parent].cards += regions[at].cards;
            regions[element.parent].links += regions[at].links;
            regions[element.parent].holds_main |= regions[at].holds_main;
        }
        let mut has_main = false;
        for (at, element) in outline.elements.iter().enumerate().skip(1) {
            if regions[at].links == 0 && !regions[at].holds_main && !regions[at].holds_empty_list {
                continue;
            }
            let outer = regions[element.parent];
            let Region { links: all_links, cards: all_cards, .. } = regions[0];
            let region = &mut regions[at];
            // Menus are most of a page's links, and nothing inside one matters.
            if outer.in_menu {
                region.in_menu = true;
                continue;
            }
            region.describe(outline, at, &outer);
            // A wrapper may be named after its menu (`menu-closed`), and a header may be left open.
            let holds_page = region.links == all_links || (region.cards >= 8 && region.cards * 10 >= all_cards * 9);
            if region.holds_main
                || (region.role == ElementRole::Menu
                    && holds_page
                    && !matches!(element.tag, Tag::Nav | Tag::Footer | Tag::List))
            {
                region.role = ElementRole::Plain;
            }
            region.in_menu = region.role == ElementRole::Menu;
            region.in_story = outer.in_story || matches!(element.tag, Tag::Article | Tag::Item);
            region.in_main |= outer.in_main;
            has_main |= region.in_main;
        }
        Self { regions, has_main, ids: OnceCell::new() }
    }

    pub fn with_id(&self, outline: &Outline, id: &str) -> Option<usize> {
        let hash = |id: &str| xxhash_rust::xxh3::xxh3_64(id.as_bytes());
        let ids = || {
            (0..outline.elements.len()).rev().filter_map(|at| Some((hash(outline.attribute(at, "id")?), at))).collect()
        };
        self.ids.get_or_init(ids).get(&hash(id)).copied()
    }

    pub fn in_menu(&self, at: usize) -> bool {
        self.regions[at].in_menu
    }
}

impl Region {
    fn describe(&mut self, outline: &Outline, at: usize, outer: &Self) {
        let tag = outline.tag(at);
        // A story's card has a header and a footer of its own.
        let frames_page = !outer.in_story && !outer.in_main && self.links >= 4;
        self.in_main = tag == Tag::Main;
        self.role = match tag {
            Tag::Nav => ElementRole::Menu,
            Tag::Header | Tag::Footer if frames_page => ElementRole::Menu,
            Tag::Aside => ElementRole::Side,
            _ => ElementRole::Plain,
        };
        let mut label = tag_hasher(tag);
        let mut style = tag_hasher(tag);
        // The classes of <body> describe the page, not a part of it.
        let attributes = (tag != Tag::Body).then(|| outline.attributes(at));
        for (name, value) in attributes.into_iter().flatten() {
            let is_class = name == "class";
            if name == "role" {
                match value {
                    "navigation" | "menubar" | "contentinfo" | "banner" => self.role = ElementRole::Menu,
                    "complementary" => self.role = self.role.max(ElementRole::Side),
                    "main" => {
                        self.in_main = true;
                        self.holds_main = true;
                    }
                    _ => {}
                }
            } else if is_class || name == "id" {
                for (count, class) in value.split_ascii_whitespace().take(8).enumerate() {
                    if is_class && count == 0 {
                        for byte in class.bytes().take_while(|byte| !byte.is_ascii_digit()) {
                            style.write_u8(byte);
                        }
                    }
                    let role = read_class(class, (count == 0).then_some(&mut label));
                    if role != ElementRole::Menu || frames_page {
                        self.role = self.role.max(role);
                    }
                }
            }
        }
        self.label = label.finish();
        self.style = style.finish();
    }
}

/// Labels go into `Block::place`, which is stored, so what is written here must not change.
fn tag_hasher(tag: Tag) -> FxHasher {
    let mut hasher = FxHasher::default();
    hasher.write_usize(tag as usize);
    if tag == Tag::Heading {
        hasher.write_u8(0);
    }
    hasher
}

/// The words of `most-read`, `side_bar` or `mostRead`.
fn words(class: &str) -> impl Iterator<Item = &[u8]> {
    let same_word = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && (b.is_ascii_lowercase() || (a.is_ascii_uppercase() && b.is_ascii_uppercase()))
    };
    class.as_bytes().chunk_by(same_word).filter(|word| word[0].is_ascii_alphabetic())
}

fn read_class(class: &str, mut label: Option<&mut FxHasher>) -> ElementRole {
    let mut found = ElementRole::Plain;
    let mut buffer = [0; 16];
    for word in words(class) {
        let Some(lower) = buffer.get_mut(..word.len()) else { continue };
        lower.copy_from_slice(word);
        lower.make_ascii_lowercase();
        let role = match &*lower {
            // `has-sidebar` and `category-popular` say what it has or is about, not what it is.
            b"has" | b"with" | b"no" | b"without" | b"tag" | b"category" | b"layout" | b"template" => return found,
            b"nav" | b"navi" | b"navbar" | b"navigation" | b"menu" | b"menus" | b"megamenu" | b"submenu" | b"gnb"
            | b"lnb" | b"footer" | b"masthead" | b"breadcrumb" | b"breadcrumbs" | b"pagination" => ElementRole::Menu,
            b"popular" | b"most" | b"mostread" | b"mostviewed" | b"mostpopular" | b"trending" | b"ranking"
            | b"rank" => ElementRole::Ranking,
            b"related" | b"recommended" | b"recommend" => ElementRole::Related,
            b"sidebar" | b"aside" | b"side" | b"rail" | b"wing" => ElementRole::Side,
            b"latest" | b"recent" | b"breaking" | b"best" | b"hot" | b"ticker" | b"newsticker" => ElementRole::Latest,
            b"content" | b"main" | b"list" | b"box" | b"left" | b"right" | b"widget" | b"col" | b"column" | b"wrap"
            | b"wrapper" | b"container" | b"top" | b"bottom" | b"primary" | b"secondary" | b"featured" | b"grid" => {
                ElementRole::Plain
            }
            _ => continue,
        };
        found = found.max(role);
        if let Some(label) = &mut label {
            label.write(lower);
        }
    }
    found
}

/// What a heading calls the box under it.
pub fn role_headed(heading: &str) -> ElementRole {
    let heading: String = heading.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| heading.contains(phrase));
    // "Popular culture" and "인기가요" are desks.
    let names_box = |words: &[&str]| says(words) && (says(STORY_WORDS) || words.contains(&heading.as_str()));
    if says(RANKING_HEADINGS) || names_box(RANKED) {
        ElementRole::Ranking
    } else if says(RELATED_HEADINGS) || names_box(RELATED) {
        ElementRole::Related
    } else if says(LATEST_HEADINGS) {
        ElementRole::Latest
    } else {
        ElementRole::Plain
    }
}

#[rustfmt::skip]
const RANKING_HEADINGS: &[&str] = &[
    "mostread", "mostviewed", "mostshared", "mostcommented", "mostwatched", "mostpopular",
    "많이본", "많이읽", "베스트클릭",
    "댓글많은", "meistgelesen", "másleíd", "másvist", "lespluslus", "maislid", "piùlett", "ランキング", "人気", "熱門",
    "热门", "排行", "популярн",
];

const RELATED_HEADINGS: &[&str] = &["youmayalso", "youmightalso", "editorspick"];
const RANKED: &[&str] = &["popular", "trending", "인기", "랭킹", "베스트"];
const RELATED: &[&str] = &["related", "recommended", "관련", "추천"];
const STORY_WORDS: &[&str] =
    &["news", "stor", "post", "article", "now", "today", "week", "you", "content", "기사", "뉴스", "글"];

#[rustfmt::skip]
const LATEST_HEADINGS: &[&str] = &[
    "latest", "recent", "breaking", "justin", "topstories", "최신", "최근", "실시간", "속보", "주요뉴스", "주요기사", "últim", "neueste",
    "dernièr", "最新", "新着", "последние",
];
