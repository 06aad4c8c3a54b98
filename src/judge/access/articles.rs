//! When articles that are shut to crawlers stop being an editor's choice and become a fault.

use super::{AccessRound, add_directives, add_login, robots};
use crate::model::Time;
use crate::model::access::{AccessSummary, Barrier, Blocked, Cause, Headline, PageRun};
use crate::model::incident::{Evidence, Kind, Ruling, Verdict};

const RECENT: usize = 20;
const EXAMPLES: usize = 5;
/// This many in a row are a fault, on a site that does not often hide articles.
pub const RUN: u32 = 3;
/// And this many on any site.
const LONG_RUN: u32 = 12;
/// So are `SCATTERED` among the last `WINDOW`, where there were none before: one desk's template.
const SCATTERED: u32 = 5;
const WINDOW: u32 = 20;

pub fn remember(summary: &mut AccessSummary, round: &mut AccessRound, now: Time) {
    let headline = |url, title: Option<String>| Headline {
        url,
        title: title.map(|title| title.chars().take(120).collect()),
        seen: now,
    };
    let skipped = round.articles.len().saturating_sub(RECENT);
    summary.recent.extend(round.articles.drain(..).skip(skipped).map(|(url, title)| headline(url, title)));
    summary.recent.drain(..summary.recent.len().saturating_sub(RECENT));

    for (url, title, page) in round.pages.drain(..) {
        let mut barriers = Vec::new();
        add_directives(page.directives.iter().filter(|it| it.hides(now)), round.watched, &mut barriers);
        if let Some(login) = &page.login {
            add_login(login, round.watched, &mut barriers);
        }
        let counted = summary.pages.examples.iter().any(|(example, _)| example.url == url);
        if (barriers.is_empty() && page.is_success()) || (!barriers.is_empty() && !counted) {
            count(&mut summary.pages, headline(url, title), barriers);
        }
    }
}

fn count(run: &mut PageRun, article: Headline, barriers: Vec<Barrier>) {
    let is_shut = !barriers.is_empty();
    run.shut = run.shut << 1 | u64::from(is_shut);
    run.looked = (run.looked + 1).min(u64::BITS);
    if !is_shut {
        run.last_open_page = Some(article.seen);
        if run.shut.trailing_zeros() >= if run.scattered { WINDOW } else { 2 } {
            (run.fault, run.scattered) = (None, false);
        }
        return;
    }
    run.examples.push((article, barriers));
    run.examples.drain(..run.examples.len().saturating_sub(EXAMPLES));
    if let Some((_, pages)) = &mut run.fault {
        *pages += 1;
        return;
    }
    let in_a_row = run.shut.trailing_ones();
    let earlier = run.shut.checked_shr(in_a_row).unwrap_or(0);
    // A site that hides its wire copy, say, has short runs all the time.
    let needed = if earlier.count_ones() < 2 { RUN } else { (2 * longest_run(earlier) + 3).min(LONG_RUN) };
    let reach = u64::BITS - run.shut.leading_zeros();
    run.scattered =
        in_a_row < needed && run.shut.count_ones() >= SCATTERED && reach <= WINDOW && run.looked >= reach + SCATTERED;
    if in_a_row >= needed || run.scattered {
        let pages = if run.scattered { run.shut.count_ones() } else { in_a_row } as usize;
        run.examples.drain(..run.examples.len().saturating_sub(pages));
        run.fault = Some((run.examples[0].0.seen, pages));
    }
}

fn longest_run(bits: u64) -> u32 {
    std::iter::successors(Some(bits), |bits| Some(bits & bits << 1)).take_while(|bits| *bits != 0).count() as u32
}

/// Trouble with several articles, and since when.
type Trouble = (Time, Blocked);

