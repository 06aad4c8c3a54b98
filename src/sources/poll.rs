//! One poll: one fetch of one source, and what is read from it.

mod index;
pub mod vet;

use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use futures_util::FutureExt;

use super::failure::Failure;
use super::index::Witness;
use super::names;
use super::state::{Certificate, PollState, Reading};
use super::visit::{self, Visit};
use crate::config::Source;
use crate::core::{Answer, Channel, Response, Span, Time, Validators};
use crate::fetch::Request;
use crate::job::Turn;
use crate::read;
use crate::read::access::PageAccess;
use crate::read::listing::{Format, Listing, Shapes, Unreadable};
use crate::urls::FileKey;

/// Some servers answer 304 whatever has changed, so validators are left out this often.
const READ_WHOLE_EVERY: Span = Span::minutes(30);

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Conditional,
    Whole,
    PastTheCache,
}

/// What a poll needs of history.
#[derive(Clone)]
pub struct Plan {
    /// The source's position in its site.
    pub position: usize,
    reading: Reading,
    shapes: Arc<Shapes>,
    /// The site's latest stories, which show an index where the news is.
    pub witnesses: Vec<Witness>,
}

impl Plan {
    pub fn new(position: usize, state: PollState, shapes: Arc<Shapes>) -> Self {
        let PollState { reading, generation, .. } = state;
        let reading =
            if reading.generation == generation { reading } else { Reading { generation, ..Reading::default() } };
        Self { position, reading, shapes, witnesses: Vec::new() }
    }

    /// The source is read in full, whatever its validators say.
    pub fn distrust_cache(&mut self) {
        self.reading.read_whole = None;
    }

    /// Whether the source is a sitemap index, or may turn out to be one.
    pub fn may_be_index(&self, source: &Source) -> bool {
        !self.reading.named.is_empty() || (source.channel == Channel::Sitemap && self.reading.rules == 0)
    }
}

pub struct Poll {
    /// The source's position in its site.
    pub position: usize,
    /// Kept for a second opinion.
    plan: Option<Box<Plan>>,
    pub at: Time,
    pub answer: Option<Answer>,
    pub retry_after: Option<Span>,
    pub certificate: Option<Certificate>,
    /// Absent for a 304 or an answer with the last one's links, and when no answer came.
    pub access: Option<PageAccess>,
    pub outcome: Result<Content, Failure>,
    /// The one request past the cache, made when the source looks stale.
    pub bypass: Option<Box<Poll>>,
}

pub struct Content {
    /// The documents that were read: none if the links are unchanged, and the changed children of an index.
    pub parts: Vec<Part>,
    /// To be stored with the links.
    pub(super) reading: Reading,
    /// The source's links came only from rendering. Absent for a 304, and for a login with only side boxes.
    pub rendered: Option<bool>,
    /// Some document was taken as unchanged without being read in full.
    trusted_cache: bool,
}

impl Content {
    /// Of an index, the child that last got stories.
    pub fn newest_child(&self) -> Option<&str> {
        let children = self.reading.followed.values();
        children.max_by_key(|child| (child.proven, child.news.map(|news| news.last)))?.url.as_deref()
    }
}

pub struct Part {
    /// The key of the index's child; absent for the source's own document.
    pub child: Option<FileKey>,
    /// A child that the index has long named, read for the first time.
    pub archive: bool,
    pub listing: Listing,
}

impl Poll {
    pub fn parts(&self) -> &[Part] {
        self.outcome.as_ref().map_or(&[], |content| &content.parts)
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.outcome.as_ref().err()
    }

    /// A poll with no answer to show.
    pub fn new(position: usize, at: Time, outcome: Result<Content, Failure>) -> Self {
        let (plan, answer, retry_after, certificate, access, bypass) = Default::default();
        Self { position, plan, at, answer, retry_after, certificate, access, outcome, bypass }
    }
}

#[cfg(test)]
impl Content {
    /// With no listing, the links are unchanged.
    pub fn of(listing: Option<&Listing>) -> Self {
        let parts =
            Vec::from_iter(listing.map(|listing| Part { child: None, archive: false, listing: listing.clone() }));
        Self { parts, reading: Reading::default(), rendered: Some(false), trusted_cache: false }
    }
}

/// A hash of what overrides the guess at which links are stories. Never 0, which means "not yet read".
fn rules(turn: &Turn, source: &Source, shapes: &Shapes) -> u64 {
    let named = shapes.shapeless.last().filter(|_| source.channel == Channel::Category).map_or(0, |key| key.0 as u64);
    let pattern = turn.site().article_pattern.as_ref().map_or("", |pattern| pattern.as_str());
    let settings = format!("{}\0{pattern}", source.selector.as_deref().unwrap_or_default());
    xxhash_rust::xxh3::xxh3_64_with_seed(settings.as_bytes(), named) | 1
}

