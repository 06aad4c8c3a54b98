//! A change of incident and its notice, written together.

use std::collections::BTreeSet;

use anyhow::Result;

use super::Recording;
use crate::config::Site;
use crate::incident::{self, Telling, UNSAVED};
use crate::model::incident::{Incident, Kind, Notice, Verdict};
use crate::model::letter::{Event, MessageId};
use crate::notify::{self, Addressing};
use crate::report::alert;
use crate::report::diagnosis::Setting;
use crate::report::terminal::clean;

impl Recording<'_> {
    /// Those whose source or logs have left the config come back closed.
    pub(super) fn unfinished_incidents(&self) -> Result<Vec<Incident>> {
        let mut incidents = self.store.unfinished_incidents(self.watch.id)?;
        for incident in incidents.iter_mut().filter(|incident| incident.resolved.is_none()) {
            let lost_source = incident.source_id().is_some_and(|source| self.watch.position(source).is_none());
            let lost_logs = matches!(incident.kind, Kind::CrawlerErrors | Kind::CrawlDrop)
                && self.watch.site().access_logs.is_empty();
            if lost_source || lost_logs {
                (incident.resolved, incident.retired) = (Some(self.now), true);
            }
        }
        Ok(incidents)
    }

    pub(super) fn tell(&self, mut incidents: Vec<Incident>, verdicts: &[Verdict]) -> Result<()> {
        let (store, site, id, now) = (self.store, self.watch.site(), self.watch.id, self.now);
        let down = |source: &&crate::judge::Watched| {
            matches!(source.summary.last_failure(), Some(Kind::ServerError | Kind::Unreachable))
        };
        let outage = self.sources.iter().filter(down).count() * 2 > self.sources.len();
        incident::apply(&mut incidents, verdicts, |source| self.watch.subject(source), outage, now);
        if incidents.is_empty() {
            return Ok(());
        }
        for incident in incidents.iter_mut().filter(|incident| incident.id == UNSAVED) {
            store.save_incident(id, incident, false)?;
        }
        let untold_blackout = incidents.iter().any(|incident| incident.is_blackout() && incident.thread.is_none());
        let telling = Telling {
            verdicts,
            mutes: &store.mutes(id, now)?,
            interval: site.interval,
            remind_after: site.alerts.remind_after,
            blackout_told: untold_blackout && store.told_elsewhere(id, Incident::is_blackout)?,
            now,
        };
        let mut ended = BTreeSet::new();
        for notice in incident::notices(&incidents, &telling) {
            let message = self.post(&notice)?;
            for incident in
                incidents.iter_mut().filter(|incident| notice.incidents.iter().any(|told| told.id == incident.id))
            {
                incident.thread.get_or_insert_with(|| message.clone());
                incident.last_notice = Some(now);
                ended.extend(incident.resolved.map(|_| incident.id));
            }
        }
        for incident in &mut incidents {
            let finished = incident.resolved.is_some() && (incident.thread.is_none() || ended.contains(&incident.id));
            store.save_incident(id, incident, finished)?;
        }
        Ok(())
    }

    fn post(&self, notice: &Notice) -> Result<MessageId> {
        let (site, config) = (self.watch.site(), &self.watch.tools.config);
        let setting =
            Setting { language: config.language, zone: site.timezone, site_url: site.url.as_str(), now: self.now };
        let letter = alert::letter(notice, &site.name, setting);
        tracing::info!("{}", clean(&letter.subject));
        // The one notice about a blackout speaks for every site.
        let blackout = notice.incidents.iter().any(Incident::is_blackout);
        let sites: Vec<&Site> = if blackout { config.sites.iter().collect() } else { vec![site] };
        let mut seen = BTreeSet::new();
        let to: Vec<_> =
            sites.iter().flat_map(|site| &site.to).filter(|address| seen.insert(*address)).cloned().collect();
        let addressing = Addressing {
            sites: &sites.iter().map(|site| site.name.as_str()).collect::<Vec<_>>(),
            to: &to,
            in_reply_to: notice.incidents[0].thread.as_ref().filter(|_| notice.event != Event::Opened),
        };
        notify::post(self.store, config, &letter, addressing, self.now)
    }
}
