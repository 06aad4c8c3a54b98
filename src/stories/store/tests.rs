use super::writes;
use super::*;
use crate::core::Channel;
use crate::stories::claims::Claims;
use crate::stories::rows::{Merge, Writes};
use crate::stories::story::Arrival;

fn site() -> (Store, SiteId) {
    let store = Store::in_memory().unwrap();
    let site = store.enrol_site("herald", "https://herald.example/", &["herald"]).unwrap();
    (store, site)
}

fn row(id: i64) -> StoryRow {
    let (url, first_seen) = (format!("https://herald.example/{id}"), Time::from_unix(id / 10));
    let story = Story { id: StoryId(id), url, first_seen, section: Some("City".into()), ..Story::default() };
    let claims = Claims { lacking: Some(first_seen), ..Claims::default() };
    StoryRow { story, claims: (id % 2 == 0).then(|| Box::new(claims)) }
}

#[test]
fn stories_come_back_under_their_ids_and_no_id_is_used_twice() {
    let (store, site) = site();
    let rows: Vec<_> = (1..=71).map(row).collect();
    store.apply(site, &Writes { added: rows.clone(), ..Writes::default() }).unwrap();
    assert!(rows.iter().all(|row| store.story_row(row.story.id).unwrap().as_ref() == Some(row)));
    let before = store.story_rows_before(site, (Time::from_unix(3), StoryId(32)), 4).unwrap();
    assert_eq!(before, [31, 30, 29, 28].map(row));
    store.delete_story(StoryId(71)).unwrap();
    assert_eq!(store.last_story_id().unwrap(), StoryId(71));
}

#[test]
fn a_merge_keeps_the_earliest_sighting_the_own_flag_and_the_twins_row() {
    let (store, site) = site();
    let source = store.enrol_source(site, Channel::Category, "https://herald.example/city", "City").unwrap();
    let seen = |at, own| Sighting { at: Time::from_unix(at), after: Some(Time::from_unix(at - 5)), gap: false, own };
    let (into, twin) = (StoryId(1), StoryId(2));
    let writes = Writes {
        added: vec![row(1), row(2)],
        keys: vec![(Key(1), into), (Key(2), twin)],
        traits: vec![(Trait(7), twin)],
        sightings: vec![(into, source, seen(20, true)), (twin, source, seen(10, false))],
        ..Writes::default()
    };
    store.apply(site, &writes).unwrap();
    let mut merged = row(2);
    merged.story.arrival = Arrival::Twin;
    store
        .apply(site, &Writes { updated: vec![merged], merges: vec![Merge { twin, into }], ..Writes::default() })
        .unwrap();
    assert_eq!(store.sightings_of(into).unwrap(), [(source, seen(10, true))]);
    assert_eq!(store.look_up(site, Key(2)).unwrap(), Some(Known::Story(into)));
    assert_eq!(store.stories_with_trait(site, Trait(7), 5).unwrap(), [into]);
    assert_eq!(store.story(twin).unwrap().unwrap().arrival, Arrival::Twin);
}

#[test]
fn merging_and_pruning_know_every_table_of_stories() {
    let (store, _) = site();
    let sql = "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'article_id' ORDER BY 1";
    let tables: Vec<String> = store.all(sql, [], |row| row.get(0)).unwrap();
    let mut known = [&writes::STORY_TABLES[..], &["article_keys", "sightings"]].concat();
    known.sort_unstable();
    assert_eq!(tables, known);
}
