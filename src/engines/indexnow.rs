//! The IndexNow job: tells Naver, Bing and others of each new story, and again of a corrected one.

use std::collections::BTreeMap;

use anyhow::Result;
use futures_util::future::BoxFuture;
use serde_json::json;
use url::Url;
use xxhash_rust::xxh3::xxh3_64;

use super::google::GoogleRefusal;
use super::state::IndexNowState;
use super::trouble::{EngineError, EngineTrouble};
use super::types::Submission;
use crate::config::{self, Config, Site};
use crate::core::plain::clean;
use crate::core::{Job, Span, StoryId, Time};
use crate::fetch::Request;
use crate::job::{Outcome, SideJob, Turn};

/// A story that could not be sent in this time is no longer news.
const QUEUE_KEPT: Span = Span::days(3);
/// A live blog's headline may change every few minutes, and engines take repeats for spam.
const SENT_AGAIN_AFTER: Span = Span::hours(1);
const KEY_TRUSTED: Span = Span::days(1);
/// The pause after a turn that could not record its end, as on a disk that is nearly full.
const AFTER_UNFINISHED: Span = Span::minutes(15);
/// The protocol's limit.
const MOST_URLS: usize = 10_000;

#[derive(Default)]
pub struct IndexNowJob {}

impl<E> SideJob<E> for IndexNowJob {
    fn job(&self) -> Job {
        Job::IndexNow
    }

    fn serves(&self, _: &Config, site: &Site) -> bool {
        site.indexnow.is_some()
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(async move {
            let Some(settings) = &turn.site().indexnow else { return Ok(None) };
            let (id, now) = (turn.id, turn.clock.now());
            let stored: IndexNowState = turn.store.with(move |store| store.site_state(id)).await?;
            if stored.unfinished.is_some_and(|at| (at..at + AFTER_UNFINISHED).contains(&now)) {
                return Ok(None);
            }
            let _sending = turn.sending.begin().await;
            let mut work =
                IndexNowTurn { turn, settings, state: IndexNowState { unfinished: None, ..stored.clone() }, now };
            work.send_all().await?;
            let mut state = work.state;
            if state.unfinished.take().is_none() && state == stored {
                return Ok(None);
            }
            turn.store.with(move |store| store.save_site_state(id, &state)).await?;
            Ok(Some(Outcome::without_verdicts()))
        })
    }
}

/// One site's turn.
struct IndexNowTurn<'a> {
    turn: &'a Turn,
    settings: &'a config::IndexNow,
    state: IndexNowState,
    now: Time,
}

type Stories = Vec<(StoryId, Url)>;

