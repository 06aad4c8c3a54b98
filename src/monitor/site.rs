//! A configured site, tied to its rows in the database.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;

use super::tools::Tools;
use crate::config::Site;
use crate::core::{SiteId, SourceId, Subject};
use crate::job::Turn;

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
        let sites = &tools.config.sites;
        let names: Vec<_> = sites.iter().map(|site| site.name.as_str()).collect();
        let (ids, sources): (Vec<SiteId>, Vec<Vec<SourceId>>) = tools.store.blocking(|store| {
            store.write(|| {
                let enrol = |site: &Site| {
                    let id = store.enrol_site(&site.name, site.url.as_str(), &names)?;
                    let sources = site
                        .sources
                        .iter()
                        .map(|source| store.enrol_source(id, source.channel, source.url.as_str(), &source.name));
                    Ok((id, sources.collect::<Result<_>>()?))
                };
                let (ids, sources): (Vec<_>, Vec<Vec<_>>) = sites.iter().map(enrol).collect::<Result<_>>()?;
                let configured: BTreeSet<SourceId> = sources.iter().flatten().copied().collect();
                store.retire_sources(|source| configured.contains(&source))?;
                store.close_abandoned_incidents(tools.clock.now())?;
                Ok((ids, sources))
            })
        })?;
        let all_sites: Arc<[SiteId]> = ids.into();
        let watch = |(number, sources)| {
            Arc::new(Self {
                tools: tools.clone(),
                number,
                id: all_sites[number],
                sources: Vec::into(sources),
                all_sites: all_sites.clone(),
            })
        };
        Ok(sources.into_iter().enumerate().map(watch).collect())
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
