//! Shortening a long queue: what is still open stays, and what came and went becomes one summary.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::{mail, routes};
use crate::alerts::letter::{Destination, Episode, Event, Letter, Posted};
use crate::alerts::store::outbox::{DeliveryState, Serial};
use crate::config::{Config, HookFormat};
use crate::core::{Language, Level, Time, Zone};
use crate::store::{SharedStore, Store};

/// Puts incidents that are over into words, with each site's times in its zone.
pub type Summarise = fn(Vec<Episode>, Language, &dyn Fn(&str) -> Zone) -> Letter;

/// One opening and its resolution are no flood, and say more than a summary does.
const FEWEST_OBSOLETE: usize = 3;

/// As much of a waiting letter as decides its fate.
struct Waiting {
    serial: Serial,
    event: Event,
    episodes: Vec<Episode>,
}

/// Replaces the obsolete letters of every destination that is not `resting`.
pub async fn shorten(
    store: &SharedStore,
    config: &Config,
    resting: BTreeSet<Destination>,
    summarise: Summarise,
    now: Time,
) -> Result<()> {
    let mut levels = BTreeMap::new();
    let mut spared = resting;
    for hook in &config.webhooks {
        levels.insert(routes::webhook(hook), hook.level);
        // A program keeps its own record, and needs every event for it.
        spared.extend((hook.format == HookFormat::Json).then(|| routes::webhook(hook)));
    }
    let (queues, letters) = store.with(move |store| long_queues(store, &spared)).await?;
    // Destinations with the same queue share their summary.
    let mut alike = BTreeMap::<_, Vec<Destination>>::new();
    for (destination, queue) in queues {
        let level = levels.get(&destination).copied().unwrap_or(Level::Warning);
        alike.entry((queue, level)).or_default().push(destination);
    }
    for ((serials, level), destinations) in alike {
        let queue: Vec<_> = serials.iter().map(|serial| letters[serial].at_least(level)).collect();
        let obsolete = obsolete(&queue);
        if obsolete.len() < FEWEST_OBSOLETE {
            continue;
        }
        let ended = obsolete.iter().flat_map(|letter| &letter.episodes).filter(|episode| episode.resolved.is_some());
        let summary = summary(ended.cloned().collect(), config, summarise, now);
        let obsolete: Vec<_> = obsolete.iter().map(|letter| letter.serial).collect();
        let replace = move |store: &Store| {
            // With no summary only reminders go, and the latest letter stands for them.
            let heir = match &summary {
                Some(summary) => store.add_letter(summary, &destinations)?,
                None => serials.iter().copied().rfind(|serial| !obsolete.contains(serial)).unwrap_or_default(),
            };
            obsolete.iter().try_for_each(|letter| store.replace_letter(*letter, &destinations, heir))
        };
        store.with(move |store| store.write(|| replace(store))).await?;
    }
    Ok(())
}

type Queues = BTreeMap<Destination, Vec<Serial>>;

fn long_queues(store: &Store, spared: &BTreeSet<Destination>) -> Result<(Queues, BTreeMap<Serial, Waiting>)> {
    let mut queues = Queues::new();
    for delivery in store.deliveries()? {
        if delivery.state == DeliveryState::Waiting && !spared.contains(&delivery.destination) {
            queues.entry(delivery.destination).or_default().push(delivery.letter);
        }
    }
    queues.retain(|_, queue| queue.len() >= FEWEST_OBSOLETE);
    let read = |serial: Serial| {
        let Letter { event, hooks, .. } = store.letter(serial)?.letter;
        Ok((serial, Waiting { serial, event, episodes: hooks.map(|notice| notice.episodes).unwrap_or_default() }))
    };
    let serials: BTreeSet<_> = queues.values().flatten().copied().collect();
    Ok((queues, serials.into_iter().map(read).collect::<Result<_>>()?))
}

impl Waiting {
    fn at_least(&self, level: Level) -> Self {
        let episodes = self.episodes.iter().filter(|episode| episode.kind.level() >= level).cloned().collect();
        Self { episodes, ..*self }
    }
}

/// The letters that have nothing left to say but what a summary can. The resolution of an incident
/// whose opening was delivered is not among them: someone is waiting for it.
fn obsolete(queue: &[Waiting]) -> Vec<&Waiting> {
    // An incident may reopen, so each of its letters is weighed against those before and after it.
    let (mut first_opened, mut last_ended, mut latest) = (BTreeMap::new(), BTreeMap::new(), BTreeMap::new());
    for letter in queue {
        for episode in &letter.episodes {
            if matches!(letter.event, Event::Opened | Event::Summary) {
                first_opened.entry(episode.id).or_insert(letter.serial);
            }
            last_ended.extend(episode.resolved.map(|_| (episode.id, letter.serial)));
            latest.insert(episode.id, letter.serial);
        }
    }
    let is_obsolete = |letter: &&Waiting| {
        let is_past = |episode: &Episode| match letter.event {
            Event::Opened => last_ended.get(&episode.id).is_some_and(|ended| *ended > letter.serial),
            Event::Reminder => latest[&episode.id] > letter.serial,
            _ => first_opened.get(&episode.id).is_some_and(|opened| *opened <= letter.serial),
        };
        !letter.episodes.is_empty() && letter.episodes.iter().all(is_past)
    };
    queue.iter().filter(is_obsolete).collect()
}

fn summary(ended: Vec<Episode>, config: &Config, summarise: Summarise, now: Time) -> Option<Posted> {
    let sites: BTreeSet<_> = ended.iter().map(|episode| episode.site.clone()).collect();
    let zone =
        |name: &str| config.sites.iter().find(|site| site.name == name).map_or(config.zone(now), |site| site.zone(now));
    (!ended.is_empty()).then(|| Posted {
        letter: summarise(
            ended,
            config.language_of(config.sites.iter().filter(|site| sites.contains(&site.name))),
            &zone,
        ),
        id: mail::message_id(config, now),
        in_reply_to: None,
        at: now,
        sites: sites.into_iter().collect(),
    })
}
