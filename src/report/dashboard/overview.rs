//! The overview, and a site's own page.

use super::heatmap::{self, Heatmap};
use super::{DashboardPage, Panel, PollingState, Viewer, chart, site_link, story_link};
use crate::alerts::words::problems::ProblemLimits;
use crate::document::phrases::shorten;
use crate::document::words::t;
use crate::document::{Block, Chapter, Href, ListItem, Tone};
use crate::report::fixes::{self, Rank};
use crate::report::model::{Activity, ChartData, Report, SiteReport};
use crate::report::review::{self, WeekChapters};
use crate::report::status;
use crate::report::trend::Trend;

const LIMITS: ProblemLimits = ProblemLimits { sources: 8, stories: Some(4), proofs: 2 };
/// More would push the sites off the page. Their own pages have the rest.
const MAX_PROBLEMS: usize = 20;
const USUAL_ROWS: usize = 30;

/// `activities` are for the report's first sites, if they are few enough to show.
pub fn all_sites(report: &Report, activities: &[Activity]) -> String {
    let language = report.language;
    let mut page = opening(report, t!(language, "report-page-overview"));
    for (site, activity) in report.sites.iter().zip(activities) {
        let mut panel = heatmap_panel(report, site, activity, false);
        panel.section.title = format!("{} · {}", report.site_title(site, shorten(&site.name, 40)), panel.section.title);
        panel.link = Some(ListItem::linked(t!(language, "report-open-site"), Some(site_link(&site.name))));
        page.panels.push(panel);
    }
    page.panels.push(match &report.sites[..] {
        [site] => sources_panel(report, site),
        _ => Panel {
            id: Some("sites"),
            ..Panel::wide(t!(language, "report-section-sites"), review::sites(report, report.sites.len(), true))
        },
    });
    page.render(viewer(report))
}

/// The page of the report's one site.
pub fn site(
    report: &Report,
    site: &SiteReport,
    activity: &Activity,
    history: &ChartData,
    robots: Vec<Chapter>,
    all_rows: bool,
) -> String {
    let language = report.language;
    let mut page = DashboardPage { heading: Some(site.name.clone()), ..opening(report, site.name.clone()) };
    page.panels.push(Panel { id: Some(heatmap::ID), ..heatmap_panel(report, site, activity, true) });
    page.panels.extend(chart::panels(history, language, site.zone));
    page.panels.push(sources_panel(report, site));
    if let Some(review) = &site.review {
        let rows = if all_rows { None } else { Some(USUAL_ROWS) };
        let week = WeekChapters { report, site, review, rows, link: |url| Some(story_link(url)) };
        page.panels.extend(week.all().map(|section| Panel::of(2, section)));
    }
    page.panels.extend(robots.into_iter().map(|chapter| Panel::of(2, chapter)));
    page.render(viewer(report))
}

/// The verdict, the headline figures, and what to fix.
fn opening(report: &Report, title: String) -> DashboardPage {
    let (language, trend) = (report.language, Trend::of(report, &report.sites));
    let mut banner = status::banner(report);
    let title = format!("{} · {title}", banner.label);
    if !report.is_stopped() {
        banner.lines.insert(banner.lines.len() - 1, trend.sentence(language));
    }
    let mut top = vec![Block::Banner(banner)];
    top.extend(status::delivery(report));
    top.extend(first_few(report, report.sites.iter().flat_map(|site| status::site_notes(report, site)).collect()));
    top.push(trend.tiles(report));

    let mut panels = Vec::new();
    let sites = report.worst_first();
    let problems =
        first_few(report, sites.iter().flat_map(|site| status::open_problems(report, site, LIMITS)).collect());
    let any_open = !problems.is_empty();
    if any_open {
        panels.push(Panel::wide(t!(language, "report-section-open"), problems));
    }

    let fixes = fixes::ranked(report).into_iter().filter(|ranked| ranked.rank >= Rank::Loss);
    let fixes: Vec<_> = fixes.take(3).map(|ranked| ranked.fix).collect();
    if !fixes.is_empty() {
        let title = if any_open { t!(language, "report-fix-next") } else { t!(language, "report-fix-first") };
        panels.push(Panel::wide(title, vec![Block::Fixes { fixes }]));
    }
    DashboardPage { title, top, panels, menu: "overview", ..DashboardPage::default() }
}

/// One site's page has them all.
fn first_few(report: &Report, mut blocks: Vec<Block>) -> Vec<Block> {
    if report.sites.len() > 1 && blocks.len() > MAX_PROBLEMS {
        let more = t!(report.language, "report-more", count = blocks.split_off(MAX_PROBLEMS).len());
        blocks.push(Block::More(ListItem::linked(more, Some(Href::page("./", &[]).at("sites")))));
    }
    blocks
}

fn sources_panel(report: &Report, site: &SiteReport) -> Panel {
    let blocks = std::iter::once(status::sources_table(report, site))
        .chain(status::advice(report, site, &[]))
        .chain(status::legend(report));
    Panel::wide(t!(report.language, "report-section-sources"), blocks.collect())
}

fn heatmap_panel(report: &Report, site: &SiteReport, activity: &Activity, paged: bool) -> Panel {
    let language = report.language;
    let heatmap = site.first_poll().map(|_| Heatmap::of(report, site, activity, paged));
    let empty = heatmap.is_none().then(|| Block::note(Tone::Dim, t!(language, "report-heat-empty")));
    Panel { heatmap, ..Panel::wide(t!(language, "report-heat-title"), empty.into_iter().collect()) }
}

fn viewer(report: &Report) -> Viewer {
    Viewer {
        language: report.language,
        zone: report.zone,
        now: report.now,
        several_sites: report.sites.len() > 1,
        may_edit: false,
        // The banner says it.
        polling: PollingState::Current,
    }
}
