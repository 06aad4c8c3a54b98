//! Looking for sources that the config lacks.

use anyhow::Result;
use futures_util::future::BoxFuture;

use crate::job::{Outcome, SideJob, Turn};
use crate::model::job::Job;

#[derive(Default)]
pub struct SourceSearch {}

impl SideJob for SourceSearch {
    fn job(&self) -> Job {
        Job::Discovery
    }

    fn run<'a>(&'a self, _turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome>>> {
        Box::pin(async { Ok(None) })
    }
}
