//! The evidence of the incidents about crawlers' access, stories' pages and the daily audit.

use serde::{Deserialize, Serialize};
use url::Url;

use super::finding::Finding;
use super::rules::features::Feature;
use crate::core::{Fault, Owner, StoryId, Time};
use crate::read::robots::Difference;
use crate::store::incidents::RoomEvidence;

/// Stored with the incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(clippy::large_enum_variant, reason = "a site has only a few incidents open")]
pub enum AuditEvidence {
    Blocked(Blocked),
    NeedsJavascript(NeedsJavascript),
    BrokenArticles(FaultyStories),
    WrongCanonical(FaultyStories),
    LostArticles(FaultyStories),
    Findings(Findings),
    Changed(Changed),
}

impl AuditEvidence {
    /// What was found, as far as the evidence keeps it.
    pub fn findings(&self) -> Vec<&Finding> {
        match self {
            Self::Blocked(blocked) => blocked.findings.iter().collect(),
            Self::NeedsJavascript(_) | Self::Changed(_) => Vec::new(),
            Self::BrokenArticles(stories) | Self::WrongCanonical(stories) | Self::LostArticles(stories) => {
                stories.examples.iter().flat_map(|(_, findings)| findings).collect()
            }
            Self::Findings(findings) => findings.causes.iter().flat_map(|cause| &cause.examples).collect(),
        }
    }

    pub fn is_block_by_rules(&self) -> bool {
        matches!(self, Self::Blocked(blocked) if blocked.findings.iter().any(|it| it.fault == Fault::Disallowed))
    }

    /// Of an incident that stories' own pages have opened.
    pub fn faulty_stories(&self) -> Option<&FaultyStories> {
        match self {
            Self::Blocked(blocked) => blocked.pages.as_ref(),
            Self::BrokenArticles(stories) | Self::WrongCanonical(stories) | Self::LostArticles(stories) => {
                Some(stories)
            }
            Self::NeedsJavascript(_) | Self::Findings(_) | Self::Changed(_) => None,
        }
    }
}

impl RoomEvidence for AuditEvidence {
    const OWNER: Owner = Owner::Audit;
}

/// Of a `blocked` incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blocked {
    /// The source that is shut. Absent when stories or a whole host are.
    pub url: Option<Url>,
    pub findings: Vec<Finding>,
    /// The watched crawlers, for whom a finding without an agent stands.
    pub watched: Vec<String>,
    /// The change of robots.txt that brought a rule.
    pub change: Option<RobotsChange>,
    /// Failed reads of robots.txt in a row.
    pub reads: u32,
    /// The newest of the `count` stories that are shut.
    pub stories: Vec<Headline>,
    pub count: usize,
    /// When stories' own pages shut crawlers out.
    pub pages: Option<FaultyStories>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RobotsChange {
    /// The last read of the old file, and the first of the new.
    pub after: Time,
    pub by: Time,
    /// The change's first few lines, and how many more there are.
    pub difference: Difference,
    pub more: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Headline {
    #[serde(default)]
    pub id: Option<StoryId>,
    pub url: Url,
    pub title: Option<String>,
    pub seen: Time,
}

impl Headline {
    pub fn new(id: StoryId, url: Url, title: Option<&str>, seen: Time) -> Self {
        // Enough to know it by, in a summary that every round loads.
        Self { id: Some(id), url, title: title.map(|title| title.chars().take(120).collect()), seen }
    }
}

/// Of a `needs-javascript` incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct NeedsJavascript {
    pub url: Option<Url>,
}

/// Stories whose own pages fail in one way: of `broken-articles`, `wrong-canonical` and `lost-articles`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct FaultyStories {
    pub symptoms: Vec<Symptom>,
    /// The newest of those that still fail, and what was found on each.
    pub examples: Vec<(Headline, Vec<Finding>)>,
    /// How many have failed so far.
    pub hit: u32,
    /// How many of those still fail.
    pub left: u32,
    /// The section that holds them all, while other stories are sound.
    pub section: Option<String>,
    /// The one source that lists them at these addresses, which are dead.
    pub listed_by: Option<String>,
    /// The CMS has told of them, and neither their pages nor any link has come.
    pub only_announced: bool,
    pub wordpress: bool,
}

/// What the stories of a run have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Symptom {
    /// A robots rule or a login keeps crawlers out.
    Hidden,
    /// An error, no answer, or no story in the answer.
    Broken,
    /// Status 200, with data, another address's page, or no text.
    NotTheStory,
    /// A consent page or the like stands in front.
    Walled,
    /// A paywall or a rule turns newsmon away, and may let crawlers in.
    Refused,
    /// The page redirects to the same story on this host, which is not the site's.
    Leaves(String),
    SharedCanonical,
    DeadCanonical,
    /// The canonical link names this test server, or the same story on this other host of the site.
    MirrorCanonical(String),
    /// The page names its original on this host, as a wire's story does.
    ForeignCanonical(String),
}

/// Of a `finding` incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Findings {
    /// Worst first.
    pub causes: Vec<ConfirmedError>,
    /// Every code that this incident has had.
    pub codes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConfirmedError {
    pub fault: Fault,
    pub addresses: usize,
    pub examples: Vec<Finding>,
}

impl Findings {
    /// Whether people must be told again.
    pub fn has_news_since(&self, told: &Self) -> bool {
        self.codes.iter().any(|code| !told.codes.contains(code))
    }
}

/// Of a `changed` incident.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Changed {
    /// Never empty; the gravest first.
    pub losses: Vec<Loss>,
}

impl Changed {
    /// Whether another release has lost more, so that people must be told again.
    pub fn has_news_since(&self, told: &Self) -> bool {
        let is_news = |loss: &Loss| {
            let has_spread = |other: &Loss| other.feature == loss.feature && !other.is_of_site;
            told.losses.iter().all(|other| other.found < loss.since || (loss.is_of_site && has_spread(other)))
        };
        self.losses.iter().any(is_news)
    }

    pub fn shares_feature_with(&self, other: &Self) -> bool {
        self.losses.iter().any(|own| other.losses.iter().any(|other| other.feature == own.feature))
    }
}

/// One feature that new stories have lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loss {
    pub feature: Feature,
    pub is_of_site: bool,
    /// Those of the stories that have lacked it. The name is empty for stories in none.
    pub sections: Vec<String>,
    /// The first story's check, and the one that made it a loss.
    pub since: Time,
    pub found: Time,
    pub count: u32,
    /// The latest of them, oldest first.
    pub stories: Vec<StoryId>,
    /// How many stories have had it again, since the last that lacked it.
    pub mended: usize,
    pub before: Option<PageExample>,
    pub after: PageExample,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PageExample {
    pub story: Headline,
    /// What the page has of the feature, or in its place.
    pub shown: Option<String>,
}
