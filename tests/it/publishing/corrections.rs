//! A story's new headline.

use serde_json::json;

use super::announced;
use crate::engines::assert_says;
use crate::reports::web::Dashboard;
use crate::support::{FEED, Reply, SITEMAP};

const CORRECTED: &str = "한국은행, 기준금리 동결 아닌 인하로 정정";

#[test]
fn it_is_taken_once_and_found_under_both_headlines() {
    let mut watch = announced(0);
    let story = watch.busy_polls(1).remove(0);
    let cached = watch.paper.usual(SITEMAP);
    watch.paper.retitle(&story, CORRECTED);
    watch.polls(1);
    watch.paper.set(SITEMAP, Reply::ok("application/xml", cached));
    watch.polls(1);
    watch.paper.mend(SITEMAP);
    watch.polls(1);
    let row = watch.exported(&story);
    assert_eq!(row["title"], CORRECTED);
    assert_eq!(row["corrections"], json!([{"at": "2026-03-03T01:10:00Z", "former_title": story.title, "sent": null}]));
    let dashboard = Dashboard::of(&mut watch);
    assert!(["인하로 정정", &story.title].iter().all(|words| dashboard.search(words).contains(CORRECTED)));
    assert_says(&dashboard.search(&watch.paper.url(&story.path)), &["Headline corrected", "No crawler is known"]);
}

#[test]
fn the_cms_corrects_a_story_but_does_not_undo_a_correction_by_repeating_itself() {
    let watch = announced(0);
    let stories = watch.announced_polls(1);
    watch.run(&["published", &stories[0].path, "--title", CORRECTED]).ok();
    watch.paper.retitle(&stories[1], "The council did not vote after all");
    watch.polls(1);
    watch.paper.advance(120);
    watch.announce(&stories[1], &[]);
    watch.polls(1);
    let titles = [0, 1].map(|at| watch.exported(&stories[at])["title"].clone());
    assert_eq!(titles, [CORRECTED, "The council did not vote after all"]);
}

#[test]
fn a_teaser_or_a_new_template_is_no_correction() {
    let watch = announced(0);
    let story = watch.busy_polls(1).remove(0);
    watch.paper.set(
        "/politics",
        Reply::html(watch.paper.usual("/politics").replace(&story.title, "You will not believe this report")),
    );
    for list in [FEED, SITEMAP] {
        watch.paper.set(
            list,
            Reply::ok("application/xml", watch.paper.usual(list).replace("attention<", "attention - Herald<")),
        );
    }
    watch.polls(1);
    let row = watch.exported(&story);
    assert_eq!((&row["title"], &row["corrections"]), (&json!(story.title), &json!([])));
}

#[test]
fn a_headline_that_is_put_back_at_once_is_taken() {
    let watch = announced(0);
    let (told, listed) = (watch.announced_polls(1).remove(0), watch.busy_polls(1).remove(0));
    for (to_cms, to_lists) in [(CORRECTED, CORRECTED), (&told.title, &listed.title)] {
        watch.run(&["published", &told.path, "--title", to_cms]).ok();
        watch.paper.retitle(&listed, to_lists);
        watch.polls(1);
        assert_eq!([&told, &listed].map(|story| watch.exported(story)["title"].clone()), [to_cms, to_lists]);
    }
}
