//! The rules for a story's own page. `audit`, `explain` and the monitor all come here.

use url::Url;

use super::findings::Role;
use super::markup;
use crate::audit::finding::{Finding, Proof};
use crate::audit::rules;
use crate::config::Site;
use crate::core::{Crawler, Fault, Time};
use crate::read::story_page::{NotHtml, PageKind};
use crate::stories::pages::PageCheck;
use crate::urls::home::{is_home, is_root};
use crate::urls::{Key, same_site, story_number};

/// One story is an editor's choice, and two may be. This many are a template's doing.
pub const RUN: usize = 3;

/// Whose page it is, and for whom it is judged.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    pub site: Option<&'a Site>,
    pub watched: &'a [&'static Crawler],
    pub now: Time,
}

/// All that one fetch shows, apart from robots.txt. `listed` is the time that a feed or sitemap gives.
pub fn findings(check: &PageCheck, listed: Option<Time>, view: Viewpoint) -> Vec<Finding> {
    let (asked, page) = (&check.target.url, &check.page);
    let Some(access) = &check.access else {
        return check.error.iter().map(|error| rules::findings::of_failure(asked, error, Role::Story)).collect();
    };
    let mut found = rules::findings::of_answer(asked, access, &check.redirects);
    // What follows would be said of some other page.
    if !access.is_success() || found.iter().any(|it| matches!(it.fault, Fault::LoginWall | Fault::SentHome)) {
        return found;
    }
    if let Some(instead) = &page.interstitial {
        found.push(Fault::WrongPage.at(asked, Proof::Instead(instead.clone())));
        return found;
    }
    if let Some(what) = &page.not_html {
        let proof = if let NotHtml::Header(header) = what { Proof::quote(header) } else { Proof::None };
        found.push(Fault::NotHtml.at(asked, proof));
        return found;
    }
    found.extend(rules::findings::of_directives(asked, access, Role::Story, view.watched, view.now));
    let reached = check.redirects.last().map_or(asked, |hop| &hop.to);
    let is_story = page.kind == PageKind::Story || page.published.or(page.dated).is_some();
    if page.blank {
        found.push(Fault::BlankPage.at(asked, Proof::None));
    } else if is_elsewhere(asked, reached) && (!is_story || is_listing(reached, view.site)) {
        found.push(Fault::Diverted.at(asked, Proof::quote(reached)));
    } else {
        let is_watched = |url: &Url| view.site.is_some_and(|site| site.watches_host(url));
        found.extend(page.canonical.as_ref().and_then(|to| match check.has_dead_canonical() {
            true => Some(Fault::DeadCanonical.at(asked, Proof::quote(to))),
            false => rules::findings::of_canonical(asked, reached, to, Role::Story, is_watched),
        }));
        found.extend(page.canonical_flaw.as_ref().map(|flaw| rules::findings::of_canonical_flaw(asked, flaw)));
        // Google asks those who republish a story to keep their copy out of its index.
        if found.iter().any(|finding| finding.fault == Fault::SyndicatedCopy) {
            found.retain(|it| !matches!(it.fault, Fault::Noindex | Fault::MaybeObeyedNoindex | Fault::NofollowArticle));
        }
        found.extend(page.paywall.then(|| Fault::Paywall.at(asked, Proof::None)));
        found.extend(markup::findings(asked, &page.markup, listed, view.now));
    }
    found
}

/// Whether a redirect ends at an address that shows no sign of being the same story's.
fn is_elsewhere(asked: &Url, reached: &Url) -> bool {
    let name = |url: &Url| url.path().trim_end_matches('/').rsplit('/').next().map(str::to_ascii_lowercase);
    name(asked) != name(reached) && Key::of(asked) != Key::of(reached) && story_number(reached).is_none()
}

fn is_listing(url: &Url, site: Option<&Site>) -> bool {
    let is_source = |site: &Site| is_home(url, &site.url) || site.urls().any(|own| Key::of(own) == Key::of(url));
    is_root(url) || site.is_some_and(is_source)
}

/// Puts right what only several stories side by side can show: that they name one page as canonical, or
/// lead to one page. Each item is one story's findings, worst first.
pub fn compare(stories: &mut [&mut Vec<Finding>], site: Option<&Site>) {
    let canonical = |finding: &Finding| {
        let target =
            matches!(finding.fault, Fault::OtherCanonical | Fault::SyndicatedCopy).then(|| finding.target())??;
        // Whichever listing it is, each story's own section included.
        Some(if is_listing(&target, site) { Key::of_guid("a listing") } else { Key::of(&target) })
    };
    for (story, finding) in shared(stories, canonical) {
        stories[story][finding].fault = Fault::SharedCanonical;
        stories[story].sort_by_key(|finding| finding.fault);
    }
    let landing = |finding: &Finding| {
        let mut target = matches!(finding.fault, Fault::Diverted | Fault::LeavesSite).then(|| finding.target())??;
        let asked = finding.url.parse().ok().filter(|asked| is_elsewhere(asked, &target))?;
        if is_listing(&target, site) && same_site(&asked, &target) {
            return Some(Key::of_guid("a listing"));
        }
        // The query usually holds the way back.
        target.set_query(None);
        Some(Key::of(&target))
    };
    for (story, finding) in shared(stories, landing) {
        // The answer's robots rules are that page's own.
        let wrong = Finding { fault: Fault::WrongPage, ..stories[story][finding].clone() };
        stories[story].retain(|finding| finding.fault == Fault::Disallowed);
        stories[story].push(wrong);
    }
}

/// The positions of the findings whose target at least `RUN` stories have.
fn shared(stories: &[&mut Vec<Finding>], target: impl Fn(&Finding) -> Option<Key>) -> Vec<(usize, usize)> {
    let of_story = |(story, found): (usize, &&mut Vec<Finding>)| {
        found.iter().enumerate().find_map(|(at, finding)| Some((target(finding)?, story, at)))
    };
    let mut targets: Vec<_> = stories.iter().enumerate().filter_map(of_story).collect();
    targets.sort_unstable();
    let groups = targets.chunk_by(|(a, ..), (b, ..)| a == b).filter(|group| group.len() >= RUN);
    groups.flatten().map(|(_, story, at)| (*story, *at)).collect()
}

/// One or two hidden stories among others are probably an editor's choice.
pub fn excuse_few_hidden(stories: &mut [Vec<Finding>]) {
    let hidden = stories.iter().filter(|found| found.iter().any(|finding| finding.fault == Fault::Noindex)).count();
    if hidden < RUN && hidden < stories.len() {
        let findings = stories.iter_mut().flatten().filter(|finding| finding.fault == Fault::Noindex);
        for finding in findings {
            finding.fault = Fault::FewNoindex;
        }
    }
}
