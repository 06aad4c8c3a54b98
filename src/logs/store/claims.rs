//! The caches that tell real crawlers from impostors: DNS answers and published address lists.

use std::net::IpAddr;

use anyhow::Result;
use rusqlite::params;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::rollup::{ADD_FIRST_VISIT, ADD_LAST_VISIT, ADD_SLOT, ADD_SOURCE_VISITS};
use super::standing::Attribution;
use crate::core::Time;
use crate::logs::types::{AddressList, Authenticity, Claim};
use crate::store::Store;
use crate::store::columns::Packed;

impl Store {
    /// The `standing` for an address's rows: the cached answer, or else the id of a waiting claim.
    pub(super) fn claim(&self, crawler: &str, address: IpAddr, now: Time) -> Result<Attribution> {
        let values = params![crawler, address.to_string(), now];
        let sql = "INSERT INTO claims (crawler, address, due) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE
                   SET standing = NULL, failures = 0 WHERE standing IS NOT NULL AND due <= ?3";
        self.run(sql, values)?;
        let sql = "SELECT coalesce(standing, id) FROM claims WHERE crawler = ? AND address = ?";
        Ok(self.db.prepare_cached(sql)?.query_row(&values[..2], |row| row.get(0))?)
    }

    /// Those that are due for a lookup, the untried first.
    pub fn waiting_claims(&self, now: Time, limit: u32) -> Result<Vec<Claim>> {
        // One that is due days from now was put off before the clock went back.
        let sql = "SELECT id, crawler, address, failures FROM claims
                   WHERE standing IS NULL AND (failures = 0 OR due <= ?1 OR due > ?1 + 86400) ORDER BY failures, due LIMIT ?2";
        self.all(sql, params![now, limit], |row| {
            let (id, crawler, address, failures) = row.try_into()?;
            Ok(Claim { id, crawler, address, failures })
        })
    }

    pub fn put_off_claim(&self, claim: &Claim, until: Time) -> Result<()> {
        let sql = "UPDATE claims SET failures = failures + 1, due = ? WHERE id = ? AND standing IS NULL";
        self.run(sql, params![until, claim.id])?;
        Ok(())
    }

    /// Caches the answer `until` then, and moves the visits that waited for it. In a transaction.
    pub fn settle_claim(&self, claim: &Claim, standing: Authenticity, until: Time) -> Result<()> {
        self.run(
            "UPDATE claims SET standing = ?, due = ? WHERE id = ?",
            params![Attribution::Settled(standing), until, claim.id],
        )?;
        let waiting = "WHERE standing > 0 AND standing = ?1";
        let (exact, genuine) = (Attribution::Settled(standing), Attribution::GENUINE);
        for (table, columns, add, settled) in [
            (
                "crawl_slots",
                "crawler, at, ?2, visits, server_errors, throttled, refused, timed, millis",
                ADD_SLOT,
                exact,
            ),
            ("last_visits", "crawler, ?2, at, address, agent", ADD_LAST_VISIT, genuine),
            ("first_visits", "key, crawler, ?2, at, review, last", ADD_FIRST_VISIT, genuine),
            ("source_visits", "day, key, crawler, ?2, visits, first, last", ADD_SOURCE_VISITS, genuine),
            ("forbidden_visits", "day, crawler, ?2, visits, first, last, path", ADD_SOURCE_VISITS, genuine),
        ] {
            if standing != Authenticity::Impostor || table == "crawl_slots" {
                let sql = format!("INSERT INTO {table} SELECT site_id, {columns} FROM {table} {waiting} {add}");
                self.run(&sql, params![claim.id, settled])?;
            }
            self.run(&format!("DELETE FROM {table} {waiting}"), [claim.id])?;
        }
        Ok(())
    }

    pub fn address_list(&self, url: &Url) -> Result<AddressList> {
        let list = self.first("SELECT list FROM address_lists WHERE url = ?", [hash(url)], |row| row.get(0))?;
        Ok(list.map(|Packed(list)| list).unwrap_or_default())
    }

    pub fn save_address_list(&self, url: &Url, list: &AddressList) -> Result<()> {
        self.run("INSERT OR REPLACE INTO address_lists VALUES (?, ?)", params![hash(url), Packed(list)])?;
        Ok(())
    }
}

fn hash(url: &Url) -> i64 {
    xxh3_64(url.as_str().as_bytes()).cast_signed()
}
