//! What a site remembers between rounds about crawlers' access.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use super::{Barrier, Directive, Login, RobotsChange};
use crate::model::robots::{Outage, Robots, RobotsAnswer};
use crate::model::{SourceId, Span, Time};

/// A robots.txt is never left unread for longer than this, unless rounds are further apart.
const REREAD_WITHIN: Span = Span::minutes(15);
/// While it fails or blocks, it is read at each round, but no more often than this.
const REREAD_IN_TROUBLE: Span = Span::seconds(50);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AccessSummary {
    pub robots: Vec<RobotsFile>,
    /// Only the sources about which there is something to remember.
    pub sources: BTreeMap<SourceId, SourceAccess>,
    /// The latest new articles, oldest first.
    pub recent: Vec<Headline>,
    pub pages: PageRun,
}

/// One fetch of one robots.txt.
#[derive(Clone, Debug, PartialEq)]
pub struct RobotsRead {
    pub url: Url,
    pub answer: RobotsAnswer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobotsFile {
    pub url: Url,
    pub tried: Time,
    /// The last good copy, and when it was read.
    pub rules: Option<(Robots, Time)>,
    pub change: Option<RobotsChange>,
    /// What the last read met, and since when reads have failed.
    pub outage: Option<(Outage, Time)>,
    /// Failed reads in a row while the rest of the site answered.
    pub failures: u32,
    pub blocking: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceAccess {
    /// From its last full answer, since a 304 does not repeat them.
    pub directives: Vec<Directive>,
    pub moved_to: Option<Url>,
    pub login: Option<Login>,
    /// Polls in a row that met the login.
    pub logins: u32,
    /// When it was first found shut.
    pub since: Option<Time>,
    /// Good polls since it was last found shut.
    pub clear: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headline {
    pub url: Url,
    pub title: Option<String>,
    pub seen: Time,
}

/// Which of the article pages that were looked at shut crawlers out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageRun {
    /// One bit a page, the newest lowest.
    pub shut: u64,
    /// How many of those bits are in use.
    pub looked: u32,
    /// The latest pages that were shut, oldest first.
    pub examples: Vec<(Headline, Vec<Barrier>)>,
    pub last_open_page: Option<Time>,
    /// While they amount to a fault: since when, and how many pages.
    pub fault: Option<(Time, usize)>,
    /// The fault touches only some of the site's articles.
    pub scattered: bool,
}

/// What the daily audit remembers between its turns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AuditState {
    pub audited: Option<Time>,
}

impl AccessSummary {
    /// Whether the robots.txt at `file` must be read in this round, with rounds `interval` apart.
    pub fn is_due(&self, file: &Url, interval: Span, now: Time) -> bool {
        let Some(known) = self.robots.iter().find(|known| known.url == *file) else { return true };
        let age = now - known.tried;
        let in_trouble = known.blocking || known.outage.is_some();
        age < Span::ZERO || age + interval >= REREAD_WITHIN || (in_trouble && age >= REREAD_IN_TROUBLE)
    }

    /// The pages beside the sources whose robots.txt matters: where sources lead, then new articles.
    pub fn other_pages(&self) -> impl Iterator<Item = &Url> {
        let moved = self.sources.values().filter_map(|source| source.moved_to.as_ref());
        moved.chain(self.recent.iter().rev().map(|article| &article.url))
    }
}
