//! What the access logs show, rolled up.

mod articles;
mod claims;
mod prune;
mod tally;
mod totals;
mod trails;
mod troubles;
