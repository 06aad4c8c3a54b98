//! Renders a page in headless Chromium.
//!
//! The browser has no network of its own. Each request it makes is paused, made by newsmon's fetcher
//! and answered from there, so the private-address guard, the site's headers and the limits all hold.

mod process;
mod relay;
mod tab;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use tokio::sync::Semaphore;
use url::Url;

use self::process::Chromium;
use self::relay::Relay;
use super::Fetcher;
use crate::config::{Browser, Http, Site};
use crate::core::FetchError;

/// On top of `http.timeout`: for starting the browser, and for reading the page out of it.
const GRACE: Duration = Duration::from_secs(15);

/// One browser at a time in the whole process, even across a reload of the config.
static TURN: Semaphore = Semaphore::const_new(1);

#[derive(Clone)]
pub struct Renderer {
    setting: Browser,
    http: Http,
    fetcher: Fetcher,
    program: Arc<OnceLock<Option<PathBuf>>>,
}

#[derive(Clone, Debug)]
pub struct Rendered {
    /// Where the page ended up.
    pub url: Url,
    pub html: String,
    /// The scripts and data that it loaded.
    pub resources: Vec<Url>,
}

impl Rendered {
    /// `html` is UTF-8, whatever its meta tags still say.
    pub const CONTENT_TYPE: &str = "text/html; charset=utf-8";
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum RenderError {
    #[error("the config says `browser: off`")]
    Off,
    #[error("Chromium was not found; install it, or set `browser` to its path")]
    NotFound,
    #[error("the browser failed: {0}")]
    Failed(String),
    #[error("the page did not finish rendering within {0} s")]
    TooSlow(u64),
    #[error("the page could not be fetched for rendering: {0}")]
    Fetch(FetchError),
    #[error("the page answered {0} when it was fetched for rendering")]
    Status(u16),
}

impl Renderer {
    /// The browser's requests count toward the limits of `fetcher`.
    pub fn new(browser: &Browser, http: &Http, fetcher: &Fetcher) -> Self {
        Self { setting: browser.clone(), http: http.clone(), fetcher: fetcher.clone(), program: Arc::default() }
    }

    pub fn available(&self) -> bool {
        self.program().is_ok()
    }

    fn program(&self) -> Result<&PathBuf, RenderError> {
        let found = self.program.get_or_init(|| match &self.setting {
            Browser::Off => None,
            Browser::Auto => process::find(),
            Browser::At(path) => Some(path.clone()),
        });
        found.as_ref().ok_or(if self.setting == Browser::Off { RenderError::Off } else { RenderError::NotFound })
    }

    /// Waits its turn first. Dropping the future ends the browser.
    pub async fn render(&self, url: &Url, site: Option<&Site>) -> Result<Rendered, RenderError> {
        let program = self.program()?;
        // A redirect may have led to `url`, so it is trusted only for want of an address that the user typed.
        let fetcher = self.fetcher.exploring(self.fetcher.home.as_deref().unwrap_or(url));
        let _turn = TURN.acquire().await;
        let mut chromium = Chromium::start(program, &self.http.user_agent)?;
        let patience = self.http.timeout.std();
        let rendering = tab::render(&mut chromium, Relay { fetcher: &fetcher, site }, url, patience);
        let outcome = tokio::time::timeout(patience + GRACE, rendering).await;
        chromium.stop().await;
        outcome.unwrap_or(Err(RenderError::TooSlow((patience + GRACE).as_secs())))
    }
}
