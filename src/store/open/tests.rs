//! Every released database must open whole in this version.

use rusqlite::Connection;
use tempfile::TempDir;

use crate::alerts::evidence::Evidence;
use crate::alerts::letter::Posted;
use crate::audit::evidence::AuditEvidence;
use crate::audit::state::AccessSummary;
use crate::core::{Fault, Incident, Kind, SiteId, Span, StoryId, Time};
use crate::freshness::state::{Freshness, Guard, Output};
use crate::logs::trail::Trail;
use crate::sources::state::PollState;
use crate::store::Store;
use crate::store::columns::Packed;
use crate::store::migrations::MIGRATIONS;
use crate::store::states::Remembered;
use crate::stories::claims::{Bulk, Claims};
use crate::stories::rows::CurrentLink;
use crate::stories::state::{PageBlocks, StoriesState};

/// Written by the first release: a loopback newsroom with three open incidents, mail that waits, a
/// mute and a crawler's visit.
const FIRST_RELEASE: &[u8] = include_bytes!("../../../tests/fixtures/schema-4.db");

fn first_release() -> (TempDir, Store) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("newsmon.db");
    std::fs::write(&path, FIRST_RELEASE).unwrap();
    (folder, Store::open_and_upgrade(&path).unwrap())
}

fn schema(store: &Store) -> Vec<(String, Option<String>)> {
    store.all("SELECT name, sql FROM sqlite_schema ORDER BY name", [], |row| row.try_into()).unwrap()
}

/// Unlike the store's own readers, this forgives nothing.
fn unpack<T: serde::de::DeserializeOwned>(store: &Store, sql: &str) -> Vec<T> {
    store.all(sql, [], |row| Ok(row.get::<_, Packed<T>>(0)?.0)).unwrap()
}

fn states<T: Remembered>(store: &Store, of: &str) -> Vec<T> {
    unpack(store, &format!("SELECT state FROM {of}_states WHERE name = '{}'", T::NAME))
}

#[test]
fn every_state_of_a_released_database_is_read_without_loss() {
    for release in [FIRST_RELEASE, include_bytes!("../../../tests/fixtures/schema-11.db")] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("newsmon.db");
        std::fs::write(&path, release).unwrap();
        let store = Store::open_and_upgrade(&path).unwrap();
        assert!(!states::<StoriesState>(&store, "site")[0].recent().is_empty());
        assert!(!states::<Output>(&store, "site")[0].learned.is_empty());
        assert!(!states::<AccessSummary>(&store, "site")[0].robots.is_empty());
        let polls = states::<PollState>(&store, "source");
        assert!(!polls.is_empty() && polls.iter().all(|polls| polls.last_good().is_some()));
        assert_eq!(states::<PageBlocks>(&store, "source").len(), polls.len());
        assert!(states::<Freshness>(&store, "source").iter().all(|state| state.last_fresh_link().is_some()));
        let is_paced = |state: &Freshness| state.rhythm.pace.own.came > 0.0;
        assert!(states::<Freshness>(&store, "source").iter().any(is_paced));
        let trails = unpack::<Trail>(&store, "SELECT place FROM log_trails");
        assert!(!trails.is_empty() && trails.iter().all(|trail| !trail.checkpoints.is_empty()));
        let letters = unpack::<Posted>(&store, "SELECT content FROM letters");
        assert!(letters.iter().filter_map(|it| it.letter.hooks.as_ref()).all(|hooks| !hooks.chat.title.is_empty()));
    }
}

#[test]
fn values_that_no_fixture_holds_are_rewritten_too() {
    use serde_json::json;

    use Bulk;
    use Fault;

    let folder = TempDir::new().unwrap();
    let path = folder.path().join("newsmon.db");
    std::fs::write(&path, include_bytes!("../../../tests/fixtures/schema-11.db")).unwrap();
    let old = Store { db: Connection::open(&path).unwrap() };
    let cause =
        json!({"directive": {"name": null, "effect": "noindex", "written": "<meta name=robots content=noindex>"}});
    let story = json!({"url": "https://herald.example/news/1", "title": null, "seen": 1_700_000_000});
    let barriers = json!([{"cause": cause, "crawlers": ["Googlebot", "Yeti"]}]);
    let evidence = json!({"blocked": {"url": null, "barriers": barriers, "articles": [story], "count": 4}});
    old.run("UPDATE incidents SET kind = 'blocked', evidence = ?", [Packed(evidence)]).unwrap();
    old.run("UPDATE articles SET claims = ? WHERE id = 1", [Packed(json!({"archived": true}))]).unwrap();
    old.run("UPDATE articles SET claims = ? WHERE id = 2", [Packed(json!({"crowd": "Batch"}))]).unwrap();
    drop(old);

    let store = Store::open_and_upgrade(&path).unwrap();
    let claims = unpack::<Claims>(&store, "SELECT claims FROM articles WHERE id <= 2 ORDER BY id");
    assert_eq!((claims[0].bulk, claims[1].bulk), (Bulk::Flood, Bulk::Batch));
    assert!(claims[0].lacking > Some(store.story(StoryId(1)).unwrap().unwrap().first_seen + Span::days(2)));
    let AuditEvidence::Blocked(blocked) = &unpack(&store, "SELECT evidence FROM incidents")[0] else { panic!() };
    let found: Vec<_> = blocked.findings.iter().map(|finding| (finding.fault, finding.agent)).collect();
    assert_eq!(found, [(Fault::Noindex, Some("Googlebot")), (Fault::Noindex, Some("Yeti"))]);
    assert_eq!((blocked.count, blocked.pages.as_ref().map(|pages| pages.examples.len())), (4, Some(1)));
}

