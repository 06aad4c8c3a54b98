//! `retention`, applied in steps small enough to share a round's transaction.

use anyhow::Result;
use rusqlite::params;
use serde::{Deserialize, Serialize};

use crate::core::{SiteId, Span, Time};
use crate::store::Store;
use crate::store::states::Remembered;

/// The polls' hourly sums stay for the whole retention.
const SINGLE_POLLS_KEPT: Span = Span::days(3);
const STORIES_PER_STEP: u32 = 500;
const POLLS_PER_STEP: u32 = 5000;

const PRUNE_EVERY: Span = Span::hours(1);
/// After a longer leap the clock may be wrong, and pruning waits a day for it to be put right.
const SUSPECT_LEAP: Span = Span::days(1);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Pruning {
    next: Time,
}

impl Remembered for Pruning {
    const NAME: &str = "pruning";
}

impl Store {
    pub fn prune_if_due(&self, site: SiteId, retention: Span, last_round: Option<Time>, now: Time) -> Result<()> {
        let wait = |span| self.save_site_state(site, &Pruning { next: now + span });
        // A first round has no history to prune.
        let Some(last_round) = last_round else { return wait(PRUNE_EVERY) };
        let Pruning { next } = self.site_state(site)?;
        // As of the previous round, so that one round under a wrong clock deletes nothing.
        if (now >= next || next - now > SUSPECT_LEAP) && self.prune(site, retention, now.min(last_round))? {
            wait(PRUNE_EVERY)?;
        }
        if now - last_round > SUSPECT_LEAP {
            wait(SUSPECT_LEAP)?;
        }
        Ok(())
    }

    /// One step. Returns whether the site has nothing more to prune for now.
    pub fn prune(&self, site: SiteId, retention: Span, now: Time) -> Result<bool> {
        let before = now - retention;
        let sql = "SELECT id FROM articles WHERE site_id = ? AND first_seen < ? LIMIT ?";
        let stories = self.all(sql, params![site, before, STORIES_PER_STEP], |row| row.get(0))?;
        for story in &stories {
            self.delete_story(*story)?;
        }
        let polls = self.prune_polls("polls", "at", site, before.max(now - SINGLE_POLLS_KEPT))?;
        let hours = self.prune_polls("poll_hours", "hour", site, before)?;
        self.run("DELETE FROM incidents WHERE site_id = ? AND finished AND resolved < ?", params![site, before])?;
        self.run("DELETE FROM mutes WHERE site_id = ? AND until < ?", params![site, now])?;
        self.prune_crawls(site, retention, now)?;
        let packed = self.pack_hours(site, now)?;
        Ok(packed && stories.len() < STORIES_PER_STEP as usize && polls.max(hours) < POLLS_PER_STEP as usize)
    }

    fn prune_polls(&self, table: &str, time: &str, site: SiteId, before: Time) -> Result<usize> {
        let sql = format!(
            "DELETE FROM {table} WHERE site_id = ?1 AND {time} < min(?2,
             coalesce((SELECT {time} + 1 FROM {table} WHERE site_id = ?1 ORDER BY {time} LIMIT 1 OFFSET ?3), ?2))"
        );
        self.run(&sql, params![site, before, POLLS_PER_STEP])
    }

    /// The last hour before `hour` in which any site was polled.
    pub fn last_hour_polled(&self, hour: Time) -> Result<Option<Time>> {
        let sql = "SELECT max((SELECT max(hour) FROM poll_hours WHERE site_id = sites.id AND hour < ?)) FROM sites";
        Ok(self.first(sql, [hour], |row| row.get(0))?.flatten())
    }

    /// The sites that have left the config, whose history must age out too.
    pub fn abandoned_sites(&self) -> Result<Vec<SiteId>> {
        self.all("SELECT site_id FROM sources GROUP BY site_id HAVING NOT max(active)", [], |row| row.get(0))
    }
}
