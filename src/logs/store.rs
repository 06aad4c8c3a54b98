//! What the access logs show, rolled up.

mod articles;
mod claims;
mod health;
mod prune;
mod rollup;
mod standing;
mod totals;
mod trails;
