//! The last check of each story's own page.

use anyhow::Result;
use rusqlite::{Row, params};
use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use url::Url;

use crate::audit::record::{CheckedStory, CountedIn, EarlierStory, PageRecord};
use crate::core::{Fault, Kind, SiteId, StoryId, Time};
use crate::store::Store;
use crate::store::columns::Packed;
use crate::stories::claims::Claims;
use crate::stories::rows::CurrentLink;
use crate::stories::store::IS_STORY;

/// Enough for a small section to have a history among them.
const LATEST: u32 = 300;
/// Two days of a very large paper. The rest of a longer incident is not waited for.
const MOST_FAULTY: u32 = 3000;
/// Samples are drawn from this many stories, which are looked for among this many rows.
const CANDIDATES: u32 = 60;
const SEARCHED: u32 = 2000;
/// The incidents that stories' own pages open.
const KINDS: &str = "'blocked', 'broken-articles', 'wrong-canonical', 'lost-articles'";
/// The columns that `record` reads.
const RECORD: &str = "p.url, checked, sound_at, findings, faulty_since, advice, wordpress";

fn record(row: &Row) -> rusqlite::Result<PageRecord> {
    let (_, checked, sound_at, findings, faulty_since, advice, wordpress): (
        String,
        _,
        _,
        Option<Packed<_>>,
        _,
        String,
        _,
    ) = row.try_into()?;
    Ok(PageRecord {
        url: url(row, 0)?,
        checked,
        sound_at,
        findings: findings.map(|packed| packed.0).unwrap_or_default(),
        faulty_since,
        advice: advice.split(' ').filter_map(Fault::named).collect(),
        wordpress,
    })
}

impl Store {
    /// Absent until a check of the story's page has given a result.
    pub fn page_record(&self, story: StoryId) -> Result<Option<PageRecord>> {
        self.first(&format!("SELECT {RECORD} FROM page_checks p WHERE article_id = ?"), [story], record)
    }

    pub fn save_page_record(&self, site: SiteId, story: StoryId, page: &PageRecord) -> Result<()> {
        let PageRecord { url, checked, sound_at, findings, faulty_since, advice, wordpress } = page;
        let findings = (!findings.is_empty()).then_some(Packed(findings));
        let advice = advice.iter().map(|fault| fault.name()).collect::<Vec<_>>().join(" ");
        // The story may have been pruned or merged while its page was fetched.
        let sql = "INSERT OR REPLACE INTO page_checks SELECT id, ?, ?, ?, ?, ?, ?, ?, ?, ? FROM articles WHERE id = ?";
        let (url, fault) = (url.as_str(), page.fault());
        self.run(sql, params![site, url, checked, sound_at, fault, faulty_since, findings, advice, wordpress, story])
            .map(drop)
    }

