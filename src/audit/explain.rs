//! One story: what hinders crawlers now, and where it is listed.

use indicatif::ProgressBar;
use url::Url;

use super::auditor::{AuditTools, Auditor, each};
use super::finding::Finding;
use super::rules::reason::Presence;
use super::story::AuditedStory;
use crate::config::Site;
use crate::core::{Channel, Time};
use crate::read;
use crate::read::listing::{Link, Shapes};
use crate::read::story_page::StoryPage;
use crate::urls::Key;

/// More category pages than this are not searched for a story that newsmon has never seen.
const MOST_CATEGORIES: usize = 40;

/// What a story's page shows just now.
pub struct LivePage {
    /// Worst first.
    pub findings: Vec<Finding>,
    pub page: StoryPage,
    /// The story's own address, if the one that was asked for only leads to it, as a shortlink does.
    pub proper_address: Option<Url>,
}

/// `listed` is the story's time of publication, if that is known.
pub async fn fetch(tools: &AuditTools, site: Option<&Site>, url: &Url, listed: Option<Time>) -> LivePage {
    // A site's feed may list another publisher's story, which gets none of the site's trust.
    let auditor = Auditor::new(tools, site.filter(|site| site.may_visit(url)));
    let AuditedStory { findings, page, reached, .. } = auditor.story(url, listed, true).await;
    auditor.add(findings);
    let is_shortlink = url.path() == "/" || page.shortlink.as_ref().is_some_and(|short| Key::of(short) == Key::of(url));
    let proper = page.canonical.clone().filter(|canonical| is_shortlink && canonical.path() != "/").or(reached);
    let proper_address = proper.filter(|proper| Key::of(proper) != Key::of(url));
    LivePage { findings: auditor.finish(), page, proper_address }
}

/// Which of the site's sources list the story just now, and the first entry for it.
pub async fn search(
    tools: &AuditTools,
    site: &Site,
    addresses: &[&Url],
    progress: &ProgressBar,
) -> (Vec<Presence>, Option<Link>) {
    let keys: Vec<_> = addresses.iter().map(|url| Key::of(url)).collect();
    // What is wrong with the sources themselves is the audit's to tell.
    let auditor = Auditor::new(tools, Some(site));
    let (categories, lists): (Vec<_>, Vec<_>) = site.sources.iter().partition(|it| it.channel == Channel::Category);
    let searched = categories.iter().take(MOST_CATEGORIES);
    progress.inc_length((lists.len() + searched.len()) as u64);
    let lists = each(lists.into_iter().map(|source| auditor.list(source)).collect(), progress).await;
    let mut shapes = Shapes::default();
    for list in &lists {
        read::learn_shapes(&mut shapes, &list.links);
    }
    let mut pages = each(searched.map(|source| auditor.category(source, &shapes)).collect(), progress).await;
    pages.resize(categories.len(), Vec::new());

    let lists = lists.iter().map(|list| (list.source, &list.links, list.read));
    let pages = categories.iter().zip(&pages).map(|(source, links)| (*source, links, !links.is_empty()));
    let (mut sources, mut entry) = (Vec::new(), None);
    for (source, links, read) in lists.chain(pages) {
        let link = links.iter().find(|link| keys.contains(&link.key));
        entry = entry.or(link.cloned());
        let listed = read.then_some(link.is_some());
        sources.push(Presence { channel: source.channel, name: source.name.clone(), listed });
    }
    (sources, entry)
}
