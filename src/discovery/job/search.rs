//! One search of a watched site: what is new on it, and what has become of the sources found before.

use anyhow::Result;
use rustc_hash::FxHashSet;
use url::Url;

use super::schedule::{SearchSchedule, SearchScope};
use crate::config::{Site, Source};
use crate::core::{Channel, SiteId, SourceId, Span, Time};
use crate::discovery::explorer::Explorer;
use crate::discovery::home::Home;
use crate::discovery::page::SectionCandidate;
use crate::discovery::{Discovered, Gap, Holds, abandoned, categories, feeds, open_lists, sitemaps};
use crate::freshness::state::Freshness;
use crate::job::Turn;
use crate::read::listing::Shapes;
use crate::sources;
use crate::sources::found::{FoundSource, Standing};
use crate::sources::state::PollState;
use crate::store::Store;
use crate::stories::state::StoriesState;
use crate::urls::home::is_home;
use crate::urls::{FileKey, SourceKey};

/// More are nobody's reading, and mostly topics.
const MOST_FOUND: usize = 50;
/// A source that has left the menu is dead after this long without a new story, or without an answer.
const SILENT_FOR: Span = Span::days(14);
const DOWN_FOR: Span = Span::days(1);

/// What the database knows of the site's sources.
pub struct KnownSources {
    found: Vec<FoundSource>,
    /// In the order of the site's sources.
    polls: Vec<PollState>,
    freshness: Vec<Freshness>,
    /// Addresses that are never news: the sources' own, where those lead, and what somebody has taken
    /// out of the config.
    covered: FxHashSet<SourceKey>,
    /// Nor are the children of the sources' indexes.
    children: FxHashSet<FileKey>,
    shapes: Shapes,
}

#[derive(Default)]
pub struct Changes {
    saved: Vec<FoundSource>,
    /// These sources are in the config now, so taking them out again is final.
    adopted: Vec<Url>,
    menu_texts: Vec<(SourceId, String)>,
    pub has_new_section: bool,
}

impl KnownSources {
    pub fn load(store: &Store, turn: &Turn) -> Result<Self> {
        let found = store.learned(&turn.site().name)?.found;
        let (polls, freshness): (Vec<PollState>, _) =
            (store.source_states(&turn.sources)?, store.source_states(&turn.sources)?);
        let mut covered: FxHashSet<_> = store.former_sources(turn.id)?.iter().map(SourceKey::of).collect();
        for source in &found {
            if source.standing == Standing::Retired {
                covered.remove(&SourceKey::of(&source.url));
            } else {
                covered.insert(SourceKey::of(&source.url));
            }
        }
        covered.extend(turn.site().urls().map(SourceKey::of));
        covered.extend(polls.iter().filter_map(redirect_target));
        let children = polls.iter().flat_map(PollState::children).copied().collect();
        Ok(Self {
            found,
            polls,
            freshness,
            covered,
            children,
            shapes: store.site_state::<StoriesState>(turn.id)?.shapes().clone(),
        })
    }

    fn covers(&self, url: &Url) -> bool {
        self.covered.contains(&SourceKey::of(url)) || self.children.contains(&FileKey::of(url))
    }

    /// The sources that have asked to be left alone.
    fn resting(&self, site: &Site, now: Time) -> Vec<Url> {
        let sources = site.sources.iter().zip(&self.polls);
        sources.filter(|(_, polls)| polls.is_resting(now)).map(|(source, _)| source.url.clone()).collect()
    }

    /// A search needs the home page, and must not burden a site of which most sources have asked for a rest.
    pub fn must_wait(&self, site: &Site, now: Time) -> bool {
        let resting = self.resting(site, now);
        resting.len() * 2 > site.sources.len() || resting.iter().any(|url| is_home(url, &site.url))
    }

    /// Absent unless it is polled.
    fn activity(&self, site: &Site, url: &Url) -> Option<SourceActivity> {
        let position = site.sources.iter().position(|source| source.url == *url)?;
        Some(SourceActivity {
            is_broken: self.polls[position].broken_since().is_some(),
            redirect_target: redirect_target(&self.polls[position]),
            last_good: self.polls[position].last_good(),
            last_fresh_link: self.freshness[position].last_fresh_link(),
        })
    }
}

fn redirect_target(polls: &PollState) -> Option<SourceKey> {
    Some(SourceKey::of(&polls.answer()?.redirects.last()?.to))
}

impl Changes {
    pub fn save(&self, store: &Store, site: SiteId) -> Result<()> {
        for source in &self.saved {
            store.save_found_source(site, source)?;
        }
        for url in &self.adopted {
            store.forget_found_source(site, url)?;
        }
        self.menu_texts.iter().try_for_each(|(source, text)| store.save_menu_text(*source, text))
    }
}

