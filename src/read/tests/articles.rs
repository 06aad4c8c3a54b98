use super::*;
use crate::model::listing::ArticlePage;

fn article(html: &str) -> ArticlePage {
    article_page(document(&Url::parse("https://herald.example/news/1").unwrap(), html.as_bytes()))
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
        let page = article(&format!("<link rel='Canonical' href='../1'>{head}"));
        assert_eq!((page.title.as_deref(), page.section.as_deref()), (Some("R&D"), Some("Tech")), "{head}");
        assert_eq!((page.published, page.canonical.unwrap().path()), (at("2026-03-03T00:00:00Z"), "/1"), "{head}");
    }
}

#[test]
fn other_stories_times_and_bare_dates_are_no_publication_time() {
    let others = "<time class='published' datetime='2026-01-01T00:00Z'></time>".repeat(2);
    let page = article(&format!("<meta name='pubdate' content='20260303'>{others}"));
    assert_eq!((page.published, page.dated), (None, at("2026-03-03T00:00:00+09:00")));
}

#[test]
fn a_notice_lends_the_story_nothing() {
    let page = article("<title>Page not found - Herald</title><link rel=canonical href=/404>");
    assert_eq!((page.title, page.canonical), (None, None));
}
