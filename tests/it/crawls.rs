//! Access logs: what they show about crawlers, and the incidents that follow.

mod alerts;
mod dns_server;
mod nginx;
mod troubles;
mod verifying;
mod visits;

use std::io::Write;

use chrono::TimeDelta;
use serde_json::{Value, json};

use crate::support::{Moment, Watch};

const GOOGLEBOT: &str = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
const YETI: &str = "Mozilla/5.0 (compatible; Yeti/1.1; +https://naver.me/spd)";
const BROWSER: &str = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
/// In the list of Googlebot's addresses, and not in it.
const LISTED: &str = "192.0.2.10";
const STRANGER: &str = "203.0.113.77";

/// One line of a combined log.
#[derive(Clone, Copy)]
struct Hit<'a> {
    at: Moment,
    path: &'a str,
    address: &'a str,
    agent: &'a str,
    status: u16,
    referrer: &'a str,
    extra: &'a str,
}

impl<'a> Hit<'a> {
    fn googlebot(at: Moment, path: &'a str) -> Self {
        Self { at, path, address: LISTED, agent: GOOGLEBOT, status: 200, referrer: "-", extra: "" }
    }

    fn reader(at: Moment, path: &'a str) -> Self {
        Self { address: "198.51.100.201", agent: BROWSER, ..Self::googlebot(at, path) }
    }

    fn line(self) -> String {
        let Self { at, path, address, agent, status, referrer, extra } = self;
        let at = at.format("%d/%b/%Y:%H:%M:%S %z");
        format!("{address} - - [{at}] \"GET {path} HTTP/1.1\" {status} 512 \"{referrer}\" \"{agent}\"{extra}\n")
    }
}

fn minutes(count: i64) -> TimeDelta {
    TimeDelta::minutes(count)
}

/// With an empty `access.log`, and a file that lists Googlebot's addresses.
fn with_log(mut watch: Watch) -> Watch {
    watch.folder.write("google.json", r#"{"prefixes": [{"ipv4Prefix": "192.0.2.0/24"}]}"#);
    watch.folder.write("access.log", "");
    watch.config["crawlers"]["ranges"] = json!({"Googlebot": "google.json"});
    watch.site()["access_logs"] = json!("access.log");
    watch
}

fn append(watch: &Watch, text: &str) {
    let mut log = std::fs::File::options().append(true).open(watch.folder.path("access.log")).unwrap();
    log.write_all(text.as_bytes()).unwrap();
}

fn log<'a>(watch: &Watch, hits: impl IntoIterator<Item = Hit<'a>>) {
    append(watch, &hits.into_iter().map(Hit::line).collect::<String>());
}

fn crawls(watch: &Watch) -> Value {
    watch.run(&["crawls", "--json"]).json()
}

/// Null if it never came.
fn crawler(watch: &Watch, name: &str) -> Value {
    crawls(watch)["crawlers"].as_array().unwrap().iter().find(|row| row["name"] == name).cloned().unwrap_or_default()
}

/// Verified, unverified and impostors.
fn standings(watch: &Watch, name: &str) -> [u64; 3] {
    let row = crawler(watch, name);
    ["verified", "unverified", "impostors"].map(|key| row[key].as_u64().unwrap_or(0))
}

fn exported(watch: &Watch, path: &str) -> Value {
    let articles = watch.run(&["export", "--format", "json"]).json();
    articles.as_array().unwrap().iter().find(|row| row["url"] == watch.paper.url(path)).unwrap().clone()
}

fn time(at: Moment) -> Value {
    json!(at.to_utc().format("%FT%TZ").to_string())
}

/// Output as one line, so that wrapping does not matter.
fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_crawler_that_fetches_what_it_is_forbidden_is_marked() {
    let watch = with_log(Watch::new());
    watch.poll();
    let forbidden = Hit::googlebot(watch.paper.now() + minutes(1), "/admin/users");
    let hits = [
        forbidden,
        Hit { address: STRANGER, ..forbidden },
        Hit { status: 403, ..forbidden },
        Hit { at: forbidden.at - minutes(10), ..forbidden },
        Hit { agent: YETI, path: "/politics", ..forbidden },
    ];
    log(&watch, hits);
    watch.polls(1);
    assert_eq!(["Googlebot", "Yeti"].map(|name| crawler(&watch, name)["forbidden"].clone()), [1, 0]);
    assert!(watch.run(&["crawls"]).ok().contains("Googlebot fetched what robots.txt forbids it, such as /admin/users"));
}

#[test]
fn a_story_that_only_an_ai_crawler_has_fetched_is_not_crawled() {
    let mut watch = with_log(Watch::new());
    watch.poll();
    log(&watch, [Hit::reader(watch.paper.now(), "/")]);
    let story = watch.busy_polls(1).remove(0);
    log(&watch, [Hit { agent: "GPTBot/1.2", ..Hit::googlebot(watch.paper.now(), &story.path) }]);
    watch.polls(1);
    let url = watch.paper.url(&story.path);
    let dashboard = crate::reports::web::Dashboard::of(&mut watch);
    assert!(!dashboard.get("/stories").body.contains("GPTBot"));
    let page = dashboard.search(&url);
    assert!(page.contains("Fetched by GPTBot") && page.contains("no search engine fetching it"), "{page}");
}
