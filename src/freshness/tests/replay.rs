//! Publishing histories through the real rules, without HTTP. `scripts/replay` runs it on a folder of
//! them, and `docs/dev/freshness.md` has the method and the figures.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use chrono::{DateTime, FixedOffset, NaiveTime};
use chrono_tz::Tz;

use super::desks;
use super::rig::Rig;
use crate::core::stats::percentile;
use crate::core::{Kind, Span, Time};

const INTERVAL: Span = Span::minutes(10);
const LONGEST: Span = Span::days(28);
const FREEZE: Span = Span::hours(8);
const MOST_FREEZES: usize = 10;
const LEAST_HIDDEN: usize = 3;
const MOST_DESKS: usize = 12;
const LEAST_STORIES: usize = 10;
/// The desk of a story that no section lists.
const UNFILED: &str = "unfiled";

#[derive(serde::Deserialize)]
struct Row {
    published: String,
    desk: String,
    /// Further desks, with `|` between.
    #[serde(default)]
    also: String,
}

struct Published {
    at: Time,
    /// Its own first. The watched ones are numbered from 0.
    desks: Vec<usize>,
}

struct History {
    zone: Tz,
    watched_desks: usize,
    /// Oldest first.
    stories: Vec<Published>,
}

struct Freeze {
    desk: usize,
    /// When its first hidden story came out.
    start: Time,
    wait: Option<Span>,
}

/// Who names each story's desk.
#[derive(Clone, Copy, Debug, PartialEq)]
enum NamedBy {
    Feed,
    Cms,
    Nobody,
}

#[derive(Default)]
struct Score {
    section_weeks: f64,
    false_alarms: Vec<String>,
    freezes: usize,
    waits: Vec<Span>,
}

impl History {
    fn read(file: &Path) -> Self {
        let rows = csv::Reader::from_path(file).and_then(|reader| reader.into_deserialize().collect());
        let rows: Vec<Row> = rows.unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        let time = |row: &Row| {
            let time = DateTime::<FixedOffset>::parse_from_rfc3339(&row.published);
            time.unwrap_or_else(|_| panic!("{}: {:?} is no RFC 3339 time", file.display(), row.published))
        };
        let desks_of = |row: &Row| -> Vec<String> {
            std::iter::once(&*row.desk)
                .chain(row.also.split('|'))
                .filter(|desk| !desk.is_empty())
                .map(Into::into)
                .collect()
        };
        let mut counts = BTreeMap::<String, usize>::new();
        for desk in rows.iter().flat_map(desks_of) {
            *counts.entry(desk).or_default() += 1;
        }
        let is_watchable = |desk: &str| desk != UNFILED && counts[desk] >= LEAST_STORIES;
        let mut names: Vec<_> = counts.keys().collect();
        names.sort_by_key(|desk| (!is_watchable(desk), Reverse(counts[*desk])));
        let number = |desk: String| names.iter().position(|name| **name == desk).unwrap();
        let story =
            |row| Published { at: time(row).to_utc().into(), desks: desks_of(row).into_iter().map(number).collect() };
        let mut stories: Vec<_> = rows.iter().map(story).collect();
        stories.sort_by_key(|story| story.at);

        // The `Etc` zones count hours to the west.
        let first = rows.first().unwrap_or_else(|| panic!("{} has no stories", file.display()));
        let zone = format!("Etc/GMT{:+}", time(first).offset().utc_minus_local() / 3600).parse().unwrap();
        Self { zone, watched_desks: names.iter().filter(|desk| is_watchable(desk)).count().min(MOST_DESKS), stories }
    }

    /// Each begins with a story drawn at random, so busy desks freeze more often.
    fn freezes(&self, from: Time, until: Time, seed: u64) -> Vec<Freeze> {
        let is_candidate = |story: &&Published| {
            story.desks.first().is_some_and(|desk| *desk < self.watched_desks) && (from..until).contains(&story.at)
        };
        let mut candidates: Vec<_> = self.stories.iter().filter(is_candidate).collect();
        fastrand::Rng::with_seed(seed).shuffle(&mut candidates);
        let mut freezes: Vec<Freeze> = Vec::new();
        for story in candidates {
            let (start, desk) = (story.at, story.desks[0]);
            let is_hidden =
                |other: &&Published| (start..start + FREEZE).contains(&other.at) && other.desks.contains(&desk);
            let is_apart = |other: &Freeze| {
                (other.start - start).max(start - other.start) > if other.desk == desk { FREEZE * 6 } else { FREEZE }
            };
            if freezes.len() < MOST_FREEZES
                && freezes.iter().all(is_apart)
                && self.stories.iter().filter(is_hidden).count() >= LEAST_HIDDEN
            {
                freezes.push(Freeze { desk, start, wait: None });
            }
        }
        freezes
    }

