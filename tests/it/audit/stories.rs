//! Incidents about stories' own pages, from the page check to the mail and back.

use std::time::Duration;

use serde_json::json;

use super::{NOINDEX, watched};
use crate::support::{DESKS, Reply, Story, Watch};

impl Watch {
    /// Each desk publishes before each poll, and `harm` may replace the story's answer.
    pub(super) fn harmed_polls(&self, count: usize, harm: impl Fn(&Story, String) -> Option<Reply>) -> Vec<Story> {
        let mut stories = Vec::new();
        for _ in 0..count {
            for desk in DESKS {
                let story = self.paper.publish(desk, 0);
                if let Some(reply) = harm(&story, self.paper.usual(&story.path)) {
                    self.paper.set(&story.path, reply);
                }
                stories.push(story);
            }
            self.polls(1);
        }
        stories
    }

    pub(super) fn mend_all(&self, stories: &[Story]) {
        stories.iter().for_each(|story| self.paper.mend(&story.path));
    }

    pub(super) fn all_stories(&self) -> Vec<Story> {
        self.paper.newsroom().stories.clone()
    }
}

pub(super) fn with_canonical(html: &str, url: &str) -> Option<Reply> {
    let link = regex::Regex::new(r#"<link rel="canonical"[^>]*>"#).unwrap();
    Some(Reply::html(link.replace(html, format!(r#"<link rel="canonical" href="{url}">"#)).into_owned()))
}

/// Two polls of harm open `kind` with one mail that `says` this.
#[track_caller]
fn is_told(kind: &str, says: &str, harm: impl Fn(&Story, String) -> Option<Reply>) {
    let watch = watched();
    let consent = r#"<title>Cookie consent</title><meta name=robots content=noindex><h1>Your privacy choices</h1>"#;
    watch.paper.set("/options", Reply::html(consent));
    watch.paper.set("/join", Reply::html("<title>The Herald</title><p>Join us today, and read on.</p>"));
    watch.harmed_polls(2, harm);
    assert_eq!((watch.incidents(), watch.events()), (vec![kind.into()], vec!["opened".into()]), "{says}");
    assert!(watch.mail_text(0).contains(says), "{}", watch.mail_text(0));
}

#[test]
fn each_way_of_failing_is_named() {
    let kind = "broken-articles";
    is_told(kind, "answer 404", |_, _| Some(Reply::status(404)));
    is_told(kind, "are blank", |_, _| Some(Reply::html("")));
    is_told(kind, "redirect to the home page", |_, _| Some(Reply::redirect(302, "/")));
    is_told(kind, "stage.invalid", |story, _| {
        Some(Reply::redirect(302, &format!("http://stage.invalid{}", story.path)))
    });
    is_told(kind, "redirect without end", |story, _| Some(Reply::redirect(302, &story.path)));
    is_told(kind, "though with status 200", |_, _| Some(Reply::html("<title>Page not found</title><h1>Sorry</h1>")));
}

#[test]
fn a_page_in_front_of_the_stories_is_named_and_its_noindex_is_not_theirs() {
    let kind = "broken-articles";
    is_told(kind, "A consent page", |story, _| Some(Reply::redirect(302, &format!("/options?back={}", story.path))));
    is_told(kind, "Another page comes", |story, _| Some(Reply::redirect(302, &format!("/join?back={}", story.path))));
}

#[test]
fn each_wrong_canonical_is_named() {
    let kind = "wrong-canonical";
    is_told(kind, "one shared page", |_, html| with_canonical(&html, "/"));
    is_told(kind, "one shared page", |story, html| with_canonical(&html, DESKS[story.desk]));
    is_told(kind, "stage.invalid", |story, html| {
        with_canonical(&html, &format!("https://stage.invalid{}", story.path))
    });
}

#[test]
fn pages_that_never_answer_are_broken() {
    let mut watch = watched();
    watch.config["http"]["timeout"] = json!("1s");
    watch.harmed_polls(1, |_, html| Some(Reply::html(html).after(Duration::from_secs(30))));
    watch.polls(1);
    assert_eq!(watch.incidents(), ["broken-articles"]);
}

#[test]
fn it_takes_a_second_check_to_open_and_the_same_stories_to_resolve() {
    let watch = watched();
    let mut broken = watch.harmed_polls(1, |_, _| Some(Reply::status(500)));
    assert_eq!(watch.incidents(), [""; 0]);
    broken.extend(watch.harmed_polls(2, |_, _| Some(Reply::status(500))));
    watch.busy_polls(3);
    let status = watch.status();
    let incident = &status["sites"][0]["incidents"][0];
    assert_eq!((&incident["kind"], &incident["affected"]), (&json!("broken-articles"), &json!(9)));
    assert_eq!(watch.run(&["status"]).code, 2);
    assert!(watch.mail_text(0).contains("server error 500"), "{}", watch.mail_text(0));
    watch.mend_all(&broken);
    watch.polls(1);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn a_fault_in_one_section_names_it_in_either_language() {
    let mut watch = watched();
    watch.config["language"] = json!("ko");
    watch.harmed_polls(4, |story, _| (story.desk == 2).then(|| Reply::status(500)));
    assert_eq!(watch.incidents(), ["broken-articles"]);
    assert!(watch.mail_text(0).contains("sports’ 섹션의 새 기사"), "{}", watch.mail_text(0));
}

#[test]
fn a_moment_of_errors_a_withdrawal_and_a_wires_canonical_are_no_incident() {
    let watch = watched();
    let stray = watch.harmed_polls(1, |_, _| Some(Reply::status(502)));
    watch.mend_all(&stray);
    watch.harmed_polls(1, |story, html| match story.desk {
        0 => Some(Reply::status(404)),
        _ => with_canonical(&html, &format!("https://wire.invalid/item/{}", story.desk)),
    });
    watch.harmed_polls(1, |_, _| Some(Reply::status(429)));
    watch.busy_polls(2);
    assert_eq!(watch.events(), [""; 0]);
}

#[test]
fn hidden_stories_are_fetched_again_to_resolve() {
    let watch = watched();
    let hidden =
        watch.harmed_polls(1, |_, html| Some(Reply::html(html.replace("<title>", &format!("{NOINDEX}<title>")))));
    watch.busy_polls(2);
    assert_eq!(watch.incidents(), ["blocked"]);
    watch.mend_all(&hidden);
    watch.polls(2);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn earlier_stories_that_are_gone_are_lost_until_they_redirect() {
    let watch = watched();
    let earlier = watch.all_stories();
    for story in &earlier {
        watch.paper.set(&format!("/archive{}", story.path), Reply::html(watch.paper.usual(&story.path)));
        watch.paper.set(&story.path, Reply::status(404));
    }
    watch.busy_polls(5);
    assert_eq!((watch.incidents(), watch.events()), (vec!["lost-articles".into()], vec!["opened".into()]));
    assert!(watch.mail_text(0).contains("at least"), "{}", watch.mail_text(0));
    earlier.iter().for_each(|it| watch.paper.set(&it.path, Reply::redirect(301, &format!("/archive{}", it.path))));
    watch.busy_polls(2);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn a_few_earlier_stories_may_be_taken_down() {
    let watch = watched();
    let earlier = watch.all_stories();
    let gone: Vec<_> = earlier.iter().rev().skip(6).step_by(4).collect();
    gone.iter().for_each(|story| watch.paper.set(&story.path, Reply::status(404)));
    for _ in 0..4 {
        watch.paper.advance(25);
        watch.busy_polls(1);
    }
    assert!(gone.iter().any(|story| !watch.paper.requests_for(&story.path).is_empty()));
    assert!(!watch.incidents().contains(&"lost-articles".into()));
}
