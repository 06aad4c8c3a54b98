//! What is remembered of a site's CMS, and when it counts as failing.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::config::Site;
use crate::core::{FetchError, Firewall, SiteId, Span, Time};
use crate::store::Store;
use crate::store::states::Remembered;
use crate::stories::announcement::{Announcement, CmsSection};

/// So many stories that the CMS has not told of are no odd kind of post.
const UNTOLD: u32 = 10;
/// A CMS may tell only once an hour or so.
const UNTOLD_FOR: Span = Span::hours(3);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CmsTrouble {
    pub since: Time,
    pub cause: CmsFault,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CmsFault {
    NoAnswer(FetchError),
    Firewall(Firewall),
    Status(u16),
    /// The answer is not what WordPress's API gives.
    NotTheApi,
    /// Its stories' addresses are on this host, which is not the site's.
    OtherHost(String),
    /// It has told of none of this many stories that the sources have shown.
    Silent(u32),
}

/// When the CMS was last heard, by whichever way.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heard {
    pub last: Option<Time>,
    /// The stories that sources have shown since, and when the first was.
    untold: u32,
    untold_since: Option<Time>,
}

impl Remembered for Heard {
    const NAME: &str = "cms";
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WordPressState {
    /// The root that the rest was learned of.
    pub api: String,
    /// The last answers about new posts, and about edited ones.
    pub asked: Option<Time>,
    pub asked_for_edits: Option<Time>,
    /// The posts that may come in the next answer too, each with its last edit.
    pub told: BTreeMap<u64, Time>,
    pub categories: BTreeMap<u64, CmsSection>,
    pub categories_read: Option<Time>,
    pub trouble: Option<CmsTrouble>,
    pub rests_until: Option<Time>,
}

impl Remembered for WordPressState {
    const NAME: &str = "wordpress";
}

/// How a site's CMS stands, for reports.
#[derive(Clone, Debug, Default)]
pub struct CmsHealth {
    pub last_heard: Option<Time>,
    pub trouble: Option<CmsTrouble>,
}

impl Store {
    /// After a round that has taken in the `announcements`, and in which sources have `shown` new stories.
    pub fn note_heard(&self, id: SiteId, site: &Site, told: &[Announcement], shown: usize, now: Time) -> Result<()> {
        let heard = if told.iter().any(|announcement| announcement.received.is_some()) {
            Heard { last: Some(now), ..Heard::default() }
        } else if site.cms.is_set() && shown > 0 {
            let Heard { last, untold, untold_since } = self.site_state(id)?;
            Heard { last, untold: untold.saturating_add(shown as u32), untold_since: untold_since.or(Some(now)) }
        } else {
            return Ok(());
        };
        self.save_site_state(id, &heard)
    }

    /// Only a CMS that the config names can be in trouble.
    pub fn cms_health(&self, id: SiteId, site: &Site, now: Time) -> Result<CmsHealth> {
        let Heard { last, untold, untold_since } = self.site_state(id)?;
        let of_api = if site.cms.wordpress.is_some() { self.site_state::<WordPressState>(id)?.trouble } else { None };
        let silent = untold_since.filter(|since| site.cms.is_set() && untold >= UNTOLD && now - *since >= UNTOLD_FOR);
        let trouble = of_api.or(silent.map(|since| CmsTrouble { since, cause: CmsFault::Silent(untold) }));
        Ok(CmsHealth { last_heard: last, trouble })
    }
}
