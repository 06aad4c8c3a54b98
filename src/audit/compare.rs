//! One audit of the live site and one of a test server, side by side.

use std::collections::BTreeSet;

use indicatif::ProgressBar;
use url::Url;

use super::auditor::{AuditTools, Auditor, each};
use super::finding::{Finding, Proof};
use super::robots_history::pages_of;
use super::rules::features::Feature;
use super::rules::findings::Role;
use super::rules::release::{self, ComparedLoss};
use super::rules::story::RUN;
use super::rules::versions::{RobotsEffect, SitePages};
use super::rules::{acceptance, symptoms};
use super::site::{self, Audit, History, SampledStory};
use crate::config::{Config, Header, Site, Source};
use crate::core::{Channel, Fault, FetchError, Firewall, Response, Time};
use crate::fetch::{Fetcher, Request, TestServer};
use crate::read::access::{Effect, PageAccess};
use crate::read::listing::Link;
use crate::read::robots::{Difference, Robots, RobotsAnswer, robots_url};
use crate::sources::visit::Visit;
use crate::urls::home::is_same_host;
use crate::urls::{credentials, without_login};

pub struct Comparison {
    pub server: TestServer,
    pub locks: Vec<Lock>,
    /// How many sources were compared, and the names of those on other hosts.
    pub sources: usize,
    pub left_out: Vec<String>,
    /// How many of the test server's stories were looked at, and how many of those the live site has too.
    pub stories: usize,
    pub twins: usize,
    pub losses: Vec<ComparedLoss>,
    /// Those that the live site does not have, worst first, at the test server's addresses.
    pub findings: Vec<Finding>,
    /// Absent where robots.txt is the same, or is a lock.
    pub robots: Option<RobotsComparison>,
}

pub struct RobotsComparison {
    pub difference: Difference,
    pub effects: Vec<RobotsEffect>,
    pub pages: SitePages,
}

/// What keeps crawlers off the whole test server, as it should.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Lock {
    Login,
    Robots,
    Header,
    /// WordPress's "Discourage search engines".
    Wordpress,
}

#[derive(Debug)]
pub enum CannotCompare {
    IsLiveSite,
    OtherPaths,
    NoAnswer(FetchError),
    /// The test server sends its visitors to this other host.
    Leaves(Url),
    Down(u16),
    Login,
    Firewall(Firewall),
    Throttled,
    NoLiveStories,
    NoTestStories,
}

impl Comparison {
    pub fn has_loss(&self) -> bool {
        !self.losses.is_empty() || self.findings.iter().any(|finding| finding.fault.keeps_out())
    }
}

/// What the user typed.
pub struct TestAddress<'a> {
    /// It may hold a login.
    pub url: &'a Url,
    pub headers: Vec<Header>,
}

