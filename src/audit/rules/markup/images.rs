//! The image that stands for a story in Discover and on Naver.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use quick_xml::events::Event;
use url::Url;

use crate::audit::finding::{Finding, Proof};
use crate::core::{Fault, FetchError, Response, Step};
use crate::read::story_page::{Image, Markup};

/// Discover's least width for a large card.
const DISCOVER_WIDTH: usize = 1200;
/// Naver wants more than this on each side, this many bytes, and a width of at most three heights.
const NAVER_SIDE: usize = 150;
const NAVER_BYTES: usize = 5000;
/// Two stories about one event may share a photo.
const SHARED_BY: usize = 3;

pub struct FetchedImage {
    pub url: Url,
    pub answer: Result<Response, FetchError>,
    /// The line of robots.txt that keeps Google from it.
    pub disallowed: Option<Proof>,
}

fn all(markup: &Markup) -> impl Iterator<Item = &Image> {
    markup.article.iter().flat_map(|story| &story.images).chain(&markup.open_graph.images)
}

fn is_declared_narrow(image: &Image) -> bool {
    image.width.is_some_and(|width| (1..DISCOVER_WIDTH).contains(&(width as usize)))
}

/// What can be said with no request.
pub(super) fn declared(markup: &Markup) -> Option<(Fault, Proof)> {
    let Some(widest) = all(markup).max_by_key(|image| image.width) else { return Some((Fault::NoImage, Proof::None)) };
    let width = widest.width?;
    all(markup)
        .all(is_declared_narrow)
        .then(|| (Fault::ImageSmall, Proof::Quote(format!("{} ({width} px)", widest.url))))
}

/// At most two: the structured data's most promising image, and Naver's `og:image`.
pub fn images_to_fetch(markup: &Markup) -> Vec<Url> {
    let structured = markup.article.iter().flat_map(|story| &story.images);
    let best = structured.min_by_key(|image| (is_declared_narrow(image), Reverse(image.width)));
    let mut urls: Vec<_> = best.into_iter().chain(markup.open_graph.images.first()).map(|it| it.url.clone()).collect();
    urls.dedup();
    urls
}

/// What fetching `images_to_fetch` adds to the page's own findings.
pub fn image_findings(story: &Url, markup: &Markup, images: &[FetchedImage]) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut widths = Vec::new();
    for FetchedImage { url, answer, disallowed } in images {
        found.extend(disallowed.clone().map(|rule| Fault::ImageDisallowed.at(url, rule)));
        found.extend(failure(answer).map(|why| Fault::ImageFails.at(story, Proof::Quote(format!("{url} ({why})")))));
        let response = answer.as_ref().ok().filter(|response| response.is_success());
        let Some((response, (width, height))) = response.and_then(|it| Some((it, size(&it.body)?))) else { continue };
        widths.push((width, height, url));
        let (is_navers, bytes) =
            (markup.open_graph.images.first().is_some_and(|it| it.url == *url), response.body.len());
        if is_navers && (width.min(height) <= NAVER_SIDE || bytes < NAVER_BYTES || width > height.saturating_mul(3)) {
            let proof = Proof::Quote(format!("{url} ({width}×{height} px, {bytes} B)"));
            found.push(Fault::ImageUnfitForNaver.at(story, proof));
        }
    }
    // One wide image is enough, and one that was not measured may be it.
    let measured = |image: &Image| widths.iter().any(|(_, _, url)| **url == image.url);
    if declared(markup).is_none()
        && all(markup).all(|image| measured(image) || is_declared_narrow(image))
        && let Some((width, height, url)) = widths.iter().max().filter(|(width, ..)| *width < DISCOVER_WIDTH)
    {
        found.push(Fault::ImageSmall.at(story, Proof::Quote(format!("{url} ({width}×{height} px)"))));
    }
    found
}

/// Being told to slow down, or meeting a limit of newsmon's own, shows nothing about the image.
fn failure(answer: &Result<Response, FetchError>) -> Option<String> {
    match answer {
        Err(error) if error.step.is_own_limit() || error.step == Step::PrivateAddress => None,
        Err(error) => Some(error.detail.clone()),
        Ok(response) if response.status == 429 => None,
        Ok(response) if !response.is_success() => Some(format!("HTTP {}", response.status)),
        Ok(response) if response.body.is_empty() => Some("0 B".into()),
        Ok(response) => {
            let web_page = response.header("content-type").filter(|kind| kind.starts_with("text/html"));
            if size(&response.body).is_some() { None } else { web_page.map(String::from) }
        }
    }
}

/// Width and height in pixels.
fn size(body: &[u8]) -> Option<(usize, usize)> {
    imagesize::blob_size(body).ok().map(|size| (size.width, size.height)).or_else(|| svg_size(body))
}

/// An SVG that states no size in pixels fits any.
fn svg_size(body: &[u8]) -> Option<(usize, usize)> {
    let mut reader = quick_xml::Reader::from_reader(body);
    let root = loop {
        match reader.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => break root,
            Event::Eof => return None,
            _ => {}
        }
    };
    let pixels = |name: &str| {
        let value = root.try_get_attribute(name).ok()??.value;
        value.trim().trim_end_matches("px").parse::<f64>().ok().map(|pixels| pixels as usize)
    };
    if root.local_name().as_ref() == "svg" { pixels("width").zip(pixels("height")) } else { None }
}

/// Stories whose `og:image` most of the others have too, which makes it a logo.
pub fn shared_images<'a>(stories: impl IntoIterator<Item = (&'a Url, &'a Markup)>) -> Vec<Finding> {
    let mut by_image = BTreeMap::<&Url, Vec<&Url>>::new();
    for (story, markup) in stories {
        if let Some(image) = markup.open_graph.images.first() {
            by_image.entry(&image.url).or_default().push(story);
        }
    }
    let with_images: usize = by_image.values().map(Vec::len).sum();
    by_image.retain(|_, stories| stories.len() >= SHARED_BY && stories.len() * 2 > with_images);
    let findings = |(image, stories): (&'a Url, Vec<&'a Url>)| {
        stories.into_iter().map(move |story| Fault::ImageShared.at(story, Proof::quote(image)))
    };
    by_image.into_iter().flat_map(findings).collect()
}
