use std::process::Stdio;

use serde_json::json;

use super::{publish, watched};
use crate::support::{Reply, SITEMAP, Watch};

/// More articles than are read at a time, all first seen at one moment.
fn archive() -> Watch {
    let watch = Watch::new();
    let entry = |n| {
        let url = watch.paper.url(&format!("/old/{}", 100_001 + n));
        format!("<url><loc>{url}</loc><news:news><news:title>Story {n} from the archive</news:title></news:news></url>")
    };
    let entries: String = (0..2500).map(entry).collect();
    let sitemap = format!(r#"<urlset xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">{entries}</urlset>"#);
    watch.paper.set(SITEMAP, Reply::ok("application/xml", sitemap));
    watch.poll();
    watch
}

#[test]
fn json_is_the_default_and_says_where_delay_runs_from() {
    assert_eq!(Watch::new().run(&["export"]).json(), json!([]));
    let watch = watched();
    let story = publish(&watch, "/politics", "Budget passes after an all-night sitting");
    watch.polls(1);
    let rows = watch.run(&["export", "--since", "1m"]).json();
    assert_eq!((rows.as_array().unwrap().len(), &rows[0]["url"]), (1, &json!(watch.paper.url(&story.path))));
    let seen = json!({"at": "2026-03-03T01:05:00Z", "delay_min": 0, "delay_max": 240, "delay_from": "publication",
                      "after_gap": false, "source": watch.paper.url("/politics")});
    assert_eq!(rows[0]["seen"]["category"], seen);
}

#[test]
fn csv_has_a_bom_local_times_and_no_formula() {
    let watch = watched();
    publish(&watch, "/politics", "=1+1, \"속보\" 국회 본회의 통과");
    watch.polls(1);
    let text = watch.run(&["export", "--format", "csv", "--since", "1m"]).ok();
    let mut reader = csv::Reader::from_reader(text.strip_prefix('\u{feff}').unwrap().as_bytes());
    let row: std::collections::HashMap<String, String> = reader.deserialize().next().unwrap().unwrap();
    let cells = ["title", "published", "feed_delay_max_seconds", "crawled_Googlebot"].map(|column| &row[column]);
    assert_eq!((&*row["section"], &*row["index_state"]), ("politics", ""));
    assert_eq!(cells, ["'=1+1, \"속보\" 국회 본회의 통과", "2026-03-03 10:01:00", "240", ""]);
}

#[test]
fn every_article_of_a_large_baseline_comes_once() {
    let rows = archive().run(&["export"]).json();
    let mut urls: Vec<_> = rows.as_array().unwrap().iter().map(|row| row["url"].as_str().unwrap()).collect();
    urls.retain(|url| url.contains("/old/"));
    assert_eq!((urls.len(), urls.iter().collect::<std::collections::BTreeSet<_>>().len()), (2500, 2500));
}

#[test]
fn a_reader_that_stops_early_is_no_error() {
    let watch = archive();
    for format in ["json", "csv"] {
        let mut export = watch.command(&["export", "--format", format]).stdout(Stdio::piped()).spawn().unwrap();
        drop(export.stdout.take());
        assert!(export.wait().unwrap().success(), "{format}");
    }
}
