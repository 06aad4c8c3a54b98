//! Puts a round's answers and page checks before the rules of access, and stores what they learn.

use anyhow::Result;
use url::Url;

use super::evidence::{AuditEvidence, Headline};
use super::page;
use super::rules::inputs::AccessInputs;
use super::rules::story::Viewpoint;
use super::rules::{blocked, daily};
use super::state::{AccessSummary, RobotsRead};
use crate::core::incident::Verdict;
use crate::core::{Kind, SiteId};
use crate::sources::round::Round;
use crate::store::Store;
use crate::stories::article::Article;
use crate::stories::pages::PageCheck;
use crate::stories::rows::Known;

/// What a round has fetched and found besides its polls.
pub struct RoundFetches<'a> {
    pub robots: &'a [RobotsRead],
    pub checks: &'a [PageCheck],
    pub arrivals: &'a [Article],
}

/// Adds to the round's other `verdicts`, and takes out those that a block explains.
pub fn record<E: From<AuditEvidence>>(
    store: &Store,
    id: SiteId,
    round: &Round,
    fetched: RoundFetches,
    verdicts: &mut Vec<Verdict<E>>,
) -> Result<()> {
    let (site, now, open) = (round.site, round.now, store.open_incidents(id)?);
    let headline = |article: &Article| {
        let url = Url::parse(&article.url).ok().filter(|url| site.may_visit(url))?;
        Some(Headline::new(article.id, url, article.title.as_deref(), now))
    };
    let articles = fetched.arrivals.iter().filter_map(headline).collect();
    let inputs = AccessInputs { round, robots: fetched.robots, articles, open: &open };
    let mut summary: AccessSummary = store.site_state(id)?;
    blocked::remember(&mut summary, &inputs, now);
    let view = Viewpoint { site: Some(site), watched: round.crawlers, now };
    for (article, check) in first_checks(store, id, fetched.checks)? {
        page::record(store, id, &article, check, &summary.robots, view)?;
    }
    let mut stories = Vec::new();
    let is_blocked = open.iter().any(|incident| incident.kind == Kind::Blocked);
    if is_blocked || store.has_faulty_pages(id, summary.pages_judged.filter(|at| *at <= now))? {
        stories = page::stories(store, id, site, now)?;
        summary.pages_judged = Some(now);
    }
    let own =
        blocked::judge(&mut summary, &inputs, &stories, now).into_iter().chain(daily::after_accepting(site, &open));
    verdicts.extend(own.map(Verdict::widen));
    blocked::drop_side_effects(verdicts, &summary);
    store.save_site_state(id, &summary)
}

/// The first checks of stories' pages, each with its story as now stored, in the order of their ids.
fn first_checks<'a>(store: &Store, site: SiteId, checks: &'a [PageCheck]) -> Result<Vec<(Article, &'a PageCheck)>> {
    let mut checked = Vec::new();
    for check in checks.iter().filter(|check| check.target.first) {
        let Some(Known::Article(id)) = store.look_up(site, check.target.key)? else { continue };
        checked.extend(store.article(id)?.filter(|article| article.arrival.is_story()).zip(Some(check)));
    }
    checked.sort_by_key(|(article, _)| article.id);
    Ok(checked)
}
