//! `status`: problems first and in plain words, then one table per site.

use super::fixes::{RHYTHM_ONLY, RankedFix, SUGGESTED};
use super::model::{Report, SiteReport, SourceReport};
use super::steps::{self, StepState};
use crate::alerts::words::problems::{self, ProblemLimits, ProblemOptions};
use crate::alerts::words::staff;
use crate::core::{Kind, Language, Span};
use crate::document::phrases::{
    NONE, channel_title, job_failure, kind_name, kind_with_sources, length, number, percent, shorten, some_names,
    source_name, state_name, tone,
};
use crate::document::words::{moment, span, t};
use crate::document::{Banner, Block, Cell, Condition, Href, SourceState, TableColumn, Tone, readable_url};
use crate::freshness::state::Guard;
use crate::freshness::words::guard_name;
use crate::logs::words::describe_trouble;
use crate::{cms, discovery, engines};

pub fn blocks(report: &Report) -> Vec<Block> {
    let language = report.language;
    let mut blocks = vec![Block::Banner(banner(report))];
    blocks.extend(delivery(report));
    for site in report.worst_first() {
        blocks.extend(open_problems(report, site, ProblemLimits { sources: 5, stories: Some(5), proofs: 0 }));
    }
    blocks.extend(report.sites.iter().flat_map(|site| site_notes(report, site)));
    let period = match report.length() == Span::days(1) {
        true => t!(language, "unit-hours", n = 24),
        false => span(language, report.length()),
    };
    for site in &report.sites {
        let (count, period) = (site.figures.stories, period.as_str());
        let figures = t!(language, "report-site-articles", count = count, number = number(count), period = period);
        blocks.push(Block::heading(format!("{} · {figures}", report.site_title(site, site.name.clone()))));
        blocks.push(sources_table(report, site));
        let heard = site.cms.last_heard.map(|at| t!(language, "cms-last-heard", at = moment(language, at, site.zone)));
        blocks.extend(heard.map(|heard| Block::note(Tone::Dim, heard)));
        blocks.extend(engines::words::summary(&site.engines, language));
        blocks.extend(advice(report, site, &[]));
    }
    blocks.extend(legend(report));
    blocks
}

/// The state, and the one sentence that a reader must not miss.
pub fn banner(report: &Report) -> Banner {
    let (language, state) = (report.language, report.state());
    let open: usize = report.sites.iter().map(|site| site.open_episodes().len()).sum();
    let unwatched: Vec<_> = report.sites.iter().filter(|site| !site.is_watched()).map(|site| &*site.name).collect();
    let unwatched =
        (!unwatched.is_empty()).then(|| t!(language, "report-unwatched", sites = some_names(language, unwatched, 5)));
    let sources = || report.sites.iter().flat_map(|site| &site.sources);
    let fails = |site: &SiteReport, it: &SourceReport| {
        it.polling.last_good != it.polling.last_poll && !site.fails_as_accepted(it)
    };
    let failing: usize = report.sites.iter().map(|site| site.sources.iter().filter(|it| fails(site, it)).count()).sum();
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
            let is_partly_unseen = steps::worst(report).values().any(|step| *step == StepState::CannotCheck);
            let waiting: usize = report.sites.iter().map(|site| site.waiting).filter(|count| *count > 1).sum();
            let title = match state {
                Condition::Warning if report.delivery_stalled_since.is_some() => {
                    t!(language, "report-title-undelivered")
                }
                Condition::Warning if open == 0 => t!(language, "report-title-audit"),
                Condition::Unknown => t!(language, "report-title-unknown"),
                Condition::Ok if waiting > 0 => t!(language, "cms-title-waiting", count = waiting),
                Condition::Ok if failing > 0 => t!(language, "report-title-blip", count = failing),
                Condition::Ok if is_partly_unseen => t!(language, "report-title-unseen"),
                Condition::Ok => t!(language, "report-title-ok"),
                Condition::Warning => t!(language, "report-title-warning", count = open),
                Condition::Critical => t!(language, "report-title-critical", count = open),
            };
            lines.extend(unwatched);
            lines.push(steps::line(report));
            let (count, at) = (sources().filter(|source| source.current).count(), moment(language, at, report.zone));
            lines.push(t!(language, "report-last-poll", count = count, at = at, zone = report.zone.name()));
            title
        }
    };
    Banner { tone: tone(state), label: state_name(language, state), title, lines }
}

