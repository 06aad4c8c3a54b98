//! What a release has changed on the live site, or would change, and who may crawl.

mod changed;
mod compare;
mod robots;

use crate::support::{Paper, Reply, Story};

type Template = fn(String) -> String;

fn without(page: String, from: &str, to: &str) -> String {
    let (before, rest) = page.split_once(from).unwrap();
    format!("{before}{}", rest.split_once(to).unwrap().1)
}

/// Each with the word by which it is told.
const LOSSES: [(&str, Template); 9] = [
    ("canonical", |page| without(page, r#"<link rel="canonical""#, ">")),
    ("snippet", |page| page.replace("max-image-preview:large", "max-image-preview:large, max-snippet:0")),
    ("title", |page| without(page, "<title>", "</title>").replace("<head>", "<head><title>Herald</title>")),
    ("structured data", |page| page.replace(r#""headline":"#, r#""headline""#)),
    ("headline", |page| page.replace("h1>", "div>")),
    ("image", |page| without(page, r#"<meta property="og:image""#, ">")),
    ("large image preview", |page| page.replace("max-image-preview:large", "index")),
    ("own image", |page| {
        without(page, r#"og:image" content="/news/"#, ".").replace("jpg", r#"og:image" content="/logo.png"#)
    }),
    ("text", |page| without(page, "<article>", "</article>").replace("</main>", r#"<img src="/a.jpg">Read on</main>"#)),
];

/// Serves the story with all the markup that a good template has, as `template` leaves it.
fn serve(paper: &Paper, story: &Story, template: impl Fn(String) -> String) {
    let head = format!(
        r#"<meta name="robots" content="max-image-preview:large"><meta property="og:image" content="{}.jpg">
        <script type="application/ld+json">{{"@type": "NewsArticle", "headline": "{}"}}</script></head>"#,
        story.path, story.title
    );
    paper.set(&story.path, Reply::html(template(paper.usual(&story.path).replace("</head>", &head))));
}
