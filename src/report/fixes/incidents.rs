//! The week's incidents, each named once with what it cost.

use std::collections::BTreeSet;

use super::{FixContext, LATE_WEIGHT, Rank, RankedFix};
use crate::alerts::evidence::Incident;
use crate::alerts::words::problems;
use crate::core::{Ending, Kind, Span};
use crate::document::Condition;
use crate::document::phrases::{kind_with_sources, number};
use crate::document::words::{span, t};
use crate::report::episode::IncidentEpisode;
use crate::report::impact::joined;

/// Most of a working day. A trouble that lasted this long ranks as a loss, whatever it is known to have cost.
const LONG: Span = Span::hours(6);

pub(super) fn fixes(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    let mut past: Vec<_> = context
        .review
        .incidents
        .iter()
        .filter(|incident| incident.resolved.is_some() && !incident.was_planned())
        .collect();
    let mut fixes = Vec::new();
    for episode in context.site.open_episodes() {
        let came_back = |one: &mut &Incident| episode.incidents().any(|open| is_relapse(open, one));
        let earlier: Vec<_> = past.extract_if(.., came_back).collect();
        fixes.push(open(context, &episode, &earlier));
    }
    for &kind in Kind::ALL {
        fixes.extend(ended(context, kind, &past.iter().copied().filter(|one| one.kind == kind).collect::<Vec<_>>()));
    }
    fixes
}

fn is_relapse(open: &Incident, past: &Incident) -> bool {
    (open.kind, open.source_id()) == (past.kind, past.source_id())
}

/// `earlier` are this week's earlier incidents of the same trouble, whose cost goes with it.
fn open<'a>(context: FixContext<'a>, episode: &IncidentEpisode, earlier: &[&Incident]) -> RankedFix<'a> {
    let (kind, audience) = (episode.kind(), context.report.audience(context.site));
    let rank = if Condition::of(kind) == Condition::Critical { Rank::OpenCritical } else { Rank::OpenWarning };
    let groups = problems::group(episode.incidents(), audience);
    let text = format!("{} {}", groups[0].diagnosis().summary, groups[0].diagnosis().cause);
    let all: Vec<_> = episode.incidents().chain(earlier.iter().copied()).collect();
    let title = problems::title(kind, episode.incidents(), audience);
    with_cost(context, context.fix(kind.name(), rank, 0.0, title, text), &all)
}

fn ended<'a>(context: FixContext<'a>, kind: Kind, incidents: &[&Incident]) -> Option<RankedFix<'a>> {
    let (language, start) = (context.report.language, context.report.period().start);
    let costly = context.site.hits.count(incidents.iter().copied()) > 0;
    let worth_naming = |one: &&Incident| {
        costly || (Condition::of(kind) == Condition::Critical && one.ending == Some(Ending::Recovered))
    };
    let mut incidents: Vec<_> = incidents.iter().copied().filter(worth_naming).collect();
    // The fix links to the costliest.
    incidents.sort_by_cached_key(|one| std::cmp::Reverse(context.site.hits.count(std::iter::once(*one))));
    // Sources that were down together count once.
    let periods = joined(incidents.iter().filter_map(|one| Some(one.since.max(start)..one.resolved?)).collect());
    let total = periods.iter().map(|period| period.end - period.start).reduce(|a, b| a + b)?;

    let names: BTreeSet<_> = incidents.iter().filter_map(|one| Some(one.source.as_ref()?.name.as_str())).collect();
    let what = kind_with_sources(language, kind, names);
    let title = t!(language, "report-fix-past", what = what, count = periods.len(), length = span(language, total));
    let text = t!(language, "report-fix-past-how", kind = kind.name());
    let fix = context.fix(kind.name(), Rank::Risk, total.ratio(context.report.length), title, text);
    let mut fix = with_cost(context, fix, &incidents);
    if Condition::of(kind) == Condition::Critical && (total >= LONG || fix.never_listed > 0) {
        fix.rank = Rank::Loss;
    }
    Some(fix)
}

fn with_cost<'a>(context: FixContext<'a>, mut fix: RankedFix<'a>, incidents: &[&Incident]) -> RankedFix<'a> {
    let (site, language) = (context.site, context.report.language);
    let losses = site.figures.losses.iter().filter(|loss| incidents.iter().any(|one| site.hits.explains(one, loss)));
    fix.never_listed = losses.map(|loss| loss.story).collect::<BTreeSet<_>>().len();
    fix.stories = site.hits.count(incidents.iter().copied());
    fix.incidents = incidents.iter().map(|incident| incident.id).collect();
    if fix.stories > 0 {
        let held_up = fix.stories.saturating_sub(fix.never_listed);
        fix.weight = context.share(fix.never_listed) + context.share(held_up) * LATE_WEIGHT;
        let (count, all, lost) = (fix.stories, number(fix.stories as u64), number(fix.never_listed as u64));
        // What an open incident lacks may yet be listed.
        let cost = match (incidents[0].resolved, fix.never_listed) {
            (None, _) => t!(language, "report-cost", count = count, number = all),
            (Some(_), 0) => t!(language, "report-cost-past", count = count, number = all),
            (Some(_), _) => t!(language, "report-cost-lost", count = count, number = all, lost = lost),
        };
        fix.fix.text = format!("{cost} {}", fix.fix.text);
    }
    fix.linked(context.report.pages.incident(incidents[0].id))
}
