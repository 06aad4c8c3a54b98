//! `status`: problems first and in plain words, then one table per site.

use super::crawls::describe_trouble;
use super::document::{self, Block};
use super::model::{Report, SiteReport, State};
use super::phrases::{number, some_names, state_name, tone};
use super::problems::{self, Room};
use super::tables;
use super::terminal::{Screen, Tone, shorten};
use super::words::{moment, span, t};
use crate::model::Span;
use crate::model::summary::Guard;

pub fn text(report: &Report, screen: Screen) -> String {
    let language = report.language;
    let mut blocks = vec![banner(report)];
    blocks.extend(delivery(report));
    for site in report.worst_first() {
        blocks.extend(open_problems(report, site, Room { sources: 5, articles: 5, proofs: 0 }));
    }
    report.sites.iter().for_each(|site| blocks.extend(site_notes(report, site)));
    let period = match report.length == Span::days(1) {
        true => t!(language, "unit-hours", n = 24),
        false => span(language, report.length),
    };
    for site in &report.sites {
        let (count, period) = (site.figures.articles, period.as_str());
        let figures = t!(language, "report-site-articles", count = count, number = number(count), period = period);
        blocks.push(Block::Heading { text: format!("{} · {figures}", site.name) });
        blocks.push(tables::sources(report, site));
    }
    blocks.extend(legend(report));
    document::text(&blocks, screen)
}

/// The state, and the one sentence that a reader must not miss.
pub fn banner(report: &Report) -> Block {
    let (language, state) = (report.language, report.state());
    let open: usize = report.sites.iter().map(|site| site.incidents.len()).sum();
    let unwatched: Vec<_> = report.sites.iter().filter(|site| !site.is_watched()).map(|site| &*site.name).collect();
    let unwatched = (!unwatched.is_empty())
        .then(|| t!(language, "report-unwatched", sites = some_names(language, unwatched.into_iter(), 5)));
    let sources = || report.sites.iter().flat_map(|site| &site.sources);
    let failing = sources().filter(|source| source.polling.last_good != source.polling.last_poll).count();
    let mut lines = Vec::new();
    let title = match report.last_poll() {
        None => {
            lines.push(t!(language, "report-start"));
            t!(language, "report-never-polled")
        }
        Some(at) if report.is_stopped() => {
            let when = moment(language, at, report.zone);
            lines.push(match at > report.now {
                true => t!(language, "report-stopped-future", at = when),
                false => t!(language, "report-stopped-since", at = when, length = span(language, report.now - at)),
            });
            t!(language, "report-stopped")
        }
        Some(at) => {
            let title = match state {
                State::Unknown => t!(language, "report-title-unknown"),
                State::Ok if failing > 0 => t!(language, "report-title-blip", count = failing),
                State::Ok => t!(language, "report-title-ok"),
                State::Warning => t!(language, "report-title-warning", count = open),
                State::Critical => t!(language, "report-title-critical", count = open),
            };
            lines.extend(unwatched);
            let (count, at) = (sources().filter(|source| source.current).count(), moment(language, at, report.zone));
            lines.push(t!(language, "report-last-poll", count = count, at = at, zone = report.zone.name()));
            title
        }
    };
    Block::Banner { tone: tone(state), label: state_name(language, state), title, lines }
}

/// Whatever keeps alerts from reaching people.
pub fn delivery(report: &Report) -> Vec<Block> {
    let language = report.language;
    let mut notes = Vec::new();
    if report.undelivered > 0 {
        notes.push(Block::note(Tone::Warning, t!(language, "report-undelivered", count = report.undelivered)));
    }
    for (destination, error) in report.delivery_troubles.iter().take(5) {
        notes.push(Block::note(Tone::Plain, format!("{destination}: {}", shorten(error, 400))));
    }
    if let Some(folder) = &report.mail_folder {
        notes.push(Block::note(
            Tone::Warning,
            t!(language, "report-mail-folder", folder = folder.display().to_string()),
        ));
    }
    notes
}

pub fn open_problems(report: &Report, site: &SiteReport, room: Room) -> Vec<Block> {
    let setting = report.setting(site);
    let name = (report.sites.len() > 1).then_some(site.name.as_str());
    let (muted, told): (Vec<_>, Vec<_>) = site.incidents.iter().partition(|one| site.is_muted(one, report.now));
    let blocks =
        |incidents| problems::group(incidents, setting).into_iter().map(|group| group.block(name, room, setting));
    let muted = blocks(muted).map(|mut block| {
        if let Block::Problem(problem) = &mut block {
            problem.label = t!(report.language, "report-muted-label", level = problem.label.as_str());
        }
        block
    });
    blocks(told).chain(muted).collect()
}

/// Mutes, sources that are not being polled, and trouble with the access logs.
pub fn site_notes(report: &Report, site: &SiteReport) -> Vec<Block> {
    let language = report.language;
    let mut notes = Vec::new();
    for (mute, source) in site.mutes_in_force() {
        let until = moment(language, mute.until, site.zone);
        let note = match source {
            Some(source) => t!(language, "report-muted-source", source = source.name.as_str(), until = until),
            None => t!(language, "report-muted-site", until = until),
        };
        let reason = mute.reason.as_deref().map(|reason| t!(language, "report-muted-reason", reason = reason));
        notes.push(reason.map_or(note.clone(), |reason| format!("{note} {reason}")));
    }
    let idle: Vec<_> = site.sources.iter().filter(|source| !source.current).map(|source| &*source.name).collect();
    if site.is_watched() && !idle.is_empty() {
        notes.push(t!(language, "report-idle-sources", sources = some_names(language, idle.into_iter(), 5)));
    }
    notes.extend(site.log_troubles.iter().map(|trouble| describe_trouble(trouble, language, site.zone)));
    notes.into_iter().map(|note| Block::note(Tone::Plain, format!("{}: {note}", site.name))).collect()
}

/// How to read the tables, as far as they need it.
pub fn legend(report: &Report) -> Vec<Block> {
    let language = report.language;
    let guarded =
        |guard| report.sites.iter().flat_map(|site| &site.sources).any(|source| source.polling.guard == guard);
    let notes = [
        Some(t!(language, "report-legend-delay")),
        guarded(Guard::Witnesses).then(|| t!(language, "report-legend-witnesses")),
        guarded(Guard::Rhythm).then(|| t!(language, "report-legend-rhythm")),
        guarded(Guard::Site).then(|| t!(language, "report-legend-site")),
        guarded(Guard::Learning).then(|| t!(language, "report-legend-learning")),
    ];
    notes.into_iter().flatten().map(|note| Block::note(Tone::Dim, note)).chain(undated_note(report)).collect()
}

pub fn undated_note(report: &Report) -> Option<Block> {
    let count: u64 = report.sites.iter().map(|site| site.figures.undated).sum();
    (count > 0).then(|| Block::note(Tone::Dim, t!(report.language, "report-legend-undated", count = count)))
}
