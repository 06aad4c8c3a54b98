//! One followed story is enough for an alert.

use serde_json::json;

use super::announced;
use crate::engines::assert_says;
use crate::reports::web::Dashboard;
use crate::support::{DESKS, Reply, Story, Watch};

impl Watch {
    fn follow(&self, story: &Story) {
        self.run(&["follow", &self.paper.url(&story.path)]).ok();
    }

    fn followed(&self) -> usize {
        self.status()["sites"][0]["followed"].as_array().unwrap().len()
    }
}

#[test]
fn it_is_checked_at_every_round_until_its_time_is_up() {
    let watch = announced(0);
    let story = &watch.busy_polls(1)[0];
    watch.run(&["follow", &story.path, "--for", "15m"]).ok();
    watch.polls(3);
    assert_eq!((watch.paper.requests_for(&story.path).len(), watch.followed()), (4, 0));
}

#[test]
fn a_blip_is_not_told_and_a_lasting_fault_is_even_past_the_follows_end() {
    let watch = announced(0);
    let stories = watch.busy_polls(1);
    for story in &stories[..2] {
        watch.run(&["follow", &story.path, "--for", "30m"]).ok();
    }
    watch.paper.set(&stories[0].path, Reply::status(502));
    watch.polls(1);
    watch.paper.mend(&stories[0].path);
    watch.polls(1);
    watch.paper.set(&stories[0].path, Reply::status(500));
    watch.polls(2);
    assert_eq!((watch.events(), watch.incidents()), (vec!["opened".into()], vec!["followed-story".into()]));
    assert_says(&watch.mails()[0].text, &[&stories[0].title, "500"]);

    let hidden =
        watch.paper.usual(&stories[1].path).replace("<title>", r#"<meta name="robots" content="noindex"><title>"#);
    watch.paper.set(&stories[1].path, Reply::html(hidden));
    watch.polls(6);
    assert_eq!((watch.events(), watch.followed()), (vec!["opened".into(); 2], 2));
    assert_says(&watch.mails()[1].text, &["2 followed stories", "noindex"]);
    stories.iter().for_each(|story| watch.paper.mend(&story.path));
    watch.polls(1);
    assert_eq!((watch.events().last().unwrap().as_str(), watch.followed()), ("resolved", 0));
}

#[test]
fn an_unlisted_story_is_told_of_and_unfollowing_it_is_no_recovery() {
    let mut watch = announced(7);
    let story = watch.unlisted();
    watch.follow(&story);
    watch.polls(2);
    assert_eq!(watch.events().len(), 0);
    watch.polls(1);
    assert_says(&watch.mails()[0].text, &[&story.title, "No watched page, feed or sitemap lists it"]);
    assert!(watch.exported(&story)["announced"].is_null());
    watch.run(&["unfollow", &story.path]).ok();
    watch.polls(1);
    assert_says(&watch.mails()[1].text, &["no longer followed", "may not have recovered"]);
    assert_says(&watch.run(&["unfollow", &story.path]).refused(), &["is not followed"]);
    assert!(!Dashboard::of(&mut watch).get("/stories").body.contains("mended"));
}

#[test]
fn a_mistyped_address_is_told_as_one_and_every_mail_names_the_story() {
    let watch = announced(0);
    watch.follow(&watch.unbuilt(1));
    watch.polls(16);
    watch.run(&["unfollow", "/news/900001"]).ok();
    watch.polls(1);
    assert_says(&watch.mails()[0].text, &["typed right"]);
    assert_eq!(watch.mails().iter().filter(|mail| mail.subject.contains("/news/900001")).count(), 2);
    let digest = watch.run(&["digest", "--format", "json"]).json();
    assert_eq!([&digest["sites"][0]["stories"], &digest["sites"][0]["outage"]], [0, 0]);
    assert!(!digest["fixes"].to_string().contains("900001") && !watch.run(&["export"]).ok().contains("900001"));
}

#[test]
fn an_address_that_is_followed_before_its_story_is_out_becomes_that_story() {
    let watch = announced(1);
    let story = watch.paper.publish(DESKS[0], 20);
    watch.paper.set(&story.path, Reply::status(404));
    watch.follow(&story);
    watch.polls(3);
    assert_eq!(watch.incidents(), ["followed-story"]);
    watch.paper.mend(&story.path);
    watch.polls(3);
    let row = watch.exported(&story);
    assert_eq!((&row["arrival"], row["seen"].as_object().unwrap().len()), (&json!("new"), 3));
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn only_so_many_are_followed_at_once_and_only_stories_of_the_site() {
    let watch = announced(0);
    (0..20).chain([3]).for_each(|number| watch.follow(&watch.unbuilt(number)));
    for (args, cause) in [
        (&["follow", "/news/1"][..], "20 stories followed at once"),
        (&["published", "/news/1", "--follow"], "1 story was announced"),
        (&["follow", "/politics"], "a watched list"),
        (&["follow", "https://other.example/1"], "another site's address"),
        (&["follow", "/news/900001", "--for", "30d"], "1 minute to 7 d"),
    ] {
        assert_says(&watch.run(args).refused(), &[cause]);
    }
    assert_eq!(watch.followed(), 20);
}

#[test]
fn a_button_follows_and_unfollows() {
    let mut watch = announced(0);
    let story = watch.busy_polls(1).remove(0);
    let url = watch.paper.url(&story.path);
    watch.config["web"] = json!({"edit_token_env": "HERALD_TOKEN"});
    let dashboard = Dashboard::of(&mut watch);
    for (button, followed) in [("follow", 1), ("unfollow", 0)] {
        assert!(dashboard.search(&url).contains(&format!("value=\"{button}\"")));
        let answer = dashboard.post(
            "/article",
            "Host: localhost\r\nAuthorization: Bearer made-up",
            &format!("q={url}&do={button}"),
        );
        assert_eq!((answer.status, watch.followed()), (303, followed));
    }
}
