//! A configured site, tied to its rows in the database.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::tools::Tools;
use crate::config::Site;
use crate::core::{SiteId, SourceId, Subject};
use crate::job::Turn;
use crate::store::Store;

pub struct Watch {
    pub tools: Arc<Tools>,
    /// The site's position in the config.
    pub number: usize,
    pub id: SiteId,
    /// In the order of the site's sources.
    pub sources: Arc<[SourceId]>,
    /// Every configured site, in the config's order.
    pub all_sites: Arc<[SiteId]>,
}

impl Watch {
    /// Brings the database's sites and sources in line with the config.
    pub fn enrol(tools: &Arc<Tools>) -> Result<Vec<Arc<Self>>> {
        tools.store.blocking(|store| {
            store.write(|| {
                let sites = Self::all(store, tools)?;
                let configured: BTreeSet<SourceId> = sites.iter().flat_map(|watch| &*watch.sources).copied().collect();
                store.retire_sources(|source| configured.contains(&source))?;
                store.close_abandoned_incidents(tools.clock.now())?;
                Ok(sites)
            })
        })
    }

    /// Adds what the database lacks, and takes nothing away. For the caller's transaction.
    pub fn all(store: &Store, tools: &Arc<Tools>) -> Result<Vec<Arc<Self>>> {
        let sites = &tools.config.sites;
        let names: Vec<_> = sites.iter().map(|site| site.name.as_str()).collect();
        let all_sites: Arc<[SiteId]> =
            sites.iter().map(|site| store.enrol_site(&site.name, site.url.as_str(), &names)).collect::<Result<_>>()?;
        let watch = |(number, site): (usize, &Site)| {
            let id = all_sites[number];
            let sources = site.sources.iter().map(|it| store.enrol_source(id, it.channel, it.url.as_str(), &it.name));
            let sources = sources.collect::<Result<_>>()?;
            Ok(Arc::new(Self { tools: tools.clone(), number, id, sources, all_sites: all_sites.clone() }))
        };
        sites.iter().enumerate().map(watch).collect()
    }

    pub fn site(&self) -> &Site {
        &self.tools.config.sites[self.number]
    }

    pub fn turn(&self) -> Turn {
        let tools = &self.tools;
        Turn {
            config: tools.config.clone(),
            number: self.number,
            id: self.id,
            sources: self.sources.clone(),
            store: tools.store.clone(),
            fetcher: tools.fetcher.clone(),
            renderer: tools.renderer.clone(),
            clock: tools.clock.clone(),
            sending: tools.sending.clone(),
        }
    }

    pub fn position(&self, source: SourceId) -> Option<usize> {
        self.sources.iter().position(|id| *id == source)
    }

    pub fn subject(&self, id: SourceId) -> Option<Subject> {
        let source = &self.site().sources[self.position(id)?];
        Some(Subject { id, channel: source.channel, url: source.url.to_string(), name: source.name.clone() })
    }
}
