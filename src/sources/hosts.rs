//! A source whose links move to a host that is not the site's, as to its CMS's own after a deploy.

use url::{Position, Url};

use super::failure::{Failure, ForeignLinks};
use crate::config::Site;
use crate::read::listing::{Format, Link, Listing};
use crate::urls::home::is_same_host;
use crate::urls::private::is_internal;
use crate::urls::{Key, bare_host, day_in_path, decoded, same_site, slug_words};

/// Fewer links in a row are an editor's pointers to other papers.
const RUN: usize = 3;
/// How many hosts a source is remembered to use. A list of other papers' stories has no end of them.
const MOST_HOSTS: usize = 32;
/// Fewer words name a folder, not a story.
const SLUG_WORDS: usize = 3;

/// Links on a host that the source has not used before: most of its links, or its newest.
#[derive(Debug)]
pub struct Strange<'a> {
    example: Url,
    link: &'a Link,
    host: &'a str,
    count: usize,
    total: usize,
}

/// What the site's own host answers for the path of a strange link.
#[derive(Debug)]
pub enum AtHome {
    Page { title: Option<String> },
    SendsTo(Url),
    Missing,
    NoAnswer,
}

#[derive(Debug, PartialEq)]
pub enum HostRuling {
    Foreign(Failure),
    /// The site has moved there, or keeps other stories there.
    Accepted,
    Undecided,
}

/// Adds the hosts of a listing that sets the source's habit.
pub fn learn(known: &mut Vec<String>, listing: &Listing) {
    for (host, _) in listing.hosts().into_iter().take(MOST_HOSTS) {
        accept(known, host);
    }
}

fn accept(known: &mut Vec<String>, host: &str) {
    if !is_known(known, host) {
        known.truncate(MOST_HOSTS - 1);
        known.push(host.into());
    }
}

fn is_known(known: &[String], host: &str) -> bool {
    known.iter().any(|known| bare_host(known).eq_ignore_ascii_case(bare_host(host)))
}

/// `reached` is where the source's own address led, so a site that moves with redirects is at home there.
pub fn strange<'a>(listing: &'a Listing, known: &[String], reached: &Url, site: &Site) -> Option<Strange<'a>> {
    let is_own = |url: &Url| site.urls().chain([reached]).any(|own| is_same_host(own, url));
    let unknown = listing.hosts().into_iter().filter(|(host, _)| !is_known(known, host));
    let total = listing.links.len();
    unknown.take(RUN).find_map(|(host, count)| {
        let is_there = |link: &&Link| link.url.split('/').nth(2) == Some(host);
        let date = |link: &&Link| link.published.or(link.dated);
        let link = listing.links.iter().rev().filter(is_there).max_by_key(date)?;
        let example = Url::parse(&link.url).ok()?;
        let elsewhere = listing.links.iter().filter(|link| !is_there(link)).filter_map(|link| date(&link)).max();
        let newest = listing.links.iter().filter(is_there).filter(|link| date(link) > elsewhere).count();
        let prevails = (count * 2 > total && count >= RUN.min(total)) || newest >= RUN;
        // A link with another's key is a redirector, and the feed tells where it leads.
        let is_direct = link.key == Key::of(&example);
        (prevails && is_direct && !is_own(&example)).then_some(Strange { example, link, host, count, total })
    })
}

/// Links that nobody outside can follow are a fault even where they have always been so.
pub fn internal_links(listing: &Listing, site: &Site) -> Option<Failure> {
    let strange = strange(listing, &[], &site.url, site)?;
    (listing.format != Format::Page && strange.is_internal(site)).then(|| strange.failure())
}

/// The cause, if a child that fails is one that its index has moved to another host.
pub fn moved_child(child: &Url, index: &Listing, known: &[String], reached: &Url, site: &Site) -> Option<Failure> {
    let is_own = site.urls().chain([reached]).any(|own| is_same_host(own, child));
    let count = index.sitemaps.iter().filter(|other| is_same_host(&other.url, child)).count() as u32;
    let is_new = !known.is_empty() && !is_known(known, &child[Position::BeforeHost..Position::AfterPort]);
    let links = ForeignLinks { example: child.clone(), count, total: index.sitemaps.len() as u32 };
    (is_new && !is_own && count > 0).then_some(Failure::ForeignLinks(links))
}

impl Strange<'_> {
    /// The same path on the host that the source has used most, or else on the site's.
    pub fn at_home(&self, known: &[String], site: &Site) -> Url {
        let usual = known.first().and_then(|host| Url::parse(&format!("{}://{host}", site.url.scheme())).ok());
        let mut url = usual.filter(|usual| site.may_visit(usual)).unwrap_or_else(|| site.url.clone());
        url.set_path(self.example.path());
        url.set_query(self.example.query());
        url
    }

    /// The strange host is never asked, since it may be anybody's.
    pub fn rule(&self, at_home: &AtHome, site: &Site) -> HostRuling {
        let is_most = self.count * 2 > self.total;
        let is_foreign = match at_home {
            _ if self.is_internal(site) => true,
            AtHome::SendsTo(url) if is_same_host(url, &self.example) => false,
            // Sister papers on one CMS number their stories alike, so the headline must agree.
            AtHome::Page { title } if self.is_titled(title.as_deref()) => true,
            // Otherwise it is a click counter, a partner, or a desk with a host of its own.
            AtHome::Page { .. } | AtHome::SendsTo(_) | AtHome::Missing => {
                is_most && self.spells_a_story() && !same_site(&self.example, &site.url)
            }
            AtHome::NoAnswer if is_most => true,
            AtHome::NoAnswer => return HostRuling::Undecided,
        };
        if is_foreign { HostRuling::Foreign(self.failure()) } else { HostRuling::Accepted }
    }

    pub fn accept(&self, known: &mut Vec<String>) {
        accept(known, self.host);
    }

    /// A click counter's addresses are codes.
    fn spells_a_story(&self) -> bool {
        let has_slug = self.example.path().split('/').any(|segment| slug_words(&decoded(segment)) >= SLUG_WORDS);
        has_slug || day_in_path(&self.example).is_some()
    }

    fn is_titled(&self, title: Option<&str>) -> bool {
        let Some((listed, shown)) = self.link.title.as_deref().zip(title) else { return true };
        let words: Vec<_> = listed.split_whitespace().collect();
        words.iter().filter(|word| shown.contains(**word)).count() * 2 > words.len()
    }

    /// A site that is itself watched at an internal address says nothing by linking to another.
    fn is_internal(&self, site: &Site) -> bool {
        is_internal(&self.example) && !is_internal(&site.url) && !site.allow_private_addresses
    }

    fn failure(&self) -> Failure {
        let (count, total) = (self.count as u32, self.total as u32);
        Failure::ForeignLinks(ForeignLinks { example: self.example.clone(), count, total })
    }
}