impl IndexNowTurn<'_> {
    async fn send_all(&mut self) -> Result<()> {
        let settings = xxh3_64(format!("{} {}", self.settings.key, self.settings.url).as_bytes());
        let (began, is_new) = (self.state.began.unwrap_or(self.now), self.state.settings != settings);
        if is_new {
            self.state = IndexNowState { began: Some(began), settings, ..IndexNowState::default() };
        }
        let mut queue = self.queue(began).await?;
        let mut waiting = 0;
        if is_new && queue.is_empty() {
            // A missing key file is then known before the first story.
            queue.insert(root(&self.turn.site().url), Vec::new());
        }
        // With nothing to send, a key file can still be tried again; the engine's own answer cannot.
        for (root, trouble) in &self.state.troubles {
            if let (Ok(root), EngineError::KeyNotServed { .. }) = (root.parse(), &trouble.error) {
                queue.entry(root).or_default();
            }
        }
        self.state.troubles.retain(|_, trouble| self.now - trouble.retry < QUEUE_KEPT);
        for (root, mut stories) in queue {
            let count = stories.len();
            stories.truncate(MOST_URLS);
            waiting += count - self.send_host(&root, stories).await?;
        }
        self.state.waiting = waiting as u32;
        Ok(())
    }

    /// By the root of each of the site's hosts.
    async fn queue(&self, began: Time) -> Result<BTreeMap<Url, Stories>> {
        let (id, from, rested) = (self.turn.id, began.max(self.now - QUEUE_KEPT), self.now - SENT_AGAIN_AFTER);
        let mut queue = BTreeMap::<_, Stories>::new();
        for (story, url) in self.turn.store.with(move |store| store.unsent_stories(id, from, rested)).await? {
            if let Some(url) = url.parse().ok().filter(|url| self.turn.site().may_visit(url)) {
                queue.entry(root(&url)).or_default().push((story, url));
            }
        }
        Ok(queue)
    }

    /// Returns how many of the stories have left the queue.
    async fn send_host(&mut self, root: &Url, stories: Stories) -> Result<usize> {
        let (name, now) = (root.as_str(), self.now);
        if self.state.troubles.get(name).is_some_and(|trouble| trouble.is_pausing(now)) {
            return Ok(0);
        }
        // Writing first proves that the answer can be recorded.
        self.state.unfinished = Some(now);
        let (id, state) = (self.turn.id, self.state.clone());
        self.turn.store.with(move |store| store.save_site_state(id, &state)).await?;

        let (final_status, refusal) = match self.check_key(root).await {
            Err(refusal) => (None, Some(refusal)),
            Ok(()) if stories.is_empty() => (None, None),
            Ok(()) => self.post(root, &stories).await,
        };
        let earlier = self.state.troubles.remove(name);
        if let Some(GoogleRefusal { error, wait }) = refusal {
            if earlier.is_none() {
                tracing::warn!("{}: IndexNow has trouble; see `newsmon status`", clean(&self.turn.site().name));
            }
            self.state.troubles.insert(name.into(), EngineTrouble::after(earlier.as_ref(), error, wait, now));
        }
        let Some(status) = final_status else { return Ok(0) };
        let (count, submission) = (stories.len(), Submission { at: self.turn.clock.now(), status });
        let record = self.turn.store.with(move |store| {
            store.write(|| stories.iter().try_for_each(|(story, _)| store.add_submission(id, *story, submission)))
        });
        record.await.map(|()| count)
    }

    fn key_file(&self, root: &Url) -> Url {
        let mut file = root.clone();
        file.set_path(&format!("{}.txt", self.settings.key));
        file
    }

    /// The engine answers 202 before it has checked the key, so a wrong one would lose stories unnoticed.
    async fn check_key(&mut self, root: &Url) -> Result<(), GoogleRefusal> {
        if self.state.key_checked.get(root.as_str()).is_some_and(|at| (*at..*at + KEY_TRUSTED).contains(&self.now)) {
            return Ok(());
        }
        let file = self.key_file(root);
        let response = self.turn.fetcher.get(Request::new(&file, Some(self.turn.site()))).await.ok();
        let holds_key = |body| String::from_utf8_lossy(body).trim_start_matches('\u{feff}').trim() == self.settings.key;
        if !response.as_ref().is_some_and(|response| response.is_success() && holds_key(&response.body)) {
            return Err(EngineError::KeyNotServed { host: host(root), status: response.map(|it| it.status) }.into());
        }
        self.state.key_checked.insert(root.to_string(), self.now);
        Ok(())
    }

    /// The status, if sending these stories again would be wrong, and what went wrong, if anything.
    async fn post(&mut self, root: &Url, stories: &Stories) -> (Option<u16>, Option<GoogleRefusal>) {
        let config::IndexNow { key, url } = self.settings;
        let urls: Vec<_> = stories.iter().map(|(_, url)| url).collect();
        let body = json!({"host": host(root), "key": key, "keyLocation": self.key_file(root), "urlList": urls});
        let posted =
            self.turn.fetcher.post(url, &[("content-type", "application/json; charset=utf-8")], body.to_string());
        let response = match posted.await {
            Ok(response) => response,
            Err(error) => return (None, Some(GoogleRefusal::no_answer(url, error))),
        };
        let (status, host) = (response.status, host(root));
        let (is_final, error) = match status {
            200..300 => return (Some(status), None),
            400 | 422 => (true, EngineError::UrlsRejected { host, status }),
            403 => {
                self.state.key_checked.remove(root.as_str());
                (false, EngineError::KeyRejected { host })
            }
            _ => (false, EngineError::Status { status, message: String::new() }),
        };
        (is_final.then_some(status), Some(GoogleRefusal { error, wait: response.retry_after(self.now) }))
    }
}

fn root(url: &Url) -> Url {
    url.join("/").unwrap_or_else(|_| url.clone())
}

fn host(url: &Url) -> String {
    url.host_str().unwrap_or_default().into()
}