/// A site that cannot be read is the round's to report, and changes nothing here.
pub async fn run(
    turn: &Turn,
    known: &KnownSources,
    scope: SearchScope,
    schedule: &mut SearchSchedule,
    now: Time,
) -> Changes {
    let site = turn.site();
    let mut explorer =
        Explorer::of_site(turn.fetcher.clone(), site, &turn.config.crawlers.watch, known.resting(site, now));
    let first = explorer.get(&site.url).await;
    let Ok(mut home) = Home::read(&mut explorer, first).await else { return Changes::default() };
    home.read_stories(&explorer, &known.shapes);
    let links = section_links(&mut explorer, site, &home).await;

    // What the site links to, in the channels that this search can speak for.
    let mut offered: FxHashSet<_> = links.iter().map(|link| SourceKey::of(&link.url)).collect();
    offered.extend(home.menus.feeds.iter().chain(&home.menus.feed_links).map(SourceKey::of));
    let is_broken = |found: &FoundSource| known.activity(site, &found.url).is_some_and(|activity| activity.is_broken);
    let mut named = Vec::new();
    if scope == SearchScope::Everything
        || known.found.iter().any(|found| found.channel == Channel::Sitemap && is_broken(found))
    {
        named = sitemaps::in_robots(&mut explorer, &site.url).await;
        offered.extend(named.iter().map(SourceKey::of));
    }
    let mut lists = match scope {
        SearchScope::Everything => lists(&mut explorer, site, &home, named, known, now).await,
        SearchScope::Menu => Vec::new(),
    };
    offered.extend(lists.iter().map(|list| SourceKey::of(&list.url)));
    lists.retain(|list| !known.covers(&list.url) && site.may_visit(&list.url));
    let lists = open_lists(&mut explorer, &home, lists).await;
    // Last, since a large menu takes all the requests that are left.
    let mut fresh = new_sections(&mut explorer, site, &home, &links, known, schedule, now).await;
    let mut changes = Changes { has_new_section: !fresh.is_empty(), ..Changes::default() };
    fresh.extend(lists);

    for found in &known.found {
        let activity = known.activity(site, &found.url);
        let is_told = if found.channel == Channel::Category {
            !links.is_empty()
        } else {
            scope == SearchScope::Everything || is_broken(found)
        };
        if site.sources.iter().any(|source| !source.found && SourceKey::of(&source.url) == SourceKey::of(&found.url)) {
            changes.adopted.push(found.url.clone());
        } else if found.standing != Standing::Retired && is_told {
            let is_offered = offered.contains(&SourceKey::of(&found.url))
                || activity
                    .and_then(|activity| activity.redirect_target)
                    .is_some_and(|target| offered.contains(&target) && !is_broken(found));
            changes.saved.push(reviewed(found, is_offered, activity, now));
        }
    }
    let room =
        MOST_FOUND.saturating_sub(known.found.iter().filter(|found| found.standing != Standing::Retired).count());
    // A link on the site cannot make newsmon watch another's.
    for Discovered { channel, url, name, .. } in
        fresh.into_iter().filter(|source| site.may_visit(&source.url) && !site.ignores(&source.url)).take(room)
    {
        changes.saved.push(FoundSource { channel, url, name, found: now, offered: now, standing: Standing::Offered });
    }
    for (source, id) in site.sources.iter().zip(&*turn.sources).filter(|(source, _)| sources::needs_name(source)) {
        let link = links.iter().find(|link| link.is_listed && SourceKey::of(&link.url) == SourceKey::of(&source.url));
        changes.menu_texts.extend(link.and_then(|link| Some((*id, link.name.clone()?))));
    }
    changes
}

/// What a polled source has shown lately.
#[derive(Clone, Copy)]
pub struct SourceActivity {
    pub is_broken: bool,
    pub redirect_target: Option<SourceKey>,
    pub last_good: Option<Time>,
    pub last_fresh_link: Option<Time>,
}

/// A found source's standing now.
pub fn reviewed(found: &FoundSource, is_offered: bool, activity: Option<SourceActivity>, now: Time) -> FoundSource {
    let is_alive = |activity: SourceActivity| {
        !activity.is_broken
            && now - activity.last_good.unwrap_or(found.found) < DOWN_FOR
            && now - activity.last_fresh_link.unwrap_or(found.found) < SILENT_FOR
    };
    let (standing, offered) = match activity {
        _ if is_offered => (Standing::Offered, now),
        Some(activity) if is_alive(activity) => (Standing::Unlinked, found.offered),
        _ => (Standing::Retired, found.offered),
    };
    FoundSource { standing, offered, ..found.clone() }
}

