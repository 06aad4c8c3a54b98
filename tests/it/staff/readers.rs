//! Who is told, in which language, and of which sources.

use serde_json::json;

use super::watched;
use crate::support::{DESKS, FEED, Folder, Paper, Reply, SITEMAP, Watch};

#[test]
fn a_site_has_its_language_a_recipient_a_level_and_the_digest_its_readers() {
    let mut watch = watched();
    watch.site()["language"] = json!("ko");
    watch.config["email"]["to"] =
        json!(["seo@herald.example", {"address": "night@herald.example", "level": "critical"}]);
    watch.config["digest"] = json!({"schedule": "0 11 * * *", "to": "editor@herald.example"});
    watch.paper.set(FEED, Reply::ok("application/xml", watch.paper.usual(FEED) + "stray"));
    watch.polls(3);
    watch.paper.set(SITEMAP, Reply::status(500));
    watch.polls(7);
    let mails = watch.mails();
    let to: Vec<_> = mails.iter().map(|mail| (mail.event(), mail.header("To"))).collect();
    let both = "night@herald.example, seo@herald.example";
    assert_eq!(to, [("opened", "seo@herald.example"), ("opened", both), ("digest", "editor@herald.example")]);
    assert!(mails.iter().all(|mail| mail.subject.contains(|c| ('가'..='힣').contains(&c))));
}

#[test]
fn a_warning_that_nobody_wants_goes_to_nobody() {
    let mut watch = watched();
    watch.config["email"]["to"] = json!([{"address": "night@herald.example", "level": "critical"}]);
    watch.paper.set(FEED, Reply::ok("application/xml", watch.paper.usual(FEED) + "stray"));
    watch.polls(4);
    assert_eq!((watch.incidents().len(), watch.mails().len(), &watch.status()["undelivered"]), (1, 0, &json!(0)));
}

#[test]
fn an_ignored_section_is_neither_watched_nor_suggested() {
    for discover in ["watch", "suggest"] {
        let mut watch = Watch::new();
        (watch.site()["categories"], watch.site()["discover"]) = (json!(DESKS[..1]), json!(discover));
        watch.poll();
        watch.paper.advance(60);
        watch.polls(2);
        watch.site()["ignore"] = json!([DESKS[2]]);
        watch.polls(1);
        let site = &watch.status()["sites"][0];
        let named = format!("{}{}", site["sources"], site["suggested"]);
        assert_eq!([DESKS[1], DESKS[2]].map(|desk| named.contains(desk)), [true, false], "{discover}");
    }
}

#[test]
fn init_adds_a_second_site_to_a_config_that_a_korean_editor_has_saved() {
    let (folder, first, second) = (Folder::new(), Paper::new(), Paper::new());
    let text = format!(
        "# 본지\r\nhttp: {{per_host_rate: 0}}\r\nsites:\r\n  - url: {}  # 첫째\r\n    feeds: [{FEED}]\r\n# 끝\r\n",
        first.origin
    );
    folder.write("newsmon.yaml", encoding_rs::EUC_KR.encode(&text).0);
    let add = |paper: &Paper| {
        folder.run(&["--now", &paper.now().to_rfc3339(), "init", &paper.origin, "--add", "--language", "ko"])
    };
    add(&second).ok();
    let after = folder.read("newsmon.yaml");
    assert!(text.lines().all(|line| after.contains(line)) && after.contains("    language: ko\r\n"), "{after}");
    assert!(folder.run(&["check-config"]).ok().contains(&second.origin));
    assert!(add(&second).refused().contains("has this site already"));
    assert_eq!(folder.read("newsmon.yaml"), after);
}