#[test]
fn one_unreadable_field_costs_only_itself() {
    let (_folder, store) = first_release();
    let damaged = serde_json::json!({"expected": "many", "due": 7.5, "probe": {"turn": 2, "asked": []}});
    store.run("UPDATE site_states SET state = ? WHERE name = 'freshness'", [Packed(damaged)]).unwrap();
    let output: Output = store.site_state(SiteId(1)).unwrap();
    assert_eq!((output.expected, output.due, output.probe.turn), (0.0, 7.5, 2));
    assert_eq!(store.site_state::<StoriesState>(SiteId(1)).unwrap().recent().len(), 60);
}

#[test]
fn released_migrations_are_never_edited() {
    let released: [u64; 11] = [
        0xcf195e20d28575af,
        0xb950305954e4e6bc,
        0x8e55c0db50c7cdef,
        0x2d9c3d515185bda9,
        0x0ea179555f6d5072,
        0xd3743cc50ad40634,
        0x0b58ee0155bda3e9,
        0xc48e15a5ca071a9e,
        0x1520a5fdf452f5e0,
        0xb3ece2b6c6711a03,
        0x0fd81621bb111cad,
    ];
    assert_eq!(
        MIGRATIONS[..released.len()].iter().map(|it| xxhash_rust::xxh3::xxh3_64(it.sql.as_bytes())).collect::<Vec<_>>(),
        released
    );
}

#[test]
fn an_upgraded_schema_equals_a_fresh_one() {
    let fresh = schema(&Store::in_memory().unwrap());
    assert_eq!(schema(&first_release().1), fresh);
    for version in 1..=11 {
        let store = Store { db: Connection::open_in_memory().unwrap() };
        let header = format!("PRAGMA user_version = {version}; PRAGMA application_id = {}", super::APPLICATION_ID);
        store.db.execute_batch(&(MIGRATIONS[..version].iter().map(|it| it.sql).collect::<String>() + &header)).unwrap();
        store.migrate().unwrap();
        assert_eq!(schema(&store), fresh, "from version {version}");
    }
}

#[test]
fn the_first_releases_database_opens_whole() {
    let (_folder, store) = first_release();
    let (site, now): (_, Time) = (SiteId(1), "2026-03-03T11:40:00+09:00".parse().unwrap());
    let rows =
        |table: &str| store.first(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap().unwrap_or(0);
    assert_eq!(["articles", "article_keys", "sightings", "polls", "first_visits"].map(rows), [96, 96, 276, 105, 1]);
    let story = store.story(StoryId(96)).unwrap().unwrap();
    assert_eq!((story.published, story.first_seen), (Some(now - Span::minutes(3)), now));

    let kinds: Vec<_> = store.open_incidents::<Evidence>(site).unwrap().iter().map(|incident| incident.kind).collect();
    assert_eq!(kinds, [Kind::Blocked, Kind::ServerError, Kind::Stale]);
    assert_eq!(store.mutes(site, now).unwrap()[0].reason.as_deref(), Some("Rebuild"));
    let deliveries = store.deliveries().unwrap();
    assert!(!deliveries.is_empty() && deliveries.iter().all(|delivery| store.letter(delivery.letter).is_ok()));

    assert_eq!(states::<StoriesState>(&store, "site")[0].recent().len(), 60);
    let sources = states::<Freshness>(&store, "source");
    assert!(sources.len() == 5 && sources.iter().all(|source| source.guard == Guard::Witnesses));
    let [Incident { evidence: AuditEvidence::Blocked(blocked), .. }] = &store.open_incidents(site).unwrap()[..] else {
        panic!()
    };
    assert!(!blocked.findings.is_empty() && blocked.findings.iter().all(|finding| finding.agent.is_some()));
    let claims = unpack::<Claims>(&store, "SELECT claims FROM articles WHERE arrival != 1");
    assert!(claims.len() >= 60 && claims.iter().all(|claims| claims.lacking.is_some() && claims.shown.as_news()));
    assert!(
        unpack::<Vec<CurrentLink>>(&store, "SELECT links FROM current_links").iter().all(|links| !links.is_empty())
    );
}

#[test]
fn a_reader_sees_an_earlier_releases_database_whole_and_leaves_it_as_it_is() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("newsmon.db");
    std::fs::write(&path, FIRST_RELEASE).unwrap();
    let store = Store::open_read_only(&path).unwrap();
    assert_eq!(store.open_incidents::<Evidence>(SiteId(1)).unwrap().len(), 3);
    assert!(store.story(StoryId(96)).unwrap().is_some());
    assert!(std::fs::read(&path).unwrap() == FIRST_RELEASE);
}
