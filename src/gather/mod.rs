//! Fills the report model from the config and the database.

mod articles;
mod digest;
mod history;
mod incident;
mod pasted;
mod progress;
mod report;
mod review;
mod scope;
mod search;
mod stories;

pub use articles::{Chosen, article, each_article, each_chosen};
pub use digest::{digest_is_due, digests, post_digest_if_due};
pub use history::{activity, history};
pub use incident::{incident, incident_stories};
pub use progress::progress;
pub use report::{DAY, audits, polls_are_current, report, weekly};
pub use search::{pasted_story, search};
pub use stories::{all_stories, stories};
