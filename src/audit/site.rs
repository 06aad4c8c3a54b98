//! One audit of one site: its sources, and its newest stories.

use indicatif::ProgressBar;
use rustc_hash::FxHashSet;
use url::Url;

use super::lists::List;
use super::visit::{Auditor, Tools, each};
use crate::config::Site;
use crate::judge::access::story;
use crate::judge::markup;
use crate::model::access::Finding;
use crate::model::listing::{Likeness, Link, Shapes};
use crate::model::{Channel, Time};
use crate::read;

/// The articles looked at: the newest by date, and the first of each category.
const NEWEST: usize = 10;
const MOST_ARTICLES: usize = 20;
/// Rendering takes seconds and images are large, and articles share their templates.
const IN_DEPTH: usize = 2;
/// This many links of each source are held against robots.txt, which costs no request.
const LINKS_MATCHED: usize = 50;

pub struct Audit {
    pub sources: usize,
    pub articles: usize,
    /// Worst first.
    pub findings: Vec<Finding>,
}

/// `known` are the findings that history has given.
pub async fn audit(tools: &Tools, site: &Site, known: Vec<Finding>, progress: &ProgressBar) -> Audit {
    let auditor = Auditor::new(tools, Some(site));
    auditor.add(known);
    progress.inc_length((site.sources.len() + NEWEST) as u64);
    let (categories, lists): (Vec<_>, Vec<_>) = site.sources.iter().partition(|it| it.channel == Channel::Category);

    let lists = each(lists.into_iter().map(|source| auditor.list(source)).collect(), progress).await;
    let mut shapes = Shapes::default();
    lists.iter().for_each(|list| read::learn_shapes(&mut shapes, &list.links));
    let categories =
        each(categories.into_iter().map(|source| auditor.category(source, &shapes)).collect(), progress).await;
    auditor.compare_lists(&lists);

    let on_site = |link: &Link| Url::parse(&link.url).ok().filter(|url| site.may_visit(url));
    let listed = || lists.iter().map(|list| &list.links).chain(&categories);
    let matched: Vec<_> = listed().flat_map(|links| links.iter().take(LINKS_MATCHED)).filter_map(on_site).collect();
    for url in matched {
        auditor.add(auditor.forbidding(&url, &url).await);
    }

    let sample = sample(site, &lists, &categories, &shapes);
    progress.inc_length(sample.len() as u64);
    progress.dec_length(NEWEST as u64);
    let checks =
        sample.iter().enumerate().map(|(place, (url, listed))| auditor.article(url, *listed, place < IN_DEPTH));
    let inspected = each(checks.collect(), progress).await;
    auditor.add(markup::shared_images(sample.iter().zip(&inspected).map(|((url, _), it)| (url, &it.page.markup))));
    let mut articles: Vec<_> = inspected.into_iter().map(|article| article.findings).collect();
    story::compare(&mut articles.iter_mut().collect::<Vec<_>>(), Some(site));
    story::excuse_few_hidden(&mut articles);
    auditor.add(articles.into_iter().flatten());
    Audit { sources: site.sources.len(), articles: sample.len(), findings: auditor.finish() }
}

/// The stories to fetch, each with the time that a list gives it.
fn sample(site: &Site, lists: &[List], categories: &[Vec<Link>], shapes: &Shapes) -> Vec<(Url, Option<Time>)> {
    let mut seen = FxHashSet::default();
    let mut new_here = |link: &Link| {
        let url = Url::parse(&link.url).ok().filter(|url| site.may_visit(url))?;
        // Sitemaps list tag and author pages too, which are often kept out of search on purpose.
        let is_story = link.published.is_some() || read::likeness(&url, &site.url, shapes) != Likeness::NotStory;
        (is_story && seen.insert(link.key)).then_some((url, link.published))
    };
    let mut dated: Vec<_> = lists.iter().flat_map(|list| list.links.iter().take(LINKS_MATCHED)).collect();
    dated.sort_by_key(|link| std::cmp::Reverse((link.published, link.dated)));
    let mut sample: Vec<_> = dated.into_iter().filter_map(&mut new_here).take(NEWEST).collect();
    let wanted = (sample.len() + categories.len()).clamp(NEWEST, MOST_ARTICLES);
    let leads = (0..NEWEST).flat_map(|place| categories.iter().filter_map(move |links| links.get(place)));
    sample.extend(leads.filter_map(new_here).take(wanted - sample.len()));
    sample
}
