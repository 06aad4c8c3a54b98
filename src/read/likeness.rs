//! Story or not, going by an address and by the shapes that the site's feeds and sitemaps have used.

use std::borrow::Borrow;

use url::Url;

use super::listing::{Likeness, Link, Shapes};
use super::shape::{Id, UrlShape};
use crate::urls::home::has_same_name;
use crate::urls::{Key, bare_host, decoded, stem};

/// A large group has a dozen templates.
const REMEMBERED_SHAPES: usize = 32;
/// Hours of a busy site, which is as long as a section is expected to list a story.
const REMEMBERED_SHAPELESS: usize = 256;
/// Of one list. Rare shapes turn up over several polls.
const SAMPLED_LINKS: usize = 12;

/// Adds the shapes of a feed's or sitemap's links to what is known of the site.
pub fn learn_shapes(shapes: &mut Shapes, links: &[impl Borrow<Link>]) {
    for link in links.iter().step_by(links.len().div_ceil(SAMPLED_LINKS).max(1)).map(Borrow::borrow) {
        let Ok(url) = Url::parse(&link.url) else { continue };
        let form = UrlShape::of(&url);
        // A plain sitemap lists sections and tags too, and `/word` is the shape of every menu entry.
        let is_story = link.title.is_some()
            || link.published.is_some()
            || link.news
            || (!form.listing && !form.doubtful && form.id == Id::Long && !is_marketplace(&url));
        let shape = form.on_host(&url);
        if is_story && !form.never && has_shape(&form) && !shapes.known.contains(&shape) {
            shapes.known.push(shape);
        }
    }
    shapes.known.drain(..shapes.known.len().saturating_sub(REMEMBERED_SHAPES));
}

/// Remembers those of these new stories that no shape would tell from a menu's entries.
pub fn learn_shapeless<'a>(shapes: &mut Shapes, stories: impl Iterator<Item = &'a str>) {
    for url in stories.take(REMEMBERED_SHAPELESS).filter_map(|url| Url::parse(url).ok()) {
        if !has_shape(&UrlShape::of(&url)) && !shapes.shapeless.contains(&Key::of(&url)) {
            shapes.shapeless.push(Key::of(&url));
        }
    }
    shapes.shapeless.drain(..shapes.shapeless.len().saturating_sub(REMEMBERED_SHAPELESS));
}

fn has_shape(form: &UrlShape) -> bool {
    form.id != Id::None || form.dated || form.words >= 3
}

/// `site` is the site's own address. Where the address does not settle it, the page's own markup may.
pub fn likeness(url: &Url, site: &Url, shapes: &Shapes) -> Likeness {
    let form = UrlShape::of(url);
    let is_learned = shapes.known.contains(&form.on_host(url));
    let is_elsewhere = !has_same_name(url, site);
    let is_numbered = form.dated || form.id == Id::Long;
    // A short slug is as likely that of "About us", whatever the site's stories look like.
    let is_telling = is_numbered || form.id == Id::Short || form.words >= 5;
    if is_learned && is_telling && !form.never {
        Likeness::Story
    } else if form.never
        || (form.listing && !is_learned)
        || (form.doubtful && !is_learned && form.words < 5 && !(is_numbered && form.words >= 3))
        || (is_elsewhere && is_marketplace(url))
        || (!is_telling && form.words <= 2 && names_service(url))
    {
        Likeness::NotStory
    } else if is_numbered && !form.doubtful && !is_elsewhere && (form.dated || shapes.known.is_empty()) {
        Likeness::Story
    } else {
        Likeness::Unsure
    }
}

/// Whether a subdomain, or the first folder on it, is named as job boards and shops are.
pub fn is_marketplace(url: &Url) -> bool {
    let host = url.domain().map(bare_host).and_then(|host| host.split_once('.')).filter(|(_, rest)| rest.contains('.'));
    let folder = url
        .path()
        .trim_start_matches('/')
        .split_once('/')
        .map(|(first, _)| first.to_ascii_lowercase())
        .unwrap_or_default();
    let is_named = |name: &str| MARKETPLACES.iter().any(|word| name.starts_with(word));
    host.is_some_and(|(first, _)| is_named(first) || is_named(&folder))
}

/// Whether the address is named as a site's services are. Some desks are too: `/company`, `/policy`, `/tag/city`.
pub fn names_service(url: &Url) -> bool {
    has_word(url, |word| SERVICES.contains(&word) || is_tool(word))
}

/// Whether the address is named as no desk ever is.
pub fn names_tool(url: &Url) -> bool {
    has_word(url, is_tool)
}

fn is_tool(word: &str) -> bool {
    TOOLS.contains(&word) || TOOL_PARTS.iter().any(|part| word.contains(part))
}

fn has_word(url: &Url, is_it: impl Fn(&str) -> bool) -> bool {
    let address = decoded(&url[url::Position::BeforePath..]).to_lowercase();
    let host = url.domain().and_then(|host| host.split_once('.')).filter(|(_, rest)| rest.contains('.'));
    address.split(['/', '?', '&', '=']).map(stem).chain(host.map(|(first, _)| first)).any(is_it)
}

#[rustfmt::skip]
const MARKETPLACES: &[&str] = &[
    "job", "career", "recruit", "stellen", "karriere", "emploi", "empleo", "lavoro", "shop", "store", "boutique", "tienda",
    "classified", "product", "produkt", "offer", "oferta", "angebot", "immobili", "coupon", "gutschein",
];

#[rustfmt::skip]
const SERVICES: &[&str] = &[
    "about", "about-us", "aboutus", "contact", "contact-us", "terms", "legal", "policy", "help", "faq", "advertise",
    "advertising", "careers", "jobs", "shop", "store", "donate", "author", "authors", "autor", "tag", "tags", "company", "com",
    "impressum", "newsletter", "newsletters", "bbs",
];

/// Some would act if they were fetched, and the others list stories in no order of time.
#[rustfmt::skip]
const TOOLS: &[&str] = &[
    "account", "member", "members", "user", "users", "mypage", "join", "register", "signup", "sign-up", "cart", "admin",
    "wp-admin", "cdn-cgi", "search", "sitemap", "ranking", "popular", "most-read",
];
const TOOL_PARTS: &[&str] = &["login", "logout", "signin", "sign-in", "signout", "subscri", "privacy", "cookie"];
