//! Stories, their keys and their sightings.

pub mod follows;
#[cfg(test)]
mod tests;
mod writes;

use anyhow::Result;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Row, ToSql, params};
use url::Url;

use super::claims::Trait;
use super::rows::{CurrentLink, Known, StoryRow};
use super::rules::outcome::Stored;
use super::state::StoriesState;
use super::story::{Arrival, Correction, Sighting, Story};
use crate::core::{SiteId, SourceId, Span, StoryId, Time};
use crate::sources::index::Witness;
use crate::store::Store;
use crate::store::columns::{self, Packed};
use crate::urls::{FileKey, Key};

/// This many of the latest stories show an index where the news is as well as all would.
const WITNESSES: usize = 40;
/// The columns that `article` reads.
pub const STORY: &str = "articles.id, url, title, published, first_seen, arrival, section, author, announced";
/// Leaves out what is no story, a twin or in doubt.
pub const IS_STORY: &str = "arrival <= 2";

columns::wrapper!(Trait);

impl ToSql for Arrival {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        to.assign_int(*self as i64)
    }
}

impl FromSql for Arrival {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        let code = value.as_i64()?;
        Self::ALL.into_iter().find(|arrival| *arrival as i64 == code).ok_or(FromSqlError::OutOfRange(code))
    }
}

/// From a row that starts with `ARTICLE`.
pub fn story(row: &Row) -> rusqlite::Result<Story> {
    let (id, url, title, published, first_seen, arrival, section, author, announced) = row.try_into()?;
    Ok(Story { id, url, title, published, first_seen, arrival, section, author, announced })
}

/// Claims that cannot be read are made up again from the row.
fn story_row(row: &Row) -> rusqlite::Result<StoryRow> {
    let claims = row.get::<_, Option<Packed<_>>>("claims").ok().flatten();
    Ok(StoryRow { story: story(row)?, claims: claims.map(|packed| packed.0) })
}

impl Store {
    pub fn look_up(&self, site: SiteId, key: Key) -> Result<Option<Known>> {
        let known = |row: &Row| Ok(row.get::<_, Option<_>>(0)?.map_or(Known::Pruned, Known::Story));
        self.first("SELECT article_id FROM article_keys WHERE site_id = ? AND key = ?", params![site, key], known)
    }

    /// The story at an address as somebody pasted it: any of its spellings, or its shortlink.
    pub fn story_at(&self, site: SiteId, url: &Url) -> Result<Option<Story>> {
        let keys = [Key::of(url), self.site_state::<StoriesState>(site)?.habits.key(url)];
        // A shortlink is often a feed's guid, which keeps the scheme that the site had then.
        let guids = ["https", "http"].map(|scheme| format!("{scheme}{}", &url[url::Position::AfterScheme..]));
        for key in keys.into_iter().chain(guids.iter().map(|guid| Key::of_guid(guid))) {
            if let Some(Known::Story(id)) = self.look_up(site, key)? {
                return self.story(id);
            }
        }
        Ok(None)
    }

    pub fn story(&self, id: StoryId) -> Result<Option<Story>> {
        self.first(&format!("SELECT {STORY} FROM articles WHERE id = ?"), [id], story)
    }

    pub fn story_row(&self, id: StoryId) -> Result<Option<StoryRow>> {
        self.first(&format!("SELECT {STORY}, claims FROM articles WHERE id = ?"), [id], story_row)
    }

    /// By first sighting and id, the newest first.
    pub fn story_rows_before(&self, site: SiteId, before: (Time, StoryId), limit: u32) -> Result<Vec<StoryRow>> {
        // In two parts, since a baseline gives very many stories one time and each must be a seek.
        let sql = format!(
            "SELECT {STORY}, claims FROM articles WHERE site_id = ?1 AND first_seen = ?2 AND id < ?3 UNION ALL
             SELECT {STORY}, claims FROM articles WHERE site_id = ?1 AND first_seen < ?2
             ORDER BY 5 DESC, 1 DESC LIMIT ?4"
        );
        self.all(&sql, params![site, before.0, before.1, limit], story_row)
    }

    /// The newest first.
    pub fn stories_with_trait(&self, site: SiteId, shared: Trait, limit: u32) -> Result<Vec<StoryId>> {
        let sql = "SELECT article_id FROM article_traits WHERE site_id = ? AND trait = ? ORDER BY 1 DESC LIMIT ?";
        self.all(sql, params![site, shared, limit], |row| row.get(0))
    }

