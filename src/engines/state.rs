//! What the two side jobs remember between turns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::figures::{SubmittedSitemap, Traffic, TrafficDays};
use super::trouble::EngineTrouble;
use super::types::AGES;
use crate::core::Time;
use crate::store::states::Remembered;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ConsoleState {
    /// The first turn. Earlier stories are not asked about.
    pub began: Option<Time>,
    pub property: Option<String>,
    /// When the property was found, and the `property` setting that it was found for.
    pub property_found: Option<(Time, Option<String>)>,
    pub trouble: Option<EngineTrouble>,
    pub usual: UsualIndexing,
    /// When traffic and sitemaps were last read. They have a quota, and so a trouble, of their own.
    pub figures_read: Option<Time>,
    pub figures_trouble: Option<EngineTrouble>,
    pub traffic: Option<Traffic>,
    pub sitemaps: Option<Vec<SubmittedSitemap>>,
}

impl Remembered for ConsoleState {
    const NAME: &str = "search-console";
}

/// How soon Google usually indexes the site's stories.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UsualIndexing {
    /// By the hour (UTC) in which a story came out, and then by `AGES`.
    pub hours: [[IndexingRate; AGES.len()]; 24],
    /// Stories first seen up to then are counted here, or were part of an incident.
    pub learned_until: Option<Time>,
}

/// Older stories weigh less, so these are not whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "(f32, f32)", into = "(f32, f32)")]
pub struct IndexingRate {
    pub indexed: f32,
    pub asked: f32,
}

impl From<(f32, f32)> for IndexingRate {
    fn from((indexed, asked): (f32, f32)) -> Self {
        Self { indexed, asked }
    }
}

impl From<IndexingRate> for (f32, f32) {
    fn from(rate: IndexingRate) -> Self {
        (rate.indexed, rate.asked)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct IndexNowState {
    /// The first turn. Earlier stories are never sent.
    pub began: Option<Time>,
    /// A hash of the key and the endpoint that the rest is about.
    pub settings: u64,
    /// By the address of each host's root: when its key file was last found right.
    pub key_checked: BTreeMap<String, Time>,
    /// Likewise by host, since one host's missing key file must not hold up the others.
    pub troubles: BTreeMap<String, EngineTrouble>,
    pub waiting: u32,
    /// When a turn began to send, until its end is recorded.
    pub unfinished: Option<Time>,
}

impl Remembered for IndexNowState {
    const NAME: &str = "index-now";
}

impl Remembered for TrafficDays {
    const NAME: &str = "traffic";
}
