//! Adding a stretch of a log to the roll-ups.

use std::collections::hash_map::Entry;

use anyhow::Result;
use rusqlite::params;
use rustc_hash::{FxHashMap, FxHashSet};

use super::standing::Attribution;
use crate::core::{Crawler, SiteId, Span, Time};
use crate::logs::formats::agent::OTHER_BOTS;
use crate::logs::rollup::{CrawlerIdentity, MAX_BOT_NAMES, Referrals, Rollup, Visitor};
use crate::logs::types::{Authenticity, ForbiddenVisits, Revisits};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::urls::Key;

/// How long a URL that was visited has to turn out to be a story's.
const PROBATION: Span = Span::days(3);
/// Visitors choose these freely, so only a limit keeps them from filling the disk.
const MAX_HOSTS_A_DAY: usize = 1000;
const MAX_TRAPPED: i64 = 1000;

/// How rows of the same key add up, here and when a claim is settled.
pub(super) const ADD_SLOT: &str = "ON CONFLICT DO UPDATE SET visits = visits + excluded.visits,
    server_errors = server_errors + excluded.server_errors, throttled = throttled + excluded.throttled,
    refused = refused + excluded.refused, timed = timed + excluded.timed, millis = millis + excluded.millis";
pub(super) const ADD_LAST_VISIT: &str = "ON CONFLICT DO UPDATE
    SET at = excluded.at, address = excluded.address, agent = excluded.agent WHERE excluded.at >= at";
pub(super) const ADD_FIRST_VISIT: &str =
    "ON CONFLICT DO UPDATE SET at = min(at, excluded.at), last = max(last, excluded.last)";
pub(super) const ADD_SOURCE_VISITS: &str = "ON CONFLICT DO UPDATE
    SET visits = visits + excluded.visits, first = min(first, excluded.first), last = max(last, excluded.last)";

/// Site ?1's key ?2 is worth a row: ?3 says so, or it is a story's.
const WORTH_KEEPING: &str =
    "?3 OR EXISTS (SELECT 1 FROM article_keys WHERE site_id = ?1 AND key = ?2 AND article_id IS NOT NULL)";

#[derive(Clone, Copy)]
struct Adding<'a> {
    store: &'a Store,
    site: SiteId,
    now: Time,
    polled: bool,
}

impl Store {
    /// In the transaction that moves the trail on.
    pub fn add_rollup(&self, site: SiteId, rollup: &Rollup, now: Time) -> Result<()> {
        let adding = Adding { store: self, site, now, polled: self.knows_its_stories(site, now)? };
        for (at, slot) in &rollup.traffic {
            let sql = "INSERT INTO log_slots VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE
                       SET requests = requests + ?3, masked = masked + ?4, server_errors = server_errors + ?5,
                           readers = readers + ?6, reader_errors = reader_errors + ?7";
            let values =
                params![site, at, slot.requests, slot.masked, slot.server_errors, slot.readers, slot.reader_errors];
            self.run(sql, values)?;
        }
        for visitor in rollup.visitors.iter() {
            adding.visitor(visitor)?;
        }
        adding.first_visits("", Attribution::GENUINE, &rollup.search_visits)?;
        let mut referrals: Vec<_> = rollup.referrals.iter().collect();
        referrals.sort_by_key(|host| -host.days.values().map(|day| day.visits).sum::<i64>());
        let mut hosts = FxHashMap::default();
        for host in referrals {
            adding.referrals(host, &mut hosts)?;
        }
        for (slot, sketch) in rollup.sketches.iter() {
            self.add_sketch(site, *slot, sketch, now)?;
        }
        adding.trapped(rollup)?;
        if let Some(sample) = &rollup.sample {
            let sql =
                "INSERT INTO unreadable_lines VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET lines = lines + ?3";
            self.run(sql, params![site, now.hour(), rollup.unreadable, Packed(sample)])?;
        }
        Ok(())
    }

    /// Until a site has been polled for a while, any URL may yet prove to be a story's.
    pub(super) fn knows_its_stories(&self, site: SiteId, now: Time) -> Result<bool> {
        let mut query = self.db.prepare_cached("SELECT 1 FROM sites WHERE id = ? AND first_round < ?")?;
        Ok(query.exists(params![site, now - Span::hours(1)])?)
    }
}

