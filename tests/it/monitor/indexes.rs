//! Sitemap indexes.

use serde_json::json;

use super::XML;
use crate::support::{Reply, SITEMAP, Watch};

const TODAY: &str = "2026-03-03T09:59:00+09:00";
const LONG_AGO: &str = "2020-01-01";

fn index(watch: &Watch, path: &str, children: &[(&str, &str)]) {
    let entry = |(path, modified): &(&str, &str)| {
        format!("<sitemap><loc>{}</loc><lastmod>{modified}</lastmod></sitemap>", watch.paper.url(path))
    };
    let entries: String = children.iter().map(entry).collect();
    watch.paper.set(path, Reply::ok(XML, format!("<sitemapindex>{entries}</sitemapindex>")));
}

fn indexed(children: &[(&str, &str)]) -> Watch {
    let mut watch = Watch::new();
    watch.site()["sitemaps"] = json!(["/index.xml"]);
    index(&watch, "/index.xml", children);
    watch
}

#[test]
fn the_archive_is_not_read_and_when_it_is_touched_its_entries_are_not_new() {
    let watch = indexed(&[("/2020.xml", LONG_AGO), (SITEMAP, TODAY)]);
    let archive = format!("<urlset><url><loc>{}</loc></url></urlset>", watch.paper.url("/news/170001"));
    watch.paper.set("/2020.xml", Reply::ok(XML, archive));
    watch.poll();
    let story = watch.busy_polls(2).pop().unwrap();
    assert_eq!(watch.stored_once(&story)["seen"]["sitemap"]["delay_max"], 180);
    assert!(watch.paper.requests_for("/2020.xml").is_empty());
    index(&watch, "/index.xml", &[("/2020.xml", TODAY), (SITEMAP, TODAY)]);
    watch.polls(1);
    assert_eq!((watch.paper.requests_for("/2020.xml").len(), watch.new_articles()), (1, 6));
}

#[test]
fn indexes_that_point_at_each_other_are_each_visited_once() {
    let watch = indexed(&[("/inner.xml", TODAY)]);
    index(&watch, "/inner.xml", &[("/index.xml", TODAY), ("/inner.xml", TODAY), (SITEMAP, TODAY)]);
    watch.poll();
    assert_eq!(["/index.xml", "/inner.xml", SITEMAP].map(|path| watch.paper.requests_for(path).len()), [1, 1, 1]);
    index(&watch, "/inner.xml", &[("/index.xml", TODAY)]);
    watch.polls(3);
    assert_eq!(watch.incidents(), ["broken-source /index.xml"]);
}

#[test]
fn a_failing_newest_child_is_named() {
    let watch = indexed(&[("/today.xml", TODAY), ("/2020.xml", LONG_AGO)]);
    watch.paper.set("/today.xml", Reply::status(500));
    watch.polls(3);
    assert_eq!(watch.incidents(), ["server-error /index.xml"]);
    assert!(watch.mails()[0].text.contains("/today.xml"));
}

#[test]
fn the_commands_for_a_frozen_index_ask_the_child_with_the_news() {
    let watch = indexed(&[("/inner.xml", TODAY)]);
    index(&watch, "/inner.xml", &[("/2020.xml", LONG_AGO), (SITEMAP, TODAY)]);
    watch.poll();
    watch.busy_polls(12);
    watch.paper.set(SITEMAP, Reply::ok(XML, watch.paper.usual(SITEMAP)));
    watch.busy_polls(6);
    let mail = watch.mails().into_iter().find(|mail| mail.text.contains("Stopped listing stories")).unwrap().text;
    let asks_child = |line: &&str| line.contains("curl ") && line.contains(&watch.paper.url(SITEMAP));
    assert_eq!(mail.lines().filter(asks_child).count(), 2, "{mail}");
}

#[test]
fn the_pages_of_a_sitemap_are_other_files_than_their_index() {
    let mut watch = Watch::new();
    watch.site()["sitemaps"] = json!(["/post-news-sitemap.xml"]);
    let serve = |watch: &Watch| {
        let (address, news) = (watch.paper.url("/post-news-sitemap.xml"), watch.paper.usual(SITEMAP));
        let child = |page| format!("<sitemap><loc>{address}?page={page}</loc><lastmod>{TODAY}</lastmod></sitemap>");
        let index = format!("<sitemapindex>{}{}</sitemapindex>", child(1), child(2));
        watch.paper.script("/post-news-sitemap.xml", move |seen| match seen.query.as_deref() {
            None => Reply::ok(XML, index.clone()),
            Some("page=1") => Reply::ok(XML, "<urlset></urlset>"),
            _ => Reply::ok(XML, news.clone()),
        });
    };
    serve(&watch);
    watch.polls(3);
    let story = watch.paper.publish("/politics", 0);
    serve(&watch);
    watch.polls(1);
    assert_eq!(watch.incidents(), [""; 0]);
    assert_eq!(watch.stored_once(&story)["seen"]["sitemap"]["delay_max"], 300);
}
