//! Names for a site's parts.

use serde::{Deserialize, Serialize};

macro_rules! row_id {
    ($($name:ident),*) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);
    )*};
}

row_id!(SiteId, SourceId, ArticleId, IncidentId);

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

/// A login in a URL is a secret, and this copy is safe to show or store.
pub fn without_login(url: &url::Url) -> url::Url {
    let mut url = url.clone();
    let _ = (url.set_username(""), url.set_password(None));
    url
}

/// The `user:password` in a URL, as a Basic login sends it.
pub fn credentials(url: &url::Url) -> Option<String> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let written = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    Some(percent_encoding::percent_decode_str(&written).decode_utf8_lossy().into_owned())
}
