//! The rules of the `blocked` incident, and the lesser ones, as an audit's findings.

use url::Url;

use crate::model::access::{Effect, Fault, Finding, PageAccess, Proof};
use crate::model::crawler::Crawler;
use crate::model::key::{same_site, story_number};
use crate::model::response::{FetchError, Response, Step};
use crate::model::robots::{Robots, RobotsAnswer, SIZE_LIMIT};
use crate::model::{Key, Span, Time};

/// Naver advises no more redirects than this.
const MOST_REDIRECTS: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Category,
    Feed,
    Sitemap,
    Article,
}

/// One finding for all when a general rule hits every watched crawler, and else one for each that it hits.
fn blame(finding: Finding, hit: &[&'static Crawler], watched: &[&Crawler], general: bool) -> Vec<Finding> {
    if general && hit.len() == watched.len() {
        return vec![finding];
    }
    hit.iter().map(|crawler| Finding { agent: Some(crawler.name), ..finding.clone() }).collect()
}

/// What is wrong with a robots.txt itself.
pub fn of_robots_file(
    file: &Url,
    fetched: &Result<Response, FetchError>,
    answer: &RobotsAnswer,
    watched: &[&'static Crawler],
) -> Vec<Finding> {
    match (answer, fetched) {
        (RobotsAnswer::Unavailable(outage), _) => {
            let stopped: Vec<_> = watched.iter().copied().filter(|crawler| outage.stops(crawler)).collect();
            let proof = Proof::Outage(outage.clone());
            match stopped.is_empty() && !outage.is_server_error() {
                true => vec![Fault::RobotsDoubtful.at(file, proof)],
                false => blame(Fault::RobotsDown.at(file, proof), &stopped, watched, true),
            }
        }
        (RobotsAnswer::Missing(Some(status @ (401 | 403))), _) => {
            vec![Fault::RobotsRefused.at(file, Proof::Status(*status))]
        }
        (RobotsAnswer::Rules(rules), Ok(response)) => {
            let dead =
                rules.ignored.iter().take(20).map(|line| Fault::RobotsDeadLine.at(file, Proof::Line(line.clone())));
            let bytes = response.body.len();
            let large =
                (bytes > SIZE_LIMIT).then(|| Fault::RobotsTooLarge.at(file, Proof::Size { bytes, entries: None }));
            let page = response.header("content-type").filter(|kind| kind.contains("html"));
            let page = page.map(|kind| Fault::RobotsNotText.at(file, Proof::quote(format!("Content-Type: {kind}"))));
            dead.chain(large).chain(page).collect()
        }
        _ => Vec::new(),
    }
}

/// The rules that forbid `url`, reported against `asked`, which may redirect to it.
pub fn of_rules(rules: &Robots, url: &Url, asked: &Url, watched: &[&'static Crawler]) -> Vec<Finding> {
    let against = |crawler: &&'static Crawler| {
        let decision = rules.decide(crawler, url);
        let line = decision.line.filter(|_| !decision.allowed)?.clone();
        let fault = if rules.surely_forbids(crawler, url) { Fault::Disallowed } else { Fault::MaybeDisallowed };
        Some(Finding {
            agent: Some(crawler.name),
            ..fault.at(asked, Proof::Rule { group: decision.group?.into(), line })
        })
    };
    let mut found: Vec<_> = watched.iter().filter_map(against).collect();
    let is_general = |finding: &Finding| matches!(&finding.proof, Proof::Rule { group, .. } if group == "*");
    if found.len() == watched.len() && found.iter().all(is_general) {
        found.truncate(1);
        found.iter_mut().for_each(|finding| finding.agent = None);
    }
    found
}

pub fn of_failure(asked: &Url, error: &FetchError, role: Role) -> Finding {
    let fault = match (error.step, role) {
        (Step::Redirect, _) => Fault::EndlessRedirects,
        (Step::TooLarge, Role::Sitemap) => Fault::SitemapOverLimit,
        (Step::TooLarge, Role::Category | Role::Article) => Fault::CutOff,
        _ => Fault::NoAnswer,
    };
    fault.at(asked, Proof::quote(error))
}

/// Its status, its redirects and its speed.
pub fn of_answer(asked: &Url, response: &Response, access: &PageAccess, slow_after: Span) -> Vec<Finding> {
    if let Some(login) = &access.login {
        return vec![Fault::LoginWall.at(asked, Proof::Login(login.clone()))];
    }
    let mut found = Vec::new();
    let is_home = |url: &Url| url.path() == "/" && url.query().is_none();
    match (response.status, response.header("location")) {
        (200..300, _) if is_home(&response.url) && !is_home(asked) && same_site(asked, &response.url) => {
            found.push(Fault::SentHome.at(asked, Proof::None));
        }
        (200..300, _) => {}
        (300..400, Some(to)) => found.push(Fault::LeavesSite.at(asked, Proof::quote(to))),
        (status, _) => found.push(Fault::ErrorStatus.at(asked, Proof::Status(status))),
    }
    if response.redirects.len() > 1 {
        let hops: Vec<_> = response.redirects.iter().map(|hop| format!("{} → {}", hop.status, hop.to)).collect();
        let fault = if hops.len() > MOST_REDIRECTS { Fault::EndlessRedirects } else { Fault::RedirectChain };
        found.push(fault.at(asked, Proof::quote(hops.join(", "))));
    }
    if response.elapsed > slow_after {
        found.push(Fault::Slow.at(asked, Proof::Took(response.elapsed)));
    }
    found
}

/// Its robots tags and headers.
pub fn of_directives(
    asked: &Url,
    access: &PageAccess,
    role: Role,
    watched: &[&'static Crawler],
    now: Time,
) -> Vec<Finding> {
    if matches!(role, Role::Feed | Role::Sitemap) {
        return Vec::new();
    }
    let mut found: Vec<_> = access.duds.iter().map(|dud| Fault::DeadTag.at(asked, Proof::quote(dud))).collect();
    for directive in &access.directives {
        let (sure, unsure) = match directive.effect {
            Effect::Noindex => (Fault::Noindex, Some(Fault::MaybeObeyedNoindex)),
            Effect::Nofollow if role == Role::Category => (Fault::Nofollow, Some(Fault::MaybeObeyedNofollow)),
            Effect::Nofollow => (Fault::NofollowArticle, Some(Fault::MaybeObeyedNofollow)),
            _ if directive.hides(now) => (Fault::Expired, None),
            _ => (Fault::DisplayLimited, None),
        };
        let addressed = watched.iter().copied().filter(|crawler| directive.addresses(crawler));
        let (bound, doubtful): (Vec<_>, Vec<_>) = addressed.partition(|crawler| directive.binds(crawler));
        let finding = |fault: Fault| fault.at(asked, Proof::quote(&directive.written));
        found.extend(blame(finding(sure), &bound, watched, directive.name.is_none()));
        found.extend(unsure.into_iter().flat_map(|fault| blame(finding(fault), &doubtful, watched, false)));
    }
    found
}

/// A canonical link that names some other page. Another spelling of the same one is what it is for.
pub fn of_canonical(asked: &Url, reached: &Url, canonical: &Url, role: Role) -> Option<Finding> {
    let is_same = |url: &Url| {
        let same_story = story_number(url).is_some_and(|number| Some(number) == story_number(canonical));
        // A list may drop its view options, but not all that tells it from the other lists.
        let same_list = role == Role::Category
            && url.path() == canonical.path()
            && canonical.query().is_some()
            && canonical.query_pairs().all(|pair| url.query_pairs().any(|own| own == pair));
        Key::of(url) == Key::of(canonical) || (same_site(url, canonical) && (same_story || same_list))
    };
    (!is_same(asked) && !is_same(reached)).then(|| Fault::OtherCanonical.at(asked, Proof::quote(canonical)))
}

/// One or two hidden articles among others are probably an editor's choice.
pub fn excuse_few_hidden(articles: &mut [Vec<Finding>]) {
    let hidden = articles.iter().filter(|found| found.iter().any(|finding| finding.fault == Fault::Noindex)).count();
    if hidden < super::articles::RUN as usize && hidden < articles.len() {
        let findings = articles.iter_mut().flatten().filter(|finding| finding.fault == Fault::Noindex);
        findings.for_each(|finding| finding.fault = Fault::FewNoindex);
    }
}