/// Equal for two answers with the same listing and the same access.
fn fingerprint(Visit { response, parsed, .. }: &Visit, is_page: bool) -> Option<u64> {
    let robots: Vec<_> = response.headers_named("x-robots-tag").collect();
    let head = format!("{} {} {}", response.status, response.redirects.len(), robots.join("\n"));
    Some(xxhash_rust::xxh3::xxh3_64_with_seed(head.as_bytes(), parsed.fingerprint(is_page)?))
}

/// The answer to a source's own address.
struct Received<'a> {
    visit: Visit<'a>,
    /// Absent for a 304 and for an error.
    digest: Option<u64>,
    fingerprint: Option<u64>,
    /// Absent for a 304, and for an answer with the last one's links.
    access: Option<&'a PageAccess>,
}

/// A poll in progress.
struct Poller<'a> {
    turn: &'a Turn,
    plan: &'a Plan,
    mode: Mode,
    /// The longest rest that its answers have asked for, those of an index's children too.
    asked_rest: Mutex<Option<Span>>,
}

pub async fn poll(turn: &Turn, plan: Plan) -> Poll {
    let poll = poll_safely(turn, &plan, Mode::Conditional).await;
    Poll { plan: Some(Box::new(plan)), ..poll }
}

/// Asks past the cache. If that brings other links, asks the ordinary way without validators too,
/// since only they may have been in the way.
pub async fn second_opinion(turn: &Turn, mut poll: Poll) -> Poll {
    let Some(plan) = poll.plan.take() else { return poll };
    let bypass = poll_safely(turn, &plan, Mode::PastTheCache).await;
    if let Ok(ordinary) = &poll.outcome
        && ordinary.trusted_cache
        && !bypass.outcome.as_ref().is_ok_and(|origin| {
            origin.reading.fingerprint.is_some() && origin.reading.fingerprint == ordinary.reading.fingerprint
        })
    {
        let whole = poll_safely(turn, &plan, Mode::Whole).await;
        if !whole.failure().is_some_and(Failure::is_local) {
            poll = whole;
        }
    }
    Poll { plan: Some(plan), bypass: Some(Box::new(bypass)), ..poll }
}

async fn poll_safely(turn: &Turn, plan: &Plan, mode: Mode) -> Poll {
    contain(turn, plan.position, poll_once(turn, plan, mode)).await
}

/// A panic becomes that source's failure.
pub async fn contain(turn: &Turn, position: usize, poll: impl Future<Output = Poll>) -> Poll {
    let polled = AssertUnwindSafe(poll).catch_unwind().await;
    polled.unwrap_or_else(|_| Poll::new(position, turn.clock.now(), Err(Failure::Unreadable(visit::crashed()))))
}

async fn poll_once(turn: &Turn, plan: &Plan, mode: Mode) -> Poll {
    let (site, clock) = (turn.site(), &turn.clock);
    let (source, reading, now) = (&site.sources[plan.position], &plan.reading, clock.now());
    let read_lately =
        reading.read_whole.is_some_and(|time| (now - READ_WHOLE_EVERY.max(site.interval * 6)..=now).contains(&time));
    let may_trust = read_lately && !reading.validators_lie && reading.rules == rules(turn, source, &plan.shapes);
    let mode = if mode == Mode::Conditional && !may_trust { Mode::Whole } else { mode };
    let poller = Poller { turn, plan, mode, asked_rest: Mutex::default() };
    let response = match poller.get(&source.url, &reading.validators).await {
        Ok(response) => response,
        Err(failure) => return Poll::new(plan.position, clock.now(), Err(failure)),
    };
    let at = clock.now();
    let host = response.url.host_str().unwrap_or_default();
    let certificate = response.certificate.map(|validity| Certificate {
        host: host.into(),
        starts: Some(validity.starts),
        ends: validity.ends,
    });
    let visit = Visit::of(&response, Some(site));
    let digest = response.is_success().then(|| read::digest(&response));
    let is_repeat = mode == Mode::Conditional && digest.is_some() && digest == reading.digest;
    let is_page = source.channel == Channel::Category;
    let fingerprint = if digest.is_some() && !is_repeat { fingerprint(&visit, is_page) } else { None };
    let same_links = mode == Mode::Conditional && fingerprint.is_some() && fingerprint == reading.fingerprint;
    let access = (response.status != 304 && !is_repeat && !same_links).then(|| visit.access());
    let answer = Some(Answer { firewall: access.as_ref().and_then(|access| access.firewall), ..Answer::of(&response) });
    let outcome = poller.content(&Received { visit, digest, fingerprint, access: access.as_ref() }, at).await;
    let asked_rest = poller.asked_rest.into_inner().unwrap_or_else(PoisonError::into_inner);
    let retry_after = if outcome.is_err() { asked_rest } else { None };
    Poll { answer, retry_after, certificate, access, ..Poll::new(plan.position, clock.now(), outcome) }
}