/// Whatever keeps alerts from reaching people.
pub fn delivery(report: &Report) -> Vec<Block> {
    let language = report.language;
    let mut notes = Vec::new();
    if let Some(since) = report.delivery_stalled_since {
        notes.push(Block::note(Tone::Bad, t!(language, "report-stalled", at = moment(language, since, report.zone))));
    }
    if report.undelivered > 0 {
        notes.push(Block::note(Tone::Warning, t!(language, "report-undelivered", count = report.undelivered)));
    }
    for (destination, error) in report.delivery_troubles.iter().take(5) {
        notes.push(Block::note(Tone::Plain, format!("{destination}: {}", shorten(error, 400))));
    }
    if let Some(folder) = &report.mail_folder {
        let folder = folder.display().to_string();
        notes.push(Block::note(Tone::Warning, t!(language, "report-mail-folder", folder = folder)));
    }
    notes
}

pub fn open_problems(report: &Report, site: &SiteReport, limits: ProblemLimits) -> Vec<Block> {
    let audience = report.audience(site);
    let name = (report.sites.len() > 1).then_some(site.name.as_str());
    let options =
        ProblemOptions { site: name, pages: &report.pages, zone: report.zones_differ(), ..ProblemOptions::new(limits) };
    let (mut told, mut muted) = (Vec::new(), Vec::new());
    for episode in site.open_episodes() {
        let is_muted = episode.incidents().all(|incident| site.is_muted(incident, report.now));
        for group in problems::group(episode.incidents(), audience) {
            let affected = Some(site.hits.count(group.incidents()));
            let mut problem = Box::new(group.problem(ProblemOptions { affected, ..options }, audience));
            if is_muted {
                problem.label = t!(report.language, "report-muted-label", level = problem.label.as_str());
                muted.push(Block::Problem(problem));
            } else {
                told.push(Block::Problem(problem));
            }
        }
    }
    [told, muted].concat()
}

/// Mutes, acceptances, followed stories, sources that are not being polled, findings, and trouble with the CMS, the
/// access logs and the other side jobs.
pub fn site_notes(report: &Report, site: &SiteReport) -> Vec<Block> {
    let language = report.language;
    let mut notes = Vec::new();
    for (mute, source) in site.mutes_in_force() {
        let until = moment(language, mute.until, site.zone);
        let name = source.map(|source| source.name.as_str());
        let note = match (mute.kind, name) {
            _ if mute.is_planned => t!(language, "staff-in-maintenance", until = until),
            (Some(kind), _) => {
                t!(language, "report-muted-source", source = kind_with_sources(language, kind, name), until = until)
            }
            (None, Some(name)) => t!(language, "report-muted-source", source = name, until = until),
            (None, None) => t!(language, "report-muted-site", until = until),
        };
        let reason = mute.reason.as_deref().map(|reason| t!(language, "report-muted-reason", reason = reason));
        notes.push(reason.map_or(note.clone(), |reason| format!("{note} {reason}")));
    }
    notes.extend(site.accepted.iter().map(|accepted| staff::accepted(accepted, language, site.zone)));
    for follow in &site.follows {
        let title = follow.story.as_ref().and_then(|story| story.title.as_deref()).map(|title| shorten(title, 80));
        let story = Vec::from_iter(title.into_iter().chain([readable_url(follow.url.as_str())])).join(" ");
        notes.push(t!(language, "follow-status", until = moment(language, follow.until, site.zone), story = story));
    }
    notes.extend(site.cms.trouble.as_ref().map(|trouble| cms::words::trouble(trouble, language, site.zone)));
    let idle: Vec<_> = site.sources.iter().filter(|source| !source.current).map(|source| &*source.name).collect();
    if site.is_watched() && !idle.is_empty() {
        notes.push(t!(language, "report-idle-sources", sources = some_names(language, idle, 5)));
    }
    notes.extend(site.log_troubles.iter().map(|trouble| describe_trouble(trouble, language, site.zone)));
    notes.extend(engines::words::notes(&site.engines, language, site.zone));
    notes.extend(site.is_hidden_by_cache.then(|| t!(language, "quiet-unknown")));
    notes.extend(site.audit.summary(language));
    notes.extend(site.job_failures.iter().map(|failure| job_failure(language, failure, site.zone)));
    notes.into_iter().map(|note| Block::note(Tone::Plain, format!("{}: {note}", site.name))).collect()
}

