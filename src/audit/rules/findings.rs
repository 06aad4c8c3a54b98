//! The rules for any address: what robots.txt, its answer and its tags mean for crawlers.

use anyhow::Result;
use url::Url;

use crate::audit::finding::{Finding, Proof};
use crate::config::Site;
use crate::core::{Crawler, Fault, FetchError, Redirect, Response, Step, Time};
use crate::read::access::{Directive, Effect, PageAccess};
use crate::read::listing::Listing;
use crate::read::robots::{Outage, Robots, RobotsAnswer, SIZE_LIMIT};
use crate::read::story_page::CanonicalFlaw;
use crate::sources;
use crate::sources::failure::Failure;
use crate::urls::home::is_root;
use crate::urls::private::{is_back_end, is_internal};
use crate::urls::{Key, bare_host, plain, same_site, story_number};

/// Naver advises no more redirects than this.
const MOST_REDIRECTS: usize = 5;
/// Fewer links that crawlers will not follow are advertisements or widgets.
pub const SEVERAL_LINKS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Category,
    Feed,
    Sitemap,
    Story,
}

/// One finding for all when a general rule hits every watched crawler, and else one for each that it hits.
fn blame(finding: Finding, hit: &[&'static Crawler], watched: &[&Crawler], general: bool) -> Vec<Finding> {
    if general && hit.len() == watched.len() {
        return vec![finding];
    }
    hit.iter().map(|crawler| Finding { agent: Some(crawler.name), ..finding.clone() }).collect()
}

/// The news name of a watched crawler, unless that is watched in its own right.
fn unwatched_news(crawler: &Crawler, watched: &[&Crawler]) -> Option<&'static Crawler> {
    crawler.for_news().filter(|news| !watched.contains(news))
}