    pub fn has_checked_pages(&self, site: SiteId) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM page_checks WHERE site_id = ? LIMIT 1", [site], |_| Ok(()))?.is_some())
    }

    /// Whether any page was found faulty at `since` or later.
    pub fn has_faulty_pages(&self, site: SiteId, since: Option<Time>) -> Result<bool> {
        let sql =
            "SELECT 1 FROM page_checks WHERE site_id = ? AND fault IS NOT NULL AND checked >= coalesce(?, 0) LIMIT 1";
        Ok(self.first(sql, params![site, since], |_| Ok(()))?.is_some())
    }

    /// The latest new stories, and earlier ones that an incident may concern, found faulty since `from` or since an
    /// open one began. Newest first.
    pub fn checked_stories(&self, site: SiteId, from: Time) -> Result<Vec<CheckedStory>> {
        let sql =
            format!("SELECT min(since) FROM incidents WHERE site_id = ? AND resolved IS NULL AND kind IN ({KINDS})");
        let began: Option<Time> = self.first(&sql, [site], |row| row.get(0))?.flatten();
        let from = began.map_or(from, |began| began.min(from));
        let select = format!(
            "SELECT {RECORD}, a.id, a.url, title, first_seen, published, arrival = 0, section,
               (SELECT json_group_array(name) FROM sightings JOIN sources s ON s.id = source_id
                WHERE sightings.article_id = a.id AND own AND channel = 'category'),
               (SELECT json_group_array(json_array(kind, i.source_id IS NOT NULL,
                  iif(faulty_since < relapsed, relapsed, coalesce(resolved, recovered))) ORDER BY i.id DESC)
                FROM incident_stories h JOIN incidents i ON i.id = incident_id
                WHERE fault IS NOT NULL AND h.article_id = a.id AND kind IN ({KINDS}) AND ending IS NOT 'accepted'),
               (SELECT json_group_array(s.url) FROM sightings JOIN sources s ON s.id = source_id
                WHERE fault IS NOT NULL AND sightings.article_id = a.id)
             FROM page_checks p"
        );
        let join = "CROSS JOIN articles a ON a.id = p.article_id WHERE p.site_id = ?";
        let latest = format!("{select} {join} AND arrival = 0 ORDER BY p.article_id DESC LIMIT {LATEST}");
        let faulty = format!(
            "{select} INDEXED BY faulty_pages {join} AND fault IS NOT NULL AND checked >= ? AND {IS_STORY}
             AND (arrival > 0 OR sound_at IS NOT NULL OR EXISTS (SELECT 1 FROM incident_stories h
                  JOIN incidents i ON i.id = incident_id WHERE h.article_id = a.id AND kind IN ({KINDS})))
             ORDER BY checked DESC LIMIT {MOST_FAULTY}"
        );
        let mut stories = self.all(&latest, [site], checked_story)?;
        stories.extend(self.all(&faulty, params![site, from], checked_story)?);
        stories.sort_by_key(|story| std::cmp::Reverse(story.id));
        stories.dedup_by_key(|story| story.id);
        Ok(stories)
    }

    /// The names of the sections whose own list has shown the story.
    pub fn listing_sections(&self, story: StoryId) -> Result<Vec<String>> {
        let sql = "SELECT name FROM sightings JOIN sources s ON s.id = source_id WHERE article_id = ? AND own AND channel = 'category'";
        self.all(sql, [story], |row| row.get(0))
    }

    /// The last stories first seen by `before` that came out since `oldest`, and were not faulty when last checked.
    pub fn earlier_stories(&self, site: SiteId, oldest: Time, before: Time) -> Result<Vec<EarlierStory>> {
        let sql = format!(
            "SELECT a.id, coalesce(p.url, a.url), first_seen, checked, iif(p.url IS NULL, claims, NULL), coalesce(section, (SELECT min(name) FROM sightings
               JOIN sources s ON s.id = source_id WHERE sightings.article_id = a.id AND own AND channel = 'category'))
             FROM (SELECT id, url, first_seen, published, arrival, section, claims FROM articles
                   WHERE site_id = ?1 AND first_seen <= ?3 ORDER BY first_seen DESC LIMIT {SEARCHED}) a
             LEFT JOIN page_checks p ON p.article_id = a.id
             WHERE {IS_STORY} AND fault IS NULL AND coalesce(published, iif(arrival = 0, first_seen, NULL)) BETWEEN ?2 AND ?3
             ORDER BY first_seen DESC LIMIT {CANDIDATES}"
        );
        self.all(&sql, params![site, oldest, before], |row| {
            let (id, first_seen, checked, section) = (row.get(0)?, row.get(2)?, row.get(3)?, row.get(5)?);
            // After a migration, crawlers and readers still come to the address that it had before.
            let claims = row.get::<_, Option<Packed<Claims>>>(4).ok().flatten();
            let former = claims.and_then(|claims| Url::parse(&claims.0.former_url?).ok());
            Ok(EarlierStory { id, url: former.map_or_else(|| url(row, 1), Ok)?, first_seen, checked, section })
        })
    }

    /// The stories that some source listed when it was last read.
    pub fn listed_stories(&self, site: SiteId) -> Result<FxHashSet<StoryId>> {
        let sql = "SELECT links FROM sources s JOIN current_links ON source_id = s.id WHERE site_id = ? AND active";
        let documents = self.all(sql, [site], |row| row.get::<_, Packed<Vec<CurrentLink>>>(0))?;
        Ok(documents.into_iter().flat_map(|links| links.0).filter_map(|link| link.story).collect())
    }
}

fn checked_story(row: &Row) -> rusqlite::Result<CheckedStory> {
    let mut sections: Vec<String> = json(row, 14)?;
    sections.extend(row.get::<_, Option<String>>(13)?.filter(|label| !sections.contains(label)));
    let told: Vec<(Kind, u8, Option<i64>)> = json(row, 15)?;
    let told = told.into_iter().map(|(kind, source, resolved)| CountedIn {
        kind,
        by_source: source > 0,
        resolved: resolved.map(Time::from_unix),
    });
    Ok(CheckedStory {
        page: record(row)?,
        id: row.get(7)?,
        url: url(row, 8)?,
        title: row.get(9)?,
        first_seen: row.get(10)?,
        published: row.get(11)?,
        is_new: row.get(12)?,
        sections,
        told: told.collect(),
        sources: json(row, 16)?,
        unlisted: false,
    })
}

fn url(row: &Row, column: usize) -> rusqlite::Result<Url> {
    Url::parse(row.get_ref(column)?.as_str()?).map_err(|error| unreadable(column, error))
}

fn json<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|error| unreadable(column, error))
}

fn unreadable(column: usize, error: impl std::error::Error + Send + Sync + 'static) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(column, rusqlite::types::Type::Text, error.into())
}
