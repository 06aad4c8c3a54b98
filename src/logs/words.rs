//! Crawler visits, in words.

mod crawls;
mod incidents;
mod json;

pub use self::crawls::blocks;
pub use self::incidents::{diagnose_drop, diagnose_errors};
pub use self::json::json;
use super::types::LogTrouble;
use crate::core::Language;
use crate::core::Zone;
use crate::document::phrases;
use crate::document::words::{moment, t};

pub fn number(count: i64) -> String {
    phrases::number(count.max(0).unsigned_abs())
}

/// Plain text, not yet cleaned or escaped.
pub fn describe_trouble(trouble: &LogTrouble, language: Language, zone: Zone) -> String {
    match trouble.clone() {
        LogTrouble::Missing { path } => t!(language, "crawls-log-missing", path = path),
        LogTrouble::CannotRead { path, reason } => t!(language, "crawls-log-cannot-read", path = path, reason = reason),
        LogTrouble::UnknownFormat { sample } => {
            t!(language, "crawls-log-unknown-format", path = sample.path, text = sample.text)
        }
        LogTrouble::NoUserAgent { path } => t!(language, "crawls-log-no-agent", path = path),
        LogTrouble::OtherHosts { path, host } => t!(language, "crawls-log-other-hosts", path = path, host = host),
        LogTrouble::Stopped { path, since } => {
            t!(language, "crawls-log-stopped", path = path, since = moment(language, since, zone))
        }
        LogTrouble::ProxyAddresses => t!(language, "crawls-log-proxy"),
        LogTrouble::UnreadableLines { count, sample } => {
            t!(language, "crawls-log-unreadable", n = count, path = sample.path, line = sample.line, text = sample.text)
        }
    }
}
