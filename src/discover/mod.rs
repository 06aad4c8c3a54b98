//! Finding a site's categories, feeds and sitemaps from its address alone.

mod address;
mod categories;
pub mod draft;
mod explorer;
mod feeds;
mod job;
mod sitemaps;

pub use self::job::SourceSearch;

use anyhow::{Result, bail};
use chrono_tz::Tz;
use url::Url;

use crate::fetch::Fetcher;
use crate::model::listing::{Format, Listing, Shapes};
use crate::model::response::Response;
use crate::model::{Channel, Span, Time};
use crate::read::navigation::{self, Navigation};
use crate::read::{self, Document, Hints};
pub use address::typed_url;
use explorer::Explorer;

/// The most requests that one search makes, redirects apart.
pub const BUDGET: usize = 90;
/// A feed or sitemap that is this far behind the site's others would only raise alerts.
pub const ABANDONED_DAYS: i64 = 180;

#[derive(Debug)]
pub struct Discovery {
    pub url: Url,
    pub is_korean: bool,
    /// Categories, then feeds, then sitemaps.
    pub sources: Vec<Found>,
    pub gaps: Vec<Gap>,
    pub requests: usize,
}

#[derive(Debug)]
pub struct Found {
    pub channel: Channel,
    pub url: Url,
    pub name: Option<String>,
    pub holds: Holds,
    /// The date of its newest entry.
    newest: Option<Time>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holds {
    Articles(usize),
    /// A news sitemap's.
    News(usize),
    Sitemaps(usize),
}

/// What was looked for in vain, or left out.
#[derive(Debug, PartialEq)]
pub enum Gap {
    HomeUnreadable(String),
    NoCategories,
    OnlyHome,
    UntriedMenuLinks(usize),
    NoFeed,
    NoSitemap,
    NoNewsSitemap,
    NotInRobots,
    /// The site itself names it.
    Broken(Url, String),
    Abandoned(Url),
    BudgetSpent,
}

/// `address` is as a person typed it. `progress` hears of each request before it is made.
pub async fn find(fetcher: &Fetcher, address: &str, now: Time, progress: &(dyn Fn(&Url) + Sync)) -> Result<Discovery> {
    let (typed, first, tries) = address::reach(fetcher, address, progress).await?;
    let mut explorer = Explorer::new(fetcher.exploring(&typed), &typed, BUDGET - tries, progress);
    // The address may be a feed's or a sitemap's, and then the site is at its root.
    let typed_format = read::listing(document(&first), Hints::default()).map_or(Format::Page, |listing| listing.format);
    let mut url = first.url.clone();
    if typed.path() == "/" && typed.query().is_none() || typed_format != Format::Page {
        url = url.join("/")?;
    }
    let given = |formats: &[Format]| formats.contains(&typed_format).then(|| first.url.clone());
    let (given_feed, given_sitemap) = (given(&[Format::Feed]), given(&[Format::Sitemap, Format::SitemapIndex]));
    let home = if typed_format == Format::Page { Ok(first) } else { explorer.get(&url).await };
    let (menus, home) = match front_page(&mut explorer, home).await {
        Ok((menus, response)) => (menus, Some(response)),
        Err(cause) => {
            explorer.gaps.push(Gap::HomeUnreadable(cause));
            (Navigation::default(), None)
        }
    };

    let mut shapes = Shapes::default();
    let sitemaps = sitemaps::find(&mut explorer, &url, given_sitemap, &mut shapes).await;
    let feeds = feeds::find(&mut explorer, &url, given_feed, &menus, &mut shapes).await;
    let mut sources = categories::find(&mut explorer, &url, home.as_ref(), &menus.sections, &shapes).await;
    sources.extend(feeds.into_iter().chain(sitemaps));

    let requests = BUDGET - explorer.left;
    let mut gaps = explorer.gaps;
    if sources.is_empty() {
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
    let is_korean = menus.language.is_some_and(|language| language.starts_with("ko"))
        || url.domain().is_some_and(|host| host.ends_with(".kr") || host.ends_with(".xn--3e0b707e"));
    Ok(Discovery { url: explorer::with_login(&url, &typed), is_korean, sources, gaps, requests })
}

/// Times matter here only to the day, so the site's zone need not be known yet.
fn document(response: &Response) -> Document<'_> {
    Document::of(response, Tz::UTC)
}

/// The page with the site's menus, past any page that only forwards the browser.
async fn front_page(
    explorer: &mut Explorer<'_>,
    home: Result<Response, String>,
) -> Result<(Navigation, Response), String> {
    let mut response = explorer::successful(home?)?;
    let mut menus = navigation::read(document(&response));
    for _ in 0..2 {
        let Some(next) = menus.forward.take().filter(|next| crate::model::key::same_site(next, &response.url)) else {
            break;
        };
        response = explorer.get(&next).await?;
        menus = navigation::read(document(&response));
    }
    read::listing(document(&response), Hints::default()).map_err(|notice| notice.to_string())?;
    Ok((menus, response))
}

fn newest(listing: &Listing) -> Option<Time> {
    listing.links.iter().filter_map(|link| link.published.max(link.dated)).max()
}

/// Takes out the sources that the rest of the site has long left behind.
fn abandoned(sources: &mut Vec<Found>, now: Time) -> impl Iterator<Item = Gap> {
    let latest = sources.iter().filter_map(|source| source.newest).max().map_or(now, |latest| latest.min(now));
    let is_behind = move |source: &mut Found| source.newest.is_some_and(|at| latest - at > Span::days(ABANDONED_DAYS));
    sources.extract_if(.., is_behind).map(|source| Gap::Abandoned(source.url))
}
