//! The Search Console job: asks whether new stories are indexed, and reads clicks and sitemaps.

mod sample;
mod verdict;

use std::sync::OnceLock;

use anyhow::Result;
use futures_util::future::{BoxFuture, join_all};
use url::Url;

use super::evidence::EngineEvidence;
use super::google::{GoogleClient, GoogleRefusal};
use super::state::ConsoleState;
use super::trouble::{EngineError, EngineTrouble};
use crate::config::{Config, Site};
use crate::core::{Job, Span, Time, plain};
use crate::job::{Outcome, SideJob, Turn};

/// Properties are seldom added, and a lost one shows at once as a refusal.
const PROPERTY_KEPT: Span = Span::days(1);
/// Google adds a day's figures once a day, at no fixed hour.
const FIGURES_KEPT: Span = Span::hours(6);
/// An inspection can take five seconds and more.
const AT_ONCE: usize = 4;

#[derive(Default)]
pub struct SearchConsoleJob {
    client: OnceLock<GoogleClient>,
}

impl<E: From<EngineEvidence>> SideJob<E> for SearchConsoleJob {
    fn job(&self) -> Job {
        Job::SearchConsole
    }

    fn serves(&self, config: &Config, _: &Site) -> bool {
        config.search_console.is_some()
    }

    fn run<'a>(&'a self, turn: &'a Turn) -> BoxFuture<'a, Result<Option<Outcome<E>>>> {
        Box::pin(async move {
            let Some(settings) = &turn.config.search_console else { return Ok(None) };
            let client = self.client.get_or_init(|| GoogleClient::new(settings, turn.fetcher.clone()));
            let (id, now) = (turn.id, turn.clock.now());
            let stored: ConsoleState = turn.store.with(move |store| store.site_state(id)).await?;
            let mut work =
                ConsoleTurn { turn, client, budget: settings.inspections_per_day, state: stored.clone(), now };
            let answered = work.ask().await?;
            let (mut state, own) = (work.state, turn.clone());
            if !answered && state == stored {
                return Ok(None);
            }
            let verdict = turn.store.with(move |store| {
                store.write(|| {
                    let verdict = answered.then(|| verdict::of_site(store, &own, &mut state.usual, now));
                    store.save_site_state(id, &state)?;
                    if let Some(traffic) = state.traffic.take().filter(|traffic| !traffic.read.days.is_empty()) {
                        store.add_traffic(id, traffic.read, now - own.config.retention)?;
                    }
                    Ok(verdict.transpose()?.flatten())
                })
            });
            Ok(Some(Outcome::of(verdict.await?)))
        })
    }
}

/// One site's turn.
struct ConsoleTurn<'a> {
    turn: &'a Turn,
    client: &'a GoogleClient,
    budget: u32,
    state: ConsoleState,
    now: Time,
}

/// A time in the future shows a clock that was set back.
fn is_fresh(since: Time, kept: Span, now: Time) -> bool {
    (since..since + kept).contains(&now)
}

fn is_pausing(trouble: Option<&EngineTrouble>, now: Time) -> bool {
    trouble.is_some_and(|trouble| trouble.is_pausing(now))
}

