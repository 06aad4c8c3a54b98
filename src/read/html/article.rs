//! What an article's own page says about it, in meta tags, JSON-LD and microdata.

use serde_json::Value;

use super::outline::{Outline, Tag};
use super::{Page, interstitial};
use crate::model::listing::Stated;
use crate::model::markup::ArticlePage;
use crate::model::response::Response;
use crate::read::{date, line, xml};

/// Names of meta tags, the most dependable first.
#[rustfmt::skip]
const PUBLISHED: &[&str] = &[
    "article:published_time", "og:article:published_time", "og:published_time", "datepublished", "article:published",
    "parsely-pub-date", "sailthru.date", "pubdate", "publishdate", "publish-date", "publish_date", "publication_date",
    "dc.date.issued", "dcterms.issued", "og:regdate", "dd:published_time",
];
const SECTION: &[&str] = &["article:section", "og:article:section", "articlesection", "parsely-section", "section"];

pub fn read(page: Page, _response: Option<&Response>) -> ArticlePage {
    let outline = page.outline;
    let metas: Vec<_> = outline
        .all(Tag::Meta)
        .filter_map(|at| {
            let name = ["property", "name", "itemprop"].iter().find_map(|name| outline.attribute(at, name))?;
            Some((name, outline.attribute(at, "content")?))
        })
        .collect();
    let meta = |names: &[&str]| -> Vec<String> {
        let named = |wanted| metas.iter().filter(move |(name, _)| name.trim().eq_ignore_ascii_case(wanted));
        names.iter().flat_map(|name| named(name)).filter_map(|(_, content)| line::title(content)).collect()
    };
    let story = linked_data(outline).unwrap_or_default();
    let stated = |name: &str| {
        let value = &story[name];
        line::title(&xml::unescape(value.as_str().or_else(|| value[0].as_str())?))
    };

    let written = meta(&PUBLISHED[..3]).into_iter().chain(stated("datePublished")).chain(meta(&PUBLISHED[3..]));
    let stamps: Vec<_> = written.chain(marked_time(outline)).filter_map(|text| date::parse(&text, page.zone)).collect();
    // A challenge or a "not found" page must not lend the story its title or its canonical.
    if let Some(interstitial) = interstitial::in_place_of_article(page).filter(|_| stamps.is_empty()) {
        return ArticlePage { interstitial: Some(interstitial), ..ArticlePage::default() };
    }
    let canonical = outline.all(Tag::Link).find(|at| outline.has_word(*at, "rel", &["canonical"]));
    ArticlePage {
        title: stated("headline").or_else(|| meta(&["og:title"]).into_iter().next()).or_else(|| outline.title()),
        published: stamps.iter().copied().find_map(Stated::moment),
        dated: stamps.iter().copied().find_map(Stated::day),
        section: meta(SECTION).into_iter().next().or_else(|| stated("articleSection")),
        canonical: canonical.and_then(|at| page.target(at)),
        ..ArticlePage::default()
    }
}

/// The JSON-LD object for the story, or else for the page. Lists of related stories are not entered.
fn linked_data(outline: &Outline) -> Option<Value> {
    let mut objects = Vec::new();
    for at in outline.all(Tag::Script).filter(|at| outline.has_word(*at, "type", &["application/ld+json"])) {
        // Templates leave raw line breaks in strings, and comments or CDATA marks around the whole.
        let json = outline.raw(at).replace(char::is_control, " ").replace("<![CDATA[", "");
        let json = json.trim_start_matches(|c| c != '{' && c != '[');
        if let Some(Ok(value)) = serde_json::Deserializer::from_str(json).into_iter().next() {
            collect(value, &mut objects);
        }
    }
    let is_story =
        |object: &Value| ["Article", "Posting"].iter().any(|kind| object["@type"].to_string().contains(kind));
    let is_page = |object: &Value| object["datePublished"].is_string() && object["@type"].to_string().contains("Page");
    let at = objects.iter().position(is_story).or_else(|| objects.iter().position(is_page))?;
    Some(objects.swap_remove(at))
}

fn collect(value: Value, objects: &mut Vec<Value>) {
    match value {
        Value::Array(values) => values.into_iter().for_each(|value| collect(value, objects)),
        Value::Object(mut fields) => {
            let inner = ["@graph", "mainEntity"].map(|name| fields.remove(name));
            objects.push(fields.into());
            inner.into_iter().flatten().for_each(|value| collect(value, objects));
        }
        _ => {}
    }
}

/// The one `<time>` that is marked as a publication time. Several belong to a list of other stories.
fn marked_time(outline: &Outline) -> Option<String> {
    let mut marked = outline.all(Tag::Time).filter(|at| {
        outline.has_word(*at, "itemprop", &["datePublished"])
            || outline.has_word(*at, "class", &["published"])
            || outline.attribute(*at, "pubdate").is_some()
    });
    let at = marked.next().filter(|_| marked.next().is_none())?;
    Some(outline.attribute(at, "datetime").map_or_else(|| outline.text(at), Into::into))
}
