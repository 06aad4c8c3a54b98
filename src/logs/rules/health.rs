//! Why a site's logs tell less than they should.

use crate::core::{Span, Time};
use crate::logs::types::{LogHealth, LogTrouble};

/// Longer than the hourly delivery of a CDN's logs.
const STOPPED_AFTER: Span = Span::hours(2);
/// Fewer requests may all be an office's own.
const TELLING_REQUESTS: i64 = 10;
/// A stray impostor makes fewer visits than this, and poses as one crawler.
const MANY_IMPOSTORS: i64 = 20;

pub fn troubles(health: LogHealth, now: Time) -> Vec<LogTrouble> {
    let proxy = shows_a_proxy(&health).then_some(LogTrouble::ProxyAddresses);
    let mut troubles = Vec::new();
    for log in health.patterns {
        // While newsmon is not running, it cannot know whether a log grows.
        if log.troubles.is_empty() && health.last_round.is_some_and(|last| last.min(now) - log.grew > STOPPED_AFTER) {
            troubles.push(LogTrouble::Stopped { path: log.pattern, since: log.grew });
        }
        troubles.extend(log.troubles);
    }
    troubles.extend(proxy);
    troubles.extend(health.unreadable.map(|(count, sample)| LogTrouble::UnreadableLines { count, sample }));
    troubles
}

/// No crawler was verified, and either nearly every address was a proxy's or several crawlers had
/// nothing but impostors.
pub fn shows_a_proxy(LogHealth { crawlers, traffic, .. }: &LogHealth) -> bool {
    let all_false = crawlers.iter().filter(|crawler| crawler.impostors >= MANY_IMPOSTORS && crawler.unverified == 0);
    let masked = traffic.requests >= TELLING_REQUESTS && traffic.masked * 10 >= traffic.requests * 9;
    crawlers.iter().all(|crawler| crawler.verified == 0) && (masked || all_false.count() >= 2)
}
