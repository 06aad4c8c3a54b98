//! Finding a site's categories, feeds and sitemaps from its address alone.

mod address;
mod categories;
pub mod draft;
mod explorer;
mod feeds;
mod hidden;
mod home;
mod job;
mod page;
mod sitemaps;
pub mod words;

use anyhow::{Result, bail};
use url::Url;

pub use self::address::typed_url;
use self::explorer::Explorer;
use self::hidden::Hiding;
use self::home::Home;
pub use self::job::SourceSearch;
use crate::core::{Channel, Crawler, Firewall, Language, Span, Time};
use crate::fetch::Fetcher;
use crate::read::Hints;
use crate::read::html::navigation::Edition;
use crate::read::listing::{Format, Listing, Shapes};
use crate::sources::visit::Visit;
use crate::urls::{Key, SourceKey};

/// The most requests that one search makes, redirects apart.
pub const BUDGET: usize = 90;
/// A feed or sitemap that is this far behind the site's others would only raise alerts.
pub const ABANDONED_DAYS: i64 = 180;
/// With fewer stories, a desk's list can begin like the whole site's by chance.
const TELLING_RUN: usize = 5;

#[derive(Debug)]
pub struct Discovery {
    pub url: Url,
    pub is_korean: bool,
    /// Categories, then feeds, then sitemaps.
    pub sources: Vec<Discovered>,
    /// The root of its REST API.
    pub wordpress: Option<Url>,
    pub gaps: Vec<Gap>,
    pub requests: usize,
}

#[derive(Debug)]
pub struct Discovered {
    pub channel: Channel,
    pub url: Url,
    pub name: Option<String>,
    pub holds: Holds,
    /// The date of its newest entry.
    newest: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Stories(usize),
    /// A news sitemap's.
    News(usize),
    Sitemaps(usize),
}

/// What was looked for in vain, or left out.
#[derive(Debug)]
pub enum Gap {
    HomeUnreadable(String),
    Firewall(Firewall),
    NoCategories,
    OnlyHome,
    /// It would be a source otherwise.
    Hidden(Url, Hiding),
    /// The home page is hidden, and no section is open.
    SiteHidden(Hiding),
    UntriedMenuLinks(usize),
    /// WordPress's API tells of no story of the site.
    ApiClosed,
    NoFeed,
    NoSitemap,
    NoNewsSitemap,
    NotInRobots,
    /// The site itself names it.
    Broken(Url, String),
    Abandoned(Url),
    /// In another language, with sections and feeds of its own.
    Edition(Edition),
    BudgetSpent,
}

