//! `crawls --json`: the figures of all the sites together, then each site's in detail.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::core::Crawler;
use crate::document::json::object;
use crate::logs::overview::Overview;
use crate::logs::types::{CrawlDelays, CrawlerTotals, LogTrouble, Referrer};
use crate::stories::story::Story;

pub fn json(sites: &[Overview]) -> impl Serialize {
    object! { #[serde(flatten)] all: figures(sites), sites: Vec::from_iter(sites.iter().map(site)) }
}

fn figures(sites: &[Overview]) -> impl Serialize {
    let mut delays = CrawlDelays::default();
    let mut totals = BTreeMap::<&str, CrawlerTotals>::new();
    let mut hosts = BTreeMap::<&str, i64>::new();
    for site in sites {
        delays.add(&site.delays);
        for crawler in &site.crawlers {
            let sum = totals.entry(&crawler.name).or_default();
            sum.verified += crawler.verified;
            sum.unverified += crawler.unverified;
            sum.impostors += crawler.impostors;
            sum.counts += crawler.counts;
            sum.last = sum.last.take().into_iter().chain(crawler.last.clone()).max_by_key(|last| last.at);
        }
        for referrer in &site.referrers {
            *hosts.entry(&referrer.host).or_default() += referrer.visits;
        }
    }
    let firsts = delays.medians().crawlers;
    let crawlers = totals.into_iter().map(|(name, sum)| {
        // A self-declared bot is not in the table of crawlers.
        let known = Crawler::named(name).is_some();
        object! {
            name,
            known,
            verified: sum.verified,
            unverified: sum.unverified,
            impostors: sum.impostors,
            errors: sum.counts.errors(),
            forbidden: sites.iter().filter_map(|site| site.forbidden.get(name)).map(|it| it.revisits.visits).sum::<i64>(),
            last_visit: sum.last.as_ref().map(|last| last.at),
            address: sum.last.as_ref().and_then(|last| last.address.clone()),
            user_agent: sum.last.map(|last| last.agent),
            mean_response: sum.counts.mean_response(),
            median_first_crawl: firsts.get(name).map(|first| first.median),
            articles_fetched: known.then(|| firsts.get(name).map_or(0, |first| first.fetched)),
        }
    });
    let mut crawlers: Vec<_> = crawlers.collect();
    crawlers.sort_by_key(|row| -(row.verified + row.unverified));
    let mut referrers: Vec<_> =
        hosts.into_iter().map(|(host, visits)| Referrer { host: host.into(), visits }).collect();
    referrers.sort_by_key(|referrer| -referrer.visits);
    let unreadable = sites.iter().flat_map(|site| &site.troubles).map(|trouble| match trouble {
        LogTrouble::UnreadableLines { count, .. } => *count,
        _ => 0,
    });
    object! {
        crawlers,
        trap: Vec::from_iter(sites.iter().flat_map(|site| &site.trap)),
        referrers,
        unreadable_lines: unreadable.sum::<i64>(),
    }
}

fn site(site: &Overview) -> impl Serialize {
    let not_fetched = site.watched.iter().map(|crawler| {
        let newest: Vec<_> = crawler.not_fetched.iter().map(story).collect();
        (crawler.name, object! { count: site.not_fetched(crawler.name), newest })
    });
    let sources = site.sources.iter().map(|source| {
        let crawlers = source.crawlers.iter().map(|(name, seen)| {
            (name, object! { visits: seen.visits, mean_interval: seen.interval(), last_visit: seen.last })
        });
        object! { url: &source.url, channel: source.channel, crawlers: BTreeMap::from_iter(crawlers) }
    });
    let days = site.days.iter().map(|day| {
        let visits = day.watched.iter().map(|counts| object! { visits: counts.visits, errors: counts.errors() });
        object! {
            date: day.date.to_string(),
            requests: day.traffic.requests,
            server_errors: day.traffic.server_errors,
            crawlers: BTreeMap::from_iter(site.watched.iter().map(|crawler| crawler.name).zip(visits)),
        }
    });
    let most_referred = site.most_referred.iter().map(|(one, referrers)| {
        object! { #[serde(flatten)] article: story(one), referrers }
    });
    object! {
        name: &site.name,
        #[serde(flatten)]
        figures: figures(std::slice::from_ref(site)),
        articles: site.delays.stories,
        not_fetched: BTreeMap::from_iter(not_fetched),
        sources: Vec::from_iter(sources),
        days: Vec::from_iter(days),
        most_referred: Vec::from_iter(most_referred),
        log_troubles: &site.troubles,
    }
}

fn story(story: &Story) -> impl Serialize {
    object! { url: &story.url, title: &story.title, published: story.published }
}
