//! When a followed story is in trouble. No I/O and no clock.

use url::Url;

use super::evidence::StoryTrouble;
use crate::audit::evidence::{Headline, Symptom};
use crate::audit::record::PageRecord;
use crate::audit::rules::symptoms::{self, SECOND_CHECK};
use crate::core::{Span, Time};
use crate::stories::story::{Arrival, Story};

/// A followed story, as it stands after this turn's check.
pub struct Followed {
    pub story: Story,
    /// Without the findings that are accepted.
    pub page: Option<PageRecord>,
    pub listing: Listing,
    /// What the open incident says of it.
    pub told: Option<StoryTrouble>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    /// Some source has it, or it has been pushed off short lists in the ordinary way.
    Listed,
    Never,
    /// A sitemap had it, and now no source does.
    Dropped,
}

/// News sitemaps keep a story for two days.
const LISTED_FOR: Span = Span::days(2);

impl Followed {
    /// `allowance` is how long the promptest source may take to list a story.
    pub fn trouble(&self, allowance: Span, now: Time) -> Option<StoryTrouble> {
        let Self { story, page, listing, told } = self;
        let headline = Headline::new(story.id, Url::parse(&story.url).ok()?, story.title.as_deref(), story.first_seen);
        let trouble = |since, finding| Some(StoryTrouble { story: headline.clone(), since, finding });
        if let Some(page) = page
            && let Some((finding, since)) = page.findings.first().zip(page.faulty_since)
        {
            // A robots rule is no accident of the moment, as an error may be.
            let is_rule = symptoms::of(finding).is_none_or(|symptom| symptom == Symptom::Hidden);
            if is_rule || told.is_some() || page.checked - since >= SECOND_CHECK {
                return trouble(since, Some(finding.clone()));
            }
        }
        // No list need hold an old story, but one that was told of as unlisted does not recover by growing old.
        let was_told = told.as_ref().filter(|told| told.finding.is_none());
        let is_news = story.arrival == Arrival::New && now - story.came_out() < LISTED_FOR;
        match listing {
            Listing::Listed => None,
            _ if !is_news && was_told.is_none() => None,
            Listing::Never if now - story.first_seen < allowance => None,
            Listing::Never => trouble(story.came_out(), None),
            Listing::Dropped => trouble(was_told.map_or(now, |told| told.since), None),
        }
    }
}
