//! Every source behind one frozen cache.

use serde_json::json;

use super::{at_work, first_mail, only_incident};
use crate::support::{DESKS, FEED, Reply, SITEMAP, Watch};

fn cache_everything(watch: &Watch) {
    DESKS.iter().chain(&[FEED, SITEMAP]).for_each(|path| watch.paper.freeze_in_cache(path));
}

#[test]
fn it_is_one_critical_mail_that_blames_the_cache_and_ends_with_the_purge() {
    let watch = at_work();
    cache_everything(&watch);
    let hidden = watch.busy_polls(9);
    let incident = only_incident(&watch);
    assert_eq!(
        [&incident["kind"], &incident["blame"], &incident["affected"]],
        [&json!("stale"), &json!("cache"), &json!(24)]
    );
    assert_eq!(watch.run(&["status"]).code, 2);
    let mail = first_mail(&watch);
    for part in ["old copies of the whole site", &hidden[0].title, &watch.paper.url(FEED)] {
        assert!(mail.contains(part), "{part} is not in {mail}");
    }
    watch.paper.newsroom().frozen.clear();
    watch.busy_polls(3);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn a_site_of_pages_alone_needs_no_dates() {
    let mut watch = Watch::new();
    (watch.site()["feeds"], watch.site()["sitemaps"]) = (json!([]), json!([]));
    watch.poll();
    watch.busy_polls(6);
    cache_everything(&watch);
    watch.busy_polls(12);
    assert_eq!(watch.incidents(), ["stale"]);
}

#[test]
fn a_quiet_site_is_asked_once_each_time_and_another_list_past_the_cache_proves_nothing() {
    let watch = at_work();
    let usual = watch.paper.usual(FEED);
    let undated = usual.replace("pubDate", "comments").replace("/news/48", "/news/17");
    let [usual, undated] = [usual, undated].map(|body| Reply::ok("application/xml", body));
    watch.paper.script(FEED, move |seen| if seen.query.is_some() { &undated } else { &usual }.clone());
    watch.polls(24);
    let bypasses = watch.paper.requests().into_iter().filter(|seen| seen.query.is_some());
    assert_eq!(
        (bypasses.map(|seen| seen.path).collect::<Vec<_>>(), watch.events()),
        (vec![FEED.to_string(); 3], vec![])
    );
}
