//! Why a destination did not take a letter.

use crate::alerts::letter::Destination;
use crate::core::Span;

/// The text holds no secret.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    /// The server or folder cannot be used, whoever the letter is for.
    #[error("{0}")]
    Down(String),
    /// The service is to be left alone for this long.
    #[error("{0}")]
    Wait(String, Span),
    /// This recipient cannot be reached just now.
    #[error("{0}")]
    Later(String),
    /// The server says that it will never take mail for this address.
    #[error("{0}")]
    Address(String),
    /// The letter itself was turned down.
    #[error("{0}")]
    Content(String),
}

/// What each destination made of a letter.
pub type Outcomes = Vec<(Destination, Result<(), Refusal>)>;
