//! What the operators' published address lists say of a visitor.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::join_all;
use ipnet::IpNet;
use url::Url;

use super::formats::address::{self, Requester};
use super::rollup::CrawlerIdentity;
use super::types::{AddressList, Authenticity};
use crate::config::{Crawlers, Location};
use crate::core::crawler::CRAWLERS;
use crate::core::plain::clean;
use crate::core::{Crawler, Span, Time};
use crate::fetch::{Fetcher, Request};
use crate::store::SharedStore;

const REFRESH: Span = Span::days(1);
const RETRY: Span = Span::hours(1);
/// A copy older than this may lack new addresses, so it makes no impostors.
const TRUSTED_FOR: Span = Span::days(7);
const TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Identities {
    lists: Vec<RangeList>,
    dns: bool,
}

struct RangeList {
    crawlers: Vec<&'static Crawler>,
    ranges: Vec<IpNet>,
    is_current: bool,
}

impl Identities {
    /// Reads the files, and fetches the lists that are due. One that cannot be had is done without.
    pub async fn load(settings: &Crawlers, store: &SharedStore, fetcher: &Fetcher, now: Time) -> Result<Arc<Self>> {
        let lists = locations(settings).into_iter().map(async |(location, crawlers)| {
            let complain = |reason: String| {
                let message =
                    format!("cannot use the address list of {}: {reason}; going on without it", crawlers[0].name);
                // On a server without internet access, the built-in lists are expected to fail.
                if settings.ranges.is_some() {
                    tracing::warn!("{}", clean(&message))
                } else {
                    tracing::info!("{}", clean(&message))
                }
            };
            let (ranges, is_current) = match location {
                Location::File(path) => {
                    let body = tokio::fs::read(&path).await.map_err(|error| error.to_string());
                    let ranges = body.and_then(|body| address::ranges(&body));
                    let ranges = ranges.inspect_err(|reason| complain(format!("{}: {reason}", path.display())));
                    (ranges.clone().unwrap_or_default(), ranges.is_ok())
                }
                Location::Url(url) => {
                    let list = cached(url, store, fetcher, now, complain).await?;
                    let ranges = list.ranges.iter().filter_map(|range| range.parse().ok()).collect();
                    (ranges, list.fetched.is_some_and(|fetched| now - fetched < TRUSTED_FOR))
                }
            };
            Ok(RangeList { crawlers, ranges, is_current })
        });
        Ok(Arc::new(Self { lists: join_all(lists).await.into_iter().collect::<Result<_>>()?, dns: settings.dns }))
    }

    /// `crawler` is absent for a bot that is not in the table.
    pub fn of(&self, crawler: Option<&'static Crawler>, client: Requester) -> CrawlerIdentity {
        let Some((crawler, address)) = crawler.zip(client.address) else {
            return CrawlerIdentity::Settled(Authenticity::Unverified);
        };
        let mut lists = self.lists.iter().filter(|list| list.crawlers.contains(&crawler)).peekable();
        CrawlerIdentity::Settled(if lists.clone().flat_map(|list| &list.ranges).any(|range| range.contains(&address)) {
            Authenticity::Verified
        } else if client.hidden {
            Authenticity::Unverified
        } else if self.dns && !crawler.dns_suffixes.is_empty() {
            // A list can lag behind its operator, so DNS has the last word.
            return CrawlerIdentity::Claimed(address);
        } else if lists.peek().is_some() && lists.all(|list| list.is_current) {
            Authenticity::Impostor
        } else {
            Authenticity::Unverified
        })
    }
}

/// Each list once, with the crawlers that it is for.
fn locations(settings: &Crawlers) -> Vec<(Location, Vec<&'static Crawler>)> {
    let mut locations: Vec<(Location, Vec<_>)> = Vec::new();
    let mut add = |location: Location, crawler| match locations.iter_mut().find(|(known, _)| *known == location) {
        Some((_, crawlers)) => crawlers.push(crawler),
        None => locations.push((location, vec![crawler])),
    };
    match &settings.ranges {
        None => {
            let published = CRAWLERS.iter().filter_map(|crawler| Some((crawler.ranges_url?.parse().ok()?, crawler)));
            for (url, crawler) in published {
                add(Location::Url(url), crawler);
            }
        }
        Some(given) => {
            for (crawler, location) in given {
                add(location.clone(), *crawler);
            }
            // Googlebot's list is Googlebot-Image's too, unless that is given its own.
            for kin in
                CRAWLERS.iter().filter(|kin| kin.ranges_url.is_some() && given.iter().all(|(named, _)| named != kin))
            {
                let shared = given.iter().filter(|(named, _)| named.ranges_url == kin.ranges_url);
                for (_, location) in shared {
                    add(location.clone(), kin);
                }
            }
        }
    }
    locations
}

async fn cached(
    url: Url,
    store: &SharedStore,
    fetcher: &Fetcher,
    now: Time,
    complain: impl Fn(String),
) -> Result<AddressList> {
    let key = url.clone();
    let mut list = store.with(move |store| store.address_list(&key)).await?;
    let within = |at: Option<Time>, span: Span| at.is_some_and(|at| at <= now && now - at < span);
    if within(list.fetched, REFRESH) || within(list.tried, RETRY) {
        return Ok(list);
    }
    list.tried = Some(now);
    match fetch(&url, fetcher).await {
        Ok(ranges) => (list.ranges, list.fetched) = (ranges.iter().map(IpNet::to_string).collect(), Some(now)),
        Err(reason) => complain(reason),
    }
    store.with(move |store| store.save_address_list(&url, &list).map(|()| list)).await
}

async fn fetch(url: &Url, fetcher: &Fetcher) -> Result<Vec<IpNet>, String> {
    let answer = tokio::time::timeout(TIMEOUT, fetcher.get(Request::new(url, None))).await;
    let response = answer.map_err(|_| "no answer in time")?.map_err(|error| error.detail)?;
    if !response.is_success() {
        return Err(format!("its server answers {}", response.status));
    }
    address::ranges(&response.body)
}
