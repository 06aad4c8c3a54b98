//! The steps that situations are made of.

use super::rig::Rig;
use crate::alerts::evidence::Evidence;
use crate::core::{Kind, Span};
use crate::freshness::evidence::{FreshnessEvidence, Stale};
use crate::freshness::state::Guard;

pub const POLITICS: usize = 0;
pub const FEED: usize = 3;
pub const SITEMAP: usize = 4;
/// A desk that has no category page in the config.
pub const UNWATCHED: usize = 9;
pub const ALL: [usize; 3] = [0, 1, 2];

pub type Opened = Vec<(Kind, Option<usize>)>;

impl Rig {
    /// Three desks, polled every five minutes, after three hours of healthy work.
    pub fn learned() -> Self {
        let mut rig = Self::new(3, Span::minutes(5));
        rig.round();
        assert_eq!(rig.work(180, &ALL), []);
        rig
    }

    /// These desks each publish every ten minutes.
    pub fn work(&mut self, minutes: i64, desks: &[usize]) -> Opened {
        let mut opened = Vec::new();
        for _ in 0..minutes / 10 {
            for desk in desks {
                self.publish(*desk, self.now - Span::minutes(3));
            }
            opened.extend(self.rounds(2));
        }
        opened
    }

    pub fn rounds(&mut self, count: usize) -> Opened {
        (0..count).flat_map(|_| self.round()).collect()
    }

    pub fn freeze(&mut self, source: usize) {
        self.outlets[source].frozen = Some(self.now - self.site.interval);
    }

    pub fn fail(&mut self, source: usize, status: u16, polls: usize) -> Opened {
        self.outlets[source].status = Some(status);
        let opened = self.rounds(polls);
        self.outlets[source].status = None;
        opened
    }

    pub fn open_now(&self) -> Opened {
        self.open.iter().map(Self::name).collect()
    }

    pub fn guard(&self, source: usize) -> Guard {
        self.states[source].guard
    }

    /// The evidence of the only open incident.
    #[track_caller]
    pub fn stale(&self) -> &Stale {
        let [incident] = &self.open[..] else { panic!("{:?}", self.open_now()) };
        let Evidence::Freshness(FreshnessEvidence::Stale(stale)) = &incident.evidence else { panic!("{incident:?}") };
        stale
    }
}
