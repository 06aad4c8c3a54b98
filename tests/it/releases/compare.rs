//! `compare`

use serde_json::json;

use super::{LOSSES, serve};
use crate::engines::assert_says;
use crate::support::{DESKS, FEED, Paper, Reply, Run, SITEMAP, Story, Watch};

/// The live site and its test server, with the same stories.
struct Servers {
    watch: Watch,
    test: Paper,
    stories: Vec<Story>,
}

impl Servers {
    fn new() -> Self {
        let (watch, test) = (Watch::new(), Paper::new());
        let [_, stories] = [&watch.paper, &test].map(|paper| {
            let stories: Vec<_> = paper.newsroom().stories.clone();
            stories.iter().for_each(|story| serve(paper, story, |page| page));
            stories
        });
        Self { watch, test, stories }
    }

    fn release(&self, template: impl Fn(&Story, String) -> String) -> Run {
        self.stories.iter().for_each(|story| serve(&self.test, story, |page| template(story, page)));
        self.compare(&[])
    }

    fn compare(&self, more: &[&str]) -> Run {
        self.watch.run(&[&["compare", &self.test.url("/")], more].concat())
    }

    fn lists(&self, reply: impl Fn(&str, String) -> Reply) {
        DESKS
            .iter()
            .chain(&["/", FEED, SITEMAP])
            .for_each(|path| self.test.set(path, reply(path, self.test.usual(path))));
    }
}

#[track_caller]
fn assert_exit(run: Run, code: i32, words: &[&str]) {
    assert_eq!(run.code, code, "{}{}", run.stdout, run.stderr);
    assert_says(&(run.stdout + &run.stderr), words);
}

#[test]
fn each_loss_fails_it_on_the_same_stories_and_on_others() {
    let mut servers = Servers::new();
    for twins in ["of which 14", "of which 0"] {
        assert_exit(servers.release(|_, page| page.replace("article>", "section>")), 0, &["loses nothing", twins]);
        for (word, lose) in LOSSES {
            let run = servers.release(|_, page| lose(page));
            assert_says(run.stdout.lines().find(|line| line.contains("LOST")).expect(word), &[word, "14 of 14"]);
            assert_eq!(run.code, 1);
        }
        for (number, story) in servers.stories.iter_mut().enumerate() {
            story.title = format!("Lorem ipsum dolor sit amet, trial {number} of the template");
            servers.test.retitle(story, &story.title);
        }
    }
}

#[test]
fn one_sections_loss_a_dead_source_and_hidden_stories_fail_it() {
    let servers = Servers::new();
    let run = servers.release(|story, page| if story.desk == 2 { LOSSES[0].1(page) } else { page });
    assert_exit(run, 1, &["canonical (sports), on "]);
    assert_exit(servers.release(|_, page| page.replace("max-image-preview:large", "noindex")), 1, &["noindex"]);
    servers.test.set(FEED, Reply::status(404));
    assert_exit(servers.release(|_, page| page), 1, &[&servers.test.url(FEED), "404"]);
    servers.watch.paper.set(FEED, Reply::status(404));
    assert_exit(servers.compare(&[]), 0, &[]);
}

