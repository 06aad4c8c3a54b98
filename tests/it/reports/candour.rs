//! Reports agree with what newsmon itself found, and claim nothing that it did not see.

use serde_json::{Value, json};

use super::web::Dashboard;
use super::{add_site, publish, watched};
use crate::engines::assert_says;
use crate::support::{DESKS, FEED, Reply, SITEMAP, Watch};

const DAY: i64 = 24 * 60;

fn busy() -> Watch {
    let watch = watched();
    watch.busy_polls(12);
    watch
}

/// Those that incidents are behind.
fn fixes(watch: &Watch) -> Vec<Value> {
    let mut all = watch.run(&["digest", "--format", "json"]).json()["fixes"].as_array().unwrap().clone();
    all.retain(|fix| fix["incidents"] != json!([]));
    all
}

fn text(fix: &Value) -> &str {
    fix["text"].as_str().unwrap()
}

#[test]
fn each_freeze_gets_the_advice_of_its_own_cause() {
    let watch = busy();
    watch.paper.freeze(DESKS[0]);
    watch.paper.freeze_in_cache(DESKS[1]);
    for is_over in [false, true] {
        watch.busy_polls(8);
        let mut fixes = fixes(&watch);
        fixes.sort_by_key(|fix| text(fix).contains("Purge"));
        assert_eq!(fixes.iter().map(|fix| text(fix).contains("It is over")).collect::<Vec<_>>(), [is_over; 2]);
        assert_says(&fixes[0].to_string(), &["politics", "The CMS itself"]);
        assert_says(&fixes[1].to_string(), &["economy", "Purge this address"]);
        DESKS.iter().for_each(|desk| watch.paper.mend(desk));
    }
}

#[test]
fn a_source_that_left_the_config_has_not_recovered() {
    let mut watch = busy();
    watch.paper.set(DESKS[2], Reply::status(404));
    watch.busy_polls(8);
    watch.site()["categories"] = json!(DESKS[..2]);
    watch.busy_polls(1);
    assert_says(text(&fixes(&watch)[0]), &["taken out of the config", "may not have recovered"]);
}

#[test]
fn one_outage_is_one_fix_however_its_sources_failed() {
    let watch = busy();
    DESKS.iter().for_each(|desk| watch.paper.set(desk, Reply::status(502)));
    watch.paper.set(FEED, Reply::status(404));
    watch.busy_polls(6);
    DESKS.iter().chain(&[FEED]).for_each(|path| watch.paper.mend(path));
    watch.busy_polls(4);
    assert_eq!(fixes(&watch).iter().map(|fix| fix["incidents"].as_array().unwrap().len()).collect::<Vec<_>>(), [4]);
}

#[test]
fn a_freeze_longer_than_the_week_counts_all_that_it_lost_even_after_a_relapse() {
    let mut watch = busy();
    watch.site()["interval"] = "6h".into();
    let days = |count: usize| {
        for _ in 0..count * 4 {
            (1..3).for_each(|hour| drop(DESKS.map(|desk| watch.paper.publish(desk, hour * 60))));
            watch.paper.advance(DAY / 4);
            watch.poll();
        }
    };
    watch.paper.freeze(DESKS[0]);
    days(9);
    watch.paper.mend(DESKS[0]);
    days(1);
    let rows = watch.run(&["export", "--format", "json"]).json();
    let is_lost = |row: &&Value| row["arrival"] == "new" && row["seen"]["category"].is_null();
    let lost = rows.as_array().unwrap().iter().filter(is_lost).count();
    let stale = || fixes(&watch).into_iter().find(|fix| fix["code"] == "stale").unwrap();
    assert!(lost > 40);
    assert_says(text(&stale()), &[&format!("{lost} of them never got listed")]);
    watch.paper.freeze(DESKS[0]);
    days(1);
    assert_eq!(stale()["rank"], "open-critical");
    assert_says(text(&stale()), &[&format!("{lost} of them never got listed")]);
}

#[test]
fn a_relapse_calls_only_its_own_stories_overdue() {
    let watch = busy();
    for (frozen, mended) in [(9, 6), (5, 0)] {
        watch.paper.freeze(DESKS[0]);
        watch.busy_polls(frozen);
        watch.paper.mend(DESKS[0]);
        watch.busy_polls(mended);
    }
    assert_says(&watch.mails().pop().unwrap().text, &["unstable", "Other channels show 2 stories"]);
}

