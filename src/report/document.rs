//! What a report says, before it becomes terminal text, mail or a web page.

mod blocks;
mod link;
mod plain;
#[cfg(test)]
mod tests;

pub use self::blocks::{Block, Cell, Column, Entry, Fix, Part, Problem, Section, Table, Tile};
pub use self::link::{Link, Pages};
pub use self::plain::text;
