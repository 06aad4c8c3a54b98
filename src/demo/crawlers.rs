//! Simulated crawlers, which follow the newsroom's real links and leave lines in its access log.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};

use axum::http::StatusCode;
use chrono::TimeDelta;
use fastrand::Rng;

use super::newsroom::{FEED, Moment, Newsroom, SITEMAP};
use crate::core::Time;

struct Habit {
    name: &'static str,
    user_agent: &'static str,
    /// From the ranges that are reserved for documentation.
    address: &'static str,
    /// The crawler reads the category pages, and these.
    also_reads: &'static [&'static str],
    /// About this long passes between its visits to one of them.
    minutes: i64,
    /// Where its engine's readers come from.
    referrer: &'static str,
}

const GOOGLEBOT: &str = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)";
const READER: &str = "Mozilla/5.0 (Linux; Android 14) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36";
const HABITS: [Habit; 4] = [
    Habit {
        name: "Googlebot",
        user_agent: GOOGLEBOT,
        address: "192.0.2.10",
        also_reads: &[SITEMAP],
        minutes: 10,
        referrer: "https://www.google.com/",
    },
    Habit {
        name: "Yeti",
        user_agent: "Mozilla/5.0 (compatible; Yeti/1.1; +https://naver.me/spd)",
        address: "192.0.2.20",
        also_reads: &[],
        minutes: 15,
        referrer: "https://search.naver.com/search.naver",
    },
    Habit {
        name: "bingbot",
        user_agent: "Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)",
        address: "192.0.2.30",
        also_reads: &[SITEMAP],
        minutes: 70,
        referrer: "https://www.bing.com/",
    },
    Habit {
        name: "Daum",
        user_agent: "Mozilla/5.0 (compatible; Daum/4.1; +http://cs.daum.net/faq/15/4118.html?faqId=28966)",
        address: "192.0.2.40",
        also_reads: &[FEED],
        minutes: 45,
        referrer: "https://search.daum.net/search",
    },
];

/// Each crawler's name, and its list of addresses in the form that search engines publish.
pub fn address_lists() -> impl Iterator<Item = (&'static str, String)> {
    HABITS.iter().map(|habit| (habit.name, format!(r#"{{"prefixes": [{{"ipv4Prefix": "{}/32"}}]}}"#, habit.address)))
}

struct Hit {
    at: Moment,
    address: &'static str,
    user_agent: &'static str,
    referrer: &'static str,
    path: String,
}

pub struct DemoCrawlers {
    random: Rng,
    /// By crawler, the stories that it has found.
    found: [HashSet<String>; HABITS.len()],
    planned: Vec<Hit>,
    /// By path, when Googlebot first fetches it.
    by_google: Arc<Mutex<HashMap<String, Time>>>,
}

impl DemoCrawlers {
    pub fn new() -> Self {
        Self { random: Rng::with_seed(11), found: Default::default(), planned: Vec::new(), by_google: Arc::default() }
    }

    /// Tells when Googlebot first fetches a path, from any thread.
    pub fn googles_record(&self) -> impl Fn(&str) -> Option<Time> + use<> {
        let record = self.by_google.clone();
        move |path| record.lock().unwrap_or_else(PoisonError::into_inner).get(path).copied()
    }

    /// The log lines of the `length` of time that ends at the newsroom's present.
    pub fn visit(&mut self, newsroom: &Newsroom, length: TimeDelta) -> String {
        let chance = |minutes: i64| length.num_seconds() as f64 / (minutes * 60) as f64;
        for (index, habit) in HABITS.iter().enumerate() {
            for path in newsroom.desks.iter().map(|desk| desk.path.as_str()).chain(habit.also_reads.iter().copied()) {
                if self.random.f64() < chance(habit.minutes) {
                    self.read_list(newsroom, index, path);
                }
            }
        }
        if self.random.f64() < chance(120) {
            // A scraper that only calls itself Googlebot.
            let (at, path) = (newsroom.now, "/".into());
            self.planned.push(Hit { at, address: "203.0.113.66", user_agent: GOOGLEBOT, referrer: "-", path });
        }
        self.planned.sort_by_key(|hit| hit.at);
        let due = self.planned.partition_point(|hit| hit.at <= newsroom.now);
        self.planned.drain(..due).fold(String::new(), |mut log, Hit { at, address, user_agent, referrer, path }| {
            let status = newsroom.failing.get(&path).unwrap_or(&StatusCode::OK).as_u16();
            let at = at.format("%d/%b/%Y:%H:%M:%S %z");
            let _ = writeln!(
                log,
                r#"{address} - - [{at}] "GET {path} HTTP/1.1" {status} 2048 "{referrer}" "{user_agent}""#
            );
            log
        })
    }

    fn read_list(&mut self, newsroom: &Newsroom, crawler: usize, path: &str) {
        let Habit { address, user_agent, referrer, .. } = HABITS[crawler];
        let hit = |at, path: &str| Hit { at, address, user_agent, referrer: "-", path: path.into() };
        self.planned.push(hit(newsroom.now, path));
        if newsroom.failing.contains_key(path) {
            return;
        }
        let Some((_, page)) = newsroom.page(path, newsroom.shown_as_of(path, false)) else { return };
        for story in newsroom.stories.iter().rev().take(100) {
            if !self.found[crawler].contains(&story.path) && page.contains(&story.path) {
                self.found[crawler].insert(story.path.clone());
                let crawled = newsroom.now + TimeDelta::seconds(self.random.i64(5..150));
                self.planned.push(hit(crawled, &story.path));
                if user_agent == GOOGLEBOT {
                    self.by_google
                        .lock()
                        .unwrap_or_else(PoisonError::into_inner)
                        .insert(story.path.clone(), crawled.into());
                }
                if self.random.bool() {
                    let read = crawled + TimeDelta::minutes(self.random.i64(4..90));
                    self.planned.push(Hit {
                        address: "198.51.100.7",
                        user_agent: READER,
                        referrer,
                        ..hit(read, &story.path)
                    });
                }
            }
        }
    }
}
