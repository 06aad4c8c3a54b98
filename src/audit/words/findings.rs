//! An audit's findings, as JSON and grouped by cause for the terminal.

#[cfg(test)]
mod tests;

use serde::Serialize;

use crate::audit::finding::{Finding, Proof};
use crate::audit::record::StandingFinding;
use crate::core::fault::{Fault, Severity};
use crate::core::{Language, Span, Time};
use crate::document::address::pasteable_url;
use crate::document::terminal::{Page, Piece, Tone, shorten};
use crate::document::words::{span, t};
use crate::read::access::Login;
use crate::read::listing::Unreadable;
use crate::read::robots::Outage;

const EXAMPLES: usize = 3;

/// A finding in JSON, which is always English.
#[derive(Serialize)]
pub struct Record<'a> {
    code: &'static str,
    cause: Fault,
    severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    site: Option<&'a str>,
    url: &'a str,
    agent: Option<&'static str>,
    detail: String,
    fix: String,
}

pub fn record<'a>(finding: &'a Finding, site: Option<&'a str>) -> Record<'a> {
    let Finding { fault, url, agent, proof } = finding;
    let proof = proof_lines(proof, Language::En).join(". ");
    let detail = format!("{}{}{proof}", title(*fault, Language::En), if proof.is_empty() { "" } else { ": " });
    let (code, severity, fix) = (fault.code(), fault.severity(), fix(*fault, Language::En));
    Record { code, cause: *fault, severity, site, url, agent: *agent, detail, fix }
}

/// A finding of the daily audit in JSON.
#[derive(Serialize)]
pub struct StandingRecord<'a> {
    #[serde(flatten)]
    record: Record<'a>,
    first_seen: Time,
    last_seen: Time,
}

/// The errors and warnings that stand, as `audit --json` lists them.
pub fn standing_records<'a>(findings: &'a [StandingFinding], site: &'a str) -> Vec<StandingRecord<'a>> {
    let standing = findings.iter().filter(|it| it.fixed.is_none() && it.fault.severity() != Severity::Note);
    let records = standing.flat_map(|&StandingFinding { ref cases, first_seen, last_seen, .. }| {
        cases.iter().map(move |case| StandingRecord { record: record(case, Some(site)), first_seen, last_seen })
    });
    records.collect()
}

pub fn title(fault: Fault, language: Language) -> String {
    t!(language, &format!("finding-{}", fault.name()))
}

pub fn fix(fault: Fault, language: Language) -> String {
    t!(language, &format!("finding-{}-fix", fault.name()))
}

pub fn proof_lines(proof: &Proof, language: Language) -> Vec<String> {
    let several = |count: &usize, first: &String| t!(language, "audit-several", count = count, first = first);
    let line = match proof {
        Proof::None => return Vec::new(),
        Proof::Quote(text) => text.clone(),
        Proof::Several { count, first } => several(count, first),
        Proof::Rewrite { count, first, proper } => {
            return vec![several(count, first), t!(language, "audit-write", line = proper)];
        }
        Proof::Rule { group, line } => {
            t!(language, "access-rule", number = line.number, rule = &line.text, group = group)
        }
        Proof::Line(line) => t!(language, "audit-line", number = line.number, text = &line.text),
        Proof::Login(login) => login_words(login, language),
        Proof::Instead(page) => instead_words(page, language),
        Proof::WordPressRule(rule) => return vec![rule.clone(), t!(language, "audit-wordpress-noindex")],
        Proof::Offset { by, stories } => {
            let key = if *by > Span::ZERO { "audit-offset-ahead" } else { "audit-offset-behind" };
            t!(language, key, offset = span(language, (*by).max(Span::ZERO - *by)), stories = stories)
        }
        Proof::Outage(outage) => outage_words(outage, language),
        Proof::Status(status) => t!(language, "access-status", status = status),
        Proof::Size { bytes, entries } => {
            let size = format!("{:.1} MB", *bytes as f64 / 1e6);
            entries.map_or(size.clone(), |count| t!(language, "audit-entries", count = count, size = size))
        }
        Proof::Took(time) => span(language, *time),
        Proof::Links { raw, rendered } => t!(language, "audit-links-rendered", raw = raw, rendered = rendered),
        Proof::Characters { raw, rendered } => t!(language, "audit-text-rendered", raw = raw, rendered = rendered),
    };
    vec![line]
}

