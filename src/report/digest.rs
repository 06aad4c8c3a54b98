//! The weekly digest: the verdict and three fixes first, the figures below.

use super::fixes::{self, Rank, Ranked};
use super::model::{Report, SiteReport};
use super::review::{self, Week};
use super::status;
use super::trend::{Trend, WELL_WATCHED};
use crate::alerts::letter::{Event, Letter};
use crate::alerts::words::MAIL_TEXT;
use crate::document::phrases::{job_failure, percent, some_names};
use crate::document::state::State;
use crate::document::terminal::{Screen, Tone, shorten};
use crate::document::words::{date, t};
use crate::document::{self, Block, Link, Section, html};

/// Gmail clips a mail at about 100 KB, and encoding adds to this.
const HTML_LIMIT: usize = 70_000;

/// How much is shown: sites in detail, rows in their tables, and rows in the table of sites.
#[derive(Clone, Copy)]
struct Extent(usize, usize, usize);

/// The first that fits is used.
const EXTENTS: [Extent; 9] = [
    Extent(8, 30, 150),
    Extent(5, 20, 150),
    Extent(3, 15, 150),
    Extent(2, 12, 150),
    Extent(1, 12, 150),
    Extent(1, 8, 100),
    Extent(0, 0, 100),
    Extent(0, 0, 50),
    Extent(0, 0, 10),
];

struct Digest<'a> {
    report: &'a Report,
    opening: Vec<Block>,
}

pub fn letter(report: &Report) -> Letter {
    let language = report.language;
    let digest = Digest::of(report);
    let sites = some_names(language, report.sites.iter().map(|site| site.name.as_str()), 2);
    let verdict = if let Some(Block::Banner { title, .. }) = digest.opening.first() { title.as_str() } else { "" };
    let subject = format!("[{sites}] {} · {}", t!(language, "report-digest"), verdict.trim_end_matches('.'));
    let (mut blocks, mut html) = Default::default();
    for extent in EXTENTS {
        blocks = digest.blocks(extent);
        html = html::mail(language, &subject, &dateline(report), &blocks);
        if html.len() <= HTML_LIMIT {
            break;
        }
    }
    let text = format!("{}\n\n{}", dateline(report), document::text(&blocks, MAIL_TEXT));
    Letter { event: Event::Digest, kinds: Vec::new(), subject, text, html, hooks: None }
}

/// For a terminal, which has room for every site.
pub fn text(report: &Report, screen: Screen) -> String {
    let blocks = Digest::of(report).blocks(Extent(usize::MAX, 100, usize::MAX));
    format!("{}\n\n{}", dateline(report), document::text(&blocks, screen))
}

fn dateline(report: &Report) -> String {
    let [from, to] = [report.period().start, report.now].map(|at| date(report.language, at, report.zone));
    format!("{} · {from} – {to}", t!(report.language, "report-digest"))
}

impl<'a> Digest<'a> {
    fn of(report: &'a Report) -> Self {
        let language = report.language;
        let (trend, fixes) = (Trend::of(report, &report.sites), fixes::ranked(report));
        let mut opening = vec![verdict(report, &trend, &fixes)];
        if report.delivery_stalled_since.is_some() {
            opening.extend(status::delivery(report));
        }
        if !fixes.is_empty() {
            opening.push(Block::Subheading { text: t!(language, "report-fix-first") });
            opening.push(Block::Fixes { fixes: fixes.into_iter().take(3).map(|ranked| ranked.fix).collect() });
        } else if trend.now.articles > 0 && report.state() == State::Ok {
            opening.push(Block::note(Tone::Plain, t!(language, "report-nothing-to-fix")));
        }
        opening.push(trend.tiles(language));
        Self { report, opening }
    }

    fn blocks(&self, Extent(detailed, rows, listed): Extent) -> Vec<Block> {
        let (report, language) = (self.report, self.report.language);
        let mut blocks = self.opening.clone();
        if report.sites.len() > 1 {
            blocks.push(Block::Heading { text: t!(language, "report-section-sites") });
            blocks.extend(review::sites(report, listed, report.sites.len() <= 20));
        }
        for site in report.worst_first().into_iter().take(detailed) {
            let Some(review) = &site.review else { continue };
            let week = Week { report, site, review, rows, link: Link::web };
            blocks.push(Block::Heading { text: report.site_title(site, shorten(&site.name, 80)) });
            for section in week.all().chain(setup(report, site)) {
                blocks.push(Block::Subheading { text: section.title });
                blocks.extend(section.blocks);
            }
        }
        blocks.push(Block::Subheading { text: t!(language, "report-section-reading") });
        if report.sites.len() > detailed {
            blocks.push(Block::note(Tone::Dim, t!(language, "report-digest-cut")));
        }
        blocks.push(Block::note(Tone::Dim, t!(language, "report-digest-legend")));
        blocks.extend(status::undated_note(report));
        blocks
    }
}

/// What is wrong now comes first. With nothing open, a bad week still does not read as a good one.
fn verdict(report: &Report, trend: &Trend, fixes: &[Ranked]) -> Block {
    let language = report.language;
    let mut banner = status::banner(report);
    if let Block::Banner { tone, label, title, lines } = &mut banner {
        let caveat = if trend.now.articles == 0 {
            Some(t!(language, "report-week-empty"))
        } else {
            fixes.iter().any(|fix| fix.rank == Rank::Loss).then(|| t!(language, "report-week-losses"))
        };
        if let Some(caveat) = caveat.filter(|_| report.state() == State::Ok) {
            (*tone, *label, *title) = (Tone::Warning, t!(language, "report-state-warning"), caveat);
        }
        if !report.is_stopped() {
            *lines = vec![trend.sentence(language)];
        }
        if trend.now.watched < WELL_WATCHED && report.last_poll().is_some() {
            lines.push(t!(language, "report-week-partial", share = percent(Some(trend.now.watched))));
        }
    }
    banner
}

/// How well newsmon sees the site. Such advice seldom makes the first three fixes.
fn setup(report: &Report, site: &SiteReport) -> Option<Section> {
    let language = report.language;
    let found: Vec<_> = site.sources.iter().filter(|source| source.found).map(|source| source.name.as_str()).collect();
    let found =
        (!found.is_empty()).then(|| t!(language, "report-found", names = some_names(language, found.into_iter(), 10)));
    let notes = site.job_failures.iter().map(|failure| job_failure(language, failure, site.zone)).chain(found);
    let blocks: Vec<_> = notes.map(|note| Block::note(Tone::Plain, note)).chain(status::advice(report, site)).collect();
    (!blocks.is_empty()).then(|| Section { title: t!(language, "report-section-setup"), blocks })
}
