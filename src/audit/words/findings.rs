//! The words for a finding, which every report uses: its title, proof, severity and fix.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::audit::finding::{Finding, Proof};
use crate::audit::site::Audit;
use crate::core::{Fault, Language, Severity, Span};
use crate::document::json::object;
use crate::document::phrases::{distinct, shorten};
use crate::document::words::{span, t};
use crate::document::{Block, Tone, pasteable_url};
use crate::read::access::Login;
use crate::read::listing::Unreadable;
use crate::read::robots::Outage;
use crate::sources::words::{challenge, firewall_advice};

const EXAMPLES: usize = 3;

/// A finding in JSON, which is always English.
pub fn json(finding: &Finding, site: Option<&str>) -> impl Serialize {
    let fault = finding.fault;
    let (title, proof) = (title(fault, Language::En), proof_lines(&finding.proof, Language::En).join(". "));
    object! {
        code: fault.code(),
        cause: fault,
        severity: fault.severity(),
        #[serde(flatten)]
        site: site.map(|site| object! { site }),
        url: &finding.url,
        agent: finding.agent,
        detail: if proof.is_empty() { title } else { format!("{title}: {proof}") },
        fix: fix(fault, Language::En),
    }
}

pub fn title(fault: Fault, language: Language) -> String {
    t!(language, &format!("finding-{}", fault.name()))
}

pub fn fix(fault: Fault, language: Language) -> String {
    t!(language, &format!("finding-{}-fix", fault.name()))
}

/// For running text.
pub fn title_and_fix(fault: Fault, language: Language) -> String {
    format!("{}. {}", title(fault, language), fix(fault, language))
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
        Proof::Firewall(firewall) => return vec![challenge(*firewall, language), firewall_advice(*firewall, language)],
        Proof::Status(status) => t!(language, "access-status", status = status),
        Proof::Size { bytes, entries } => {
            let size = format!("{:.1} MB", *bytes as f64 / 1e6);
            entries.map_or(size.clone(), |count| t!(language, "audit-entries", count = count, size = size))
        }
        Proof::InARow { pages, over } => t!(language, "audit-in-a-row", pages = pages, over = span(language, *over)),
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
        Outage::Firewall(firewall) => challenge(*firewall, language),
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

pub(super) fn severity_name(severity: Severity, language: Language) -> String {
    match severity {
        Severity::Error => t!(language, "report-finding-error"),
        Severity::Warning => t!(language, "report-finding-warning"),
        Severity::Note => t!(language, "report-finding-note"),
    }
}

pub(super) fn severity_tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Dim,
    }
}

/// One site's part of `audit`.
pub fn site_blocks(name: &str, audit: &Audit, language: Language) -> Vec<Block> {
    let heading = t!(language, "audit-heading", site = name, sources = audit.sources, articles = audit.stories.len());
    let count = |severity| by_cause(&audit.findings).filter(|same| same[0].fault.severity() == severity).count();
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note].map(count);
    let totals = match errors + warnings {
        0 => Block::note(Tone::Good, t!(language, "audit-sound")),
        _ => {
            Block::note(Tone::Plain, t!(language, "audit-totals", errors = errors, warnings = warnings, notes = notes))
        }
    };
    [vec![Block::heading(heading)], blocks(&audit.findings, language), vec![Block::Gap, totals]].concat()
}

/// Each cause once, with a count, a few examples and its fix. `findings` are worst first.
pub fn blocks(findings: &[Finding], language: Language) -> Vec<Block> {
    let mut blocks = Vec::new();
    for cases in by_cause(findings) {
        let (fault, severity) = (cases[0].fault, cases[0].fault.severity());
        let label = severity_tone(severity).on(severity_name(severity, language).to_uppercase());
        let mut details = vec![Block::note(Tone::Dim, extent(cases, language))];
        details.extend(examples(cases, language));
        details.push(Block::labelled(Tone::Strong.on(t!(language, "audit-fix")), fix(fault, language)));
        blocks.extend([
            Block::Gap,
            Block::labelled(label, Tone::Strong.on(title(fault, language))),
            Block::indented(details),
        ]);
    }
    blocks
}

fn by_cause(findings: &[Finding]) -> impl Iterator<Item = &[Finding]> {
    findings.chunk_by(|a, b| a.fault == b.fault)
}

pub(super) fn by_url(cases: &[Finding]) -> Vec<&[Finding]> {
    cases.chunk_by(|a, b| a.url == b.url).collect()
}

/// "noindex · Googlebot, Yeti · 9 addresses"
fn extent(cases: &[Finding], language: Language) -> String {
    let mut parts = vec![cases[0].fault.code().to_owned()];
    if let Some(crawlers) = cases.iter().map(|case| case.agent).collect::<Option<BTreeSet<_>>>() {
        parts.push(Vec::from_iter(crawlers).join(", "));
    }
    let addresses = by_url(cases).len();
    if addresses > 1 {
        parts.push(t!(language, "audit-addresses", count = addresses));
    }
    parts.join(" · ")
}

/// A few addresses, each with its proof.
fn examples(cases: &[Finding], language: Language) -> Vec<Block> {
    let mut examples = by_url(cases);
    // Sources have the shortest addresses, and matter most.
    examples.sort_by_key(|cases| cases[0].url.len());
    let left_out = examples.len().saturating_sub(EXAMPLES);
    examples.truncate(EXAMPLES);
    let proofs = |cases: &[Finding]| distinct(cases.iter().flat_map(|case| proof_lines(&case.proof, language)));
    let mut blocks = Vec::new();
    for (index, cases) in examples.iter().enumerate() {
        blocks.push(Block::line(pasteable_url(&cases[0].url)));
        let lines = proofs(cases);
        // A proof that the next example shares is given once, below both.
        if examples.get(index + 1).is_none_or(|next| proofs(next) != lines) {
            blocks.push(Block::indented(lines.iter().take(EXAMPLES + 2).map(|line| Block::line(shorten(line, 2000)))));
        }
    }
    if left_out > 0 {
        blocks.push(Block::note(Tone::Dim, t!(language, "audit-more", count = left_out)));
    }
    blocks
}
