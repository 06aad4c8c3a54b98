//! Stories that were listed late or never, where no incident is the cause.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{FixContext, LATE_WEIGHT, Rank, RankedFix};
use crate::core::{Channel, Language, Span};
use crate::document::phrases::{channel_name, number, percent, shorten, some_names, source_name};
use crate::document::words::{span, t};
use crate::report::figures::{ChannelFigures, Loss};
use crate::report::model::SourceReport;

/// A median of fewer stories says little.
const ENOUGH: usize = 5;
/// Editors keep the odd story off the lists on purpose, but not one in twenty.
const MANY: f64 = 0.05;
/// A feed is often a selection, so it may lack more before that is worth a word.
const MANY_FOR_A_FEED: f64 = 0.1;
/// Breaking news has moved on by then, whatever `late_after` allows before an alert.
const SLOW: Span = Span::minutes(10);

pub(super) fn fixes(context: FixContext<'_>) -> Vec<RankedFix<'_>> {
    let site = context.site;
    let mut unexplained = BTreeMap::<_, Vec<&Loss>>::new();
    for loss in site.figures.losses.iter().filter(|loss| site.cause_of(loss).is_none()) {
        unexplained.entry((loss.channel, loss.in_side_box)).or_default().push(loss);
    }
    let unlisted =
        unexplained.values().filter_map(|all| unlisted(context, &site.figures.channels[&all[0].channel], all));
    unlisted.chain(late(context)).collect()
}

/// The `losses` are of one kind.
fn unlisted<'a>(context: FixContext<'a>, figures: &ChannelFigures, losses: &[&Loss]) -> Option<RankedFix<'a>> {
    let (language, Loss { channel, in_side_box, .. }) = (context.report.language, losses[0]);
    let share = figures.share_of(losses.len() as u64)?;
    if *channel == Channel::Feed && share < MANY_FOR_A_FEED {
        return None;
    }
    let (count, part) = (number(losses.len() as u64), percent(Some(share)));
    let code = match channel {
        _ if *in_side_box => "side-box-only",
        Channel::Category => "no-category",
        Channel::Feed => "no-feed",
        Channel::Sitemap => "no-sitemap",
    };
    let title = match in_side_box {
        true => t!(language, "report-fix-side-box", number = count, share = part),
        false => t!(language, "report-fix-unlisted", channel = channel.name(), number = count, share = part),
    };
    let rank = if share >= MANY && *channel != Channel::Feed && !in_side_box { Rank::Loss } else { Rank::Risk };
    let fix = context.fix(code, rank, share, title, advice(language, *channel, losses));
    let link = context.report.pages.link("stories", &[("site", &context.site.name), ("show", "unlisted")]);
    Some(RankedFix { stories: losses.len(), never_listed: losses.len(), ..fix.linked(link) })
}

/// The advice names the sections. Only stories that have none call for a change in how the CMS is used.
fn advice(language: Language, channel: Channel, losses: &[&Loss]) -> String {
    let mut counts = BTreeMap::<&str, u64>::new();
    for name in losses.iter().filter_map(|loss| loss.section.as_deref()) {
        *counts.entry(name).or_default() += 1;
    }
    let unnamed = losses.len() as u64 - counts.values().sum::<u64>();
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let names: Vec<_> =
        counts.iter().map(|(name, count)| format!("{} ({})", shorten(name, 28), number(*count))).collect();
    let sections = some_names(language, names.iter().map(String::as_str), 3);
    let on_pages = channel == Channel::Category;
    let sentences = [
        (!names.is_empty()).then(|| t!(language, "report-fix-sections", sections = sections)),
        (!names.is_empty() || !on_pages).then(|| t!(language, "report-fix-unlisted-how", channel = channel.name())),
        (unnamed > 0 && on_pages)
            .then(|| t!(language, "report-fix-no-section", count = unnamed, number = number(unnamed))),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

/// The slowest source, unless its median is an incident's doing.
fn late(context: FixContext<'_>) -> Option<RankedFix<'_>> {
    let (site, language) = (context.site, context.report.language);
    let slow = site.late_after.min(SLOW).max(site.interval * 2);
    let median = |source: &SourceReport| {
        let delays = &site.figures.source(source.id).delays;
        let own = context.review.incidents.iter().filter(|one| one.source_id().is_none_or(|id| Some(id) == source.id));
        // However many of the slowest an incident held up, the median of the rest is no lower than this.
        let rest = delays.iter().len().saturating_sub(site.hits.count(own));
        let slow_anyway = rest >= ENOUGH && delays.iter().nth((rest - 1) / 2).is_some_and(|delay| delay > slow);
        if slow_anyway && site.incidents_of(source).next().is_none() { delays.median() } else { None }
    };
    let timed = site.sources.iter().filter_map(|source| Some((median(source)?, source)));
    let (delay, source) = timed.min_by_key(|(delay, _)| Reverse(*delay))?;
    let stories = site.figures.source(source.id).delays.iter().filter(|delay| *delay > slow).count();
    let rank = if delay > site.late_after { Rank::Loss } else { Rank::Risk };
    let (channel, name) = (channel_name(language, source.channel), source_name(&source.name, 40));
    let title = t!(language, "report-fix-late", channel = channel, name = name, delay = span(language, delay));
    let weight = context.share(stories) * LATE_WEIGHT;
    let fix = context.fix("listed-late", rank, weight, title, t!(language, "report-fix-late-how"));
    Some(RankedFix { stories, ..fix })
}
