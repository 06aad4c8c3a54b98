//! A story's page: the rules that the monitor applies too, and what takes more requests or a browser.

use url::Url;

use super::auditor::{Auditor, STORY_BYTES};
use super::finding::{Finding, Proof};
use super::rules::findings::{Role, of_rules};
use super::rules::markup::{self, FetchedImage};
use super::rules::story::{self, Viewpoint};
use super::rules::symptoms;
use crate::core::{Crawler, Fault, Response, Severity, Span, Time};
use crate::fetch::{GOOGLE_BYTES, Request};
use crate::read::access::PageAccess;
use crate::read::robots::RobotsAnswer;
use crate::read::story_page::StoryPage;
use crate::read::{Document, Parsed};
use crate::stories::pages::{self, PageCheck, Purpose, Target};
use crate::urls::Key;

/// A script that adds fewer characters adds a widget, not the story.
const STORY_CHARACTERS: usize = 150;
/// HTML with this much prose holds the story already, whatever scripts add.
const WHOLE_STORY: usize = 800;

#[derive(Default)]
pub struct AuditedStory {
    pub findings: Vec<Finding>,
    /// Empty when something else came in its place.
    pub page: StoryPage,
    /// Where the story itself was found.
    pub reached: Option<Url>,
    /// The rest that came with a 429.
    pub throttled_for: Option<Span>,
    /// Present if the answer may be the story.
    pub check: Option<PageCheck>,
}

impl Auditor<'_> {
    /// `listed` is the time that a feed or sitemap gives. `in_depth` also renders it and fetches its images.
    pub async fn story(&self, url: &Url, listed: Option<Time>, in_depth: bool) -> AuditedStory {
        let (response, mut check) = self.check(self.request(url, Role::Story)).await;
        if let Some(site) = self.site {
            check.try_canonical(&self.tools.fetcher, site).await;
        }
        let mut found = story::findings(&check, listed, self.viewpoint());
        let is_the_story = !found
            .iter()
            .any(|it| matches!(it.fault, Fault::LoginWall | Fault::WrongPage | Fault::NotHtml | Fault::SentHome));
        if (is_the_story && check.is_success()) || found.iter().any(symptoms::is_missing) {
            self.note_seen(url);
        }
        found.extend(self.forbidding(url, url).await);
        if check.is_throttled() {
            return AuditedStory { findings: found, throttled_for: check.retry_after, ..AuditedStory::default() };
        }
        let PageCheck { access, page, .. } = check.clone();
        let Some((response, access)) = response.zip(access) else {
            return AuditedStory { findings: found, ..AuditedStory::default() };
        };
        found.extend(self.slowness(url, &response));
        if !is_the_story || !access.is_success() {
            return AuditedStory { findings: found, ..AuditedStory::default() };
        }
        found.extend(self.forbidding_hops(url, &response).await);
        found.extend(self.past_the_limit(url, self.document(&response), page.prose));
        if in_depth && access.scripted && !page.blank {
            self.story_after_scripts(url, &response, &access, page.prose, &mut found).await;
        }
        if in_depth {
            found.extend(markup::image_findings(url, &page.markup, &self.images(&page).await));
        }
        let reached = found.iter().all(|finding| finding.fault != Fault::Diverted).then_some(response.url);
        AuditedStory { findings: found, page, reached, throttled_for: None, check: Some(check) }
    }

    /// Google indexes the page that a phone gets: the story's mobile twin, or else its own address. Returns what
    /// keeps that page out of search, and is not on the other.
    pub async fn on_phone(&self, url: &Url, story: &AuditedStory) -> Vec<Finding> {
        let twin = story.page.mobile_twin.as_ref().filter(|twin| self.site.is_some_and(|site| site.may_visit(twin)));
        let asked = twin.unwrap_or(url);
        let (_, check) = self.check(Request { as_phone: true, ..self.request(asked, Role::Story) }).await;
        if !check.is_conclusive() {
            return Vec::new();
        }
        let mut found = story::findings(&check, None, self.viewpoint());
        found.extend(self.forbidding(check.redirects.last().map_or(asked, |hop| &hop.to), asked).await);
        found.retain(|it| {
            (it.fault.severity() == Severity::Error || it.fault == Fault::SentHome)
                // A twin may be in a format of its own, for an app or for old phones.
                && !(twin.is_some() && it.fault == Fault::NotHtml)
                && story.findings.iter().all(|other| other.fault != it.fault)
        });
        found.extend((!found.is_empty()).then(|| Fault::OnlyOnPhones.at(asked, Proof::None)));
        found
    }

    async fn check(&self, request: Request<'_>) -> (Option<Response>, PageCheck) {
        let url = request.url;
        let target =
            Target { url: url.clone(), key: Key::of(url), story: None, purpose: Purpose::First, tries_canonical: true };
        match self.tools.fetcher.get(request).await {
            Ok(response) => {
                let check = pages::read(target, &response, self.zone(), self.tools.now);
                (Some(response), check)
            }
            Err(error) => (None, PageCheck::unanswered(target, Some(error))),
        }
    }

    fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint { site: self.site, watched: &self.tools.watched, now: self.tools.now }
    }

    async fn images(&self, page: &StoryPage) -> Vec<FetchedImage> {
        let mut images = Vec::new();
        for url in markup::images_to_fetch(&page.markup) {
            let disallowed = match (self.robots(&url).await.as_deref(), Crawler::named("Googlebot-Image")) {
                (Some(RobotsAnswer::Rules(rules)), Some(crawler)) => of_rules(rules, &url, &url, &[crawler]).pop(),
                _ => None,
            };
            let answer = self.tools.fetcher.get(Request::new(&url, self.site)).await;
            images.push(FetchedImage { url, answer, disallowed: disallowed.map(|finding| finding.proof) });
        }
        images
    }

    fn past_the_limit(&self, url: &Url, document: Document, prose: usize) -> Option<Finding> {
        let bytes = document.body.len();
        if bytes <= GOOGLE_BYTES {
            return None;
        }
        let kept = Document { body: &document.body[..GOOGLE_BYTES], ..document };
        let fault = if Parsed::of(kept).prose_length() * 2 < prose { Fault::CutOff } else { Fault::LargePage };
        let size = if bytes < STORY_BYTES {
            Proof::Size { bytes, entries: None }
        } else {
            Proof::quote(format!("≥ {} MiB", STORY_BYTES >> 20))
        };
        Some(Finding { agent: Some("Googlebot"), ..fault.at(url, size) })
    }

    async fn story_after_scripts(
        &self,
        url: &Url,
        response: &Response,
        access: &PageAccess,
        raw: usize,
        found: &mut Vec<Finding>,
    ) {
        let Some(shown) = self.render(url, &self.visit(response), access, Role::Story, found).await else { return };
        let rendered = self.visit(&shown.page).parsed.prose_length();
        if raw < WHOLE_STORY && rendered >= (raw * 2).max(raw + STORY_CHARACTERS) {
            found.push(Fault::TextNeedsScript.at(url, Proof::Characters { raw, rendered }));
            found.extend(self.forbidden_resources(&shown).await);
        }
    }
}
