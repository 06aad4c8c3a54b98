//! When the daily audit runs, and which of its errors open `finding`.

use super::acceptance::{is_covered, is_tolerated};
use super::rechecks::has_passed;
use super::story::RUN;
use crate::audit::evidence::{AuditEvidence, ConfirmedError, Findings};
use crate::audit::finding::Finding;
use crate::audit::state::AuditState;
use crate::config::{Acceptance, Site};
use crate::core::{Channel, Fault, Incident, Kind, Ruling, Severity, Span, Time, Verdict};

/// The first rounds of a new installation are busy enough.
const FIRST_AFTER: Span = Span::hours(1);
const DAILY: Span = Span::days(1);
/// By then a passing error is gone, and a lasting one that another rule covers has its own incident.
const CONFIRM_AFTER: Span = Span::minutes(30);
const EXAMPLES: usize = 3;

pub fn is_due(state: &AuditState, watched_since: Time, open: &[Incident], now: Time) -> bool {
    if state.tried > state.audited {
        return state.tried.is_some_and(|tried| has_passed(tried, CONFIRM_AFTER, now));
    }
    let Some(audited) = state.audited else { return now - watched_since >= FIRST_AFTER };
    let pause = match state.failing_since {
        _ if state.unconfirmed => CONFIRM_AFTER,
        // A repair is soon acknowledged, and an error that stays costs less and less.
        Some(since) => Span::millis((audited - since).as_millis() / 4).clamp(FIRST_AFTER, DAILY),
        None => DAILY,
    };
    has_passed(audited, pause, now) || state.covering.iter().any(|id| open.iter().all(|incident| incident.id != *id))
}

#[derive(Clone, Copy)]
pub struct Audited<'a> {
    /// Worst first, and not accepted.
    pub findings: &'a [Finding],
    /// The earlier causes that could not be looked at.
    pub unseen: &'a [Fault],
}

/// The verdict after an audit. `first_seen` tells since when a cause has stood.
pub fn judge(
    state: &mut AuditState,
    Audited { findings, unseen }: Audited,
    first_seen: impl Fn(Fault) -> Time,
    site: &Site,
    open: &[Incident],
    own: &[Incident<AuditEvidence>],
    now: Time,
) -> Verdict<AuditEvidence> {
    let (since, told) = own.iter().find_map(told).unzip();
    let was_told = |fault| told.is_some_and(|told| told.causes.iter().any(|cause| cause.fault == fault));
    let is_error = |it: &&Finding| it.fault.severity() == Severity::Error;
    let is_ours = |it: &&Finding| was_told(it.fault) || !open.iter().any(|incident| covers(incident, it, site));
    let errors: Vec<_> = findings.iter().filter(is_error).filter(is_ours).collect();

    let mut evidence = Findings { causes: Vec::new(), codes: told.map(|told| told.codes.clone()).unwrap_or_default() };
    let mut unconfirmed = false;
    for cases in errors.chunk_by(|a, b| a.fault == b.fault) {
        let (fault, addresses) = (cases[0].fault, cases.chunk_by(|a, b| a.url == b.url).count());
        let mut before = state.errors.iter().filter(|(earlier, _)| *earlier == fault);
        // The newest stories are others at each audit.
        let lasts = (addresses >= RUN && before.clone().count() >= RUN)
            || before.any(|(_, url)| cases.iter().any(|case| case.url == *url));
        if lasts || was_told(fault) {
            let examples = cases.iter().take(EXAMPLES).map(|case| (*case).clone()).collect();
            evidence.causes.push(ConfirmedError { fault, addresses, examples });
            evidence
                .codes
                .extend((!evidence.codes.iter().any(|code| code == fault.code())).then(|| fault.code().into()));
        } else {
            unconfirmed = true;
        }
    }
    evidence.causes.extend(told.iter().flat_map(|told| &told.causes).filter(|it| unseen.contains(&it.fault)).cloned());
    evidence.causes.sort_by_key(|cause| cause.fault);
    state.errors = errors.iter().map(|error| (error.fault, error.url.clone())).collect();
    state.errors.dedup();
    let is_covering =
        |incident: &&Incident| findings.iter().filter(is_error).any(|error| covers(incident, error, site));
    state.covering = open.iter().filter(is_covering).map(|incident| incident.id).collect();
    let standing = findings.iter().map(|finding| finding.fault).chain(unseen.iter().copied());
    state.failing_since = standing.filter(|fault| fault.severity() == Severity::Error).map(&first_seen).max();
    // One dead story after another must not keep the audit running.
    state.unconfirmed = unconfirmed && !state.unconfirmed;
    state.audited = Some(now);
    state.tried = Some(now);
    match evidence.causes.iter().map(|cause| first_seen(cause.fault)).min() {
        Some(began) => Verdict::wrong(None, Kind::Finding, since.unwrap_or(began), AuditEvidence::Findings(evidence)),
        None => Verdict::right(None, Kind::Finding),
    }
}

/// Takes out of the open incident what has since been accepted, with no need for another audit.
pub fn after_accepting(accepted: &[Acceptance], open: &[Incident<AuditEvidence>]) -> Option<Verdict<AuditEvidence>> {
    let (since, told) = open.iter().find_map(told)?;
    let mut evidence = told.clone();
    let is_meant = |case: &Finding| is_tolerated(case, accepted) || is_covered(case, &[], accepted);
    evidence.causes.retain(|cause| !cause.examples.iter().all(is_meant));
    match evidence.causes.len() {
        0 => Some(Verdict { source: None, kind: Kind::Finding, ruling: Ruling::Accepted }),
        left => (left < told.causes.len())
            .then(|| Verdict::wrong(None, Kind::Finding, since, AuditEvidence::Findings(evidence))),
    }
}

fn told(incident: &Incident<AuditEvidence>) -> Option<(Time, &Findings)> {
    let AuditEvidence::Findings(findings) = &incident.evidence else { return None };
    Some((incident.since, findings))
}

/// Whether an open incident already tells of this error.
fn covers(incident: &Incident, error: &Finding, site: &Site) -> bool {
    use Fault::*;
    let is_shut = matches!(error.fault, RobotsDown | Disallowed | LoginWall | Noindex | Expired | Nofollow);
    let fails =
        matches!(error.fault, NoAnswer | ErrorStatus | WrongPage | BlankPage | NotHtml | SamePage | EndlessRedirects);
    let is_ill_formed = matches!(error.fault, SitemapBroken | FeedBroken);
    let lists_nothing = matches!(error.fault, NoLinks | NoCrawlableLinks | SectionRedirected | BackendLinks);
    let source = site.sources.iter().find(|source| source.url.as_str() == error.url);
    match &incident.source {
        // What is no source is a story, or the child of an index.
        Some(subject) if source.is_some() && subject.url != error.url => false,
        Some(_) if incident.kind == Kind::Blocked => is_shut || (source.is_some() && lists_nothing),
        Some(_) if incident.kind == Kind::BrokenArticles => fails && source.is_none(),
        Some(_) if incident.kind == Kind::Malformed => is_ill_formed,
        Some(subject) if incident.kind.is_failure() => {
            let may_be_its = source.is_some() || subject.channel == Channel::Sitemap;
            may_be_its && (fails || is_ill_formed || lists_nothing || error.fault == LoginWall)
        }
        Some(_) => false,
        None => match incident.kind {
            Kind::Blocked => is_shut && source.is_none(),
            Kind::BrokenArticles | Kind::LostArticles => fails && source.is_none(),
            Kind::WrongCanonical => matches!(error.fault, SharedCanonical | DeadCanonical),
            _ => false,
        },
    }
}
