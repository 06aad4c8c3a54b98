//! A period's stories and polls. Finished hours are read from a packed copy, and the rest from the tables.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use rusqlite::params;

use super::pack::{PackedStories, pack_polls, unpack_polls};
use super::sighting;
use crate::core::{Channel, Fault, SiteId, SourceId, Span, StoryId, Time};
use crate::report::recorded::{ChannelSighting, Polls, StorySightings};
use crate::store::Store;

const HOUR: Span = Span::hours(1);
/// The two weeks that the digest compares, and a day to spare.
const KEPT: Span = Span::days(15);
/// By then nearly every story has had its last sighting, so few hours are packed twice.
const SETTLING: Span = Span::hours(1);
/// A step shares a round's transaction. This many take some tenths of a second.
const STORIES_PER_STEP: usize = 20_000;

/// A stretch of a period, as it is stored.
enum Stretch<'a> {
    Packed(Time, &'a [u8]),
    Loose(Range<Time>),
}

impl Store {
    /// Hands over each new story of the period, oldest first, with its sightings up to `now`.
    pub fn each_new_story(
        &self,
        site: SiteId,
        period: Range<Time>,
        now: Time,
        mut take: impl FnMut(&StorySightings),
    ) -> Result<()> {
        let channels = self.channels(site)?;
        self.each_stretch("stories", site, period.clone(), |stretch| match stretch {
            Stretch::Loose(part) => self.each_loose_story(site, &channels, part, Some(now), &mut take),
            Stretch::Packed(hour, bytes) => {
                PackedStories::read(bytes)?.each(hour, &channels, now, |story| {
                    if period.contains(&story.first_seen) {
                        take(story);
                    }
                });
                Ok(())
            }
        })
    }

    /// Hands over each source's polls in each hour that starts within the period.
    pub fn each_hour_of_polls(
        &self,
        site: SiteId,
        period: Range<Time>,
        mut take: impl FnMut(Time, SourceId, Polls),
    ) -> Result<()> {
        self.each_stretch("polls", site, period.clone(), |stretch| {
            match stretch {
                Stretch::Loose(part) => {
                    for (hour, source, polls) in self.loose_polls(site, part)? {
                        take(hour, source, polls);
                    }
                }
                Stretch::Packed(hour, _) if hour < period.start => {}
                Stretch::Packed(hour, bytes) => {
                    for (source, polls) in unpack_polls(bytes)? {
                        take(hour, source, polls);
                    }
                }
            }
            Ok(())
        })
    }

    /// One step of packing, newest hours first. Returns whether none is left for now.
    pub fn pack_hours(&self, site: SiteId, now: Time) -> Result<bool> {
        let oldest = (now - KEPT).hour();
        self.run("DELETE FROM packed_hours WHERE site_id = ? AND hour < ?", params![site, oldest])?;
        let sql = "SELECT hour FROM poll_hours WHERE site_id = ? AND hour >= ? ORDER BY hour LIMIT 1";
        let Some(first): Option<Time> = self.first(sql, params![site, oldest], |row| row.get(0))? else {
            return Ok(true);
        };
        let packed: Vec<Time> =
            self.all("SELECT hour FROM packed_hours WHERE site_id = ? ORDER BY hour", [site], |row| row.get(0))?;
        let hours = std::iter::successors(Some((now - SETTLING).hour() - HOUR), |hour| Some(*hour - HOUR));
        let (channels, mut done) = (self.channels(site)?, 0);
        for hour in hours.take_while(|hour| *hour >= first).filter(|hour| packed.binary_search(hour).is_err()) {
            if done >= STORIES_PER_STEP {
                return Ok(false);
            }
            let mut stories = PackedStories::default();
            self.each_loose_story(site, &channels, hour..hour + HOUR, None, |story| {
                stories.push(hour, story);
                done += 1;
            })?;
            let polls = self.loose_polls(site, hour..hour + HOUR)?;
            let polls = pack_polls(polls.into_iter().map(|(_, source, polls)| (source, polls)))?;
            self.run("INSERT INTO packed_hours VALUES (?, ?, ?, ?)", params![site, hour, polls, stories.bytes()?])?;
        }
        Ok(true)
    }

