//! From a fault on the site to the mail about it.

use serde_json::json;

use super::{XML, page};
use crate::support::{Authority, DESKS, FEED, Reply, Run, SITEMAP, Story, Watch, free_port};

#[test]
fn a_freeze_is_one_mail_that_names_the_headlines_and_the_cause_and_one_on_recovery() {
    for (by_cache, cause) in
        [(true, "The CDN or page cache serves an old copy"), (false, "The CMS itself is not listing")]
    {
        let watch = Watch::after(14);
        if by_cache {
            watch.paper.freeze_in_cache("/politics")
        } else {
            watch.paper.freeze("/politics")
        }
        let missing = watch.busy_polls(8).remove(0);
        assert_eq!(watch.incidents(), ["stale /politics"]);
        let bypasses = watch.paper.requests_for("/politics").iter().filter(|seen| seen.query.is_some()).count();
        assert_eq!(bypasses, if by_cache { 1 } else { 2 }, "at the first overdue article, and before opening");
        assert!(watch.run(&["explain", &watch.paper.url(&missing.path)]).ok().contains("It is missing from /politics"));
        watch.paper.mend("/politics");
        watch.busy_polls(3);
        let [opened, resolved] = &watch.mails()[..] else { panic!("{:?}", watch.events()) };
        let text = opened.text.split_whitespace().collect::<Vec<_>>().join(" ");
        for part in [cause, &missing.title, "Age: ", "127.0.0.1 in", "curl --globoff -sSL"] {
            assert!(text.contains(part), "{part} is not in {text}");
        }
        assert_eq!(resolved.header("In-Reply-To"), opened.header("Message-ID"));
    }
}

#[test]
fn a_cache_that_froze_before_watching_began_is_found_by_asking_the_origin() {
    let watch = Watch::new();
    watch.paper.freeze_in_cache("/politics");
    watch.poll();
    let missing = watch.busy_polls(18).remove(0);
    assert_eq!(watch.incidents(), ["stale /politics"]);
    let [opened] = &watch.mails()[..] else { panic!("{:?}", watch.events()) };
    assert!(opened.text.contains(&missing.title) && opened.text.contains("The CDN or page cache"), "{}", opened.text);
}

#[test]
fn the_origin_is_no_witness_by_its_latest_box_or_by_sending_strangers_elsewhere() {
    for redirects in [false, true] {
        let mut watch = Watch::new();
        watch.site()["categories"] = json!(["/politics"]);
        let with_box = |stories: &[Story]| {
            let link = |story: &Story| format!("<p><a href='{}'>{}</a></p>", story.path, story.title);
            let links: String = stories.iter().map(link).collect();
            Reply::html(watch.paper.usual("/politics").replace("</main>", &format!("</main><div id='x'>{links}</div>")))
        };
        let cached = with_box(&[-3, -2, -1].map(|minutes| watch.paper.publish("/sports", minutes)));
        let later = with_box(&[7, 8, 9].map(|minutes| watch.paper.publish("/sports", minutes)));
        let from_origin = if redirects { Reply::redirect(302, "/") } else { later };
        watch.paper.script("/politics", move |seen| if seen.query.is_some() { &from_origin } else { &cached }.clone());
        watch.polls(24);
        assert!(watch.paper.requests_for("/politics").iter().any(|seen| seen.query.is_some()));
        assert_eq!(watch.events(), [""; 0], "redirects: {redirects}");
    }
}

#[test]
fn a_latest_box_old_stories_and_tracking_parameters_neither_hide_a_freeze_nor_end_it() {
    let watch = Watch::after(0);
    let mut frozen = String::new();
    for turn in 0..24 {
        let newest = DESKS.map(|desk| watch.paper.publish(desk, 2));
        watch.paper.advance(5);
        let latest: String =
            newest.iter().map(|story| format!("<p><a href='{}'>{}</a></p>", story.path, story.title)).collect();
        let with_box =
            |html: String| Reply::html(html.replace("</body>", &format!("<div id='x'>{latest}</div></body>")));
        DESKS.iter().for_each(|desk| watch.paper.set(desk, with_box(watch.paper.usual(desk))));
        if turn < 15 {
            frozen = watch.paper.usual("/politics");
        } else {
            // The list's last story gives way to another from the archive at each poll.
            let old = format!("/news/1700{turn}");
            let page = "<meta property='article:published_time' content='2024-05-05T09:00:00Z'><h1>In May</h1><p>The council agreed on the plan.</p>";
            watch.paper.set(&old, Reply::html(page));
            let rotated =
                frozen.replace("/news/481034", &old).replace("/news/481037", &format!("/news/481037?utm_term={turn}"));
            assert_ne!(rotated, frozen.replace("/news/481034", &old));
            watch.paper.set("/politics", with_box(rotated));
        }
        watch.poll();
    }
    assert!(watch.stored().iter().any(|row| row["url"].as_str().unwrap().ends_with("/news/170020")));
    assert_eq!((watch.incidents(), watch.events()), (vec!["stale /politics".into()], vec!["opened".into()]));
}