pub async fn compare(
    config: &Config,
    site: &Site,
    TestAddress { url, mut headers }: TestAddress<'_>,
    fetcher: Fetcher,
    now: Time,
    progress: &ProgressBar,
) -> Result<Comparison, CannotCompare> {
    let mut test = without_login(url);
    // It is printed, and a query may hold a token.
    test.set_query(None);
    test.set_fragment(None);
    if is_same_host(&test, &site.url) {
        return Err(CannotCompare::IsLiveSite);
    } else if !["", site.url.path().trim_end_matches('/')].contains(&test.path().trim_end_matches('/')) {
        return Err(CannotCompare::OtherPaths);
    }
    headers.extend(credentials(url).as_deref().map(Header::basic_login));
    let mut server = TestServer { live: site.url.clone(), test, lock: Vec::new() };
    let let_in = fetcher.clone().with_typed_headers(&headers);
    let mut locks = find_locks(&let_in, &mut server).await?;
    if !headers.is_empty() && matches!(home(&fetcher, &server).await, Err(CannotCompare::Login)) {
        locks.insert(0, Lock::Login);
    }

    let mut site = site.clone();
    let left_out = site.sources.extract_if(.., |source| server.address_of(&source.url).is_none());
    let left_out = left_out.map(|source| source.name).collect();
    let sources = site.sources.len();
    if let Some(other) = site.sources.first().filter(|_| site.sources.iter().all(|it| it.url != site.url)) {
        site.sources.push(Source {
            channel: Channel::Category,
            url: site.url.clone(),
            name: "/".into(),
            selector: None,
            ..other.clone()
        });
    }
    let tools = |fetcher| AuditTools::with_fetcher(Some(config), &config.http, fetcher, now);
    let (on_live, on_test) = (tools(fetcher), tools(let_in.through(server.clone())));
    let audit = |tools| site::audit(tools, &site, History::default(), progress);
    let (mut live, mut test) = tokio::join!(audit(&on_live), audit(&on_test));
    for audit in [&mut live, &mut test] {
        audit.stories.retain(|story| server.address_of(&story.url).is_some());
        is_seen(audit)?;
    }
    if live.stories.iter().all(|story| story.check.is_none()) {
        return Err(CannotCompare::NoLiveStories);
    }
    test.findings.extend(old_addresses(&on_test, &site, &live, &test).await);
    test.findings.extend(release::emptied_lists(&live, &test, now));
    add_twins(&on_live, &site, &mut live, &test.stories, progress).await;

    let robots = match tokio::join!(rules(&on_live, &site), rules(&on_test, &site)) {
        (_, Some(after)) if !after.decide_for(&[], true, &site.url).allowed => {
            locks.push(Lock::Robots);
            None
        }
        (Some(before), Some(after)) if before.version() != after.version() => {
            let pages = pages_of(&site, live.stories.iter().map(|story| story.url.clone()).collect());
            let (difference, effects) = (after.difference_from(&before), pages.effects(&before, &after));
            Some(RobotsComparison { difference, effects, pages })
        }
        _ => None,
    };
    let is_source = |url: &str| site.sources.iter().any(|source| source.url.as_str() == url);
    let mut findings = release::new_findings(&live.findings, test.findings, is_source);
    findings.retain(|it| !locks.iter().any(|lock| lock.explains(it)) && !acceptance::is_covered(it, &[], &site.accept));
    findings.sort_by(|a, b| (a.fault, &a.url).cmp(&(b.fault, &b.url)));
    let mut losses = release::losses(&live.stories, &test.stories);
    // WordPress writes its `noindex` in place of that rule.
    losses.retain(|loss| !(locks.contains(&Lock::Wordpress) && loss.feature == Feature::LargePreview));
    for finding in &mut findings {
        if let Some(url) = finding.url.parse().ok().and_then(|url| server.address_of(&url)) {
            finding.url = url.into();
        }
        if let (Fault::ImageFails, Proof::Quote(image)) = (finding.fault, &mut finding.proof) {
            *image = image.replacen(
                &site.url.origin().ascii_serialization(),
                &server.test.origin().ascii_serialization(),
                1,
            );
        }
    }
    let (stories, twins) = (test.stories.len(), release::twins(&live.stories, &test.stories));
    let comparison = Comparison { server, locks, sources, left_out, stories, twins, losses, findings, robots };
    let has_read_story = test.stories.iter().any(|story| story.check.is_some());
    if has_read_story || comparison.has_loss() { Ok(comparison) } else { Err(CannotCompare::NoTestStories) }
}

impl Lock {
    fn explains(self, finding: &Finding) -> bool {
        match self {
            Self::Login | Self::Header => false,
            Self::Robots => matches!(finding.proof, Proof::Rule { .. }) || finding.fault == Fault::NoSitemapInRobots,
            // It also turns WordPress's own sitemap off.
            Self::Wordpress => {
                matches!(finding.proof, Proof::WordPressRule(_))
                    || matches!(finding.fault, Fault::Nofollow | Fault::NofollowArticle | Fault::NoSitemapInRobots)
                        && !matches!(finding.proof, Proof::Several { .. })
                    || finding.url.ends_with("/wp-sitemap.xml")
            }
        }
    }
}

struct Home {
    response: Response,
    access: PageAccess,
}

