//! What to fix first. Open incidents come before what the week's figures show.

mod audit;
mod crawlers;
mod finder;
mod incidents;
mod listings;
mod setup;

use self::finder::Finder;
pub use self::finder::{Rank, Ranked};
use super::model::Report;

/// Most pressing first.
pub fn ranked(report: &Report) -> Vec<Ranked<'_>> {
    let mut found = Vec::new();
    for site in &report.sites {
        let Some(review) = &site.review else { continue };
        let finder = Finder { report, site, review };
        let fixes =
            [incidents::fixes, audit::fixes, listings::fixes, crawlers::fixes, setup::fixes].map(|find| find(finder));
        found.extend(fixes.into_iter().flatten());
    }
    found.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.weight.total_cmp(&a.weight)));
    found
}
