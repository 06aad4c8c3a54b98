//! When a story was published, by the agreement of its claims with each other and with its sightings.

use chrono::{NaiveTime, Offset};
use chrono_tz::Tz;

use super::clocks::Claimant;
use crate::core::{Span, Time};
use crate::read::listing::{Precision, Stated};
use crate::stories::claims::TimeClaim;

/// Channels round to the minute, or stamp a story moments apart.
const CLOSE: Span = Span::minutes(2);
/// How long after publication a story may plausibly still have been missing from every source. It is
/// under half an hour, so that the smallest zone fault shows.
const USUAL_LAG: Span = Span::minutes(15);
/// The widest that two zones are apart.
pub const WIDEST_OFFSET: Span = Span::hours(26);
const HALF_HOUR: Span = Span::minutes(30);

/// When a story turned up.
#[derive(Clone, Copy)]
pub struct Window {
    /// Absent in a baseline.
    pub lacking: Option<Time>,
    pub first_seen: Time,
}

impl Window {
    pub fn fits(self, time: Time) -> bool {
        time <= self.first_seen && self.lacking.is_some_and(|lacking| time >= lacking - USUAL_LAG)
    }
}

pub fn claim(by: Claimant, at: Time, stated: Option<Stated>, zone: Tz) -> TimeClaim {
    // A date is padded in the site's zone, and may then be written in another. Every zone is whole
    // quarters of an hour from UTC, which spares most times the look at its rules.
    let is_local_midnight = || at.unix() % 900 == 0 && at.local(zone).time() == NaiveTime::MIN;
    let midnight = stated.is_some_and(|stated| stated.precision == Precision::Midnight) || is_local_midnight();
    TimeClaim { by, at, midnight, offset: Span::ZERO }
}

fn distance(a: Time, b: Time) -> Span {
    (a - b).max(b - a)
}

pub fn are_close(a: Time, b: Time) -> bool {
    distance(a, b) <= CLOSE
}

/// The whole or half hours by which a wrong zone would turn `right` into `stated`. Some zones are
/// three quarters of an hour off the others.
pub fn zone_shift(stated: Time, right: Time) -> Option<Span> {
    let quarters = (stated - right).ratio(Span::minutes(15)).round() as i64;
    let shift = Span::minutes(15) * quarters;
    let is_zone = quarters != 0 && (quarters % 2 == 0 || matches!(quarters.abs(), 23 | 35 | 51));
    (is_zone && are_close(stated - shift, right) && distance(stated, right) <= WIDEST_OFFSET).then_some(shift)
}

/// The one shift by half hours that puts a time between the two polls, if they are close enough to tell.
pub fn shift_into(window: Window, stated: Time) -> Option<Span> {
    // Less than the usual lag, or a time would fit by chance more often than not.
    let earliest = window.lacking? - Span::minutes(5);
    let shift = HALF_HOUR * (stated - window.first_seen).ratio(HALF_HOUR).ceil() as i64;
    let is_clear = window.first_seen - earliest < HALF_HOUR && stated - shift >= earliest;
    (is_clear && shift != Span::ZERO && distance(stated, stated - shift) <= WIDEST_OFFSET).then_some(shift)
}

pub fn utc_offset(zone: Tz, at: Time) -> Span {
    Span::seconds(at.local(zone).offset().fix().local_minus_utc().into())
}

/// Several feeds of one system are one voice. The more dependable come first.
fn channel(by: Claimant) -> u8 {
    match by {
        Claimant::Cms => 0,
        Claimant::Sitemap(_) => 1,
        Claimant::Feed(_) => 2,
        Claimant::Page => 3,
        Claimant::Unknown => 4,
    }
}

pub fn is_other_channel(a: Claimant, b: Claimant) -> bool {
    channel(a) != channel(b)
}

pub fn published(claims: &[TimeClaim], window: Window) -> Option<Time> {
    let fits = |claim: &TimeClaim| window.fits(claim.corrected());
    let is_possible = |claim: &&TimeClaim| claim.corrected() <= window.first_seen && (!claim.midnight || fits(claim));
    let possible = || claims.iter().filter(is_possible);
    // Two channels that share a wrong zone do not outvote the sightings.
    let is_shifted = |claim: &TimeClaim| {
        !fits(claim)
            && possible().any(|other| fits(other) && zone_shift(claim.corrected(), other.corrected()).is_some())
    };
    let voices = |claim: &TimeClaim| {
        let agreeing = possible().filter(|other| are_close(other.corrected(), claim.corrected()));
        agreeing.fold(0u8, |channels, other| channels | 1 << channel(other.by)).count_ones()
    };
    // Only a page makes several claims, and it makes its most dependable one first.
    let rank = |(position, claim): &(usize, &TimeClaim)| {
        let turn = claims[..*position].iter().filter(|earlier| earlier.by == claim.by).count();
        let support = std::cmp::Reverse((claim.by == Claimant::Cms, voices(claim)));
        (claim.midnight, support, !fits(claim), channel(claim.by), turn, claim.corrected())
    };
    let left = claims.iter().enumerate().filter(|(_, claim)| is_possible(claim) && !is_shifted(claim));
    left.min_by_key(rank).map(|(_, claim)| claim.corrected())
}

/// Whether two stories claim the same moment. Absent unless both claim one, or if a zone may be to blame.
pub fn agree(a: &[TimeClaim], b: &[TimeClaim]) -> Option<bool> {
    let is_same = |a: Time, b: Time| {
        let is_rounded = a.unix() % 60 == 0 || b.unix() % 60 == 0;
        a == b || (is_rounded && a.unix() / 60 == b.unix() / 60)
    };
    let pairs = || a.iter().flat_map(|a| b.iter().map(move |b| (a, b)));
    let is_equal = |(a, b): &(&TimeClaim, &TimeClaim)| is_same(a.at, b.at) || is_same(a.corrected(), b.corrected());
    if pairs().filter(is_equal).any(|(a, b)| !(a.midnight && b.midnight)) {
        return Some(true);
    }
    let may_agree = |pair @ (a, b): (&TimeClaim, &TimeClaim)| {
        let is_padded = a.midnight != b.midnight && distance(a.at, b.at) < Span::days(1);
        let is_shifted = zone_shift(a.at, b.at).is_some() && distance(a.at, b.at) < Span::hours(15);
        let are_known = a.by != Claimant::Unknown && b.by != Claimant::Unknown;
        is_equal(&pair) || is_padded || (are_known && is_other_channel(a.by, b.by) && is_shifted)
    };
    (!pairs().all(may_agree)).then_some(false)
}
