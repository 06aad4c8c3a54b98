//! `status`, the digest, the dashboard, `explain` and `export`. Only `load` and `store` do I/O, and nothing reads
//! the clock.

pub mod dashboard;
pub mod digest;
mod episode;
mod explain;
pub mod export;
mod figures;
mod fixes;
mod impact;
pub mod incidents;
pub mod json;
pub mod load;
mod markup;
pub mod metrics;
pub mod model;
mod progress;
mod recorded;
mod review;
#[cfg(test)]
mod samples;
pub mod status;
mod steps;
mod store;
pub mod story;
mod trend;
