//! Seeded weeks of a paper and of Google, through the real plan and the real alarm.

use std::f64::consts::TAU;

use fastrand::Rng;

use crate::core::{Span, StoryId, Time};
use crate::engines::rules::alarm::{Assessment, assess, judged_from};
use crate::engines::rules::plan::{self, Demand};
use crate::engines::state::UsualIndexing;
use crate::engines::types::{IndexState, IndexStatus, Inspected, Inspection};

const STEP: Span = Span::minutes(10);
const BUDGET: u32 = 1500;
/// A newsroom's output by the hour of its day.
const OUTPUT: [u32; 24] = [2, 1, 1, 1, 1, 3, 4, 5, 6, 7, 8, 8, 6, 6, 8, 8, 8, 7, 6, 4, 3, 3, 2, 2];

struct Story {
    seen: Inspected,
    indexed_at: Option<Time>,
    due: Option<Time>,
    inspections: u32,
}

struct World {
    random: Rng,
    a_day: f64,
    now: Time,
    /// How much slower than usual Google is today.
    mood: f64,
    /// Nothing that comes out from then on is indexed.
    stop: Option<Time>,
    offered: Vec<Time>,
    stories: Vec<Story>,
    spent: Vec<Time>,
    usual: UsualIndexing,
    open: Option<Time>,
    opened: u32,
}

impl World {
    fn new(seed: u64, a_day: u32) -> Self {
        Self {
            random: Rng::with_seed(seed),
            a_day: a_day.into(),
            now: Time::from_unix(0),
            mood: 1.0,
            stop: None,
            offered: Vec::new(),
            stories: Vec::new(),
            spent: Vec::new(),
            usual: UsualIndexing::default(),
            open: None,
            opened: 0,
        }
    }

    fn log_normal(&mut self, sigma: f64) -> f64 {
        (sigma * (-2.0 * (1.0 - self.random.f64()).ln()).sqrt() * (TAU * self.random.f64()).cos()).exp()
    }

    fn hour(&self) -> usize {
        (self.now.unix() / 3600 % 24) as usize
    }

    /// A tenth are never indexed. The rest take 20 minutes at the median, and two hours at night.
    fn publish(&mut self, share: f64, doomed: bool) {
        let came_out = self.now - Span::seconds(self.random.i64(0..STEP.as_seconds()));
        let minutes = if self.hour() < 6 { 120.0 } else { 20.0 } * self.mood * self.log_normal(0.9);
        let never = doomed || self.random.f64() < 0.1 || self.stop.is_some_and(|stop| came_out >= stop);
        self.offered.push(self.now);
        let id = StoryId(self.offered.len() as i64);
        self.stories.extend(plan::is_chosen(id, share).then(|| Story {
            seen: Inspected { id, came_out, first_seen: self.now, status: IndexStatus::default() },
            indexed_at: (!never).then(|| came_out + Span::seconds((minutes * 60.0) as i64)),
            due: Some(plan::first_due(came_out)),
            inspections: 0,
        }));
    }

    fn step(&mut self) {
        self.now = self.now + STEP;
        let now = self.now;
        if now.unix() % 86_400 == 0 {
            self.mood = self.log_normal(0.3);
        }
        let since = |times: &[Time], days| times.partition_point(|at| *at <= now - Span::days(days));
        self.spent.drain(..since(&self.spent, 1));
        self.stories.drain(..self.stories.partition_point(|story| story.seen.first_seen < now - Span::days(4)));
        let allowance = plan::allowance(&self.spent, BUDGET, now);
        let mut due: Vec<_> =
            (0..self.stories.len()).filter(|at| self.stories[*at].due.is_some_and(|due| due <= now)).collect();
        due.sort_by_key(|at| (plan::can_wait(self.stories[*at].seen.came_out, now), self.stories[*at].due));

        let measured =
            &self.stories[..self.stories.partition_point(|story| story.seen.first_seen < now - Span::hours(2))];
        let demand = Demand {
            stories: (self.offered.len() - since(&self.offered, 1)) as u32,
            watched: now - Time::from_unix(0),
            measured: measured.len() as u32,
            inspections: measured.iter().map(|story| story.inspections).sum(),
            strained: due.len() > allowance,
        };
        let share = demand.sample_share(BUDGET);
        let mean = self.a_day / 6.0 * f64::from(OUTPUT[self.hour()]) / f64::from(OUTPUT.iter().sum::<u32>());
        let mut gone = -(1.0 - self.random.f64()).ln();
        while gone < mean {
            self.publish(share, false);
            gone -= (1.0 - self.random.f64()).ln();
        }
        // About twice a week, a batch of wire briefs that Google wants none of.
        if self.random.u32(..500) == 0 {
            (0..12).for_each(|_| self.publish(share, true));
        }

        due.truncate(allowance);
        due.iter().for_each(|at| self.inspect(*at));
        if !due.is_empty() {
            self.judge();
        }
    }

