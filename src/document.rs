//! What a report says, before it becomes terminal text, mail or a web page.
//!
//! Every report is a list of [`Block`]s. [`text`] renders them for a terminal or a mail's text part, and [`html`]
//! for mail and the dashboard. Output for programs is written with `json::object!`.

mod address;
mod blocks;
pub mod change;
pub mod diagnosis;
pub mod html;
pub mod json;
mod link;
pub mod phrases;
mod plain;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::address::{pasteable_url, readable_url};
pub use self::blocks::{
    Banner, Block, Cell, Chapter, DataTable, Fix, ListItem, Problem, ProblemPart, TableColumn, Tile, Tone,
};
pub use self::change::{Comparison, WeeklyChange};
pub use self::diagnosis::{Audience, Diagnosis, Mention};
pub use self::link::{DashboardLinks, Href};
pub use self::plain::text;
pub use self::state::{Condition, SourceState};
pub use self::terminal::Screen;
