//! A fix, and what it is made from.

use crate::core::IncidentId;
use crate::document::phrases::{shorten, tone};
use crate::document::state::State;
use crate::document::{Fix, Link, Tone};
use crate::report::model::{Report, Review, SiteReport};

/// A late story is still found, so it weighs less than a lost one.
pub const LATE_WEIGHT: f64 = 0.25;

/// Most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Rank {
    Unwatched,
    OpenCritical,
    OpenWarning,
    /// Stories did not get through, or came late.
    Loss,
    Risk,
    Advice,
}

pub struct Ranked<'a> {
    pub site: &'a str,
    /// The incident's kind, where one caused it.
    pub code: &'static str,
    pub rank: Rank,
    /// Within a rank, the share of stories, visits or time that it costs.
    pub weight: f64,
    /// How many it held up or lost.
    pub stories: usize,
    /// Those among them that the channel never listed.
    pub never_listed: usize,
    pub incidents: Vec<IncidentId>,
    pub fix: Fix,
}

#[derive(Clone, Copy)]
pub struct Finder<'a> {
    pub report: &'a Report,
    pub site: &'a SiteReport,
    pub review: &'a Review,
}

impl<'a> Finder<'a> {
    /// One that has cost no story so far.
    pub fn fix(self, code: &'static str, rank: Rank, weight: f64, title: String, text: String) -> Ranked<'a> {
        let tone = match rank {
            Rank::OpenCritical => tone(State::Critical),
            Rank::Advice => Tone::Strong,
            _ => tone(State::Warning),
        };
        let several = self.report.sites.len() > 1;
        let title = if several { format!("{} · {title}", shorten(&self.site.name, 40)) } else { title };
        let fix = Fix { tone, title, text: shorten(&text, 900), lines: Vec::new(), link: None };
        Ranked { site: &self.site.name, code, rank, weight, stories: 0, never_listed: 0, incidents: Vec::new(), fix }
    }

    /// Of the week's stories.
    pub fn share(self, stories: usize) -> f64 {
        stories as f64 / self.site.figures.articles.max(1) as f64
    }
}

impl Ranked<'_> {
    pub fn linked(mut self, link: Option<Link>) -> Self {
        self.fix.link = link;
        self
    }
}