    fn replay(&self, named_by: NamedBy, seed: u64) -> Score {
        let first = self.stories[0].at;
        let start =
            first - Span::seconds((first.local(self.zone).time() - NaiveTime::MIN).num_seconds()) + Span::minutes(3);
        let end = (start + LONGEST).min(self.stories[self.stories.len() - 1].at);
        let mut rig = Rig::new(self.watched_desks, INTERVAL);
        (rig.now, rig.site.timezone, rig.labelled) = (start, self.zone, named_by == NamedBy::Feed);
        rig.announces = named_by == NamedBy::Cms;
        for days in (3..=12).rev() {
            for desk in 0..self.watched_desks {
                rig.publish(desk, start - Span::days(days));
            }
        }
        for story in &self.stories {
            // The rig's numbers after the watched desks are the feed's and the sitemap's, which list all.
            rig.publish(story.desks.first().copied().unwrap_or(usize::MAX), story.at).also = story.desks.clone();
        }
        let mut freezes = self.freezes(start + Span::millis((end - start).as_millis() / 2), end - FREEZE * 2, seed);
        let section_weeks = self.watched_desks as f64 * (end - start).ratio(Span::days(7));
        let mut score = Score { section_weeks, freezes: freezes.len(), ..Score::default() };
        while rig.now < end {
            let now = rig.now;
            let began_within = |freeze: &Freeze, span: Span| (freeze.start..freeze.start + span).contains(&now);
            for (desk, outlet) in rig.outlets.iter_mut().enumerate() {
                let freeze = freezes.iter().find(|freeze| freeze.desk == desk && began_within(freeze, FREEZE));
                outlet.frozen = freeze.map(|freeze| freeze.start - Span::seconds(1));
            }
            for (kind, desk) in rig.round() {
                // An incident of the whole site need not know which section froze.
                let mut untold = freezes
                    .iter_mut()
                    .filter(|freeze| freeze.wait.is_none() && desk.is_none_or(|desk| desk == freeze.desk));
                match (kind, untold.find(|freeze| began_within(freeze, FREEZE * 4))) {
                    (Kind::Stale, Some(freeze)) if began_within(freeze, FREEZE) => {
                        freeze.wait = Some(now - freeze.start)
                    }
                    // After a freeze that went unnoticed, this is the truth.
                    (Kind::Late, Some(_)) => {}
                    _ => score.false_alarms.push(format!("{now} {} {desk:?}", kind.name())),
                }
            }
        }
        score.waits = freezes.iter().filter_map(|freeze| freeze.wait).collect();
        score
    }
}

impl Score {
    fn add(&mut self, other: Self) {
        self.section_weeks += other.section_weeks;
        self.false_alarms.extend(other.false_alarms);
        self.freezes += other.freezes;
        self.waits.extend(other.waits);
    }

    fn median(&self) -> Option<Span> {
        let mut waits = self.waits.clone();
        waits.sort();
        percentile(&waits, 50)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let median = self.median().map_or("none".into(), |wait| format!("{} min", wait.as_seconds() / 60));
        write!(formatter, "{} of {} freezes caught, median {median}; ", self.waits.len(), self.freezes)?;
        write!(formatter, "false alarms in {:.0} section-weeks: {:?}", self.section_weeks, self.false_alarms)
    }
}

fn replay_folder(folder: &Path, named_by: NamedBy) -> Score {
    let pattern = format!("{}/*.csv", glob::Pattern::escape(folder.to_str().unwrap()));
    let mut total = Score::default();
    for file in glob::glob(&pattern).unwrap().flatten() {
        let score = History::read(&file).replay(named_by, 1);
        println!("{}, named by {named_by:?}: {score}", file.file_stem().unwrap().display());
        total.add(score);
    }
    assert!(total.freezes > 0, "{} holds no CSV file with enough stories", folder.display());
    println!("All, named by {named_by:?}: {total}");
    total
}

/// Without `NEWSMON_HISTORIES`, three invented weeks of a small daily stand in.
#[test]
#[ignore = "slow in a debug build"]
fn publishing_histories_meet_the_targets() {
    let invented = tempfile::TempDir::new().unwrap();
    let start = "2026-06-01T00:00:00Z".parse().unwrap();
    let stories = desks::SMALL_DAILY.stories(&mut fastrand::Rng::with_seed(1), start, 21, 99);
    let rows: String = stories.iter().map(|(at, desk)| format!("{at},desk-{desk},\n")).collect();
    std::fs::write(invented.path().join("daily.csv"), format!("published,desk,also\n{rows}")).unwrap();
    let folder = std::env::var_os("NEWSMON_HISTORIES").map_or_else(|| invented.path().into(), std::path::PathBuf::from);

    let scores = [NamedBy::Feed, NamedBy::Cms, NamedBy::Nobody].map(|named_by| replay_folder(&folder, named_by));
    for (score, least_percent) in scores.iter().zip([98, 98, 30]) {
        assert!(score.waits.len() * 100 >= score.freezes * least_percent, "{score}");
        assert!(score.false_alarms.len() as f64 * 100.0 <= score.section_weeks, "{score}");
    }
}
