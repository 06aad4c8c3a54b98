//! What a report says, before it becomes terminal text, mail or a web page.

pub mod address;
mod blocks;
pub mod change;
pub mod diagnosis;
pub mod html;
pub mod json;
mod link;
pub mod phrases;
mod plain;
pub mod state;
mod terminal;
#[cfg(test)]
mod tests;
pub mod words;

pub use self::blocks::{Banner, Block, Cell, Column, Entry, Fix, Part, Problem, Section, Table, Tile, Tone};
pub use self::link::{Link, Pages};
pub use self::plain::text;
pub use self::terminal::Screen;
