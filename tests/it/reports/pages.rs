//! The Stories page, a story's own page and the search.

use regex::Regex;
use serde_json::json;

use super::web::Dashboard;
use super::{add_site, publish, watched};
use crate::support::Watch;

fn stories(page: &str) -> usize {
    page.matches("href=\"article?q=http").count()
}

/// Where the link with this text leads.
fn link(page: &str, text: &str) -> String {
    let found = Regex::new(&format!(r#"href="([^"\#]*)[^"]*">{text}"#)).unwrap().captures(page);
    format!("/{}", found.unwrap_or_else(|| panic!("no link {text} in {page}"))[1].replace("&amp;", "&"))
}

#[test]
fn stories_are_filtered_paged_and_downloaded() {
    let mut watch = Watch::new();
    watch.site()["categories"] = json!(["/politics", "/economy"]);
    watch.poll();
    for _ in 0..3 {
        ["/politics", "/economy"].repeat(10).into_iter().for_each(|desk| drop(watch.paper.publish(desk, 1)));
        watch.busy_polls(1);
    }
    watch.polls(7);
    let dashboard = Dashboard::of(&mut watch);
    let first = dashboard.get("/stories").body;
    let second = dashboard.get(&link(&first, "Next")).body;
    assert!(first.contains("69 stories in the last 7 days") && second.contains("51–69 of 69"), "{second}");
    assert_eq!((stories(&first), stories(&second), link(&second, "← Previous")), (50, 19, "/stories".into()));

    for (query, count) in [
        ("site=herald&section=economy&day=&show=all", 33),
        ("show=problems", 3),
        ("show=unlisted&section=politics", 0),
        ("day=2026-03-03&section=sports", 3),
        ("day=2026-03-02", 0),
    ] {
        assert_eq!(stories(&dashboard.get(&format!("/stories?{query}")).body), count, "{query}");
    }
    let file = dashboard.get(&link(&dashboard.get("/stories?show=problems").body, "Download"));
    assert!(file.head.contains("attachment") && file.body.starts_with("\u{feff}site,title"), "{}", file.head);
    assert_eq!(file.body.lines().filter(|row| row.contains(",sports,")).count(), 3);

    let found = dashboard.search("DRAWS attention");
    assert!(
        found.contains("105 stories") && dashboard.get(&link(&found, "Next")).body.contains("51–100 of 105"),
        "{found}"
    );
}

#[test]
fn what_newsmon_could_not_see_is_not_known_and_a_waiting_story_names_its_freeze() {
    let mut watch = Watch::new();
    let early = watch.paper.publish("/sports", -5);
    watch.site()["categories"] = json!(["/politics", "/economy"]);
    watch.poll();
    watch.busy_polls(15);
    watch.paper.freeze("/politics");
    watch.busy_polls(6);
    let waiting = publish(&watch, "/politics", "Budget passes after an all-night sitting");
    watch.polls(1);
    let dashboard = Dashboard::of(&mut watch);
    let page = dashboard.search(&watch.paper.url(&early.path));
    assert!(page.contains("Whether it was on a category page is not known") && !page.contains("not reached"), "{page}");
    let page = dashboard.search(&watch.paper.url(&waiting.path));
    assert!(page.contains("which has been frozen since") && page.contains("href=\"incident?id="), "{page}");
}

#[test]
fn a_log_that_stopped_does_not_show_that_no_crawler_came() {
    let mut watch = Watch::new();
    watch.site()["access_logs"] = json!("access.log");
    let line = |watch: &Watch| {
        let at = watch.paper.now().format("%d/%b/%Y:%H:%M:%S %z");
        format!("198.51.100.7 - - [{at}] \"GET / HTTP/1.1\" 200 9 \"-\" \"Mozilla/5.0\"\n")
    };
    watch.folder.write("access.log", "");
    watch.poll();
    watch.folder.write("access.log", line(&watch));
    let logged = watch.busy_polls(1).remove(0);
    watch.polls(2);
    let unlogged = watch.busy_polls(1).remove(0);
    let dashboard = Dashboard::of(&mut watch);
    let [logged, unlogged] = [logged, unlogged].map(|story| dashboard.search(&watch.paper.url(&story.path)));
    assert!(logged.contains("no search engine fetching it up to Tue 3 Mar 10:10"), "{logged}");
    assert!(unlogged.contains("Whether a crawler fetched it is not known"), "{unlogged}");
}

#[test]
fn zones_are_named_where_sites_differ_and_a_half_hour_shows_in_the_heat_map() {
    let mut watch = watched();
    add_site(&mut watch, "delhi")["timezone"] = json!("Asia/Kolkata");
    watch.poll();
    watch.busy_polls(1);
    assert!(watch.run(&["status"]).stdout.contains("delhi (Asia/Kolkata)"));
    let dashboard = Dashboard::of(&mut watch);
    assert!(dashboard.get("/stories").body.contains("06:32 (Asia/Kolkata)"));
    assert!(dashboard.get("/site?name=delhi").body.contains(">6<small>:30</small></th></tr>"));
    assert!(dashboard.get("/site?name=herald").body.contains(">10</th></tr>"));
}
