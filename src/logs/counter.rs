//! Requests to a rollup. This runs for every line, so whatever takes thought is done once for each
//! User-Agent, host, path and referrer, and then looked up by a hash.

use std::net::IpAddr;
use std::rc::Rc;
use std::sync::Arc;

use ipnet::IpNet;
use rustc_hash::FxHashMap;
use url::Url;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::formats::address::{self, Requester};
use super::formats::agent::{self, Agent};
use super::formats::{LogEntry, referrer};
use super::identity::Identities;
use super::rollup::{CrawlerIdentity, Referrals, Rollup, Visitor};
use super::scope::{RequestedHost, RequestedPage, Scope, resolve};
use super::types::{
    Authenticity, Counts, ForbiddenVisits, LastVisit, RequestTotals, Revisits, SLOT, UnreadLine, period_start,
};
use crate::audit::rules::versions::{StoredVersion, was_forbidden};
use crate::config::{Config, Site};
use crate::core::{Crawler, Span, Time};

/// A cache that reaches this size is emptied.
const CACHE_SIZE: usize = 50_000;
const MAX_AGENT: usize = 300;

pub struct Counter {
    scope: Scope,
    identities: Arc<Identities>,
    trusted: Vec<IpNet>,
    watched: Vec<&'static Crawler>,
    own_agent: String,
    robots: Vec<StoredVersion>,
    /// By crawler, path and slot of time.
    forbidden: AgentCache<bool>,
    agents: AgentCache<Who>,
    hosts: AgentCache<RequestedHost>,
    pages: AgentCache<RequestedPage>,
    referrers: AgentCache<Option<Outside>>,
    /// Indexes into the rollup: by crawler and address, by crawler and identity, and by host.
    addresses: FxHashMap<(u64, Option<IpAddr>), usize>,
    visitors: FxHashMap<(u64, CrawlerIdentity), usize>,
    referrals: FxHashMap<u64, usize>,
    rollup: Rollup,
}

#[derive(Clone)]
enum Who {
    Reader,
    /// newsmon's own polls.
    Monitor,
    Bot(Rc<Bot>),
}

struct Bot {
    name: String,
    hash: u64,
    known: Option<&'static Crawler>,
    slot: Span,
}

#[derive(Clone)]
struct Outside {
    host: Rc<str>,
    hash: u64,
    is_search: bool,
}

struct AgentCache<T>(FxHashMap<u64, T>);

impl<T> AgentCache<T> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn get(&mut self, hash: u64, make: impl FnOnce() -> T) -> &T {
        if self.0.len() >= CACHE_SIZE {
            self.0.clear();
        }
        self.0.entry(hash).or_insert_with(make)
    }
}

impl Counter {
    pub fn new(config: &Config, site: &Site, identities: Arc<Identities>, robots: Vec<StoredVersion>) -> Self {
        Self {
            scope: Scope::new(config, site),
            identities,
            trusted: site.trusted_proxies.clone(),
            watched: config.crawlers.watch.clone(),
            own_agent: config.http.user_agent.clone(),
            robots,
            forbidden: AgentCache::new(),
            agents: AgentCache::new(),
            hosts: AgentCache::new(),
            pages: AgentCache::new(),
            referrers: AgentCache::new(),
            addresses: FxHashMap::default(),
            visitors: FxHashMap::default(),
            referrals: FxHashMap::default(),
            rollup: Rollup::default(),
        }
    }

    pub fn rows(&self) -> usize {
        self.rollup.rows()
    }

    /// What has been counted since the last time.
    pub fn take(&mut self) -> Rollup {
        self.addresses.clear();
        self.visitors.clear();
        self.referrals.clear();
        std::mem::take(&mut self.rollup)
    }

    pub fn count_unreadable(&mut self, sample: impl FnOnce() -> UnreadLine) {
        self.rollup.unreadable += 1;
        self.rollup.sample.get_or_insert_with(sample);
    }

    pub fn sketch(&mut self, line_hash: i64, at: Time) {
        self.rollup.sketches.entry(period_start(at, SLOT)).or_default().add(line_hash, at);
    }

    /// False if the request is another site's.
    pub fn count(&mut self, entry: &LogEntry) -> bool {
        let (bases, own) = match self.hosts.get(xxh3_64(&entry.host), || self.scope.host(&entry.host)) {
            RequestedHost::Own(bases) => (bases.clone(), !self.scope.is_next_door(&entry.target)),
            RequestedHost::Sibling(bases) => (bases.clone(), false),
            RequestedHost::Other => return false,
        };
        let who = self.who(&entry.agent);
        let client = address::client(entry, &self.trusted);
        if own {
            self.count_traffic(entry, &who, client);
        }
        // What is not the site's traffic may still be the first visit to one of its stories.
        match who {
            Who::Reader if !entry.referrer.is_empty() && entry.is_fetch() => self.count_referral(entry, &bases, own),
            Who::Bot(bot) => self.count_visit(entry, &bases, own, &bot, client),
            Who::Reader | Who::Monitor => {}
        }
        own
    }

    fn who(&mut self, agent: &[u8]) -> Who {
        let classify = || {
            let (name, known) = match agent::classify(agent) {
                _ if agent == self.own_agent.as_bytes() || agent.starts_with(b"newsmon/") => return Who::Monitor,
                Agent::Reader => return Who::Reader,
                Agent::Crawler(crawler) => (crawler.name.to_owned(), Some(crawler)),
                Agent::Bot(name) => (name, None),
            };
            let slot = if known.is_some_and(|known| self.watched.contains(&known)) { SLOT } else { Span::hours(1) };
            Who::Bot(Rc::new(Bot { hash: xxh3_64(name.as_bytes()), name, known, slot }))
        };
        self.agents.get(xxh3_64(agent), classify).clone()
    }

