//! One audit of one site: its sources, and its newest stories.

use std::collections::BTreeMap;

use indicatif::ProgressBar;
use rustc_hash::FxHashSet;
use url::Url;

use super::auditor::{AT_ONCE, AuditTools, Auditor, each};
use super::earlier::{EarlierCause, StorySample};
use super::finding::Finding;
use super::lists::ListedLinks;
use super::rules::comparison::{Compared, RecentPages};
use super::rules::markup;
use super::rules::story::{self, RUN};
use super::story::AuditedStory;
use crate::config::Site;
use crate::core::{Channel, Fault, Span, StoryId, Time};
use crate::read;
use crate::read::listing::{Likeness, Link, Shapes};
use crate::stories::pages::{PageCheck, until_throttled};

/// The stories looked at: the newest by date, and the first of each category.
const NEWEST: usize = 10;
const MOST_STORIES: usize = 20;
/// Rendering takes seconds and images are large, and stories share their templates.
const IN_DEPTH: usize = 2;
/// This many links of each source are held against robots.txt, which costs no request.
const LINKS_MATCHED: usize = 50;

#[derive(Default)]
pub struct Audit {
    pub sources: usize,
    pub stories: Vec<SampledStory>,
    /// The first links of each source that could be read.
    pub listed: BTreeMap<Url, Vec<Link>>,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// Present if a story's page asked for a rest, which ended the audit of stories.
    pub throttled: Option<Throttled>,
    /// The earlier causes that were neither found again nor seen to be gone.
    pub unseen: Vec<Fault>,
}

pub struct SampledStory {
    pub url: Url,
    /// As a source gave it.
    pub headline: Option<String>,
    /// Present if the page is the story.
    pub check: Option<PageCheck>,
}

pub struct Throttled {
    pub page: Url,
    pub rest: Span,
}

/// What the database adds to an audit.
#[derive(Default)]
pub struct History {
    pub findings: Vec<Finding>,
    /// The sources that have asked to be left alone.
    pub resting: Vec<Url>,
    /// What the last audits left standing.
    pub earlier: Vec<EarlierCause>,
}

pub async fn audit(tools: &AuditTools, site: &Site, history: History, progress: &ProgressBar) -> Audit {
    let auditor = Auditor::new(tools, Some(site)).sparing(history.resting);
    auditor.add(history.findings);
    progress.inc_length((site.sources.len() + NEWEST) as u64);
    let (categories, lists): (Vec<_>, Vec<_>) = site.sources.iter().partition(|it| it.channel == Channel::Category);

    let lists = each(lists.into_iter().map(|source| auditor.list(source)).collect(), progress).await;
    let mut shapes = Shapes::default();
    for list in &lists {
        read::learn_shapes(&mut shapes, &list.links);
    }
    let categories =
        each(categories.into_iter().map(|source| auditor.category(source, &shapes)).collect(), progress).await;
    auditor.compare_lists(&lists);
    auditor.named_sitemaps(site).await;

    let on_site = |link: &Link| Url::parse(&link.url).ok().filter(|url| site.may_visit(url));
    let listed = || lists.iter().map(|list| &list.links).chain(&categories);
    let matched: Vec<_> = listed().flat_map(|links| links.iter().take(LINKS_MATCHED)).filter_map(on_site).collect();
    for url in matched {
        auditor.add(auditor.forbidding(&url, &url).await);
    }

    let sample = sample(site, &lists, &categories, &shapes);
    progress.inc_length(sample.len() as u64);
    progress.dec_length(NEWEST as u64);
    let checks = sample.iter().enumerate().map(async |(place, (url, link))| {
        let mut inspected = auditor.story(url, link.published, place < IN_DEPTH).await;
        if place < RUN && inspected.reached.is_some() {
            inspected.findings.extend(auditor.on_phone(url, &inspected).await);
        }
        progress.inc(1);
        (url, inspected)
    });
    let inspected = until_throttled(checks.collect(), AT_ONCE, |(_, story)| story.throttled_for.is_some()).await;
    auditor.add(markup::shared_images(inspected.iter().map(|(url, story)| (*url, &story.page.markup))));
    let throttled =
        inspected.iter().find_map(|(url, story)| Some(Throttled { page: (*url).clone(), rest: story.throttled_for? }));
    let headline = |url: &Url| sample.iter().find(|(own, _)| own == url).and_then(|(_, link)| link.title.as_deref());
    let checks: Vec<_> = inspected.iter().map(|(url, story)| (*url, story.check.clone())).collect();
    let mut stories = side_by_side(inspected.into_iter().map(|(url, story)| (headline(url), story)), site, tools.now);
    let sampled = checks.into_iter().zip(&stories).map(|((url, check), found)| SampledStory {
        url: url.clone(),
        headline: headline(url).map(String::from),
        check: check.filter(|_| !found.iter().any(|it| it.fault.code() == "http-error" || it.fault == Fault::Diverted)),
    });
    let sampled = sampled.collect();
    story::excuse_few_hidden(&mut stories);
    auditor.add(stories.into_iter().flatten());
    let has_seen_story = sample.iter().any(|(url, _)| auditor.has_seen(url.as_str()));
    let may_fetch = throttled.is_none();
    let unseen = auditor.look_again(site, &history.earlier, StorySample { has_seen_story, may_fetch }).await;
    let pages = site.sources.iter().filter(|it| it.channel == Channel::Category).zip(&categories);
    let read = lists.iter().filter(|list| list.read).map(|list| (list.source, &list.links)).chain(pages);
    let listed =
        read.map(|(source, links)| (source.url.clone(), links[..links.len().min(LINKS_MATCHED)].to_vec())).collect();
    Audit { sources: site.sources.len(), stories: sampled, listed, findings: auditor.finish(), throttled, unseen }
}

