//! What is learned about a site's sources beyond its config: those that it lacks, and their names.

use serde::{Deserialize, Serialize};
use url::Url;

use super::site::Channel;
use super::time::Time;

#[derive(Clone, Debug, Default)]
pub struct Learned {
    /// Oldest first.
    pub found: Vec<FoundSource>,
    pub names: Vec<PageNames>,
}

/// A source that the config lacked when the site was searched.
#[derive(Clone, Debug, PartialEq)]
pub struct FoundSource {
    pub channel: Channel,
    pub url: Url,
    /// Its text in the menu.
    pub name: Option<String>,
    pub found: Time,
    /// When the site was last seen to link to it.
    pub offered: Time,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    /// The site links to it.
    Offered,
    /// It has left the menu, but still lists new stories.
    Unlinked,
    Retired,
}

/// What the site calls one of its pages.
#[derive(Clone, Debug)]
pub struct PageNames {
    pub url: Url,
    pub menu_text: Option<String>,
    pub title: Option<String>,
}
