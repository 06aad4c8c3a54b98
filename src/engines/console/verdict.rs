//! Loads what the rule for `not-indexed` needs, and asks it.

use anyhow::Result;

use crate::core::{Kind, Ruling, Span, Time, Verdict};
use crate::engines::evidence::EngineEvidence;
use crate::engines::rules::evidence::OtherIncidents;
use crate::engines::rules::{Assessment, Fall, assess, explaining, judged_from};
use crate::engines::state::UsualIndexing;
use crate::engines::types::{AGES, Inspected};
use crate::job::Turn;
use crate::store::Store;

/// How long a mended fault still accounts for missing stories, while Google catches up.
const CATCHING_UP: Span = Span::hours(3);

pub fn of_site(
    store: &Store,
    turn: &Turn,
    usual: &mut UsualIndexing,
    now: Time,
) -> Result<Option<Verdict<EngineEvidence>>> {
    let (site, zone) = (turn.id, turn.site().timezone);
    let from = now - CATCHING_UP;
    let incidents = OtherIncidents {
        all: store.spells_since(site, from)?,
        of_audit: store.spells_since(site, from)?,
        of_logs: store.spells_since(site, from)?,
    };
    let open = incidents.all.iter().find(|incident| incident.kind == Kind::NotIndexed && incident.resolved.is_none());
    let end = now + Span::seconds(1);
    let recent = store.inspected(site, judged_from(usual, now)..end)?;
    let (stories, expected) = match assess(usual, &recent, open.map(|incident| incident.since), zone, now) {
        Assessment::Unknown => return Ok(None),
        Assessment::AsUsual => return Ok(Some(Verdict::right(None, Kind::NotIndexed))),
        Assessment::Fallen { stories, expected } => (stories, expected),
    };
    let since = stories.first().map_or(now, |story| story.first_seen);
    let missing = || stories.iter().filter(|story| story.status.indexed_by.is_none());
    let sample = store.left_out_of_sample(site, since..end)? > 0;
    let mut fall = Fall { asked: stories.len(), expected, sample, missing: Vec::new() };
    for story in missing() {
        let page = store.page_record(story.id)?;
        fall.missing.extend(store.story(story.id)?.map(|stored| (stored, story.status.clone(), page)));
    }
    let mut evidence = fall.evidence();
    evidence.explained_by = explaining(&evidence, &incidents, turn.sources.len());
    // A story that has missed only its first check may just be slow.
    let is_hit = |story: &&Inspected| story.status.checked - story.came_out >= AGES[1];
    let ruling =
        Ruling::wrong(since, EngineEvidence::NotIndexed(evidence)).hitting(missing().filter(is_hit).map(|it| it.id));
    Ok(Some(Verdict { source: None, kind: Kind::NotIndexed, ruling }))
}