/// What would let newsmon see more of the site, but for what the `shown` fixes say.
pub fn advice(report: &Report, site: &SiteReport, shown: &[RankedFix]) -> Vec<Block> {
    let is_new = |code| !shown.iter().any(|fix| fix.site == site.name && fix.code == code);
    let rhythm = site.rhythm_only(report.language).filter(|_| is_new(RHYTHM_ONLY));
    let mut blocks = Vec::from_iter(rhythm.map(|note| Block::note(Tone::Plain, note)));
    if !site.suggested.is_empty() && is_new(SUGGESTED) {
        blocks.push(Block::note(Tone::Plain, discovery::words::advice(site.suggested.len(), report.language)));
        blocks.push(Block::Lines { lines: site.suggested_lines() });
    }
    blocks
}

/// How to read the tables, as far as they need it.
pub fn legend(report: &Report) -> Vec<Block> {
    let language = report.language;
    let guarded =
        |guard| report.sites.iter().flat_map(|site| &site.sources).any(|source| source.polling.guard == guard);
    let notes = [
        Some(t!(language, "report-legend-delay")),
        report.sites.iter().any(has_side_box_only).then(|| t!(language, "report-legend-side-box")),
        guarded(Guard::Witnesses).then(|| t!(language, "report-legend-witnesses")),
        guarded(Guard::Rhythm).then(|| t!(language, "report-legend-rhythm")),
        guarded(Guard::Site).then(|| t!(language, "report-legend-site")),
        guarded(Guard::Learning).then(|| t!(language, "report-legend-learning")),
    ];
    notes.into_iter().flatten().map(|note| Block::note(Tone::Dim, note)).chain(undated_note(report)).collect()
}

fn has_side_box_only(site: &SiteReport) -> bool {
    site.figures.channels.values().any(|figures| figures.side_box_only > 0)
}

pub fn undated_note(report: &Report) -> Option<Block> {
    let count: u64 = report.sites.iter().map(|site| site.figures.undated).sum();
    (count > 0).then(|| Block::note(Tone::Dim, t!(report.language, "report-legend-undated", count = count)))
}

/// Each channel's figures, with the state and figures of its sources beneath it.
pub fn sources_table(report: &Report, site: &SiteReport) -> Block {
    let language = report.language;
    let mut rows = Vec::new();
    for (channel, figures) in &site.figures.channels {
        let listed = format!("{}/{}", number(figures.listed), number(figures.listed + figures.never_listed));
        let delays = [figures.delays.median(), figures.delays.p95()].map(|delay| length(language, delay));
        let texts = [channel_title(language, *channel), String::new(), String::new(), listed].into_iter();
        let texts = texts.chain([percent(figures.never_listed_share())]).chain(delays).chain([String::new()]);
        rows.push(texts.map(|text| Cell::toned(Tone::Strong, text)).collect());
        rows.extend(site.sources_in(*channel).map(|source| source_row(report, site, source)));
        if figures.side_box_only > 0 {
            let mut row = vec![Cell::default(); 8];
            row[0] = format!("  {}", t!(language, "report-side-box-only")).into();
            row[3] = number(figures.side_box_only).into();
            rows.push(row);
        }
    }
    let columns = vec![
        TableColumn::text(t!(language, "report-column-source")),
        TableColumn::text(t!(language, "report-column-state")),
        TableColumn::number(t!(language, "report-column-fresh")),
        TableColumn::number(t!(language, "report-column-listed")).optional(),
        TableColumn::number(t!(language, "report-column-never")),
        TableColumn::number(t!(language, "report-column-median")),
        TableColumn::number(t!(language, "report-column-p95")).optional(),
        TableColumn::text(t!(language, "report-column-guard")).optional(),
    ];
    Block::table(columns, rows)
}