impl Adding<'_> {
    fn is_on_probation(self, visited: Time) -> bool {
        !self.polled || visited + PROBATION > self.now
    }

    fn visitor(self, visitor: &Visitor) -> Result<()> {
        let Self { store, site, now, .. } = self;
        let crawler = self.enrol(&visitor.crawler)?;
        let standing = match visitor.identity {
            CrawlerIdentity::Settled(standing) => Attribution::Settled(standing),
            CrawlerIdentity::Claimed(address) => store.claim(crawler, address, now)?,
        };
        let sql = format!("INSERT INTO crawl_slots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) {ADD_SLOT}");
        let mut add = store.db.prepare_cached(&sql)?;
        for (at, n) in &visitor.slots {
            add.execute(params![
                site,
                crawler,
                at,
                standing,
                n.visits,
                n.server_errors,
                n.throttled,
                n.refused,
                n.timed,
                n.millis
            ])?;
        }
        if standing.standing() == Authenticity::Impostor {
            return Ok(());
        }
        let standing = if let Attribution::Waiting(_) = standing { standing } else { Attribution::GENUINE };
        if let Some(last) = &visitor.last {
            // A time far ahead came from a wrong clock, and must not stay the last for ever.
            let sql = format!("INSERT INTO last_visits VALUES (?, ?, ?, ?, ?, ?) {ADD_LAST_VISIT} OR at > ?");
            let ahead = now + Span::days(1);
            store.run(&sql, params![site, crawler, standing, last.at, last.address, last.agent, ahead])?;
        }
        for ((day, key), n) in &visitor.sources {
            let sql = format!("INSERT INTO source_visits VALUES (?, ?, ?, ?, ?, ?, ?, ?) {ADD_SOURCE_VISITS}");
            store.run(&sql, params![site, day, key, crawler, standing, n.visits, n.first, n.last])?;
        }
        for (day, ForbiddenVisits { revisits: n, path }) in &visitor.forbidden {
            let sql = format!("INSERT INTO forbidden_visits VALUES (?, ?, ?, ?, ?, ?, ?, ?) {ADD_SOURCE_VISITS}");
            store.run(&sql, params![site, day, crawler, standing, n.visits, n.first, n.last, path])?;
        }
        self.first_visits(crawler, standing, &visitor.fetches)
    }

    /// The name under which a crawler's visits are kept.
    fn enrol(self, crawler: &str) -> Result<&str> {
        let sql = "SELECT count(*) < ?3 OR max(crawler = ?2) FROM site_crawlers WHERE site_id = ?1";
        let has_room = |name| -> Result<bool> {
            let values = params![self.site, name, MAX_BOT_NAMES as i64];
            Ok(self.store.db.prepare_cached(sql)?.query_row(values, |row| row.get(0))?)
        };
        let name = if Crawler::named(crawler).is_some() || has_room(crawler)? { crawler } else { OTHER_BOTS };
        self.store.run("INSERT OR IGNORE INTO site_crawlers VALUES (?, ?)", params![self.site, name])?;
        Ok(name)
    }

    fn first_visits(self, crawler: &str, standing: Attribution, visits: &FxHashMap<Key, Revisits>) -> Result<()> {
        let sql = format!(
            "INSERT INTO first_visits SELECT ?1, ?2, ?4, ?5, ?6, ?7, ?8 WHERE {WORTH_KEEPING} {ADD_FIRST_VISIT}"
        );
        let mut add = self.store.db.prepare_cached(&sql)?;
        for (key, Revisits { first, last, .. }) in visits {
            add.execute(params![
                self.site,
                key,
                self.is_on_probation(*first),
                crawler,
                standing,
                first,
                self.now + PROBATION,
                last
            ])?;
        }
        Ok(())
    }

    /// `hosts` caches each day's stored hosts, so that those past the limit cost no query.
    fn referrals(self, referrals: &Referrals, hosts: &mut FxHashMap<Time, FxHashSet<String>>) -> Result<()> {
        let Self { store, site, now, .. } = self;
        let mut kept = 0;
        for (day, n) in &referrals.days {
            let hosts = match hosts.entry(*day) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(room) => {
                    let sql = "SELECT host FROM site_referrals WHERE site_id = ? AND day = ?";
                    room.insert(store.all(sql, params![site, day], |row| row.get(0))?.into_iter().collect())
                }
            };
            if hosts.len() < MAX_HOSTS_A_DAY || hosts.contains(&referrals.host) {
                hosts.insert(referrals.host.clone());
                let sql = "INSERT INTO site_referrals VALUES (?1, ?2, ?3, ?4, ?5)
                           ON CONFLICT DO UPDATE SET visits = visits + ?4, last = max(last, ?5)";
                kept += store.run(sql, params![site, day, referrals.host, n.visits, n.last])?;
            }
        }
        if kept > 0 {
            let mut add = store.db.prepare_cached(&format!(
                "INSERT INTO page_referrals SELECT ?1, ?2, ?4, ?5, ?6 WHERE {WORTH_KEEPING}
                 ON CONFLICT DO UPDATE SET visits = visits + ?5"
            ))?;
            for (key, n) in &referrals.pages {
                add.execute(params![
                    site,
                    key,
                    self.is_on_probation(n.last),
                    referrals.host,
                    n.visits,
                    now + PROBATION
                ])?;
            }
        }
        Ok(())
    }

    fn trapped(self, rollup: &Rollup) -> Result<()> {
        for ((address, agent), n) in &rollup.trapped {
            let sql = "INSERT INTO trap_visits VALUES (?1, ?2, ?3, ?4, ?5)
                       ON CONFLICT DO UPDATE SET visits = visits + ?4, last = max(last, ?5)";
            self.store.run(sql, params![self.site, address, agent, n.visits, n.last])?;
        }
        if !rollup.trapped.is_empty() {
            let sql = "DELETE FROM trap_visits WHERE site_id = ?1 AND (address, agent) IN
                       (SELECT address, agent FROM trap_visits WHERE site_id = ?1 ORDER BY last DESC LIMIT -1 OFFSET ?2)";
            self.store.run(sql, params![self.site, MAX_TRAPPED])?;
        }
        Ok(())
    }
}
