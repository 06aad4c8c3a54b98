//! A round's checks of stories' own pages.

use std::time::Duration;

use futures_util::future::join_all;

use super::site::Watch;
use crate::audit::page;
use crate::model::article::{PageCheck, Target};

/// How long a round waits for all its pages.
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn check_pages(watch: &Watch, targets: Vec<Target>) -> Vec<PageCheck> {
    let check = |target: Target| async move {
        let checked = tokio::time::timeout(PATIENCE, page::check(&watch.tools.fetcher, watch.site(), target.clone()));
        checked.await.unwrap_or_else(|_| PageCheck::unanswered(target, None))
    };
    join_all(targets.into_iter().map(check)).await
}
