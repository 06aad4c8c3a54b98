//! What a round hands in to be recorded.

use crate::model::access::RobotsRead;
use crate::model::article::PageCheck;
use crate::monitor::poll::Poll;

/// All that a round has fetched.
#[derive(Default)]
pub struct Gathered {
    pub polls: Vec<Poll>,
    pub robots: Vec<RobotsRead>,
    pub checks: Vec<PageCheck>,
    /// Whether the round has had its turn at article pages, and at sources that look stale.
    pub checked: bool,
    pub confirmed: bool,
}
