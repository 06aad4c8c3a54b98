//! A look back over a site's period, and at the one before.

use std::ops::Range;

use anyhow::Result;

use super::scope::Scope;
use crate::config::Config;
use crate::core::{Channel, Span, Time};
use crate::report::episode::episodes;
use crate::report::figures::Figures;
use crate::report::markup::MarkupWeeks;
use crate::report::model::{CrawlerReport, ENOUGH_TO_COMPARE, Review, period};

/// As many as the longest list in a report shows.
const NAMED: usize = 10;

/// `figures` are those of the last `length` of time.
pub fn review(scope: &Scope, config: &Config, figures: &Figures, length: Span) -> Result<Review> {
    let Scope { store, now, .. } = *scope;
    let (week, before) = (period(length, now), period(length, now - length));
    let is_enough = |figures: &Figures| figures.polls().watched.ratio(length) >= ENOUGH_TO_COMPARE;
    let earlier = scope.figures(before.clone())?;
    let compared = is_enough(figures) && is_enough(&earlier);
    // A template is the same at any hour, so a fault that has surely spread is told however little was watched.
    let mut markup = MarkupWeeks { now: figures.markup.clone(), before: earlier.markup.clone() };
    if !compared && markup.worsened(config.language).is_empty() {
        markup.before = Default::default();
    }
    let mut review = Review {
        compared,
        crawlers: crawlers(scope, config, week.clone(), compared.then(|| before.clone()))?,
        markup,
        before: if compared { earlier } else { Figures::default() },
        incidents: scope.stored(|id| store.incidents_since(id, before.start))?,
        ..Review::default()
    };
    review.episodes_before = episodes(review.incidents.iter().filter(|incident| incident.opened < before.end)).len();
    review.incidents.retain(|one| one.resolved.is_none_or(|at| at >= week.start && one.opened <= now));
    for &(story, channel, delay) in &figures.slowest {
        review.slowest.extend(store.article(story)?.map(|article| (article, channel, delay)));
    }

    // Category pages matter most, so the stories that they lack come first, and then the newest.
    let mut unlisted: Vec<_> = figures.losses.chunk_by(|a, b| a.story == b.story).rev().collect();
    unlisted.sort_by_key(|losses| losses[0].channel != Channel::Category);
    review.unlisted_count = unlisted.len();
    for losses in unlisted.into_iter().take(NAMED) {
        review.unlisted.extend(store.article(losses[0].story)?.map(|article| (article, losses.to_vec())));
    }
    Ok(review)
}

fn crawlers(
    scope: &Scope,
    config: &Config,
    week: Range<Time>,
    before: Option<Range<Time>>,
) -> Result<Vec<CrawlerReport>> {
    let Scope { store, now, .. } = *scope;
    scope.stored(|id| {
        if store.logged_until(id, now)?.is_none_or(|at| at < week.start) {
            return Ok(Vec::new());
        }
        let (totals, first) = (store.crawler_totals(id, week.clone())?, store.first_crawls(id, week)?);
        let first_before = before.map(|before| store.first_crawls(id, before)).transpose()?;
        let reports = config.crawlers.watch.iter().map(|crawler| CrawlerReport {
            name: crawler.name,
            counts: totals.iter().find(|totals| totals.name == crawler.name).map(|t| t.counts).unwrap_or_default(),
            articles: first.articles,
            first_crawl: first.crawlers.get(crawler.name).copied(),
            first_crawl_before: first_before.as_ref().and_then(|first| first.crawlers.get(crawler.name).copied()),
        });
        Ok(reports.collect())
    })
}
