//! The table of the kinds of incident.

use serde::{Deserialize, Serialize};

use super::job::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Warning,
    Critical,
}

/// The room whose rules open and resolve a kind, and whose type its evidence has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Sources,
    Freshness,
    Audit,
    Logs,
    Engines,
    Follows,
    Steps,
}

/// What becomes of a kind while most of a site's sources are down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InOutage {
    /// The source is down, so this is the outage.
    Is,
    /// Failed polls open it all the same, though the server answers and so is not down.
    Opens,
    /// The kind does not open, since the outage explains it.
    Waits,
}

macro_rules! kinds {
    ($($kind:ident $name:literal $level:ident $owner:ident $in_outage:ident,)*) => {
        /// Worst first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Kind {
            $(#[serde(rename = $name)] $kind,)*
        }

        impl Kind {
            pub const ALL: &[Self] = &[$(Self::$kind,)*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name,)*
                }
            }

            pub fn level(self) -> Level {
                match self {
                    $(Self::$kind => Level::$level,)*
                }
            }

            pub fn owner(self) -> Owner {
                match self {
                    $(Self::$kind => Owner::$owner,)*
                }
            }

            pub fn in_outage(self) -> InOutage {
                match self {
                    $(Self::$kind => InOutage::$in_outage,)*
                }
            }
        }
    };
}

kinds! {
    ServerError     "server-error"     Critical Sources   Is,
    Unreachable     "unreachable"      Critical Sources   Is,
    BrokenSource    "broken-source"    Critical Sources   Opens,
    Blocked         "blocked"          Critical Audit     Waits,
    BrokenArticles  "broken-articles"  Critical Audit     Waits,
    WrongCanonical  "wrong-canonical"  Critical Audit     Waits,
    LostArticles    "lost-articles"    Critical Audit     Waits,
    Stale           "stale"            Critical Freshness Waits,
    FollowedStory   "followed-story"   Critical Follows   Waits,
    CrawlerErrors   "crawler-errors"   Critical Logs      Waits,
    NotIndexed      "not-indexed"      Critical Engines   Waits,
    Changed         "changed"          Warning  Audit     Waits,
    Malformed       "malformed"        Warning  Sources   Waits,
    CannotCheck     "cannot-check"     Warning  Steps     Waits,
    Incomplete      "incomplete"       Warning  Freshness Waits,
    Quiet           "quiet"            Warning  Freshness Waits,
    Late            "late"             Warning  Freshness Waits,
    Slow            "slow"             Warning  Sources   Waits,
    NeedsJavascript "needs-javascript" Warning  Audit     Waits,
    Certificate     "certificate"      Warning  Sources   Waits,
    CrawlDrop       "crawl-drop"       Warning  Logs      Waits,
    Finding         "finding"          Warning  Audit     Waits,
}

impl Kind {
    /// Failed polls are one trouble, whichever way they fail.
    pub fn is_same_trouble(self, other: Self) -> bool {
        self == other || (self.is_failure() && other.is_failure())
    }

    /// The side job that alone rules on it, where that job can be turned off.
    pub fn optional_job(self) -> Option<Job> {
        match self.owner() {
            Owner::Logs => Some(Job::Logs),
            Owner::Engines => Some(Job::SearchConsole),
            Owner::Sources | Owner::Freshness | Owner::Audit | Owner::Follows | Owner::Steps => None,
        }
    }

    /// How many good verdicts in a row end an incident. One good answer may come from a cache, or from the one
    /// sound server of several; the other kinds' verdicts rest on many answers already.
    pub fn good_verdicts_to_end(self, is_of_source: bool) -> u32 {
        let goes_by_one_answer = self.is_failure()
            || matches!(self, Self::Malformed | Self::Certificate)
            || (self == Self::Blocked && is_of_source);
        if goes_by_one_answer { 2 } else { 1 }
    }

    /// Whether failed polls open it. A source has one such incident at a time.
    pub fn is_failure(self) -> bool {
        self.in_outage() != InOutage::Waits
    }
}
