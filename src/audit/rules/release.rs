//! What a release would lose: a test server's audit, held to the live site's.

use std::collections::BTreeSet;

use url::Url;

use super::features::{EarlierPages, Feature, PageFeatures};
use super::story::RUN;
use crate::audit::finding::{Finding, Proof};
use crate::audit::site::{Audit, SampledStory};
use crate::core::{Fault, Severity, Span, Time};
use crate::read::listing::Link;
use crate::urls::Key;

/// A news sitemap holds the stories of this long.
const NEWS_FOR: Span = Span::days(2);

/// One feature that the test server's stories lack.
#[derive(Clone)]
pub struct ComparedLoss {
    pub feature: Feature,
    /// Absent unless the other sections have it.
    pub section: Option<String>,
    /// How many lack it, of those that should have it.
    pub count: usize,
    pub of: usize,
    pub live: ComparedPage,
    pub test: ComparedPage,
}

#[derive(Clone)]
pub struct ComparedPage {
    pub url: Url,
    pub shown: Option<String>,
}

struct Page<'a> {
    story: &'a SampledStory,
    section: Option<&'a str>,
    features: PageFeatures,
}

impl Page<'_> {
    fn has(&self, feature: Feature) -> Option<bool> {
        Some(self.features.get(&feature)?.is_there)
    }

    fn showing(&self, feature: Feature) -> ComparedPage {
        ComparedPage { url: self.story.url.clone(), shown: self.features.get(&feature).and_then(|it| it.shown.clone()) }
    }

    /// The same story at the same path.
    fn is_twin_of(&self, other: &Self) -> bool {
        let is_named = |page: &Self, by: &Self| {
            let listed =
                by.story.headline.as_deref().or(by.story.check.as_ref().and_then(|it| it.page.title.as_deref()));
            page.story.check.as_ref().zip(listed).is_some_and(|(check, listed)| check.page.words.bear(listed))
        };
        Key::of(&self.story.url) == Key::of(&other.story.url) && (is_named(self, other) || is_named(other, self))
    }
}

/// Each is judged beside the others of its server, with its text against the `live` stories'.
fn pages<'a>(stories: &'a [SampledStory], live: &[SampledStory]) -> Vec<Page<'a>> {
    let page = |story: &'a SampledStory| {
        let (check, mut earlier) = (story.check.as_ref()?, EarlierPages::default());
        for other in live.iter().filter_map(|other| other.check.as_ref()) {
            earlier.take_in_text(other);
        }
        for other in stories.iter().filter(|other| other.url != story.url) {
            other.check.iter().for_each(|check| earlier.take_in_names(check, other.headline.as_deref()));
        }
        Some(Page {
            story,
            section: check.page.section.as_deref(),
            features: earlier.features_of(check, story.headline.as_deref()),
        })
    };
    stories.iter().filter_map(page).collect()
}

/// A test story should have what its live twin has or, without one, what nearly all live stories have.
pub fn losses(live: &[SampledStory], test: &[SampledStory]) -> Vec<ComparedLoss> {
    let (live, test) = (pages(live, live), pages(test, live));
    let features: BTreeSet<_> = live.iter().flat_map(|page| page.features.keys().copied()).collect();
    features.into_iter().filter_map(|feature| loss(feature, &live, &test)).collect()
}

/// How many of the test server's stories are the live site's.
pub fn twins(live: &[SampledStory], test: &[SampledStory]) -> usize {
    let (live, test) = (pages(live, live), pages(test, live));
    test.iter().filter(|page| live.iter().any(|other| other.is_twin_of(page))).count()
}

struct Expected<'a> {
    test: &'a Page<'a>,
    live: &'a Page<'a>,
    is_twin: bool,
    is_lacking: bool,
}

