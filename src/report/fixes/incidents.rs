//! The period's incidents: each trouble once, with its own cause, its ending and what it cost.

use std::collections::BTreeSet;

use super::{FixContext, LATE_WEIGHT, Rank, RankedFix};
use crate::alerts::evidence::Incident;
use crate::alerts::words::problems;
use crate::core::periods::watched_length;
use crate::core::{Ending, Kind, Level, Span, Time};
use crate::document::Diagnosis;
use crate::document::phrases::{distinct, kind_name, number};
use crate::document::words::{span, t};
use crate::report::episode::episodes;
use crate::report::impact::hides_stories;

/// Most of a working day. A trouble that lasted this long ranks as a loss, whatever it is known to have cost.
const LONG: Span = Span::hours(6);
/// So does one that hit this share of the period's stories.
const MANY: f64 = 0.05;
/// What an outage causes shows within this time of its end.
const AFTERMATH: Span = Span::minutes(90);

/// Incidents that one fix answers. Never empty.
struct Trouble<'a> {
    /// Those that it is named after, and the diagnosis of the first.
    leading: Vec<&'a Incident>,
    diagnosis: Diagnosis,
    /// What followed from them.
    following: Vec<&'a Incident>,
}

impl<'a> Trouble<'a> {
    fn first(&self) -> &'a Incident {
        self.leading[0]
    }

    fn all(&self) -> impl Iterator<Item = &'a Incident> + Clone {
        self.leading.iter().chain(&self.following).copied()
    }

    fn is_open(&self) -> bool {
        self.leading.iter().any(|incident| incident.resolved.is_none())
    }

    /// Whether the other is the same fault again, or else is told with this one.
    fn is_repeated_by(&self, other: &Self) -> bool {
        let (own, its) = (self.first(), other.first());
        let is_same_subject = self.leading.iter().any(|one| other.leading.iter().any(|it| it.source == one.source));
        own.kind.is_same_trouble(its.kind)
            && self.diagnosis.cause == other.diagnosis.cause
            && if self.is_open() { is_same_subject && !other.is_open() } else { own.ending == its.ending }
    }

    /// Whether the other came during this one, on its sources or, after a failure, on the whole site.
    fn explains(&self, other: &Self, now: Time) -> bool {
        let causes = |cause: &Incident, effect: &Incident| {
            let is_reached = effect.source == cause.source || (effect.source.is_none() && cause.kind.is_failure());
            let during = cause.since - AFTERMATH..=cause.resolved.unwrap_or(now) + AFTERMATH;
            let is_of_lists = hides_stories(cause.kind) && (cause.kind.is_failure() || hides_stories(effect.kind));
            is_of_lists && is_reached && during.contains(&effect.since) && cause.kind != effect.kind
        };
        (self.is_open() || !other.is_open())
            && other.leading.iter().all(|effect| self.leading.iter().any(|cause| causes(cause, effect)))
    }
}