pub(super) fn outage_words(outage: &Outage, language: Language) -> String {
    match outage {
        Outage::Status(status) => t!(language, "access-status", status = status),
        Outage::Network(error) => error.to_string(),
    }
}

pub(super) fn login_words(login: &Login, language: Language) -> String {
    match login {
        Login::Demanded => t!(language, "access-login-demanded"),
        Login::Redirect(to) => t!(language, "access-login-redirect", url = to.as_str()),
        Login::Form => t!(language, "access-login-form"),
    }
}

fn instead_words(page: &Unreadable, language: Language) -> String {
    match page {
        Unreadable::Challenge => t!(language, "audit-instead-challenge"),
        Unreadable::SoftNotFound => t!(language, "audit-instead-not-found"),
        Unreadable::Maintenance => t!(language, "audit-instead-maintenance"),
        Unreadable::ConsentWall => t!(language, "audit-instead-consent"),
        other => other.to_string(),
    }
}

pub fn severity_label(severity: Severity, language: Language) -> Piece {
    match severity {
        Severity::Error => Tone::Bad.on(t!(language, "audit-error")),
        Severity::Warning => Tone::Warning.on(t!(language, "audit-warning")),
        Severity::Note => Tone::Dim.on(t!(language, "audit-note")),
    }
}

/// One site's part of `audit`. `findings` are worst first.
pub fn write_site(page: &mut Page, name: &str, looked_at: (usize, usize), findings: &[Finding], language: Language) {
    page.heading(t!(language, "audit-heading", site = name, sources = looked_at.0, articles = looked_at.1));
    write_groups(page, findings, language);
    let causes = |severity| groups(findings).filter(|group| group[0].fault.severity() == severity).count();
    let (errors, warnings, notes) = (causes(Severity::Error), causes(Severity::Warning), causes(Severity::Note));
    page.gap();
    match errors + warnings {
        0 => page.paragraph(0, Tone::Good.on(t!(language, "audit-sound"))),
        _ => page.paragraph(0, t!(language, "audit-totals", errors = errors, warnings = warnings, notes = notes)),
    }
}

fn groups(findings: &[Finding]) -> impl Iterator<Item = &[Finding]> {
    findings.chunk_by(|a, b| a.fault == b.fault)
}

/// Each cause once, with a count, a few examples and its fix.
pub fn write_groups(page: &mut Page, findings: &[Finding], language: Language) {
    for group in groups(findings) {
        let fault = group[0].fault;
        let by_url: Vec<_> = group.chunk_by(|a, b| a.url == b.url).collect();
        let mut crawlers: Vec<_> = group.iter().map(|finding| finding.agent).collect::<Option<_>>().unwrap_or_default();
        crawlers.sort_unstable();
        crawlers.dedup();
        let count = (by_url.len() > 1).then(|| t!(language, "audit-addresses", count = by_url.len()));
        let about: Vec<_> = [fault.code().into(), crawlers.join(", ")].into_iter().chain(count).collect();
        let about: Vec<_> = about.into_iter().filter(|part: &String| !part.is_empty()).collect();

        page.gap();
        page.item(0, severity_label(fault.severity(), language), Tone::Strong.on(title(fault, language)));
        page.paragraph(2, Tone::Dim.on(about.join(" · ")));
        // Sources have the shortest addresses, and matter most.
        let mut examples = by_url.clone();
        examples.sort_by_key(|findings| findings[0].url.len());
        examples.truncate(EXAMPLES);
        let proofs = |findings: &[Finding]| {
            let mut lines: Vec<String> = Vec::new();
            for line in findings.iter().flat_map(|finding| proof_lines(&finding.proof, language)) {
                lines.extend((!lines.contains(&line)).then_some(line));
            }
            lines
        };
        for (place, findings) in examples.iter().enumerate() {
            page.line(2, [pasteable_url(&findings[0].url).into()]);
            let lines = proofs(findings);
            // A proof that the next example shares is given once, below both.
            if examples.get(place + 1).is_none_or(|next| proofs(next) != lines) {
                lines.iter().take(EXAMPLES + 2).for_each(|line| page.line(4, [shorten(line, 2000).into()]));
            }
        }
        if by_url.len() > EXAMPLES {
            page.paragraph(2, Tone::Dim.on(t!(language, "audit-more", count = by_url.len() - EXAMPLES)));
        }
        page.item(2, Tone::Strong.on(t!(language, "audit-fix")), fix(fault, language));
    }
}
