//! Failing, slow and soon to be untrusted sources. No I/O and no clock.

pub mod failing;
pub mod warnings;
