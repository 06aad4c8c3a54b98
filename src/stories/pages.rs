//! One fetch of a story's own page.

use url::Url;

use crate::core::response::{FetchError, Redirect};
use crate::core::{ArticleId, Span};
use crate::read::access::PageAccess;
use crate::read::story_page::ArticlePage;
use crate::urls::Key;

/// A page that is to be checked.
#[derive(Clone, Debug)]
pub struct Target {
    pub url: Url,
    /// The key under which its link was met, which may lack parameters that `url` has.
    pub key: Key,
    /// Absent for an article that this round has only just met.
    pub article: Option<ArticleId>,
    /// False when the question is only whether it has moved or gone.
    pub first: bool,
}

#[derive(Clone, Debug)]
pub struct PageCheck {
    pub target: Target,
    /// Absent when no answer came.
    pub access: Option<PageAccess>,
    /// Why no answer came. Absent too when the round stopped waiting, which may be our own rate limit's doing.
    pub error: Option<FetchError>,
    pub redirects: Vec<Redirect>,
    /// The rest that a refusal asked for.
    pub retry_after: Option<Span>,
    /// Empty after an error status, and behind a login.
    pub page: ArticlePage,
}

impl Target {
    /// Whether `url` is only another spelling of its address.
    pub fn is_at(&self, url: &Url) -> bool {
        [self.key, Key::of(&self.url)].contains(&Key::of(url))
    }
}

impl PageCheck {
    pub fn unanswered(target: Target, error: Option<FetchError>) -> Self {
        Self { target, access: None, error, redirects: Vec::new(), retry_after: None, page: ArticlePage::default() }
    }

    /// The server has had enough requests for now. Any other refusal may be this one page's.
    pub fn is_throttled(&self) -> bool {
        self.retry_after.is_some() && self.access.as_ref().is_some_and(|access| access.status == 429)
    }

    pub fn is_success(&self) -> bool {
        self.access.as_ref().is_some_and(PageAccess::is_success)
    }
}
