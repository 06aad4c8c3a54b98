//! The `finding` incident, in words.

use super::findings::{fix, proof_lines, title};
use crate::audit::evidence::Findings;
use crate::document::address::readable_url;
use crate::document::diagnosis::{Diagnosis, Setting};
use crate::document::terminal::shorten;
use crate::document::words::t;

/// A proof may be a whole line of a minified file.
const PROOF_COLUMNS: usize = 300;

pub fn diagnose_findings(evidence: &Findings, Setting { language, .. }: Setting) -> Diagnosis {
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
        advice.push(format!("{title}. {}", fix(cause.fault, language)));
    }
    let names: Vec<_> = evidence.causes.iter().map(|cause| cause.fault.name()).collect();
    advice.push(t!(language, "stories-accept", names = names.join(", ")));
    Diagnosis { cause: advice.join(" "), ..diagnosis }
}
