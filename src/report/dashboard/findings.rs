//! The Findings page: what the daily audit found, as new, standing and fixed.

use super::{DashboardPage, FormField, Panel, Viewer};
use crate::audit::words::daily::{DailyFindings, FindingStatus};
use crate::core::Zone;
use crate::document::phrases::{shorten, some_names};
use crate::document::words::t;
use crate::document::{Block, Tone};

/// In each of the three lists. One site never has as many, so choosing it shows the rest.
const MAX_SHOWN: usize = 100;

pub struct SiteAudit<'a> {
    pub name: &'a str,
    pub zone: Zone,
    pub audit: DailyFindings,
}

/// `names` are all the config's sites, of which `chosen` may name one.
pub fn page(viewer: Viewer, sites: &[SiteAudit], names: &[&str], chosen: Option<&str>) -> String {
    let language = viewer.language;
    let mut page = DashboardPage::headed("findings", t!(language, "report-page-findings"));
    let last_run = sites.iter().filter_map(|site| Some((site.audit.last_run?, site.zone))).max_by_key(|(at, _)| *at);
    if let Some((at, zone)) = last_run {
        page.top.push(Block::note(Tone::Plain, t!(language, "report-findings-audited", at = viewer.moment(at, zone))));
        page.panels = FindingStatus::ALL.map(|status| panel(viewer, sites, status)).into();
    }
    let waiting: Vec<_> = sites.iter().filter(|site| site.audit.last_run.is_none()).map(|site| site.name).collect();
    if !waiting.is_empty() {
        let sites = some_names(language, waiting, 5);
        page.top.push(Block::note(Tone::Plain, t!(language, "report-findings-waiting", sites = sites)));
    }
    if names.len() > 1 {
        let label = t!(language, "report-column-site");
        page.form.push(FormField::one_of("site", label, chosen, names.iter().copied(), language));
    }
    page.render(viewer)
}

fn panel(viewer: Viewer, sites: &[SiteAudit], status: FindingStatus) -> Panel {
    let language = viewer.language;
    let mut found: Vec<_> =
        sites.iter().flat_map(|site| site.audit.findings.iter().map(move |it| (site, it))).collect();
    found.retain(|(_, finding)| FindingStatus::of(finding, viewer.now) == status);
    found.sort_by_key(|(_, finding)| (std::cmp::Reverse(finding.fixed), finding.fault));
    let blocks = found.iter().take(MAX_SHOWN).map(|(site, finding)| {
        let name = shorten(site.name, 40);
        let name = if site.zone == viewer.zone { name } else { format!("{name} ({})", site.zone) };
        let mut problem = site.audit.problem(finding, language, site.zone);
        if viewer.several_sites {
            problem.title = format!("{name} · {}", problem.title);
        }
        Block::Problem(Box::new(problem))
    });
    let note = match found.len() {
        0 => Some(t!(language, "report-findings-empty")),
        1..=MAX_SHOWN => None,
        count => Some(t!(language, "report-findings-more", count = count - MAX_SHOWN)),
    };
    let title = format!("{} · {}", status.name(language), found.len());
    Panel::wide(title, blocks.chain(note.map(|note| Block::note(Tone::Dim, note))).collect())
}
