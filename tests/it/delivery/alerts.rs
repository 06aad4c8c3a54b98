//! What staff get: real alerts in mail and chat, and what they see when none can leave.

use serde_json::{Value, json};

use super::break_a_page;
use crate::support::{FEED, Paper, Reply, Watch, free_port};

const FORMATS: [&str; 8] = ["json", "slack", "teams", "google-chat", "discord", "telegram", "jandi", "dooray"];

/// A webhook of each format, at `/FORMAT`.
fn with_every_service(watch: &mut Watch) -> Paper {
    let receiver = Paper::new();
    receiver.set("*", Reply::status(204));
    let hook = |format| {
        let chat_id = (format == "telegram").then_some("-1001");
        json!({"url": receiver.url(&format!("/{format}")), "format": format, "chat_id": chat_id})
    };
    watch.config["webhooks"] = json!(FORMATS.map(hook));
    receiver
}

#[test]
fn test_email_tries_every_webhook_whatever_becomes_of_the_mail() {
    let mut watch = Watch::new();
    let receiver = with_every_service(&mut watch);
    watch.config["webhooks"][1]["level"] = json!("critical");
    assert_eq!(watch.run(&["test-email"]).ok().matches("took the test message").count(), FORMATS.len());
    assert_eq!(receiver.requests_for("/json")[0].body, r#"{"event":"test","site":"herald","incidents":[]}"#);

    watch.config["email"]["smtp"] = json!({"host": "127.0.0.1", "port": free_port(), "tls": "none"});
    receiver.set("/slack", Reply::status(403).body("invalid_token"));
    let run = watch.run(&["test-email"]);
    assert_eq!(run.stdout.matches("took the test message").count(), FORMATS.len() - 1);
    let said = run.refused();
    assert!(said.contains("connection refused"), "{said}");
    assert!(said.contains("webhook 2 (slack, 127.0.0.1): it answered 403 \"invalid_token\""), "{said}");
}

#[test]
fn an_alert_links_its_page_and_shows_hangul_in_mail_and_in_every_chat() {
    let mut watch = Watch::new();
    let receiver = with_every_service(&mut watch);
    watch.config["web"] = json!({"listen": "127.0.0.1:0", "public_url": "https://monitor.example/watch"});
    watch.site()["categories"] = json!((0..12).map(|number| format!("/정치{number}")).collect::<Vec<_>>());
    watch.polls(3);
    let page = "https://monitor.example/watch/incident?id=1";
    let [mail] = &watch.mails()[..] else { panic!("one mail") };
    assert!(mail.text.contains(page) && mail.text.contains(&watch.paper.url("/정치11")), "{}", mail.text);
    let more = mail.html.split("<a ").find(|link| link.contains(">and 2 more</a>"));
    assert!(more.is_some_and(|link| link.contains(page)), "{}", mail.html);
    for format in &FORMATS[1..] {
        let [seen] = &receiver.requests_for(&format!("/{format}"))[..] else { panic!("one message for {format}") };
        assert!(seen.body.contains(page) && seen.body.contains(&watch.paper.url("/정치0")), "{}", seen.body);
    }
}

#[test]
fn a_critical_webhook_is_spared_the_warning_that_shares_a_notice() {
    let mut watch = Watch::new();
    let receiver = with_every_service(&mut watch);
    (watch.config["webhooks"][0]["level"], watch.config["webhooks"][1]["level"]) =
        (json!("critical"), json!("critical"));
    watch.poll();
    watch
        .paper
        .set(FEED, Reply::ok("application/rss+xml", watch.paper.usual(FEED).replacen("<title>", "<title>Q&A ", 1)));
    watch.paper.set("/sports", Reply::status(500));
    watch.polls(3);
    assert_eq!(watch.mails()[0].kinds(), ["server-error", "malformed"]);
    let tells = |format: &str, path| receiver.requests_for(&format!("/{format}"))[0].body.contains(path);
    let told = ["json", "slack", "jandi"].map(|format| (tells(format, "/sports"), tells(format, FEED)));
    assert_eq!(told, [(true, false), (true, false), (true, true)]);
}

#[test]
fn an_outage_of_delivery_shows_in_status_stops_the_heartbeat_and_ends_in_one_summary() {
    let (mut watch, outside) = (Watch::new(), Paper::new());
    outside.set("*", Reply::status(200));
    watch.config["heartbeat"] = json!(outside.url("/ping"));
    watch.config["email"]["smtp"] = json!({"host": "127.0.0.1", "port": free_port(), "tls": "none"});
    for _ in 0..2 {
        break_a_page(&watch);
        watch.paper.mend("/sports");
        watch.polls(2);
    }
    watch.polls(3);
    assert_eq!(watch.run(&["status"]).code, 0);
    let beats = outside.requests().len();
    watch.paper.advance(30);
    watch.poll();
    assert_eq!((watch.run(&["status"]).code > 0, outside.requests().len()), (true, beats));

    watch.config["email"]["smtp"] = Value::Null;
    watch.poll();
    assert_eq!((watch.run(&["status"]).code, outside.requests().len()), (0, beats + 1));
    let [mail] = &watch.mails()[..] else { panic!("one mail") };
    assert_eq!((mail.event(), mail.kinds()), ("summary", vec!["server-error"]));
    assert!(mail.text.contains("Server errors: /sports ("), "{}", mail.text);
}

#[test]
fn mute_never_repeats_a_password() {
    let watch = Watch::new();
    watch.poll();
    let with = |login: &str, path: &str| watch.paper.url(path).replace("://", &format!("://{login}@"));
    for typed in [with("desk:hunter2", "/sports"), with("desk:hunter2/#@x", "/sports")] {
        let said = watch.run(&["mute", &typed, "--for", "1h"]).ok();
        assert!(said.contains(&watch.paper.url("/sports")) && !said.contains("hunter2"), "{said}");
    }
    for typed in [with("desk:hunter2", "/nowhere"), with("hunter2", "/nowhere"), "desk:hunter2@other.example".into()] {
        let said = watch.run(&["unmute", &typed]).refused();
        assert!(said.contains("is no site or source") && !said.contains("hunter2"), "{said}");
    }
}

#[test]
fn a_source_that_newsmon_found_can_be_muted() {
    let mut watch = Watch::new();
    (watch.site()["categories"], watch.site()["discover"]) = (json!(["/politics", "/economy"]), json!("watch"));
    watch.poll();
    watch.paper.advance(60);
    watch.polls(2);
    break_a_page(&watch);
    assert!(watch.run(&["mute", "/sports", "--for", "2h"]).ok().contains("/sports"));
    assert_eq!(watch.status()["sites"][0]["incidents"][0]["muted"], true);
}
