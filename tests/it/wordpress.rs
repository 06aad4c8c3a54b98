//! Real WordPress on loopback.

mod server;

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::json;

use self::server::WordPress;
use crate::support::{Folder, Run};

const SECTIONS: [&str; 2] = ["Politics", "Culture"];

/// newsmon and the newsroom, on a clock that began yesterday: WordPress holds back what is dated ahead.
struct Newsroom {
    site: WordPress,
    folder: Folder,
    now: DateTime<Utc>,
}

impl Newsroom {
    fn run(&self, args: &[&str]) -> Run {
        self.folder.run(&[&["--now", &self.now.to_rfc3339()], args].concat())
    }

    /// Each section publishes a story before each poll.
    fn work(&mut self, polls: usize) {
        for _ in 0..polls {
            self.site.publish(&SECTIONS, &[self.now + TimeDelta::minutes(4)]);
            self.now += TimeDelta::minutes(5);
            self.run(&["poll"]).ok();
        }
    }

    fn events(&self) -> Vec<String> {
        self.folder.mails_in("mail").iter().map(|mail| format!("{} {}", mail.event(), mail.kinds().join(","))).collect()
    }
}

#[test]
#[ignore = "needs WordPress, PHP and MariaDB"]
fn init_finds_the_sources_and_the_api_and_each_faulty_plugin_is_mailed_and_resolved() {
    let now = Utc::now() - TimeDelta::days(1);
    let mut newsroom = Newsroom { site: WordPress::start(), folder: Folder::new(), now };
    newsroom.site.publish(&SECTIONS, &(1..=5).map(|hours| now - TimeDelta::hours(hours)).collect::<Vec<_>>());
    newsroom.run(&["init", &newsroom.site.address, "--timezone", "UTC", "--language", "en"]).ok();
    let config = newsroom.folder.read("newsmon.yaml");
    for source in ["/feed/", "/wp-sitemap.xml", "/category/politics/", "/category/culture/", "/wp-json/"] {
        assert!(config.contains(source), "{config}");
    }
    let additions = "email: {from: newsmon@herald.example, to: [seo@herald.example]}
http: {per_host_rate: 0}
browser: 'off'
crawlers: {dns: false, ranges: {}}";
    newsroom.folder.write("newsmon.yaml", format!("{config}\n{additions}\n"));
    newsroom.run(&["poll"]).ok();
    newsroom.work(2);
    assert_eq!((newsroom.run(&["status"]).code, newsroom.run(&["audit"]).code), (0, 0));

    newsroom.site.set_plugin("add_filter('single_template', fn() => throw new Error('a missing widget'));");
    newsroom.work(3);
    assert_eq!((newsroom.events(), newsroom.run(&["status"]).code), (vec!["opened broken-articles".into()], 2));
    let text = newsroom.folder.mails_in("mail")[0].text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("server error 500") && text.contains("In WordPress, open Plugins"), "{text}");

    newsroom.site.set_plugin("");
    newsroom.work(3);
    assert_eq!(newsroom.events(), ["opened broken-articles", "resolved broken-articles"]);
    assert_eq!(newsroom.run(&["status"]).code, 0);

    newsroom.work(3);
    let listed =
        "defined('REST_REQUEST') || PHP_SAPI == 'cli' || $query->is_singular() ? $where : \"$where AND ID <= $last\"";
    let hiding = format!(
        "$last = {}; add_filter('posts_where', fn($where, $query) => {listed}, 10, 2);",
        newsroom.site.last_id()
    );
    newsroom.site.set_plugin(&hiding);
    newsroom.work(5);
    assert_eq!(newsroom.events()[2..], ["opened stale"]);
    let rows = newsroom.run(&["export", "--format", "json"]).json();
    let last = rows.as_array().unwrap().last().unwrap();
    assert!(last["announced"].is_string() && last["section"] == "Culture" && last["seen"] == json!({}), "{last}");
    newsroom.site.set_plugin("");
    newsroom.work(1);
    assert_eq!(newsroom.events()[3..], ["resolved stale"]);
}