fn source_row(report: &Report, site: &SiteReport, source: &SourceReport) -> Vec<Cell> {
    let (language, figures) = (report.language, site.figures.source(source.id));
    let fresh = source.polling.last_fresh_link.map(|at| ago(language, report.now - at));
    let found = source.found.then(|| format!(" ({})", discovery::words::label(language)));
    vec![
        Cell {
            link: Href::web(&source.url),
            ..format!("  {}{}", source_name(&source.name, 26), found.unwrap_or_default()).into()
        },
        Cell {
            link: site.incidents_of(source).next().and_then(|incident| report.pages.incident(incident.id)),
            ..source_state(language, site, source)
        },
        fresh.unwrap_or_else(|| NONE.into()).into(),
        number(figures.listed).into(),
        percent(site.never_listed_share(source)).into(),
        length(language, figures.delays.median()).into(),
        length(language, figures.delays.p95()).into(),
        Cell::toned(Tone::Dim, guard_name(language, source.polling.guard)),
    ]
}

/// A source that answers and is fresh may still be blocked or late, and must not read as "ok".
fn source_state(language: Language, site: &SiteReport, source: &SourceReport) -> Cell {
    let worst = site.incidents_of(source).next().map(|incident| incident.kind);
    let level = worst.map_or(Tone::Warning, |kind| tone(Condition::of(kind)));
    match (site.source_state(source), worst) {
        (SourceState::Failing, _) if site.fails_as_accepted(source) => {
            Cell::toned(Tone::Dim, t!(language, "staff-source-accepted"))
        }
        _ if worst.is_some() && site.incidents_of(source).all(|it| it.course.recovered.is_some()) => {
            Cell::toned(level, t!(language, "staff-source-unstable"))
        }
        (SourceState::Failing, _) => {
            let status = source.polling.last_status.filter(|status| *status >= 400);
            let failing = t!(language, "report-source-failing");
            Cell::toned(level, status.map_or(failing.clone(), |status| format!("{failing} {status}")))
        }
        (SourceState::Unknown, _) => Cell::toned(Tone::Warning, t!(language, "report-source-unknown")),
        (_, Some(kind)) => Cell::toned(level, brief_kind(language, kind)),
        (_, None) => Cell::toned(Tone::Good, t!(language, "report-source-ok")),
    }
}

fn brief_kind(language: Language, kind: Kind) -> String {
    match kind {
        Kind::Stale => t!(language, "report-source-stale"),
        Kind::Blocked => t!(language, "report-source-blocked"),
        Kind::Late => t!(language, "report-source-late"),
        Kind::Slow => t!(language, "report-source-slow"),
        Kind::NeedsJavascript => t!(language, "report-source-needs-javascript"),
        Kind::Certificate => t!(language, "report-source-certificate"),
        other => kind_name(language, other),
    }
}

/// In one unit, as a glance needs it.
fn ago(language: Language, length: Span) -> String {
    let units = [Span::days(1), Span::hours(1), Span::minutes(1)];
    match units.into_iter().find(|unit| length >= *unit) {
        Some(unit) => t!(language, "report-ago", length = span(language, unit * length.ratio(unit) as i64)),
        None => t!(language, "report-just-now"),
    }
}
