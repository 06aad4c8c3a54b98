//! What keeps newsmon itself from seeing all that it could.

use super::finder::{Finder, Rank, Ranked};
use crate::core::Channel;
use crate::discovery;
use crate::document::phrases::{job_failure, percent};
use crate::document::words::t;
use crate::logs::words::describe_trouble;
use crate::report::trend::{WELL_WATCHED, watched_share};

/// The weights of advice only give its order.
pub fn fixes(finder: Finder<'_>) -> Vec<Ranked<'_>> {
    let (report, site, language) = (finder.report, finder.site, finder.report.language);
    let mut fixes = Vec::new();
    if !site.is_watched() && !report.is_stopped() {
        let text = t!(language, "report-unwatched", sites = site.name.as_str());
        fixes.push(finder.fix("not-polled", Rank::Unwatched, 0.0, t!(language, "report-fix-unwatched"), text));
    }
    let watched = watched_share(site.figures.polls().watched, report.length);
    if watched < WELL_WATCHED && site.first_poll().is_some_and(|at| at < report.period().start) {
        let title = t!(language, "report-fix-gaps", share = percent(Some(watched)));
        fixes.push(finder.fix("polling-gaps", Rank::Risk, 1.0 - watched, title, t!(language, "report-fix-gaps-how")));
    }
    let mut advise = |code, weight, title, text| fixes.push(finder.fix(code, Rank::Advice, weight, title, text));
    if let Some(trouble) = site.log_troubles.first() {
        advise("log-trouble", 0.6, t!(language, "report-fix-logs"), describe_trouble(trouble, language, site.zone));
    }
    for failure in &site.job_failures {
        advise("job-failing", 0.7, t!(language, "report-fix-job"), job_failure(language, failure, site.zone));
    }
    if !site.figures.channels.contains_key(&Channel::Sitemap) {
        advise("sitemap-unwatched", 0.1, t!(language, "report-fix-sitemap"), t!(language, "report-fix-sitemap-how"));
    }
    if let Some(text) = site.rhythm_only(language) {
        advise("rhythm-only", 0.55, t!(language, "report-fix-rhythm"), text);
    }
    if !site.suggested.is_empty() {
        let (title, text) =
            (t!(language, "report-fix-suggested"), discovery::words::advice(site.suggested.len(), language));
        let mut suggestion = finder.fix("suggested", Rank::Advice, 0.8, title, text);
        suggestion.fix.lines = site.suggested_lines();
        fixes.push(suggestion);
    }
    fixes
}