/// The site's own `blocked` incident: articles, and robots.txt files that keep failing. Articles that
/// are shut for the same reason as a source are added to that source's verdict instead.
pub fn rule_on_site(summary: &mut AccessSummary, verdicts: &mut [Verdict], round: &AccessRound) -> Ruling {
    let open = round.open_incident(None, Kind::Blocked);
    let source_recovers = |verdict: &Verdict| {
        let was_open = verdict.kind == Kind::Blocked && round.open_incident(verdict.source, Kind::Blocked).is_some();
        was_open && !matches!(verdict.ruling, Ruling::Wrong { .. })
    };
    if open.is_none() && verdicts.iter().any(source_recovers) {
        // The pages were probably mended with it. If not, the next few will show that.
        summary.pages = PageRun::default();
    }

    let mut site = Blocked::default();
    let mut since = robots::add_outages(&summary.robots, round, &mut site.barriers);
    let last_open_page = summary.pages.last_open_page;
    for (began, trouble) in [disallowed(summary, round), hidden(&summary.pages)].into_iter().flatten() {
        let shared = verdicts.iter_mut().find_map(|verdict| sharing_cause(verdict, &trouble, last_open_page));
        let told_in = match shared.filter(|_| open.is_none()) {
            Some(source) => source,
            None => {
                since = Some(since.map_or(began, |since| since.min(began)));
                site.barriers.extend(trouble.barriers);
                &mut site
            }
        };
        if trouble.count > told_in.count {
            (told_in.articles, told_in.count) = (trouble.articles, trouble.count);
        }
    }
    match since {
        Some(since) => {
            let since = open.map_or(since, |incident| incident.since);
            Ruling::wrong(since, Evidence::Blocked(site))
        }
        None => Ruling::Right,
    }
}

/// The evidence in a source's verdict, if what shuts the source explains all of `trouble` too.
fn sharing_cause<'a>(
    verdict: &'a mut Verdict,
    trouble: &Blocked,
    last_open_page: Option<Time>,
) -> Option<&'a mut Blocked> {
    let Ruling::Wrong { since, evidence, .. } = &mut verdict.ruling else { return None };
    let Evidence::Blocked(source) = &mut **evidence else { return None };
    // If articles were still open after the source was shut, the two are separate faults.
    let together = last_open_page.is_none_or(|at| at <= *since);
    let explains = |ours: &Barrier, theirs: &Barrier| match (&ours.cause, &theirs.cause) {
        (Cause::Directive(ours), Cause::Directive(theirs)) => together && ours.name == theirs.name,
        (Cause::Login(_), Cause::Login(_)) => together,
        (ours, theirs) => ours == theirs,
    };
    let explained = trouble.barriers.iter().all(|theirs| source.barriers.iter().any(|ours| explains(ours, theirs)));
    explained.then_some(source)
}

/// Recent articles that robots.txt forbids. A few under a rule of long standing are the site's policy.
fn disallowed(summary: &mut AccessSummary, round: &AccessRound) -> Option<Trouble> {
    let mut barriers = Vec::new();
    let mut articles = Vec::new();
    for article in summary.recent.iter().rev() {
        if robots::add_barriers(&mut summary.robots, &article.url, round.watched, &mut barriers) {
            articles.push(article.clone());
        }
    }
    let is_disallowed = |barrier: &Barrier| matches!(barrier.cause, Cause::Disallowed { .. });
    let already_told = round.open_incident(None, Kind::Blocked).is_some_and(
        |incident| matches!(&incident.evidence, Evidence::Blocked(told) if told.barriers.iter().any(is_disallowed)),
    );
    let changed = barriers.iter().find_map(|barrier| match &barrier.cause {
        Cause::Disallowed { line, change: Some(change), .. } => {
            let added = change.difference.added.iter().any(|added| added.ends_with(&line.text));
            (added || change.more > 0 || !change.difference.removed.is_empty()).then_some(change.by)
        }
        _ => None,
    });
    let count = articles.len();
    let is_fault = count >= RUN as usize && (changed.is_some() || count * 2 >= summary.recent.len());
    let since = changed.unwrap_or(articles.last()?.seen);
    articles.truncate(EXAMPLES);
    barriers.truncate(EXAMPLES);
    (is_fault || already_told).then_some((since, Blocked { url: None, barriers, articles, count }))
}

fn hidden(run: &PageRun) -> Option<Trouble> {
    let (since, count) = run.fault?;
    // The newest page stands for all, since dates and login addresses differ from page to page.
    let barriers = run.examples.last()?.1.clone();
    let articles = run.examples.iter().rev().map(|(article, _)| article.clone()).collect();
    Some((since, Blocked { url: None, barriers, articles, count }))
}
