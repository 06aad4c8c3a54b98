//! The dashboard's pages.

mod chart;
mod heatmap;

use chrono_tz::Tz;
use serde::Serialize;

use self::chart::Chart;
use self::heatmap::Heatmap;
use super::article::Story;
use super::document::{Block, Entry, Link, Section};
use super::fixes::{self, Rank};
use super::model::{Activity, History, Report, SiteReport};
use super::phrases::{headline, places};
use super::problems::Room;
use super::review::{self, Week};
use super::terminal::{Tone, shorten};
use super::trend::Trend;
use super::words::{moment, t};
use super::{html, status, tables};
use crate::model::article::Article;
use crate::model::visit::Referrer;
use crate::model::{Channel, Language, Time};

const ROOM: Room = Room { sources: 8, articles: 4, proofs: 2 };
const MOST_PROBLEMS: usize = 20;

/// Who reads a page, and when.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub language: Language,
    pub zone: Tz,
    pub now: Time,
}

#[derive(Default, Serialize)]
struct Page {
    title: String,
    /// Shown above the page; the overview's banner needs none.
    heading: Option<String>,
    query: String,
    top: Vec<Block>,
    panels: Vec<Panel>,
}

#[derive(Default, Serialize)]
struct Panel {
    section: Section,
    /// How many stand side by side in a wide window.
    across: u8,
    link: Option<Entry>,
    heatmap: Option<Heatmap>,
    chart: Option<Chart>,
    timeline: Vec<Entry>,
}

impl Panel {
    fn of(across: u8, section: Section) -> Self {
        Self { section, across, ..Self::default() }
    }

    fn wide(title: String, blocks: Vec<Block>) -> Self {
        Self::of(1, Section { title, blocks })
    }
}

/// `activities` are for the report's first sites, if they are few enough to show.
pub fn overview(report: &Report, activities: &[Activity]) -> String {
    let language = report.language;
    let mut page = opening(report, t!(language, "report-page-overview"));
    for (site, activity) in report.sites.iter().zip(activities) {
        let mut panel = heatmap_panel(report, site, activity, false);
        panel.section.title = format!("{} · {}", shorten(&site.name, 40), panel.section.title);
        panel.link = Some(Entry { link: Some(site_link(site)), ..Entry::plain(t!(language, "report-open-site")) });
        page.panels.push(panel);
    }
    page.panels.push(match &report.sites[..] {
        [site] => sources_panel(report, site),
        _ => {
            let sites = review::sites(report, usize::MAX, |site| Some(site_link(site)), true);
            Panel::wide(t!(language, "report-section-sites"), sites)
        }
    });
    page.render(viewer(report))
}

/// The page of the report's one site.
pub fn site(report: &Report, site: &SiteReport, activity: &Activity, history: &History) -> String {
    let language = report.language;
    let mut page = Page { heading: Some(site.name.clone()), ..opening(report, site.name.clone()) };
    page.panels.push(heatmap_panel(report, site, activity, true));
    for (title, chart, otherwise) in chart::all(history, language, site.zone) {
        let blocks = if chart.is_some() { Vec::new() } else { vec![Block::note(Tone::Dim, otherwise)] };
        page.panels.push(Panel { chart, ..Panel::of(3, Section { title, blocks }) });
    }
    page.panels.push(sources_panel(report, site));
    if let Some(review) = &site.review {
        let week = Week { report, site, review, rows: 30, link: |url| Some(article_link(url)) };
        let sections = [week.channels(), week.crawlers(), week.incidents(), week.health()];
        let sections = sections.into_iter().chain(week.unlisted()).chain(week.slowest());
        page.panels.extend(sections.map(|section| Panel::of(2, section)));
    }
    page.render(viewer(report))
}

/// `channels` are those that the article's site has.
pub fn article(viewer: Viewer, story: &Story, channels: &[Channel], logged: bool, referrers: &[Referrer]) -> String {
    let language = viewer.language;
    let title = shorten(headline(&story.article), 300);
    let own_page = Entry { link: Link::web(&story.article.url), ..Entry::plain(shorten(&story.article.url, 300)) };
    let site = Entry { link: Some(Link::page("site", &[("name", &story.site)])), ..Entry::plain(story.site.clone()) };

    let absent: Vec<_> = channels.iter().copied().filter(|channel| story.seen(*channel).is_none()).collect();
    let mut notes = Vec::new();
    if !absent.is_empty() {
        notes.push(Block::note(
            Tone::Warning,
            t!(language, "report-article-absent", places = places(language, &absent)),
        ));
    }
    if story.crawled.is_empty() {
        let why = if logged { t!(language, "report-article-uncrawled") } else { t!(language, "report-no-logs") };
        notes.push(Block::note(Tone::Dim, why));
    }
    notes.push(Block::note(Tone::Dim, t!(language, "report-article-explain")));
    let url = super::terminal::clean(&story.article.url);
    notes.push(Block::Command { text: format!("newsmon explain {}", shlex::try_quote(&url).unwrap_or_default()) });

    let steps = story.timeline(language).into_iter();
    let steps =
        steps.map(|step| Entry { note: Some(moment(language, step.at, story.zone)), ..Entry::plain(step.text) });
    let mut panels = vec![Panel { timeline: steps.collect(), ..Panel::wide(t!(language, "report-timeline"), notes) }];
    if !referrers.is_empty() {
        let entries = referrers.iter().take(10).map(|one| Entry::plain(format!("{} ({})", one.host, one.visits)));
        panels.push(Panel::wide(t!(language, "report-referrers"), vec![Block::List { entries: entries.collect() }]));
    }
    let top = vec![Block::List { entries: vec![site, own_page] }];
    Page { heading: Some(title.clone()), title, top, panels, ..Page::default() }.render(viewer)
}

