//! What an announcement gives.

use serde_json::{Value, json};

use super::announced;
use crate::engines::assert_says;
use crate::reports::web::Dashboard;
use crate::support::{DESKS, FEED, Reply, SITEMAP, Story, Watch};

#[test]
fn when_every_list_stops_one_mail_names_the_waiting_stories() {
    let watch = announced(7);
    let lists = DESKS.into_iter().chain([FEED, SITEMAP]);
    watch.paper.advance(-1);
    lists.clone().for_each(|path| watch.paper.freeze(path));
    watch.paper.advance(1);
    let waiting = watch.announced_polls(5);
    assert_eq!((watch.events(), watch.incidents()), (vec!["opened".into()], vec!["stale".into()]));
    assert_says(
        &watch.mails()[0].text,
        &["every watched page, feed and sitemap has stopped", "No cache is in the way", &waiting[0].title],
    );
    assert_says(&watch.run(&["explain", &watch.paper.url(&waiting[0].path)]).stdout, &["Every list on the site"]);
    lists.for_each(|path| watch.paper.mend(path));
    watch.announced_polls(1);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn a_lone_story_in_no_channel_is_shown_everywhere_and_is_no_incident() {
    let mut watch = announced(2);
    let story = watch.unlisted();
    (0..2).for_each(|_| watch.announce(&story, &[]));
    watch.announced_polls(8);
    let row = watch.exported(&story);
    assert_eq!((&row["seen"], &row["section"]), (&json!({}), &json!("politics")));
    assert_eq!([&row["announced"], &row["published"]], ["2026-03-03T01:10:00Z"; 2]);
    assert_says(
        &watch.run(&["explain", &watch.paper.url(&story.path)]).stdout,
        &["No watched category", "The CMS told"],
    );
    assert_says(&watch.run(&["digest"]).ok(), &[&story.title, "Published, but in no channel"]);
    assert!(Dashboard::of(&mut watch).get("/stories?show=unlisted").body.contains(&story.title));
    assert_eq!((watch.events().len(), watch.status()["sites"][0]["channels"].as_object().unwrap().len()), (0, 3));
}

#[test]
fn stories_whose_pages_never_come_are_broken_and_those_that_come_soon_are_not() {
    let watch = announced(7);
    let soon: Vec<_> = DESKS.iter().map(|desk| watch.paper.publish(desk, 7)).collect();
    for story in &soon {
        watch.run(&["published", &story.path]).ok();
    }
    watch.polls(4);
    assert_eq!((watch.events().len(), &watch.exported(&soon[0])["section"]), (0, &json!("politics")));
    assert_eq!(watch.paper.requests_for(&soon[0].path).len(), 2);

    (1..=3).for_each(|number| watch.announce(&watch.unbuilt(number), &[]));
    watch.polls(6);
    assert_eq!((watch.events(), watch.incidents()), (vec!["opened".into()], vec!["broken-articles".into()]));
    assert_says(&watch.mails()[0].text, &["their pages have not come", &watch.unbuilt(3).title]);
}

#[test]
fn a_scheduled_story_counts_from_its_time() {
    let watch = announced(7);
    let scheduled: Vec<_> = (0..4).map(|_| watch.paper.publish(DESKS[0], 42)).collect();
    scheduled.iter().for_each(|story| watch.announce(story, &[]));
    assert_says(&watch.run(&["explain", &watch.paper.url(&scheduled[1].path)]).stdout, &["has scheduled it for"]);
    watch.polls(9);
    let row = watch.exported(&scheduled[0]);
    assert_eq!((watch.events().len(), &row["seen"]["category"]["delay_max"]), (0, &json!(180)));
    assert_eq!(watch.paper.requests_for(&scheduled[0].path).len(), 1);
}

#[test]
fn an_empty_file_is_refused_since_the_program_that_wrote_it_has_failed() {
    let watch = announced(0);
    watch.folder.write("told.jsonl", "\n");
    assert_says(&watch.run(&["published", "--file", "told.jsonl"]).refused(), &["names no story"]);
}

#[test]
fn a_section_lists_an_announced_story_whose_address_looks_like_a_menus() {
    let watch = announced(3);
    let listed = watch.paper.publish(DESKS[0], 0);
    let story = Story { path: "/budget/".into(), ..listed.clone() };
    watch.paper.set(&story.path, Reply::html(watch.paper.usual(&listed.path).replace(&listed.path, &story.path)));
    watch.paper.set(DESKS[0], Reply::html(watch.paper.usual(DESKS[0]).replace(&listed.path, &story.path)));
    [FEED, SITEMAP].iter().for_each(|list| watch.paper.set(list, Reply::status(503)));
    watch.announce(&story, &[]);
    watch.polls(2);
    assert!(watch.exported(&story)["seen"]["category"].is_object());
}

#[test]
fn status_names_waiting_stories_before_the_usual_delay_is_known() {
    let watch = announced(1);
    watch.paper.advance(-1);
    DESKS.into_iter().chain([FEED, SITEMAP]).for_each(|path| watch.paper.freeze(path));
    watch.paper.advance(1);
    watch.announced_polls(5);
    assert_eq!(watch.events().len(), 0);
    assert_says(&watch.run(&["status"]).stdout, &["stories that the CMS has published are in no list yet"]);
}

#[test]
fn a_file_keeps_its_good_lines_in_any_encoding_and_names_the_bad_ones() {
    let watch = announced(0);
    let story = watch.unlisted();
    let lines = format!(
        "{}\r\n{{oops\r\nhttps://other.example/1\r\n",
        json!({"url": story.path, "title": "예산안 합의 불발, 본회의 연기"})
    );
    watch.folder.write("told.jsonl", encoding_rs::EUC_KR.encode(&lines).0);
    let said = watch.run(&["published", "--file", "told.jsonl"]).refused();
    assert_says(
        &said,
        &["line 2: This is not JSON", "line 3: https://other.example/1 is another site's", "1 story was announced"],
    );
    watch.polls(1);
    assert_eq!(watch.exported(&story)["title"], "예산안 합의 불발, 본회의 연기");
}

#[test]
fn a_build_that_names_the_whole_archive_brings_no_news() {
    let watch = announced(7);
    watch
        .folder
        .write("all.txt", (0..400).map(|number| format!("/archive/{}\n", 100_000 + number)).collect::<String>());
    watch.run(&["published", "--file", "all.txt"]).ok();
    watch.polls(6);
    let rows = watch.run(&["export", "--format", "json"]).json();
    let new = rows.as_array().unwrap().iter().filter(|row| row["arrival"] == "new").count();
    assert_eq!((new, watch.events().len()), (21, 0));
}

#[test]
fn a_section_is_the_cmss_or_else_the_pages_the_feeds_or_the_listings() {
    let watch = Watch::new();
    watch.poll();
    let stories = [(); 4].map(|()| watch.paper.publish(DESKS[1], 0));
    let text = "<p>The committee met on Tuesday, and will decide next week.</p>".repeat(12);
    for story in &stories[2..] {
        watch.paper.set(&story.path, Reply::html(format!("<title>{0}</title><h1>{0}</h1>{text}", story.title)));
    }
    let feed =
        watch.paper.usual(FEED).replacen("<category>economy</category>", "", 1).replace(">economy<", ">Markets<");
    watch.paper.set(FEED, Reply::ok("application/rss+xml", feed));
    watch.run(&["published", &stories[0].path, "--section", "Money"]).ok();
    watch.polls(1);
    let sections: Vec<Value> = stories.iter().map(|story| watch.exported(story)["section"].clone()).collect();
    assert_eq!(sections, ["Money", "economy", "Markets", "economy"]);
}
