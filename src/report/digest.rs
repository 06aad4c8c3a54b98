//! The weekly digest: the verdict and three fixes first, the figures below.

use super::fixes::{self, Rank, RankedFix};
use super::model::{Report, SiteReport};
use super::review::{self, WeekChapters};
use super::status;
use super::steps;
use super::trend::{Trend, WELL_WATCHED};
use crate::alerts::letter::{Event, Letter};
use crate::alerts::words::MAIL_TEXT;
use crate::document::phrases::{job_failure, percent, shorten, some_names};
use crate::document::words::{date, t};
use crate::document::{self, Banner, Block, Chapter, Condition, Href, Tone, html};

/// Gmail clips a mail at about 100 KB, and encoding adds to this.
const HTML_LIMIT: usize = 70_000;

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
    let (banner, summary) = opening(report);
    let sites = some_names(language, report.sites.iter().map(|site| site.name.as_str()), 2);
    let subject = format!("[{sites}] {} · {}", t!(language, "report-digest"), banner.title.trim_end_matches('.'));
    let opening = [vec![Block::Banner(banner)], summary].concat();
    let (mut blocks, mut html) = Default::default();
    for extent in EXTENTS {
        blocks = [opening.clone(), details(report, extent)].concat();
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
    let (banner, summary) = opening(report);
    let extent = Extent { detailed_sites: report.sites.len(), rows: 100, listed_sites: report.sites.len() };
    [vec![Block::line(dateline(report)), Block::Gap, Block::Banner(banner)], summary, details(report, extent)].concat()
}

fn dateline(report: &Report) -> String {
    let [from, to] = [report.period().start, report.now].map(|at| date(report.language, at, report.zone));
    format!("{} · {from} – {to}", t!(report.language, "report-digest"))
}

/// The verdict, and what follows it: the first fixes and the headline figures.
fn opening(report: &Report) -> (Banner, Vec<Block>) {
    let language = report.language;
    let (trend, fixes) = (Trend::of(report, &report.sites), fixes::ranked(report));
    let banner = verdict(report, &trend, &fixes);
    let mut blocks = Vec::new();
    if report.delivery_stalled_since.is_some() {
        blocks.extend(status::delivery(report));
    }
    if !fixes.is_empty() {
        blocks.push(Block::Subheading { text: t!(language, "report-fix-first") });
        blocks.push(Block::Fixes { fixes: fixes.into_iter().take(3).map(|ranked| ranked.fix).collect() });
    } else if trend.now.stories > 0 && report.state() == Condition::Ok {
        blocks.push(Block::note(Tone::Plain, t!(language, "report-nothing-to-fix")));
    }
    blocks.push(trend.tiles(language));
    (banner, blocks)
}

fn details(report: &Report, extent: Extent) -> Vec<Block> {
    let language = report.language;
    let mut blocks = Vec::new();
    if report.sites.len() > 1 {
        blocks.push(Block::heading(t!(language, "report-section-sites")));
        blocks.extend(review::sites(report, extent.listed_sites, report.sites.len() <= 20));
    }
    for site in report.worst_first().into_iter().take(extent.detailed_sites) {
        let Some(review) = &site.review else { continue };
        let week = WeekChapters { report, site, review, rows: Some(extent.rows), link: Href::web };
        blocks.push(Block::heading(report.site_title(site, shorten(&site.name, 80))));
        for section in week.all().chain(setup(report, site)) {
            blocks.push(Block::Subheading { text: section.title });
            blocks.extend(section.blocks);
        }
    }
    blocks.push(Block::Subheading { text: t!(language, "report-section-reading") });
    if report.sites.len() > extent.detailed_sites {
        blocks.push(Block::note(Tone::Dim, t!(language, "report-digest-cut")));
    }
    blocks.push(Block::note(Tone::Dim, t!(language, "report-digest-legend")));
    blocks.extend(status::undated_note(report));
    blocks
}

/// What is wrong now comes first. With nothing open, a bad week still does not read as a good one.
fn verdict(report: &Report, trend: &Trend, fixes: &[RankedFix]) -> Banner {
    let language = report.language;
    let mut banner = status::banner(report);
    let caveat = if trend.now.stories == 0 {
        Some(t!(language, "report-week-empty"))
    } else {
        fixes.iter().any(|fix| fix.rank == Rank::Loss).then(|| t!(language, "report-week-losses"))
    };
    if report.state() == Condition::Ok
        && let Some(title) = caveat
    {
        banner = Banner { tone: Tone::Warning, label: t!(language, "report-state-warning"), title, ..banner };
    }
    if !report.is_stopped() {
        banner.lines = vec![trend.sentence(language), steps::line(report)];
    }
    if trend.now.watched < WELL_WATCHED && report.last_poll().is_some() {
        banner.lines.push(t!(language, "report-week-partial", share = percent(Some(trend.now.watched))));
    }
    banner
}

/// How well newsmon sees the site. Such advice seldom makes the first three fixes.
fn setup(report: &Report, site: &SiteReport) -> Option<Chapter> {
    let language = report.language;
    let found: Vec<_> = site.sources.iter().filter(|source| source.found).map(|source| source.name.as_str()).collect();
    let found = (!found.is_empty()).then(|| t!(language, "report-found", names = some_names(language, found, 10)));
    let notes = site.job_failures.iter().map(|failure| job_failure(language, failure, site.zone)).chain(found);
    let blocks: Vec<_> = notes.map(|note| Block::note(Tone::Plain, note)).chain(status::advice(report, site)).collect();
    (!blocks.is_empty()).then(|| Chapter { title: t!(language, "report-section-setup"), blocks })
}