#[test]
fn a_server_that_only_ever_answers_304_is_stale() {
    let watch = Watch::after(14);
    watch.paper.set(FEED, Reply::status(304));
    watch.busy_polls(12);
    assert_eq!((watch.incidents(), watch.events()), (vec![format!("stale {FEED}")], vec!["opened".into()]));
}

#[test]
fn withdrawn_and_scheduled_stories_are_no_witnesses() {
    for scheduled in [false, true] {
        let watch = Watch::after(14);
        watch.paper.freeze("/politics");
        let stories = [1, 2].map(|minute| watch.paper.publish("/politics", minute));
        watch.paper.advance(5);
        if scheduled {
            let later = |text: String| text.replace("11:11:00", "23:11:00").replace("11:12:00", "23:12:00");
            for path in [FEED, SITEMAP, &stories[0].path, &stories[1].path] {
                watch.paper.set(path, Reply::ok(XML, later(watch.paper.usual(path))));
            }
        }
        watch.poll();
        stories.iter().filter(|_| !scheduled).for_each(|story| watch.paper.set(&story.path, Reply::status(404)));
        watch.polls(8);
        assert_eq!(watch.events(), [""; 0], "scheduled: {scheduled}");
    }
}

#[test]
fn an_outage_is_one_mail_and_a_challenge_page_adds_no_articles() {
    let watch = Watch::after(14);
    watch.paper.set("*", Reply::status(502));
    watch.busy_polls(12);
    watch.paper.mend("*");
    watch.busy_polls(4);
    assert_eq!(watch.events(), ["opened", "resolved"]);

    let before = watch.stored().len();
    let challenge = page(&[("/cdn-cgi/why-am-i-seeing-this-page", "Why am I seeing this page right now?")]);
    watch.paper.set(
        "/sports",
        Reply::html(challenge.replace("<body>", "<title>Just a moment...</title><body>Checking your browser")),
    );
    watch.polls(3);
    assert_eq!((watch.incidents(), watch.stored().len()), (vec!["broken-source /sports".into()], before));
    assert!(watch.mails()[2].text.contains("bot challenge"));
}

#[test]
fn a_login_is_blocked_and_not_also_broken() {
    let watch = Watch::after(1);
    watch.paper.set("/politics", Reply::status(401));
    watch.busy_polls(5);
    assert_eq!((watch.incidents(), watch.events()), (vec!["blocked /politics".into()], vec!["opened".into()]));
}

#[test]
fn when_every_site_is_unreachable_one_mail_suspects_our_own_network() {
    let mut watch = Watch::new();
    let site = |name: &str| {
        let url = format!("http://127.0.0.1:{}/", free_port());
        json!({"name": name, "url": url, "interval": "5m", "feeds": [FEED], "to": [format!("{name}@herald.example")]})
    };
    watch.config["sites"] = json!([site("north"), site("south"), site("west")]);
    watch.polls(6);
    let [mail] = &watch.mails()[..] else { panic!("{:?}", watch.events()) };
    assert!(mail.text.contains("own network"), "{}", mail.text);
    assert!(["north@", "south@", "west@"].iter().all(|name| mail.header("To").contains(name)));
}

#[test]
fn a_mute_holds_notices_and_a_source_that_leaves_the_config_takes_its_incident_along() {
    let mut watch = Watch::after(0);
    assert!(watch.run(&["mute", "heralds", "--for", "1h"]).refused().contains("(herald)"));
    watch.run(&["mute", "/sports", "--for", "1h", "--reason", "Rebuild"]).ok();
    watch.paper.set("/sports", Reply::status(500));
    watch.polls(4);
    assert!(watch.run(&["status"]).stdout.contains("Rebuild") && watch.events().is_empty());
    watch.run(&["unmute", "herald"]).ok();
    watch.polls(1);
    watch.site()["categories"] = json!(["/politics"]);
    watch.polls(1);
    assert_eq!((watch.events(), watch.incidents()), (vec!["opened".into(), "resolved".into()], vec![]));
}

#[test]
fn a_certificate_near_its_end_is_a_warning() {
    let (mut watch, authority) = (Watch::live(), Authority::new());
    let origin = authority.issue("127.0.0.1", 9).serve(watch.paper.usual(FEED));
    watch.config["sites"] = json!([{"url": origin, "feeds": [FEED]}]);
    watch.folder.write("ca.pem", authority.pem());
    Run::of(watch.command(&["poll"]).env("SSL_CERT_FILE", watch.folder.path("ca.pem"))).ok();
    assert_eq!((watch.mails()[0].kinds(), watch.run(&["status"]).code), (vec!["certificate"], 1));
}
