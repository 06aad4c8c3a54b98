//! Each fault is found where it is, and nothing else is. The finer points of lint are unit tests.

use std::time::Duration;

use serde_json::json;

use super::{NOINDEX, ROBOTS};
use crate::support::{FEED, Reply, SITEMAP, Watch};

const FORM: &str = "<form><input name=id><input type=password name=pw></form>";

/// Breaks a sound paper, and expects exactly these findings. `STORY` stands for the newest story's path.
#[track_caller]
fn check(expected: &[&str], harm: impl FnOnce(&mut Watch, &str)) {
    let mut watch = Watch::new();
    let story = watch.story();
    harm(&mut watch, &story);
    assert_eq!(watch.audit(), expected.iter().map(|line| line.replace("STORY", &story)).collect::<Vec<_>>());
}

fn padding() -> String {
    format!("<style>/*{}*/</style>", "x".repeat(2_200_000))
}

fn urlset(entries: impl Iterator<Item = String>) -> Reply {
    let entries: String = entries.collect();
    Reply::ok("text/xml", format!("<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{entries}</urlset>"))
}

fn index(watch: &Watch, children: &[&str]) -> Reply {
    let entry = |path: &&str| format!("<sitemap><loc>{}</loc></sitemap>", watch.paper.url(path));
    let entries: String = children.iter().map(entry).collect();
    Reply::ok(
        "text/xml",
        format!("<sitemapindex xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'>{entries}</sitemapindex>"),
    )
}

#[test]
fn a_sound_site_and_what_only_looks_like_a_fault() {
    check(&[], |_, _| {});
    check(&[], |watch, story| {
        watch.set_robots("User-agent: GPTBot\nDisallow: /\n#DaumWebMasterTool:abc");
        watch.paper.set(FEED, Reply::html(watch.paper.usual(FEED)).header("x-robots-tag", "noindex"));
        watch.edit("/politics", |html| html.replace("</body>", &format!("{FORM}</body>")));
        watch.edit("/economy", |html| html.replace("<a ", "<a onclick='count(1234)' "));
        watch.paper.set("/moved", Reply::html(watch.paper.usual(story)));
        watch.paper.set(story, Reply::redirect(301, "/moved"));
    });
}

#[test]
fn robots_rules() {
    check(&["disallowed /politics Yeti"], |watch, _| watch.set_robots("User-agent: Yeti\nDisallow: /politics$"));
    check(&["disallowed STORY"], |watch, story| watch.set_robots(&format!("User-agent: *\nDisallow: {story}$")));
    check(&["maybe-disallowed /sports Daum"], |watch, _| watch.set_robots("User-agent: Daumoa\nDisallow: /sports$"));
    check(&["disallowed /sports"], |watch, _| {
        watch.set_robots("User-agent: *\nDisallow: /closed");
        watch.paper.set("/closed", Reply::html(watch.paper.usual("/sports")));
        watch.paper.set("/sports", Reply::redirect(302, "/closed"));
    });
}

#[test]
fn the_robots_file_itself() {
    let unnamed = format!("no-sitemap-in-robots {SITEMAP}");
    check(&["robots-down /robots.txt"], |watch, _| watch.paper.set(ROBOTS, Reply::status(503)));
    check(&["robots-down /robots.txt Googlebot"], |watch, _| watch.paper.set(ROBOTS, Reply::status(429)));
    check(&["robots-doubtful /robots.txt"], |watch, _| {
        watch.config["crawlers"]["watch"] = json!(["Yeti"]);
        watch.paper.set(ROBOTS, Reply::status(429));
    });
    check(&[&unnamed, "robots-refused /robots.txt"], |watch, _| watch.paper.set(ROBOTS, Reply::status(403)));
    check(&[&unnamed, "robots-not-text /robots.txt"], |watch, _| watch.paper.set(ROBOTS, Reply::html("<p>Home</p>")));
    check(&["robots-too-large /robots.txt", &unnamed], |watch, _| {
        watch.set_robots(&"# padding\n".repeat(60_000));
    });
    check(&["robots-dead-line /robots.txt"], |watch, _| watch.set_robots("User-agent: *\nNoindex: /old"));
    check(&[&format!("other-sitemap-in-robots {SITEMAP}")], |watch, _| {
        watch.paper.set("/index.xml", Reply::ok("application/xml", watch.paper.usual(SITEMAP)));
        watch.paper.set(ROBOTS, Reply::ok("text/plain", format!("Sitemap: {}", watch.paper.url("/index.xml"))));
    });
}

