//! The newsroom's pages, feed, sitemap and robots.txt.

use chrono::TimeDelta;
use quick_xml::escape::escape;

use super::{Desk, FEED, Moment, Newsroom, SITEMAP, Story};

const HTML: &str = "text/html; charset=utf-8";
const XML: &str = "application/xml";
const PAGE_LENGTH: usize = 20;
const FEED_LENGTH: usize = 40;
const SITEMAP_SPAN: TimeDelta = TimeDelta::days(2);

impl Newsroom {
    /// The content type and body at `path`, listing what was published by `as_of`.
    pub fn page(&self, path: &str, as_of: Moment) -> Option<(&'static str, String)> {
        let mut newest = self.stories[..self.stories.partition_point(|story| story.published <= as_of)].iter().rev();
        if let Some(desk) = self.desks.iter().position(|desk| desk.path == path) {
            return Some((HTML, self.list(&self.desks[desk].label, path, newest.filter(|story| story.desk == desk))));
        }
        Some(match path {
            "/" => (HTML, self.list(&self.name, path, newest)),
            FEED => (XML, self.feed(newest.take(FEED_LENGTH))),
            SITEMAP => (
                XML,
                self.sitemap(
                    newest.take(self.sitemap_length).take_while(|story| as_of - story.published < SITEMAP_SPAN),
                ),
            ),
            "/robots.txt" => {
                ("text/plain", format!("User-agent: *\nDisallow: /admin/\n\nSitemap: {}{SITEMAP}\n", self.origin))
            }
            _ => (HTML, self.story(newest.find(|story| story.path == path).filter(|story| self.has_page(story))?)),
        })
    }

    fn has_page(&self, story: &Story) -> bool {
        self.stories_missing_since.is_none_or(|since| story.published < since)
    }

    fn layout(&self, title: &str, path: &str, head: &str, main: &str) -> String {
        let link = |desk: &Desk| format!(r#"<a href="{}">{}</a> "#, desk.path, escape(&desk.label));
        let menu: String = self.desks.iter().map(link).collect();
        let (Self { origin, language, .. }, name, title) = (self, escape(&self.name), escape(title));
        format!(
            r#"<!doctype html>
<html lang="{language}"><head><meta charset="utf-8"><title>{title} | {name}</title>
<link rel="canonical" href="{origin}{path}">
<link rel="alternate" type="application/rss+xml" href="{FEED}">{head}</head>
<body><header><a href="/">{name}</a><nav>{menu}</nav></header>
<main><h1>{title}</h1>
{main}</main>
<footer>{name}</footer></body></html>
"#
        )
    }

    fn list<'a>(&self, title: &str, path: &str, stories: impl Iterator<Item = &'a Story>) -> String {
        let item = |story: &Story| format!("<li><a href=\"{}\">{}</a></li>\n", story.path, escape(&story.title));
        self.layout(title, path, "", &format!("<ul>\n{}</ul>", stories.take(PAGE_LENGTH).map(item).collect::<String>()))
    }

    fn story(&self, story: &Story) -> String {
        let head = format!(
            r#"
<meta property="og:type" content="article">
<meta property="article:published_time" content="{}">
<meta property="article:section" content="{}">"#,
            story.published.to_rfc3339(),
            escape(&self.desks[story.desk].label),
        );
        let text = format!("<p>{}.</p>\n", escape(&story.title)).repeat(12);
        let page = self.layout(&story.title, &story.path, &head, &format!("<article>{text}</article>"));
        let canonical = format!(r#"<link rel="canonical" href="{}{}">"#, self.origin, story.path);
        if self.is_redesigned { page.replace(&canonical, r#"<meta name="robots" content="nosnippet">"#) } else { page }
    }

    fn feed<'a>(&self, stories: impl Iterator<Item = &'a Story>) -> String {
        let (origin, name) = (&self.origin, escape(&self.name));
        let item = |story: &Story| {
            format!(
                "<item><title>{}</title><link>{origin}{path}</link><guid>{origin}{path}</guid>\
                 <category>{}</category><pubDate>{}</pubDate></item>\n",
                escape(&story.title),
                escape(&self.desks[story.desk].label),
                story.published.to_rfc2822(),
                path = story.path,
            )
        };
        let items: String = stories.map(item).collect();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>{name}</title><link>{origin}/</link><description>{name}</description>
{items}</channel></rss>
"#
        )
    }

    fn sitemap<'a>(&self, stories: impl Iterator<Item = &'a Story>) -> String {
        let (Self { origin, language, .. }, name) = (self, escape(&self.name));
        let entry = |story: &Story| {
            format!(
                "<url><loc>{origin}{}</loc><news:news><news:publication><news:name>{name}</news:name>\
                 <news:language>{language}</news:language></news:publication>\
                 <news:publication_date>{}</news:publication_date><news:title>{}</news:title></news:news></url>\n",
                story.path,
                story.published.to_rfc3339(),
                escape(&story.title),
            )
        };
        let entries: String = stories.map(entry).collect();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
{entries}</urlset>
"#
        )
    }
}
