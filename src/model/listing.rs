//! What is read from a page, a feed or a sitemap.

use serde::{Deserialize, Serialize};
use url::Url;

use super::{Key, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Page,
    Feed,
    Sitemap,
    SitemapIndex,
}

#[derive(Clone, Debug)]
pub struct Listing {
    pub format: Format,
    /// One per article, in the document's order.
    pub links: Vec<Link>,
    /// A page's lists and boxes. Feeds and sitemaps have none.
    pub blocks: Vec<Block>,
    /// An index's children.
    pub sitemaps: Vec<Child>,
    pub warnings: Vec<String>,
}

impl Listing {
    pub fn new(format: Format) -> Self {
        Self { format, links: Vec::new(), blocks: Vec::new(), sitemaps: Vec::new(), warnings: Vec::new() }
    }

    /// For each link, whether it stands anywhere but in side boxes, going by this document alone.
    pub fn in_own_blocks(&self) -> Vec<bool> {
        let mut own = vec![self.blocks.is_empty(); self.links.len()];
        self.blocks
            .iter()
            .filter(|block| !block.aside)
            .flat_map(|block| &block.links)
            .for_each(|link| own[*link] = true);
        own
    }

    /// Positions of the links in the largest block of the `own` ones; of all links, where there are no blocks.
    pub fn main_list(&self, own: &[bool]) -> Vec<usize> {
        let lists = self.blocks.iter().filter(|block| block.links.iter().all(|link| own[*link]));
        match lists.rev().max_by_key(|block| block.links.len()) {
            Some(block) => block.links.clone(),
            None => (0..self.links.len()).filter(|link| own[*link]).collect(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Link {
    /// Absolute, and otherwise as the site wrote it.
    pub url: String,
    /// Of the story itself when the link is a redirector and the feed tells where it leads.
    pub key: Key,
    pub title: Option<String>,
    /// A stated time of publication: never `lastmod` or a bare date.
    pub published: Option<Time>,
    /// `lastmod`, `updated` or a bare date: enough to tell that an entry is old.
    pub dated: Option<Time>,
    pub guid: Option<String>,
    /// A feed entry's categories.
    pub labels: Vec<String>,
}

impl Link {
    pub fn new(url: String, key: Key) -> Self {
        Self { url, key, title: None, published: None, dated: None, guid: None, labels: Vec::new() }
    }
}

/// One list or box of article links on a page.
#[derive(Clone, Debug)]
pub struct Block {
    /// Its place in the page's template: the same from poll to poll, and on sibling pages.
    pub place: u64,
    /// Its markup or heading says that it is a side box ("most read", "latest", "related").
    pub aside: bool,
    /// Positions in `Listing::links`. A link can stand in several blocks.
    pub links: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Child {
    pub url: Url,
    pub modified: Option<Time>,
}

/// Why an answer is not the page, feed or sitemap that was asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Unreadable {
    #[error("the answer is a bot challenge")]
    Challenge,
    #[error("the answer is a \"not found\" page sent with status 200")]
    SoftNotFound,
    #[error("the answer is a maintenance notice")]
    Maintenance,
    #[error("the answer is a consent wall")]
    ConsentWall,
    #[error("the page has no article links")]
    NoLinks,
    #[error("the answer is a web page, not a feed or sitemap")]
    WebPage,
    #[error("nothing could be read from the answer: {0}")]
    Malformed(String),
    #[error("the answer is over a limit: {0}")]
    OverLimit(String),
}

/// The shapes of URL that a site's feeds and sitemaps have used. Small, and kept in its summary.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shapes {
    /// Hashes, oldest first.
    pub known: Vec<u32>,
}

/// What an article's own page says about it.
#[derive(Clone, Debug, Default)]
pub struct ArticlePage {
    pub title: Option<String>,
    /// With a time of day.
    pub published: Option<Time>,
    /// A bare date of publication.
    pub dated: Option<Time>,
    pub section: Option<String>,
    pub canonical: Option<Url>,
}
