//! Stories that staff follow: each is checked at every round, and one in trouble is enough for an incident.

pub mod evidence;
mod job;
mod rules;
pub mod words;

pub use self::job::FollowsJob;
use crate::core::Span;

/// For one site. Each costs a request at every round.
pub const MOST_FOLLOWED: usize = 20;
pub const USUAL_LENGTH: Span = Span::days(1);
pub const LONGEST: Span = Span::days(7);
