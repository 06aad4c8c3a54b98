//! The weekly digest: the verdict and three fixes first, the figures below.

use super::fixes::{self, CLICKS_FELL, Rank, RankedFix};
use super::model::{Report, SiteReport};
use super::review::{self, WeekChapters};
use super::status;
use super::steps;
use super::trend::{Trend, WELL_WATCHED};
use crate::alerts::letter::{Event, Letter};
use crate::alerts::words::MAIL_TEXT;
use crate::core::Span;
use crate::document::phrases::{job_failure, percent, shorten, some_names, state_name, tone};
use crate::document::words::{date, t};
use crate::document::{self, Banner, Block, Chapter, Condition, Href, Tone, html};

/// Gmail clips a mail at about 100 KB, and encoding adds to this.
const HTML_LIMIT: usize = 70_000;
const FIXES_SHOWN: usize = 3;

/// How much of the digest is shown.
#[derive(Clone, Copy)]
struct Extent {
    detailed_sites: usize,
    /// In each table of a detailed site.
    rows: usize,
    /// In the table of sites.
    listed_sites: usize,
}

/// The first that fits is used.
const EXTENTS: [Extent; 9] = [
    Extent { detailed_sites: 8, rows: 30, listed_sites: 150 },
    Extent { detailed_sites: 5, rows: 20, listed_sites: 150 },
    Extent { detailed_sites: 3, rows: 15, listed_sites: 150 },
    Extent { detailed_sites: 2, rows: 12, listed_sites: 150 },
    Extent { detailed_sites: 1, rows: 12, listed_sites: 150 },
    Extent { detailed_sites: 1, rows: 8, listed_sites: 100 },
    Extent { detailed_sites: 0, rows: 0, listed_sites: 100 },
    Extent { detailed_sites: 0, rows: 0, listed_sites: 50 },
    Extent { detailed_sites: 0, rows: 0, listed_sites: 10 },
];

pub fn letter(report: &Report) -> Letter {
    let language = report.language;
    let fixes = fixes::ranked(report);
    let (banner, summary) = opening(report, &fixes);
    let sites = some_names(language, report.sites.iter().map(|site| site.name.as_str()), 2);
    let subject = format!("[{sites}] {} · {}", name(report), banner.title.trim_end_matches('.'));
    let opening = [vec![Block::Banner(banner)], summary].concat();
    let (mut blocks, mut html) = Default::default();
    for extent in EXTENTS {
        blocks = [opening.clone(), details(report, &fixes, extent)].concat();
        html = html::mail(language, &subject, &dateline(report), &blocks);
        if html.len() <= HTML_LIMIT {
            break;
        }
    }
    let text = document::text(&[vec![Block::line(dateline(report)), Block::Gap], blocks].concat(), MAIL_TEXT);
    Letter { event: Event::Digest, kinds: Vec::new(), subject, text, html, hooks: None }
}

/// For a terminal, which has room for every site.
pub fn blocks(report: &Report) -> Vec<Block> {
    let fixes = fixes::ranked(report);
    let (banner, summary) = opening(report, &fixes);
    let extent = Extent { detailed_sites: report.sites.len(), rows: 100, listed_sites: report.sites.len() };
    [vec![Block::line(dateline(report)), Block::Gap, Block::Banner(banner)], summary, details(report, &fixes, extent)]
        .concat()
}

fn name(report: &Report) -> String {
    if report.is_chosen { t!(report.language, "report-period") } else { t!(report.language, "report-digest") }
}

pub fn dateline(report: &Report) -> String {
    let last = report.period.end - Span::seconds(1);
    let [from, to] = [report.period.start, last].map(|at| date(report.language, at, report.zone));
    format!("{} · {from} – {to} ({})", name(report), report.zone)
}

/// The verdict, and what follows it: the first fixes and the headline figures.
fn opening(report: &Report, fixes: &[RankedFix]) -> (Banner, Vec<Block>) {
    let language = report.language;
    let trend = Trend::of(report, &report.sites);
    let banner = verdict(report, &trend, fixes);
    let mut blocks = Vec::new();
    if report.delivery_stalled_since.is_some() && !report.is_chosen {
        blocks.extend(status::delivery(report));
    }
    if !fixes.is_empty() {
        blocks.push(Block::Subheading { text: t!(language, "report-fix-first") });
        blocks.push(Block::Fixes { fixes: fixes.iter().take(FIXES_SHOWN).map(|ranked| ranked.fix.clone()).collect() });
    } else if trend.now.stories > 0 && (report.is_chosen || report.state() == Condition::Ok) {
        blocks.push(Block::note(Tone::Plain, t!(language, "report-nothing-to-fix")));
    }
    blocks.push(trend.tiles(report));
    (banner, blocks)
}

