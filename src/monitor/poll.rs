//! One poll: one fetch of one source, and what is read from it.

mod index;
mod vet;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError};

use super::site::Watch;
use crate::config::Source;
use crate::core::answer::Answer;
use crate::core::response::{Response, Validators};
use crate::core::{Channel, Span, Time};
use crate::fetch::Request;
use crate::fetch::browser::Rendered;
use crate::read::access::PageAccess;
use crate::read::listing::{Format, Listing, Shapes, Unreadable};
use crate::read::{self, Document, Hints, Parsed};
use crate::sources;
use crate::sources::failure::Failure;
use crate::sources::state::{Certificate, Reading};
use crate::urls::FileKey;

/// Some servers answer 304 whatever has changed, so validators are left out this often.
const READ_WHOLE_EVERY: Span = Span::minutes(30);
/// A larger body is read off the async threads.
const LARGE: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Conditional,
    Whole,
    PastTheCache,
}

/// What a poll needs of history.
#[derive(Clone)]
pub struct Plan {
    /// The source's position in its site.
    pub source: usize,
    pub reading: Reading,
    pub shapes: Arc<Shapes>,
}

pub struct Poll {
    pub plan: Plan,
    pub at: Time,
    pub answer: Option<Answer>,
    pub retry_after: Option<Span>,
    pub certificate: Option<Certificate>,
    /// Absent for a 304 or a repeat of the last answer, and when no answer came.
    pub access: Option<PageAccess>,
    pub outcome: Result<Content, Failure>,
    /// The one request past the cache, made when the source looks stale.
    pub bypass: Option<Box<Poll>>,
}

pub struct Content {
    /// The documents that were read: none if the links are unchanged, and the changed children of an index.
    pub parts: Vec<Part>,
    /// To be stored with the links.
    pub reading: Reading,
    /// Its links came only from rendering. Absent for a 304, and for a login with only side boxes.
    pub rendered: Option<bool>,
    /// Some document was taken as unchanged without being read in full.
    pub trusted_cache: bool,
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

    /// A poll that ended with no answer to show.
    pub fn failed(plan: Plan, at: Time, failure: Failure) -> Self {
        Self {
            plan,
            at,
            answer: None,
            retry_after: None,
            certificate: None,
            access: None,
            outcome: Err(failure),
            bypass: None,
        }
    }
}

/// A hash of the settings that decide which links are articles. Never 0, which means "not yet read".
pub fn rules(watch: &Watch, source: &Source) -> u64 {
    let pattern = watch.site().article_pattern.as_ref().map_or("", |pattern| pattern.as_str());
    xxhash_rust::xxh3::xxh3_64(format!("{}\0{pattern}", source.selector.as_deref().unwrap_or_default()).as_bytes()) | 1
}

pub fn crashed() -> Failure {
    Failure::Unreadable(Unreadable::Malformed("newsmon failed while reading it; please report this as a bug".into()))
}

/// The answer to a source's own address.
struct Received<'a> {
    response: &'a Response,
    parsed: Parsed<'a>,
    /// Absent for a 304 and for an error.
    digest: Option<u64>,
    /// Absent for a 304, and for a repeat of the last answer.
    access: Option<&'a PageAccess>,
}

/// A poll in progress.
pub struct Poller<'a> {
    pub watch: &'a Watch,
    pub plan: &'a Plan,
    pub mode: Mode,
    /// The longest rest that its answers have asked for, those of an index's children too.
    asked_rest: Mutex<Option<Span>>,
}

pub async fn poll(watch: &Watch, plan: Plan, mode: Mode) -> Poll {
    let (site, clock) = (watch.site(), &watch.tools.clock);
    let (source, reading, now) = (&site.sources[plan.source], &plan.reading, clock.now());
    let read_lately =
        reading.read_whole.is_some_and(|time| (now - READ_WHOLE_EVERY.max(site.interval * 6)..=now).contains(&time));
    let may_trust = read_lately && !reading.validators_lie && reading.rules == rules(watch, source);
    let mode = if mode == Mode::Conditional && !may_trust { Mode::Whole } else { mode };
    let poller = Poller { watch, plan: &plan, mode, asked_rest: Mutex::default() };
    let response = match poller.get(&source.url, &reading.validators).await {
        Ok(response) => response,
        Err(failure) => return Poll::failed(plan, clock.now(), failure),
    };
    let at = clock.now();
    let answer = Some(Answer::of(&response));
    let host = response.url.host_str().unwrap_or_default();
    let certificate = response.certificate.map(|validity| Certificate {
        host: host.into(),
        starts: Some(validity.starts),
        ends: validity.ends,
    });
    let parsed = Parsed::of(Document::of(&response, site.timezone));
    let digest = response.is_success().then(|| read::digest(&response));
    let is_repeat = mode == Mode::Conditional && digest.is_some() && digest == reading.digest;
    let access = (response.status != 304 && !is_repeat).then(|| parsed.access(&response));
    let outcome = poller.content(&Received { response: &response, parsed, digest, access: access.as_ref() }, at).await;
    let asked_rest = poller.asked_rest.into_inner().unwrap_or_else(PoisonError::into_inner);
    let retry_after = if outcome.is_err() { asked_rest } else { None };
    Poll { plan, at: clock.now(), answer, retry_after, certificate, access, outcome, bypass: None }
}

