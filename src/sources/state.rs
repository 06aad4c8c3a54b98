//! What a source remembers of its last polls.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use crate::core::response::Validators;
use crate::core::{Kind, Span, Time};
use crate::urls::FileKey;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Certificate {
    pub host: String,
    #[serde(default)]
    pub starts: Option<Time>,
    pub ends: Time,
}

/// What the next poll needs. It is saved with the links, so a 304 can never hide unread content.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Reading {
    pub validators: Validators,
    /// A hash of the answer. One with the same need not even be tokenised.
    pub digest: Option<u64>,
    /// A hash of the links as they were written. An answer with the same one need not be parsed.
    #[serde(rename = "gist")]
    pub fingerprint: Option<u64>,
    /// The last request without validators.
    pub read_whole: Option<Time>,
    /// Its links have changed under unchanged validators, so none are sent.
    pub validators_lie: bool,
    /// A hash of the settings that pick article links. When it changes, the next poll is a baseline.
    pub rules: u64,
    /// The hosts that its links are known to use, the most used first.
    pub hosts: Vec<String>,
    /// Strict readers could read it when it was last read.
    pub well_formed: bool,
    /// The `<title>` of a section that needs a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Every child that the index names, those whose links are stored, and those that were read in vain.
    pub named: BTreeSet<FileKey>,
    pub followed: BTreeMap<FileKey, Followed>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub searched: BTreeMap<FileKey, Searched>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Followed {
    pub validators: Validators,
    /// Its `lastmod` in the index when it was last read.
    pub modified: Option<Time>,
    pub read: Time,
    /// When it entered the index, if that was seen.
    pub added: Option<Time>,
    pub news: Option<News>,
    /// It has listed a story that is known to be new, and not merely changed.
    pub proven: bool,
    /// Shared by the numbered pages of one list.
    pub family: u64,
    /// A hash of its links.
    pub links: Option<u64>,
    pub well_formed: bool,
}

/// From when until when a child has been getting stories.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct News {
    pub first: Time,
    pub last: Time,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Searched {
    pub read: Time,
    pub modified: Option<Time>,
    pub links: Option<u64>,
    /// It was followed once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub news: Option<News>,
    /// Fruitless reads in a row, after the first.
    pub idle: u8,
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

impl Health {
    /// When the present run of `broken-source` polls began.
    pub fn broken_since(&self) -> Option<Time> {
        let run = self.outcomes.iter().rev().take_while(|(_, outcome)| *outcome == Some(Kind::BrokenSource));
        run.last().map(|(at, _)| *at)
    }
}