fn details(report: &Report, fixes: &[RankedFix], extent: Extent) -> Vec<Block> {
    let language = report.language;
    let mut blocks = Vec::new();
    if report.sites.len() > 1 {
        blocks.push(Block::heading(t!(language, "report-section-sites")));
        blocks.extend(review::sites(report, extent.listed_sites, report.sites.len() <= 20));
    }
    for site in report.worst_first().into_iter().take(extent.detailed_sites) {
        let Some(review) = &site.review else { continue };
        let week = WeekChapters { report, site, review, rows: Some(extent.rows), link: Href::web };
        let chapters: Vec<_> = match report.is_chosen {
            true => week.all().collect(),
            false => week.brief().chain(setup(report, site, &fixes[..fixes.len().min(FIXES_SHOWN)])).collect(),
        };
        blocks.extend((!chapters.is_empty()).then(|| Block::heading(report.site_title(site, shorten(&site.name, 80)))));
        for section in chapters {
            blocks.push(Block::Subheading { text: section.title });
            blocks.extend(section.blocks);
        }
    }
    blocks.push(Block::Subheading { text: t!(language, "report-section-reading") });
    if report.sites.len() > extent.detailed_sites {
        blocks.push(Block::note(Tone::Dim, t!(language, "report-digest-cut")));
    }
    blocks.extend((!report.is_chosen).then(|| Block::note(Tone::Dim, t!(language, "report-rest-usual"))));
    blocks.push(Block::note(Tone::Dim, t!(language, "report-digest-legend")));
    blocks.extend(status::undated_note(report));
    blocks
}

/// What is wrong now comes first. With nothing open, a bad week still does not read as a good one.
pub fn verdict(report: &Report, trend: &Trend, fixes: &[RankedFix]) -> Banner {
    let language = report.language;
    let mut banner = status::banner(report);
    let losses = || fixes.iter().filter(|fix| fix.rank == Rank::Loss);
    let caveat = match losses().next() {
        _ if trend.now.stories == 0 => Some(t!(language, "report-week-empty")),
        Some(_) if losses().all(|fix| fix.code == CLICKS_FELL) => Some(t!(language, "report-week-clicks")),
        loss => loss.map(|_| t!(language, "report-week-losses")),
    };
    if report.is_chosen {
        let is_clean = caveat.is_none() && trend.now.incidents == 0;
        let state = match is_clean {
            true => Condition::Ok,
            false if trend.now.watched == 0.0 && trend.now.incidents == 0 => Condition::Unknown,
            false => Condition::Warning,
        };
        let title = match trend.now.stories + trend.now.incidents as u64 {
            0 => t!(language, "report-week-empty"),
            _ => t!(language, "report-period-incidents", count = trend.now.incidents),
        };
        banner = Banner {
            tone: tone(state),
            label: state_name(language, state),
            title,
            lines: vec![trend.sentence(language)],
        };
    } else if report.state() == Condition::Ok
        && let Some(title) = caveat
    {
        banner = Banner { tone: Tone::Warning, label: t!(language, "report-state-warning"), title, ..banner };
    }
    if !report.is_stopped() && !report.is_chosen {
        banner.lines = vec![trend.sentence(language), steps::line(report)];
    }
    if trend.now.watched < WELL_WATCHED && report.last_poll().is_some() {
        banner.lines.push(t!(language, "report-week-partial", share = percent(Some(trend.now.watched))));
    }
    banner
}

/// How well newsmon sees the site. Such advice seldom makes the first three fixes.
fn setup(report: &Report, site: &SiteReport, shown: &[RankedFix]) -> Option<Chapter> {
    let language = report.language;
    let found: Vec<_> = site.sources.iter().filter(|source| source.found).map(|source| source.name.as_str()).collect();
    let found = (!found.is_empty()).then(|| t!(language, "report-found", names = some_names(language, found, 10)));
    let notes = site.job_failures.iter().map(|failure| job_failure(language, failure, site.zone)).chain(found);
    let blocks: Vec<_> =
        notes.map(|note| Block::note(Tone::Plain, note)).chain(status::advice(report, site, shown)).collect();
    (!blocks.is_empty()).then(|| Chapter { title: t!(language, "report-section-setup"), blocks })
}
