//! Settling by DNS the claims that the address lists left open.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::join_all;

use super::dns::Resolver;
use super::types::{Authenticity, Claim};
use crate::config::Crawlers;
use crate::core::{Crawler, Span, Time};
use crate::store::{SharedStore, Store};

/// Lookups at a time.
const BATCH: u32 = 64;
/// The waits between failed lookups. After the last, the visits stay unverified.
const RETRIES: [Span; 3] = [Span::minutes(5), Span::minutes(30), Span::hours(3)];

/// Looks up the claims that are due, until `budget` is spent or DNS seems to be away. False if it
/// stopped for either reason.
pub async fn settle_claims(settings: &Crawlers, store: &SharedStore, now: Time, budget: Duration) -> Result<bool> {
    let began = Instant::now();
    let mut resolver = None;
    loop {
        let claims = store.with(move |store| store.waiting_claims(now, BATCH)).await?;
        if claims.is_empty() {
            return Ok(true);
        }
        let resolver = resolver.get_or_insert_with(|| {
            let made = settings.dns.then(|| Resolver::new(&settings.dns_servers))?;
            made.inspect_err(|error| tracing::warn!("cannot verify crawlers by DNS: {error}; set crawlers.dns_servers"))
                .ok()
        });
        let resolver = resolver.as_ref();
        let standings = join_all(claims.iter().map(|claim| look_up(resolver, claim))).await;
        let is_away = settings.dns && standings.iter().all(|standing| *standing == Authenticity::Unverified);
        let dns = settings.dns;
        let record_all = move |store: &Store| {
            claims.iter().zip(standings).try_for_each(|(claim, standing)| record(store, claim, standing, dns, now))
        };
        store.with(move |store| store.write(|| record_all(store))).await?;
        if is_away || began.elapsed() > budget {
            return Ok(store.with(move |store| store.waiting_claims(now, 1)).await?.is_empty());
        }
    }
}

async fn look_up(resolver: Option<&Resolver>, claim: &Claim) -> Authenticity {
    match (resolver, Crawler::named(&claim.crawler), claim.address.parse()) {
        (Some(resolver), Some(crawler), Ok(address)) => resolver.verify(crawler, address).await,
        _ => Authenticity::Unverified,
    }
}

fn record(store: &Store, claim: &Claim, standing: Authenticity, dns: bool, now: Time) -> Result<()> {
    match (standing, RETRIES.get(claim.failures as usize)) {
        (Authenticity::Unverified, Some(wait)) if dns => store.put_off_claim(claim, now + *wait),
        (Authenticity::Unverified, _) => store.settle_claim(claim, standing, now),
        (Authenticity::Impostor, _) => store.settle_claim(claim, standing, now + Span::days(1)),
        (Authenticity::Verified, _) => store.settle_claim(claim, standing, now + Span::days(7)),
    }
}
