//! What a page says about its site: its menus and its feeds.

use rustc_hash::FxHashSet;
use url::Url;

use super::Page;
use super::layout::Layout;
use super::links::is_policy;
use super::outline::Outline;
use super::tag::Tag;
use crate::read::likeness::{is_marketplace, names_service, names_tool};
use crate::read::listing::ElementRole;
use crate::read::shape::{Id, UrlShape};
use crate::read::{address, line};
use crate::urls::home::{has_same_name, is_root};
use crate::urls::{SourceKey, same_site};

/// A menu's entries are names, not headlines.
const NAME_CHARS: usize = 32;
/// The largest broadcasters have about forty.
const MOST_EDITIONS: usize = 60;

#[derive(Debug, Default)]
pub struct Navigation {
    /// The page's `lang`, in lower case.
    pub language: Option<String>,
    /// Where a page with nothing of its own sends the browser.
    pub forward: Option<Url>,
    /// The site's other-language editions, from `hreflang`.
    pub editions: Vec<Edition>,
    /// Links that may be categories: the menu's top level in its own order, then its submenus, then the rest.
    pub sections: Vec<MenuSection>,
    /// The feeds that `<link>` announces, without those of comments.
    pub feeds: Vec<Url>,
    /// Addresses that look like a feed, or like a page that lists feeds.
    pub feed_links: Vec<Url>,
}

#[derive(Debug)]
pub struct MenuSection {
    pub url: Url,
    pub name: String,
    pub place: LinkPlace,
    /// Equal for the links of one list.
    pub list: usize,
    /// Its address looks like a service's, a topic's or a story's. Only the main menu can vouch for such a link.
    pub is_doubtful: bool,
}

/// From the likeliest for a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkPlace {
    MainMenu,
    Submenu,
    /// The footer's, a side box's, or a story's own.
    OtherMenu,
    Elsewhere,
}

#[derive(Debug)]
pub struct Edition {
    pub url: Url,
    /// In lower case.
    pub language: String,
}

pub fn read(page: Page) -> Navigation {
    let outline = page.outline;
    let layout = Layout::of(outline);
    let resolve = |link: &str| {
        let mut url = page.resolve(link)?;
        url.set_fragment(None);
        Some(url)
    };
    let target = |at: usize| resolve(outline.attribute(at, "href")?);

    let feed_types = ["application/rss+xml", "application/atom+xml", "application/rdf+xml", "application/feed+json"];
    let announced = outline.all(Tag::Link).filter(|at| outline.has_word(*at, "type", &feed_types));
    let feeds = announced.filter_map(target).filter(|url| !url.as_str().contains("comments")).collect();

    let language = [0].into_iter().chain(outline.all(Tag::Body)).find_map(|at| outline.attribute(at, "lang"));
    let edition =
        |at: usize| Some(Edition { language: outline.attribute(at, "hreflang")?.to_lowercase(), url: target(at)? });
    let is_other = |edition: &Edition| {
        let main = |tag: &str| tag.split(['-', '_']).next().unwrap_or_default().to_lowercase();
        edition.language != "x-default"
            && SourceKey::of(&edition.url) != SourceKey::of(page.url)
            && language.map(main) != Some(main(&edition.language))
    };
    let mut languages = FxHashSet::default();
    let editions = outline.all(Tag::Link).chain(outline.all(Tag::A)).filter_map(edition).filter(is_other);
    let editions: Vec<_> = editions.filter(|it| languages.insert(it.language.clone())).take(MOST_EDITIONS).collect();

    let mut seen = FxHashSet::from_iter([SourceKey::of(page.url)]);
    let (mut sections, mut feed_links) = (Vec::new(), Vec::new());
    // Menus first, so that a section is named and ranked by its entry there.
    let first_menu = outline.all(Tag::A).find_map(|at| menu_of(outline, &layout, at));
    let anchors = outline.all(Tag::A).take(5000);
    let mut anchors: Vec<_> = anchors.map(|at| (place(outline, &layout, at, first_menu), at)).collect();
    anchors.sort_by_key(|(place, _)| *place);
    for (place, at) in anchors {
        let Some(url) = target(at) else { continue };
        let name = link_name(outline, at);
        let is_doubtful = is_doubtful(&url, page.url);
        if looks_like_feed(&url) || name.eq_ignore_ascii_case("rss") {
            feed_links.push(url);
        } else if could_be_section(&url, &name, page.url)
            && (!is_doubtful || place <= LinkPlace::Submenu)
            && !is_set_apart(outline, at)
            && !editions.iter().any(|it| it.url == url)
            && seen.insert(SourceKey::of(&url))
        {
            let is_list = |at: &usize| outline.tag(*at) == Tag::List;
            let list = outline.lineage(at).find(is_list).or_else(|| menu_of(outline, &layout, at)).unwrap_or_default();
            sections.push(MenuSection { url, name, place, list, is_doubtful });
        }
    }
    // Pages that list feeds often print their addresses to be copied, without linking them.
    let words = page.source.split(|c: char| c.is_whitespace() || matches!(c, '<' | '>' | '"' | '\''));
    let printed = words.filter(|word| address::is_absolute(word)).filter_map(|word| resolve(&line::unescape(word)));
    feed_links.extend(printed.filter(|url| same_site(url, page.url) && looks_like_feed(url)));

    Navigation {
        language: language.map(str::to_lowercase),
        forward: forward(outline).and_then(|link| resolve(&link)),
        sections,
        editions,
        feeds,
        feed_links,
    }
}