/// The test server's home page, as it is served.
async fn home(fetcher: &Fetcher, server: &TestServer) -> Result<Home, CannotCompare> {
    let url = server.address_of(&server.live).ok_or(CannotCompare::OtherPaths)?;
    let response = fetcher.exploring(&url).get(Request::new(&url, None)).await.map_err(CannotCompare::NoAnswer)?;
    let access = Visit::of(&response, None).access();
    match access.firewall {
        Some(firewall) => Err(CannotCompare::Firewall(firewall)),
        None if access.login.is_some() || access.status == 403 => Err(CannotCompare::Login),
        None if matches!(access.status, 502..=504) => Err(CannotCompare::Down(access.status)),
        None if response.url.origin() != url.origin() => Err(CannotCompare::Leaves(response.url)),
        None => Ok(Home { response, access }),
    }
}

/// What hides the home page hides the whole server.
async fn find_locks(fetcher: &Fetcher, server: &mut TestServer) -> Result<Vec<Lock>, CannotCompare> {
    let Home { response, access } = home(fetcher, server).await?;
    let hiding = || access.directives.iter().filter(|directive| directive.effect == Effect::Noindex);
    let mut locks = Vec::new();
    if hiding().any(|directive| directive.is_header()) {
        server.lock = response.headers_named("x-robots-tag").map(String::from).collect();
        locks.push(Lock::Header);
    }
    locks.extend((access.wordpress && hiding().any(|directive| !directive.is_header())).then_some(Lock::Wordpress));
    Ok(locks)
}

fn is_seen(audit: &Audit) -> Result<(), CannotCompare> {
    let is_throttled = |finding: &Finding| finding.proof == Proof::Status(429);
    let firewall =
        |finding: &Finding| if let Proof::Firewall(firewall) = finding.proof { Some(firewall) } else { None };
    match audit.findings.iter().find_map(firewall) {
        Some(firewall) => Err(CannotCompare::Firewall(firewall)),
        None if audit.throttled.is_some() || audit.findings.iter().any(is_throttled) => Err(CannotCompare::Throttled),
        None => Ok(()),
    }
}

async fn rules(tools: &AuditTools, site: &Site) -> Option<Robots> {
    match RobotsAnswer::of(&Auditor::new(tools, Some(site)).get(&robots_url(&site.url), Role::Sitemap).await) {
        RobotsAnswer::Rules(rules) => Some(rules),
        RobotsAnswer::Missing(_) => Some(Robots::default()),
        RobotsAnswer::Unavailable(_) => None,
    }
}

/// A test server often holds an older copy, whose stories the live site has long had off its lists.
async fn add_twins(tools: &AuditTools, site: &Site, live: &mut Audit, test: &[SampledStory], progress: &ProgressBar) {
    let auditor = Auditor::new(tools, Some(site));
    let wanted: Vec<_> = test.iter().filter(|story| live.stories.iter().all(|own| own.url != story.url)).collect();
    progress.inc_length(wanted.len() as u64);
    let fetched = each(wanted.iter().map(|story| auditor.story(&story.url, None, false)).collect(), progress).await;
    for (story, twin) in wanted.into_iter().zip(fetched) {
        let is_it = |headline: &str| twin.page.words.bear(headline);
        if story.headline.as_deref().is_some_and(is_it) {
            live.stories.push(SampledStory {
                url: story.url.clone(),
                headline: story.headline.clone(),
                check: twin.check,
            });
            live.findings.extend(twin.findings);
        }
    }
}

/// The live addresses of stories that the test server lists at new ones, where they no longer lead to the story.
async fn old_addresses(tools: &AuditTools, site: &Site, live: &Audit, test: &Audit) -> Vec<Finding> {
    let listed: Vec<_> = test.listed.values().flatten().collect();
    let has_moved = |old: &&Link| {
        old.title.is_some()
            && listed.iter().any(|new| new.title == old.title)
            && listed.iter().all(|new| new.key != old.key)
    };
    let (auditor, mut found) = (Auditor::new(tools, Some(site)), Vec::new());
    let moved: BTreeSet<Url> =
        live.listed.values().flatten().filter(has_moved).filter_map(|it| it.url.parse().ok()).collect();
    for url in moved.iter().take(RUN) {
        found.extend(
            auditor
                .story(url, None, false)
                .await
                .findings
                .into_iter()
                .find(symptoms::is_missing)
                .map(|it| Finding { fault: Fault::OldAddressDead, ..it }),
        );
    }
    // One headline may be a column's, and so another story's.
    if found.len() < RUN { Vec::new() } else { found }
}
