//! Kinds of newsroom, and what they publish.

use fastrand::Rng;

use crate::core::{Span, Time};

pub struct Paper {
    pub interval: Span,
    /// The watched desks come first, and the first `busy` of them are the ones that freeze.
    pub desks: &'static [Desk],
    pub busy: usize,
    /// A holiday's output against a working day's.
    pub holiday: f64,
}

pub struct Desk {
    per_day: f64,
    habit: Habit,
    /// Saturday's and Sunday's output against a working day's.
    weekend: [f64; 2],
    /// The most stories that it sends out together.
    burst: u32,
    pub watched: bool,
}

#[derive(Clone, Copy)]
enum Habit {
    Office,
    Evening,
    NineToSix,
    AllHours,
    /// The print edition, between five and six.
    Dawn,
    SaturdayDawn,
}

const fn desk(per_day: f64, habit: Habit, weekend: [f64; 2]) -> Desk {
    Desk { per_day, habit, weekend, burst: 1, watched: true }
}

pub const METRO: Paper = Paper {
    interval: Span::minutes(10),
    desks: &[
        desk(85.0, Habit::Office, [0.35, 0.45]),
        desk(70.0, Habit::Office, [0.1, 0.2]),
        desk(60.0, Habit::Office, [0.3, 0.5]),
        desk(45.0, Habit::Evening, [1.6, 1.6]),
        desk(40.0, Habit::Evening, [1.0, 1.0]),
        desk(25.0, Habit::Office, [0.3, 0.3]),
        desk(18.0, Habit::NineToSix, [0.0, 0.0]),
        desk(12.0, Habit::Office, [0.5, 0.5]),
        desk(6.0, Habit::Dawn, [0.5, 0.0]),
        desk(6.0, Habit::SaturdayDawn, [1.0, 0.0]),
        Desk { watched: false, ..desk(60.0, Habit::Office, [0.3, 0.5]) },
    ],
    busy: 5,
    holiday: 0.2,
};

pub const SMALL_DAILY: Paper = Paper {
    interval: Span::minutes(10),
    desks: &[
        desk(12.0, Habit::NineToSix, [0.0, 0.0]),
        desk(8.0, Habit::NineToSix, [0.0, 0.1]),
        desk(3.0, Habit::NineToSix, [0.0, 0.0]),
        desk(2.0, Habit::Dawn, [0.0, 0.0]),
    ],
    busy: 2,
    holiday: 0.0,
};

pub const WIRE: Paper = Paper {
    interval: Span::minutes(5),
    desks: &[
        Desk { burst: 3, ..desk(300.0, Habit::AllHours, [0.6, 0.6]) },
        Desk { burst: 6, ..desk(220.0, Habit::AllHours, [0.9, 0.9]) },
        desk(180.0, Habit::Evening, [1.4, 1.4]),
        Desk { burst: 30, ..desk(120.0, Habit::NineToSix, [0.0, 0.0]) },
        Desk { watched: false, burst: 12, ..desk(150.0, Habit::AllHours, [0.7, 0.7]) },
    ],
    busy: 3,
    holiday: 0.5,
};

impl Habit {
    fn weight(self, hour: i64) -> f64 {
        match (self, hour) {
            (Self::Office, 9..=11 | 13..=17) | (Self::Evening, 18..=22) => 11.0,
            (Self::Office, 2..=4) => 0.3,
            (Self::Office, 6..=8 | 12 | 18 | 19) | (Self::Evening, 14..=17 | 23) => 6.0,
            (Self::Evening, 2..=4) => 1.0,
            (Self::Office | Self::Evening, _) | (Self::AllHours, 0..=5) => 3.0,
            (Self::NineToSix, 9..=17) | (Self::AllHours, _) | (Self::Dawn | Self::SaturdayDawn, 5) => 6.0,
            _ => 0.0,
        }
    }
}

fn exponential(random: &mut Rng) -> f64 {
    -(1.0 - random.f64()).ln()
}

/// A factor around 1 that varies less as `steadiness` grows.
fn swing(random: &mut Rng, steadiness: u32) -> f64 {
    (0..steadiness).map(|_| exponential(random)).sum::<f64>() / f64::from(steadiness)
}

impl Paper {
    /// Times and desks, in order. `start` is a Monday's midnight. Days and hours swing in volume.
    pub fn stories(&self, random: &mut Rng, start: Time, days: i64, holiday: i64) -> Vec<(Time, usize)> {
        let mut stories = Vec::new();
        for (day, (number, desk)) in
            (0..days).flat_map(|day| self.desks.iter().enumerate().map(move |desk| (day, desk)))
        {
            let usual = match day % 7 {
                weekday @ 5.. => desk.weekend[weekday as usize - 5],
                _ if matches!(desk.habit, Habit::SaturdayDawn) => 0.0,
                _ if day == holiday => self.holiday * f64::from(desk.weekend[0] > 0.0),
                _ => 1.0,
            };
            let sendings = desk.per_day * usual * swing(random, 12) * 2.0 / f64::from(desk.burst + 1);
            let whole_day: f64 = (0..24).map(|hour| desk.habit.weight(hour)).sum();
            for hour in 0..24 {
                let rate = sendings * desk.habit.weight(hour) / whole_day * swing(random, 4);
                let mut offset = exponential(random) / rate;
                while offset < 1.0 {
                    let at = start + Span::hours(day * 24 + hour) + Span::seconds((offset * 3600.0) as i64);
                    stories.extend((0..random.u32(1..=desk.burst)).map(|_| (at, number)));
                    offset += exponential(random) / rate;
                }
            }
        }
        stories.sort();
        stories
    }
}
