//! The versions of a robots.txt: when a new one is told, what it means, and which were in force at a time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use url::Url;

use super::robots::governs;
use crate::core::crawler::CRAWLERS;
use crate::core::{Crawler, Span, Time};
use crate::read::robots::{Robots, RobotsVersion};
use crate::store::states::Remembered;

/// A version that was served within this time may be another server's.
const REMEMBERED_FOR: Span = Span::days(7);
const MOST_REMEMBERED: usize = 8;
/// A return to such a version is a change once one of the two has been read this often in a row.
const READS_TO_RETURN: u32 = 6;
/// Servers that have disagreed must agree for this long.
const AGREEMENT: Span = Span::days(1);
/// Crawlers may go by their copy for this long.
const CACHED_FOR: Span = Span::days(1);

/// One version, as it is stored.
#[derive(Clone, Debug)]
pub struct StoredVersion {
    pub url: Url,
    pub version: RobotsVersion,
    pub first_seen: Time,
    pub last_seen: Time,
    pub rules: Robots,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RobotsCourses {
    /// By the file's address.
    pub files: BTreeMap<String, RobotsCourse>,
}

impl Remembered for RobotsCourses {
    const NAME: &str = "robots";
}

/// What one file has lately been, and what people know of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobotsCourse {
    /// The version that people take it to have.
    pub told: RobotsVersion,
    /// The latest last.
    served: Vec<Served>,
    /// The latest has been served since then, to this many reads in a row.
    since: Time,
    reads: u32,
    /// How often it has gone back to an earlier version, since it last changed for good.
    returns: u32,
    /// The one before the latest was served long enough to have been every server's.
    was_steady: bool,
    /// People have been told that the servers disagree, and they have not agreed since.
    disagree: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Served {
    version: RobotsVersion,
    last: Time,
    is_told: bool,
}

/// What people are to be told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RobotsNews {
    pub before: RobotsVersion,
    pub after: RobotsVersion,
    pub since: Time,
    /// The two come by turns.
    pub servers_disagree: bool,
}

impl RobotsCourse {
    pub fn beginning_with(version: RobotsVersion, now: Time) -> Self {
        Self {
            told: version,
            served: vec![Served { version, last: now, is_told: true }],
            since: now,
            reads: 1,
            returns: 0,
            was_steady: false,
            disagree: false,
        }
    }

    /// Takes in one read. A new version is told at its second, which shows whether it has replaced the old one.
    pub fn take_in(&mut self, version: RobotsVersion, may_tell: bool, now: Time) -> Option<RobotsNews> {
        let is_same = self.served.last().is_some_and(|latest| latest.version == version);
        self.served.retain(|served| now - served.last <= REMEMBERED_FOR);
        let earlier = self.served.extract_if(.., |served| served.version == version).next();
        if !is_same {
            (self.since, self.was_steady, self.reads) = (now, self.reads >= READS_TO_RETURN, 0);
            self.returns += u32::from(earlier.is_some());
        }
        self.reads = self.reads.saturating_add(1);
        if now - self.since >= AGREEMENT {
            (self.returns, self.disagree) = (0, false);
        }
        let was_told = earlier.is_some_and(|served| served.is_told);
        let is_due = if was_told {
            self.returns <= 1 && self.reads >= if self.was_steady { 2 } else { READS_TO_RETURN }
        } else {
            earlier.is_some()
        };
        let news =
            RobotsNews { before: self.told, after: version, since: self.since, servers_disagree: self.reads == 1 };
        let news = (is_due && may_tell && version != self.told).then_some(news);
        self.served.push(Served { version, last: now, is_told: was_told || news.is_some() });
        self.served.drain(..self.served.len().saturating_sub(MOST_REMEMBERED));
        if news?.servers_disagree {
            return news.filter(|_| !std::mem::replace(&mut self.disagree, true));
        }
        (self.told, self.returns, self.disagree) = (version, 0, false);
        news
    }
}

/// What crawlers should be able to fetch.
pub struct SitePages {
    pub sources: Vec<NamedPage>,
    /// The latest.
    pub stories: Vec<Url>,
}

pub struct NamedPage {
    pub name: String,
    pub url: Url,
}

/// Some of a site's pages.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct PageShare {
    pub sources: Vec<String>,
    pub stories: usize,
}

impl PageShare {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// What a change does to some crawlers.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RobotsEffect {
    pub crawlers: Vec<&'static str>,
    pub lost: PageShare,
    pub gained: PageShare,
}

impl SitePages {
    /// Those under the robots.txt at `file`.
    pub fn under(mut self, file: &Url) -> Self {
        self.sources.retain(|source| governs(file, &source.url));
        self.stories.retain(|story| governs(file, story));
        self
    }

    pub fn share(&self, is_in: impl Fn(&Url) -> bool) -> PageShare {
        let sources = self.sources.iter().filter(|source| is_in(&source.url)).map(|source| source.name.clone());
        PageShare { sources: sources.collect(), stories: self.stories.iter().filter(|story| is_in(story)).count() }
    }

    /// Crawlers that fare alike go together.
    pub fn effects(&self, before: &Robots, after: &Robots) -> Vec<RobotsEffect> {
        let mut effects: Vec<RobotsEffect> = Vec::new();
        for crawler in CRAWLERS {
            let only_in = |one: &Robots, other: &Robots| {
                self.share(|url| one.decide(crawler, url).allowed && !other.decide(crawler, url).allowed)
            };
            let (lost, gained) = (only_in(before, after), only_in(after, before));
            match effects.iter_mut().find(|effect| effect.lost == lost && effect.gained == gained) {
                Some(alike) => alike.crawlers.push(crawler.name),
                None => effects.push(RobotsEffect { crawlers: vec![crawler.name], lost, gained }),
            }
        }
        effects.retain(|effect| !effect.lost.is_empty() || !effect.gained.is_empty());
        effects
    }
}

/// Whether a fetch `at` that time broke every version that the crawler can have gone by. What the file said before
/// newsmon first read it is not known.
pub fn was_forbidden(versions: &[StoredVersion], crawler: &Crawler, url: &Url, at: Time) -> bool {
    let own = || versions.iter().filter(|it| governs(&it.url, url));
    // A version may have come at any time since the last read of another.
    let is_next = |it: &StoredVersion| own().all(|other| other.last_seen < at || other.first_seen >= it.first_seen);
    let mut possible =
        own().filter(|it| at - CACHED_FOR <= it.last_seen && (it.first_seen <= at || is_next(it))).peekable();
    own().any(|it| it.first_seen <= at)
        && url.path() != "/robots.txt"
        && possible.peek().is_some()
        && possible.all(|it| it.rules.surely_forbids(crawler, url))
}
