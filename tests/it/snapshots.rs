//! Every report of the demo's two weeks, word for word. After a change that is meant, run these tests with
//! `INSTA_UPDATE=always` and read the diff.

use std::io::{Read, Write};
use std::net::TcpStream;

use regex::Regex;

use crate::support::{DESKS, FEED, Folder, Mail, Paper, Reply, Run, SITEMAP, Watch, free_port, wait_for};

/// A Tuesday afternoon in Seoul.
const NOW: &str = "2026-03-17T15:00:00+09:00";

/// What differs from run to run: ports, response times, message ids and scratch folders.
fn steady(text: &str) -> String {
    let varying = [
        (r"(127\.0\.0\.1(?::|%3A))\d{5}", "${1}00000"),
        (r"(127\.0\.0\.1 in )\d+ m?s", "${1}1 ms"),
        (r"\d+(ms|초) 소요", "1ms 소요"),
        (r"<[^<>@ ]+@herald\.example>", "<id@herald.example>"),
        (r"\s+/\S*/mail\b", " FOLDER/mail"),
        (r"\r\n", "\n"),
    ];
    varying
        .iter()
        .fold(text.into(), |text, (pattern, with)| Regex::new(pattern).unwrap().replace_all(&text, *with).into())
}

fn set_response_times(database: &std::path::Path) {
    let sql = "UPDATE poll_hours SET millis = answered * (100 + source_id * 10 + hour / 3600 % 7)";
    rusqlite::Connection::open(database).unwrap().execute(sql, []).unwrap();
}

#[track_caller]
fn pin(group: &str, name: &str, text: &str) {
    insta::with_settings!({prepend_module_to_snapshot => false, omit_expression => true}, {
        insta::assert_snapshot!(format!("{group}-{name}"), steady(text));
    });
}

fn run(folder: &Folder, args: &[&str]) -> String {
    let run = Run::of(folder.command(&[&["--now", NOW], args].concat()).env("TZ", "Asia/Seoul"));
    format!("{}{}[exit {}]", run.stdout, run.stderr, run.code)
}

fn mails(mails: &[Mail]) -> String {
    let names = ["Date", "X-Newsmon-Event", "X-Newsmon-Kind"];
    let mail = |mail: &Mail| {
        format!("{}\n{}\n\n{}\n", names.map(|name| mail.header(name)).join("\n"), mail.subject, mail.text)
    };
    mails.iter().map(mail).collect::<Vec<_>>().join("\n========\n")
}

fn get(port: u16, path: &str) -> String {
    let (mut socket, mut answer) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    write!(socket, "GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").unwrap();
    socket.read_to_string(&mut answer).unwrap();
    let (head, body) = answer.split_once("\r\n\r\n").unwrap();
    assert!(head.contains(" 200 "), "{path}: {head}");
    body.into()
}

