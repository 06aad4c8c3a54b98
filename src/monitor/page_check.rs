//! A round's checks of stories' own pages.

use std::time::Duration;

use super::site::Watch;
use crate::audit::page;
use crate::stories::pages::{PageCheck, Target};
use crate::stories::rules::CHECKS_PER_ROUND;

/// How long a round waits for all its pages.
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn check_pages(watch: &Watch, targets: Vec<Target>) -> Vec<PageCheck> {
    let now = watch.tools.clock.now();
    let check = |target: Target| async move {
        let checked =
            tokio::time::timeout(PATIENCE, page::check(&watch.tools.fetcher, watch.site(), target.clone(), now));
        checked.await.unwrap_or_else(|_| PageCheck::unanswered(target, None))
    };
    page::until_throttled(targets.into_iter().map(check).collect(), CHECKS_PER_ROUND, PageCheck::is_throttled).await
}
