//! With real Chromium.

use std::time::Duration;

use serde_json::json;

use crate::support::{Reply, Watch, wait_for};

/// A page that a script fills from `/api`.
const SHELL: &str = "<html><title>The Herald</title><body><div id=app></div>
<script>fetch('/api').then(answer => answer.text()).then(html => app.innerHTML = html)</script>";

fn with_shell_at(watch: &mut Watch, path: &str) {
    watch.config["browser"] = json!("auto");
    watch.paper.set("/api", Reply::html(watch.paper.usual(path)));
    watch.paper.set(path, Reply::html(SHELL));
}

#[test]
fn a_browser_that_does_not_start_leaves_a_note() {
    let mut watch = Watch::new();
    let story = watch.story();
    watch.add_to_head(&story, "<script>1</script>");
    watch.config["browser"] = json!("/bin/false");
    assert_eq!(watch.audit(), [format!("not-rendered {story}")]);
}

#[test]
#[ignore = "needs chromium"]
fn links_that_only_a_browser_sees_are_found_and_still_watched() {
    let mut watch = Watch::new();
    with_shell_at(&mut watch, "/politics");
    watch.set_robots("User-agent: *\nDisallow: /api");
    assert_eq!(watch.audit(), ["script-disallowed /api", "links-need-script /politics"]);
    watch.poll();
    let story = watch.story();
    with_shell_at(&mut watch, "/politics");
    watch.polls(1);
    assert_eq!(watch.incidents(), ["needs-javascript /politics"]);
    assert!(watch.run(&["explain", &watch.paper.url(&story), "--json"]).json()["seen"]["category"].is_object());
}

#[test]
#[ignore = "needs chromium"]
fn an_article_is_compared_before_and_after_rendering() {
    let mut watch = Watch::new();
    let story = watch.story();
    with_shell_at(&mut watch, &story);
    let text = "<p>The council met on Tuesday and put off its vote.</p>".repeat(10);
    watch.paper.set("/api", Reply::html(text.clone()));
    let explained = || watch.found_in(&watch.run(&["explain", &watch.paper.url(&story), "--json"]).json());
    assert_eq!(explained(), [format!("text-needs-script {story}")]);

    watch.paper.set(&story, Reply::html(format!("{SHELL}{text}")));
    watch.paper.set("/api", Reply::html("<p>Share this story</p>"));
    assert_eq!(explained(), [""; 0]);
    watch.paper.set("/api", Reply::html(super::NOINDEX));
    assert_eq!(explained(), [format!("script-noindex {story}")]);
}

#[test]
#[ignore = "needs chromium"]
fn the_browser_and_its_profile_go_when_newsmon_is_killed() {
    let mut watch = Watch::new();
    with_shell_at(&mut watch, "/politics");
    watch.paper.set("/api", Reply::html("").after(Duration::from_secs(600)));
    let scratch = tempfile::tempdir().unwrap();
    let processes = || {
        let commands = glob::glob("/proc/[0-9]*/cmdline").unwrap().flatten().flat_map(std::fs::read_to_string);
        commands.filter(|command| command.contains(scratch.path().to_str().unwrap())).count()
    };
    let newsmon = watch.folder.spawn(watch.command(&["audit"]).env("TMPDIR", scratch.path()));
    wait_for("the page to load", || !watch.paper.requests_for("/api").is_empty());
    assert!(processes() > 1);
    drop(newsmon);
    wait_for("the browser to go", || processes() == 0 && scratch.path().read_dir().unwrap().next().is_none());
}