/// Each story's findings, with what only several stories together can show. Each comes with its listed headline.
pub(super) fn side_by_side<'a>(
    inspected: impl Iterator<Item = (Option<&'a str>, AuditedStory)>,
    site: &Site,
    now: Time,
) -> Vec<Vec<Finding>> {
    let (mut pages, mut alone, mut compared) = (RecentPages::default(), Vec::new(), Vec::new());
    for (place, (headline, AuditedStory { mut findings, check, .. })) in inspected.enumerate() {
        alone.push(findings.clone());
        if let Some(check) = &check {
            pages.compare(&Compared { story: StoryId(place as i64), headline, check, before: &[] }, &mut findings, now);
        }
        compared.push(findings);
    }
    // Two may be one story that is listed twice.
    let repeats = compared.iter().flatten().filter(|finding| finding.fault == Fault::SamePage).count();
    let mut stories = if repeats + 1 >= RUN { compared } else { alone };
    story::compare(&mut stories.iter_mut().collect::<Vec<_>>(), Some(site));
    stories
}

/// The stories to fetch, each with its link.
fn sample<'a>(
    site: &Site,
    lists: &'a [ListedLinks],
    categories: &'a [Vec<Link>],
    shapes: &Shapes,
) -> Vec<(Url, &'a Link)> {
    let mut seen = FxHashSet::default();
    let mut new_here = |link: &'a Link| {
        let url = Url::parse(&link.url).ok().filter(|url| site.may_visit(url))?;
        // Sitemaps list tag and author pages too, which are often kept out of search on purpose.
        let is_story = link.published.is_some() || read::likeness(&url, &site.url, shapes) != Likeness::NotStory;
        (is_story && seen.insert(link.key)).then_some((url, link))
    };
    let mut dated: Vec<_> = lists.iter().flat_map(|list| list.links.iter().take(LINKS_MATCHED)).collect();
    dated.sort_by_key(|link| std::cmp::Reverse((link.published, link.dated)));
    let mut sample: Vec<_> = dated.into_iter().filter_map(&mut new_here).take(NEWEST).collect();
    let wanted = (sample.len() + categories.len()).clamp(NEWEST, MOST_STORIES);
    let leads = (0..NEWEST).flat_map(|place| categories.iter().filter_map(move |links| links.get(place)));
    sample.extend(leads.filter_map(new_here).take(wanted - sample.len()));
    sample
}