    fn inspect(&mut self, at: usize) {
        let (story, now) = (&mut self.stories[at], self.now);
        let indexed = story.indexed_at.is_some_and(|at| at <= now);
        let state = if indexed { IndexState::Indexed } else { IndexState::NotIndexed };
        let earlier = std::mem::take(&mut story.seen.status);
        story.seen.status = IndexStatus::after(Some(earlier), Inspection { state, ..Inspection::default() }, now);
        story.due = plan::next_due(story.seen.came_out, now).filter(|_| !indexed);
        story.inspections += 1;
        self.spent.push(now);
    }

    fn judge(&mut self) {
        let from = judged_from(&self.usual, self.now);
        let recent = &self.stories[self.stories.partition_point(|story| story.seen.first_seen < from)..];
        let recent: Vec<_> = recent.iter().filter(|it| it.inspections > 0).map(|it| it.seen.clone()).collect();
        match assess(&mut self.usual, &recent, self.open, chrono_tz::UTC, self.now) {
            Assessment::Fallen { stories, .. } if self.open.is_none() => {
                (self.open, self.opened) = (Some(stories[0].first_seen), self.opened + 1);
            }
            Assessment::AsUsual => self.open = None,
            _ => {}
        }
    }

    fn run(&mut self, length: Span) {
        (0..length.ratio(STEP) as u32).for_each(|_| self.step());
    }

    /// How long it takes until `done`, up to a day.
    fn until(&mut self, done: fn(&Self) -> bool) -> Span {
        let began = self.now;
        while !done(self) && self.now - began < Span::days(1) {
            self.step();
        }
        self.now - began
    }
}

/// Each site is watched from its first day, when nothing is known of its nights.
fn false_alarms(a_day: u32, sites: u64, weeks: i64) -> u32 {
    let of_site = |seed| {
        let mut world = World::new(seed, a_day);
        world.run(Span::days(7 * weeks));
        world.opened
    };
    (0..sites).map(of_site).sum()
}

/// A paper on its fourth day, whose stories are no longer indexed from `hour` on.
fn stopped(seed: u64, a_day: u32, hour: i64) -> World {
    let mut world = World::new(seed, a_day);
    world.run(Span::days(3) + Span::hours(hour));
    world.stop = Some(world.now);
    world
}

fn time_to_tell(world: &mut World) -> Span {
    world.until(|world| world.open.is_some())
}

#[test]
fn slow_nights_and_stories_that_are_never_indexed_raise_no_alarm() {
    assert_eq!([30, 300, 2000].map(|a_day| false_alarms(a_day, 2, 1)), [0; 3]);
}

#[test]
fn a_full_stop_is_told_within_three_hours_and_once() {
    for (a_day, hour) in [(300, 7), (300, 11), (300, 16), (2000, 10)] {
        let mut world = stopped(hour as u64, a_day, hour);
        assert!(time_to_tell(&mut world) <= Span::hours(3), "{a_day} a day, at {hour}");
        world.run(Span::days(2));
        assert!(world.open.is_some(), "a stop that lasts does not become the usual");
        world.stop = None;
        assert!(world.until(|world| world.open.is_none()) <= Span::hours(4), "{a_day} a day, at {hour}");
        world.run(Span::days(1));
        assert_eq!(world.opened, 1);
    }
}

#[test]
fn a_site_that_has_never_been_indexed_is_told_after_a_day() {
    let mut world = World::new(3, 40);
    world.stop = Some(world.now);
    world.run(Span::days(1));
    assert_eq!(world.opened, 0);
    world.run(Span::days(3));
    assert_eq!((world.opened, world.open.is_some()), (1, true));
}

#[test]
fn a_small_paper_is_told_too() {
    assert!(time_to_tell(&mut stopped(1, 30, 8)) <= Span::hours(12));
}

/// The figures in docs/dev/engines.md.
#[test]
#[ignore = "takes minutes in a debug build"]
fn rates_over_many_weeks() {
    for (a_day, sites) in [(30, 100), (300, 100), (2000, 50)] {
        let alarms = false_alarms(a_day, sites, 2);
        println!("{a_day} a day: {alarms} false alarms in {} site-weeks", sites * 2);
        assert!(u64::from(alarms) * 100 < sites * 2);
    }
}

#[test]
#[ignore = "takes a minute in a debug build"]
fn rates_of_a_stop_at_each_hour() {
    let (mut alarms, mut weeks) = (0, 0.0);
    for hour in 0..24 {
        let mut worlds: Vec<_> = (0..9).map(|seed| stopped(seed + 100 * hour as u64, 300, hour)).collect();
        alarms += worlds.iter().map(|world| world.opened).sum::<u32>();
        weeks += worlds.iter().map(|world| (world.now - Time::from_unix(0)).ratio(Span::days(7))).sum::<f64>();
        worlds.retain(|world| world.open.is_none());
        let mut minutes: Vec<_> = worlds.iter_mut().map(|world| time_to_tell(world).as_seconds() / 60).collect();
        minutes.sort_unstable();
        println!("a stop at {hour:02}:00 is told after {minutes:?} minutes");
        assert!(!(6..=19).contains(&hour) || minutes.iter().all(|minutes| *minutes <= 180));
    }
    println!("{alarms} false alarms in the {weeks:.0} site-weeks before the stops");
    assert!(f64::from(alarms) * 100.0 < weeks);
}