/// Each article comes with its site's name and zone.
pub fn search(viewer: Viewer, query: &str, found: &[(&Article, &str, Tz)]) -> String {
    let language = viewer.language;
    let entries = found.iter().map(|(article, site, zone)| Entry {
        text: shorten(headline(article), 200),
        note: Some(format!("{site} · {}", moment(language, article.origin(), *zone))),
        link: Some(article_link(&article.url)),
    });
    let block = match (found, query) {
        ([], "") => Block::note(Tone::Plain, t!(language, "report-no-articles")),
        ([], _) => Block::note(Tone::Plain, t!(language, "report-not-found")),
        _ => Block::List { entries: entries.collect() },
    };
    let about = match query {
        "" => t!(language, "report-newest"),
        _ => t!(language, "report-results", query = shorten(query, 120)),
    };
    let title = t!(language, "report-page-articles");
    let panels = vec![Panel::wide(about, vec![block])];
    Page { heading: Some(title.clone()), title, query: query.into(), panels, ..Page::default() }.render(viewer)
}

/// A page that only says what went wrong.
pub fn trouble(viewer: Viewer, title: String, detail: String) -> String {
    let label = t!(viewer.language, "report-state-unknown");
    let top = vec![Block::Banner { tone: Tone::Warning, label, title: title.clone(), lines: vec![detail] }];
    Page { title, top, ..Page::default() }.render(viewer)
}

/// The verdict, the headline figures, and what to fix.
fn opening(report: &Report, title: String) -> Page {
    let (language, trend) = (report.language, Trend::of(report, &report.sites));
    let mut banner = status::banner(report);
    let mut title = title;
    if let Block::Banner { label, lines, .. } = &mut banner {
        title = format!("{label} · {title}");
        if !report.is_stopped() {
            lines.insert(lines.len() - 1, trend.sentence(language));
        }
    }
    let mut top = vec![banner];
    top.extend(status::delivery(report));
    top.extend(report.sites.iter().flat_map(|site| status::site_notes(report, site)).take(MOST_PROBLEMS));
    top.push(trend.tiles(language));

    let mut panels = Vec::new();
    let sites = report.worst_first();
    let mut problems: Vec<_> = sites.iter().flat_map(|site| status::open_problems(report, site, ROOM)).collect();
    let (any_open, more) = (!problems.is_empty(), problems.len().saturating_sub(MOST_PROBLEMS));
    problems.truncate(MOST_PROBLEMS);
    problems.extend((more > 0).then(|| Block::note(Tone::Dim, t!(language, "report-more", count = more))));
    panels.extend(any_open.then(|| Panel::wide(t!(language, "report-section-open"), problems)));

    let fixes = fixes::ranked(report).into_iter().filter(|ranked| ranked.rank >= Rank::Loss);
    let fixes: Vec<_> = fixes.take(3).map(|ranked| ranked.fix).collect();
    if !fixes.is_empty() {
        let title = if any_open { t!(language, "report-fix-next") } else { t!(language, "report-fix-first") };
        panels.push(Panel::wide(title, vec![Block::Fixes { fixes }]));
    }
    Page { title, top, panels, ..Page::default() }
}

fn sources_panel(report: &Report, site: &SiteReport) -> Panel {
    let blocks = std::iter::once(tables::sources(report, site)).chain(status::legend(report));
    Panel::wide(t!(report.language, "report-section-sources"), blocks.collect())
}

fn heatmap_panel(report: &Report, site: &SiteReport, activity: &Activity, paged: bool) -> Panel {
    let language = report.language;
    let heatmap = site.first_poll().map(|_| Heatmap::of(report, site, activity, paged));
    let empty = heatmap.is_none().then(|| Block::note(Tone::Dim, t!(language, "report-heat-empty")));
    Panel { heatmap, ..Panel::wide(t!(language, "report-heat-title"), empty.into_iter().collect()) }
}

fn viewer(report: &Report) -> Viewer {
    Viewer { language: report.language, zone: report.zone, now: report.now }
}

fn site_link(site: &SiteReport) -> Link {
    Link::page("site", &[("name", &site.name)])
}

fn article_link(url: &str) -> Link {
    Link::page("article", &[("q", url)])
}

impl Page {
    fn render(self, Viewer { language, zone, now }: Viewer) -> String {
        #[derive(Serialize)]
        struct Frame {
            language: Language,
            updated: String,
            page: Page,
        }
        let updated = t!(language, "report-updated", at = moment(language, now, zone), zone = zone.name());
        html::render("page.html", &Frame { language, updated, page: self })
    }
}