    /// `part` is an index's child, or absent for the source's own document.
    pub fn current_links(&self, source: SourceId, part: Option<FileKey>) -> Result<Vec<CurrentLink>> {
        self.forgiving(
            "SELECT links FROM current_links WHERE source_id = ? AND part = coalesce(?, 0)",
            params![source, part],
        )
    }

    pub fn save_current_links(&self, source: SourceId, part: Option<FileKey>, links: &[CurrentLink]) -> Result<()> {
        let sql = "INSERT INTO current_links VALUES (?1, coalesce(?2, 0), ?3) ON CONFLICT DO UPDATE SET links = ?3";
        self.run(sql, params![source, part, Packed(links)]).map(drop)
    }

    pub fn forget_current_links(&self, source: SourceId, part: FileKey) -> Result<()> {
        self.run("DELETE FROM current_links WHERE source_id = ? AND part = ?", params![source, part]).map(drop)
    }

    /// For a page that the audit, and no round, was refused.
    pub fn begin_page_rest(&self, site: SiteId, page: &Url, rest: Span, interval: Span, now: Time) -> Result<()> {
        let mut state: StoriesState = self.site_state(site)?;
        state.page_rests.begin(page, rest, interval, now);
        self.save_site_state(site, &state)
    }

    /// The latest stories, each with whether this source should have listed it by the time `due`.
    pub fn witnesses(&self, state: &StoriesState, source: SourceId, due: Time) -> Result<Vec<Witness>> {
        let mut witnesses = Vec::new();
        for recent in state.recent.iter().rev().filter(|recent| !recent.withdrawn).take(WITNESSES) {
            let url = self.story(recent.id)?.and_then(|story| Url::parse(&story.url).ok());
            let is_missing = recent.first_seen <= due && !recent.listed.contains(&source);
            witnesses.extend(url.map(|url| Witness { key: Key::of(&url), first_seen: recent.first_seen, is_missing }));
        }
        Ok(witnesses)
    }

    pub fn sightings_of(&self, story: StoryId) -> Result<Vec<(SourceId, Sighting)>> {
        self.all("SELECT source_id, at, after, gap, own FROM sightings WHERE article_id = ?", [story], |row| {
            let (source, at, after, gap, own) = row.try_into()?;
            Ok((source, Sighting { at, after, gap, own }))
        })
    }

    /// Oldest first.
    pub fn corrections(&self, story: StoryId) -> Result<Vec<Correction>> {
        let sql = "SELECT at, former_title, sent FROM corrections WHERE article_id = ? ORDER BY at";
        self.all(sql, [story], |row| Ok(Correction { at: row.get(0)?, former_title: row.get(1)?, sent: row.get(2)? }))
    }

    /// States hold ids, so a pruned story's is not used again.
    pub fn last_story_id(&self) -> Result<StoryId> {
        let last = self.first("SELECT seq FROM sqlite_sequence WHERE name = 'articles'", [], |row| row.get(0))?;
        Ok(last.unwrap_or_default())
    }
}

/// One site's part of the database.
pub struct SiteHistory<'a> {
    pub store: &'a Store,
    pub site: SiteId,
}

impl Stored for SiteHistory<'_> {
    fn look_up(&self, key: Key) -> Result<Option<Known>> {
        self.store.look_up(self.site, key)
    }

    fn row(&self, id: StoryId) -> Result<Option<StoryRow>> {
        self.store.story_row(id)
    }

    fn with_trait(&self, shared: Trait, limit: u32) -> Result<Vec<StoryId>> {
        self.store.stories_with_trait(self.site, shared, limit)
    }

    fn rows_before(&self, before: (Time, StoryId), limit: u32) -> Result<Vec<StoryRow>> {
        self.store.story_rows_before(self.site, before, limit)
    }

    fn sightings(&self, id: StoryId) -> Result<Vec<(SourceId, Sighting)>> {
        self.store.sightings_of(id)
    }

    fn current_links(&self, source: SourceId, child: Option<FileKey>) -> Result<Vec<CurrentLink>> {
        self.store.current_links(source, child)
    }

    fn last_id(&self) -> Result<StoryId> {
        self.store.last_story_id()
    }
}