fn troubles(context: FixContext<'_>) -> Vec<Trouble<'_>> {
    let audience = context.report.audience(context.site);
    let mut alone = Vec::new();
    for episode in episodes(context.review.incidents.iter().filter(|incident| !incident.was_planned())) {
        // Polls fail in several ways at once. Two sections that freeze together may well have two causes.
        let mut incidents: Vec<_> = episode.incidents().collect();
        incidents.sort_by_key(|incident| (incident.resolved.is_some(), incident.kind));
        let groups = problems::group_in_full(incidents.iter().copied(), audience);
        let whole = episode.kind().is_failure() && incidents.iter().all(|it| it.ending != Some(Ending::Removed));
        for group in groups.iter().take(if whole { 1 } else { groups.len() }) {
            let is_in = |incident: &&Incident| whole || group.incidents().any(|own| own.id == incident.id);
            let leading = incidents.iter().copied().filter(is_in).collect();
            alone.push(Trouble { leading, diagnosis: group.diagnosis().clone(), following: Vec::new() });
        }
    }
    alone.sort_by_key(|trouble| (!trouble.is_open(), trouble.first().kind));
    let mut troubles: Vec<Trouble> = Vec::new();
    for trouble in alone {
        if let Some(known) = troubles.iter_mut().find(|known| known.explains(&trouble, audience.now)) {
            known.following.extend(trouble.leading);
        } else if let Some(known) = troubles.iter_mut().find(|known| known.is_repeated_by(&trouble)) {
            known.leading.extend(trouble.leading);
        } else {
            troubles.push(trouble);
        }
    }
    troubles
}

pub(super) fn fixes(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    troubles(context).iter().filter_map(|trouble| fix(context, trouble)).collect()
}

fn fix<'a>(context: FixContext<'a>, trouble: &Trouble) -> Option<RankedFix<'a>> {
    let (language, audience) = (context.report.language, context.report.audience(context.site));
    let (first, Diagnosis { summary, cause, .. }) = (trouble.first(), &trouble.diagnosis);
    let is_critical = first.kind.level() == Level::Critical;
    let named = trouble.leading.iter().copied().filter(|it| it.resolved.is_none() || !trouble.is_open());
    let what = problems::title(first.kind, named, audience);
    if trouble.is_open() {
        let rank = if is_critical { Rank::OpenCritical } else { Rank::OpenWarning };
        return Some(with_cost(
            context,
            context.fix(first.kind.name(), rank, 0.0, what, format!("{summary} {cause}")),
            trouble,
        ));
    }
    let spells = context.site.spells(trouble.leading.iter().copied());
    let (count, total) = (spells.len().max(1), watched_length(spells, &context.site.gaps));
    let title = t!(language, "report-fix-past", what = what, count = count, length = span(language, total));
    let text = match first.ending {
        Some(Ending::Removed) => problems::ending_words(first, total, 0, language),
        _ => t!(language, "report-fix-past-how", cause = cause),
    };
    let fix = context.fix(first.kind.name(), Rank::Risk, total.ratio(context.report.length()), title, text);
    let mut fix = with_cost(context, fix, trouble);
    if is_critical && (total >= LONG || fix.never_listed > 0 || context.share(fix.stories) >= MANY) {
        fix.rank = Rank::Loss;
    }
    (fix.stories > 0 || (is_critical && first.ending == Some(Ending::Recovered))).then_some(fix)
}

fn with_cost<'a>(context: FixContext<'a>, mut fix: RankedFix<'a>, trouble: &Trouble) -> RankedFix<'a> {
    let (site, language) = (context.site, context.report.language);
    let (mut lacking, mut lost) = (BTreeSet::new(), BTreeSet::new());
    for loss in context.review.earlier_losses.iter().chain(&site.figures.losses) {
        for incident in trouble.all().filter(|incident| site.hits.explains(incident, loss)) {
            lacking.insert(loss.story);
            // What an open spell lacks may yet be listed.
            if incident.resolved.is_some() || incident.course.relapsed.is_some_and(|at| loss.came_out < at) {
                lost.insert(loss.story);
            }
        }
    }
    fix.never_listed = lacking.len();
    fix.stories = site.hits.count(trouble.all());
    fix.incidents = trouble.all().map(|incident| incident.id).collect();
    fix.incidents.sort();
    if fix.stories > 0 {
        let is_of_pages = !hides_stories(trouble.first().kind) && trouble.first().kind != Kind::Changed;
        let held_up = context.share(fix.stories.saturating_sub(fix.never_listed));
        fix.weight = context.share(fix.never_listed) + held_up * if is_of_pages { 1.0 } else { LATE_WEIGHT };
        let (count, all) = (fix.stories, number(fix.stories as u64));
        let cost = match (lost.len(), trouble.is_open()) {
            (0, true) => t!(language, "report-cost", count = count, number = all),
            (0, false) => t!(language, "report-cost-past", count = count, number = all),
            (lost, _) => t!(language, "report-cost-lost", count = count, number = all, lost = number(lost as u64)),
        };
        let is_more = fix.stories > site.hits.count(trouble.leading.iter().copied());
        let kinds = distinct(trouble.following.iter().map(|it| kind_name(language, it.kind)));
        let with = is_more.then(|| t!(language, "report-cost-with", what = kinds.join(", ")));
        fix.fix.text = Vec::from_iter([Some(cost), with, Some(fix.fix.text)].into_iter().flatten()).join(" ");
    }
    let costliest =
        trouble.leading.iter().rev().max_by_key(|it| (it.resolved.is_none(), site.hits.count([**it].into_iter())));
    fix.linked(costliest.and_then(|incident| context.report.pages.incident(incident.id)))
}
