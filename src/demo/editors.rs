//! What the newsroom publishes, and when.

use chrono::{Datelike, TimeDelta, Timelike};
use fastrand::Rng;

use super::newsroom::{Desk, Moment, Newsroom};
use crate::core::Language;
use crate::document::words::t;

/// The last desk's page is not watched, so no watched category lists its stories.
pub const WATCHED_DESKS: usize = 4;
/// Each desk, and its stories an hour on a weekday.
const DESKS: [(&str, f64); 5] =
    [("politics", 6.0), ("economy", 4.0), ("society", 4.0), ("sports", 2.5), ("photos", 0.3)];

pub struct Editors {
    language: Language,
    random: Rng,
}

impl Editors {
    pub fn new(language: Language) -> Self {
        Self { language, random: Rng::with_seed(7) }
    }

    pub fn desks(&self) -> Vec<Desk> {
        let desk =
            |(name, _)| Desk { path: format!("/{name}"), label: t!(self.language, &format!("demo-desk-{name}")) };
        DESKS.map(desk).into()
    }

    /// Publishes the stories of the time from `from` to `to`.
    pub fn work(&mut self, newsroom: &mut Newsroom, from: Moment, to: Moment) {
        for (desk, at) in self.due(from, to) {
            self.publish(newsroom, desk, at);
        }
    }

    /// As many stories as `work` gives, but each comes out within `window` before its page could list it at `to`.
    /// A poll at `to` then sees the delays that polls `window` apart would.
    pub fn work_to_deadline(&mut self, newsroom: &mut Newsroom, from: Moment, to: Moment, window: TimeDelta) {
        for (desk, _) in self.due(from, to) {
            let lag = newsroom.lag.get(&newsroom.desks[desk].path).copied().unwrap_or_default();
            let at = to - lag - TimeDelta::seconds(self.random.i64(0..window.num_seconds()));
            self.publish(newsroom, desk, at);
        }
    }

    /// The desk and the moment of each story.
    fn due(&mut self, from: Moment, to: Moment) -> Vec<(usize, Moment)> {
        let moments = (0..(to - from).num_seconds()).step_by(10).map(|second| to - TimeDelta::seconds(second));
        let chances =
            moments.flat_map(|at| DESKS.iter().enumerate().map(move |(desk, (_, hourly))| (desk, at, hourly)));
        let due = chances.filter(|(_, at, hourly)| self.random.f64() < *hourly * pace(*at) / 360.0);
        due.map(|(desk, at, _)| (desk, at)).collect()
    }

    pub fn publish(&mut self, newsroom: &mut Newsroom, desk: usize, at: Moment) {
        let mut pick = |part: &str| {
            let choices = t!(self.language, &format!("demo-{}-{part}", DESKS[desk].0));
            self.random.choice(choices.lines().collect::<Vec<_>>()).unwrap_or_default().to_owned()
        };
        let (who, what) = (pick("who"), pick("what"));
        newsroom.publish(desk, t!(self.language, "demo-headline", who = who, what = what), at);
    }
}

/// The share of a weekday's output at this hour.
fn pace(at: Moment) -> f64 {
    let day = if at.weekday().num_days_from_monday() < 5 { 1.0 } else { 0.5 };
    day * match at.hour() {
        0..6 => 0.08,
        6..19 => 1.0,
        _ => 0.4,
    }
}