#[test]
fn robots_tags() {
    for (expected, name, content) in [
        ("noindex /politics", "robots", "noindex"),
        ("noindex /politics bingbot", "bingbot", "noindex"),
        ("nofollow /politics", "robots", "index, nofollow"),
        ("expired /politics Googlebot", "robots", "unavailable_after: 2026-01-01"),
        ("display-limited /politics Googlebot", "robots", "unavailable_after: 2027-01-01"),
        ("display-limited /politics", "robots", "noimageindex, noarchive"),
        ("maybe-obeyed-noindex /politics Yeti", "Yeti", "noindex"),
        ("maybe-obeyed-nofollow /politics Daum", "Daumoa", "nofollow"),
        ("dead-tag /politics", "“robots”", "noindex"),
    ] {
        check(&[expected], |watch, _| {
            watch.add_to_head("/politics", &format!("<meta name={name} content='{content}'>"))
        });
    }
    check(&["nofollow-article STORY"], |watch, story| watch.add_to_head(story, "<meta name=robots content=nofollow>"));
}

#[test]
fn one_hidden_article_is_a_warning_and_three_are_an_error() {
    let watch = Watch::new();
    for expected in [0, 0, 1] {
        watch.add_to_head(&watch.story(), NOINDEX);
        assert_eq!(watch.run(&["audit"]).code, expected);
        assert!(watch.audit()[0].starts_with(["few-noindex", "noindex"][expected as usize]));
    }
}

#[test]
fn logins_and_paywalls() {
    check(&[&format!("login-wall {FEED}")], |watch, _| watch.paper.set(FEED, Reply::status(401)));
    check(&["login-wall /politics"], |watch, _| watch.paper.set("/politics", Reply::html(FORM)));
    check(&["login-wall STORY"], |watch, story| watch.paper.set(story, Reply::redirect(302, "/member/login?next=1")));
    check(&["paywall STORY"], |watch, story| {
        let declared = r#"<script type="application/ld+json">{"isAccessibleForFree": false}</script>"#;
        watch.paper.set(story, Reply::html(format!("{declared}<h1>For subscribers</h1>{FORM}")));
    });
}

#[test]
fn answers() {
    let chain = |watch: &Watch, hops: usize| {
        watch.paper.set(&format!("/hop{hops}"), Reply::html(watch.paper.usual("/sports")));
        (1..hops)
            .for_each(|hop| watch.paper.set(&format!("/hop{hop}"), Reply::redirect(301, &format!("/hop{}", hop + 1))));
        watch.paper.set("/sports", Reply::redirect(301, "/hop1"));
    };
    check(&["redirect-chain /sports"], |watch, _| chain(watch, 2));
    check(&["endless-redirects /sports"], |watch, _| chain(watch, 6));
    check(&["endless-redirects /sports"], |watch, _| watch.paper.set("/sports", Reply::redirect(302, "/sports")));
    check(&["sent-home STORY"], |watch, story| watch.paper.set(story, Reply::redirect(302, "/")));
    let elsewhere = crate::support::Paper::new();
    check(&["leaves-site STORY"], |watch, story| watch.paper.set(story, Reply::redirect(302, &elsewhere.url("/1"))));
    assert!(elsewhere.requests().is_empty());
    check(&["error-status STORY"], |watch, story| watch.paper.set(story, Reply::status(404)));
    check(&["no-answer /sports"], |watch, _| {
        watch.paper.set("/sports", Reply::html("not gzip").header("content-encoding", "gzip"));
    });
    let not_found = || Reply::html("<html><title>Page not found</title><h1>Page not found</h1>");
    check(&["wrong-page /sports"], |watch, _| watch.paper.set("/sports", not_found()));
    check(&["wrong-page STORY"], |watch, story| watch.paper.set(story, not_found()));

    let mut watch = Watch::new();
    watch.site()["alerts"] = json!({"slow_after": "200ms"});
    watch.paper.set("/sports", Reply::html(watch.paper.usual("/sports")).after(Duration::from_millis(300)));
    assert!(watch.audit().contains(&"slow /sports".into()));
}

