use std::io::{Read, Write};
use std::net::TcpStream;
use std::process::Command;

use serde_json::{Value, json};

use super::{MARKUP, add_site, publish, watched};
use crate::support::{Daemon, Reply, Run, Watch, free_port, wait_for};

/// `newsmon serve`, on the paper's clock.
pub struct Dashboard {
    pub port: u16,
    pub daemon: Daemon,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Dashboard {
    pub fn of(watch: &mut Watch) -> Self {
        Self::on(watch, free_port(), "made-up")
    }

    /// `token` counts where the config names `HERALD_TOKEN`.
    pub fn on(watch: &mut Watch, port: u16, token: &str) -> Self {
        watch.config["web"]["listen"] = json!(format!("127.0.0.1:{port}"));
        let daemon = watch.folder.spawn(watch.command(&["serve"]).env("HERALD_TOKEN", token));
        wait_for("the dashboard", || daemon.log().contains("the dashboard is at"));
        Self { port, daemon }
    }

    pub fn get(&self, path: &str) -> Answer {
        self.ask(path, "Host: localhost")
    }

    pub fn ask(&self, path: &str, headers: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n"))
    }

    pub fn post(&self, path: &str, headers: &str, body: &str) -> Answer {
        let length = body.len();
        self.send(&format!(
            "POST {path} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n{body}"
        ))
    }

    fn send(&self, request: &str) -> Answer {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn search(&self, query: &str) -> String {
        self.get(&format!("/article?q={}", url::form_urlencoded::byte_serialize(query.as_bytes()).collect::<String>()))
            .body
    }
}

#[test]
fn before_the_first_poll_every_page_explains_itself() {
    let mut watch = Watch::new();
    let mut dashboard = Dashboard::of(&mut watch);
    for (path, status, words) in [
        ("/", 200, "Nothing has been polled yet."),
        ("/site?name=herald", 200, "This fills in after the first poll."),
        ("/article", 200, "No story has been seen yet."),
        ("/stories", 200, "No new story matches."),
        ("/findings", 200, "Not audited yet: herald."),
        ("/incident?id=1", 404, "There is no such incident."),
        ("/incident?id=x", 400, "incomplete or mistyped"),
        ("/site", 400, "incomplete or mistyped"),
        ("/stories?day=yesterday", 400, "incomplete or mistyped"),
        ("/stories.csv?site=nobody", 404, "There is no such page."),
        ("/site?name=nobody", 404, "There is no such page."),
        ("/healthz", 503, "not current"),
    ] {
        let answer = dashboard.get(path);
        assert!(answer.status == status && answer.body.contains(words), "{path}: {}", answer.body);
    }
    watch.poll();
    assert_eq!(dashboard.get("/healthz").status, 200);
    assert_eq!(dashboard.daemon.stop(), Some(0));
}

#[test]
fn the_api_and_the_metrics_give_the_figures_of_status() {
    let mut watch = watched();
    watch.busy_polls(2);
    add_site(&mut watch, "a \"new\" site");
    let dashboard = Dashboard::of(&mut watch);
    assert_eq!(serde_json::from_str::<Value>(&dashboard.get("/api/status").body).unwrap(), watch.status());
    let metrics = dashboard.get("/metrics").body;
    assert!(metrics.contains(r#"newsmon_channel_median_delay_seconds{site="herald",channel="feed"} 180"#), "{metrics}");
    assert!(metrics.contains(r#"newsmon_site_state{site="a \"new\" site",state="unknown"} 1"#));
    assert_eq!(dashboard.get("/healthz").status, 503);
}

#[test]
fn an_article_is_found_by_any_spelling_or_by_its_headline_without_a_request() {
    let mut watch = watched();
    let story = publish(&watch, "/politics", MARKUP);
    watch.polls(1);
    let (dashboard, requests) = (Dashboard::of(&mut watch), watch.paper.requests().len());
    let pasted = watch.paper.url(&story.path).replace("http://", "") + "?utm_source=chat#top";
    let page = dashboard.search(&pasted);
    assert!(
        page.contains("within 4 min of publication") && page.contains("&lt;img") && !page.contains("<img"),
        "{page}"
    );
    assert_eq!(dashboard.search("속보 ONERROR").matches("href=\"article?q=").count(), 1);
    let url = watch.paper.url(&story.path);
    for query in
        [format!("{url}?kakao_from=main"), format!("Worth a read:{url}."), format!("https://s.example/url?q={url}")]
    {
        assert!(dashboard.search(&query).contains("within 4 min of publication"), "{query}");
    }
    assert!(dashboard.search(&watch.paper.url("/never/listed")).contains("no record of this address"));
    for query in ["속%보", &story.path[7..], "\"><img src=y>'"] {
        let page = dashboard.search(query);
        assert!(page.contains("has those words in its headline") && !page.contains("<img"), "{query}");
    }
    assert_eq!(watch.paper.requests().len(), requests);
}

#[test]
fn without_a_token_another_host_name_is_refused() {
    let mut watch = watched();
    let dashboard = Dashboard::of(&mut watch);
    assert_eq!(dashboard.ask("/api/status", "Host: rebound.example").status, 403);
    assert!(dashboard.get("/").head.contains("content-security-policy: default-src 'none'"));
}

#[test]
fn a_token_guards_everything_but_the_health_check() {
    let mut watch = watched();
    watch.config["web"] = json!({"token_env": "HERALD_TOKEN"});
    let dashboard = Dashboard::of(&mut watch);
    for path in
        ["/", "/site?name=herald", "/article", "/stories", "/stories.csv", "/findings", "/api/status", "/metrics"]
    {
        let status =
            |token| dashboard.ask(path, &format!("Host: wall.example\r\nAuthorization: Bearer {token}")).status;
        assert_eq!((dashboard.get(path).status, status("wrong"), status("made-up")), (401, 401, 200), "{path}");
    }
    assert_eq!((dashboard.get("/healthz").status, dashboard.get("/incident?id=1").status), (200, 401));
    let refusal = dashboard.ask("/", "Host: localhost\r\nAccept: text/html");
    assert!(
        refusal.head.contains("www-authenticate") && refusal.body.contains("<h1") && !refusal.body.contains("herald")
    );
    assert!(watch.run(&["serve"]).refused().contains("HERALD_TOKEN"));
}

#[test]
#[ignore = "needs promtool"]
fn promtool_accepts_the_metrics_and_the_example_rules() {
    let mut watch = Watch::new();
    watch.site()["name"] = json!(r#"헤럴드 "1\2""#);
    watch.paper.set("/economy", Reply::status(500));
    watch.busy_polls(3);
    let metrics = Dashboard::of(&mut watch).get("/metrics").body;
    watch.folder.write("metrics", &metrics);
    let input = std::fs::File::open(watch.folder.path("metrics")).unwrap();
    Run::of(Command::new("promtool").args(["check", "metrics"]).stdin(input)).ok();

    let rules = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/prometheus-rules.yml");
    Run::of(Command::new("promtool").args(["check", "rules", rules])).ok();
    for name in regex::Regex::new(r"newsmon_\w+").unwrap().find_iter(&std::fs::read_to_string(rules).unwrap()) {
        assert!(metrics.contains(&format!("# TYPE {} ", name.as_str())), "no metric {}", name.as_str());
    }
}
