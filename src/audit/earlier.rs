//! What earlier audits found, and this one has not. It is fixed only if its place was looked at.

use url::Url;

use super::auditor::Auditor;
use super::rules::story::RUN;
use super::rules::symptoms;
use super::site::side_by_side;
use crate::config::Site;
use crate::core::{Fault, Severity};
use crate::read::robots::robots_url;

pub struct EarlierCause {
    pub fault: Fault,
    pub stories: Vec<Url>,
    /// Sources, their children, robots.txt files and scripts.
    pub files: Vec<Url>,
}

/// How the audit of the newest stories went.
#[derive(Clone, Copy)]
pub struct StorySample {
    pub has_seen_story: bool,
    /// No page has asked for a rest.
    pub may_fetch: bool,
}

impl Auditor<'_> {
    /// Fetches again the stories that have left the sample. Returns the causes that could not be looked at.
    pub async fn look_again(&self, site: &Site, earlier: &[EarlierCause], sample: StorySample) -> Vec<Fault> {
        let is_source = |url: &Url| site.sources.iter().any(|source| source.url == *url);
        let has_seen_all = site.sources.iter().all(|source| self.has_seen(source.url.as_str()));
        // What no source leads to any more is gone.
        let is_settled =
            |url: &Url| self.has_seen(url.as_str()) || (has_seen_all && !is_source(url) && *url != robots_url(url));
        let mut unseen = Vec::new();
        for cause in earlier.iter().filter(|cause| !self.has_found(cause.fault)) {
            let has_seen_stories = self.has_seen_stories(site, cause, sample).await;
            let is_known = self.has_found(cause.fault) || (has_seen_stories && cause.files.iter().all(is_settled));
            if !is_known {
                unseen.push(cause.fault);
            }
        }
        unseen
    }

    async fn has_seen_stories(&self, site: &Site, cause: &EarlierCause, sample: StorySample) -> bool {
        // These are about the newest stories, whichever they are.
        if cause.fault.severity() == Severity::Note || cause.fault == Fault::FewNoindex {
            return cause.stories.is_empty() || sample.has_seen_story;
        }
        let (stories, mut again) = (&cause.stories[..cause.stories.len().min(RUN)], Vec::new());
        for url in stories.iter().filter(|url| sample.may_fetch && !self.has_seen(url.as_str())) {
            again.push((None, self.story(url, None, true).await));
        }
        let found = side_by_side(again.into_iter(), site, self.tools.now).into_iter().flatten();
        // A story that is missing and no longer listed is gone, and its fault with it.
        self.add(found.filter(|finding| finding.fault == cause.fault && !symptoms::is_missing(finding)));
        stories.iter().all(|url| self.has_seen(url.as_str()))
    }
}
