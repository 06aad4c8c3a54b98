//! When to ask Google about which stories, and whether its answers are far worse than usual.

mod alarm;
pub mod evidence;
pub mod plan;
#[cfg(test)]
mod tests;
mod usual;

pub use self::alarm::{Assessment, assess, judged_from};
pub use self::evidence::{Fall, explaining};
