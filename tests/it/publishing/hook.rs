//! `POST /api/published`

use aws_lc_rs::hmac;
use serde_json::{Value, json};

use super::announced;
use crate::reports::web::Dashboard;
use crate::support::{Paper, Watch};

const CMS: &str = "Host: newsmon.herald.example\r\nAuthorization: Bearer made-up";

fn with_hook() -> (Watch, Dashboard) {
    let mut watch = announced(0);
    watch.site()["cms"] = json!({"token_env": "HERALD_TOKEN"});
    let dashboard = Dashboard::of(&mut watch);
    (watch, dashboard)
}

#[test]
fn a_call_is_on_disk_when_it_is_answered_and_may_be_repeated() {
    let (watch, mut dashboard) = with_hook();
    let story = watch.unlisted();
    let body = json!({"url": watch.paper.url(&story.path), "section": "정치", "follow": true}).to_string();
    for _ in 0..2 {
        let answer = dashboard.post("/api/published", CMS, &body);
        let until = serde_json::from_str::<Value>(&answer.body).unwrap()["followed_until"].clone();
        assert!(answer.status == 202 && until.as_str().unwrap().starts_with("2026-03-04T01:00"), "{}", answer.body);
    }
    dashboard.daemon.signal(rustix::process::Signal::KILL);
    dashboard.daemon.stop();
    watch.polls(1);
    assert_eq!(watch.exported(&story)["section"], "정치");
    assert_eq!(watch.status()["sites"][0]["followed"].as_array().unwrap().len(), 1);
}

#[test]
fn each_refusal_names_its_cause() {
    let (mut watch, other) = (announced(0), Paper::new());
    watch.site()["cms"] = json!({"token_env": "HERALD_TOKEN"});
    let sister = json!({"name": "sister", "url": other.url("/"), "feeds": ["/rss.xml"]});
    watch.config["sites"].as_array_mut().unwrap().push(sister);
    let dashboard = Dashboard::of(&mut watch);
    let of = |paper: &Paper| json!({"url": paper.url("/news/900001")}).to_string();
    for (headers, body, status, cause) in [
        ("Host: localhost", of(&watch.paper), 401, "missing or wrong"),
        ("Host: localhost\r\nAuthorization: Bearer made-u", of(&watch.paper), 401, "missing or wrong"),
        (CMS, of(&other), 403, "another site's address"),
        (CMS, "url=/news/1".into(), 400, "not JSON"),
        (CMS, " ".repeat((4 << 20) + 1), 413, "over 4 MiB"),
    ] {
        let answer = dashboard.post("/api/published", headers, &body);
        assert!(answer.status == status && answer.body.contains(cause), "{} {}", answer.status, answer.body);
    }
    assert_eq!(dashboard.post("/api/incidents/1/ack", CMS, "").status, 403, "the CMS's token opens nothing else");
    assert_eq!(watch.database().query_one("SELECT count(*) FROM inbox", [], |row| row.get::<_, u32>(0)), Ok(0));
}

#[test]
fn ghosts_webhook_is_taken_while_its_signature_is_fresh() {
    let (watch, dashboard) = with_hook();
    let story = watch.unlisted();
    let post = json!({"url": watch.paper.url(&story.path), "title": story.title, "status": "published", "html": "x".repeat(200_000)});
    let body = json!({"post": {"current": post, "previous": {}}}).to_string();
    let call = |minutes_ago: i64| {
        let millis = watch.paper.now().timestamp_millis() - minutes_ago * 60_000;
        let tag = hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, b"made-up"), format!("{body}{millis}").as_bytes());
        let digest: String = tag.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        dashboard.post(
            "/api/published",
            &format!("Host: localhost\r\nX-Ghost-Signature: sha256={digest}, t={millis}"),
            &body,
        )
    };
    let old = call(10);
    assert!(old.status == 401 && old.body.contains("clocks"), "{}", old.body);
    assert_eq!(call(0).status, 202);
    watch.polls(1);
    assert_eq!(watch.exported(&story)["title"], story.title);
}

#[test]
fn a_hook_that_is_never_called_is_told_of_after_a_day() {
    let (mut watch, _) = with_hook();
    watch.site()["interval"] = "2h".into();
    for _ in 0..14 {
        watch.paper.advance(115);
        watch.busy_polls(1);
    }
    assert_eq!(watch.incidents(), ["cannot-check"]);
    assert!(watch.mails()[0].text.contains("Check the CMS's webhook"));
    watch.announced_polls(1);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}
