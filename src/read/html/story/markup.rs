//! What Google News, Discover and Naver read from a page, as it is written.

use serde_json::Value;

use super::structured::{self, is_story_type, text};
use super::{StoryReader, names};
use crate::core::Response;
use crate::read::date;
use crate::read::story_page::{Image, ImagePreview, Markup, OpenGraph, Place, StructuredArticle, WrittenTime};

/// More add nothing to a check of the largest.
const MOST_IMAGES: usize = 10;

impl StoryReader<'_> {
    pub(super) fn markup(&self, response: &Response) -> Markup {
        let is_amp = self.outline.attributes(0).any(|(name, _)| matches!(name, "amp" | "⚡"));
        Markup {
            article: self.linked.story().map(|story| self.in_json(story)).or_else(|| self.in_microdata()),
            unparsable: self.linked.unparsable.clone(),
            open_graph: self.open_graph(),
            image_preview: self.image_preview(response),
            amp: is_amp || self.links("amphtml").next().is_some(),
        }
    }

    fn time(&self, written: Option<String>) -> Option<WrittenTime> {
        written.map(|written| WrittenTime { stated: date::parse(&written, self.page.zone), written })
    }

    fn in_json(&self, story: &Value) -> StructuredArticle {
        let image = |image: &Value| {
            let url = [image, &image["url"], &image["contentUrl"]].into_iter().find_map(Value::as_str)?;
            let width = [&image["width"], &image["width"]["value"]].into_iter().find_map(|it| pixels(&it.to_string()));
            Some(Image { url: self.page.resolve(url)?, width })
        };
        StructuredArticle {
            place: Place::JsonLd,
            type_name: structured::types(story).find(|name| is_story_type(name)).unwrap_or_default().into(),
            headline: text(&story["headline"]),
            authors: self.linked.values(&story["author"]).filter_map(names::person).collect(),
            published: self.time(text(&story["datePublished"])),
            modified: self.time(text(&story["dateModified"])),
            images: self.linked.values(&story["image"]).filter_map(image).take(MOST_IMAGES).collect(),
        }
    }

    fn in_microdata(&self) -> Option<StructuredArticle> {
        let (scope, type_name) = self.story_scope()?;
        let own = |name| self.properties(scope, name).filter(|at| !self.is_in_teaser(*at));
        let inner = |at: usize, name| self.properties(at, name).next();
        let image = |at: usize| {
            let holder = inner(at, "url").unwrap_or(at);
            let url = ["content", "src", "href"].into_iter().find_map(|name| self.outline.attribute(holder, name))?;
            let width = inner(at, "width").and_then(|at| pixels(&self.property_text(at)?));
            Some(Image { url: self.page.resolve(url)?, width })
        };
        // A picture or a comment has an author of its own.
        let is_storys = |at: &usize| {
            let mut between = self.outline.lineage(*at).skip(1).take_while(|outer| *outer != scope);
            !between.any(|outer| {
                self.outline.name(outer) == "figure"
                    || (self.outline.attribute(outer, "itemscope").is_some()
                        && !self.outline.has_word(outer, "itemprop", &["author"]))
            })
        };
        let authors = own("author").filter(is_storys);
        Some(StructuredArticle {
            place: Place::Microdata,
            type_name: type_name.into(),
            headline: own("headline").find_map(|at| self.property_text(at)),
            authors: authors.filter_map(|at| self.property_text(inner(at, "name").unwrap_or(at))).collect(),
            published: self.time(self.own_time(self.properties(scope, "datePublished"))),
            modified: self.time(self.own_time(self.properties(scope, "dateModified"))),
            images: own("image").filter_map(image).take(MOST_IMAGES).collect(),
        })
    }

    fn open_graph(&self) -> OpenGraph {
        let mut images: Vec<Image> = Vec::new();
        for (name, content) in &self.metas {
            match (name.as_str(), images.last_mut()) {
                ("og:image:width", Some(image)) => image.width = pixels(content),
                ("og:image" | "og:image:url", _) => {
                    images.extend(self.page.resolve(content).map(|url| Image { url, width: None }));
                    images.dedup_by(|next, first| next.url == first.url);
                }
                _ => {}
            }
        }
        images.truncate(MOST_IMAGES);
        OpenGraph {
            kind: self.meta("og:type"),
            title: self.meta("og:title"),
            description: self.meta("og:description"),
            url: self
                .metas
                .iter()
                .find(|(name, url)| name == "og:url" && !url.is_empty())
                .map(|(_, url)| url.trim().into()),
            published: self.time(self.meta("article:published_time")),
            images,
        }
    }

    fn image_preview(&self, response: &Response) -> Option<ImagePreview> {
        let is_for_google = |value: &String| {
            let name =
                value.split(',').next().and_then(|first| first.split_once(':')).map_or("", |(name, _)| name.trim());
            matches!(name, "" | "googlebot" | "unavailable_after") || name.starts_with("max-")
        };
        let headers = response.headers_named("x-robots-tag");
        let headers = headers.map(str::to_ascii_lowercase).filter(is_for_google);
        let strictest = |rules: String| {
            let values = rules.split("max-image-preview").skip(1).map(|rest| rest.trim_start_matches([' ', ':']));
            let preview = |value: &str| match value {
                _ if value.starts_with("none") => Some(ImagePreview::None),
                _ if value.starts_with("standard") => Some(ImagePreview::Standard),
                _ => value.starts_with("large").then_some(ImagePreview::Large),
            };
            values.filter_map(preview).min()
        };
        let tags = self.metas(&["robots", "googlebot"]).map(|rules| rules.to_ascii_lowercase());
        tags.chain(headers).filter_map(strictest).min()
    }
}

/// `1200`, `"1200"` or `1200px`.
fn pixels(written: &str) -> Option<u32> {
    written
        .trim_matches(['"', ' '])
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()
        .filter(|width| *width > 0)
}
