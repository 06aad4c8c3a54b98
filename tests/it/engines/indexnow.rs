//! Telling engines of each new story, once.

use serde_json::{Value, json};

use super::assert_says;
use crate::support::{DESKS, Paper, Reply, Story, Watch};

const KEY: &str = "0123456789abcdef0123456789abcdef";

struct Telling {
    watch: Watch,
    engine: Paper,
}

impl Telling {
    fn new(key_file: Reply) -> Self {
        let (mut watch, engine) = (Watch::new(), Paper::new());
        watch.site()["indexnow"] = json!({"key": KEY, "url": engine.url("/indexnow")});
        let telling = Self { watch, engine };
        telling.serve_key(key_file);
        telling.answer(Reply::status(202));
        telling.watch.poll();
        telling
    }

    fn serve_key(&self, reply: Reply) {
        self.watch.paper.set(&format!("/{KEY}.txt"), reply);
    }

    fn answer(&self, reply: Reply) {
        self.engine.set("/indexnow", reply);
    }

    fn posts(&self) -> Vec<Value> {
        self.engine.requests().iter().map(|seen| serde_json::from_str(&seen.body).unwrap()).collect()
    }

    /// How many stories each request named.
    fn batches(&self) -> Vec<usize> {
        self.posts().iter().map(|post| post["urlList"].as_array().unwrap().len()).collect()
    }

    fn status(&self) -> String {
        self.watch.run(&["status"]).stdout
    }

    fn publish(&self) -> Story {
        self.watch.paper.publish(DESKS[0], 1)
    }
}

fn key_file() -> Reply {
    Reply::ok("text/plain", format!("\u{feff}{KEY}\r\n"))
}

#[test]
fn a_story_that_a_frozen_section_hides_is_sent_once_and_the_baseline_never() {
    let telling = Telling::new(key_file());
    let Telling { watch, .. } = &telling;
    watch.paper.freeze(DESKS[0]);
    let story = telling.publish();
    watch.polls(2);
    let (url, location) = (watch.paper.url(&story.path), watch.paper.url(&format!("/{KEY}.txt")));
    assert_eq!(telling.posts(), [json!({"host": "127.0.0.1", "key": KEY, "keyLocation": location, "urlList": [url]})]);
    assert_eq!(watch.exported(&story)["indexnow"], json!({"at": "2026-03-03T01:05:00Z", "status": 202}));
    assert_says(&watch.run(&["explain", &url]).ok(), &["10:05 Sent to Naver and Bing"]);
}

#[test]
fn a_broken_or_hidden_page_is_not_sent() {
    let telling = Telling::new(key_file());
    let paper = &telling.watch.paper;
    let [broken, hidden, sound] = [(); 3].map(|()| telling.publish());
    paper.advance(2);
    paper.set(&broken.path, Reply::status(500));
    paper.set(&hidden.path, Reply::html(paper.usual(&hidden.path)).header("x-robots-tag", "noindex"));
    telling.watch.polls(2);
    assert_eq!((telling.batches(), &telling.posts()[0]["urlList"][0]), (vec![1], &json!(paper.url(&sound.path))));
}

#[test]
fn stories_wait_for_the_key_file() {
    let telling = Telling::new(Reply::status(404));
    assert_says(&telling.status(), &["The key file on 127.0.0.1 answers 404"]);
    telling.serve_key(Reply::html("<h1>Welcome</h1>"));
    telling.watch.busy_polls(1);
    let status = telling.status();
    assert_says(&status, &["does not hold the key", "Waiting: 3"]);
    assert!(telling.posts().is_empty() && !status.contains(KEY));
    telling.serve_key(key_file());
    telling.watch.busy_polls(2);
    assert_eq!(telling.batches(), [9]);
    assert!(!telling.status().contains("trouble"));
}

#[test]
fn each_status_is_obeyed() {
    for (reply, said, batches) in [
        (Reply::status(400), "are not sent again", &[1][..]),
        (Reply::status(422), "are not sent again", &[1]),
        (Reply::status(403), "does not accept the key", &[1, 1]),
        (Reply::status(500), "tries again by itself", &[1, 1]),
        (Reply::status(429).header("retry-after", "3600"), "Waiting: 1", &[1]),
    ] {
        let telling = Telling::new(key_file());
        telling.answer(reply);
        telling.publish();
        telling.watch.polls(1);
        assert_says(&telling.status(), &[said]);
        telling.answer(Reply::status(200));
        telling.watch.polls(2);
        assert_eq!(telling.batches(), batches, "{said}");
    }
}

#[test]
fn a_batch_whose_answer_cannot_be_recorded_is_not_sent_at_every_round() {
    for (table, batches) in [("site_states", 0), ("indexnow_submissions", 1)] {
        let telling = Telling::new(key_file());
        telling.watch.refuse_writes(table);
        telling.publish();
        for _ in 0..3 {
            telling.watch.paper.advance(5);
            telling.watch.run(&["poll"]);
        }
        assert_eq!(telling.batches().len(), batches, "{table}");
        telling.watch.allow_writes();
        telling.watch.polls(3);
        assert_eq!(telling.batches(), vec![1; batches + 1], "{table}");
    }
}

#[test]
fn a_corrected_story_is_sent_again_at_most_hourly() {
    let telling = Telling::new(Reply::ok("text/plain", KEY));
    let story = telling.publish();
    for round in 0..15 {
        telling.watch.polls(1);
        if round < 6 {
            telling.watch.paper.retitle(&story, &format!("The toll of the fire rises to {round}"));
        }
    }
    assert_eq!(telling.batches(), [1, 1]);
    let corrections = &telling.watch.exported(&story)["corrections"];
    assert_eq!([&corrections[0]["sent"], &corrections[5]["sent"]], ["2026-03-03T02:05:00Z"; 2]);
}
