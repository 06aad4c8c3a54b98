//! One look at an article's own page.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use futures_util::future::join_all;
use url::Url;

use super::site::Watch;
use crate::fetch::Request;
use crate::judge::identity::Clue;
use crate::model::access::PageAccess;
use crate::model::listing::ArticlePage;
use crate::model::response::Response;
use crate::model::{ArticleId, Key};
use crate::read;

/// Pages per round, and how long the round waits for them all.
pub const BUDGET: usize = 20;
const PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Target {
    pub url: Url,
    pub key: Key,
    /// Absent for an article that this round has only just met.
    pub article: Option<ArticleId>,
    /// False when the question is only whether it has moved or gone.
    pub first: bool,
}

pub struct Look {
    pub target: Target,
    /// Absent when no answer came in time.
    pub access: Option<PageAccess>,
    pub page: ArticlePage,
    /// Other addresses of the same story, if the page is to be believed.
    pub aliases: Vec<(Url, Clue)>,
}

pub async fn look_at(watch: &Watch, targets: Vec<Target>) -> Vec<Look> {
    let site = watch.site();
    let look = |target: Target| async move {
        let request = Request { stay_on_site: true, ..Request::new(&target.url, Some(site)) };
        let response = tokio::time::timeout(PATIENCE, watch.tools.fetcher.get(request)).await.ok().and_then(Result::ok);
        let read = response.and_then(|response| catch_unwind(AssertUnwindSafe(|| read_page(watch, &response))).ok());
        let (access, (page, mut aliases)) = read.map_or_else(Default::default, |(access, facts)| (Some(access), facts));
        aliases.retain(|(url, _)| Key::of(url) != target.key && site.may_visit(url));
        Look { target, access, page, aliases }
    };
    join_all(targets.into_iter().map(look)).await
}

fn read_page(watch: &Watch, response: &Response) -> (PageAccess, (ArticlePage, Vec<(Url, Clue)>)) {
    let zone = watch.site().timezone;
    let access = read::access::page_access(response, zone);
    if !response.is_success() || access.login.is_some() {
        return (access, Default::default());
    }
    let page = read::article_page(read::Document::of(response, zone));
    let permanent = response.redirects.iter().all(|hop| matches!(hop.status, 301 | 308));
    let redirect = (response.url.clone(), if permanent { Clue::PermanentRedirect } else { Clue::Canonical });
    let aliases = [Some(redirect), page.canonical.clone().map(|url| (url, Clue::Canonical))];
    (access, (page, aliases.into_iter().flatten().collect()))
}
