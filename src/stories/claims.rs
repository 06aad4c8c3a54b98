//! What the channels have said of a story. It is kept, so that its facts can be decided again.
//! These are stored: a field may be added with a default, but not renamed.

use serde::{Deserialize, Serialize};

use super::marks::Mark;
use super::rules::clocks::Claimant;
use crate::core::{Span, StoryId, Time};
use crate::store::states::is_default;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Claims {
    /// A poll up to which the sources that first showed it had lacked it. Absent if it was met in a baseline.
    pub lacking: Option<Time>,
    #[serde(skip_serializing_if = "is_default")]
    pub bulk: Bulk,
    pub shown: Shown,
    pub page: OwnPage,
    pub times: Vec<TimeClaim>,
    /// The earliest bare date of publication, or a feed's `updated`.
    #[serde(skip_serializing_if = "is_default")]
    pub dated: Option<Time>,
    #[serde(skip_serializing_if = "is_default")]
    pub lastmod: Option<Time>,
    /// The headlines that sources gave it besides its title.
    #[serde(skip_serializing_if = "is_default")]
    pub headlines: Vec<HeadlineHash>,
    /// The story's page's title: whole, and then without what may be the site's name.
    #[serde(skip_serializing_if = "is_default")]
    pub page_headlines: Vec<HeadlineHash>,
    #[serde(skip_serializing_if = "is_default")]
    pub titled_by_page: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub suspect: Option<PossibleTwin>,
    /// The address that it had before a source replaced that with another.
    #[serde(skip_serializing_if = "is_default")]
    pub former_url: Option<String>,
    /// The latest stories that were merged into it, whose ids sources' current links may still hold.
    #[serde(skip_serializing_if = "is_default")]
    pub twins: Vec<StoryId>,
    /// Present once the CMS or staff have said that it is a story.
    #[serde(skip_serializing_if = "is_default")]
    pub cms: Option<Box<CmsClaims>>,
    #[serde(skip_serializing_if = "is_default")]
    pub section_by: SectionBy,
    #[serde(skip_serializing_if = "is_default")]
    pub corrected: Option<LastCorrection>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CmsClaims {
    pub marks: Vec<Mark>,
    /// As it last gave them.
    pub headline: Option<HeadlineHash>,
    pub updated: Option<Time>,
}

/// Who named a story's section, from the least dependable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SectionBy {
    /// Nobody, but that section's page lists it.
    Listing,
    Feed,
    #[default]
    Page,
    Cms,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastCorrection {
    pub at: Time,
    pub former: HeadlineHash,
    /// How many there have been.
    pub count: u16,
}

/// A hash of a headline's letters and digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HeadlineHash(pub u32);

/// A hash of something that a story keeps at a new address: its number, its slug or its headline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Trait(pub i64);

/// How many came with it, from the most like news.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Bulk {
    #[default]
    Few,
    /// More entries of a plain sitemap than a newsroom writes between two polls.
    Batch,
    /// A source replaced most of its links with ones of another shape.
    Migration,
    /// A rebuilt sitemap, or an index's old child.
    Flood,
}

/// Where it has been listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shown(u8);

impl Shown {
    pub const FEED: Self = Self(1);
    pub const NEWS_SITEMAP: Self = Self(2);
    pub const PLAIN_SITEMAP: Self = Self(4);
    /// On a category page, in its own list or in a box.
    pub const PAGE: Self = Self(8);
    pub const OWN_LIST: Self = Self(16);
    /// On a page, in the shape that most of its own list has.
    pub const USUAL_SHAPE: Self = Self(32);
    /// By the config's `selector` or `article_pattern`.
    pub const SELECTED: Self = Self(64);
    /// The address is the home page, or one of the sources.
    pub const AS_SOURCE: Self = Self(128);

    pub fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_anywhere(self) -> bool {
        self.0 != 0
    }

    /// Feeds and news sitemaps list nothing but stories.
    pub fn as_news(self) -> bool {
        self.has(Self::FEED) || self.has(Self::NEWS_SITEMAP)
    }
}

/// What its own page showed it to be, from the least like a story.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum OwnPage {
    #[default]
    Unchecked,
    /// An error, a login or some other page came in its place.
    Unread,
    /// A listing, a profile, a product or the like, by its own word.
    Other,
    /// The page says only that it is a web page, or leads off the site.
    Website,
    /// The page says nothing of itself.
    Silent,
    /// The page calls itself an article, or states when it was published.
    Article,
    /// The page describes a story in structured data.
    Structured,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeClaim {
    pub by: Claimant,
    pub at: Time,
    /// Exactly midnight, which is often a date with padding.
    #[serde(default, skip_serializing_if = "is_default")]
    pub midnight: bool,
    /// How far the claimant's clock is known to be out.
    #[serde(default, skip_serializing_if = "is_default")]
    pub offset: Span,
}

impl TimeClaim {
    pub fn corrected(&self) -> Time {
        self.at - self.offset
    }
}

/// An earlier story that this one may be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PossibleTwin {
    pub id: StoryId,
    /// This one took its place in a source.
    pub replaced: bool,
}