impl ConsoleTurn<'_> {
    /// Does what is due. Returns whether Google gave a verdict on any story.
    async fn ask(&mut self) -> Result<bool> {
        let now = self.now;
        let began = *self.state.began.insert(self.state.began.map_or(now, |began| began.min(now)));
        if is_pausing(self.state.trouble.as_ref(), now) {
            return Ok(false);
        }
        let Some(property) = self.property().await? else { return Ok(false) };
        let answered = self.inspect(&property, began).await?;
        let is_read = self.state.figures_read.is_some_and(|at| is_fresh(at, FIGURES_KEPT, now));
        if !is_read && self.state.trouble.is_none() && !is_pausing(self.state.figures_trouble.as_ref(), now) {
            let failed = self.read_figures(&property).await.err();
            self.state.figures_trouble =
                failed.map(|refusal| self.trouble(self.state.figures_trouble.as_ref(), refusal));
        }
        Ok(answered)
    }

    fn trouble(&self, earlier: Option<&EngineTrouble>, refusal: GoogleRefusal) -> EngineTrouble {
        if earlier.is_none() {
            let site = plain::clean(&self.turn.site().name);
            tracing::warn!("{site}: Search Console cannot be asked; see `newsmon status`");
        }
        EngineTrouble::after(earlier, refusal.error, refusal.wait, self.turn.clock.now())
    }

    fn note_refusal(&mut self, refusal: GoogleRefusal) {
        if matches!(refusal.error, EngineError::Denied { .. }) {
            self.state.property_found = None;
        }
        self.state.trouble = Some(self.trouble(self.state.trouble.as_ref(), refusal));
    }

    async fn property(&mut self) -> Result<Option<String>> {
        let (site, id, now) = (self.turn.site(), self.turn.id, self.now);
        let found = self.state.property_found.as_ref();
        if found.is_some_and(|(at, setting)| is_fresh(*at, PROPERTY_KEPT, now) && *setting == site.property) {
            return Ok(self.state.property.clone());
        }
        let stories = self.turn.store.with(move |store| store.newest_addresses(id)).await?;
        let stories: Vec<Url> = stories.iter().filter_map(|url| url.parse().ok()).collect();
        match self.client.property(site, &stories).await {
            Ok(property) => {
                if self.state.property.as_ref() != Some(&property) {
                    self.state.figures_read = None;
                    self.state.traffic = None;
                    self.state.sitemaps = None;
                }
                // A refusal to inspect is over only when an inspection succeeds.
                self.state.trouble.take_if(|it| !matches!(it.error, EngineError::Denied { .. } | EngineError::Quota));
                self.state.property = Some(property);
                self.state.property_found = Some((now, site.property.clone()));
                Ok(self.state.property.clone())
            }
            Err(refusal) => {
                self.note_refusal(refusal);
                Ok(None)
            }
        }
    }

    /// The first story goes alone, so that an API that is down costs one inspection.
    async fn inspect(&mut self, property: &str, began: Time) -> Result<bool> {
        let (store, clock) = (&self.turn.store, &self.turn.clock);
        let sample = sample::Sample { site: self.turn.id, property: property.into(), budget: self.budget };
        let (own, now) = (sample.clone(), self.now);
        let mut due = store.with(move |store| own.due(store, began, now)).await?;
        let (mut answered, mut refusal, mut at_once) = (false, None, 1);
        while !due.is_empty() && refusal.as_ref().is_none_or(GoogleRefusal::is_particular) {
            let (own, wanted, now) = (sample.clone(), at_once.min(due.len()), clock.now());
            let allowed = store.with(move |store| own.spend(store, wanted, now)).await?;
            if allowed == 0 {
                break;
            }
            let stories: Vec<_> = due.drain(..allowed).collect();
            let answers = join_all(stories.iter().map(|story| self.client.inspect(property, &story.url))).await;
            answered |= answers.iter().any(Result::is_ok);
            let refusals = answers.iter().filter_map(|answer| answer.clone().err());
            refusal = refusals.chain(refusal).min_by_key(GoogleRefusal::is_particular);
            let now = clock.now();
            store.with(move |store| sample::record(store, stories.into_iter().zip(answers), now)).await?;
            at_once = AT_ONCE;
        }
        if answered {
            self.state.trouble = None;
        }
        if let Some(refusal) = refusal.filter(|refusal| !answered || !refusal.is_particular()) {
            self.note_refusal(refusal);
        }
        Ok(answered)
    }

    async fn read_figures(&mut self, property: &str) -> Result<(), GoogleRefusal> {
        self.state.sitemaps = Some(self.client.sitemaps(property).await?);
        self.state.traffic = self.client.traffic(property, self.now).await?;
        self.state.figures_read = Some(self.now);
        Ok(())
    }
}