#[test]
fn a_broken_home_page_an_empty_list_and_a_loss_on_a_few_stories_fail_it() {
    let servers = Servers::new();
    let plain = regex::Regex::new("(?s)<news:news>.*?</news:news>")
        .unwrap()
        .replace_all(&servers.test.usual(SITEMAP), "")
        .into_owned();
    for (path, reply, words) in [
        ("/", Reply::status(500), "status 500"),
        (
            FEED,
            Reply::ok("text/xml", r#"<rss version="2.0"><channel><title>Herald</title></channel></rss>"#),
            "none on the test",
        ),
        (SITEMAP, Reply::ok("text/xml", plain), "none on the test"),
    ] {
        servers.test.set(path, reply);
        assert_exit(servers.compare(&[]), 1, &[words]);
        servers.test.mend(path);
    }
    let run = servers.release(|story, page| if story.path.ends_with(['1', '5']) { LOSSES[0].1(page) } else { page });
    assert_exit(run, 1, &["canonical, on "]);
}

#[test]
fn links_may_name_either_host() {
    let servers = Servers::new();
    let as_live = |page: String| page.replace(&servers.test.url("/"), &servers.watch.paper.url("/"));
    servers.lists(|_, list| Reply::ok("text/html", as_live(list)));
    assert_exit(servers.release(|_, page| as_live(page)), 0, &["of which 14"]);
    assert_exit(servers.release(|_, page| LOSSES[4].1(as_live(page))), 1, &["headline"]);
}

#[test]
fn old_addresses_must_lead_to_their_stories() {
    let servers = Servers::new();
    for story in servers.test.newsroom().stories.iter_mut() {
        story.path = story.path.replace("/news/", "/story/");
    }
    for story in &servers.stories {
        servers.test.mend(&story.path);
        serve(&servers.test, &Story { path: story.path.replace("/news/", "/story/"), ..story.clone() }, |page| page);
    }
    assert_exit(servers.compare(&[]), 1, &[&servers.test.url("/news/"), "would be dead"]);
    for story in &servers.stories {
        servers
            .test
            .set(&story.path, Reply::redirect(301, &servers.test.url(&story.path.replace("/news/", "/story/"))));
    }
    assert_exit(servers.compare(&[]), 0, &[]);
}

#[test]
fn a_lock_is_told_once_and_each_server_gets_only_its_own_secrets() {
    let mut servers = Servers::new();
    servers.watch.site()["headers"] = json!({"X-Monitor-Key": "of-the-live-site"});
    let lock = |body: String| {
        move |seen: &crate::support::Seen| match seen.headers.contains_key("authorization") {
            true => Reply::html(body.clone()).header("X-Robots-Tag", "noindex, nofollow, nosnippet"),
            false => Reply::status(401),
        }
    };
    DESKS.iter().chain(&["/"]).for_each(|path| servers.test.script(path, lock(servers.test.usual(path))));
    for story in &servers.stories {
        servers.watch.paper.mend(&story.path);
        servers.test.script(&story.path, lock(servers.test.usual(&story.path)));
    }
    servers.test.set("/robots.txt", Reply::ok("text/plain", "User-agent: *\nDisallow: /"));
    assert_exit(servers.compare(&[]), 2, &["does not let newsmon in"]);
    let run = servers.watch.run(&["compare", &servers.test.url("/?key=hush").replace("://", "://qa:hush@"), "--json"]);
    assert_eq!((run.code, &run.json()["locks"]), (0, &json!(["login", "header", "robots"])), "{}", run.stdout);
    assert!(!run.stdout.contains("hush"));
    assert!(servers.test.requests().iter().all(|seen| !seen.headers.contains_key("x-monitor-key")));
    let live = servers.watch.paper.requests();
    assert!(
        live.iter()
            .all(|seen| seen.headers.contains_key("x-monitor-key") && !seen.headers.contains_key("authorization"))
    );
}

#[test]
fn new_rules_in_robots_txt_are_shown_and_fail_it_only_if_they_stop_a_watched_crawler() {
    let servers = Servers::new();
    for (agent, code) in [("GPTBot", 0), ("Yeti", 1)] {
        servers.test.set("/robots.txt", Reply::ok("text/plain", format!("User-agent: {agent}\nDisallow: /news/")));
        assert_exit(servers.compare(&[]), code, &[agent, "may no longer fetch: 14 of the last 14 stories"]);
    }
}

#[test]
fn it_says_why_it_cannot_tell() {
    let servers = Servers::new();
    for (url, cause) in
        [(servers.watch.paper.url("/"), "the live site"), (servers.test.url("/politics"), "without a path")]
    {
        assert_exit(servers.watch.run(&["compare", &url]), 2, &[cause]);
    }
    servers.test.set("/", Reply::redirect(301, &servers.watch.paper.url("/")));
    assert_exit(servers.compare(&[]), 2, &["sends its visitors to"]);
    servers.test.mend("/");
    servers.stories.iter().for_each(|story| servers.watch.paper.set(&story.path, Reply::status(500)));
    assert_exit(servers.compare(&[]), 2, &["nothing to compare with"]);
}
