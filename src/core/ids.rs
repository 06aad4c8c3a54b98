//! The ids of rows, channels and languages.

use serde::{Deserialize, Serialize};

macro_rules! row_id {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);
    )*};
}

row_id!(SiteId, SourceId, StoryId, IncidentId, AcceptanceId);

/// A way of exposing links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Category,
    Feed,
    Sitemap,
}

impl Channel {
    pub const ALL: [Self; 3] = [Self::Category, Self::Feed, Self::Sitemap];

    pub fn name(self) -> &'static str {
        match self {
            Self::Category => "category",
            Self::Feed => "feed",
            Self::Sitemap => "sitemap",
        }
    }
}

/// The language of reports and mail. JSON and codes are always English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[default]
    En,
    Ko,
}
