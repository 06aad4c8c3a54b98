//! One set of rules for what keeps stories out of search. `findings` and `story` turn what was fetched
//! into findings; the rest turn findings that last into verdicts.

mod articles;
pub mod blocked;
pub mod course;
pub mod daily;
pub mod findings;
pub mod inputs;
pub mod markup;
pub mod reason;
pub mod rechecks;
pub mod robots;
mod runs;
pub mod story;
pub mod symptoms;
#[cfg(test)]
mod tests;
