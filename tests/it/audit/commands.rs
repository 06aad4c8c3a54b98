//! What the three commands print, and how they end.

use serde_json::json;

use super::{NOINDEX, ROBOTS};
use crate::support::{FEED, Folder, Reply, Watch, free_port};

#[test]
fn robots_names_the_deciding_line_without_a_config() {
    let folder = Folder::new();
    folder.write("robots.txt", "User-agent: *\nAllow: /\n\nUser-agent: msnbot\nUser-agent: NaverBot\nDisallow: /정치");
    let ask =
        |agent| folder.run(&["robots", "herald.example/정치/1", "--agent", agent, "--file", "robots.txt", "--json"]);
    let expected = json!({"agent": "bingbot", "purpose": "search", "allowed": false, "line": 6, "rule": "Disallow: /정치", "group": "msnbot", "confirmed": true});
    assert_eq!((ask("bingbot").json(), ask("bingbot").code), (expected, 1));
    assert_eq!(
        ["Yeti", "NaverBot", "Unheard", "Mozilla/5.0 (compatible; bingbot/2.0)"].map(|it| ask(it).code),
        [0, 1, 0, 1]
    );
    assert!(
        folder.run(&["robots", "herald.example", "--agent", "Yeti", "--file", "nowhere"]).refused().contains("nowhere")
    );
}

#[test]
fn robots_goes_by_the_status_of_the_file() {
    let watch = Watch::new();
    for (status, agent, code) in [(404, "Yeti", 0), (503, "Yeti", 1), (429, "Googlebot", 1), (429, "Yeti", 0)] {
        watch.paper.set(ROBOTS, Reply::status(status));
        let run = watch.run(&["robots", &watch.paper.url("/a"), "--agent", agent]);
        assert_eq!((run.code, run.stdout.contains(&format!("status {status}"))), (code, true), "{run:?}");
    }
    let closed = format!("http://127.0.0.1:{}/", free_port());
    assert!(watch.run(&["robots", &closed, "--agent", "Yeti"]).refused().contains("/robots.txt"));
}

#[test]
fn audit_groups_by_cause_worst_first_in_either_language_under_its_own_name() {
    let mut watch = Watch::new();
    watch.set_robots("User-agent: *\nDisallow: /");
    watch.add_to_head("/sports", "<meta name=robots content=noarchive><script>1</script>");
    watch.add_to_head(&watch.story(), "<script>1</script>");
    let run = watch.run(&["audit"]);
    let places = ["ERROR robots.txt forbids", "line 2, “Disallow: /”", "Fix:", "NOTE A rule", "NOTE Not checked"];
    assert!(places.map(|part| run.stdout.find(part).expect(part)).is_sorted(), "{}", run.stdout);
    assert!(run.code == 1 && run.stdout.matches("Disallow: /").count() == 1, "{}", run.stdout);
    watch.config["language"] = json!("ko");
    assert!(watch.run(&["audit"]).stdout.contains("오류 robots.txt가 이 주소의 수집을 막고 있습니다"));
    assert_eq!(watch.run(&["audit", "--json"]).json()["findings"][0]["code"], "robots-disallow");
    assert!(watch.paper.requests().iter().all(|seen| seen.headers["user-agent"].as_bytes().starts_with(b"newsmon/")));
    assert!(!watch.folder.path("newsmon.db").exists());
}

#[test]
fn explain_gives_the_history_and_the_findings_for_a_pasted_url() {
    let watch = Watch::new();
    watch.poll();
    watch.paper.freeze(FEED);
    let path = watch.busy_polls(1).remove(0).path;
    watch.add_to_head(&path, &NOINDEX.replace("robots", "googlebot"));
    let pasted = watch.paper.url(&format!("{path}?fbclid=abc#top"));
    let told = watch.run(&["explain", &pasted, "--json"]).json();
    assert_eq!((&told["seen"]["category"]["delay_max"], &told["seen"]["feed"]), (&json!(180), &json!(null)));
    assert_eq!(watch.found_in(&told), [format!("noindex {path} Googlebot")]);
    let text = watch.run(&["explain", &pasted]).ok();
    for part in ["reason: A noindex rule keeps the page out of search (Googlebot)", "Googlebot  shut out"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn explain_needs_neither_history_nor_a_config() {
    let watch = Watch::new();
    let path = watch.story();
    let text = watch.run(&["explain", &watch.paper.url(&path)]).ok();
    assert!(
        text.contains("no record") && text.contains("Listed now in the feed") && text.contains("Published"),
        "{text}"
    );

    watch.paper.set("/draft", Reply::html("<title>A draft</title><p>Text</p>"));
    let told = watch.run(&["explain", &watch.paper.url("/draft"), "--json"]).json();
    assert_eq!((&told["title"], &told["seen"], watch.found_in(&told)), (&json!("A draft"), &json!({}), vec![]));
    assert!(told["reason"].as_str().unwrap().starts_with("No watched category"), "{told}");

    let told = Folder::new().run(&["explain", &watch.paper.url("/gone"), "--json"]).json();
    assert_eq!((&told["site"], watch.found_in(&told)), (&json!(null), vec!["error-status /gone".into()]));
}

#[test]
fn explain_follows_a_shortlink_and_names_the_frozen_section() {
    let watch = super::watched();
    watch.busy_polls(8);
    watch.paper.freeze("/sports");
    let story = watch.busy_polls(6).remove(2);
    watch.paper.script("/", {
        let path = story.path.clone();
        move |seen| if seen.query.is_some() { Reply::redirect(301, &path) } else { Reply::html("<p>Home</p>") }
    });
    let told = watch.run(&["explain", &watch.paper.url("/?p=200"), "--json"]).json();
    assert_eq!((&told["url"], &told["section"]), (&json!(watch.paper.url(&story.path)), &json!("sports")));
    assert!(told["seen"]["feed"].is_object() && told["index"].is_null(), "{told}");
    assert!(told["reason"].as_str().unwrap().starts_with("It is missing from"), "{told}");
}
