//! Sources that answer, and still fail crawlers.

use serde_json::json;

use super::{ROBOTS, watched};
use crate::support::{DESKS, FEED, Reply, SITEMAP, Watch};

impl Watch {
    /// Each desk publishes before each poll, and `change` edits what `path` lists then.
    fn edited_polls(&self, count: usize, path: &str, change: impl Fn(usize, String) -> String) {
        for poll in 0..count {
            for desk in DESKS {
                self.paper.publish(desk, 0);
            }
            self.edit(path, |body| change(poll, body));
            self.polls(1);
        }
    }
}

#[test]
fn the_source_that_lists_dead_addresses_is_blamed() {
    for source in [FEED, SITEMAP] {
        let watch = watched();
        watch.edited_polls(3, source, |_, xml| xml.replace("/news/", "/"));
        assert_eq!(watch.incidents(), [format!("broken-articles {source}")]);
        assert!(watch.mail_text(0).contains(&format!("{source} lists new stories at addresses that do not exist")));
        watch.edited_polls(2, source, |_, xml| xml);
        assert_eq!(watch.events(), ["opened", "resolved"]);
        let rows = watch.run(&["export", "--format", "json"]).json();
        assert!(rows.as_array().unwrap().iter().all(|row| row["url"].as_str().unwrap().contains("/news/")), "{rows}");
    }
}

#[test]
fn a_desk_that_drops_out_of_a_sitemap_is_told_until_it_is_back() {
    let watch = watched();
    watch.busy_polls(10);
    let known = watch.all_stories().len();
    let without_economy = |_, xml: String| {
        let is_new_economy = |entry: &str| {
            watch.all_stories()[known..]
                .iter()
                .any(|story| story.desk == 1 && entry.contains(&format!("{}<", story.path)))
        };
        xml.split_inclusive("</url>").filter(|entry| !is_new_economy(entry)).collect()
    };
    watch.edited_polls(10, SITEMAP, without_economy);
    assert!(watch.incidents().is_empty());
    watch.edited_polls(7, SITEMAP, without_economy);
    assert_eq!(watch.incidents(), [format!("incomplete {SITEMAP}")]);
    assert!(watch.mail_text(0).contains("no longer those of: economy"), "{}", watch.mail_text(0));
    watch.edited_polls(1, SITEMAP, |_, xml| xml);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn copies_that_are_hours_old_are_told_and_those_minutes_apart_are_not() {
    let watch = watched();
    let copies = std::cell::RefCell::new(Vec::new());
    let served = |oldest: fn(usize) -> usize| {
        let copies = &copies;
        move |poll: usize, html: String| {
            copies.borrow_mut().push(html.clone());
            if poll.is_multiple_of(3) { html } else { copies.borrow()[oldest(copies.borrow().len() - 1)].clone() }
        }
    };
    watch.edited_polls(16, "/politics", served(|now| now.saturating_sub(3)));
    assert!(watch.incidents().is_empty());
    watch.edited_polls(12, "/politics", served(|_| 0));
    assert_eq!(watch.incidents(), ["incomplete /politics"]);
}

#[test]
fn the_sitemaps_that_robots_txt_names_are_fetched() {
    let watch = watched();
    let lines = ["/gone.xml", "/", SITEMAP].map(|path| format!("Sitemap: {}\n", watch.paper.url(path)));
    watch.paper.set(ROBOTS, Reply::ok("text/plain", lines.concat()));
    assert_eq!(watch.audit(), ["dead-sitemap-in-robots /", "dead-sitemap-in-robots /gone.xml"]);
}

#[test]
fn a_news_sitemap_may_be_missing_only_while_there_is_no_news() {
    let mut watch = watched();
    watch.site()["interval"] = json!("12h");
    for half_day in 1..=8 {
        if half_day == 4 {
            watch.paper.set(SITEMAP, Reply::status(404));
        }
        watch.paper.advance(12 * 60);
        watch.poll();
    }
    assert!(watch.incidents().iter().all(|incident| incident == "quiet"), "{:?}", watch.incidents());
    watch.site()["interval"] = json!("5m");
    watch.busy_polls(3);
    assert_eq!(watch.incidents(), [format!("broken-source {SITEMAP}")]);
}

#[test]
fn lists_that_are_an_hour_late_are_not_corrected_into_order() {
    let watch = watched();
    watch.polls(12);
    for _ in 0..12 {
        for desk in DESKS {
            watch.paper.publish(desk, -57);
        }
        watch.polls(1);
    }
    assert!(watch.incidents().contains(&format!("late {FEED}")), "{:?}", watch.incidents());
    assert!(watch.mail_text(0).contains("cannot tell the two apart"), "{}", watch.mail_text(0));
}

#[test]
fn after_a_migration_earlier_stories_are_sampled_at_the_addresses_that_they_had() {
    let mut watch = Watch::new();
    watch.site()["discover"] = "off".into();
    watch.poll();
    watch.polls(4);
    for story in &mut watch.paper.newsroom().stories {
        story.path = story.path.replace("/news/", "/2026/article/");
    }
    watch.polls(7);
    assert_eq!(watch.incidents(), ["lost-articles"]);
    assert!(watch.mail_text(0).contains("/news/"), "{}", watch.mail_text(0));
}