    /// In order of time. The first and the last packed hour may reach beyond the period.
    fn each_stretch(
        &self,
        column: &str,
        site: SiteId,
        period: Range<Time>,
        mut take: impl FnMut(Stretch) -> Result<()>,
    ) -> Result<()> {
        let mut query = self.db.prepare_cached(&format!(
            "SELECT hour, {column} FROM packed_hours WHERE site_id = ? AND hour >= ? AND hour < ? ORDER BY hour"
        ))?;
        let mut rows = query.query(params![site, period.start.hour(), period.end])?;
        let mut reached = period.start;
        while let Some(row) = rows.next()? {
            let hour: Time = row.get(0)?;
            if reached < hour {
                take(Stretch::Loose(reached..hour))?;
            }
            take(Stretch::Packed(hour, row.get_ref(1)?.as_blob()?))?;
            reached = hour + HOUR;
        }
        if reached < period.end { take(Stretch::Loose(reached..period.end)) } else { Ok(()) }
    }

    fn channels(&self, site: SiteId) -> Result<BTreeMap<SourceId, Channel>> {
        let sql = "SELECT id, channel FROM sources WHERE site_id = ?";
        self.all(sql, [site], |row| <(SourceId, Channel)>::try_from(row)).map(BTreeMap::from_iter)
    }

    /// With `until`, later sightings are left out.
    fn each_loose_story(
        &self,
        site: SiteId,
        channels: &BTreeMap<SourceId, Channel>,
        period: Range<Time>,
        until: Option<Time>,
        mut take: impl FnMut(&StorySightings),
    ) -> Result<()> {
        const NEW: &str = "articles.site_id = ?1 AND first_seen >= ?2 AND first_seen < ?3 AND arrival = 0";
        let mut misses = BTreeMap::<StoryId, Vec<SourceId>>::new();
        let sql = format!("SELECT id, source_id FROM articles CROSS JOIN misses ON article_id = id WHERE {NEW}");
        for (story, source) in self.all(&sql, params![site, period.start, period.end], |row| row.try_into())? {
            misses.entry(story).or_default().push(source);
        }
        let mut query = self.db.prepare_cached(&format!(
            "SELECT id, published, first_seen, section, concat_ws(' ', fault, advice), checked, source_id, at, after, gap, own
             FROM articles LEFT JOIN page_checks p ON p.article_id = id
             LEFT JOIN sightings s ON s.article_id = id AND (?4 IS NULL OR at <= ?4)
             WHERE {NEW} ORDER BY first_seen, id"
        ))?;
        let mut rows = query.query(params![site, period.start, period.end, until])?;
        // A site's pages share a template, so the same few lists of faults come again and again.
        let mut known = HashMap::<String, Arc<[Fault]>>::new();
        let mut faults = |names: String| {
            known.entry(names).or_insert_with_key(|names| names.split(' ').filter_map(Fault::named).collect()).clone()
        };
        let mut open: Option<StorySightings> = None;
        while let Some(row) = rows.next()? {
            let id = row.get(0)?;
            if let Some(done) = open.take_if(|story| story.id != id) {
                take(&done);
            }
            let story = match &mut open {
                Some(story) => story,
                None => open.insert(StorySightings {
                    id,
                    published: row.get(1)?,
                    first_seen: row.get(2)?,
                    section: row.get_ref(3)?.as_str_or_null()?.map(Into::into),
                    page_faults: row.get::<_, Option<Time>>(5)?.and(Some(faults(row.get(4)?))),
                    sightings: Vec::new(),
                    missed_by: misses.remove(&id).unwrap_or_default(),
                }),
            };
            let source: Option<SourceId> = row.get(6)?;
            if let Some((source, channel)) = source.and_then(|id| channels.get_key_value(&id)) {
                story.sightings.push(ChannelSighting {
                    source: *source,
                    channel: *channel,
                    sighting: sighting(row, 7)?,
                });
            }
        }
        if let Some(last) = &open {
            take(last);
        }
        Ok(())
    }

    fn loose_polls(&self, site: SiteId, period: Range<Time>) -> Result<Vec<(Time, SourceId, Polls)>> {
        let sql = "SELECT hour, source_id, polls, failed, answered, millis, fresh_links, watched FROM poll_hours
                   WHERE site_id = ? AND hour >= ? AND hour < ?";
        self.all(sql, params![site, period.start, period.end], |row| {
            let count = |column: usize| row.get(column).map(i64::unsigned_abs);
            let polls = Polls {
                polls: count(2)?,
                failed: count(3)?,
                answered: count(4)?,
                elapsed: Span::millis(row.get(5)?),
                fresh_links: count(6)?,
                watched: Span::seconds(row.get(7)?),
            };
            Ok((row.get(0)?, row.get(1)?, polls))
        })
    }
}
