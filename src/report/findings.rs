//! The daily audit's findings, as reports show them.

use chrono_tz::Tz;

use super::model::{Audit, Report, SiteReport};
use crate::audit::record::StandingFinding;
use crate::audit::words::findings::{fix, proof_lines, title};
use crate::core::fault::Severity;
use crate::core::{Language, Span, Time};
use crate::document::address::readable_url;
use crate::document::terminal::{Tone, shorten};
use crate::document::words::{moment, t};
use crate::document::{Block, Entry, Link, Part, Problem, Section};

/// As long as from one digest to the next.
const NEW_FOR: Span = Span::days(7);
/// One template's fault shows at many addresses, and a few make the point.
const CASES_SHOWN: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    New,
    Standing,
    Fixed,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::New, Self::Standing, Self::Fixed];

    pub fn of(finding: &StandingFinding, now: Time) -> Self {
        match finding.fixed {
            Some(_) => Self::Fixed,
            None if now - finding.first_seen < NEW_FOR => Self::New,
            None => Self::Standing,
        }
    }

    pub fn name(self, language: Language) -> String {
        match self {
            Self::New => t!(language, "report-finding-new"),
            Self::Standing => t!(language, "report-finding-standing"),
            Self::Fixed => t!(language, "report-finding-fixed"),
        }
    }
}

/// One sentence for `status`.
pub fn summary(language: Language, audit: &Audit) -> Option<String> {
    const NAMED: usize = 3;
    let errors = audit.errors().count();
    let warnings = audit.unaccepted().count().checked_sub(errors).filter(|warnings| errors + warnings > 0)?;
    let titles: Vec<_> = audit.unaccepted().take(NAMED).map(|finding| title(finding.fault, language)).collect();
    let titles = titles.join("; ") + if errors + warnings > NAMED { "; …" } else { "" };
    Some(t!(language, "report-findings-summary", errors = errors, warnings = warnings, titles = titles))
}

/// The week's errors and warnings, one line each.
pub fn week(report: &Report, site: &SiteReport) -> Option<Section> {
    let (language, audit) = (report.language, &site.audit);
    let mut found: Vec<_> = audit.findings.iter().filter(|it| it.fault.severity() != Severity::Note).collect();
    found.sort_by_key(|finding| Stage::of(finding, report.now));
    let entries = found.iter().map(|finding| Entry {
        text: title(finding.fault, language),
        note: Some(format!("{} · {}", Stage::of(finding, report.now).name(language), label(finding, audit, language))),
        link: None,
    });
    let block = match found.is_empty() {
        true => Block::note(Tone::Dim, t!(language, "report-findings-none")),
        false => Block::List { entries: entries.collect() },
    };
    let link = report.pages.link("findings", &[("site", &site.name)]).filter(|_| !found.is_empty());
    let more = link.map(|link| Block::More(Entry::linked(t!(language, "report-findings-open"), Some(link))));
    let blocks = std::iter::once(block).chain(more).collect();
    audit.last_run.map(|_| Section { title: t!(language, "report-section-audit"), blocks })
}

/// In full: where it is, its proof and its fix.
pub fn block(finding: &StandingFinding, audit: &Audit, site: Option<&str>, language: Language, zone: Tz) -> Block {
    let fault = finding.fault;
    let by_url: Vec<_> = finding.cases.chunk_by(|a, b| a.url == b.url).collect();
    let mut entries: Vec<_> = by_url
        .iter()
        .map(|cases| {
            let crawlers = cases.iter().filter_map(|case| case.agent.map(String::from));
            let about: Vec<_> = crawlers.chain(proof_lines(&cases[0].proof, language)).collect();
            let note = (!about.is_empty()).then(|| shorten(&about.join(" · "), 600));
            Entry { text: shorten(&readable_url(&cases[0].url), 200), note, link: Link::web(&cases[0].url) }
        })
        .collect();
    let rest = entries.split_off(entries.len().min(CASES_SHOWN));
    let mut parts = vec![Part { title: t!(language, "report-finding-where"), entries, ..Part::default() }];
    if finding.fixed.is_none() {
        parts.push(Part {
            title: t!(language, "report-finding-fix"),
            text: Some(fix(fault, language)),
            ..Part::default()
        });
    }
    if !rest.is_empty() {
        let title = t!(language, "report-more", count = rest.len());
        parts.push(Part { title, entries: rest, technical: true, ..Part::default() });
    }
    let first = moment(language, finding.first_seen, zone);
    let (tone, when) = match (finding.fixed, fault.severity()) {
        (Some(at), _) => (Tone::Good, t!(language, "report-from-to", from = first, to = moment(language, at, zone))),
        (None, severity) => {
            let tone = if severity == Severity::Error { Tone::Bad } else { Tone::Warning };
            let tone = if severity == Severity::Note || fault.is_among(&audit.accept) { Tone::Dim } else { tone };
            (tone, t!(language, "report-finding-seen", first = first, last = moment(language, finding.last_seen, zone)))
        }
    };
    let title = title(fault, language);
    Block::Problem(Box::new(Problem {
        tone,
        label: if finding.fixed.is_some() { Stage::Fixed.name(language) } else { label(finding, audit, language) },
        title: site.map_or(title.clone(), |site| format!("{site} · {title}")),
        when: format!("{when} · {}", fault.code()),
        parts,
        ..Problem::default()
    }))
}

fn label(finding: &StandingFinding, audit: &Audit, language: Language) -> String {
    match finding.fault.severity() {
        _ if finding.fault.is_among(&audit.accept) => t!(language, "report-finding-accepted"),
        Severity::Error => t!(language, "report-finding-error"),
        Severity::Warning => t!(language, "report-finding-warning"),
        Severity::Note => t!(language, "report-finding-note"),
    }
}
