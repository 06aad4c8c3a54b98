//! Search Console and IndexNow.

use anyhow::Result;
use futures_util::future::BoxFuture;

use crate::job::{Outcome, SideJob, Turn};
use crate::model::job::Job;

#[derive(Default)]
pub struct SearchConsole {}

impl SideJob for SearchConsole {
    fn job(&self) -> Job {
        Job::SearchConsole
    }

    fn run<'a>(&'a self, _turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome>>> {
        Box::pin(async { Ok(None) })
    }
}

#[derive(Default)]
pub struct IndexNow {}

impl SideJob for IndexNow {
    fn job(&self) -> Job {
        Job::IndexNow
    }

    fn run<'a>(&'a self, _turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome>>> {
        Box::pin(async { Ok(None) })
    }
}
