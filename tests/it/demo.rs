//! The demo, as a newcomer runs it.

use std::io::{Read, Write};
use std::net::TcpStream;

use crate::support::{Folder, Paper, Run, free_port, wait_for};

#[test]
fn the_demo_shows_a_witnessed_freeze_and_a_failed_feed_and_leaves_nothing_behind() {
    let (folder, proxy) = (Folder::new(), Paper::new());
    let said = Run::of(folder.command(&["demo"]).env("TMPDIR", folder.path("")).env("ALL_PROXY", &proxy.origin)).ok();
    let mut rest = said.as_str();
    for words in [
        "CDN gets stuck",
        "Subject:",
        "Age",
        "curl",
        "answering 503",
        "Subject:",
        "newsmon status",
        "Googlebot",
        "Resolved",
        "their own pages answer 404",
        "Story pages are broken",
        "Resolved",
        "A redesign goes live",
        "lost their snippet, canonical",
        "Resolved",
        "Published",
        "Fetched by Googlebot",
        "indexed by Google",
    ] {
        rest = &rest[rest.find(words).unwrap_or_else(|| panic!("{words} is not in its place:\n{said}"))..];
    }
    assert!(proxy.requests().is_empty());
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn the_demo_speaks_korean_on_a_sunday_too() {
    let said = Folder::new().run(&["--now", "2026-03-08T23:00:00+09:00", "demo", "--language", "ko"]).ok();
    assert!(said.matches("[한빛일보]").count() >= 3 && said.contains("정치"), "{said}");
}

#[test]
fn the_served_demo_opens_on_polled_history_and_a_freeze() {
    let (folder, port) = (Folder::new(), free_port());
    let mut demo = folder.spawn(&mut folder.command(&["demo", "--serve", "--days", "1", "--port", &port.to_string()]));
    // The port is taken at once, and answers when the history is ready.
    wait_for("the port", || TcpStream::connect(("127.0.0.1", port)).is_ok());
    let (mut stream, mut status) = (TcpStream::connect(("127.0.0.1", port)).unwrap(), String::new());
    write!(stream, "GET /api/status HTTP/1.0\r\nHost: 127.0.0.1:{port}\r\n\r\n").unwrap();
    stream.read_to_string(&mut status).unwrap();
    let status: serde_json::Value = serde_json::from_str(status.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert_eq!(status["sites"][0]["incidents"][0]["kind"], "stale", "{status}");

    let log = demo.log();
    let config = log.split_whitespace().find(|word| word.ends_with("newsmon.yaml")).unwrap();
    let articles = folder.run(&["--config", config, "export", "--format", "json"]).json();
    assert!(articles.as_array().unwrap().len() > 150);
    assert_eq!(demo.stop(), Some(0));
    assert!(!std::path::Path::new(config).exists());
}
