use super::*;
use crate::core::{FetchError, Response, Severity, Span, Step, Time};
use crate::read::listing::{Precision, Stated};
use crate::read::story_page::{Image, Place, WrittenTime};
use crate::read::testing::{response, url};

fn noon() -> Time {
    "2026-03-03T12:00:00+09:00".parse().unwrap()
}

fn date(written: &str, hours_before: i64, zoned: bool, precision: Precision) -> Option<WrittenTime> {
    let stated = Stated { at: noon() - Span::hours(hours_before), zoned, precision };
    Some(WrittenTime { written: written.into(), stated: Some(stated) })
}

fn image(path: &str, width: Option<u32>) -> Image {
    Image { url: url(path), width }
}

fn sound() -> Markup {
    let text = |text: &str| Some(text.to_owned());
    Markup {
        article: Some(StructuredArticle {
            place: Place::JsonLd,
            type_name: "NewsArticle".into(),
            headline: text("예산안 통과"),
            authors: vec!["김기자".into()],
            published: date("2026-03-03T09:00:00+09:00", 3, true, Precision::Moment),
            modified: date("2026-03-03T02:00:00.000Z", 1, true, Precision::Moment),
            images: vec![image("/a.png", None)],
        }),
        open_graph: OpenGraph {
            kind: text("article"),
            title: text("예산안 통과"),
            description: text("국회가"),
            url: text("https://herald.example/1"),
            images: vec![image("/a.png", None)],
            ..OpenGraph::default()
        },
        image_preview: Some(ImagePreview::Large),
        ..Markup::default()
    }
}

fn faults(listed_hours_ago: i64, change: impl FnOnce(&mut Markup)) -> Vec<Fault> {
    let mut markup = sound();
    change(&mut markup);
    let found = findings(&url("/1"), &markup, Some(noon() - Span::hours(listed_hours_ago)), noon());
    assert!(found.iter().all(|finding| finding.fault.severity() != Severity::Error));
    found.into_iter().map(|finding| finding.fault).collect()
}

fn of_story(change: impl FnOnce(&mut StructuredArticle)) -> Vec<Fault> {
    faults(3, |markup| change(markup.article.as_mut().unwrap()))
}

#[test]
fn a_sound_page_has_no_finding_and_a_bare_one_only_notes() {
    assert_eq!(faults(3, |_| ()), []);
    let bare = faults(3, |markup| *markup = Markup::default());
    assert_eq!(bare, [Fault::NoMarkup, Fault::NoOpenGraph, Fault::NoImage, Fault::SmallPreview]);
    assert!(bare.iter().all(|fault| fault.severity() == Severity::Note));
}

#[test]
fn markup_that_does_not_parse_is_not_also_absent() {
    let broken = |markup: &mut Markup| (markup.unparsable, markup.article) = (Some("expected `,`".into()), None);
    assert_eq!(faults(3, broken), [Fault::MarkupBroken]);
}

#[test]
fn each_fault_of_a_date_is_named_alone() {
    for (published, fault) in [
        (date("2026-03-03T05:00:00", 7, false, Precision::Moment), Fault::ArticleDateNoZone),
        (date("2026-03-03T09:00:00Z", -6, true, Precision::Moment), Fault::ArticleDateFuture),
        (date("2026-03-03T00:00:00+0900", 12, true, Precision::Midnight), Fault::ArticleDateAtOdds),
        (date("2026.03.03 09:00", 3, false, Precision::Moment), Fault::ArticleDateUnreadable),
        (date("2026-03-03T09:00:00KST", 3, true, Precision::Moment), Fault::ArticleDateUnreadable),
        (Some(WrittenTime { written: "{{date}}".into(), stated: None }), Fault::ArticleDateUnreadable),
        (date("2026-03-03", 12, false, Precision::Day), Fault::ArticleNoDate),
        (None, Fault::ArticleNoDate),
    ] {
        assert_eq!(of_story(|story| story.published = published.clone()), [fault], "{published:?}");
    }
    assert_eq!(faults(1, |_| ()), [], "a feed may give the time of the last change");
    assert_eq!(faults(2, |_| ()), [Fault::ArticleDateAtOdds]);
}

