use crate::core::{SiteId, SourceId, Span, StoryId, Time};
use crate::report::recorded::{Polls, StorySightings};
use crate::sources::record::PollRecord;
use crate::store::Store;
use crate::stories::rows::{Merge, StoryRow, Writes};
use crate::stories::story::{Arrival, Sighting, Story};

const SOURCES: [SourceId; 2] = [SourceId(1), SourceId(2)];

fn minute(count: i64) -> Time {
    Time::from_unix(1_772_499_600 + count * 60)
}

fn poll(store: &Store, site: SiteId, at: Time) {
    let record =
        PollRecord { source: SOURCES[0], at, answer: None, failure: None, fresh_links: 1, watched: Span::minutes(20) };
    store.add_poll(site, &record).unwrap();
}

fn sighting(at: Time) -> Sighting {
    Sighting { at, after: Some(at - Span::minutes(20)), gap: false, own: true }
}

fn list_late(store: &Store, site: SiteId, story: StoryId, at: Time) {
    let sightings = vec![(story, SOURCES[1], sighting(at))];
    store.apply(site, &Writes { sightings, sighted_again: vec![story], ..Writes::default() }).unwrap();
}

/// Six hours with a poll and a story every twenty minutes.
fn six_hours() -> (Store, SiteId) {
    let store = Store::in_memory().unwrap();
    let site = store.enrol_site("herald", "https://herald.example/", &["herald"]).unwrap();
    let sources =
        "INSERT INTO sources (site_id, channel, url, name) VALUES (?1, 'feed', 'a', 'a'), (?1, 'category', 'b', 'b')";
    store.run(sources, [site]).unwrap();
    for (id, at) in (0..18).map(|step| (StoryId(step + 1), minute(step * 20))) {
        let (published, section) = (Some(at - Span::minutes(3)), Some(format!("Desk {}", id.0 % 2)));
        let story = Story { id, published, first_seen: at, section, ..Story::default() };
        let (added, sightings) = (vec![StoryRow { story, claims: None }], vec![(id, SOURCES[0], sighting(at))]);
        store.apply(site, &Writes { added, sightings, ..Writes::default() }).unwrap();
        poll(&store, site, at);
    }
    (store, site)
}

/// Over a period that starts and ends within an hour.
fn read(store: &Store, site: SiteId) -> (Vec<StorySightings>, Vec<(Time, SourceId, Polls)>) {
    let (mut stories, mut polls) = (Vec::new(), Vec::new());
    store.each_new_story(site, minute(10)..minute(330), minute(400), |story| stories.push(story.clone())).unwrap();
    store
        .each_hour_of_polls(site, minute(10)..minute(330), |hour, source, sums| polls.push((hour, source, sums)))
        .unwrap();
    (stories, polls)
}

fn packed_hours(store: &Store) -> i64 {
    store.first("SELECT count(*) FROM packed_hours", [], |row| row.get(0)).unwrap().unwrap()
}

#[test]
fn packed_hours_read_as_the_tables_do_whatever_is_corrected() {
    let (store, site) = six_hours();
    let sql = |sql: &str| assert!(store.run(sql, []).unwrap() > 0, "{sql}");
    let merge = Merge { twin: StoryId(7), into: StoryId(2) };
    let corrections: [&dyn Fn(); 9] = [
        &|| sql("UPDATE articles SET published = published - 3600 WHERE id = 4"),
        &|| sql(&format!("UPDATE articles SET arrival = {} WHERE id = 5", Arrival::NotStory as u8)),
        &|| sql("UPDATE articles SET arrival = 0, first_seen = first_seen + 7200 WHERE id = 5"),
        &|| store.add_miss(StoryId(7), SOURCES[1]).unwrap(),
        &|| list_late(&store, site, StoryId(7), minute(390)),
        &|| store.apply(site, &Writes { merges: vec![merge], ..Writes::default() }).unwrap(),
        &|| {
            sql(
                "INSERT INTO page_checks (article_id, site_id, url, checked, advice, wordpress) VALUES (8, 1, '', 0, '', 0)",
            )
        },
        &|| sql("UPDATE page_checks SET fault = 'noindex'"),
        &|| poll(&store, site, minute(70)),
    ];
    for (number, correct) in corrections.into_iter().enumerate() {
        let loose = read(&store, site);
        assert!(store.pack_hours(site, minute(400)).unwrap());
        assert_eq!((packed_hours(&store), &read(&store, site)), (5, &loose));
        correct();
        let corrected = read(&store, site);
        store.run("DELETE FROM packed_hours", []).unwrap();
        assert_eq!(corrected, read(&store, site), "correction {number}");
        assert_ne!(corrected, loose, "correction {number}");
    }
}

#[test]
fn a_packed_hour_shows_no_sighting_from_after_now_and_is_dropped_when_old() {
    let (store, site) = six_hours();
    list_late(&store, site, StoryId(1), minute(200));
    store.pack_hours(site, minute(400)).unwrap();
    let mut counts = Vec::new();
    for now in [199, 200] {
        store
            .each_new_story(site, minute(0)..minute(1), minute(now), |story| counts.push(story.sightings.len()))
            .unwrap();
    }
    store.pack_hours(site, minute(0) + Span::days(16)).unwrap();
    assert_eq!((counts, packed_hours(&store)), (vec![1, 2], 0));
}
