//! What the daily audit found and no incident has told, and faults that have spread in the stories' markup.

use super::finder::{Finder, Rank, Ranked};
use crate::audit::words::findings::{fix, title};
use crate::core::Kind;
use crate::core::fault::Severity;

pub fn fixes(finder: Finder<'_>) -> Vec<Ranked<'_>> {
    let (site, language) = (finder.site, finder.report.language);
    let told = site.incidents.iter().any(|incident| incident.kind == Kind::Finding);
    let fixes = site.audit.unaccepted().filter_map(|finding| {
        let fault = finding.fault;
        let rank = match fault.severity() {
            Severity::Error if told => return None,
            Severity::Error => Rank::Risk,
            _ => Rank::Advice,
        };
        // An error leads the risks. A warning comes after the advice that newsmon needs in order to see.
        let weight = if rank == Rank::Risk { 1.0 } else { 0.3 };
        let fix = finder.fix(fault.code(), rank, weight, title(fault, language), fix(fault, language));
        Some(fix.linked(finder.report.pages.link("findings", &[("site", &site.name)])))
    });
    let spread = finder.review.markup.worsened(language).into_iter();
    let spread = spread.filter(|(fault, _)| !fault.is_among(&site.audit.accept)).map(|(fault, fix)| {
        finder.fix(fault.code(), Rank::Risk, site.figures.markup.share(fault).unwrap_or(0.0), fix.title, fix.text)
    });
    fixes.chain(spread).collect()
}
