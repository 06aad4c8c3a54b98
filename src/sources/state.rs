//! What a source remembers of its last polls.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_tuple::{Deserialize_tuple, Serialize_tuple};

use super::failure::Failure;
use super::poll::Poll;
use super::rest;
use super::round::Timing;
use super::rules::failing;
use crate::core::{Answer, Kind, Span, Time, Validators};
use crate::store::states::{Remembered, is_default};
use crate::urls::FileKey;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PollState {
    pub(super) first_poll: Option<Time>,
    pub(super) last_poll: Option<Time>,
    pub(super) last_good: Option<Time>,
    /// The last poll came after time without polls.
    pub(super) after_pause: bool,
    /// The last poll's answer, if one came.
    pub(super) answer: Option<Answer>,
    /// The server asked to be left alone until then.
    pub(super) rest_until: Option<Time>,
    /// As of the last poll that was answered.
    pub(super) certificate: Option<Certificate>,
    pub(super) reading: Reading,
    /// How often staff have asked to relearn the source. A `reading` of an earlier generation is not used.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) generation: u32,
    pub(super) health: Health,
}

impl Remembered for PollState {
    const NAME: &str = "polls";
}

impl PollState {
    pub fn last_good(&self) -> Option<Time> {
        self.last_good
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.answer.as_ref()
    }

    /// Whether its last poll was good.
    pub fn is_answering(&self) -> bool {
        self.last_good.is_some() && self.last_failure().is_none()
    }

    /// The next poll is a baseline. A poll that is out meanwhile cannot bring the old reading back.
    pub fn relearning(self) -> Self {
        Self { generation: self.generation + 1, ..self }
    }

    /// Whether the server has asked that it be left alone just now.
    pub fn is_resting(&self, now: Time) -> bool {
        self.last_poll.zip(self.rest_until).is_some_and(|(from, until)| rest::is_within(from, until, now))
    }

    pub fn lacks_news(&self) -> bool {
        self.health.lacks_news
    }

    /// How its last poll failed, if it did.
    pub fn last_failure(&self) -> Option<Kind> {
        self.health.outcomes.back()?.failure
    }

    /// When the present run of `broken-source` polls began.
    pub fn broken_since(&self) -> Option<Time> {
        let run = self.health.outcomes.iter().rev().take_while(|outcome| outcome.failure == Some(Kind::BrokenSource));
        run.last().map(|outcome| outcome.at)
    }

    /// The files that it names, if it is a sitemap index.
    pub fn children(&self) -> &BTreeSet<FileKey> {
        &self.reading.named
    }

    pub(super) fn dropped_children(&self, poll: &Poll) -> Vec<FileKey> {
        let Ok(content) = &poll.outcome else { return Vec::new() };
        self.reading.followed.keys().copied().filter(|child| !content.reading.followed.contains_key(child)).collect()
    }

    /// Takes in a poll. `turned_over` says that links both came and went in it.
    pub fn note(&mut self, poll: &Poll, timing: Timing, turned_over: bool, interval: Span) {
        self.first_poll.get_or_insert(poll.at);
        self.last_poll = Some(poll.at);
        self.after_pause = timing.paused;
        self.answer = poll.answer.clone();
        self.rest_until = poll.retry_after.map(|asked| rest::rest_end(asked, interval, poll.at));
        if poll.answer.is_some() {
            self.certificate = poll.certificate.clone();
        }
        match &poll.outcome {
            Ok(content) => {
                self.last_good = Some(poll.at);
                let before = std::mem::replace(&mut self.reading, content.reading.clone());
                let now = &mut self.reading;
                let same_validators = now.validators == before.validators && now.validators != Validators::default();
                now.validators_lie |= same_validators && before.rules == now.rules && turned_over;
            }
            // A repeat of the last good answer is news after a failure, so it must not be skipped unread.
            Err(_) => (self.reading.digest, self.reading.fingerprint) = (None, None),
        }
        failing::note(&mut self.health, PollOutcome { at: poll.at, failure: poll.failure().map(Failure::kind) });
    }
}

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
    pub fingerprint: Option<u64>,
    /// The last request without validators.
    pub read_whole: Option<Time>,
    /// The source's links have changed under unchanged validators, so none are sent.
    pub validators_lie: bool,
    /// A hash of the settings that pick story links. When it changes, the next poll is a baseline.
    pub rules: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub generation: u32,
    /// The hosts that its links are known to use, the most used first.
    pub hosts: Vec<String>,
    /// Strict readers could read it when it was last read.
    pub well_formed: bool,
    /// When the newest entry of a news sitemap was published.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub newest_news: Option<Time>,
    /// The `<title>` of a section that needs a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Every child that the index names, those whose links are stored, and those that were read in vain.
    pub named: BTreeSet<FileKey>,
    pub followed: BTreeMap<FileKey, FollowedChild>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub searched: BTreeMap<FileKey, Searched>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FollowedChild {
    /// Where its stories stand. For an index, that is one of its own children.
    pub url: Option<String>,
    pub validators: Validators,
    /// The child's `lastmod` in the index when it was last read.
    pub modified: Option<Time>,
    pub read: Time,
    /// When it entered the index, if that was seen.
    pub added: Option<Time>,
    pub news: Option<News>,
    /// The child has listed a story that is known to be new, and not merely changed.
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
    /// The child was followed once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub news: Option<News>,
    /// Fruitless reads in a row, after the first.
    pub idle: u8,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Health {
    /// The last polls, oldest first.
    pub outcomes: VecDeque<PollOutcome>,
    /// The open incident is about intermittent failures.
    pub by_rate: bool,
    /// A news sitemap that answers 404 while it has nothing to list.
    #[serde(skip_serializing_if = "is_default")]
    pub lacks_news: bool,
    pub response_times: VecDeque<ResponseTime>,
}

#[derive(Clone, Copy, Debug, Serialize_tuple, Deserialize_tuple)]
pub struct PollOutcome {
    pub at: Time,
    pub failure: Option<Kind>,
}

#[derive(Clone, Copy, Debug, Serialize_tuple, Deserialize_tuple)]
pub struct ResponseTime {
    pub at: Time,
    pub took: Span,
}

/// When polling stopped for long enough that a story may have come and gone on a list unseen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PollingGaps {
    /// From the last round before each to the first after it, oldest first.
    pub periods: VecDeque<Range<Time>>,
}

impl Remembered for PollingGaps {
    const NAME: &str = "gaps";
}