/// What is wrong with a robots.txt itself.
pub fn of_robots_file(
    file: &Url,
    fetched: &Result<Response, FetchError>,
    answer: &RobotsAnswer,
    watched: &[&'static Crawler],
) -> Vec<Finding> {
    match (answer, fetched) {
        (RobotsAnswer::Unavailable(outage), _) => of_outage(file, outage, watched),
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

pub fn of_outage(file: &Url, outage: &Outage, watched: &[&'static Crawler]) -> Vec<Finding> {
    if let Outage::Firewall(firewall) = outage {
        return vec![Fault::Challenged.at(file, Proof::Firewall(*firewall))];
    }
    let stopped: Vec<_> = watched.iter().copied().filter(|crawler| outage.stops(crawler)).collect();
    let proof = Proof::Outage(outage.clone());
    match stopped.is_empty() && !outage.is_server_error() {
        true => vec![Fault::RobotsDoubtful.at(file, proof)],
        false => blame(Fault::RobotsDown.at(file, proof), &stopped, watched, true),
    }
}

/// The rules that forbid `url`, reported against `asked`, which may redirect to it.
pub fn of_rules(rules: &Robots, url: &Url, asked: &Url, watched: &[&'static Crawler]) -> Vec<Finding> {
    let against = |crawler: &&'static Crawler| {
        let decision = rules.decide(crawler, url);
        if decision.allowed {
            return None;
        }
        let line = decision.line?.clone();
        let fault = if rules.surely_forbids(crawler, url) { Fault::Disallowed } else { Fault::MaybeDisallowed };
        Some(Finding {
            agent: Some(crawler.name),
            ..fault.at(asked, Proof::Rule { group: decision.group?.into(), line })
        })
    };
    let mut found: Vec<_> = watched
        .iter()
        .filter_map(|crawler| against(crawler).or_else(|| against(&unwatched_news(crawler, watched)?)))
        .collect();
    let is_general = |finding: &Finding| matches!(&finding.proof, Proof::Rule { group, .. } if group == "*");
    if found.len() == watched.len() && found.iter().all(is_general) {
        found.truncate(1);
        for finding in &mut found {
            finding.agent = None;
        }
    }
    found
}

pub fn of_failure(asked: &Url, error: &FetchError, role: Role) -> Finding {
    let fault = match (error.step, role) {
        (Step::Redirect, _) => Fault::EndlessRedirects,
        (Step::TooLarge, Role::Sitemap) => Fault::SitemapOverLimit,
        (Step::TooLarge, Role::Category) => Fault::CutOff,
        (step, _) if step.is_own_limit() => Fault::BeyondNewsmon,
        _ => Fault::NoAnswer,
    };
    fault.at(asked, Proof::quote(error))
}

/// The page's status and its redirects.
pub fn of_answer(asked: &Url, access: &PageAccess, redirects: &[Redirect]) -> Vec<Finding> {
    if let Some(firewall) = access.firewall {
        return vec![Fault::Challenged.at(asked, Proof::Firewall(firewall))];
    } else if let Some(login) = &access.login {
        return vec![Fault::LoginWall.at(asked, Proof::Login(login.clone()))];
    }
    let mut found = Vec::new();
    let sent_home =
        redirects.last().is_some_and(|hop| is_root(&hop.to) && !is_root(asked) && same_site(asked, &hop.to));
    match (access.status, &access.leaves_for) {
        (200..300, _) => found.extend(sent_home.then(|| Fault::SentHome.at(asked, Proof::None))),
        (300..400, Some(to)) => found.push(Fault::LeavesSite.at(asked, Proof::quote(to))),
        (status, _) => found.push(Fault::ErrorStatus.at(asked, Proof::Status(status))),
    }
    if redirects.len() > 1 {
        let hops: Vec<_> = redirects.iter().map(|hop| format!("{} → {}", hop.status, hop.to)).collect();
        let fault = if hops.len() > MOST_REDIRECTS { Fault::EndlessRedirects } else { Fault::RedirectChain };
        found.push(fault.at(asked, Proof::quote(hops.join(", "))));
    }
    found
}

/// The page's robots tags and headers.
pub fn of_directives(
    asked: &Url,
    access: &PageAccess,
    role: Role,
    watched: &[&'static Crawler],
    now: Time,
) -> Vec<Finding> {
    // Feeds and sitemaps are often kept out of the index on purpose, and are read all the same.
    if matches!(role, Role::Feed | Role::Sitemap) {
        return Vec::new();
    }
    let mut found: Vec<_> = access.dead_tags.iter().map(|tag| Fault::DeadTag.at(asked, Proof::quote(tag))).collect();
    for directive in &access.directives {
        let (sure, unsure) = match directive.effect {
            // Only stories belong in Google News, and a section's links are followed all the same.
            Effect::Noindex if role == Role::Category && directive.name.as_deref() == Some("googlebot-news") => {
                continue;
            }
            Effect::Noindex => (Fault::Noindex, Some(Fault::MaybeObeyedNoindex)),
            Effect::Nofollow if role == Role::Category => (Fault::Nofollow, Some(Fault::MaybeObeyedNofollow)),
            Effect::Nofollow => (Fault::NofollowArticle, Some(Fault::MaybeObeyedNofollow)),
            _ if directive.hides(now) => (Fault::Expired, None),
            _ => (Fault::DisplayLimited, None),
        };
        let addressed = watched.iter().filter_map(|crawler| {
            [Some(*crawler), unwatched_news(crawler, watched)].into_iter().flatten().find(|it| directive.addresses(it))
        });
        let (bound, doubtful): (Vec<_>, Vec<_>) = addressed.partition(|crawler| directive.binds(crawler));
        let finding = |fault: Fault| fault.at(asked, proof_of(directive, access.wordpress));
        found.extend(blame(finding(sure), &bound, watched, directive.name.is_none()));
        found.extend(unsure.into_iter().flat_map(|fault| blame(finding(fault), &doubtful, watched, false)));
    }
    found
}

fn proof_of(directive: &Directive, wordpress: bool) -> Proof {
    // This is the tag that its "Discourage search engines" writes.
    let is_setting = directive.effect == Effect::Noindex && directive.name.is_none() && !directive.is_header();
    if wordpress && is_setting {
        Proof::WordPressRule(directive.written.clone())
    } else {
        Proof::quote(&directive.written)
    }
}

/// A section that leads elsewhere, by the rule that fails its polls.
pub fn of_misdirection(asked: &Url, redirects: &[Redirect], site: &Site) -> Option<Finding> {
    sources::redirected(asked, redirects, site)?;
    Some(Fault::SectionRedirected.at(asked, Proof::quote(&redirects.last()?.to)))
}

/// A feed or sitemap whose links nobody outside can follow, by the rule that fails its polls.
pub fn of_internal_links(asked: &Url, listing: &Listing, site: &Site) -> Option<Finding> {
    let Failure::ForeignLinks(links) = sources::internal_links(listing, site)? else { return None };
    Some(Fault::BackendLinks.at(asked, Proof::Several { count: links.count as usize, first: links.example.into() }))
}

/// A page's links to its own stories that are marked `nofollow`.
pub fn of_nofollow_links(asked: &Url, listing: &Listing) -> Option<Finding> {
    let fault = if listing.is_all_nofollow() { Fault::Nofollow } else { Fault::NofollowLinks };
    let is_telling = fault == Fault::Nofollow || listing.nofollow.len() >= SEVERAL_LINKS;
    let proof = Proof::several(listing.nofollow.iter().map(|url| format!("rel=\"nofollow\" ({url})")))?;
    is_telling.then(|| fault.at(asked, proof))
}

/// A canonical link that names some other page. Another spelling of the same one is what it is for,
/// and so is the same story on another host that is `watched`.
pub fn of_canonical(
    asked: &Url,
    reached: &Url,
    canonical: &Url,
    role: Role,
    is_watched: impl Fn(&Url) -> bool,
) -> Option<Finding> {
    let on_one_host = |url: &Url| {
        url.host_str().map(bare_host) == canonical.host_str().map(bare_host) && url.port() == canonical.port()
    };
    let is_twin = |url: &Url| {
        let same_story = story_number(url).is_some_and(|number| Some(number) == story_number(canonical));
        // A list may drop its view options, but not all that tells it from the other lists.
        let same_list = role == Role::Category
            && url.path() == canonical.path()
            && canonical.query().is_some()
            && canonical.query_pairs().all(|pair| url.query_pairs().any(|own| own == pair));
        let place = |url: &Url| Key::of_parts("", None, url.path(), url.query());
        let drops_parameters = plain(url).is_some_and(|plain| place(&plain) == place(canonical));
        place(url) == place(canonical) || drops_parameters || same_story || same_list
    };
    let fault = match [asked, reached].into_iter().filter(|url| is_twin(url)).map(on_one_host).max() {
        Some(true) => return None,
        Some(false) if is_watched(canonical) => return None,
        _ if role != Role::Story => Fault::OtherCanonical,
        Some(false) if same_site(asked, canonical) || is_back_end(canonical) => Fault::OtherHostCanonical,
        _ if same_site(asked, canonical) || is_internal(canonical) || is_root(canonical) => Fault::OtherCanonical,
        _ => Fault::SyndicatedCopy,
    };
    Some(fault.at(asked, Proof::quote(canonical)))
}

pub fn of_canonical_flaw(asked: &Url, flaw: &CanonicalFlaw) -> Finding {
    match flaw {
        CanonicalFlaw::OutsideHead(url) => Fault::CanonicalOutsideHead.at(asked, Proof::quote(url)),
        CanonicalFlaw::Disagree(first, other) => {
            Fault::CanonicalsDisagree.at(asked, Proof::quote(format!("{first} ≠ {other}")))
        }
        CanonicalFlaw::Relative(written) => Fault::RelativeCanonical.at(asked, Proof::quote(written)),
    }
}
