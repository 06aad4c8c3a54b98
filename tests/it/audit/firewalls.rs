//! What newsmon could not see is neither sound nor the site's fault.

use serde_json::json;

use super::{NOINDEX, ROBOTS, watched};
use crate::support::{FEED, Paper, Reply, Seen, Watch};

fn vercel() -> Reply {
    Reply::status(429).header("x-vercel-mitigated", "challenge")
}

fn anubis() -> Reply {
    Reply::html(format!(r#"<html>{NOINDEX}<title>Wait</title><script id="anubis_challenge">{{}}</script>"#))
}

impl Watch {
    fn steps(&self) -> [String; 4] {
        let steps = &self.status()["sites"][0]["steps"];
        ["listed", "page", "crawled", "indexed"].map(|step| steps[step].as_str().unwrap().into())
    }
}

#[test]
fn challenged_stories_are_told_as_unseen_and_read_once_the_firewall_lets_newsmon_in() {
    let watch = watched();
    assert_eq!(watch.steps(), ["ok", "ok", "not-checked", "not-checked"]);
    let stories = watch.harmed_polls(2, |_, _| Some(anubis()));
    assert_eq!((watch.incidents(), &*watch.steps()[1]), (vec![], "cannot-check"));
    assert!(watch.run(&["status"]).ok().contains("not all could be checked"));
    watch.polls(12);
    assert_eq!(watch.incidents(), ["cannot-check"]);
    let mail = watch.mail_text(0);
    assert!(mail.contains("Anubis") && mail.contains("secret header") && !mail.contains("noindex"), "{mail}");
    assert!(watch.paper.requests_for(&stories[0].path).len() <= 7, "the tries grow further apart");

    watch.mend_all(&stories);
    watch.run(&["recheck", "1"]).ok();
    watch.polls(2);
    assert_eq!((watch.events(), &*watch.steps()[1]), (vec!["opened".into(), "resolved".into()], "ok"));
    let rows = watch.run(&["export", "--format", "json"]).json();
    assert!(rows.as_array().unwrap().iter().all(|row| row["arrival"] != "new" || row["section"].is_string()), "{rows}");
}

#[test]
fn a_challenge_on_a_source_names_its_firewall_and_shuts_no_crawler_out() {
    let watch = watched();
    watch.paper.set(FEED, vercel());
    watch.paper.set("/sports", anubis());
    watch.polls(3);
    assert_eq!(watch.incidents(), [format!("broken-source {FEED}"), "broken-source /sports".into()]);
    assert!(watch.mail_text(0).contains("Vercel") && watch.mail_text(0).contains("Anubis"), "{}", watch.mail_text(0));
    assert_eq!(watch.steps()[0], "cannot-check");
    assert_eq!(watch.audit(), [format!("challenged {FEED}"), "challenged /sports".into()]);
}

#[test]
fn a_challenge_on_robots_txt_leaves_what_was_known_of_it() {
    let watch = watched();
    watch.paper.set(ROBOTS, Reply::status(503));
    watch.polls(6);
    watch.paper.set(ROBOTS, Reply::status(403).header("cf-mitigated", "challenge"));
    watch.polls(14);
    assert_eq!(watch.incidents(), ["blocked", "cannot-check"]);
    assert!(watch.run(&["robots", &watch.paper.url("/"), "--agent", "Googlebot"]).refused().contains("Cloudflare"));
}

#[test]
fn a_site_that_has_moved_is_told_to_change_its_url() {
    let (watch, new) = (watched(), Paper::new());
    let origin = new.origin.clone();
    watch.paper.script("*", move |seen| Reply::redirect(301, &format!("{origin}{}", seen.path)));
    for _ in 0..16 {
        new.newsroom().now = watch.paper.now();
        new.publish("/politics", 0);
        watch.polls(1);
    }
    assert!(watch.incidents().contains(&"cannot-check".into()), "{:?}", watch.incidents());
    let status = watch.run(&["status"]).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(status.contains(&format!("`url` in the config to {}", new.origin)), "{status}");
}

#[test]
fn logs_that_have_given_nothing_for_a_day_are_told() {
    let mut watch = watched();
    watch.site()["access_logs"] = json!(["missing.log"]);
    watch.polls(1);
    assert_eq!((watch.incidents(), &*watch.steps()[2]), (vec![], "cannot-check"));
    for _ in 0..2 {
        watch.paper.advance(25 * 60);
        watch.busy_polls(1);
    }
    assert_eq!(watch.incidents(), ["cannot-check"]);
    assert!(watch.mail_text(0).contains("missing.log"));
}

#[test]
fn init_names_the_firewall_and_keeps_the_header_that_passes_it() {
    let watch = Watch::new();
    for path in ["/", "/politics", FEED] {
        let page = Reply::html(watch.paper.usual(path));
        let passes = |seen: &Seen| seen.headers.get("x-key").is_some_and(|key| key == "007");
        watch.paper.script(path, move |seen| if passes(seen) { page.clone() } else { vercel() });
    }
    watch.paper.set("*", vercel());
    let init = |more: &[&str]| watch.run(&[&["--config", "new.yaml", "init", &watch.paper.origin], more].concat());
    let refusal = init(&[]).refused();
    assert!(refusal.contains("Vercel") && refusal.contains("--header"), "{refusal}");
    assert!(!init(&["--header", "X-Key 007"]).refused().contains("007"));
    assert!(!init(&["--header", "X-Key: 007"]).ok().contains("007"));
    assert!(std::fs::read_to_string(watch.folder.path("new.yaml")).unwrap().contains(r#"X-Key: "007""#));
}

#[test]
fn a_finding_stands_until_its_place_is_seen_sound() {
    let mut watch = watched();
    let story = watch.story();
    watch.add_to_head(&story, r#"<link rel="canonical" href="/elsewhere">"#);
    watch.edit(FEED, |xml| xml.replace("+0900</pubDate>", "</pubDate>"));
    watch.site()["interval"] = json!("1d");
    let standing = || {
        watch.paper.advance(25 * 60);
        watch.poll();
        let findings = watch.status()["sites"][0]["findings"].clone();
        let causes = findings.as_array().unwrap().iter().map(|it| it["cause"].as_str().unwrap().to_owned());
        causes.filter(|cause| ["feed-bad-date", "canonicals-disagree"].contains(&cause.as_str())).count()
    };
    assert_eq!(standing(), 2);
    for _ in 0..30 {
        watch.story();
    }
    watch.paper.set(FEED, Reply::status(503));
    assert_eq!(standing(), 2, "the feed could not be read, and the story has left the sample");
    watch.paper.mend(FEED);
    watch.paper.mend(&story);
    assert_eq!(standing(), 0);
}
