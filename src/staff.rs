//! What staff tell newsmon, from the command line or the dashboard. Each action is one transaction, and works
//! beside the daemon.

mod remark;
mod stories;
pub mod subject;

use anyhow::Result;

pub use self::remark::{LONGEST_NAME, LONGEST_NOTE, Refusal, Remark};
pub use self::stories::SiteFollow;
use crate::alerts::acceptance::{self, Offer};
use crate::alerts::evidence::Incident;
use crate::alerts::rules::notices::Mute;
use crate::alerts::store::SiteIncident;
use crate::audit::acceptance::{Breadth, judge_again};
use crate::audit::rules::losses::UsualFeatures;
use crate::audit::state::AccessSummary;
use crate::config::{Config, Site};
use crate::core::{AcceptanceId, Action, Ending, IncidentId, Kind, Owner, SiteId, SourceId, Span, Time};
use crate::engines::state::ConsoleState;
use crate::freshness::state::{Freshness, Output};
use crate::sources::state::PollState;
use crate::store::Store;
use crate::store::acceptances::Accepted;
use crate::stories::state::{PageBlocks, StoriesState};

/// Every round reads an open incident's notes.
const MOST_NOTES: usize = 200;

#[derive(Clone, Copy)]
pub struct Staff<'a> {
    pub store: &'a Store,
    pub config: &'a Config,
    pub now: Time,
}

/// An acceptance, with its site.
pub struct SiteAcceptance<'a> {
    pub site: &'a Site,
    pub accepted: Accepted,
}

