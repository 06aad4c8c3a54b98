//! What a site and its sources remember between rounds, so that a round never rereads history.
//! These are stored: a field may be added with a default, but not renamed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::audit::state::AccessSummary;
use crate::core::answer::Answer;
use crate::core::{ArticleId, Kind, Time};
use crate::freshness::state::{Freshness, Output};
use crate::read::listing::Shapes;
use crate::sources::rest;
use crate::sources::state::{Certificate, Health, Reading};
use crate::stories::rests::PageRests;
use crate::stories::rules::clocks::{Claimant, Clock, ClockOffset};
use crate::stories::state::{Conduct, Habits, Recent, Review, Unchecked};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SiteSummary {
    pub first_round: Option<Time>,
    pub last_round: Option<Time>,
    /// The new articles of the last few hours, in the order of their ids.
    pub recent: Vec<Recent>,
    /// By place in the page template: above zero once sibling pages have shared its links.
    pub boxes: BTreeMap<u64, i8>,
    pub shapes: Shapes,
    pub output: Output,
    pub access: AccessSummary,
    /// Above zero while page checks succeed.
    pub pages_answer: u8,
    /// Rounds in a row in which no certificate was near its end.
    pub certificates_sound: u8,
    /// When a source last chose to leave out an article that its marks expected.
    pub last_skip: Option<Time>,
    pub next_pruning: Time,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub clocks: BTreeMap<Claimant, Clock>,
    /// When a source last replaced most of its links with ones of another shape.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub addresses_changed: Option<Time>,
    pub habits: Habits,
    pub review: Review,
    /// In the order in which their pages are to be checked.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unchecked: Vec<Unchecked>,
    #[serde(skip_serializing_if = "PageRests::is_empty")]
    pub page_rests: PageRests,
    /// A story's page has said that the site runs WordPress.
    pub wordpress: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SourceSummary {
    pub first_poll: Option<Time>,
    pub last_poll: Option<Time>,
    pub last_good: Option<Time>,
    /// The last poll came after time without polls.
    pub after_pause: bool,
    /// The last poll's answer, if one came.
    pub answer: Option<Answer>,
    /// The server asked to be left alone until then.
    pub rest_until: Option<Time>,
    pub certificate: Option<Certificate>,
    pub reading: Reading,
    pub health: Health,
    pub freshness: Freshness,
    /// Of a page with several blocks that could be its own list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Conduct>,
}

impl SiteSummary {
    /// The steady offsets, for which times of publication are being corrected.
    pub fn clock_offsets(&self) -> impl Iterator<Item = &ClockOffset> {
        self.clocks.values().filter(|clock| clock.is_steady()).map(|clock| &clock.offset)
    }

    pub fn recent_mut(&mut self, id: ArticleId) -> Option<&mut Recent> {
        let position = self.recent.binary_search_by_key(&id, |article| article.id).ok()?;
        self.recent.get_mut(position)
    }
}

impl SourceSummary {
    /// Whether its last poll was good.
    pub fn is_answering(&self) -> bool {
        self.last_good.is_some() && self.last_failure().is_none()
    }

    /// Whether the server has asked that it be left alone just now.
    pub fn is_resting(&self, now: Time) -> bool {
        self.last_poll.zip(self.rest_until).is_some_and(|(from, until)| rest::is_within(from, until, now))
    }

    /// How its last poll failed, if it did.
    pub fn last_failure(&self) -> Option<Kind> {
        self.health.outcomes.back()?.1
    }
}