/// `address` is as a person typed it. `progress` hears of each request before it is made.
pub async fn find(
    fetcher: &Fetcher,
    address: &str,
    crawlers: &[&'static Crawler],
    now: Time,
    progress: &(dyn Fn(&Url) + Sync),
) -> Result<Discovery> {
    let (typed, first, tries) = address::reach(fetcher, address, progress).await?;
    let mut explorer = Explorer::new(fetcher.exploring(&typed), &typed, crawlers, BUDGET - tries, progress);
    // The address may be a feed's or a sitemap's, and then the site is at its root.
    let typed_format = Visit::of(&first, None).read(Hints::default()).map_or(Format::Page, |listing| listing.format);
    let mut url = first.url.clone();
    if typed.path() == "/" && typed.query().is_none() || typed_format != Format::Page {
        url = url.join("/")?;
    }
    let given = |formats: &[Format]| Vec::from_iter(formats.contains(&typed_format).then(|| first.url.clone()));
    let (given_feed, given_sitemap) = (given(&[Format::Feed]), given(&[Format::Sitemap, Format::SitemapIndex]));
    let home = if typed_format == Format::Page { Ok(first) } else { explorer.get(&url).await };
    let mut home = Home::read(&mut explorer, home).await.unwrap_or_else(|cause| {
        explorer.gaps.push(Gap::HomeUnreadable(cause));
        Home::unreadable(&url)
    });

    let mut shapes = Shapes::default();
    let named = sitemaps::in_robots(&mut explorer, &url).await;
    let sitemaps = sitemaps::find(&mut explorer, &url, &given_sitemap, named, &mut shapes, now).await;
    let feeds = feeds::find(&mut explorer, &url, &given_feed, &home.menus, &mut shapes).await;
    let lists = open_lists(&mut explorer, &home, feeds.into_iter().chain(sitemaps).collect()).await;
    home.read_stories(&explorer, &shapes);
    let wordpress = home.wordpress(&mut explorer).await;
    let mut sources = find_categories(&mut explorer, &home, &shapes).await;
    sources.extend(lists);

    let requests = BUDGET - explorer.left;
    let mut gaps = explorer.gaps;
    if sources.is_empty() {
        for gap in &gaps {
            match gap {
                Gap::Firewall(firewall) => bail!(Challenged(*firewall)),
                Gap::SiteHidden(hiding) => bail!(SiteHidden(hiding.clone())),
                _ => {}
            }
        }
        if let Some(Gap::Hidden(url, hiding)) = gaps.iter().find(|gap| matches!(gap, Gap::Hidden(..))) {
            bail!("found nothing to watch: {}", words::hidden(url, hiding, Language::En));
        }
        let cause = match gaps.first() {
            Some(Gap::HomeUnreadable(cause)) => format!("its home page could not be read ({cause})"),
            _ => "no page lists articles in its HTML".into(),
        };
        bail!(
            "found nothing to watch at {url}: {cause}, and no feed or sitemap was found; check the address, try \
             `newsmon links --why` on a category page, or write the config from config.example.yaml"
        );
    }
    gaps.extend(abandoned(&mut sources, now));
    let is_korean = home.menus.language.is_some_and(|language| language.starts_with("ko"))
        || url.domain().is_some_and(|host| host.ends_with(".kr") || host.ends_with(".xn--3e0b707e"));
    Ok(Discovery { url: explorer::with_login(&url, &typed), is_korean, sources, wordpress, gaps, requests })
}

/// The home page, then the sections: the menu's, or else those of a sitemap of categories, and then other likely links.
async fn find_categories(explorer: &mut Explorer<'_>, home: &Home, shapes: &Shapes) -> Vec<Discovered> {
    let (in_menu, mut further): (Vec<_>, Vec<_>) = home.candidates().into_iter().partition(|link| link.is_listed);
    let shut_out = home.shut_out(explorer).await;
    let mut pages = Vec::new();
    let untried = in_menu.len() - categories::read(explorer, home, &in_menu, shapes, 0, &mut pages).await.len();
    if categories::sections(&pages, home).len() < 2 {
        further.extend(sitemaps::categories(explorer).await);
    }
    if untried > 0 {
        explorer.gaps.push(Gap::UntriedMenuLinks(untried));
    } else {
        // A link's text is a name, so a category that has one is tried under it.
        let in_sitemap: Vec<_> =
            further.iter().filter(|link| link.is_listed).map(|link| SourceKey::of(&link.url)).collect();
        for link in &mut further {
            link.is_listed = in_sitemap.contains(&SourceKey::of(&link.url));
        }
        further.sort_by_key(|link| !link.is_listed);
        categories::read(explorer, home, &further, shapes, 0, &mut pages).await;
    }
    let mut found = categories::sections(&pages, home);
    let on_home = home.stories.own.len();
    let mut hidden = categories::hidden(&pages, home);
    match shut_out.cause(&shut_out, explorer.crawlers) {
        Some(hiding) if found.is_empty() => {
            hidden.clear();
            explorer.gaps.retain(|gap| !matches!(gap, Gap::Hidden(..)));
            explorer.gaps.push(Gap::SiteHidden(hiding));
        }
        Some(hiding) => hidden.insert(0, (home.url.clone(), hiding)),
        None => {
            if found.is_empty() && hidden.is_empty() {
                explorer.gaps.push(if on_home == 0 { Gap::NoCategories } else { Gap::OnlyHome });
            }
            found.splice(..0, (on_home > 0).then(|| categories::category(&home.url, None, on_home)));
        }
    }
    explorer.gaps.extend(hidden.into_iter().map(|(url, hiding)| Gap::Hidden(url, hiding)));
    let editions =
        home.editions().map(|Edition { url, language }| Edition { url: url.clone(), language: language.clone() });
    explorer.gaps.extend(editions.map(Gap::Edition));
    found
}

/// The feeds and sitemaps that robots.txt leaves open. Their `noindex` is usual, and keeps no crawler from reading them.
async fn open_lists(explorer: &mut Explorer<'_>, home: &Home, lists: Vec<Discovered>) -> Vec<Discovered> {
    let mut open = Vec::new();
    for list in lists {
        let Some(shut_out) = explorer.shut_out(&[&list.url], &[]).await else { continue };
        match home.hiding(explorer, &shut_out).await {
            Some(hiding) => explorer.gaps.push(Gap::Hidden(list.url, hiding)),
            None => open.push(list),
        }
    }
    open
}

/// One list in two formats, which may differ in length.
fn is_same_list(a: &[Key], b: &[Key]) -> bool {
    a == b || (a.len().min(b.len()) >= TELLING_RUN && a.iter().zip(b).all(|(a, b)| a == b))
}

fn newest(listing: &Listing) -> Option<Time> {
    listing.links.iter().filter_map(|link| link.published.max(link.dated)).max()
}

/// Takes out the sources that the rest of the site has long left behind.
fn abandoned(sources: &mut Vec<Discovered>, now: Time) -> Vec<Gap> {
    let latest = sources.iter().filter_map(|source| source.newest).max().map_or(now, |latest| latest.min(now));
    let is_behind =
        move |source: &mut Discovered| source.newest.is_some_and(|at| latest - at > Span::days(ABANDONED_DAYS));
    sources.extract_if(.., is_behind).map(|source| Gap::Abandoned(source.url)).collect()
}

/// A firewall has kept the search from finding anything.
#[derive(Debug, thiserror::Error)]
#[error("{}", words::challenged(*.0, Language::En))]
pub struct Challenged(pub Firewall);

/// The site is hidden from crawlers, and no feed or sitemap is open either.
#[derive(Debug, thiserror::Error)]
#[error("{}", words::site_hidden(.0, Language::En))]
pub struct SiteHidden(pub Hiding);
