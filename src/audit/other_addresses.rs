//! Tries the addresses at which a source lists stories that have another, and blames the source if they are dead.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::Result;
use url::Url;

use super::evidence::{AuditEvidence, FaultyStories, Headline, Symptom};
use super::finding::Finding;
use super::rules::story::{self, Viewpoint};
use super::rules::{dead_addresses, symptoms};
use super::state::{AddressTrial, RecheckState};
use crate::core::{Kind, SourceId, StoryId, Time, Verdict};
use crate::job::Turn;
use crate::stories::pages::{PageCheck, Target, check_pages};
use crate::stories::rules::ADDRESSES_KEPT;
use crate::stories::state::{ListedAddress, StoriesState};

pub fn is_due(state: &RecheckState, learned: &StoriesState, now: Time) -> bool {
    due(state, learned, now).next().is_some()
        || state.addresses.keys().any(|id| !learned.other_addresses().contains_key(id))
}

fn due<'a>(
    state: &RecheckState,
    learned: &'a StoriesState,
    now: Time,
) -> impl Iterator<Item = (&'a SourceId, &'a VecDeque<ListedAddress>)> {
    learned.other_addresses().iter().filter(move |(source, listed)| {
        listed.len() >= ADDRESSES_KEPT
            && !learned.page_rests().holds(&listed[0].url, now)
            && dead_addresses::is_due(state.addresses.get(source), now)
    })
}

pub async fn judge(
    turn: &Turn,
    state: &mut RecheckState,
    learned: &StoriesState,
    now: Time,
) -> Result<Vec<Verdict<AuditEvidence>>> {
    let right = |source: SourceId| Verdict::right(Some(source), Kind::BrokenArticles);
    let mended = state.addresses.extract_if(.., |source, _| !learned.other_addresses().contains_key(source));
    let mut verdicts: Vec<_> = mended.map(|(source, _)| right(source)).collect();
    for (&source, listed) in due(state, learned, now).collect::<Vec<_>>() {
        let earlier = state.addresses.get(&source).copied();
        let Some(dead) = dead_ones(turn, listed, now).await? else {
            state
                .addresses
                .insert(source, AddressTrial { tried: now, dead_since: earlier.and_then(|it| it.dead_since) });
            continue;
        };
        let trial = AddressTrial::after(earlier.as_ref(), dead.len() == listed.len(), now);
        state.addresses.insert(source, trial);
        verdicts.push(match trial.confirmed() {
            Some(since) => {
                Verdict::wrong(Some(source), Kind::BrokenArticles, since, evidence(turn, source, dead).await?)
            }
            None => right(source),
        });
    }
    Ok(verdicts)
}

type DeadAddress = (ListedAddress, Vec<Finding>);

/// Newest first, as far as the first that is not dead. Absent if a check had no result, or if the stories fail at
/// their own addresses too, which is not the source's doing.
async fn dead_ones(turn: &Turn, listed: &VecDeque<ListedAddress>, now: Time) -> Result<Option<Vec<DeadAddress>>> {
    let view = Viewpoint { site: Some(turn.site()), watched: &turn.config.crawlers.watch, now };
    let fetch = async |story: StoryId, url: &Url| {
        let target = Target { tries_canonical: false, ..Target::again(story, url.clone()) };
        check_pages(turn, vec![target], 1, Duration::MAX).await.pop().filter(PageCheck::is_conclusive)
    };
    let mut dead = Vec::new();
    for address in listed.iter().rev() {
        let Some(check) = fetch(address.story, &address.url).await else { return Ok(None) };
        let mut found = story::findings(&check, None, view);
        found.retain(symptoms::is_missing);
        if found.is_empty() {
            return Ok(Some(dead));
        }
        dead.push((address.clone(), found));
    }
    let Some(id) = listed.back().map(|address| address.story) else { return Ok(None) };
    let own = turn.stored(move |store, _| store.story(id)).await?.and_then(|story| Url::parse(&story.url).ok());
    let Some(own) = own.filter(|url| turn.site().may_visit(url)) else { return Ok(None) };
    Ok(fetch(id, &own).await.is_some_and(|check| check.is_success()).then_some(dead))
}

async fn evidence(turn: &Turn, source: SourceId, dead: Vec<DeadAddress>) -> Result<AuditEvidence> {
    turn.stored(move |store, _| {
        let (count, listed_by) = (dead.len() as u32, store.source_url(source)?);
        let mut faulty =
            FaultyStories { symptoms: vec![Symptom::Broken], hit: count, left: count, listed_by, ..Default::default() };
        for (ListedAddress { story, url }, found) in dead {
            let headline = store.story(story)?.map(|it| Headline::new(it.id, url, it.title.as_deref(), it.first_seen));
            faulty.examples.extend(headline.map(|headline| (headline, found)));
        }
        Ok(AuditEvidence::BrokenArticles(faulty))
    })
    .await
}
