//! Stories on their way into the index.

use std::time::Duration;

use serde_json::{Value, json};

use super::assert_says;
use super::stand_in::{Google, error, indexed, passed_over};
use crate::support::{DESKS, Reply, Story, Watch};

fn watched(per_day: u32) -> (Watch, Google) {
    let mut watch = Watch::new();
    let google = Google::of(&mut watch);
    watch.site()["interval"] = json!("30m");
    watch.config["search_console"]["inspections_per_day"] = per_day.into();
    watch.poll();
    (watch, google)
}

fn wait(watch: &Watch, minutes: i64) {
    watch.paper.advance(minutes);
    watch.poll();
}

/// Half-hours of six stories, each with one poll at its end.
fn work(watch: &Watch, half_hours: usize, publish: impl Fn(&Story)) {
    for _ in 0..half_hours {
        watch.paper.advance(30);
        (0..6).for_each(|number| publish(&watch.paper.publish(DESKS[number % 3], 5 * number as i64 - 29)));
        watch.poll();
    }
}

fn figures(watch: &Watch) -> Value {
    watch.status()["sites"][0]["engines"]["google"].clone()
}

#[test]
fn a_story_is_asked_about_until_it_is_indexed() {
    let (watch, google) = watched(1500);
    google.state().result = passed_over();
    let story = watch.paper.publish(DESKS[0], 1);
    wait(&watch, 5);
    assert_eq!(watch.exported(&story)["index"], Value::Null);
    wait(&watch, 26);
    assert_eq!(watch.exported(&story)["index"]["state"], "not-indexed");
    google.state().result = indexed();
    [15, 15, 60].into_iter().for_each(|minutes| wait(&watch, minutes));

    let url = watch.paper.url(&story.path);
    assert_eq!(google.inspected(), [url.clone(), url.clone()]);
    let index = &watch.exported(&story)["index"];
    assert_eq!(
        ["state", "indexed_after", "indexed_by", "last_crawl"].map(|field| index[field].as_str().unwrap()),
        ["indexed", "2026-03-03T01:31:00Z", "2026-03-03T02:01:00Z", "2026-03-03T01:12:00Z"]
    );
    assert_says(&watch.run(&["status"]).ok(), &["indexed 1 of the 1 new stories", "within 1 h", "after 11 min"]);
    assert_says(&watch.run(&["explain", &url]).ok(), &["Crawled by Google", "between 30 min and 1 h"]);
    assert_eq!(google.inspected().len(), 2);
}

#[test]
fn explain_asks_at_once_and_leaves_the_figures_alone() {
    let (watch, google) = watched(1500);
    google.state().result = passed_over();
    let url = watch.paper.url(&watch.paper.newsroom().stories[0].path.clone());
    assert_eq!(watch.run(&["explain", &url, "--json"]).json()["index"]["state"], "not-indexed");
    assert_says(&watch.run(&["explain", &url]).ok(), &["Crawled - currently not indexed"]);
    assert_eq!((google.inspected().len(), &figures(&watch)["asked"]), (1, &json!(0)));
}

#[test]
fn the_digest_has_whole_weeks_of_clicks_and_the_sitemaps() {
    let (watch, _google) = watched(1500);
    // It is 2 March in California, so the weeks are 22 to 28 February and 15 to 21.
    let week = "175 (▲ was 126) 7,000 (was 7,000)";
    let rows = [format!("Search {week}"), format!("Discover {week}"), "News tab 0 (was 0)".into()];
    let digest = watch.run(&["digest"]).ok();
    assert_says(&digest, &rows.each_ref().map(String::as_str));
    assert_says(&digest, &["22 Feb – 28 Feb", "news.xml Tue 3 Mar 09:30 3 0", "new.xml not yet"]);
}

#[test]
fn a_failing_api_is_left_alone_for_longer_and_longer_and_raises_no_alert() {
    let (mut watch, google) = watched(1500);
    watch.config["http"]["timeout"] = json!("1s");
    work(&watch, 1, |_| ());
    google.fail_inspections(Reply::status(200).after(Duration::from_secs(60)));
    wait(&watch, 30);
    assert_says(&watch.run(&["status"]).ok(), &["Search Console could not be asked", "gives no answer"]);
    google.fail_inspections(error(429, "RESOURCE_EXHAUSTED"));
    watch.polls(6);
    assert_eq!(google.inspected().len(), 3, "after 0, 5 and 15 minutes");
    google.mend_inspections();
    watch.polls(1);
    let figures = figures(&watch);
    assert_eq!((&figures["trouble"], &figures["indexed"]), (&Value::Null, &json!(6)));
    assert!(watch.events().is_empty());
}

