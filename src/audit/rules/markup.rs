//! What Google News, Discover and Naver want of a story's page. They require none of it, so no
//! finding here is an error.

mod dates;
mod images;
#[cfg(test)]
mod tests;

use url::Url;

pub use self::images::{FetchedImage, image_findings, images_to_fetch, shared_images};
use crate::audit::finding::{Finding, Proof};
use crate::core::{Fault, Time};
use crate::read::story_page::{ImagePreview, Markup, OpenGraph, StructuredArticle};

/// Korean bylines end with one, and Google wants the name alone.
const JOB_TITLES: [&str; 7] = ["기자", "특파원", "논설위원", "편집위원", "에디터", "앵커", "칼럼니스트"];

/// All that the page shows by itself. `listed` is its time of publication in a feed or a sitemap.
pub fn findings(url: &Url, markup: &Markup, listed: Option<Time>, now: Time) -> Vec<Finding> {
    let mut found = Vec::new();
    match (&markup.unparsable, &markup.article) {
        (Some(complaint), _) => found.push((Fault::MarkupBroken, Proof::quote(complaint))),
        (None, None) => found.push((Fault::NoMarkup, Proof::None)),
        (None, Some(_)) => {}
    }
    found.extend(markup.article.iter().flat_map(byline));
    found.extend(dates::faults(markup, listed, now));
    found.extend(images::declared(markup));
    found.extend(open_graph(&markup.open_graph));
    found.extend(preview(markup));
    found.sort_by_key(|(fault, _)| *fault);
    found.dedup_by_key(|(fault, _)| *fault);
    found.into_iter().map(|(fault, proof)| fault.at(url, proof)).collect()
}

fn is_blank(text: Option<&String>) -> bool {
    text.is_none_or(|text| text.trim().is_empty())
}

fn byline(story: &StructuredArticle) -> impl Iterator<Item = (Fault, Proof)> {
    let no_author = story.authors.iter().all(|name| is_blank(Some(name)));
    let titled = story.authors.iter().find(|name| is_more_than_a_name(name.trim()));
    [
        is_blank(story.headline.as_ref()).then_some((Fault::MarkupNoHeadline, Proof::None)),
        no_author.then_some((Fault::MarkupNoAuthor, Proof::None)),
        titled.map(|name| (Fault::MarkupAuthorTitle, Proof::quote(name))),
    ]
    .into_iter()
    .flatten()
}

fn is_more_than_a_name(name: &str) -> bool {
    // 김기자 is a name: what comes before a title has at least two syllables.
    let titled = |title: &&str| name.split_once(title).is_some_and(|(before, _)| before.chars().count() >= 2);
    JOB_TITLES.iter().any(titled) || name.contains('@') || name.to_lowercase().starts_with("by ")
}

fn open_graph(tags: &OpenGraph) -> Option<(Fault, Proof)> {
    let missing = [
        ("og:type", is_blank(tags.kind.as_ref())),
        ("og:title", is_blank(tags.title.as_ref())),
        ("og:description", is_blank(tags.description.as_ref())),
        ("og:image", tags.images.is_empty()),
        ("og:url", is_blank(tags.url.as_ref())),
    ];
    let names: Vec<_> = missing.into_iter().filter(|(_, missing)| *missing).map(|(name, _)| name).collect();
    (!names.is_empty()).then(|| (Fault::NoOpenGraph, Proof::Quote(names.join(", "))))
}

/// AMP earns large images too, unless the page forbids them.
fn preview(markup: &Markup) -> Option<(Fault, Proof)> {
    let proof = match markup.image_preview {
        Some(ImagePreview::Large) => return None,
        None if markup.amp => return None,
        None => Proof::None,
        Some(ImagePreview::Standard) => Proof::quote("max-image-preview:standard"),
        Some(ImagePreview::None) => Proof::quote("max-image-preview:none"),
    };
    Some((Fault::SmallPreview, proof))
}