#[test]
fn a_whole_site_that_is_frozen_shows_on_every_source_and_names_every_story() {
    let mut watch = busy();
    DESKS.iter().chain(&[FEED, SITEMAP]).for_each(|path| watch.paper.freeze_in_cache(path));
    let hidden = watch.busy_polls(18);
    let site = &watch.status()["sites"][0];
    assert!(site["sources"].as_array().unwrap().iter().all(|source| source["state"] == "stale"), "{site}");
    let (count, dashboard) = (site["incidents"][0]["affected"].as_u64().unwrap() as usize, Dashboard::of(&mut watch));
    let (page, file) = (dashboard.get("/incident?id=1").body, dashboard.get("/incident.csv?id=1").body);
    let named = |text: &str| hidden.iter().filter(|story| text.contains(&story.title)).count();
    assert!(count > 20 && page.contains("incident.csv"));
    assert_eq!([named(&page), named(&file)], [count; 2]);
}

#[test]
fn a_week_in_which_many_stories_were_hidden_is_not_ok_and_shows_on_the_heat_map() {
    let mut watch = busy();
    let hidden: Vec<_> = (0..9).map(|number| watch.paper.publish(DESKS[number % 3], 0)).collect();
    for story in &hidden {
        watch.paper.set(&story.path, Reply::html(watch.paper.usual(&story.path)).header("X-Robots-Tag", "noindex"));
    }
    watch.polls(2);
    let dashboard = Dashboard::of(&mut watch);
    let file = dashboard.get("/stories.csv?show=problems&section=politics").body;
    assert!(file.lines().next().unwrap().ends_with(",problem"));
    assert_eq!(file.lines().filter(|row| row.contains("noindex")).count(), 3, "{file}");
    assert_says(&dashboard.get("/site?name=herald").body, &["<span>Story pages</span>"]);
    hidden.iter().for_each(|story| watch.paper.mend(&story.path));
    watch.busy_polls(6);
    assert_eq!(watch.incidents().len(), 0);
    assert_says(&watch.run(&["digest"]).ok(), &["[WARNING] Nothing is broken now, but stories were missed, hidden"]);
}

#[test]
#[ignore = "needs curl"]
fn the_commands_for_a_freeze_show_that_a_story_is_missing() {
    let watch = busy();
    watch.paper.freeze_in_cache(DESKS[0]);
    watch.busy_polls(5);
    let mail = watch.mails().remove(0).text;
    let run =
        |line: &str| std::process::Command::new("sh").args(["-c", line]).env("no_proxy", "*").output().unwrap().stdout;
    let said: Vec<_> = mail.lines().filter(|line| line.contains("curl ")).map(run).collect();
    assert_eq!(said, [&b"MISSING\n"[..], b"LISTED\n"]);
    assert_says(&mail, &["Asia/Seoul"]);
}

#[test]
fn every_page_says_when_polling_has_stopped() {
    let mut watch = watched();
    watch.paper.set(FEED, Reply::status(500));
    let story = watch.busy_polls(4).remove(0);
    watch.paper.advance(60);
    let (story, dashboard) = (format!("/article?q={}", watch.paper.url(&story.path)), Dashboard::of(&mut watch));
    for path in ["/", "/site?name=herald", "/stories", "/incidents", "/incident?id=1", "/findings", "/month", &story] {
        assert_eq!(dashboard.get(path).body.matches("newsmon is not polling").count(), 1, "{path}");
    }
}

#[test]
fn what_newsmon_did_not_see_is_not_known() {
    let mut watch = busy();
    watch.paper.freeze(DESKS[0]);
    let story = watch.busy_polls(1).remove(0);
    watch.paper.advance(DAY);
    watch.polls(8);
    let (known, unknown) = (watch.paper.url(&story.path), watch.paper.url("/news/2025/an-old-story"));
    let dashboard = Dashboard::of(&mut watch);
    assert_says(&dashboard.search(&known), &["on a category page is not known", "Google was not asked"]);
    assert_says(&dashboard.search(&unknown), &["is not known", "since Tue 3 Mar 10:00", "newsmon explain"]);
}