impl<'a> Staff<'a> {
    pub fn incident(self, id: IncidentId) -> Result<SiteIncident<'a>> {
        Ok(self.store.site_incident(self.config, id)?.ok_or(Refusal::NoSuchIncident(id))?)
    }

    pub fn open_incident(self, id: IncidentId) -> Result<SiteIncident<'a>> {
        let found = self.incident(id)?;
        anyhow::ensure!(found.incident.resolved.is_none(), Refusal::IsOver(id));
        Ok(found)
    }

    /// Stops these incidents' reminders, and nothing else.
    pub fn acknowledge(self, ids: &[IncidentId], remark: &Remark) -> Result<()> {
        self.each_open(ids, |found| self.add_note(&mut found.incident, Action::Acknowledged, remark))
    }

    pub fn note(self, id: IncidentId, remark: &Remark) -> Result<()> {
        anyhow::ensure!(remark.text.is_some(), Refusal::EmptyNote);
        self.store.write(|| self.add_note(&mut self.incident(id)?.incident, Action::Noted, remark))
    }

    /// Holds back notices about these incidents alone. A `length` of zero ends such a mute.
    pub fn mute(self, ids: &[IncidentId], length: Span, remark: &Remark) -> Result<()> {
        self.each_open(ids, |SiteIncident { site_id, incident, .. }| {
            let (source, kind, until) = (incident.source_id(), Some(incident.kind), self.now + length);
            let mute =
                Mute { source, kind, until, reason: remark.text.clone(), by: remark.by.clone(), is_planned: false };
            self.store.mute(*site_id, &mute)?;
            if length == Span::ZERO {
                self.add_note(incident, Action::Unmuted, remark)
            } else {
                self.note_mutes(*site_id)
            }
        })
    }

    /// So that an incident's timeline has a mute before the next round. For the caller's transaction.
    pub fn note_mutes(self, site: SiteId) -> Result<()> {
        self.store.note_mutes(&mut self.store.unresolved_incidents(site)?, &self.store.mutes(site, self.now)?, self.now)
    }

    /// What `accept` would cover. Nothing is changed.
    pub fn offer(self, id: IncidentId, breadth: Breadth) -> Result<Offer> {
        let offer = acceptance::offer(self.store, &self.open_incident(id)?, breadth, self.now)?;
        anyhow::ensure!(!offer.covers.is_empty(), Refusal::NothingToAccept(id));
        Ok(offer)
    }

    /// Ends the incidents without a mail, and keeps what was offered from opening another.
    pub fn accept(self, offers: &[Offer], remark: &Remark) -> Result<Vec<SiteAcceptance<'a>>> {
        let accept = |offer: &Offer| {
            let SiteIncident { site_id, mut incident, .. } = self.open_incident(offer.incident)?;
            let note = remark.note(Action::Accepted, self.now);
            let id = self.store.add_acceptance(site_id, incident.id, &note, &offer.covers)?;
            self.store.add_note(&mut incident, note)?;
            incident.end_untold(Ending::Accepted, self.now);
            self.store.save_incident(site_id, &mut incident)?;
            self.acceptance(id).map(|(_, found)| found)
        };
        self.store.write(|| offers.iter().map(accept).collect())
    }

    /// If the trouble is still there, the next rounds open an incident about it.
    pub fn unaccept(self, id: AcceptanceId, remark: &Remark) -> Result<SiteAcceptance<'a>> {
        self.store.write(|| {
            let (site_id, found) = self.acceptance(id)?;
            self.store.delete_acceptance(id)?;
            judge_again(self.store, site_id)?;
            if let Some(incident) = found.accepted.incident {
                self.store
                    .add_note(&mut self.incident(incident)?.incident, remark.note(Action::Unaccepted, self.now))?;
            }
            Ok(found)
        })
    }

    /// Drops what was learned of a source or, with none, of the site and all its sources. The history stays.
    /// Returns the incidents that rested on it, and so have ended. For the caller's transaction.
    pub fn relearn(self, site: SiteId, source: Option<SourceId>, remark: &Remark) -> Result<Vec<IncidentId>> {
        let store = self.store;
        for id in source.map_or_else(|| store.active_sources(site), |source| Ok(vec![source]))? {
            store.save_source_state(id, &store.source_state::<PollState>(id)?.relearning())?;
            store.save_source_state(id, &Freshness::default())?;
            store.save_source_state(id, &PageBlocks::default())?;
        }
        if source.is_none() {
            store.save_site_state(site, &store.site_state::<StoriesState>(site)?.relearning())?;
            store.save_site_state(site, &UsualFeatures::default())?;
            store.save_site_state(site, &Output::default())?;
            store.save_site_state(site, &AccessSummary { pages: Default::default(), ..store.site_state(site)? })?;
            store.save_site_state(site, &ConsoleState { usual: Default::default(), ..store.site_state(site)? })?;
        }
        let mut ended = Vec::new();
        for mut incident in store.unresolved_incidents(site)? {
            let rests_on_it =
                matches!(incident.kind.owner(), Owner::Freshness | Owner::Engines) || incident.kind == Kind::Changed;
            if rests_on_it && (source.is_none() || source == incident.source_id()) {
                store.add_note(&mut incident, remark.note(Action::Relearned, self.now))?;
                incident.end_untold(Ending::Removed, self.now);
                store.save_incident(site, &mut incident)?;
                ended.push(incident.id);
            }
        }
        Ok(ended)
    }

    fn acceptance(self, id: AcceptanceId) -> Result<(SiteId, SiteAcceptance<'a>)> {
        for site in &self.config.sites {
            let Some(site_id) = self.store.site_id(&site.name)? else { continue };
            if let Some(accepted) = self.store.acceptances(site_id)?.into_iter().find(|it| it.id == id) {
                return Ok((site_id, SiteAcceptance { site, accepted }));
            }
        }
        Err(Refusal::NoSuchAcceptance(id).into())
    }

    /// One that has ended meanwhile is passed over, unless all have: a mail names several, and they end one by one.
    fn each_open(self, ids: &[IncidentId], act: impl Fn(&mut SiteIncident) -> Result<()>) -> Result<()> {
        self.store.write(|| {
            let mut all = ids.iter().map(|id| self.incident(*id)).collect::<Result<Vec<_>>>()?;
            all.retain(|found| found.incident.resolved.is_none());
            anyhow::ensure!(!all.is_empty(), ids.first().map_or(Refusal::NoneChosen, |id| Refusal::IsOver(*id)));
            all.iter_mut().try_for_each(act)
        })
    }

    fn add_note(self, incident: &mut Incident, action: Action, remark: &Remark) -> Result<()> {
        anyhow::ensure!(incident.notes.len() < MOST_NOTES, Refusal::TooManyNotes(MOST_NOTES));
        self.store.add_note(incident, remark.note(action, self.now))
    }
}
