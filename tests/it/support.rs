//! What the integration tests share.
//!
//! - [`Folder`] runs the real binary in a scratch folder.
//! - [`Paper`] is a news site on loopback that a test can script.
//! - [`Watch`] is both, with a config that joins them and `--now` set to the paper's clock.

mod certificates;
#[path = "../../src/demo"]
mod demo {
    pub mod newsroom;
}
mod folder;
mod mail;
mod paper;
mod watch;

pub use certificates::Authority;
pub use demo::newsroom;
pub use folder::{Daemon, Folder, Run, free_port, wait_for};
pub use mail::Mail;
pub use newsroom::{FEED, Moment, SITEMAP, Story};
pub use paper::{DESKS, Paper, Reply, Seen};
pub use watch::Watch;
