//! Summaries and `now` to verdicts. No I/O and no clock.

mod baseline;
mod calendar;
mod hidden;
mod marks;
mod origin;
mod peers;
mod quiet;
mod rhythm;
mod round;
mod shares;
mod silence;
mod source;
mod unclaimed;
mod view;
mod witnesses;

pub use self::baseline::{OwnList, baseline};
use self::peers::Peers;
pub use self::round::{Doubt, HEADLINES, Judgement, Polled, Profile, Round, Timing, Unmet, Watched};
use crate::alerts::evidence::Evidence;
use crate::core::incident::Ruling;
use crate::core::{Span, Time};
use crate::monitor::summary::{SiteSummary, SourceSummary};
use crate::sources::rest::rest_end;
use crate::sources::rules::{failing, warnings};
use crate::stories::state::Recent;

/// How long new articles stay in the site's summary: the longest usual delay, and time to judge after it.
const RECENT_SPAN: Span = Span::hours(6);
/// Every round reads and writes them. The largest dailies publish a tenth of this in that time.
const RECENT_COUNT: usize = 2000;

/// Brings the summaries up to date with the round's polls, and rules on each source and the site.
pub fn judge(site: &mut SiteSummary, sources: &mut [Watched], round: &Round) -> Judgement {
    let mut judgement = Judgement::default();
    forget(&mut site.recent, round.now);
    for source in sources.iter_mut() {
        let Some(poll) = &source.poll else { continue };
        for article in &poll.listed {
            if let Some(recent) = site.recent_mut(article.id).filter(|recent| !recent.listed.contains(&source.id)) {
                recent.listed.push(source.id);
            }
        }
        note_poll(&mut source.summary, poll, round.interval);
    }
    for source in sources.iter_mut() {
        judgement.verdicts.extend(failing::judge(source, round));
        judgement.verdicts.extend(warnings::slow(source, round));
    }
    judgement.verdicts.extend(warnings::certificate(site, sources, round));
    judgement.verdicts.extend(quiet::judge(site, sources, round));
    let peers = Peers::of(site, sources, round);
    for source in sources.iter_mut() {
        source::judge(source, &site.recent, &peers, round, &mut judgement);
        judgement.verdicts.extend(warnings::late(source, round));
    }
    hidden::judge(site, sources, &peers, round, &mut judgement);
    unclaimed::judge(site, sources, &peers, round, &mut judgement);
    for verdict in &mut judgement.verdicts {
        if let Ruling::Wrong { evidence, .. } = &mut verdict.ruling
            && let Evidence::Stale(stale) = &mut **evidence
        {
            stale.wordpress = site.wordpress;
        }
    }
    if judgement.skipped_by_choice {
        site.last_skip = Some(round.now);
    }
    site.first_round.get_or_insert(round.now);
    site.last_round = Some(round.now);
    judgement
}

/// Also drops what a clock that was set back has left in the future.
fn forget(recent: &mut Vec<Recent>, now: Time) {
    recent.retain(|article| (now - RECENT_SPAN..=now).contains(&article.first_seen));
    recent.drain(..recent.len().saturating_sub(RECENT_COUNT));
}

fn note_poll(summary: &mut SourceSummary, poll: &Polled, interval: Span) {
    summary.first_poll.get_or_insert(poll.at);
    summary.last_poll = Some(poll.at);
    summary.after_pause = poll.timing.paused;
    summary.answer = poll.answer.clone();
    summary.rest_until = poll.retry_after.map(|asked| rest_end(asked, interval, poll.at));
    if poll.failure.is_none() {
        summary.last_good = Some(poll.at);
    }
    if poll.answer.is_some() {
        summary.certificate = poll.certificate.clone();
    }
    failing::note(&mut summary.health, poll);
}
