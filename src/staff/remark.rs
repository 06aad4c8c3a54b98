//! What staff type beside an action, and why an action may be refused.

use unicode_normalization::UnicodeNormalization;

use crate::cms::inbox::MOST_WAITING;
use crate::core::{AcceptanceId, Action, IncidentId, Language, Note, Time};
use crate::document::words::{span, t};
use crate::{cms, follows};

/// In characters.
pub const LONGEST_NOTE: usize = 2000;
pub const LONGEST_NAME: usize = 80;

#[derive(Clone, Debug, Default)]
pub struct Remark {
    pub by: Option<String>,
    pub text: Option<String>,
}

impl Remark {
    /// A blank field is an absent one.
    pub fn new(by: Option<&str>, text: Option<&str>) -> Result<Self, Refusal> {
        let tidy = |typed: Option<&str>, limit: usize| {
            // A browser sends a line's end as two characters, and counts it as one.
            let typed: String = typed.unwrap_or_default().trim().replace("\r\n", "\n").nfc().collect();
            if typed.chars().count() > limit { Err(Refusal::TooLong) } else { Ok((!typed.is_empty()).then_some(typed)) }
        };
        Ok(Self { by: tidy(by, LONGEST_NAME)?, text: tidy(text, LONGEST_NOTE)? })
    }

    pub(super) fn note(&self, action: Action, at: Time) -> Note {
        Note { at, action, by: self.by.clone(), text: self.text.clone(), until: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{}", self.words(Language::En))]
pub enum Refusal {
    NoSuchIncident(IncidentId),
    NoSuchAcceptance(AcceptanceId),
    IsOver(IncidentId),
    NoneChosen,
    NothingToAccept(IncidentId),
    EmptyNote,
    TooLong,
    TooManyNotes(usize),
    /// The address is on no site of the config.
    NotWatched,
    /// The server has answered with `Retry-After`.
    Resting,
    /// The incident rests on access logs or on Google's answers.
    NothingToFetch(IncidentId),
    /// Another check is under way.
    Busy,
    InboxFull,
    TooManyFollowed,
    FollowLength,
    NotFollowed,
}

impl Refusal {
    /// Absent for an error that is not about what was asked.
    pub fn words_of(error: &anyhow::Error, language: Language) -> Option<String> {
        let of_message = || Some(cms::words::bad_message(error.downcast_ref()?, language));
        error.downcast_ref::<Self>().map(|refusal| refusal.words(language)).or_else(of_message)
    }

    /// The cause, and the next step.
    pub fn words(self, language: Language) -> String {
        match self {
            Self::NoSuchIncident(id) => t!(language, "staff-no-incident", id = id.0.to_string()),
            Self::NoSuchAcceptance(id) => t!(language, "staff-no-acceptance", id = id.0.to_string()),
            Self::IsOver(id) => t!(language, "staff-is-over", id = id.0.to_string()),
            Self::NoneChosen => t!(language, "staff-none-chosen"),
            Self::NothingToAccept(id) => t!(language, "staff-nothing-to-accept", id = id.0.to_string()),
            Self::EmptyNote => t!(language, "staff-empty-note"),
            Self::TooLong => t!(language, "staff-too-long", note = LONGEST_NOTE, name = LONGEST_NAME),
            Self::TooManyNotes(limit) => t!(language, "staff-too-many-notes", limit = limit),
            Self::NotWatched => t!(language, "staff-not-watched"),
            Self::Resting => t!(language, "staff-resting"),
            Self::NothingToFetch(id) => t!(language, "staff-nothing-to-fetch", id = id.0.to_string()),
            Self::Busy => t!(language, "staff-busy"),
            Self::InboxFull => t!(language, "cms-inbox-full", limit = MOST_WAITING),
            Self::TooManyFollowed => t!(language, "follow-too-many", limit = follows::MOST_FOLLOWED),
            Self::FollowLength => t!(language, "follow-too-long", limit = span(language, follows::LONGEST)),
            Self::NotFollowed => t!(language, "follow-not-followed"),
        }
    }
}