#[test]
fn a_gap_in_polling_is_no_outage_and_no_loss() {
    let mut watch = busy();
    watch.paper.set(FEED, Reply::status(500));
    watch.polls(7);
    let outage = || watch.run(&["digest", "--format", "json"]).json()["sites"][0]["outage"].clone();
    watch.paper.advance(DAY);
    assert_eq!(outage(), 30 * 60);
    watch.paper.mend(FEED);
    watch.paper.freeze(SITEMAP);
    watch.paper.publish(DESKS[0], 1);
    watch.paper.advance(60);
    watch.polls(2);
    assert_eq!((watch.incidents().len(), outage()), (0, json!(35 * 60)));
    assert_says(fixes(&watch)[0]["title"].as_str().unwrap(), &["(for 35 min)"]);
    let unwatched = "lasted 35 min. It may have lasted longer: newsmon was not polling for another 1 d";
    assert_says(&watch.mails().pop().unwrap().text, &["Back to normal", unwatched]);
    let status = watch.run(&["status", "--since", "7d"]).stdout;
    assert_says(&status, &["37 new stories", "37/37", "36/36"]);
    let dashboard = Dashboard::of(&mut watch);
    assert_says(&dashboard.get("/incident?id=1").body, &[unwatched]);
    for page in ["/incidents", "/month"] {
        assert_says(&dashboard.get(page).body, &[">35 min<"]);
    }
}

#[test]
fn the_lulls_of_an_unstable_incident_are_no_outage() {
    let watch = busy();
    let outage = || watch.run(&["digest", "--format", "json"]).json()["sites"][0]["outage"].clone();
    for spell in 1..=3 {
        watch.paper.set(FEED, Reply::status(500));
        watch.polls(4);
        watch.paper.mend(FEED);
        watch.polls(10);
        assert_eq!(outage(), spell * 25 * 60);
    }
    watch.polls(20);
    let [fix] = &fixes(&watch)[..] else { panic!() };
    assert_eq!(fix["incidents"], json!([1]));
    assert_says(fix["title"].as_str().unwrap(), &["3 times, 1 h 15 min in all"]);
}

#[test]
fn a_cache_that_hides_the_whole_site_on_the_first_day_is_not_called_ok() {
    let watch = busy();
    let lists = [&DESKS[..], &[FEED, SITEMAP]].concat();
    for path in &lists {
        watch.paper.set(path, Reply::html(watch.paper.usual(path)).header("age", "7200").header("x-cache", "HIT"));
    }
    watch.busy_polls(12);
    assert_eq!(watch.run(&["status", "--json"]).json()["sites"][0]["steps"]["listed"], "cannot-check");
    assert_says(&watch.run(&["status"]).stdout, &["not all could be checked", "purge the CDN"]);
    lists.iter().for_each(|path| watch.paper.mend(path));
    watch.polls(1);
    assert_eq!(watch.run(&["status", "--json"]).json()["sites"][0]["steps"]["listed"], "ok");
}

#[test]
fn a_quiet_site_is_checked_at_the_source_whose_answer_the_mail_quotes() {
    let mut watch = busy();
    watch.site()["interval"] = "1d".into();
    watch.paper.set(FEED, Reply::html(watch.paper.usual(FEED)).header("age", "9000"));
    for _ in 0..9 {
        watch.paper.advance(DAY);
        watch.poll();
    }
    let mail = watch.mails().into_iter().find(|mail| mail.text.contains("Nothing new on the site")).unwrap().text;
    assert!(mail.lines().any(|line| line.contains("curl ") && line.contains(FEED)), "{mail}");
}

