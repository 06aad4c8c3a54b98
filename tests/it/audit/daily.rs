//! The daily audit, its stored findings, and the `finding` incident.

use serde_json::json;

use crate::support::{DESKS, FEED, Reply, SITEMAP, Watch};

const CODE: &str = "sitemap-missing-news-field";

/// Polled every half hour, and audited once.
fn audited() -> Watch {
    let mut watch = Watch::new();
    watch.site()["interval"] = json!("30m");
    watch.site()["discover"] = json!("off");
    watch.poll();
    half_hours(&watch, 2, |_| {});
    watch
}

/// `harm` acts after each half hour's stories have come out, and before its poll.
fn half_hours(watch: &Watch, count: usize, harm: impl Fn(&Watch)) {
    for _ in 0..count {
        DESKS.iter().for_each(|desk| drop(watch.paper.publish(desk, 28)));
        watch.paper.advance(30);
        harm(watch);
        watch.poll();
    }
}

fn drop_titles(watch: &Watch) {
    watch.edit(SITEMAP, |xml| xml.replace("news:title>", "news:keywords>"));
}

/// The site has a fault, and the next day's audit has seen it once.
fn faulty() -> Watch {
    let watch = audited();
    watch.paper.advance(24 * 60);
    half_hours(&watch, 1, drop_titles);
    watch
}

#[test]
fn an_error_is_confirmed_told_once_and_kept_until_it_is_fixed() {
    let watch = faulty();
    assert_eq!(watch.events(), [""; 0]);
    half_hours(&watch, 4, drop_titles);
    assert_eq!((watch.incidents(), watch.events()), (vec!["finding".into()], vec!["opened".into()]));
    assert!(
        watch.mail_text(0).contains("news-sitemap.xml alone. Anything wider still alerts. newsmon accept 1"),
        "{}",
        watch.mail_text(0)
    );
    let status = watch.status();
    let finding = &status["sites"][0]["findings"][0];
    assert_eq!((&finding["code"], watch.run(&["status"]).code), (&json!(CODE), 1));
    assert!(finding["first_seen"].as_str() < finding["last_seen"].as_str(), "{finding}");

    watch.paper.mend(SITEMAP);
    half_hours(&watch, 2, |_| {});
    assert_eq!((watch.events(), watch.run(&["status"]).code), (vec!["opened".into(), "resolved".into()], 0));
    assert_eq!(watch.status()["sites"][0]["findings"], json!([]));
}

#[test]
fn a_new_code_is_told_again_and_accepting_ends_it_at_once() {
    let mut watch = faulty();
    half_hours(&watch, 1, drop_titles);
    half_hours(&watch, 3, |watch| {
        drop_titles(watch);
        watch.edit("/sports", |html| {
            html.replace("<title>", &format!("<style>{}</style><title>", " ".repeat(2_200_000)))
        });
    });
    assert_eq!((watch.incidents(), watch.events()), (vec!["finding".into()], vec!["opened".into(); 2]));
    watch.config["alerts"] = json!({"accept": [CODE, "cut-off"]});
    watch.poll();
    assert_eq!((watch.incidents(), watch.run(&["status"]).code), (vec![], 0));
}

#[test]
fn a_passing_error_and_one_that_another_incident_covers_send_no_mail_of_their_own() {
    let watch = faulty();
    watch.paper.mend(SITEMAP);
    watch.paper.set(FEED, Reply::status(500));
    watch.polls(8);
    half_hours(&watch, 3, |_| {});
    assert_eq!((watch.incidents(), watch.events()), (vec![format!("server-error {FEED}")], vec!["opened".into()]));
    watch.paper.mend(FEED);
    watch.polls(3);
    assert_eq!(watch.run(&["status"]).code, 0);
}

#[test]
fn the_first_hour_has_no_audit_and_steady_work_samples_few_pages() {
    let mut watch = Watch::new();
    watch.site()["discover"] = json!("off");
    watch.poll();
    watch.busy_polls(11);
    assert_eq!(watch.paper.requests_for(FEED).len(), 12);
    watch.busy_polls(1);
    assert_eq!(watch.paper.requests_for(FEED).len(), 14);

    watch.busy_polls(6);
    let before = watch.paper.requests().len();
    let new = watch.busy_polls(10).len();
    let requests = watch.paper.requests().split_off(before);
    let sources = [DESKS[0], DESKS[1], DESKS[2], FEED, SITEMAP, super::ROBOTS];
    let samples = requests.iter().filter(|seen| !sources.contains(&seen.path.as_str())).count() - new;
    assert!(samples > 0 && samples * 20 < requests.len(), "{samples} of {}", requests.len());
}

#[test]
fn a_feed_in_the_wrong_zone_is_a_finding() {
    let watch = super::watched();
    assert_eq!(watch.audit(), [""; 0]);
    for _ in 0..5 {
        DESKS.iter().for_each(|desk| drop(watch.paper.publish(desk, 0)));
        watch.edit(FEED, |xml| xml.replace("+0900", "+1000"));
        watch.polls(1);
    }
    assert!(watch.audit().contains(&format!("clock-offset {FEED}")), "{:?}", watch.audit());
}
