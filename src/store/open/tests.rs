//! Every released database must open whole in this version.

use rusqlite::Connection;
use tempfile::TempDir;

use super::MIGRATIONS;
use crate::core::{ArticleId, Kind, SiteId, Span, Time};
use crate::freshness::state::Guard;
use crate::monitor::summary::{SiteSummary, SourceSummary};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::rows::CurrentLink;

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
        MIGRATIONS[..released.len()].iter().map(|sql| xxhash_rust::xxh3::xxh3_64(sql.as_bytes())).collect::<Vec<_>>(),
        released
    );
}

#[test]
fn an_upgraded_schema_equals_a_fresh_one() {
    let fresh = schema(&Store::in_memory().unwrap());
    assert_eq!(schema(&first_release().1), fresh);
    for version in 1..MIGRATIONS.len() {
        let store = Store { db: Connection::open_in_memory().unwrap() };
        let header = format!("PRAGMA user_version = {version}; PRAGMA application_id = {}", super::APPLICATION_ID);
        store.db.execute_batch(&(MIGRATIONS[..version].concat() + &header)).unwrap();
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
    let article = store.article(ArticleId(96)).unwrap().unwrap();
    assert_eq!((article.published, article.first_seen), (Some(now - Span::minutes(3)), now));

    let kinds: Vec<_> = store.open_incidents(site).unwrap().iter().map(|incident| incident.kind).collect();
    assert_eq!(kinds, [Kind::Blocked, Kind::ServerError, Kind::Stale]);
    assert_eq!(store.mutes(site, now).unwrap()[0].reason.as_deref(), Some("Rebuild"));
    let deliveries = store.deliveries().unwrap();
    assert!(!deliveries.is_empty() && deliveries.iter().all(|delivery| store.letter(delivery.letter).is_ok()));

    assert_eq!(unpack::<SiteSummary>(&store, "SELECT summary FROM sites")[0].recent.len(), 60);
    let sources = unpack::<SourceSummary>(&store, "SELECT summary FROM source_summaries");
    assert!(sources.len() == 5 && sources.iter().all(|source| source.freshness.guard == Guard::Witnesses));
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
    assert_eq!(store.open_incidents(SiteId(1)).unwrap().len(), 3);
    assert!(store.article(ArticleId(96)).unwrap().is_some());
    assert!(std::fs::read(&path).unwrap() == FIRST_RELEASE);
}
