//! What a strict crawler would hold against a sitemap or a feed. The monitor's own readers forgive all of it.

mod feed;
mod sitemap;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use chrono::{DateTime, NaiveDate};
use regex::Regex;
use url::Url;

pub use self::feed::feed;
pub use self::sitemap::sitemap;
use super::finding::{Finding, Proof};
use crate::core::{Fault, Span, Time};
use crate::read::listing::SyntaxError;
use crate::read::robots::Line;

/// Naver takes a sitemap or a feed only below this size.
const NAVER_BYTES: usize = 10_000_000;
/// A date further ahead than this is no matter of clocks. A wrong zone puts it hours ahead.
const CLOCK_SLACK: Span = Span::minutes(30);

/// Counts each fault of one file, and keeps its first example.
#[derive(Default)]
struct FaultCounts {
    proofs: BTreeMap<Fault, Proof>,
}

impl FaultCounts {
    fn add(&mut self, fault: Fault, example: impl FnOnce() -> String) {
        self.add_proof(fault, || Proof::several([example()]).unwrap_or(Proof::None));
    }

    fn add_proof(&mut self, fault: Fault, first: impl FnOnce() -> Proof) {
        let count_one_more = |proof: &mut Proof| {
            if let Proof::Several { count, .. } | Proof::Rewrite { count, .. } = proof {
                *count += 1;
            }
        };
        self.proofs.entry(fault).and_modify(count_one_more).or_insert_with(first);
    }

    fn add_syntax(&mut self, fault: Fault, error: Option<SyntaxError>) {
        if let Some(error) = error {
            self.proofs.insert(fault, Proof::Line(Line { number: error.line, text: error.excerpt }));
        }
    }

    fn findings(self, file: &Url) -> Vec<Finding> {
        let for_naver = |fault| matches!(fault, Fault::SitemapOverNaverLimit | Fault::FeedOverNaverLimit);
        let finding =
            |(fault, proof)| Finding { agent: for_naver(fault).then_some("Yeti"), ..Fault::at(fault, file, proof) };
        self.proofs.into_iter().map(finding).collect()
    }
}

/// The moments that a W3C date can mean: a bare day has no zone.
#[derive(Clone, Copy)]
struct W3cDate {
    earliest: Time,
    latest: Time,
}

fn w3c_date(text: &str) -> Option<W3cDate> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)^(\d{4}-\d\d-\d\d)(?:(T\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d))?$")
            .expect("a valid expression")
    });
    let parts = PATTERN.captures(text)?;
    let Some(zone) = parts.get(4) else {
        let midnight = Time::from(parts[1].parse::<NaiveDate>().ok()?.and_hms_opt(0, 0, 0)?.and_utc());
        return Some(W3cDate { earliest: midnight - Span::hours(14), latest: midnight + Span::hours(36) });
    };
    let seconds = parts.get(3).map_or(":00", |seconds| seconds.as_str());
    let at = DateTime::parse_from_rfc3339(&format!("{}{}{seconds}{}", &parts[1], &parts[2], zone.as_str())).ok()?;
    Some(W3cDate { earliest: at.into(), latest: at.into() })
}
