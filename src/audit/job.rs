//! The side jobs that look at the site as a crawler would.

use anyhow::Result;
use futures_util::future::BoxFuture;

use crate::job::{Outcome, SideJob, Turn};
use crate::model::job::Job;

#[derive(Default)]
pub struct DailyAudit {}

impl SideJob for DailyAudit {
    fn job(&self) -> Job {
        Job::Audit
    }

    fn run<'a>(&'a self, _turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome>>> {
        Box::pin(async { Ok(None) })
    }
}

#[derive(Default)]
pub struct Rechecks {}

impl SideJob for Rechecks {
    fn job(&self) -> Job {
        Job::Rechecks
    }

    fn run<'a>(&'a self, _turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome>>> {
        Box::pin(async { Ok(None) })
    }
}
