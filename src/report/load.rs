//! Fills the report model from the config and the database.

mod digest;
mod each_story;
mod explain;
mod history;
mod incident;
mod loader;
mod pasted;
mod progress;
mod report;
mod search;
mod stories;

pub use self::digest::{digest_is_due, digests, post_digest_if_due};
pub use self::each_story::{StoryRef, each_story};
pub use self::explain::explanation;
pub use self::history::{activity, history};
pub use self::incident::{IncidentStories, incident, incident_list, incident_stories};
pub use self::progress::rows;
pub use self::report::{DAY, audits, of_period, polling, report, weekly};
pub use self::search::{Found, find};
pub use self::stories::{all_stories, stories};
