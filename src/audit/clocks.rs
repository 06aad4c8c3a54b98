//! Channels whose times are in the wrong zone, which only history can show.

use anyhow::Result;

use super::finding::{Finding, Proof};
use crate::config::Site;
use crate::core::{Fault, SiteId};
use crate::store::Store;
use crate::stories::rules::clocks::Claimant;
use crate::stories::state::StoriesState;

pub fn findings(store: &Store, id: SiteId, site: &Site) -> Result<Vec<Finding>> {
    let mut found = Vec::new();
    for offset in store.site_state::<StoriesState>(id)?.clock_offsets() {
        let url = match offset.claimant {
            Claimant::Sitemap(source) | Claimant::Feed(source) => {
                store.source_url(source)?.filter(|url| site.urls().any(|own| own.as_str() == url))
            }
            Claimant::Page => Some(offset.url.clone()),
            // Crawlers never hear the CMS.
            Claimant::Unknown | Claimant::Cms => None,
        };
        let proof = Proof::Offset { by: offset.offset, stories: offset.stories };
        found.extend(url.map(|url| Fault::ClockOffset.at(url, proof)));
    }
    Ok(found)
}
