//! A change of incident and its notice, written together.

use std::collections::BTreeSet;

use anyhow::Result;

use super::site::Watch;
use crate::alerts;
use crate::alerts::delivery::{self, Addressing};
use crate::alerts::evidence::{Evidence, Incident};
use crate::alerts::letter::Event;
use crate::alerts::rules::notices::Notice;
use crate::alerts::rules::{Telling, UNSAVED};
use crate::config::Site;
use crate::core::plain::clean;
use crate::core::{MessageId, Ruling, Time, Verdict};
use crate::document::Audience;
use crate::sources;
use crate::sources::round::Round;
use crate::store::Store;

/// The step from one site's verdicts to its stored incidents and their letters.
pub struct IncidentStep<'a> {
    pub store: &'a Store,
    pub watch: &'a Watch,
    pub now: Time,
}

/// A job moves only the incidents that it rules on. The others' notices may be waiting for a round.
pub fn take_from_job(store: &Store, watch: &Watch, verdicts: &[Verdict<Evidence>], now: Time) -> Result<()> {
    let step = IncidentStep { store, watch, now };
    let mut incidents = step.unfinished()?;
    incidents.retain(|incident| verdicts.iter().any(|verdict| alerts::rules::concerns(verdict, incident)));
    let may_open = verdicts.iter().any(|verdict| matches!(verdict.ruling, Ruling::Wrong { .. }));
    let outage = may_open && Round::without_polls(store, &watch.turn(), now)?.is_outage();
    step.take(incidents, verdicts, outage)
}

impl IncidentStep<'_> {
    /// Those whose source or side job has left the config come back closed.
    pub fn unfinished(&self) -> Result<Vec<Incident>> {
        let mut incidents = self.store.unfinished_incidents(self.watch.id)?;
        for incident in incidents.iter_mut().filter(|incident| incident.resolved.is_none()) {
            let lost_source = incident.source_id().is_some_and(|source| self.watch.position(source).is_none());
            let lost_job =
                incident.kind.optional_job().is_some_and(|own| self.watch.jobs().all(|job| job.job() != own));
            if lost_source || lost_job {
                incident.resolved = Some(self.now);
                incident.retired = true;
            }
        }
        Ok(incidents)
    }

    pub fn take(&self, mut incidents: Vec<Incident>, verdicts: &[Verdict<Evidence>], outage: bool) -> Result<()> {
        let (store, site, id, now) = (self.store, self.watch.site(), self.watch.id, self.now);
        let verdicts = &self.wanted(verdicts, &incidents)?;
        alerts::rules::apply(&mut incidents, verdicts, |source| self.watch.subject(source), outage, now);
        if incidents.is_empty() {
            return Ok(());
        }
        for incident in incidents.iter_mut().filter(|incident| incident.id == UNSAVED) {
            store.save_incident(id, incident, false)?;
        }
        for verdict in verdicts {
            if let Ruling::Wrong { stories, .. } = &verdict.ruling
                // What a freeze hid may show only in the round that ends it.
                && let Some(incident) = (incidents.iter_mut().rev())
                    .find(|incident| incident.resolved.is_none_or(|at| at >= now) && alerts::rules::is_about(verdict, incident))
            {
                store.add_affected(incident, stories)?;
            }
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
        for notice in alerts::rules::notices(&incidents, &telling) {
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

    /// Without those that would open an incident on a found source which the site may have dropped.
    fn wanted(&self, verdicts: &[Verdict<Evidence>], incidents: &[Incident]) -> Result<Vec<Verdict<Evidence>>> {
        let site = self.watch.site();
        let mut wanted = Vec::with_capacity(verdicts.len());
        for verdict in verdicts {
            if let Ruling::Wrong { since, .. } = verdict.ruling
                && let Some(source) = verdict.source.and_then(|id| self.watch.position(id)).map(|at| &site.sources[at])
                && source.found
                && !incidents.iter().any(|incident| alerts::rules::concerns(verdict, incident))
                && !sources::may_open(&self.store.learned(&site.name)?, source, verdict.kind, since)
            {
                continue;
            }
            wanted.push(verdict.clone());
        }
        Ok(wanted)
    }

    fn post(&self, notice: &Notice) -> Result<MessageId> {
        let (site, config) = (self.watch.site(), &self.watch.tools.config);
        let setting =
            Audience { language: config.language, zone: site.timezone, site_url: site.url.as_str(), now: self.now };
        let letter = alerts::words::letter(notice, &site.name, config.public_url(), setting);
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
            in_reply_to: if notice.event == Event::Opened { None } else { notice.incidents[0].thread.as_ref() },
        };
        delivery::post(self.store, config, &letter, addressing, self.now)
    }
}