#[test]
fn links() {
    let relink = |watch: &Watch, count: usize, with: &str| {
        let story_link = regex::Regex::new(r#"href="(/[^"]*\d{3}[^"]*)""#).unwrap();
        watch.edit("/sports", |html| story_link.replacen(&html, count, with).into());
    };
    check(&["no-crawlable-links /sports"], |watch, _| relink(watch, 0, r#"href="javascript:go('$1')""#));
    check(&["uncrawlable-links /sports"], |watch, _| relink(watch, 4, r#"onclick="go('$1')""#));
    check(&["nofollow /sports"], |watch, _| relink(watch, 0, "$0 rel=nofollow"));
    check(&["nofollow-links /sports"], |watch, _| relink(watch, 4, "$0 rel=nofollow"));
    check(&[], |watch, _| relink(watch, 1, "$0 rel=nofollow"));
    check(&["no-links /sports"], |watch, _| watch.paper.set("/sports", Reply::html("<h1>Sports</h1>")));
}

#[test]
fn size_and_canonical() {
    check(&["cut-off /sports Googlebot"], |watch, _| watch.add_to_head("/sports", &padding()));
    check(&["cut-off STORY Googlebot"], |watch, story| watch.add_to_head(story, &padding()));
    check(&["large-page /sports Googlebot"], |watch, _| watch.edit("/sports", |html| html + &padding()));
    check(&["other-canonical /sports"], |watch, _| {
        watch.edit("/sports", |html| html.replacen(&watch.paper.url("/sports"), &watch.paper.url("/"), 1));
    });
    check(&["canonicals-disagree /sports"], |watch, _| watch.add_to_head("/sports", "<link rel=canonical href=/>"));
    check(&[], |watch, _| {
        watch.add_to_head(
            "/sports",
            &format!("<link rel=canonical href='{}'>", watch.paper.url("/sports/?utm_source=x")),
        );
    });
    check(&["canonicals-disagree STORY"], |watch, story| {
        watch.paper.set(story, Reply::html(watch.paper.usual(story)).header("link", "</politics>; rel=\"canonical\""));
    });
}

#[test]
fn feeds_and_sitemaps() {
    let about = |cause: &str| format!("{cause} {SITEMAP}");
    check(&[&format!("feed-broken {FEED}")], |watch, _| watch.paper.set(FEED, Reply::html(watch.paper.usual("/"))));
    check(&[&about("sitemap-broken")], |watch, _| watch.paper.set(SITEMAP, Reply::ok("text/xml", "")));
    check(&[&about("sitemap-foreign")], |watch, _| {
        let entry = "<url><loc>https://staging.invalid/news/1</loc></url></urlset>";
        watch.edit(SITEMAP, |xml| xml.replace("</urlset>", entry));
    });
    check(&[&about("sitemap-lacks-news"), &about("sitemap-still-dates")], |watch, _| {
        let entry = |page| format!("<url><loc>{}</loc><lastmod>2019-05-01</lastmod></url>", watch.paper.url(page));
        watch.paper.set(SITEMAP, urlset(["/a", "/b", "/c", "/d", "/e"].into_iter().map(entry)));
    });
}

#[test]
fn an_index_is_followed_and_its_child_is_blamed() {
    check(&["sitemap-bad-date /child.xml"], |watch, _| {
        let child = watch.paper.usual(SITEMAP).replacen("</loc>", "</loc><lastmod>yesterday</lastmod>", 1);
        watch.paper.set("/child.xml", Reply::ok("text/xml", child));
        watch.paper.set(SITEMAP, index(watch, &[SITEMAP, "/child.xml"]));
    });
}

#[test]
fn a_failing_tag_sitemap_is_a_warning_and_failing_news_an_error() {
    for (failing, expected) in [("/tag-sitemap.xml", "child-sitemap-fails"), ("/post-sitemap.xml", "error-status")] {
        check(&[&format!("{expected} {failing}")], |watch, _| {
            let tag = format!("<url><loc>{}</loc></url>", watch.paper.url("/tag/budget"));
            watch.paper.set("/tag-sitemap.xml", urlset([tag].into_iter()));
            watch.paper.set("/post-sitemap.xml", Reply::ok("text/xml", watch.paper.usual(SITEMAP)));
            watch.paper.set(failing, Reply::status(500));
            watch.paper.set(SITEMAP, index(watch, &["/post-sitemap.xml", "/tag-sitemap.xml"]));
        });
    }
}

#[test]
fn what_fails_a_poll_fails_the_audit() {
    check(&["section-redirected /sports"], |watch, _| watch.paper.set("/sports", Reply::redirect(301, "/")));
    check(&["section-redirected /sports"], |watch, _| watch.paper.set("/sports", Reply::redirect(301, "/economy")));
    check(&["blank-page STORY"], |watch, story| watch.paper.set(story, Reply::html("")));
    check(&[&format!("sitemap-several-locations {SITEMAP}")], |watch, _| {
        let second = format!("</loc><loc>{}</loc>", watch.paper.url("/politics"));
        watch.edit(SITEMAP, |xml| xml.replacen("</loc>", &second, 1));
    });
}

#[test]
fn one_canonical_elsewhere_is_a_warning_and_three_alike_are_an_error() {
    let watch = Watch::new();
    for expected in ["other-canonical", "other-canonical", "shared-canonical"] {
        let story = watch.story();
        watch.edit(&story, |html| html.replacen(&watch.paper.url(&story), &watch.paper.url("/"), 1));
        assert!(watch.audit().iter().all(|finding| finding.starts_with(expected)), "{:?}", watch.audit());
        assert_eq!(watch.run(&["audit"]).code, i32::from(expected == "shared-canonical"));
    }
}

#[test]
fn a_sitemap_too_large_for_newsmon_is_too_large_for_crawlers() {
    let watch = Watch::new();
    watch.paper.set(SITEMAP, Reply::ok("application/xml", vec![b' '; 65 << 20]));
    let run = watch.run(&["audit", "--json"]);
    assert_eq!((run.code, watch.found_in(&run.json())), (1, vec![format!("sitemap-over-limit {SITEMAP}")]));
}
