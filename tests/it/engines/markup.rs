//! The article checks, in `audit` and from week to week.

use std::collections::BTreeSet;

use serde_json::json;

use super::assert_says;
use crate::support::{DESKS, Paper, Reply, Story, Watch};

fn mark_up(paper: &Paper, story: &Story, date_format: &str) {
    let data = json!({
        "@type": "NewsArticle",
        "headline": story.title,
        "datePublished": story.published.format(date_format).to_string(),
        "author": {"@type": "Person", "name": "Ann Lee"},
        "image": paper.url("/photos/1.svg"),
    });
    let (title, prose) = (&story.title, "The council met on Tuesday and agreed on next year's budget. ".repeat(20));
    let head = format!(r#"<title>{title}</title><script type="application/ld+json">{data}</script>"#);
    paper
        .set(&story.path, Reply::html(format!("<head>{head}</head><article><h1>{title}</h1><p>{prose}</p></article>")));
}

#[test]
fn the_audit_fetches_the_image_and_finds_no_error() {
    let watch = Watch::new();
    let stories = watch.paper.newsroom().stories.clone();
    stories.iter().for_each(|story| mark_up(&watch.paper, story, "%+"));
    let assert_causes = |expected: &[&str]| {
        let audit = watch.run(&["audit", "--json"]);
        let findings = audit.json()["findings"].as_array().unwrap().clone();
        let about_articles =
            findings.iter().filter(|finding| finding["code"].as_str().unwrap().starts_with("article-"));
        let causes: BTreeSet<_> = about_articles.map(|finding| finding["cause"].as_str().unwrap()).collect();
        assert_eq!(causes, [expected, &["no-open-graph", "small-preview"]].concat().into_iter().collect());
        audit.ok();
    };
    assert_causes(&["image-fails"]);
    watch.paper.set("/photos/1.svg", Reply::ok("image/svg+xml", r#"<svg width="800" height="450"/>"#));
    watch.paper.set("/robots.txt", Reply::ok("text/plain", "User-agent: *\nDisallow: /photos/"));
    assert_causes(&["image-disallowed", "image-small"]);
}

#[test]
fn the_digest_gives_the_share_of_stories_with_each_fault() {
    let watch = Watch::new();
    watch.poll();
    for (number, date_format) in ["%+", "%+", "%+", "%FT%T"].into_iter().enumerate() {
        mark_up(&watch.paper, &watch.paper.publish(DESKS[number % 3], 1), date_format);
    }
    watch.polls(1);
    let digest = watch.run(&["digest"]).ok();
    assert_says(digest.lines().find(|line| line.contains("has no time zone")).unwrap(), &["25%"]);
}
