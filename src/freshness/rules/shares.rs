//! A source's share of the site's output, hour by hour.

use super::calendar::Hour;
use crate::freshness::state::{HourSlot, HourlyCounts, StoryCounts};

/// Above this share of the site's output, a source lists everything rather than a section.
pub const BROAD: f32 = 0.7;
/// Hours this far off lend nothing to an hour's share, and nearer ones lend more.
const REACH: i8 = 4;

/// With fewer of the site's stories around an hour, nothing is known of it.
const ENOUGH: f32 = 8.0;
/// The examples' worth by which an hour's share is drawn toward the overall one, and a day's or an
/// hour's own count toward the usual. A desk with no story in its first few is not yet resting.
const OVERALL_PRIOR: f32 = 3.0;
const OWN_PRIOR: f32 = 2.0;
/// A day's or an hour's own count lowers the share only once it is short by more than chance explains.
const DAY_SLACK: f32 = 1.3;
const HOUR_SLACK: f32 = 1.5;

/// Of the site's stories, those that are the source's own and those that no section lists.
#[derive(Clone, Copy)]
pub struct Shares {
    pub own: f32,
    pub unclaimed: f32,
}

/// For hours of which nothing is known: silence in them is no surprise.
const UNKNOWN: Shares = Shares { own: 0.0, unclaimed: 1.0 };

impl HourlyCounts {
    pub fn add(&mut self, hour: Hour, counts: StoryCounts) {
        for sum in [self.by_slot.entry(hour.slot).or_default(), &mut self.by_day[hour.day]] {
            *sum = sum.plus(counts, 1.0);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (slot, counts) in &other.by_slot {
            let sum = self.by_slot.entry(*slot).or_default();
            *sum = sum.plus(*counts, 1.0);
        }
        self.by_day = std::array::from_fn(|day| self.by_day[day].plus(other.by_day[day], 1.0));
    }

    pub fn scale(&mut self, weight: f32) {
        for counts in self.by_slot.values_mut().chain(&mut self.by_day) {
            *counts = StoryCounts::default().plus(*counts, weight);
        }
    }

    pub fn total(&self) -> StoryCounts {
        StoryCounts::sum(&self.by_day)
    }

    pub fn shares(&self, hour: Hour, holiday: bool) -> Shares {
        let Shares { mut own, mut unclaimed } = self.around(hour.slot);
        // A desk may rest on this day of the week, and on a holiday it may rest as at the weekend.
        let like_days = StoryCounts::sum(&self.by_day[if hour.is_workday() { 0..5 } else { 5..7 }]);
        let today = self.by_day[hour.day];
        let usual = today.site * like_days.own / like_days.site.max(1.0);
        own *= ((today.own + OWN_PRIOR) / (usual + OWN_PRIOR) * DAY_SLACK).min(1.0);
        if holiday {
            let weekend = self.around(hour.slot.at_weekend());
            own = own.min(weekend.own);
            unclaimed = unclaimed.max(weekend.unclaimed);
        }
        Shares { own: own.min(BROAD), unclaimed }
    }

    /// Smoothed over the nearby hours, and drawn toward the overall shares where examples are few.
    fn around(&self, slot: HourSlot) -> Shares {
        let at = |hours: i8| self.by_slot.get(&slot.shifted(hours)).copied().unwrap_or_default();
        let weight = |hours: i8| 1.0 - f32::from(hours.abs()) / f32::from(REACH);
        let near = (1 - REACH..REACH).fold(StoryCounts::default(), |sum, hours| sum.plus(at(hours), weight(hours)));
        if near.site < ENOUGH {
            return UNKNOWN;
        }
        let total = self.total();
        let smooth = near.plus(total, OVERALL_PRIOR / total.site);
        // A batch desk's share must not spill into the hours beside its batch.
        let at_most = (at(0).own + OWN_PRIOR) / (at(0).site + OWN_PRIOR) * HOUR_SLACK;
        Shares { own: (smooth.own / smooth.site).min(at_most), unclaimed: smooth.unclaimed / smooth.site }
    }
}

impl StoryCounts {
    fn plus(self, other: Self, weight: f32) -> Self {
        Self {
            site: self.site + other.site * weight,
            own: self.own + other.own * weight,
            unclaimed: self.unclaimed + other.unclaimed * weight,
        }
    }

    fn sum(all: &[Self]) -> Self {
        all.iter().fold(Self::default(), |sum, counts| sum.plus(*counts, 1.0))
    }
}
