//! What a site remembers between rounds about crawlers' access.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use super::evidence::{Headline, RobotsChange};
use super::finding::Finding;
use super::rules::comparison::RecentPages;
use crate::core::{Fault, Firewall, IncidentId, SourceId, Span, StoryId, Time};
use crate::read::access::{Directive, Login};
use crate::read::robots::{Outage, Robots, RobotsAnswer};
use crate::store::states::Remembered;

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
    /// The latest new stories, oldest first.
    pub recent: Vec<Headline>,
    /// When stories' pages were last weighed for `blocked`.
    pub pages_judged: Option<Time>,
    pub pages: RecentPages,
    pub other_host: Option<OtherHost>,
}

/// The latest new stories all lie on hosts that newsmon may not visit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OtherHost {
    pub since: Time,
    pub stories: u32,
    pub newest: Url,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenged {
    pub firewall: Firewall,
    pub since: Time,
}

impl Remembered for AccessSummary {
    const NAME: &str = "access";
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
    #[serde(default)]
    pub challenged: Option<Challenged>,
    /// Failed reads in a row while the rest of the site answered.
    pub failures: u32,
    pub blocking: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceAccess {
    /// From its last full answer, since a 304 does not repeat them.
    pub directives: Vec<Directive>,
    pub wordpress: bool,
    /// From the last answer whose links were read: none of them may be followed.
    pub nofollow: Option<Finding>,
    pub moved_to: Option<Url>,
    pub login: Option<Login>,
    /// Polls in a row that met the login.
    pub logins: u32,
    /// When it was first found shut.
    pub since: Option<Time>,
}

/// What the daily audit remembers between its turns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AuditState {
    pub audited: Option<Time>,
    /// The last turn that was due, whether or not the site could be audited then.
    pub tried: Option<Time>,
    /// The last audit's errors that no other incident covered, by cause and address.
    pub errors: Vec<(Fault, String)>,
    /// Since when errors that are not accepted have stood, going by the youngest.
    pub failing_since: Option<Time>,
    /// The incidents that covered the other errors. When one ends, so may they have.
    pub covering: Vec<IncidentId>,
    /// Some of `errors` await a second audit.
    pub unconfirmed: bool,
}

impl Remembered for AuditState {
    const NAME: &str = "audit";
}

/// What the rechecks of stories' pages remember between their turns.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecheckState {
    pub judged: Option<Time>,
    /// Some page waits for its second check, or for its turn.
    pub waiting: bool,
    /// When an incident's stories were last tried, and when one was last found mended.
    pub probed: Option<Time>,
    pub mended: Option<Time>,
    /// When an earlier story was last sampled, and how many have been.
    pub sampled: Option<Time>,
    pub samples: usize,
    /// An earlier story that failed, and those that were fetched to see whether it stands alone.
    pub inquiry: Vec<StoryId>,
    /// By source that lists stories at other addresses than their own.
    pub addresses: BTreeMap<SourceId, AddressTrial>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AddressTrial {
    pub tried: Time,
    pub dead_since: Option<Time>,
}

impl Remembered for RecheckState {
    const NAME: &str = "rechecks";
}

impl AccessSummary {
    /// Whether the robots.txt at `file` must be read in this round, with rounds `interval` apart.
    pub fn is_due(&self, file: &Url, interval: Span, now: Time) -> bool {
        let Some(known) = self.robots.iter().find(|known| known.url == *file) else { return true };
        let age = now - known.tried;
        let in_trouble = known.blocking || known.outage.is_some();
        age < Span::ZERO || age + interval >= REREAD_WITHIN || (in_trouble && age >= REREAD_IN_TROUBLE)
    }

    /// Makes every robots.txt due.
    pub fn distrust_robots(&mut self) {
        for file in &mut self.robots {
            file.tried = Time::default();
        }
    }

    /// The pages beside the sources whose robots.txt matters: where sources lead, then new stories.
    pub fn other_pages(&self) -> impl Iterator<Item = &Url> {
        let moved = self.sources.values().filter_map(|source| source.moved_to.as_ref());
        moved.chain(self.recent.iter().rev().map(|story| &story.url))
    }
}