#[test]
fn explain_and_the_dashboard_find_the_same_story() {
    let mut watch = watched();
    let [story, other] =
        ["AI 기본법, 국회 통과", "The minister said that talks go on"].map(|it| publish(&watch, DESKS[0], it));
    watch.polls(1);
    let (url, dashboard) = (watch.paper.url(&story.path), Dashboard::of(&mut watch));
    let from_other = format!("{url}?kakao_from=main&ref={}", watch.paper.url(&other.path));
    for text in
        [&format!("{url}입니다."), &from_other, &story.path["/news/".len()..], "ai", "AI 기본법, 국회 통과 | 한빛일보"]
    {
        assert_eq!(watch.run(&["explain", text, "--json"]).json()["url"], url, "{text}");
        let page = dashboard.search(text);
        assert!(page.contains("국회 통과") && !page.contains(&other.title), "{text}");
    }
    let unknown = format!("{}?utm_referrer={url}", watch.paper.url("/news/1"));
    assert!(!dashboard.search(&unknown).contains("국회 통과"));
    for text in ["AI기본법", &format!("{}번", &story.path["/news/".len()..])] {
        assert_eq!(watch.run(&["explain", text, "--json"]).json()["url"], url, "{text}");
    }
    assert_says(&watch.run(&["explain", &watch.paper.url(DESKS[0])]).ok(), &["This is a list, and no story"]);
    assert_says(&watch.run(&["explain", &watch.paper.url("/news/7")]).ok(), &["Check the address"]);
    assert_says(&watch.run(&["explain", "report", "number"]).refused(), &["Several stories match"]);
    assert_says(&watch.run(&["explain", "zebra"]).refused(), &["Try fewer words"]);
}

#[test]
fn a_past_period_is_reported_by_itself() {
    let mut watch = busy();
    watch.paper.set(FEED, Reply::status(500));
    watch.busy_polls(5);
    watch.run(&["note", "1", "The vendor restarted it"]).ok();
    watch.paper.mend(FEED);
    watch.busy_polls(3);
    watch.paper.advance(40 * DAY);
    watch.paper.set(SITEMAP, Reply::status(404));
    watch.busy_polls(4);
    let march = watch.run(&["digest", "--since", "2026-03-01", "--until", "2026-04-01", "--format", "json"]).json();
    let site = &march["sites"][0];
    assert_eq!((&march["from"], &march["to"]), (&json!("2026-02-28T15:00:00Z"), &json!("2026-03-31T15:00:00Z")));
    assert_eq!(
        (&site["stories"], &site["outage"], site["incidents"].as_array().unwrap().len()),
        (&json!(60), &json!(1800), 1)
    );
    for (since, until) in [("2026-04-01", "2026-03-01"), ("2027-01-01", "2027-02-01")] {
        assert_says(&watch.run(&["digest", "--since", since, "--until", until]).refused(), &["period is empty"]);
    }
    assert_says(&watch.run(&["digest", "--since", "1m"]).refused(), &["30d"]);
    assert_says(&watch.run(&["digest", "--since", "2026-01-01", "--until", "2026-02-01"]).ok(), &["[UNKNOWN]"]);
    let dashboard = Dashboard::of(&mut watch);
    let page = dashboard.get("/month?month=2026-03").body;
    assert_says(
        &page,
        &["1 Mar – 31 Mar", "1 incident in this period", "Hours of outage", "0.5", "The vendor restarted it"],
    );
    assert_eq!(["2026-13", "2099-01"].map(|month| dashboard.get(&format!("/month?month={month}")).status), [400; 2]);
    assert!(!dashboard.get("/month?month=2026-01").body.contains(">0.0<"), "no hours were watched");
    assert_says(&dashboard.get("/month?month=2099-01").body, &["has not begun"]);
}

#[test]
fn the_digest_of_healthy_sites_is_short() {
    let mut watch = Watch::new();
    watch.site()["interval"] = "1d".into();
    ["evening", "weekly"].iter().for_each(|name| add_site(&mut watch, name)["interval"] = "1d".into());
    for _ in 0..15 {
        watch.poll();
        drop(DESKS.map(|desk| watch.paper.publish(desk, DAY - 2)));
        watch.paper.advance(DAY);
    }
    watch.poll();
    let digest = watch.run(&["digest"]).ok();
    assert!(digest.lines().count() < 50 && !digest.contains("By section"), "{digest}");
    assert_eq!(digest.matches("sources that are not watched").count(), 2, "once for each site: {digest}");
}

#[test]
fn the_checks_of_the_set_up_speak_korean() {
    let mut watch = Watch::new();
    watch.config["language"] = "ko".into();
    assert_says(&watch.run(&["check-config"]).ok(), &["오류가 없습니다", "섹션 3개"]);
    assert_says(&watch.run(&["test-email"]).ok(), &["시험 메일은"]);
}
