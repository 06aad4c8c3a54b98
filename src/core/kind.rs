//! The kinds of incident, and their levels.

use serde::{Deserialize, Serialize};

use super::job::Job;

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    ServerError,
    Unreachable,
    BrokenSource,
    Blocked,
    BrokenArticles,
    WrongCanonical,
    LostArticles,
    Stale,
    CrawlerErrors,
    NotIndexed,
    Malformed,
    Quiet,
    Late,
    Slow,
    NeedsJavascript,
    Certificate,
    CrawlDrop,
    Finding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Warning,
    Critical,
}

impl Kind {
    pub const ALL: [Self; 18] = [
        Self::ServerError,
        Self::Unreachable,
        Self::BrokenSource,
        Self::Blocked,
        Self::BrokenArticles,
        Self::WrongCanonical,
        Self::LostArticles,
        Self::Stale,
        Self::CrawlerErrors,
        Self::NotIndexed,
        Self::Malformed,
        Self::Quiet,
        Self::Late,
        Self::Slow,
        Self::NeedsJavascript,
        Self::Certificate,
        Self::CrawlDrop,
        Self::Finding,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::ServerError => "server-error",
            Self::Unreachable => "unreachable",
            Self::BrokenSource => "broken-source",
            Self::Blocked => "blocked",
            Self::BrokenArticles => "broken-articles",
            Self::WrongCanonical => "wrong-canonical",
            Self::LostArticles => "lost-articles",
            Self::Stale => "stale",
            Self::CrawlerErrors => "crawler-errors",
            Self::NotIndexed => "not-indexed",
            Self::Malformed => "malformed",
            Self::Quiet => "quiet",
            Self::Late => "late",
            Self::Slow => "slow",
            Self::NeedsJavascript => "needs-javascript",
            Self::Certificate => "certificate",
            Self::CrawlDrop => "crawl-drop",
            Self::Finding => "finding",
        }
    }

    pub fn level(self) -> Level {
        match self {
            Self::ServerError
            | Self::Unreachable
            | Self::BrokenSource
            | Self::Blocked
            | Self::BrokenArticles
            | Self::WrongCanonical
            | Self::LostArticles
            | Self::Stale
            | Self::CrawlerErrors
            | Self::NotIndexed => Level::Critical,
            Self::Malformed
            | Self::Quiet
            | Self::Late
            | Self::Slow
            | Self::NeedsJavascript
            | Self::Certificate
            | Self::CrawlDrop
            | Self::Finding => Level::Warning,
        }
    }

    /// The side job that alone rules on it, where that job can be turned off.
    pub fn optional_job(self) -> Option<Job> {
        match self {
            Self::CrawlerErrors | Self::CrawlDrop => Some(Job::Logs),
            Self::NotIndexed => Some(Job::SearchConsole),
            _ => None,
        }
    }

    /// Whether it is opened by failed polls. A source has one such incident at a time.
    pub fn is_failure(self) -> bool {
        matches!(self, Self::ServerError | Self::Unreachable | Self::BrokenSource)
    }
}
