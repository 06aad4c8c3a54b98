use super::*;
use crate::core::Redirect;
use crate::read::listing::Precision;
use crate::read::story_page::{ImagePreview, PageKind, Place, StoryPage};
use crate::read::testing::response;

pub fn page_of(html: &str) -> StoryPage {
    of(&Response { url: "https://herald.example/news/1".parse().unwrap(), ..response(200, html) })
}

fn of(response: &Response) -> StoryPage {
    Parsed::of(Document::of(response, chrono_tz::Asia::Seoul)).story(response)
}

pub fn linked(json: &str) -> String {
    format!(r#"<script type="application/ld+json">{json}</script>"#)
}

#[test]
fn meta_tags_and_linked_data_say_the_same() {
    for head in [
        r#"<meta property="og:title" content="R&amp;D"><meta property="article:modified_time" content="2026-04-04T00:00:00Z">
           <meta name="article:published_time" content="2026-03-03 09:00:00"><meta property="article:section" content="Tech">"#,
        r#"<meta property="article:published_time" content="2026-03-03"><script type="application/ld+json">{broken</script>
           <script type="application/ld+json">{"@graph": [{"@type": "WebPage", "datePublished": "2020-01-01T00:00:00Z"},
           {"@type": ["NewsArticle"], "headline": "R&amp;D", "articleSection": ["Tech"], "articleBody": "two
           lines", "datePublished": "2026-03-03T00:00:00Z"}]};</script>"#,
        r#"<title>R&D</title><meta itemprop="articleSection" content="Tech"><time pubdate datetime="2026-03-03T00:00Z"></time>"#,
    ] {
        let page = page_of(&format!("<link rel='Canonical' href='../1'>{head}"));
        assert_eq!((page.title.as_deref(), page.section.as_deref()), (Some("R&D"), Some("Tech")), "{head}");
        assert_eq!((page.published, page.canonical.unwrap().path()), (at("2026-03-03T00:00:00Z"), "/1"), "{head}");
    }
}

#[test]
fn other_stories_times_and_bare_dates_are_no_publication_time() {
    let others = each(1..3, |day| format!("<time class='published' datetime='2026-01-0{day}T00:00Z'></time>"));
    let page = page_of(&format!("<meta name='pubdate' content='20260303'>{others}"));
    assert_eq!((page.published, page.dated), (None, at("2026-03-03T00:00:00+09:00")));
}

#[test]
fn an_interstitial_lends_the_story_nothing() {
    let page = page_of("<title>Page not found - Herald</title><link rel=canonical href=/404>");
    assert_eq!((page.title, page.canonical), (None, None));
}

#[test]
fn every_claimed_time_is_kept_with_its_place() {
    let page = page_of(&format!(
        r#"<meta property="article:published_time" content="2026-03-03T09:00:00Z"><meta name="DC.Date" content="2026-03-03">
           {}<h1>Budget</h1><span itemprop="datePublished" content="2026-03-03 00:00">today</span>"#,
        linked(r#"{"@type": "NewsArticle", "datePublished": "2026-03-03T09:00:00+09:00"}"#)
    ));
    let claims: Vec<_> = page.times.iter().map(|it| (it.place, it.stated.zoned, it.stated.precision)).collect();
    let expected = [
        (Place::Meta("article:published_time"), true, Precision::Moment),
        (Place::JsonLd, true, Precision::Moment),
        (Place::Microdata, false, Precision::Midnight),
        (Place::Meta("dc.date"), false, Precision::Day),
    ];
    assert_eq!((claims, Some(page.times[1].stated.at)), (expected.to_vec(), at("2026-03-03T00:00:00Z")));
}

#[test]
fn the_storys_own_time_is_found_among_those_of_teasers() {
    for stamp in [
        "<time class='entry-date published' datetime='WHEN'>3.3.</time>",
        "<abbr itemprop=datePublished title='WHEN'>09:00</abbr>",
        "<div itemprop='dateCreated datePublished' title='Published'>WHEN</div>",
    ] {
        let other = stamp.replace("WHEN", "2026-01-01T00:00:00Z");
        let teasers = format!("<div>{}{other}</div>", story(1));
        let (own, comment) =
            (stamp.replace("WHEN", "2026-03-03T00:00:00Z"), format!("<p>Text<p>More<div>{other}</div>"));
        let page = format!(
            "{teasers}<h1>Budget</h1><div><a href=/author/kim>Kim</a>{own}</div>{comment}<aside>{other}</aside>"
        );
        assert_eq!(page_of(&page).published, at("2026-03-03T00:00:00Z"), "{stamp}");
        assert_eq!(page_of(&format!("<h1>Politics</h1>{teasers}")).published, None, "{stamp}");
    }
}

#[test]
fn the_section_is_found_wherever_a_page_puts_it() {
    let trail = r#"{"@type": "BreadcrumbList", "itemListElement": [{"name": "Home", "item": "/"},
        {"item": {"@id": "/politics", "name": "정치"}}, {"name": "Budget"}]}"#;
    for (markup, is_linked) in [
        ("<meta name=parsely-section content=정치>".into(), false),
        ("<meta name='cXenseParse:her-category1' content=정치>".into(), false),
        ("<span itemprop=articleSection>정치</span>".into(), false),
        (r#"<script>dataLayer.push({"pageCategory": "\uc815\uce58", "eventCategory": "x"})</script>"#.into(), false),
        ("<script>_sf_async_config.sections = '정치';</script>".into(), false),
        ("<article class='post type-post category-정치'><h1>Budget</h1></article>".into(), false),
        (linked(trail), true),
        ("<ol class=Breadcrumbs><li><a href=/>Home</a><li><a href=/politics>정치</a><li><a href=/news/1>Budget</a></ol>".into(), true),
        ("<p><a rel='category tag' href=/politics>정치</a></p>".into(), true),
    ] {
        let others = format!("<nav><a href=/world>World</a></nav><div>{}<a rel=category href=/sport>Sport</a></div>", story(1));
        let page = page_of(&format!("{markup}{others}"));
        let links: Vec<_> = page.section_links.iter().map(Url::path).collect();
        assert_eq!((page.labels, links), (vec!["정치".to_owned()], vec!["/politics"; usize::from(is_linked)]), "{markup}");
    }
}

#[test]
fn a_page_says_what_kind_it_is() {
    let open_graph = |kind: &str| format!("<meta property=og:type content={kind}>");
    let wordpress = |class: &str| {
        format!("<meta name=generator content='WordPress 6.8'>{}<body class='{class}'>", open_graph("article"))
    };
    let stories = each(0..3, |number| linked(&format!(r#"{{"@type": "NewsArticle", "headline": "No. {number}"}}"#)));
    for (markup, kind) in [
        (open_graph("article"), PageKind::Story),
        (open_graph("website") + &linked(r#"{"@type": "ReportageNewsArticle"}"#), PageKind::Story),
        (open_graph("website"), PageKind::Website),
        (open_graph("article") + &linked(r#"{"@type": "JobPosting"}"#), PageKind::Static),
        (linked(r#"{"@graph": [{"@type": "CollectionPage"}]}"#), PageKind::Listing),
        (stories, PageKind::Listing),
        (wordpress("single single-post"), PageKind::Story),
        (wordpress("page page-id-2"), PageKind::Static),
        (wordpress("archive author"), PageKind::Profile),
        ("<body class='page home'>".into(), PageKind::Unknown),
    ] {
        let page = page_of(&markup);
        assert_eq!((page.kind, page.wordpress), (kind, markup.contains("WordPress")), "{markup}");
    }
}

#[test]
fn markup_for_news_is_given_as_it_is_written() {
    let json = r##"{"@graph": [{"@type": "NewsArticle", "headline": "Budget", "author": {"@id": "#kim"}, "image": {"@id": "#a"},
        "datePublished": "soon"}, {"@type": "Person", "@id": "#kim", "name": "Kim"},
        {"@type": "ImageObject", "@id": "#a", "url": "/a.jpg", "width": "800px"}]}"##;
    let microdata = "<div itemscope itemtype=https://schema.org/NewsArticle><h1 itemprop=headline>Budget</h1>
        <p itemprop=author>By <b itemprop=name>Kim</b></p><meta itemprop=datePublished content=soon>
        <p itemprop=image><img itemprop=url src=/a.jpg><meta itemprop=width content=800></p></div>";
    for markup in [linked(json), microdata.into()] {
        let page = page_of(&markup);
        let story = page.markup.article.unwrap();
        assert_eq!((story.headline.as_deref(), page.author.as_deref()), (Some("Budget"), Some("Kim")), "{markup}");
        assert_eq!((story.images[0].url.path(), story.images[0].width), ("/a.jpg", Some(800)), "{markup}");
        assert_eq!(
            (story.published.map(|it| (it.written, it.stated)), page.markup.unparsable),
            (Some(("soon".into(), None)), None)
        );
    }
    let broken = page_of(&linked(r#"{"@type": "NewsArticle", "headline": "The "last" vote"}"#)).markup;
    assert!(broken.article.is_none() && broken.unparsable.is_some());
}

#[test]
fn headers_count_as_tags_do() {
    let mut answer =
        response(200, "<link rel=shortlink href=/?p=1><meta name=robots content='max-image-preview:large'>");
    answer.headers.push(("link".into(), r#"</api>; rel="https://api.w.org/", </b,c>; rel="canonical""#.into()));
    answer.headers.push(("x-robots-tag".into(), "bingbot: max-image-preview:none".into()));
    assert_eq!(of(&answer).markup.image_preview, Some(ImagePreview::Large));
    answer.headers.push(("x-robots-tag".into(), "noarchive, max-image-preview: standard".into()));
    let page = of(&answer);
    assert_eq!((page.canonical.unwrap().path(), page.shortlink.unwrap().query()), ("/b,c", Some("p=1")));
    assert_eq!(page.markup.image_preview, Some(ImagePreview::Standard));
}

#[test]
fn a_blank_page_is_told_from_a_short_one_and_a_scripts_shell() {
    let frame = "<title>Budget</title><script src=a.js></script><a href=#main>Skip</a><header><h1><a href=/>Herald</a></h1></header>";
    for (body, is_blank) in [
        (String::new(), true),
        (format!("{frame}<div class=page><main>"), true),
        (format!("{frame}<p>One line."), false),
        (format!("{frame}<img src=cartoon.png>"), false),
        (format!("{frame}<div id=app></div>"), false),
    ] {
        assert_eq!(page_of(&body).blank, is_blank, "{body}");
    }
}

#[test]
fn an_interstitial_is_told_from_a_story_that_has_its_words() {
    let (text, side) = ("<p>The council sat until late at night.".repeat(20), format!("<aside>{}</aside>", list(0..5)));
    let noindex = "<meta name=robots content=noindex>";
    for (moved_to, body, kind) in [
        (Some("/options"), format!("{noindex}<h1>Your privacy choices</h1>{text}"), Some(Unreadable::ConsentWall)),
        (Some("/gdpr-consent/"), format!("{noindex}<p>Choose."), Some(Unreadable::ConsentWall)),
        (
            Some("/wahl?zu=1"),
            format!("{noindex}<p>Wir nutzen Cookies.<button>Gut</button>"),
            Some(Unreadable::ConsentWall),
        ),
        (
            None,
            format!("<title>Herald</title><h1>Oops! That page can’t be found.</h1>{side}"),
            Some(Unreadable::SoftNotFound),
        ),
        (None, format!("<title>헤럴드</title><p>존재하지 않는 기사입니다.</p>{side}"), Some(Unreadable::SoftNotFound)),
        (None, format!("{noindex}<h1>Bank's site shows page not found for hours</h1>{text}"), None),
        (None, format!("{noindex}<h1>Bridge is under maintenance until the spring</h1><p>It is shut."), None),
        (None, format!("{noindex}<h1>Budget</h1>{text}<h1>We value your privacy</h1>"), None),
        (Some("/news/age-of-consent-law-passes"), format!("{noindex}<h1>Law passes</h1>{text}"), None),
    ] {
        let mut answer = response(200, &body);
        if let Some(path) = moved_to {
            answer.redirects.push(Redirect { status: 302, to: answer.url.join(path).unwrap() });
            answer.url = answer.url.join(path).unwrap();
        }
        let access = Parsed::of(Document::of(&answer, chrono_tz::UTC)).access(&answer);
        assert_eq!((access.directives.is_empty(), of(&answer).interstitial), (kind.is_some(), kind), "{body}");
    }
}
