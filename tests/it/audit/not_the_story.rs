//! Pages that answer 200 and are not the story.

use super::watched;
use crate::support::{Reply, Story};

#[track_caller]
fn is_told(polls: usize, says: &str, harm: impl Fn(&Story, String) -> Option<Reply>) {
    let watch = watched();
    let stories = watch.harmed_polls(polls, harm);
    watch.polls(1);
    assert_eq!(watch.incidents(), ["broken-articles"], "{says}");
    assert!(watch.mail_text(0).contains(says), "{}", watch.mail_text(0));
    let explained = watch.run(&["explain", &watch.paper.url(&stories[stories.len() - 1].path), "--json"]).json();
    assert_eq!(explained["findings"][0]["severity"], "error", "{explained}");
    watch.mend_all(&stories);
    watch.polls(3);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

fn with_text(html: &str, text: &str) -> String {
    regex::Regex::new("(?s)<article>.*</article>").unwrap().replace(html, text).into_owned()
}

#[test]
fn data_and_downloads() {
    is_told(1, "Content-Type: text/plain", |_, html| Some(Reply::ok("text/plain", html)));
    is_told(1, "attachment", |_, html| Some(Reply::html(html).header("content-disposition", "attachment")));
    is_told(1, "instead of a web page", |_, _| Some(Reply::html(r#"{"props": {}}"#)));
}

#[test]
fn an_error_page_in_any_language_though_it_quotes_a_number_of_its_own() {
    let page = |story: &Story| format!("<title>Hitilafu {0}</title><p>Kuna tatizo. Kumbukumbu: {0}</p>", story.path);
    is_told(2, "all show the same page", |story, _| Some(Reply::html(page(story))));
}

#[test]
fn one_cached_story_swallows_no_other() {
    let watch = watched();
    let before = watch.all_stories();
    let cached = watch.paper.usual(&before[before.len() - 1].path);
    let stories = watch.harmed_polls(3, |_, _| Some(Reply::html(cached.clone())));
    assert_eq!(watch.incidents(), ["broken-articles"]);
    let rows = watch.run(&["export", "--format", "json"]).json();
    for story in stories {
        let row = rows.as_array().unwrap().iter().find(|row| row["url"] == watch.paper.url(&story.path)).unwrap();
        assert_eq!((row["title"].as_str(), row["arrival"].as_str()), (Some(&*story.title), Some("new")));
    }
}

#[test]
fn headlines_without_text_over_half_an_hour() {
    is_told(8, "next to no text", |_, html| Some(Reply::html(with_text(&html, "<p>By our staff</p>"))));
}

#[test]
fn flashes_photographs_and_a_declared_paywall_stay_quiet() {
    let paywall =
        r#"<script type="application/ld+json">{"@type": "NewsArticle", "isAccessibleForFree": false}</script>"#;
    let harms: [(usize, &dyn Fn(String) -> String); 4] = [
        (4, &|html| with_text(&html, "")),
        (9, &|html| with_text(&html, "").replace("<title>", "<title>[속보] ")),
        (9, &|html| with_text(&html, r#"<figure><img src="/photo.jpg"></figure>"#)),
        (9, &|html| with_text(&html, paywall)),
    ];
    let watch = watched();
    for (polls, harm) in harms {
        watch.harmed_polls(polls, |_, html| Some(Reply::html(harm(html))));
        watch.busy_polls(1);
    }
    assert!(watch.events().is_empty(), "{}", watch.mail_text(0));
}

#[test]
fn stories_that_are_withdrawn_without_ever_answering_have_not_recovered() {
    let watch = watched();
    let stories = watch.harmed_polls(2, |_, _| Some(Reply::status(404)));
    assert_eq!(watch.incidents(), ["broken-articles"]);
    watch.paper.newsroom().stories.retain(|story| stories.iter().all(|gone| gone.path != story.path));
    watch.polls(2);
    assert_eq!(watch.run(&["incidents", "--format", "json"]).json()[0]["ending"], "removed");
    assert!(watch.mail_text(1).contains("no longer listed anywhere"), "{}", watch.mail_text(1));
}
