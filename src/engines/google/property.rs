//! Which of the account's properties is a site's.

use serde::Deserialize;
use url::Url;

use super::client::GoogleClient;
use super::refusal::GoogleRefusal;
use crate::config::Site;
use crate::engines::trouble::EngineError;
use crate::urls::same_site;

const DOMAIN: &str = "sc-domain:";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct SitesList {
    site_entry: Vec<SiteEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct SiteEntry {
    pub site_url: String,
    pub permission_level: String,
}

impl SiteEntry {
    /// The level is written both as `SITE_FULL_USER` and as `siteFullUser`.
    fn is(&self, level: &str) -> bool {
        self.permission_level.to_lowercase().contains(level)
    }
}

/// Whether Google would answer about `url` under this property.
pub fn covers(property: &str, url: &Url) -> bool {
    match property.strip_prefix(DOMAIN).map(url::quirks::domain_to_ascii) {
        Some(domain) => {
            let within = url.host_str().and_then(|host| host.strip_suffix(&domain));
            !domain.is_empty() && within.is_some_and(|before| before.is_empty() || before.ends_with('.'))
        }
        None => Url::parse(property).is_ok_and(|prefix| url.as_str().starts_with(prefix.as_str())),
    }
}

/// The one that covers the most of the site's `stories`, since the configured address may only
/// redirect to them. Among equals, the narrowest, whose clicks and quota are the site's alone.
pub(super) fn best<'a>(entries: &'a [SiteEntry], home: &Url, stories: &[Url]) -> Option<&'a SiteEntry> {
    let merit = |entry: &SiteEntry| {
        let property = &entry.site_url;
        let covered = stories.iter().filter(|story| same_site(home, story) && covers(property, story)).count();
        (covered, covers(property, home), !entry.is("restricted"), !property.starts_with(DOMAIN), property.len())
    };
    entries.iter().max_by_key(|entry| merit(entry)).filter(|entry| !matches!(merit(entry), (0, false, ..)))
}

impl GoogleClient {
    /// `stories` are the addresses of some of the site's.
    pub async fn property(&self, site: &Site, stories: &[Url]) -> Result<String, GoogleRefusal> {
        let mut entries = self.call::<SitesList>("webmasters/v3/sites", None, None).await?.site_entry;
        entries.retain(|entry| !entry.is("unverified"));
        let others: Vec<_> = entries.iter().map(|entry| entry.site_url.clone()).collect();
        let mut wanted = site.url.to_string();
        if let Some(configured) = &site.property {
            entries.retain(|entry| entry.site_url.eq_ignore_ascii_case(configured));
            wanted = if entries.is_empty() { configured.clone() } else { wanted };
        }
        match (best(&entries, &site.url, stories), entries.first()) {
            (Some(entry), _) => Ok(entry.site_url.clone()),
            (None, Some(entry)) if site.property.is_some() => {
                Err(EngineError::OtherProperty { property: entry.site_url.clone(), site: wanted }.into())
            }
            (None, _) => Err(EngineError::NoProperty { account: self.sign_in().await?, wanted, others }.into()),
        }
    }
}