fn two_weeks(language: &str) {
    let folder = Folder::new();
    assert_eq!(run(&folder, &["demo", "--language", language, "--save", "demo"]), "[exit 0]");
    let report = |args: &[&str]| run(&folder, &[&["--config", "demo/newsmon.yaml"], args].concat());
    set_response_times(&folder.path("demo/newsmon.db"));
    let sent = folder.mails_in("demo/mail");
    pin(language, "mails", &mails(&sent));
    pin(language, "mail-html", &sent.last().unwrap().html);
    for (name, args) in [
        ("status", &["status"][..]),
        ("status-json", &["status", "--json"]),
        ("digest", &["digest"]),
        ("digest-html", &["digest", "--format", "html"]),
        ("digest-json", &["digest", "--format", "json"]),
        ("crawls", &["crawls"]),
        ("crawls-json", &["crawls", "--json"]),
        ("export-json", &["export", "--since", "30m"]),
        ("export-csv", &["export", "--since", "3h", "--format", "csv"]),
    ] {
        pin(language, name, &report(args));
    }
    let everything = steady(&report(&["export", "--format", "csv"]));
    let hash = xxhash_rust::xxh3::xxh3_64(everything.as_bytes());
    pin(language, "export-whole", &format!("{} lines, {hash:x}", everything.lines().count()));

    let (port, config) = (free_port(), folder.read("demo/newsmon.yaml"));
    folder
        .write("demo/newsmon.yaml", config.replacen('{', &format!(r#"{{"web": {{"listen": "127.0.0.1:{port}"}},"#), 1));
    let _server = folder.spawn(&mut folder.command(&["--now", NOW, "--config", "demo/newsmon.yaml", "serve"]));
    wait_for("the dashboard", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    let mut linked = get(port, "/");
    pin(language, "page-overview", &linked);
    pin(language, "metrics", &get(port, "/metrics"));
    for route in ["site", "findings", "stories", "incident", "incident.csv", "article"] {
        let link = Regex::new(&format!(r##"href="/?({route}(\?[^"#]*)?)["#]"##)).unwrap();
        let path = link.captures(&linked).unwrap_or_else(|| panic!("no link to {route}"))[1].replace("&amp;", "&");
        let page = get(port, &format!("/{path}"));
        pin(language, &format!("page-{route}"), &page);
        linked += &page;
    }
}

/// The demo's site is sound, so the audit's words are pinned on one that is not.
fn faulty_site(language: &str) {
    let mut watch = Watch::new();
    watch.config["language"] = language.into();
    watch.poll();
    watch.paper.set("/robots.txt", Reply::ok("text/plain", "User-agent: Yeti\nDisallow: /sports\nNoindex: /old\n"));
    watch.paper.set(SITEMAP, Reply::ok("application/xml", watch.paper.usual(SITEMAP).replace("</urlset>", "")));
    watch.paper.set(FEED, Reply::redirect(302, "/login"));
    let mut last = String::new();
    for _ in 0..22 {
        last = watch.paper.publish(DESKS[0], 0).path;
        let tags = r#"<meta name="robots" content="noindex"><title>"#;
        watch.paper.set(&last, Reply::html(watch.paper.usual(&last).replacen("<title>", tags, 1)));
        watch.polls(1);
    }
    set_response_times(&watch.folder.path("newsmon.db"));
    pin(language, "faulty-mails", &mails(&watch.mails()));
    let (story, section) = (watch.paper.url(&last), watch.paper.url("/sports"));
    for (name, args) in [
        ("audit", &["audit"][..]),
        ("audit-json", &["audit", "--json"]),
        ("explain", &["explain", &story]),
        ("explain-json", &["explain", &story, "--json"]),
        ("status", &["status"]),
        ("status-json", &["status", "--json"]),
        ("digest", &["digest"]),
        ("robots", &["robots", &section, "--agent", "Yeti"]),
        ("links", &["links", &section, "--why"]),
    ] {
        pin(language, &format!("faulty-{name}"), &watch.run(args).stdout);
    }
}

/// The commands that need no history.
fn first_look(language: &str) {
    let mut watch = Watch::new();
    watch.config["language"] = language.into();
    let story = watch.paper.url(&watch.paper.publish(DESKS[0], 0).path);
    watch.paper.set(SITEMAP, Reply::status(404));
    let index = "<sitemapindex><sitemap><loc>/a.xml</loc><lastmod>2026-03-01T10:00:00Z</lastmod></sitemap>";
    watch.paper.set("/index.xml", Reply::ok("application/xml", format!("{index}<sitemap><loc>/b.xml</loc></sitemap>")));
    let [section, feed, index] = [DESKS[0], FEED, "/index.xml"].map(|path| watch.paper.url(path));
    let commands = [
        &["--config", "new.yaml", "init", &watch.paper.origin, "--language", language][..],
        &["explain", &story],
        &["explain", &story, "--json"],
        &["links", &section],
        &["links", &section, "--json"],
        &["links", &feed],
        &["links", &index],
        &["robots", &section, "--agent", "Naverbot"],
        &["robots", &section, "--agent", "Naverbot", "--json"],
        &["audit"],
    ];
    pin(language, "first-look", &commands.map(|args| watch.run(args).stdout).join("========\n"));
}

/// What a released version stored is shown before and after the upgrade, and what it queued is delivered.
fn released_database(name: &str, database: &[u8], port: u16, now: &str) {
    // It stands in for the site and for the webhooks, as their proxy.
    let (folder, proxy) = (Folder::new(), Paper::new());
    proxy.set("*", Reply::status(503));
    proxy.set("/chat", Reply::status(200));
    proxy.set("/json", Reply::status(200));
    let config = serde_json::json!({
        "timezone": "Asia/Seoul",
        "http": {"per_host_rate": 0},
        "email": {"from": "newsmon@herald.example", "to": "seo@herald.example"},
        "webhooks": [{"url": "http://127.0.0.1:1/chat", "format": "slack"}, "http://127.0.0.1:1/json"],
        "sites": [{
            "name": "herald",
            "url": format!("http://127.0.0.1:{port}/"),
            "interval": "5m",
            "categories": DESKS,
            "feeds": FEED,
            "sitemaps": SITEMAP,
        }],
    });
    folder.write("newsmon.yaml", config.to_string());
    folder.write("newsmon.db", database);
    let run =
        |args: &[&str]| Run::of(folder.command(&[&["--now", now], args].concat()).env("HTTP_PROXY", &proxy.origin));
    let reports = [&["status"][..], &["digest"], &["crawls"], &["export", "--format", "csv"]];
    pin(name, "reports", &reports.map(|args| run(args).stdout).join("\n========\n"));

    let poll = run(&["poll"]);
    assert!(poll.code == 0 && !poll.stderr.contains("unreadable"), "{}", poll.stderr);
    let posts = ["/chat", "/json"].iter().flat_map(|path| proxy.requests_for(path)).map(|seen| seen.body + "\n");
    pin(name, "delivered", &(mails(&folder.mails_in("mail")) + &posts.collect::<String>()));
    pin(name, "upgraded", &run(&["status"]).stdout);
}

#[test]
fn released_databases() {
    released_database("schema-4", include_bytes!("../fixtures/schema-4.db"), 32935, "2026-03-03T11:45:00+09:00");
    released_database("schema-11", include_bytes!("../fixtures/schema-11.db"), 40591, "2026-03-03T12:45:00+09:00");
}

#[test]
fn two_weeks_in_english() {
    two_weeks("en");
}

#[test]
fn two_weeks_in_korean() {
    two_weeks("ko");
}

#[test]
fn the_tour() {
    for language in ["en", "ko"] {
        pin(language, "tour", &run(&Folder::new(), &["demo", "--language", language]));
    }
}

#[test]
fn a_faulty_site() {
    faulty_site("en");
    faulty_site("ko");
}

#[test]
fn a_first_look() {
    first_look("en");
    first_look("ko");
}
