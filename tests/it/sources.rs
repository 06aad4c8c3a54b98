//! Sources that move, break or are found.

mod answers;
mod found;
mod init;
