//! Feeds and sitemaps: are they sound, announced, and kept up to date?

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use url::Url;

use super::auditor::Auditor;
use super::finding::{Finding, Proof};
use super::lint;
use super::rules::findings::{self, Role};
use crate::config::{Site, Source};
use crate::core::{Channel, Fault, Severity, Span};
use crate::fetch::{BodyLimit, Request};
use crate::read::Hints;
use crate::read::listing::{Format, Link, Listing, Unreadable};
use crate::read::robots::RobotsAnswer;
use crate::sources::index::Walk;
use crate::sources::visit::hints;
use crate::urls::FileKey;

/// Of an index's children: the news, and one of each other family.
const MOST_CHILDREN: usize = 6;
/// Of the other sitemaps that robots.txt names, this many are asked for, and this much of each.
const MOST_NAMED: usize = 10;
const START_OF_FILE: usize = 64 << 10;
/// A story this old should be in the sitemap.
const OVERDUE: Span = Span::hours(1);
/// It takes this many stories, or dates, to show a habit.
const ENOUGH: usize = 5;

/// What one feed or sitemap lists, with its index's children.
pub struct ListedLinks<'a> {
    pub source: &'a Source,
    /// Newest first.
    pub links: Vec<Link>,
    /// At least one of its files could be read.
    pub read: bool,
    /// And none was left out.
    pub whole: bool,
}

