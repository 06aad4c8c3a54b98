//! Fetching stories' own pages.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use futures_util::future::join_all;

use super::site::Watch;
use crate::fetch::Request;
use crate::model::article::{PageCheck, Target};
use crate::model::response::Response;
use crate::read;

/// How long a round waits for all its pages.
const PATIENCE: Duration = Duration::from_secs(10);

pub async fn check_pages(watch: &Watch, targets: Vec<Target>) -> Vec<PageCheck> {
    let check = |target: Target| async move {
        let request = Request { stay_on_site: true, ..Request::new(&target.url, Some(watch.site())) };
        match tokio::time::timeout(PATIENCE, watch.tools.fetcher.get(request)).await {
            Ok(Ok(response)) => catch_unwind(AssertUnwindSafe(|| read_page(watch, target.clone(), &response)))
                .unwrap_or_else(|_| PageCheck::unanswered(target, None)),
            Ok(Err(error)) => PageCheck::unanswered(target, Some(error)),
            Err(_) => PageCheck::unanswered(target, None),
        }
    };
    join_all(targets.into_iter().map(check)).await
}

fn read_page(watch: &Watch, target: Target, response: &Response) -> PageCheck {
    let zone = watch.site().timezone;
    let parsed = read::Parsed::of(read::Document::of(response, zone));
    let access = parsed.access(response);
    let is_readable = response.is_success() && access.login.is_none();
    let page = if is_readable { parsed.article(response) } else { Default::default() };
    PageCheck { target, access: Some(access), error: None, redirects: response.redirects.clone(), page }
}
