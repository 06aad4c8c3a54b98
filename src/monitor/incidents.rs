//! A change of incident and its notice, written together.

use anyhow::Result;

use super::site::Watch;
use crate::alerts::delivery::{self, Addressing};
use crate::alerts::evidence::{Evidence, Incident};
use crate::alerts::letter::Event;
use crate::alerts::rules::notices::{Mute, Notice};
use crate::alerts::rules::{Moment, Telling, UNSAVED, concerns, is_about};
use crate::alerts::store::SiteIncident;
use crate::alerts::{self, acceptance};
use crate::audit::acceptance::Breadth;
use crate::audit::robots_history;
use crate::config::Site;
use crate::core::plain::clean;
use crate::core::{Ending, MessageId, Ruling, Time, Verdict};
use crate::document::Audience;
use crate::sources;
use crate::sources::round::Round;
use crate::store::Store;

/// A mail offers to accept no more incidents than this.
const OFFERS: usize = 3;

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
    incidents.retain(|incident| verdicts.iter().any(|verdict| is_about(verdict, incident)));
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
                incident.end(Ending::Removed, self.now);
            }
        }
        Ok(incidents)
    }

    pub fn take(&self, mut incidents: Vec<Incident>, verdicts: &[Verdict<Evidence>], is_outage: bool) -> Result<()> {
        let (store, site, id, now) = (self.store, self.watch.site(), self.watch.id, self.now);
        let moment = Moment { now, interval: site.interval, is_outage };
        let verdicts = &self.wanted(verdicts, &incidents)?;
        let is_new =
            |verdict: &&Verdict<Evidence>| verdict.is_wrong() && !incidents.iter().any(|it| concerns(verdict, it));
        let new: Vec<_> = verdicts.iter().filter(is_new).collect();
        if !new.is_empty() {
            let mut earlier = store.lately_recovered(id, moment.earliest_to_relapse())?;
            earlier.retain(|incident| new.iter().any(|verdict| moment.is_relapse(verdict, incident)));
            incidents.splice(..0, earlier);
        }
        alerts::rules::apply(&mut incidents, verdicts, |source| self.watch.subject(source), moment);
        if incidents.is_empty() {
            return Ok(());
        }
        for incident in incidents.iter_mut().filter(|incident| incident.id == UNSAVED) {
            store.save_incident(id, incident)?;
        }
        for verdict in verdicts {
            // What a freeze hid may show only in the round that ends it.
            let is_hit = |incident: &&mut Incident| {
                concerns(verdict, incident) || (is_about(verdict, incident) && incident.course.recovered == Some(now))
            };
            if let Ruling::Wrong { stories, .. } = &verdict.ruling
                && let Some(incident) = incidents.iter_mut().rfind(is_hit)
            {
                store.add_affected(incident, stories)?;
            }
        }
        let mut mutes = store.mutes(id, now)?;
        mutes.extend(Mute::of_maintenance(site, now));
        store.note_mutes(&mut incidents, &mutes, now)?;
        let untold_blackout = incidents.iter().any(|incident| incident.is_blackout() && !incident.course.is_told_open);
        let telling = Telling {
            verdicts,
            mutes: &mutes,
            remind_after: site.alerts.remind_after,
            blackout_told: untold_blackout && store.told_elsewhere(id, Incident::is_blackout)?,
            moment,
        };
        for notice in alerts::rules::notices(&incidents, &telling) {
            let message = self.post(&notice)?;
            for incident in
                incidents.iter_mut().filter(|incident| notice.incidents.iter().any(|told| told.id == incident.id))
            {
                incident.note_told(&message, now);
            }
        }
        for incident in &mut incidents {
            store.save_incident(id, incident)?;
        }
        Ok(())
    }

    /// Without those that would open an incident on a found source which the site may have dropped, and
    /// with what staff have accepted marked as such.
    fn wanted(&self, verdicts: &[Verdict<Evidence>], incidents: &[Incident]) -> Result<Vec<Verdict<Evidence>>> {
        let site = self.watch.site();
        let accepted =
            if verdicts.iter().any(Verdict::is_wrong) { self.store.accepted(self.watch.id, site)? } else { Vec::new() };
        let mut wanted = Vec::with_capacity(verdicts.len());
        for verdict in verdicts {
            if let Ruling::Wrong { since, .. } = verdict.ruling
                && let Some(source) = verdict.source.and_then(|id| self.watch.position(id)).map(|at| &site.sources[at])
                && source.found
                && !incidents.iter().any(|incident| concerns(verdict, incident))
                && !sources::may_open(&self.store.learned(&site.name)?, source, verdict.kind, since)
            {
                continue;
            }
            let source = verdict.source.and_then(|id| self.watch.position(id)).map(|at| &site.sources[at].url);
            let ruling = if acceptance::is_covered(verdict, source, &accepted) {
                Ruling::Accepted
            } else {
                verdict.ruling.clone()
            };
            wanted.push(Verdict { ruling, ..*verdict });
        }
        Ok(wanted)
    }

    fn post(&self, notice: &Notice) -> Result<MessageId> {
        let (site, config) = (self.watch.site(), &self.watch.tools.config);
        let setting = Audience::of(site, self.now);
        let mut offers = Vec::new();
        for incident in notice.incidents.iter().filter(|incident| acceptance::may_be_meant(incident)).take(OFFERS) {
            let found = SiteIncident { site, site_id: self.watch.id, incident: incident.clone() };
            offers.push(acceptance::offer(self.store, &found, Breadth::Shared, self.now)?);
        }
        let is_by_rules = |it: &Incident| matches!(&it.evidence, Evidence::Audit(it) if it.is_block_by_rules());
        let mut robots = None;
        if notice.event != Event::Reminder && notice.incidents.iter().any(is_by_rules) {
            robots = robots_history::latest_change(self.store, self.watch.id, site, self.now)?;
        }
        let (gaps, web) = (self.store.polling_gaps(self.watch.id)?, config.web.as_ref());
        let letter = alerts::words::letter(notice, &offers, robots.as_ref(), &gaps, &site.name, web, setting);
        tracing::info!("{}", clean(&letter.subject));
        // The one notice about a blackout speaks for every site.
        let blackout = notice.incidents.iter().any(Incident::is_blackout);
        let sites: Vec<&Site> = if blackout { config.sites.iter().collect() } else { vec![site] };
        let to: Vec<_> = sites.iter().flat_map(|site| &site.to).cloned().collect();
        let addressing = Addressing {
            sites: &sites.iter().map(|site| site.name.as_str()).collect::<Vec<_>>(),
            to: &to,
            in_reply_to: notice.incidents[0].thread.as_ref(),
        };
        delivery::post(self.store, config, &letter, addressing, self.now)
    }
}
