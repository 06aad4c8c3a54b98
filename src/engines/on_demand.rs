//! Asking Google when a person does, for `explain` and `test-google`.

use url::Url;

use super::google::{GoogleClient, covers};
use super::trouble::EngineError;
use super::types::IndexStatus;
use crate::config::{Config, Site};
use crate::core::{Span, StoryId, Time};
use crate::fetch::Fetcher;
use crate::store::Store;

/// An answer that a story is missing is good for this long.
const STILL_GOOD: Span = Span::minutes(10);

/// The steps of one question to Google.
pub struct Inquiry {
    client: GoogleClient,
    budget: u32,
    /// Absent before the first poll, and for a user who may only read the database. Google is asked all the same.
    store: Option<Store>,
    now: Time,
}

impl Inquiry {
    /// Absent while Search Console is not configured.
    pub fn new(config: &Config, fetcher: &Fetcher, now: Time) -> Option<Self> {
        let settings = config.search_console.as_ref()?;
        let store = config.database.exists().then(|| Store::open(&config.database).ok()).flatten();
        Some(Self {
            client: GoogleClient::new(settings, fetcher.clone()),
            budget: settings.inspections_per_day,
            store,
            now,
        })
    }

    /// Gives the service account's address.
    pub fn check_key(&self) -> Result<String, EngineError> {
        self.client.check_key()
    }

    pub async fn sign_in(&self) -> Result<(), EngineError> {
        self.client.sign_in().await.map(drop).map_err(|refusal| refusal.error)
    }

    /// The site's property, and an address within it: the newest story's, or else the home page's.
    pub async fn property(&self, site: &Site) -> Result<(String, Url), EngineError> {
        let stored = |store: &Store| store.newest_addresses(store.site_id(&site.name).ok()??).ok();
        let stories = self.store.as_ref().and_then(stored).unwrap_or_default();
        let stories: Vec<Url> = stories.iter().filter_map(|url| url.parse().ok()).collect();
        let property = self.client.property(site, &stories).await.map_err(|refusal| refusal.error)?;
        let within = stories.into_iter().find(|url| covers(&property, url));
        Ok((property, within.unwrap_or_else(|| site.url.clone())))
    }

    /// Counts against the budget, but need not wait for its even flow. The answer about a known `story` is stored.
    pub async fn inspect(&self, property: &str, url: &Url, story: Option<StoryId>) -> Result<IndexStatus, EngineError> {
        let spend = |store: &Store| {
            let has_room = store.inspections_spent(property, self.now)?.len() < self.budget as usize;
            store.spend_inspections(property, has_room.into(), self.now).map(|()| has_room)
        };
        if self.write(spend) == Some(false) {
            return Err(EngineError::BudgetSpent);
        }
        let answer = self.client.inspect(property, url).await.map_err(|refusal| refusal.error)?;
        let stored = story.and_then(|id| self.write(|store| store.add_inspection(id, answer.clone(), self.now)));
        Ok(stored.unwrap_or_else(|| IndexStatus::after(None, answer, self.now)))
    }

    fn write<T>(&self, work: impl FnOnce(&Store) -> anyhow::Result<T>) -> Option<T> {
        self.store.as_ref().and_then(|store| store.write(|| work(store)).ok())
    }
}

/// Google's verdict on one address: the `stored` one while that is good, and else a new one.
pub async fn ask_at_once(
    config: &Config,
    site: &Site,
    fetcher: &Fetcher,
    url: &Url,
    story: Option<StoryId>,
    stored: Option<IndexStatus>,
    now: Time,
) -> Result<Option<IndexStatus>, EngineError> {
    if stored.as_ref().is_some_and(|status| status.is_indexed() || now - status.checked < STILL_GOOD) {
        return Ok(stored);
    }
    let Some(inquiry) = Inquiry::new(config, fetcher, now) else { return Ok(stored) };
    let (property, _) = inquiry.property(site).await?;
    if !covers(&property, url) {
        return Err(EngineError::OtherProperty { property, site: url.to_string() });
    }
    inquiry.inspect(&property, url, story).await.map(Some)
}
