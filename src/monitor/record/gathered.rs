//! What a round hands in to be recorded.

use crate::audit::state::RobotsRead;
use crate::monitor::poll::Poll;
use crate::stories::pages::PageCheck;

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