impl Poller<'_> {
    fn source(&self) -> &Source {
        &self.turn.site().sources[self.plan.position]
    }

    async fn get(&self, url: &url::Url, validators: &Validators) -> Result<Response, Failure> {
        let request = Request {
            validators: (self.mode == Mode::Conditional).then_some(validators),
            bypass_cache: self.mode == Mode::PastTheCache,
            ..Request::new(url, Some(self.turn.site()))
        };
        let response = self.turn.fetcher.get(request).await.map_err(Failure::Fetch)?;
        let mut asked_rest = self.asked_rest.lock().unwrap_or_else(PoisonError::into_inner);
        *asked_rest = asked_rest.max(response.asked_rest(self.turn.clock.now()));
        Ok(response)
    }

    async fn content(&self, received: &Received<'_>, now: Time) -> Result<Content, Failure> {
        let &Received { ref visit, digest, fingerprint, access } = received;
        let response = visit.response;
        let mut reading = self.plan.reading.clone();
        let rules = rules(self.turn, self.source(), &self.plan.shapes);
        let is_page = self.source().channel == Channel::Category;
        let trusted_cache = self.mode == Mode::Conditional;
        // A CMS may answer the unknown parameter of a request past the cache with its front page.
        let is_challenge = access.is_some_and(|access| access.firewall.is_some());
        if is_page && response.status < 400 && !is_challenge && self.mode != Mode::PastTheCache {
            vet::redirected(&self.source().url, &response.redirects, self.turn.site()).map_or(Ok(()), Err)?;
        }
        if access.is_none() && reading.rules == rules {
            if digest.is_some() {
                reading.validators = response.validators();
                reading.digest = digest;
            }
            return Ok(Content { parts: Vec::new(), reading, rendered: digest.map(|_| false), trusted_cache });
        }
        reading.rules = rules;
        if self.mode != Mode::Conditional {
            reading.read_whole = Some(now);
        }
        let mut listing = self.read(visit);
        let mut rendered = false;
        if is_page
            && access.is_some_and(|access| access.scripted && access.login.is_none())
            && lacks_own_links(&listing)
        {
            let from_browser = self.render(visit).await.filter(|from_browser| has_more(from_browser, &listing));
            rendered = from_browser.is_some();
            listing = from_browser.map_or(listing, Ok);
        }
        let walled = access.is_some_and(|access| access.login.is_some()) && lacks_own_links(&listing);
        let listing = listing?;
        // Neither a script's shell nor an index need change when the stories behind it do.
        let stands_alone = !rendered && listing.format != Format::SitemapIndex;
        reading.validators = if stands_alone { response.validators() } else { Validators::default() };
        let is_telling = stands_alone && !walled && is_page == (listing.format == Format::Page);
        (reading.digest, reading.fingerprint) = if is_telling { (digest, fingerprint) } else { (None, None) };
        self.vet(&listing, &response.url, &mut reading).await?;
        reading.newest_news = listing.links.iter().filter(|link| link.news).filter_map(|link| link.published).max();
        if names::needs_name(self.source()) && !walled {
            reading.title = listing.title.clone();
        }
        let (parts, trusted_cache) = match listing.format {
            Format::SitemapIndex => {
                (index::follow(self, &response.url, &listing, &mut reading, now).await?, trusted_cache)
            }
            _ => (vec![Part { child: None, archive: false, listing }], false),
        };
        Ok(Content { parts, reading, rendered: (!walled).then_some(rendered), trusted_cache })
    }

    /// Reads an answer as this source's listing.
    fn read(&self, visit: &Visit) -> Result<Listing, Failure> {
        visit.listing(Some(self.source()), Some(&self.plan.shapes))
    }

    async fn render(&self, visit: &Visit<'_>) -> Option<Listing> {
        if !self.turn.renderer.available() {
            return None;
        }
        let shown = visit.render(&self.turn.renderer).await;
        let shown = shown.inspect_err(|error| tracing::warn!("cannot render {}: {error}", self.source().url)).ok()?;
        self.read(&Visit::of(&shown.page, visit.site)).ok()
    }
}

fn lacks_own_links(listing: &Result<Listing, Failure>) -> bool {
    match listing {
        Ok(listing) => listing.format == Format::Page && listing.blocks.iter().all(|block| block.aside),
        Err(failure) => *failure == Failure::Unreadable(Unreadable::NoLinks),
    }
}

fn has_more(rendered: &Listing, raw: &Result<Listing, Failure>) -> bool {
    raw.as_ref()
        .map_or(true, |raw| rendered.links.len() > raw.links.len() && rendered.blocks.iter().any(|block| !block.aside))
}
