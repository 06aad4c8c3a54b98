//! `crawls --json`: the figures of all the sites together, then each site's in detail.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::core::crawler::Crawler;
use crate::core::{Channel, Span, Time};
use crate::logs::overview::Overview;
use crate::logs::types::{CrawlDelays, CrawlerTotals, LogTrouble, Referrer, Trapped};
use crate::stories::article::Article;

#[derive(Serialize)]
struct Report<'a> {
    #[serde(flatten)]
    all: Figures<'a>,
    sites: Vec<SiteRow<'a>>,
}

#[derive(Serialize)]
struct Figures<'a> {
    crawlers: Vec<CrawlerRow>,
    trap: Vec<&'a Trapped>,
    referrers: Vec<Referrer>,
    unreadable_lines: i64,
}

#[derive(Serialize)]
struct CrawlerRow {
    name: String,
    /// False for a self-declared bot that is not in the table of crawlers.
    known: bool,
    verified: i64,
    unverified: i64,
    impostors: i64,
    errors: i64,
    last_visit: Option<Time>,
    address: Option<String>,
    user_agent: Option<String>,
    mean_response: Option<Span>,
    median_first_crawl: Option<Span>,
    articles_fetched: Option<usize>,
}

#[derive(Serialize)]
struct SiteRow<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: Figures<'a>,
    articles: usize,
    not_fetched: BTreeMap<&'a str, NotFetched<'a>>,
    sources: Vec<SourceRow<'a>>,
    days: Vec<DayRow<'a>>,
    most_referred: Vec<Referred<'a>>,
    log_troubles: &'a [LogTrouble],
}

#[derive(Serialize)]
struct NotFetched<'a> {
    count: usize,
    newest: Vec<ArticleRow<'a>>,
}

#[derive(Serialize)]
struct ArticleRow<'a> {
    url: &'a str,
    title: Option<&'a str>,
    published: Option<Time>,
}

#[derive(Serialize)]
struct Referred<'a> {
    #[serde(flatten)]
    article: ArticleRow<'a>,
    referrers: &'a [Referrer],
}

#[derive(Serialize)]
struct SourceRow<'a> {
    url: &'a str,
    channel: Channel,
    crawlers: BTreeMap<&'a str, Revisit>,
}

#[derive(Serialize)]
struct Revisit {
    visits: i64,
    mean_interval: Option<Span>,
    last_visit: Time,
}

#[derive(Serialize)]
struct DayRow<'a> {
    date: String,
    requests: i64,
    server_errors: i64,
    crawlers: BTreeMap<&'a str, DayVisits>,
}

#[derive(Serialize)]
struct DayVisits {
    visits: i64,
    errors: i64,
}

pub fn json(sites: &[Overview]) -> impl Serialize {
    Report { all: figures(sites), sites: sites.iter().map(site).collect() }
}

fn figures(sites: &[Overview]) -> Figures<'_> {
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
        site.referrers.iter().for_each(|referrer| *hosts.entry(&referrer.host).or_default() += referrer.visits);
    }
    let firsts = delays.medians().crawlers;
    let crawlers = totals.into_iter().map(|(name, sum)| {
        let known = Crawler::named(name).is_some();
        CrawlerRow {
            name: name.into(),
            known,
            verified: sum.verified,
            unverified: sum.unverified,
            impostors: sum.impostors,
            errors: sum.counts.errors(),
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
    Figures {
        crawlers,
        trap: sites.iter().flat_map(|site| &site.trap).collect(),
        referrers,
        unreadable_lines: unreadable.sum(),
    }
}

fn site(site: &Overview) -> SiteRow<'_> {
    let not_fetched = site.watched.iter().map(|crawler| {
        let newest = crawler.not_fetched.iter().map(article).collect();
        (crawler.name, NotFetched { count: site.not_fetched(crawler.name), newest })
    });
    let sources = site.sources.iter().map(|source| {
        let crawlers = source.crawlers.iter().map(|(name, seen)| {
            (&**name, Revisit { visits: seen.visits, mean_interval: seen.interval(), last_visit: seen.last })
        });
        SourceRow { url: &source.url, channel: source.channel, crawlers: crawlers.collect() }
    });
    let days = site.days.iter().map(|day| {
        let visits = day.watched.iter().map(|counts| DayVisits { visits: counts.visits, errors: counts.errors() });
        DayRow {
            date: day.date.to_string(),
            requests: day.traffic.requests,
            server_errors: day.traffic.server_errors,
            crawlers: site.watched.iter().map(|crawler| crawler.name).zip(visits).collect(),
        }
    });
    SiteRow {
        name: &site.name,
        figures: figures(std::slice::from_ref(site)),
        articles: site.delays.articles,
        not_fetched: not_fetched.collect(),
        sources: sources.collect(),
        days: days.collect(),
        most_referred: site
            .most_referred
            .iter()
            .map(|(one, referrers)| Referred { article: article(one), referrers })
            .collect(),
        log_troubles: &site.troubles,
    }
}

fn article(article: &Article) -> ArticleRow<'_> {
    ArticleRow { url: &article.url, title: article.title.as_deref(), published: article.published }
}
