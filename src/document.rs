//! What a report says, before it becomes terminal text, mail or a web page.

pub mod address;
mod blocks;
pub mod change;
pub mod diagnosis;
pub mod html;
mod link;
pub mod phrases;
mod plain;
pub mod safe_json;
pub mod state;
pub mod terminal;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::blocks::{Block, Cell, Column, Entry, Fix, Part, Problem, Section, Table, Tile};
pub use self::link::{Link, Pages};
pub use self::plain::text;
