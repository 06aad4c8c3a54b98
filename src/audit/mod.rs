//! The site as crawlers see it.

mod article;
mod category;
pub mod explain;
mod job;
mod lists;
mod visit;
pub mod watch;

pub use self::job::{DailyAudit, Rechecks};

use futures_util::{StreamExt, stream};
use indicatif::ProgressBar;
use rustc_hash::FxHashSet;
use url::Url;

use crate::config::Site;
use crate::judge::access::findings::excuse_few_hidden;
use crate::model::Channel;
use crate::model::access::Finding;
use crate::model::listing::{Link, Shapes};
pub use visit::{Auditor, Tools};

const AT_ONCE: usize = 4;
/// The articles looked at: the newest by date, and the first of each category.
const NEWEST: usize = 10;
const MOST_ARTICLES: usize = 20;
/// Rendering takes seconds, and articles share their templates.
const RENDERED_ARTICLES: usize = 2;
/// This many links of each source are held against robots.txt, which costs no request.
const LINKS_MATCHED: usize = 50;

pub struct Audit {
    pub sources: usize,
    pub articles: usize,
    /// Worst first.
    pub findings: Vec<Finding>,
}

/// Fetches the site's sources and its newest articles.
pub async fn site(tools: &Tools, site: &Site, progress: &ProgressBar) -> Audit {
    let auditor = Auditor::new(tools, Some(site));
    progress.inc_length((site.sources.len() + NEWEST) as u64);
    let (categories, lists): (Vec<_>, Vec<_>) = site.sources.iter().partition(|it| it.channel == Channel::Category);

    let lists = each(lists, progress, |source| auditor.list(source)).await;
    let mut shapes = Shapes::default();
    lists.iter().for_each(|list| crate::read::learn_shapes(&mut shapes, &list.links));
    let categories = each(categories, progress, |source| auditor.category(source, &shapes)).await;
    auditor.compare_lists(&lists);

    let on_site = |link: &Link| Url::parse(&link.url).ok().filter(|url| site.may_visit(url));
    let listed = || lists.iter().map(|list| &list.links).chain(&categories);
    for url in listed().flat_map(|links| links.iter().take(LINKS_MATCHED)).filter_map(on_site) {
        auditor.add(auditor.forbidding(&url, &url).await);
    }

    let mut dated: Vec<_> = lists.iter().flat_map(|list| list.links.iter().take(NEWEST)).collect();
    dated.sort_by_key(|link| std::cmp::Reverse(link.published.or(link.dated)));
    let leads = (0..NEWEST).flat_map(|place| categories.iter().filter_map(move |links| links.get(place)));
    let mut seen = FxHashSet::default();
    let mut new_here = |link: &Link| on_site(link).filter(|_| seen.insert(link.key));
    let mut sample: Vec<_> = dated.into_iter().filter_map(&mut new_here).take(NEWEST).collect();
    let wanted = (sample.len() + categories.len()).clamp(NEWEST, MOST_ARTICLES);
    sample.extend(leads.filter_map(new_here).take(wanted - sample.len()));

    progress.inc_length(sample.len() as u64);
    progress.dec_length(NEWEST as u64);
    let look = async |(place, url)| auditor.article(url, place < RENDERED_ARTICLES).await.0;
    let mut articles = each(sample.iter().enumerate(), progress, look).await;
    excuse_few_hidden(&mut articles);
    auditor.add(articles.into_iter().flatten());
    Audit { sources: site.sources.len(), articles: sample.len(), findings: auditor.finish() }
}

/// Works through `items` a few at a time, and keeps their order.
async fn each<T, F: Future>(
    items: impl IntoIterator<Item = T>,
    progress: &ProgressBar,
    work: impl FnMut(T) -> F,
) -> Vec<F::Output> {
    stream::iter(items).map(work).buffered(AT_ONCE).inspect(|_| progress.inc(1)).collect().await
}
