//! What a round puts before the rules of access.

use crate::audit::evidence::Headline;
use crate::audit::record::CheckedStory;
use crate::audit::state::RobotsRead;
use crate::config::{Alerts, Source};
use crate::core::crawler::Crawler;
use crate::core::incident::Incident;
use crate::core::{Kind, SourceId};
use crate::read::access::PageAccess;
use crate::read::listing::Listing;

pub struct AccessRound<'a> {
    pub watched: &'a [&'static Crawler],
    pub alerts: Alerts,
    pub accepted: &'a [String],
    pub robots: &'a [RobotsRead],
    /// Every source of the site, polled in this round or not: one robots.txt shuts them all at once.
    pub sources: Vec<SourcePoll<'a>>,
    /// The new articles of this round.
    pub articles: Vec<Headline>,
    pub open: &'a [Incident],
}

/// Stories whose pages were checked, newest first. Empty when none can have changed a verdict.
pub type Checked<'a> = &'a [CheckedStory];

pub struct SourcePoll<'a> {
    pub id: SourceId,
    pub source: &'a Source,
    pub reply: Reply<'a>,
    /// Absent when its links are unchanged, or could not be read.
    pub listing: Option<&'a Listing>,
    /// Whether its links came only from rendering. Absent when no links were read.
    pub rendered: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum Reply<'a> {
    NotPolled,
    NoAnswer,
    /// A 304.
    Unchanged,
    /// Any other status.
    Answered(&'a PageAccess),
}

impl AccessRound<'_> {
    pub(super) fn open_incident(&self, source: Option<SourceId>, kind: Kind) -> Option<&Incident> {
        self.open.iter().find(|incident| incident.kind == kind && incident.source_id() == source)
    }
}

impl Reply<'_> {
    pub(super) fn is_good(self) -> bool {
        matches!(self, Self::Unchanged) || matches!(self, Self::Answered(page) if page.is_success())
    }
}