impl Auditor<'_> {
    pub async fn list<'s>(&self, source: &'s Source) -> ListedLinks<'s> {
        let mut list = ListedLinks { source, links: Vec::new(), read: false, whole: false };
        let mut found = Vec::new();
        match self.file(&source.url, source, &mut found).await {
            Some(index) if index.format == Format::SitemapIndex => self.children(&mut list, &index, &mut found).await,
            Some(listing) => (list.links, list.read, list.whole) = (listing.links, true, true),
            None => {}
        }
        self.add(found);
        list.links.sort_by_key(|link| Reverse(link.published.or(link.dated)));
        if source.channel == Channel::Sitemap {
            self.add(self.unannounced(&source.url).await);
        }
        list
    }

    async fn children(&self, list: &mut ListedLinks<'_>, index: &Listing, found: &mut Vec<Finding>) {
        let mut walk = Walk::sample(&list.source.url, index, MOST_CHILDREN, self.tools.now);
        let mut failures = Vec::new();
        while let Some(url) = walk.next_file() {
            let (mut own, may_visit) = (Vec::new(), self.site.is_none_or(|site| site.may_visit(&url)));
            let listing = if may_visit { self.file(&url, list.source, &mut own).await } else { None };
            walk.note(&url, listing.as_ref());
            match listing {
                Some(listing) => {
                    list.links.extend(listing.links);
                    found.extend(own);
                }
                None => failures.push((FileKey::of(&url), own)),
            }
        }
        list.read = true;
        list.whole = walk.is_whole() && failures.is_empty();
        for (child, own) in failures {
            // As for a poll, only the child that should have the news fails the sitemap.
            let is_minor = !list.links.is_empty() && walk.culprit() != Some(child);
            let fails =
                |finding: &Finding| finding.fault.severity() == Severity::Error && finding.fault != Fault::Disallowed;
            found.extend(own.into_iter().map(|finding| match is_minor && fails(&finding) {
                true => Finding { fault: Fault::ChildSitemapFails, ..finding },
                false => finding,
            }));
        }
    }

    async fn file(&self, url: &Url, source: &Source, found: &mut Vec<Finding>) -> Option<Listing> {
        let role = if source.channel == Channel::Feed { Role::Feed } else { Role::Sitemap };
        let response = self.fetch_source(url, role, found).await?;
        let document = self.document(&response);
        let visit = self.visit(&response);
        let access = visit.access();
        if !self.weigh(url, role, &response, &access, found).await || access.login.is_some() {
            return None;
        }
        let listing = visit.read(hints(None, Some(source), None));
        let is_feed =
            listing.as_ref().map_or(source.channel == Channel::Feed, |listing| listing.format == Format::Feed);
        let (lint, broken): (fn(_, _, _) -> Vec<Finding>, _) =
            if is_feed { (lint::feed, Fault::FeedBroken) } else { (lint::sitemap, Fault::SitemapBroken) };
        match &listing {
            Ok(listing) => {
                self.note_seen(url);
                found.extend(lint(url, document, self.tools.now));
                match self.site.and_then(|site| findings::of_internal_links(url, listing, site)) {
                    Some(internal) => found.push(internal),
                    None if is_feed => {}
                    None => found.extend(self.foreign(url, &response.url, &source.url, listing).await),
                }
            }
            Err(why @ (Unreadable::Malformed(_) | Unreadable::OverLimit(_))) => {
                let linted = lint(url, document, self.tools.now);
                found.extend(linted.is_empty().then(|| broken.at(url, Proof::quote(why))));
                found.extend(linted);
            }
            Err(why @ Unreadable::WebPage) => found.push(broken.at(url, Proof::quote(why))),
            Err(instead) => found.push(Fault::WrongPage.at(url, Proof::Instead(instead.clone()))),
        }
        listing.ok()
    }

    /// Crawlers fetch the sitemaps that robots.txt names, whether or not newsmon watches them.
    pub async fn named_sitemaps(&self, site: &Site) {
        let Some(answer) = self.robots(&site.url).await else { return };
        let RobotsAnswer::Rules(rules) = &*answer else { return };
        let is_watched = |url: &Url| site.sources.iter().any(|source| FileKey::of(&source.url) == FileKey::of(url));
        let named = rules.sitemaps.iter().filter_map(|line| Url::parse(line).ok());
        for url in
            named.filter(|url| site.may_visit(url) && !is_watched(url) && !self.has_seen(url.as_str())).take(MOST_NAMED)
        {
            let request = Request { body_limit: BodyLimit::Truncate(START_OF_FILE), ..Request::new(&url, Some(site)) };
            let Ok(response) = self.tools.fetcher.get(request).await else { continue };
            let visit = self.visit(&response);
            let proof = match visit.read(Hints { channel: Some(Channel::Sitemap), ..Hints::default() }) {
                _ if visit.challenge().is_some() || response.status == 429 => continue,
                _ if !response.is_success() => Some(Proof::Status(response.status)),
                Err(page @ (Unreadable::WebPage | Unreadable::SoftNotFound)) => Some(Proof::Instead(page)),
                _ => None,
            };
            self.note_seen(&url);
            self.add(proof.map(|proof| Fault::DeadSitemapInRobots.at(&url, proof)));
        }
    }

    /// The sitemaps that the robots.txt of `url`'s host names. Absent when that cannot be told.
    async fn announced(&self, url: &Url) -> Option<Vec<FileKey>> {
        match &*self.robots(url).await? {
            RobotsAnswer::Rules(rules) => Some(
                rules.sitemaps.iter().filter_map(|line| Url::parse(line).ok()).map(|url| FileKey::of(&url)).collect(),
            ),
            RobotsAnswer::Missing(_) => Some(Vec::new()),
            RobotsAnswer::Unavailable(_) => None,
        }
    }

    async fn unannounced(&self, sitemap: &Url) -> Option<Finding> {
        let mut named = self.announced(sitemap).await?;
        if let Some(site) = self.site {
            named.extend(self.announced(&site.url).await?);
        }
        // Another may be an index that leads to this one.
        let fault = if named.is_empty() { Fault::NoSitemapInRobots } else { Fault::OtherSitemapInRobots };
        (!named.contains(&FileKey::of(sitemap))).then(|| fault.at(sitemap, Proof::quote(format!("Sitemap: {sitemap}"))))
    }

    /// Entries on another host, unless that host's robots.txt vouches for the sitemap or its index.
    async fn foreign(&self, asked: &Url, reached: &Url, index: &Url, listing: &Listing) -> Option<Finding> {
        let entries = listing.links.iter().filter_map(|link| Url::parse(&link.url).ok());
        let is_elsewhere = |url: &Url| url.origin() != reached.origin() && url.origin() != asked.origin();
        let elsewhere: Vec<_> =
            entries.chain(listing.sitemaps.iter().map(|it| it.url.clone())).filter(is_elsewhere).collect();
        let mut foreign = Vec::new();
        for url in elsewhere {
            let is_ours = self.site.is_some_and(|site| site.may_visit(&url));
            let named = if is_ours { self.announced(&url).await.unwrap_or_default() } else { Vec::new() };
            if ![asked, index].iter().any(|file| named.contains(&FileKey::of(file))) {
                foreign.push(url);
            }
        }
        Proof::several(foreign).map(|proof| Fault::SitemapForeign.at(asked, proof))
    }

    /// Notes the signs of a sitemap that is kept by hand, going by what the feeds show.
    pub fn compare_lists(&self, lists: &[ListedLinks]) {
        let (feeds, sitemaps): (Vec<_>, Vec<_>) = lists.iter().partition(|list| list.source.channel == Channel::Feed);
        let is_due = |link: &&Link| link.published.is_some_and(|at| self.tools.now - at >= OVERDUE);
        let mut stories: Vec<_> = feeds.iter().flat_map(|feed| &feed.links).filter(is_due).collect();
        stories.sort_by_key(|link| Reverse(link.published));
        stories.truncate(ENOUGH * 2);
        let listed: FxHashSet<_> = sitemaps.iter().flat_map(|sitemap| &sitemap.links).map(|link| link.key).collect();
        let lacks_news = stories.len() >= ENOUGH
            && sitemaps.iter().all(|sitemap| sitemap.whole)
            && !stories.iter().any(|story| listed.contains(&story.key));
        for ListedLinks { source, links, .. } in sitemaps {
            if lacks_news {
                let missing = Proof::several(stories.iter().map(|story| &story.url));
                self.add(missing.map(|proof| Fault::SitemapLacksNews.at(&source.url, proof)));
            }

            let dates: Vec<_> = links.iter().filter_map(|link| link.published.or(link.dated)).collect();
            let latest_story = stories.first().and_then(|story| story.published).unwrap_or(self.tools.now);
            if dates.len() >= ENOUGH && latest_story - dates[0] > Span::days(7) {
                let day = dates[0].local(self.zone()).date_naive();
                self.add([Fault::SitemapStillDates.at(&source.url, Proof::quote(format!("lastmod ≤ {day}")))]);
            }
        }
    }
}
