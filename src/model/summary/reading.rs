//! What a source remembers of its last polls.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::model::incident::Kind;
use crate::model::response::Validators;
use crate::model::{Key, Span, Time};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Certificate {
    pub host: String,
    pub ends: Time,
}

/// What the next poll needs. It is saved with the links, so a 304 can never hide unread content.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub validators: Validators,
    /// A hash of the links as they were written. An answer with the same one need not be parsed.
    pub gist: Option<u64>,
    /// The last request without validators.
    pub read_whole: Option<Time>,
    /// Its links have changed under unchanged validators, so none are sent.
    pub validators_lie: bool,
    /// A hash of the settings that pick article links. When it changes, the next poll is a baseline.
    pub rules: u64,
    /// Every child that the index has named, and the state of those that are followed.
    pub named: BTreeSet<Key>,
    pub followed: BTreeMap<Key, Followed>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Followed {
    pub validators: Validators,
    pub modified: Option<Time>,
    pub read: Time,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    /// The last polls, oldest first, each with the kind of its failure.
    pub outcomes: VecDeque<(Time, Option<Kind>)>,
    /// The open incident is about intermittent failures.
    pub by_rate: bool,
    pub response_times: VecDeque<(Time, Span)>,
}
