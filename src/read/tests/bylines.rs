use super::stories::{linked, page_of};
use super::*;

const HEADLINE: &str = "Council votes on the harbour plan";
const OTHER: &str = "2026.03.03 11:00";

fn own() -> Option<Time> {
    at("2026-03-03T09:53:00+09:00")
}

fn with_byline(byline: &str) -> String {
    let text = "<p>The committee met in the morning and will decide next week.</p>".repeat(12);
    format!("<header>{OTHER}</header><article><h1>{HEADLINE}</h1>{byline}{text}<div>입력 {OTHER}</div></article>")
}

#[test]
fn a_time_under_the_headline_is_read() {
    for byline in [
        "<div><em>입력</em><span>2026.03.03. 오전 9:53</span></div>",
        "기사입력 :[ 2026-03-03 09:53 ]",
        "<p>박민아 기자 | 등록 2026년 3월 3일 (화) 09:53 수정 2026년 3월 3일 (화) 11:00</p>",
        "<ul><li>최종수정 2026.03.03 11:00<li>승인 2026.03.03 09:53</ul>",
        "<p>By Mina Park | March 3, 2026 at 9:53 a.m.</p>",
        "<p>Published 00:53 GMT, 3 March 2026</p>",
        "<span>Mina Park</span><span>03.03.2026, 09:53 Uhr</span>",
        "<time datetime='2026-03-03T00:53:00Z'>7 minutes ago</time>",
    ] {
        assert_eq!(page_of(&with_byline(byline)).published, own(), "{byline}");
    }
}

#[test]
fn other_times_near_the_headline_are_not() {
    for byline in [
        "",
        "<div><em>수정</em><span>WHEN</span></div>",
        "<div>WHEN 수정</div>",
        "<b>최종수정</b> WHEN",
        "<p>Last updated on Tuesday, WHEN</p>",
        "<p>Päivitetty WHEN</p>",
        "<p><b>Päivitetty:</b> <span>WHEN</span></p>",
        "<time class=updated datetime='WHEN'>today</time>",
        "<time datetime='WHEN'>Updated 2 hours ago</time>",
        "<p>Polls open on WHEN</p>",
        "<div class=comments><b>Kim</b><span>입력 WHEN</span></div>",
        "<div><a href=/news/20260001>Older</a><span>입력 WHEN</span></div>",
        "<div><a href=/older>School board delays its vote again</a></div><div>WHEN</div>",
        "<figure><img src=a.jpg><figcaption>WHEN</figcaption></figure>",
        "<aside>WHEN</aside>",
    ] {
        assert_eq!(page_of(&with_byline(&byline.replace("WHEN", OTHER))).published, None, "{byline}");
    }
}

#[test]
fn the_headline_is_what_shows_the_title() {
    let masthead = format!("<h1>The Harbour Daily Herald</h1><div>{OTHER}</div>");
    let title = format!("<title>{HEADLINE} - The Harbour Daily Herald</title>");
    let bar = format!("<div>{HEADLINE}</div><div>{OTHER}</div>");
    for tag in ["h2", "div"] {
        let story = format!("<{tag}>{HEADLINE}</{tag}><div>2026.03.03 09:53</div>");
        assert_eq!(page_of(&format!("{title}{masthead}{bar}{story}")).published, own(), "{tag}");
    }
    assert_eq!(page_of(&format!("{title}{masthead}")).published, None);
}

#[test]
fn a_shown_time_yields_to_the_markup() {
    let shown = with_byline("<div>입력 2026.03.03 09:53</div>");
    let with_tag = |time: &str| page_of(&format!("<meta property=article:published:time content={time}>{shown}"));
    assert_eq!(with_tag("2026-03-03T00:50:00Z").times.len(), 1);
    assert_eq!(with_tag("2026-03-03T00:50:00Z").published, at("2026-03-03T00:50:00Z"));
    assert_eq!((with_tag("2026-03-03").published, with_tag("2026-02-01").published), (own(), None));
    assert_eq!(page_of(&(linked(r#"{"@type": "CollectionPage"}"#) + &shown)).published, None);
}

#[test]
fn linked_data_gives_its_time_in_any_block_about_the_page() {
    let block = |kind: &str, time: &str| linked(&format!(r#"{{"@type": "{kind}", "datePublished": "{time}"}}"#));
    let exact = "2026-03-03T00:53:00Z";
    for (markup, expected) in [
        (block("ClaimReview", exact), own()),
        (block("Comment", exact), None),
        (block("WebPage", exact) + &block("Article", "2026-03-03"), own()),
        (block("WebPage", exact) + &block("Article", "2026-04-04"), None),
    ] {
        assert_eq!(page_of(&markup).published, expected, "{markup}");
    }
    let sloppy = page_of(&block("NewsArticle", exact).replace('}', ",}"));
    assert_eq!((sloppy.published, sloppy.markup.unparsable.is_some()), (own(), true));
}

#[test]
fn the_author_is_the_storys_reporter() {
    let in_parts = |given: &str, family: &str| {
        linked(&format!(r#"{{"@type": "Article", "author": [{{"givenName": "{given}", "familyName": "{family}"}}]}}"#))
    };
    let paper = "<meta property=og:site_name content=헤럴드><meta name=author content=헤럴드>";
    let credited = "<div itemscope itemtype=https://schema.org/NewsArticle>
        <p itemprop=image itemscope><i itemprop=author>Agency</i></p><b itemprop=author>Mina Park</b></div>";
    for (markup, author) in [
        (in_parts("Mina", "Park"), "Mina Park"),
        (in_parts("민아", "박"), "박민아"),
        (format!("{paper}<meta name=author content=a@herald.example><meta name=author content=박민아>"), "박민아"),
        (paper.into(), "헤럴드"),
        (credited.into(), "Mina Park"),
    ] {
        assert_eq!(page_of(&markup).author.as_deref(), Some(author), "{markup}");
    }
}
