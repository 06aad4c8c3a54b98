//! What the daily audit has found, in words: for `status`, the digest, the dashboard and the `finding` incident.

use serde::Serialize;

use super::findings::{by_url, fix, json, proof_lines, severity_name, severity_tone, title, title_and_fix};
use crate::audit::evidence::Findings;
use crate::audit::finding::Finding;
use crate::audit::record::StandingFinding;
use crate::core::{Fault, Language, Severity, Span, Time, Zone};
use crate::document::json::object;
use crate::document::phrases::shorten;
use crate::document::words::{moment, t};
use crate::document::{Audience, Block, Chapter, Diagnosis, Href, ListItem, Problem, ProblemPart, Tone, readable_url};

/// A proof may be a whole line of a minified file.
const PROOF_COLUMNS: usize = 300;
/// As long as from one digest to the next.
const NEW_FOR: Span = Span::days(7);
/// One template's fault shows at many addresses, and a few make the point.
const CASES_SHOWN: usize = 5;

/// One site's findings, as reports read them.
#[derive(Default)]
pub struct DailyFindings {
    pub last_run: Option<Time>,
    /// Worst first. A weekly report also has those that were fixed in its period.
    pub findings: Vec<StandingFinding>,
    /// The causes that are meant wherever they were found.
    pub accepted: Vec<Fault>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingStatus {
    New,
    Standing,
    Fixed,
}

impl FindingStatus {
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

impl DailyFindings {
    /// The errors and warnings that are not fixed.
    fn standing(&self) -> impl Iterator<Item = &StandingFinding> {
        self.findings.iter().filter(|finding| finding.fixed.is_none() && finding.fault.severity() != Severity::Note)
    }

    /// The standing errors and warnings that nobody has chosen to live with.
    pub fn unaccepted(&self) -> impl Iterator<Item = &StandingFinding> {
        self.standing().filter(|finding| !self.accepted.contains(&finding.fault))
    }

    pub fn errors(&self) -> impl Iterator<Item = &StandingFinding> {
        self.unaccepted().filter(|finding| finding.fault.severity() == Severity::Error)
    }