fn menu_of(outline: &Outline, layout: &Layout, at: usize) -> Option<usize> {
    outline.lineage(at).take_while(|at| layout.in_menu(*at)).last()
}

fn place(outline: &Outline, layout: &Layout, at: usize, first_menu: Option<usize>) -> LinkPlace {
    // A side box holds tag clouds, but in some themes the site's own menu.
    let is_first = menu_of(outline, layout, at) == first_menu;
    let is_named_footer = |at: usize| {
        let mut names = ["class", "id", "role"].into_iter().filter_map(|name| outline.attribute(at, name));
        names.any(|name| name.contains("footer") || name == "contentinfo")
    };
    let is_apart = |at: usize| {
        matches!(outline.tag(at), Tag::Footer | Tag::Article)
            || (layout.in_menu(at) && is_named_footer(at))
            || (!is_first && layout.regions[at].role == ElementRole::Side)
    };
    if !layout.in_menu(at) {
        LinkPlace::Elsewhere
    } else if outline.lineage(at).any(is_apart) {
        LinkPlace::OtherMenu
    } else if outline.lineage(at).filter(|at| outline.tag(*at) == Tag::Item).count() > 1 {
        LinkPlace::Submenu
    } else {
        LinkPlace::MainMenu
    }
}

fn link_name(outline: &Outline, at: usize) -> String {
    let pictured = || outline.descendants(at).take(5).find_map(|image| line::title(outline.attribute(image, "alt")?));
    line::title(&outline.text(at)).or_else(pictured).unwrap_or_default()
}

/// Whether the markup says that a link turns the page, or leads to a policy.
fn is_set_apart(outline: &Outline, at: usize) -> bool {
    let turns_pages = |at: usize| {
        let classes = outline.attribute(at, "class").unwrap_or_default();
        ["pagination", "paging", "pager", "page-numbers"].iter().any(|word| classes.contains(word))
    };
    outline.has_word(
        at,
        "rel",
        &["next", "prev", "previous", "privacy-policy", "terms-of-service", "license", "author"],
    ) || outline.lineage(at).take(4).any(turns_pages)
}

fn looks_like_feed(url: &Url) -> bool {
    let address = url[url::Position::BeforeHost..].to_ascii_lowercase();
    let mut words = address.split(|c: char| !c.is_ascii_alphabetic());
    let is_other = ["comments", "sitemap", ".png", ".gif", ".jpg", ".svg", ".css", "=rss&", "utm_"]
        .iter()
        .any(|word| address.contains(word));
    !is_other
        && UrlShape::of(url).words < 5
        && words.any(|word| word.starts_with("rss") || matches!(word, "feed" | "feeds" | "atom" | "outboundfeeds"))
}

fn is_doubtful(url: &Url, page: &Url) -> bool {
    let form = UrlShape::of(url);
    let is_story = !form.listing && !form.doubtful && (form.words >= 5 || (form.id == Id::Long && form.words >= 3));
    is_story || names_service(url) || (!has_same_name(url, page) && is_marketplace(url))
}

fn could_be_section(url: &Url, name: &str, page: &Url) -> bool {
    let form = UrlShape::of(url);
    let is_story = !form.listing && !form.doubtful && form.dated;
    // The script behind the home page serves sections too, as in `/index.php?page=sports`.
    let mut script = url.clone();
    script.set_query(None);
    let is_file = form.never && !is_root(&script);
    let is_named = (1..=NAME_CHARS).contains(&name.chars().count()) && name.chars().any(char::is_alphabetic);
    let is_home = url.host() == page.host() && is_root(url);
    let is_further_page = url.query_pairs().any(|(name, value)| {
        (name.ends_with("page") || matches!(&*name, "paged" | "offset"))
            && value.parse().is_ok_and(|page: u32| page > 1)
    });
    same_site(url, page)
        && !is_further_page
        && !is_policy(name)
        && is_named
        && !is_story
        && !is_file
        && !names_tool(url)
        && !is_home
}

/// A meta refresh, a frame or a script's one jump, on a page with next to no links.
fn forward(outline: &Outline) -> Option<String> {
    if outline.all(Tag::A).nth(3).is_some() {
        return None;
    }
    let refresh =
        outline.all(Tag::Meta).filter(|at| outline.has_word(*at, "http-equiv", &["refresh"])).find_map(|at| {
            let content = outline.attribute(at, "content")?;
            let (_, target) = content.split_once('=')?;
            Some(target.trim_matches([' ', '\'', '"']).to_owned())
        });
    let framed = || {
        let frames = outline.all(Tag::Frame).filter_map(|at| outline.attribute(at, "src"));
        frames.filter(|source| !source.is_empty() && !source.contains("blank")).last().map(String::from)
    };
    let scripted = || {
        let script = outline.all(Tag::Script).map(|at| outline.raw(at)).find(|script| script.len() < 500)?;
        let (_, after) =
            ["location.href", "location.replace", "location ="].iter().find_map(|call| script.rsplit_once(call))?;
        after.split(['"', '\'']).nth(1).map(String::from)
    };
    refresh.or_else(framed).or_else(scripted)
}