#[test]
fn a_byline_needs_a_headline_and_a_bare_name() {
    assert_eq!(of_story(|story| story.headline = Some(" ".into())), [Fault::MarkupNoHeadline]);
    assert_eq!(of_story(|story| story.authors.clear()), [Fault::MarkupNoAuthor]);
    for name in ["홍길동 기자", "홍길동기자", "By Ann Lee", "ann@herald.example"] {
        assert_eq!(of_story(|story| story.authors = vec![name.into()]), [Fault::MarkupAuthorTitle], "{name}");
    }
}

#[test]
fn amp_stands_in_for_a_large_preview_unless_that_is_forbidden() {
    assert_eq!(faults(3, |markup| (markup.image_preview, markup.amp) = (None, true)), []);
    let forbidden = |markup: &mut Markup| (markup.image_preview, markup.amp) = (Some(ImagePreview::Standard), true);
    assert_eq!(faults(3, forbidden), [Fault::SmallPreview]);
}

#[test]
fn declared_widths_count_only_when_every_image_has_one() {
    let narrow = |markup: &mut Markup| markup.open_graph.images[0].width = Some(600);
    assert_eq!(faults(3, narrow), []);
    let both = |markup: &mut Markup| {
        narrow(markup);
        markup.article.as_mut().unwrap().images[0].width = Some(1199);
    };
    assert_eq!(faults(3, both), [Fault::ImageSmall]);
}

fn png(width: u32, height: u32, bytes: usize) -> Result<Response, FetchError> {
    let mut body = [&b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"[..], &width.to_be_bytes(), &height.to_be_bytes()].concat();
    body.resize(bytes, 0);
    Ok(Response { body, ..response(200, "") })
}

fn fetched(markup: &Markup, answer: Result<Response, FetchError>) -> Vec<Fault> {
    let image = FetchedImage { url: url("/a.png"), answer, disallowed: None };
    image_findings(&url("/1"), markup, &[image]).into_iter().map(|finding| finding.fault).collect()
}

#[test]
fn a_fetched_image_is_measured() {
    let svg = |size| Ok(response(200, &format!("<?xml version='1.0'?><svg {size}>{}</svg>", " ".repeat(5000))));
    let web_page = Response { headers: vec![("content-type".into(), "text/html".into())], ..response(200, "<p>Gone") };
    for (answer, expected) in [
        (png(1200, 675, 9000), &[][..]),
        (png(1199, 675, 9000), &[Fault::ImageSmall]),
        (png(1600, 400, 9000), &[Fault::ImageUnfitForNaver]),
        (png(1600, 900, 4999), &[Fault::ImageUnfitForNaver]),
        (png(150, 150, 9000), &[Fault::ImageUnfitForNaver, Fault::ImageSmall]),
        (svg("width='600px' height='400'"), &[Fault::ImageSmall]),
        (svg("width='100%'"), &[]),
        (Ok(response(404, "")), &[Fault::ImageFails]),
        (Ok(web_page), &[Fault::ImageFails]),
        (Ok(response(429, "")), &[]),
        (Err(FetchError::new(Step::Dns, "no such host")), &[Fault::ImageFails]),
        (Err(FetchError::new(Step::Resources, "too many files")), &[]),
    ] {
        assert_eq!(fetched(&sound(), answer), expected);
    }
}

#[test]
fn an_image_that_was_not_measured_may_be_the_wide_one() {
    let mut markup = sound();
    markup.article.as_mut().unwrap().images.push(image("/b.png", None));
    assert_eq!(images_to_fetch(&markup), [url("/a.png")]);
    assert_eq!(fetched(&markup, png(800, 600, 9000)), []);
    markup.article.as_mut().unwrap().images.push(image("/c.png", Some(1600)));
    assert_eq!(images_to_fetch(&markup), [url("/c.png"), url("/a.png")]);
}

#[test]
fn an_image_that_most_stories_share_is_a_logo() {
    let shared = |images: &[&str]| {
        let story = |(number, path): (usize, &&str)| {
            let open_graph = OpenGraph { images: vec![image(path, None)], ..OpenGraph::default() };
            (url(&format!("/{number}")), Markup { open_graph, ..Markup::default() })
        };
        let stories: Vec<_> = images.iter().enumerate().map(story).collect();
        shared_images(stories.iter().map(|(url, markup)| (url, markup))).len()
    };
    assert_eq!(shared(&["/logo", "/logo", "/logo", "/a"]), 3);
    assert_eq!(shared(&["/logo", "/logo", "/a"]), 0);
    assert_eq!(shared(&["/logo", "/logo", "/logo", "/a", "/b", "/c"]), 0);
}