#[test]
fn a_small_budget_gives_a_sample_and_says_so() {
    let (watch, google) = watched(48);
    work(&watch, 8, |_| ());
    assert!((3..=13).contains(&google.inspected().len()), "{:?}", google.inspected());
    assert_eq!(figures(&watch)["sample"], true);
    assert_says(&watch.run(&["status"]).ok(), &["This is a sample"]);
}

#[test]
fn a_stop_is_told_once_with_googles_reasons_and_ends_when_indexing_resumes() {
    let (watch, google) = watched(1500);
    work(&watch, 5, |_| ());
    work(&watch, 7, |story| drop(google.state().results.insert(watch.paper.url(&story.path), passed_over())));
    assert_eq!((watch.incidents(), watch.events()), (vec!["not-indexed".into()], vec!["opened".into()]));
    assert_says(
        &watch.mails()[0].text,
        &[
            "Google has indexed none of",
            "Crawled - currently not indexed",
            "listed, reachable and open",
            "Nothing points to",
        ],
    );
    work(&watch, 3, |_| ());
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn stories_that_the_site_hides_are_one_mail_and_not_two() {
    let (watch, google) = watched(1500);
    work(&watch, 5, |_| ());
    work(&watch, 7, |story| {
        let hidden = json!({"verdict": "NEUTRAL", "indexingState": "BLOCKED_BY_HTTP_HEADER"});
        google.state().results.insert(watch.paper.url(&story.path), hidden);
        watch.paper.set(&story.path, Reply::html(watch.paper.usual(&story.path)).header("x-robots-tag", "noindex"));
    });
    assert_eq!(watch.incidents(), ["blocked", "not-indexed"]);
    assert_eq!(watch.events(), ["opened"]);
}

#[test]
fn a_followed_story_is_always_asked_about_and_one_mail_says_that_it_is_indexed() {
    let (watch, google) = watched(16);
    google.state().result = passed_over();
    let stories: Vec<_> = (0..18).map(|_| watch.paper.publish(DESKS[0], 1)).collect();
    let (story, url) = (&stories[7], watch.paper.url(&stories[7].path));
    watch.run(&["follow", &url]).ok();
    wait(&watch, 20);
    assert_eq!((google.inspected(), watch.events().len()), (vec![url], 0));
    google.state().result = indexed();
    [15, 30, 30].into_iter().for_each(|minutes| wait(&watch, minutes));
    assert_eq!(watch.events(), ["indexed"]);
    assert_says(&watch.mails()[0].text, &["Google has indexed", &story.title, "34 min after it came out"]);
}

#[test]
fn the_digest_leads_with_the_share_indexed_and_a_fall_in_clicks_and_a_month_has_its_clicks() {
    let mut watch = Watch::new();
    let google = Google::of(&mut watch);
    let property =
        percent_encoding::utf8_percent_encode(&watch.paper.url("/"), percent_encoding::NON_ALPHANUMERIC).to_string();
    let (today, sites) = (watch.paper.now().date_naive(), "/webmasters/v3/sites");
    let clicks = move |seen: &crate::support::Seen| {
        let clicks = |back: u64| if seen.body.contains("DISCOVER") && back < 10 { 10 } else { 1000 };
        let row = |back| json!({"keys": [(today - chrono::Days::new(back)).to_string()], "clicks": clicks(back), "impressions": 9000});
        super::stand_in::json_reply(200, json!({"rows": Vec::from_iter((3..24).map(row))}))
    };
    for property in [property.clone(), property.replace("%2E", ".")] {
        google.server.script(&format!("{sites}/{property}/searchAnalytics/query"), clicks);
    }
    watch.site()["interval"] = json!("30m");
    watch.poll();
    work(&watch, 3, |_| {});
    let digest = watch.run(&["digest"]).ok();
    assert_says(&digest, &["[WARNING]", "1. Clicks from Discover fell by 99%", "Indexed by Google 100%"]);
    let february = crate::reports::web::Dashboard::of(&mut watch).get("/month?month=2026-02").body;
    assert_says(&february, &["Clicks from Google", "77,070", "8 Feb – 28 Feb"]);
}