fn loss(feature: Feature, live: &[Page], test: &[Page]) -> Option<ComparedLoss> {
    let having: Vec<_> = live.iter().filter(|page| page.has(feature) == Some(true)).collect();
    let lacking = live.iter().filter(|page| page.has(feature) == Some(false)).count();
    let is_usual = having.len() >= RUN.min(live.len()) && lacking * 4 <= having.len();
    let mut expected = Vec::new();
    for page in test {
        let twin = live.iter().find(|other| other.is_twin_of(page));
        let model = twin.or(having.first().copied().filter(|_| is_usual)).filter(|it| it.has(feature) == Some(true));
        if let Some((live, has)) = model.zip(page.has(feature)) {
            expected.push(Expected { test: page, live, is_twin: twin.is_some(), is_lacking: !has });
        }
    }
    let within = |section: Option<&str>| {
        let own: Vec<_> =
            expected.iter().filter(|it| section.is_none() || it.live.section == section && it.is_twin).collect();
        let lacking: Vec<_> = own.iter().filter(|it| it.is_lacking).collect();
        // Other stories than the live ones may well differ in what editors decide.
        let may_differ = feature.is_content() && own.iter().any(|it| !it.is_twin);
        let is_lost = match section {
            Some(_) => lacking.len() == own.len() && own.len() > usize::from(feature.is_content()),
            None if may_differ => lacking.len() == own.len(),
            // The same story differs only by its template, unless an editor has changed it since the copy was made.
            None if !feature.is_content() && lacking.iter().filter(|it| it.is_twin).count() > 1 => true,
            None => lacking.len() * 2 >= own.len(),
        };
        let first = lacking.first().filter(|_| is_lost)?;
        let (live, test) = (first.live.showing(feature), first.test.showing(feature));
        Some(ComparedLoss {
            feature,
            section: section.map(String::from),
            count: lacking.len(),
            of: own.len(),
            live,
            test,
        })
    };
    let lacking = expected.iter().filter(|it| it.is_lacking).count();
    let mut of_sections = expected.iter().filter_map(|it| within(Some(it.live.section?))).peekable();
    let first = of_sections.peek().cloned();
    of_sections.find(|loss| loss.count == lacking && lacking < expected.len()).or_else(|| within(None)).or(first)
}

/// The test server's findings that the live site does not have: on the same source, or on any story.
pub fn new_findings(live: &[Finding], mut test: Vec<Finding>, is_source: impl Fn(&str) -> bool) -> Vec<Finding> {
    let is_old = |new: &Finding| {
        let is_same_place = |old: &Finding| if is_source(&new.url) { old.url == new.url } else { !is_source(&old.url) };
        live.iter()
            .any(|old| old.fault == new.fault && (old.agent.is_none() || old.agent == new.agent) && is_same_place(old))
    };
    // A test server is slower than the live one, and its news is old.
    let is_its_nature = |fault: Fault| matches!(fault, Fault::Slow | Fault::OldNews | Fault::FewNoindex);
    test.retain(|finding| {
        finding.fault.severity() != Severity::Note && !is_its_nature(finding.fault) && !is_old(finding)
    });
    test
}

/// The feeds and sitemaps that list stories on the live site, and none on the test server.
pub fn emptied_lists(live: &Audit, test: &Audit, now: Time) -> Vec<Finding> {
    let has_news = |links: &[Link]| links.iter().any(|link| link.news);
    // A copy that is some days old rightly has an empty news sitemap.
    let is_fresh = test.listed.values().flatten().filter_map(|link| link.published).any(|at| now - at < NEWS_FOR);
    let emptied = |(url, links): (&Url, &Vec<Link>)| {
        let before = live.listed.get(url).filter(|before| !before.is_empty() && (is_fresh || !has_news(before)))?;
        let is_told = test.findings.iter().any(|it| it.url == url.as_str() && it.fault.severity() == Severity::Error);
        let is_lost = links.is_empty() || (has_news(before) && !has_news(links));
        (is_lost && !is_told).then(|| Fault::ListEmptied.at(url, Proof::None))
    };
    test.listed.iter().filter_map(emptied).collect()
}
