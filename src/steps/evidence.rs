//! The evidence of `cannot-check`.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::cms::state::CmsFault;
use crate::core::plain::variant_name;
use crate::core::{Firewall, Job, Owner, Time};
use crate::engines::trouble::EngineError;
use crate::logs::types::LogTrouble;
use crate::store::incidents::RoomEvidence;
use crate::stories::pages::NoResult;

/// The first is the CMS's own word, and only the others are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum PathStep {
    Published,
    Listed,
    Page,
    Crawled,
    Indexed,
}

/// Stored with the incident. A site has one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CannotCheck {
    /// Never empty.
    pub causes: Vec<Unseen>,
}

impl RoomEvidence for CannotCheck {
    const OWNER: Owner = Owner::Steps;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unseen {
    pub since: Time,
    pub why: WhyUnseen,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhyUnseen {
    Pages {
        cause: NoResult,
        stories: u32,
        newest: String,
    },
    /// `has_moved`: the site's sources redirect there too.
    OtherHost {
        stories: u32,
        newest: Url,
        has_moved: bool,
    },
    Robots {
        file: Url,
        firewall: Firewall,
    },
    Logs {
        paths: Vec<String>,
        troubles: Vec<LogTrouble>,
    },
    SearchConsole(EngineError),
    Cms(CmsFault),
    Job {
        job: Job,
        detail: String,
    },
}

impl WhyUnseen {
    pub fn step(&self) -> PathStep {
        match self {
            Self::Cms(_) => PathStep::Published,
            Self::Pages { .. } | Self::OtherHost { .. } | Self::Robots { .. } => PathStep::Page,
            Self::Logs { .. } | Self::Job { job: Job::Logs, .. } => PathStep::Crawled,
            Self::SearchConsole(_) | Self::Job { .. } => PathStep::Indexed,
        }
    }

    /// A short, lasting name for the cause, which an acceptance is stored under. It begins with the step.
    pub fn name(&self) -> String {
        let detail = match self {
            Self::Pages { cause: NoResult::Firewall(firewall), .. } => variant_name(firewall),
            Self::Pages { cause, .. } => variant_name(cause),
            Self::OtherHost { newest, .. } => newest.host_str().unwrap_or_default().into(),
            Self::Robots { file, .. } => file.to_string(),
            Self::Logs { .. } | Self::SearchConsole(_) | Self::Cms(_) | Self::Job { .. } => variant_name(self),
        };
        format!("{}: {detail}", variant_name(&self.step()))
    }
}
