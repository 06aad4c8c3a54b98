//! What one answer tells crawlers.

use serde::{Deserialize, Serialize};
use url::Url;

use crate::core::{Crawler, Firewall, Time};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PageAccess {
    pub status: u16,
    /// The answer is this firewall's challenge, and nothing else is filled in.
    pub firewall: Option<Firewall>,
    /// Where redirects ended.
    pub moved_to: Option<Url>,
    /// Where a redirect that was not followed leads.
    pub leaves_for: Option<Url>,
    /// The rules that restrict something, from meta tags and headers.
    pub directives: Vec<Directive>,
    /// Robots tags that cannot work, as written.
    #[serde(rename = "dead_tags")]
    pub dead_tags: Vec<String>,
    pub login: Option<Login>,
    /// The page runs scripts, so a browser may see more than its HTML holds.
    pub scripted: bool,
    /// The page says that WordPress made it, so advice can name the setting.
    pub wordpress: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Directive {
    /// The crawler's name in lower case. Absent when it addresses all.
    pub name: Option<String>,
    pub effect: Effect,
    /// The whole tag or header.
    pub written: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Effect {
    Noindex,
    Nofollow,
    UnavailableAfter(Time),
    NoSnippet,
    /// No picture beside the result.
    NoPreview,
    /// Any other limit on how a result is shown, such as `noarchive`.
    Display,
}

impl Effect {
    pub fn limits_display(self) -> bool {
        matches!(self, Self::NoSnippet | Self::NoPreview | Self::Display)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Login {
    /// Status 401.
    Demanded,
    /// To this login page, without its query.
    Redirect(Url),
    /// A password field in place of the content.
    Form,
}

impl PageAccess {
    pub fn is_success(&self) -> bool {
        (200..300).contains(&self.status) && self.firewall.is_none()
    }
}

impl Directive {
    pub fn addresses(&self, crawler: &Crawler) -> bool {
        self.name.as_deref().map_or(!crawler.ignores_star, |name| crawler.meta_names.contains(&name))
    }

    /// Whether the crawler is confirmed to obey it.
    pub fn binds(&self, crawler: &Crawler) -> bool {
        let unconfirmed = self.name.as_deref().is_some_and(|name| crawler.unconfirmed_meta_names.contains(&name));
        // Only Google documents `unavailable_after`.
        let understood =
            !matches!(self.effect, Effect::UnavailableAfter(_)) || crawler.meta_names.contains(&"googlebot");
        self.addresses(crawler) && understood && !unconfirmed
    }

    /// Whether it keeps the page out of the index.
    pub fn hides(&self, now: Time) -> bool {
        match self.effect {
            Effect::Noindex => true,
            Effect::UnavailableAfter(end) => end <= now,
            _ => false,
        }
    }

    pub fn is_header(&self) -> bool {
        !self.written.starts_with('<')
    }
}
