//! `links`, against a site on loopback.

use serde_json::json;

use crate::support::{DESKS, FEED, Folder, Paper, Reply, Run, SITEMAP, Watch};

pub const CHALLENGE: &str = "<html><title>Just a moment...</title><body>Checking your browser.</body></html>";

/// Runs in English, at the paper's present.
pub fn run(folder: &Folder, paper: &Paper, args: &[&str]) -> Run {
    Run::of(folder.command(&[&["--now", &paper.now().to_rfc3339()], args].concat()).env("LC_ALL", "C"))
}

pub fn stories(numbers: std::ops::Range<u32>) -> String {
    let story = |number| {
        format!("<li><a href='/news/articleView.html?idxno={number}'>국회, 내년도 예산안 밤샘 끝 통과</a></li>")
    };
    format!("<ul>{}</ul>", numbers.map(story).collect::<String>())
}

#[test]
fn links_tells_each_format_by_its_content_and_needs_no_config() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let story = paper.publish(DESKS[0], 0);
    paper.set("/list.html", Reply::html(paper.usual(SITEMAP)));
    for (path, format) in [(DESKS[0], "page"), (FEED, "feed"), ("/list.html", "sitemap")] {
        let read = run(&folder, &paper, &["links", &paper.url(path), "--json"]).json();
        let link = read["links"].as_array().unwrap().iter().find(|link| link["title"] == story.title.as_str()).unwrap();
        assert_eq!((&read["format"], link["published"].is_string()), (&json!(format), format != "page"));
    }
}

#[test]
fn links_says_why_and_obeys_a_selector() {
    let (folder, paper) = (Folder::new(), Paper::new());
    folder.write("page.html", format!("{}<p><a href='/about'>About \x1b[2J</a>", stories(1..4)));
    let address = paper.url("/politics");
    let links = |more: &[&str]| run(&folder, &paper, &[&["links", &address, "--file", "page.html"], more].concat());
    let why = links(&["--why"]).ok();
    assert!(
        why.contains("Kept (3)") && why.contains("its URL has no number, date or slug") && !why.contains('\x1b'),
        "{why}"
    );
    assert_eq!(links(&["--json", "--selector", "p a"]).json()["links"][0]["url"], paper.url("/about"));
    assert_eq!(links(&["--json", "--article-pattern", "idxno=2"]).json()["links"].as_array().unwrap().len(), 1);
    assert!(links(&["--selector", "//a"]).refused().contains("not a CSS selector"));
    assert!(paper.requests().is_empty());
}

#[test]
fn links_reads_a_watched_site_with_its_settings() {
    let mut watch = Watch::new();
    watch.site()["headers"] = json!({"X-Monitor-Key": "secret"});
    watch.site()["article_pattern"] = json!("^/nothing$");
    assert_eq!(watch.run(&["links", &watch.paper.url(DESKS[0]), "--json"]).json()["links"], json!([]));
    assert_eq!(watch.paper.requests()[0].headers["x-monitor-key"], "secret");
}

#[test]
fn links_names_what_stands_in_the_way() {
    let (folder, paper) = (Folder::new(), Paper::new());
    paper.set("/a", Reply::html(CHALLENGE));
    paper.set("/b", Reply::status(403).body(CHALLENGE));
    for (path, words) in [("/a", "bot challenge"), ("/b", "let newsmon in"), ("/c", "status 404")] {
        let said = run(&folder, &paper, &["links", &paper.url(path)]).refused();
        assert!(said.contains(words), "{said}");
    }
}