    fn page(&mut self, entry: &LogEntry, bases: &[Url]) -> RequestedPage {
        let hash = xxh3_64_with_seed(&entry.target, if entry.host.is_empty() { 0 } else { xxh3_64(&entry.host) });
        self.pages.get(hash, || self.scope.page(bases, &entry.target)).clone()
    }

    fn count_traffic(&mut self, entry: &LogEntry, who: &Who, client: Requester) {
        let counts = Counts::of(entry, None);
        let (is_reader, is_monitor) = (matches!(who, Who::Reader), matches!(who, Who::Monitor));
        *self.rollup.traffic.entry(period_start(entry.at, SLOT)).or_default() += RequestTotals {
            requests: (!is_monitor).into(),
            masked: (!is_monitor && (client.hidden || client.hearsay)).into(),
            server_errors: counts.server_errors,
            readers: is_reader.into(),
            reader_errors: if is_reader { counts.errors() } else { 0 },
        };
        if !is_monitor && self.scope.is_trap(&entry.target) {
            let address = client.address.map_or_else(|| text(&entry.peer), |address| address.to_string());
            self.rollup.trapped.entry((address, text(&entry.agent))).or_default().add(entry.at);
        }
    }

    fn count_visit(&mut self, entry: &LogEntry, bases: &[Url], own: bool, bot: &Bot, client: Requester) {
        let index = *self.addresses.entry((bot.hash, client.address)).or_insert_with(|| {
            let identity = self.identities.of(bot.known, client);
            *self.visitors.entry((bot.hash, identity)).or_insert_with(|| {
                self.rollup.visitors.push(Visitor::new(&bot.name, identity));
                self.rollup.visitors.len() - 1
            })
        });
        let is_impostor = self.rollup.visitors[index].identity == CrawlerIdentity::Settled(Authenticity::Impostor);
        let page = (bot.known.is_some() && !is_impostor && entry.is_fetch()).then(|| self.page(entry, bases));
        let is_forbidden = own && page.is_some() && self.is_forbidden(entry, bases, bot);
        let visitor = &mut self.rollup.visitors[index];
        if is_forbidden {
            let new = || ForbiddenVisits { revisits: Revisits::default(), path: text(&entry.target) };
            visitor.forbidden.entry(day(entry.at)).or_insert_with(new).revisits.add(entry.at);
        }
        for key in page.iter().flat_map(|page| &*page.keys) {
            visitor.fetches.entry(*key).or_default().add(entry.at);
        }
        if !own {
            return;
        }
        if let Some(source) = page.and_then(|page| page.source) {
            visitor.sources.entry((day(entry.at), source)).or_default().add(entry.at);
        }
        *visitor.slots.entry(period_start(entry.at, bot.slot)).or_default() += Counts::of(entry, entry.millis);
        if !is_impostor && visitor.last.as_ref().is_none_or(|last| last.at <= entry.at) {
            let address = client.address.map(|address| address.to_string());
            visitor.last = Some(LastVisit { at: entry.at, address, agent: text(&entry.agent) });
        }
    }

    /// Where the log does not say on which host a request was made, every one must forbid it.
    fn is_forbidden(&mut self, entry: &LogEntry, bases: &[Url], bot: &Bot) -> bool {
        let Some(crawler) = bot.known.filter(|_| self.robots.iter().any(|it| it.first_seen <= entry.at)) else {
            return false;
        };
        let seed = bot.hash ^ xxh3_64(&entry.host) ^ period_start(entry.at, SLOT).unix().cast_unsigned();
        let forbids =
            |base| resolve(base, &entry.target).is_some_and(|url| was_forbidden(&self.robots, crawler, &url, entry.at));
        *self.forbidden.get(xxh3_64_with_seed(&entry.target, seed), || bases.iter().all(forbids))
    }

    fn count_referral(&mut self, entry: &LogEntry, bases: &[Url], own: bool) {
        let authority = referrer::authority(&entry.referrer);
        let outside = self.referrers.get(xxh3_64(authority), || {
            let url = referrer::parse(authority).filter(|url| !self.scope.is_inside(url))?;
            let host = url.host_str()?.trim_end_matches('.');
            Some(Outside {
                host: host.into(),
                hash: xxh3_64(host.as_bytes()),
                is_search: referrer::is_search_engine(host),
            })
        });
        let Some(outside) = outside.clone() else { return };
        let page = self.page(entry, bases);
        if outside.is_search {
            for key in &*page.keys {
                self.rollup.search_visits.entry(*key).or_default().add(entry.at);
            }
        }
        if own && !page.keys.is_empty() {
            let index = *self.referrals.entry(outside.hash).or_insert_with(|| {
                self.rollup.referrals.push(Referrals { host: (*outside.host).into(), ..Referrals::default() });
                self.rollup.referrals.len() - 1
            });
            let referrals = &mut self.rollup.referrals[index];
            referrals.days.entry(day(entry.at)).or_default().add(entry.at);
            for key in page.keys.iter() {
                referrals.pages.entry(*key).or_default().add(entry.at);
            }
        }
    }
}

fn day(at: Time) -> Time {
    period_start(at, Span::days(1))
}

fn text(field: &[u8]) -> String {
    String::from_utf8_lossy(&field[..field.len().min(MAX_AGENT)]).into_owned()
}