/// The menu's links. Where there is no menu, what the site's sitemap of categories names, or else any likely link.
async fn section_links(explorer: &mut Explorer<'_>, site: &Site, home: &Home) -> Vec<SectionCandidate> {
    let mut links = home.candidates();
    // "About" and "Contact" alone make no menu.
    let has_menu = |links: &[SectionCandidate]| links.iter().any(|link| link.is_listed && !link.is_doubtful);
    if !has_menu(&links) {
        for source in of(site, Channel::Sitemap) {
            explorer.list(&source.url, Channel::Sitemap, false).await;
            explorer.forget(&source.url);
        }
        links.splice(..0, sitemaps::categories(explorer).await);
    }
    if has_menu(&links) {
        links.retain(|link| link.is_listed);
    }
    links
}

async fn new_sections(
    explorer: &mut Explorer<'_>,
    site: &Site,
    home: &Home,
    links: &[SectionCandidate],
    known: &KnownSources,
    schedule: &mut SearchSchedule,
    now: Time,
) -> Vec<Discovered> {
    let is_new = |link: &&SectionCandidate| !known.covers(&link.url) && schedule.may_try(SourceKey::of(&link.url), now);
    let new: Vec<_> = links.iter().filter(is_new).cloned().collect();
    // Only beside the known sections can a new page's list be told from a box, or from one of theirs.
    let watched = of(site, Channel::Category)
        .filter(|source| !source.found && !is_home(&source.url, &site.url))
        .map(|source| &source.url);
    let found =
        known.found.iter().filter(|found| found.channel == Channel::Category && found.standing != Standing::Retired);
    let others: Vec<_> = watched.chain(found.map(|found| &found.url)).cloned().collect();
    let (mut pages, spare) = (Vec::new(), others.len().min(explorer.left / 2));
    let tried = categories::read(explorer, home, &new, &known.shapes, spare, &mut pages).await;
    if !pages.is_empty() {
        for url in others {
            // Read as the menu's others are, or a short one would pass for no list.
            let in_menu = links.iter().find(|link| SourceKey::of(&link.url) == SourceKey::of(&url)).cloned();
            let candidate = in_menu.unwrap_or_else(|| SectionCandidate::named_by_site(url));
            pages.splice(..0, categories::read_one(explorer, home, &candidate, &known.shapes).await);
        }
    }
    let mut sections = categories::sections(&pages, home);
    sections.retain(|section| new.iter().any(|link| link.url == section.url));
    let rejected = tried.iter().filter(|link| sections.iter().all(|section| section.url != link.url));
    schedule.reject(
        rejected.map(|link| SourceKey::of(&link.url)),
        |key| links.iter().any(|link| SourceKey::of(&link.url) == key),
        now,
    );
    sections
}

/// The site's feeds and sitemaps. The known ones are read first, so that their twins are left out.
async fn lists(
    explorer: &mut Explorer<'_>,
    site: &Site,
    home: &Home,
    named: Vec<Url>,
    known: &KnownSources,
    now: Time,
) -> Vec<Discovered> {
    let given = |channel| {
        let found = known.found.iter().filter(|found| found.channel == channel && found.standing != Standing::Retired);
        of(site, channel)
            .map(|source| source.url.clone())
            .chain(found.map(|found| found.url.clone()))
            .collect::<Vec<_>>()
    };
    let (given_feeds, given_sitemaps) = (given(Channel::Feed), given(Channel::Sitemap));
    let mut shapes = known.shapes.clone();
    let mut lists = sitemaps::find(explorer, &site.url, &given_sitemaps, named, &mut shapes, now).await;
    // Beside a watched sitemap, only one of news adds anything.
    lists.retain(|list| {
        matches!(list.holds, Holds::News(_)) || given_sitemaps.is_empty() || given_sitemaps.contains(&list.url)
    });
    lists.extend(feeds::find(explorer, &site.url, &given_feeds, &home.menus, &mut shapes).await);
    abandoned(&mut lists, now);
    // While a known one cannot be read, its twins would pass for new.
    for (channel, given) in [(Channel::Feed, given_feeds), (Channel::Sitemap, given_sitemaps)] {
        if explorer.gaps.iter().any(|gap| matches!(gap, Gap::Broken(url, _) if given.contains(url))) {
            lists.retain(|list| list.channel != channel || known.covers(&list.url));
        }
    }
    lists
}

fn of(site: &Site, channel: Channel) -> impl Iterator<Item = &Source> {
    site.sources.iter().filter(move |source| source.channel == channel)
}