    /// The standing errors and warnings, as `audit --json` lists them.
    pub fn json(&self, site: &str) -> impl Serialize {
        let mut objects = Vec::new();
        for StandingFinding { cases, first_seen, last_seen, .. } in self.standing() {
            for case in cases {
                objects.push(object! { #[serde(flatten)] finding: json(case, Some(site)), first_seen, last_seen });
            }
        }
        objects
    }

    /// One sentence for `status`.
    pub fn summary(&self, language: Language) -> Option<String> {
        const NAMED: usize = 3;
        let (all, errors) = (self.unaccepted().count(), self.errors().count());
        let titles: Vec<_> = self.unaccepted().take(NAMED).map(|finding| title(finding.fault, language)).collect();
        let titles = titles.join("; ") + if all > NAMED { "; …" } else { "" };
        (all > 0)
            .then(|| t!(language, "report-findings-summary", errors = errors, warnings = all - errors, titles = titles))
    }

    /// The week's errors and warnings, one line each. Absent before the first audit.
    pub fn section(&self, findings_page: Option<Href>, language: Language, now: Time) -> Option<Chapter> {
        self.last_run?;
        let mut found: Vec<_> = self.findings.iter().filter(|it| it.fault.severity() != Severity::Note).collect();
        found.sort_by_key(|finding| FindingStatus::of(finding, now));
        let entries = found.iter().map(|finding| {
            let note =
                format!("{} · {}", FindingStatus::of(finding, now).name(language), self.label(finding, language));
            ListItem { note: Some(note), ..ListItem::plain(title(finding.fault, language)) }
        });
        let mut blocks = Vec::new();
        if found.is_empty() {
            blocks.push(Block::note(Tone::Dim, t!(language, "report-findings-none")));
        } else {
            blocks.push(Block::List { entries: entries.collect() });
            if findings_page.is_some() {
                blocks.push(Block::More(ListItem::linked(t!(language, "report-findings-open"), findings_page)));
            }
        }
        Some(Chapter { title: t!(language, "report-section-audit"), blocks })
    }

    /// One finding in full: where it is, its proof and its fix.
    pub fn problem(&self, finding: &StandingFinding, language: Language, zone: Zone) -> Problem {
        let (fault, first) = (finding.fault, moment(language, finding.first_seen, zone));
        let mut problem =
            Problem { title: title(fault, language), parts: parts(finding, language), ..Problem::default() };
        let when = if let Some(fixed) = finding.fixed {
            problem.tone = Tone::Good;
            problem.label = FindingStatus::Fixed.name(language);
            t!(language, "report-from-to", from = first, to = moment(language, fixed, zone))
        } else {
            problem.tone = if self.accepted.contains(&fault) { Tone::Dim } else { severity_tone(fault.severity()) };
            problem.label = self.label(finding, language);
            t!(language, "report-finding-seen", first = first, last = moment(language, finding.last_seen, zone))
        };
        Problem { when: format!("{when} · {}", fault.code()), ..problem }
    }

    fn label(&self, finding: &StandingFinding, language: Language) -> String {
        match self.accepted.contains(&finding.fault) {
            true => t!(language, "report-finding-accepted"),
            false => severity_name(finding.fault.severity(), language),
        }
    }
}

fn parts(finding: &StandingFinding, language: Language) -> Vec<ProblemPart> {
    let entry = |cases: &[Finding]| {
        let crawlers = cases.iter().filter_map(|case| case.agent.map(String::from));
        let about: Vec<_> = crawlers.chain(proof_lines(&cases[0].proof, language)).collect();
        let note = (!about.is_empty()).then(|| shorten(&about.join(" · "), 600));
        ListItem { text: shorten(&readable_url(&cases[0].url), 200), note, link: Href::web(&cases[0].url) }
    };
    let mut entries: Vec<_> = by_url(&finding.cases).into_iter().map(entry).collect();
    let rest = entries.split_off(entries.len().min(CASES_SHOWN));
    let mut parts =
        vec![ProblemPart { title: t!(language, "report-finding-where"), entries, ..ProblemPart::default() }];
    if finding.fixed.is_none() {
        let text = Some(fix(finding.fault, language));
        parts.push(ProblemPart { title: t!(language, "report-finding-fix"), text, ..ProblemPart::default() });
    }
    if !rest.is_empty() {
        let title = t!(language, "report-more", count = rest.len());
        parts.push(ProblemPart { title, entries: rest, technical: true, ..ProblemPart::default() });
    }
    parts
}

pub fn diagnose_findings(evidence: &Findings, Audience { language, .. }: Audience) -> Diagnosis {
    let Some(first) = evidence.causes.first() else { return Diagnosis::default() };
    let (worst, others) = (title(first.fault, language), evidence.causes.len() - 1);
    let mut diagnosis = Diagnosis {
        summary: t!(language, "daily-summary", title = worst, others = others),
        checks: vec!["newsmon audit".into()],
        ..Diagnosis::default()
    };
    let mut advice = Vec::new();
    for cause in &evidence.causes {
        let Some(example) = cause.examples.first() else { continue };
        let (title, url) = (title(cause.fault, language), readable_url(&example.url));
        let place = t!(language, "daily-fact", title = &title, url = url, others = cause.addresses - 1);
        let proof = proof_lines(&example.proof, language).join(" ");
        let proof = shorten(&proof.split(' ').map(readable_url).collect::<Vec<_>>().join(" "), PROOF_COLUMNS);
        diagnosis.evidence.push(if proof.is_empty() { place } else { format!("{place} ({proof})") });
        advice.push(title_and_fix(cause.fault, language));
    }
    Diagnosis { cause: advice.join(" "), ..diagnosis }
}
