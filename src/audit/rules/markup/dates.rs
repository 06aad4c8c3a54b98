//! The dates in a story's markup.

use std::sync::LazyLock;

use regex::Regex;

use crate::audit::finding::Proof;
use crate::core::{Fault, Span, Time};
use crate::read::story_page::{Markup, WrittenTime};

/// Servers' clocks differ, and a CMS stamps its feed and its page at different steps of publishing.
/// The smallest mistake of zone is half an hour.
const LEEWAY: Span = Span::minutes(20);

pub fn faults(markup: &Markup, listed: Option<Time>, now: Time) -> Vec<(Fault, Proof)> {
    let story = markup.article.as_ref();
    let published = story.and_then(|story| story.published.as_ref()).map(|time| ("datePublished", time));
    let modified = story.and_then(|story| story.modified.as_ref()).map(|time| ("dateModified", time));
    let mut found = Vec::new();
    let dated_only = published.filter(|(_, time)| time.stated.is_some_and(|stated| stated.moment().is_none()));
    if story.is_some() && (published.is_none() || dated_only.is_some()) {
        found.push((Fault::ArticleNoDate, dated_only.map_or(Proof::None, quoted)));
    }

    let published = published.or(markup.open_graph.published.as_ref().map(|time| ("article:published_time", time)));
    for date in published.into_iter().chain(modified) {
        found.extend(fault_of(date.1, now).map(|fault| (fault, quoted(date))));
    }
    // Some feeds give the time of the last change.
    let moment = |(_, time): (&str, &WrittenTime)| time.stated?.moment();
    if let Some(((name, time), listed)) = published.filter(|(_, time)| fault_of(time, now).is_none()).zip(listed)
        && let Some(at) = moment((name, time))
        && [Some(at), modified.and_then(moment)].into_iter().flatten().all(|at| (at - listed).max(listed - at) > LEEWAY)
    {
        found.push((Fault::ArticleDateAtOdds, Proof::Quote(format!("{name}: {} (= {at}) ≠ {listed}", time.written))));
    }
    found
}

fn quoted((name, time): (&str, &WrittenTime)) -> Proof {
    Proof::Quote(format!("{name}: {}", time.written.chars().take(100).collect::<String>()))
}

/// newsmon reads many forms of date, but Google promises only ISO 8601.
fn fault_of(time: &WrittenTime, now: Time) -> Option<Fault> {
    static ISO: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?i-u)^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d([.,]\d+)?)? ?(Z|[+-]\d\d(:?\d\d)?)?)?$";
        Regex::new(pattern).expect("the pattern is sound")
    });
    match time.stated {
        Some(_) if !ISO.is_match(time.written.trim()) => Some(Fault::ArticleDateUnreadable),
        None => Some(Fault::ArticleDateUnreadable),
        Some(stated) if stated.moment().is_some() && !stated.zoned => Some(Fault::ArticleDateNoZone),
        Some(stated) => (stated.at - now > LEEWAY).then_some(Fault::ArticleDateFuture),
    }
}
