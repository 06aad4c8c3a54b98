//! The stories that staff follow.

use anyhow::Result;
use rusqlite::params;
use url::Url;

use crate::core::{SiteId, Time};
use crate::store::Store;
use crate::stories::story::Story;
use crate::urls::Key;

#[derive(Clone, Debug, PartialEq)]
pub struct Follow {
    /// As it was typed.
    pub url: Url,
    pub since: Time,
    /// A story that is in trouble then stays followed until that ends.
    pub until: Time,
    pub told_indexed: bool,
    /// Absent until a round has met it.
    pub story: Option<Story>,
}

impl Store {
    /// Oldest first.
    pub fn follows(&self, site: SiteId) -> Result<Vec<Follow>> {
        let sql = "SELECT url, since, until, told_indexed FROM follows WHERE site_id = ? ORDER BY since, url";
        let mut follows = Vec::new();
        for (url, since, until, told_indexed) in self.all(sql, [site], |row| <(String, _, _, _)>::try_from(row))? {
            let url = Url::parse(&url)?;
            let story = self.story_at(site, &url)?.filter(|story| story.arrival.is_checked());
            follows.push(Follow { url, since, until, told_indexed, story });
        }
        Ok(follows)
    }

    pub fn save_follow(&self, site: SiteId, Follow { url, since, until, told_indexed, .. }: &Follow) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO follows VALUES (?, ?, ?, ?, ?, ?)";
        self.run(sql, params![site, Key::of(url), url.as_str(), since, until, told_indexed]).map(drop)
    }

    pub fn delete_follow(&self, site: SiteId, follow: &Follow) -> Result<()> {
        self.run("DELETE FROM follows WHERE site_id = ? AND key = ?", params![site, Key::of(&follow.url)]).map(drop)
    }
}