impl Poller<'_> {
    fn source(&self) -> &Source {
        &self.watch.site().sources[self.plan.source]
    }

    pub async fn get(&self, url: &url::Url, validators: &Validators) -> Result<Response, Failure> {
        let request = Request {
            validators: (self.mode == Mode::Conditional).then_some(validators),
            bypass_cache: self.mode == Mode::PastTheCache,
            ..Request::new(url, Some(self.watch.site()))
        };
        let response = self.watch.tools.fetcher.get(request).await.map_err(Failure::Fetch)?;
        let mut asked_rest = self.asked_rest.lock().unwrap_or_else(PoisonError::into_inner);
        *asked_rest = asked_rest.max(response.asked_rest(self.watch.tools.clock.now()));
        Ok(response)
    }

    async fn content(&self, received: &Received<'_>, now: Time) -> Result<Content, Failure> {
        let &Received { response, ref parsed, digest, access } = received;
        let mut reading = self.plan.reading.clone();
        let rules = rules(self.watch, self.source());
        let is_page = self.source().channel == Channel::Category;
        let trusted_cache = self.mode == Mode::Conditional;
        // A CMS may answer the unknown parameter of a request past the cache with its front page.
        if is_page && response.status < 400 && self.mode != Mode::PastTheCache {
            sources::redirected(&self.source().url, &response.redirects, self.watch.site()).map_or(Ok(()), Err)?;
        }
        let fingerprint = digest.and(access).and_then(|_| parsed.fingerprint(is_page));
        let same_links = trusted_cache && fingerprint.is_some() && fingerprint == reading.fingerprint;
        if same_links || (access.is_none() && reading.rules == rules) {
            if digest.is_some() {
                (reading.validators, reading.digest) = (response.validators(), digest);
            }
            return Ok(Content { parts: Vec::new(), reading, rendered: digest.map(|_| false), trusted_cache });
        }
        reading.rules = rules;
        if self.mode != Mode::Conditional {
            reading.read_whole = Some(now);
        }
        let mut listing = self.read(response, parsed);
        let mut rendered = false;
        if is_page
            && access.is_some_and(|access| access.scripted && access.login.is_none())
            && lacks_own_links(&listing)
        {
            let from_browser = self.render(response).await.filter(|from_browser| has_more(from_browser, &listing));
            rendered = from_browser.is_some();
            listing = from_browser.map_or(listing, Ok);
        }
        let walled = access.is_some_and(|access| access.login.is_some()) && lacks_own_links(&listing);
        let listing = listing?;
        // Neither a script's shell nor an index need change when the articles behind it do.
        let stands_alone = !rendered && listing.format != Format::SitemapIndex;
        reading.validators = if stands_alone { response.validators() } else { Validators::default() };
        let is_telling = stands_alone && !walled && is_page == (listing.format == Format::Page);
        (reading.digest, reading.fingerprint) = if is_telling { (digest, fingerprint) } else { (None, None) };
        self.vet(&listing, &response.url, &mut reading).await?;
        if sources::needs_name(self.source()) && !walled {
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
    pub fn read(&self, response: &Response, parsed: &Parsed) -> Result<Listing, Failure> {
        if !response.is_success() {
            return Err(Failure::Status(response.status, parsed.error_page()));
        }
        self.listing(parsed, response.body.len())
    }

    fn listing(&self, parsed: &Parsed, size: usize) -> Result<Listing, Failure> {
        let hints = Hints {
            channel: Some(self.source().channel),
            selector: self.source().selector.as_deref(),
            article_pattern: self.watch.site().article_pattern.as_ref(),
            shapes: Some(&self.plan.shapes),
        };
        let read = || catch_unwind(AssertUnwindSafe(|| parsed.listing(hints)));
        let many_threads =
            tokio::runtime::Handle::current().runtime_flavor() == tokio::runtime::RuntimeFlavor::MultiThread;
        let read = if size > LARGE && many_threads { tokio::task::block_in_place(read) } else { read() };
        read.map_err(|_| crashed())?.map_err(Failure::Unreadable)
    }

    async fn render(&self, response: &Response) -> Option<Listing> {
        let (site, renderer) = (self.watch.site(), &self.watch.tools.renderer);
        if !renderer.available() {
            return None;
        }
        let rendered = renderer.render(&response.url, Some(site)).await;
        let rendered =
            rendered.inspect_err(|error| tracing::warn!("cannot render {}: {error}", self.source().url)).ok()?;
        let content_type = Some(Rendered::CONTENT_TYPE);
        let body = rendered.html.as_bytes();
        let parsed = Parsed::of(Document { url: &rendered.url, content_type, body, zone: site.timezone });
        self.listing(&parsed, body.len()).ok()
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
