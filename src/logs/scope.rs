//! Which of a log's requests are a site's, and which of its pages they ask for.

use std::rc::Rc;

use percent_encoding::{CONTROLS, percent_encode};
use url::Url;

use crate::config::{Config, Site};
use crate::core::Channel;
use crate::urls::{Key, SourceKey, bare_host, same_site};

/// Endings of files that are part of a page, and never a story.
const ASSETS: &str = "avif css eot gif ico jpeg jpg js m3u8 map mjs mp3 mp4 otf png svg ts ttf webm webp woff woff2";

pub struct Scope {
    /// The site's `url`, then its sources'.
    urls: Vec<Url>,
    /// Where a request was made when the log does not say: the hosts of the site and its categories.
    usual: Rc<[Url]>,
    /// The site's folder, and those of other sites on the same host.
    folder: String,
    neighbours: Vec<String>,
    sources: Vec<SourceKey>,
    trap: Option<Trap>,
}

struct Trap {
    /// What every spelling of its path starts with.
    prefix: Vec<u8>,
    key: Key,
}

#[derive(Clone)]
pub enum RequestedHost {
    /// The URLs that a path is then relative to.
    Own(Rc<[Url]>),
    /// Another subdomain: not the site's traffic, but some of its stories may live there.
    Sibling(Rc<[Url]>),
    Other,
}

/// What a request asked for.
#[derive(Clone, Default)]
pub struct RequestedPage {
    /// One for each host that it may be on. None for an image or a script.
    pub keys: Rc<[Key]>,
    pub source: Option<SourceKey>,
}

impl Scope {
    pub fn new(config: &Config, site: &Site) -> Self {
        let categories = site.sources.iter().filter(|source| source.channel == Channel::Category);
        let mut usual = vec![site.url.clone()];
        for url in categories.map(|source| &source.url) {
            if !usual.iter().any(|known| same_host(known, url)) {
                usual.push(url.clone());
            }
        }
        let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
        let neighbours = config.sites.iter().map(|other| &other.url).filter(|url| same_host(url, &site.url));
        let trap = site.trap.as_ref().and_then(|trap| site.url.join(trap).ok()).map(|url| Trap {
            prefix: url.path().trim_end_matches('/').bytes().take_while(|byte| *byte != b'%').collect(),
            key: Key::of(&url),
        });
        Self {
            urls: std::iter::once(&site.url).chain(site.sources.iter().map(|source| &source.url)).cloned().collect(),
            usual: usual.into(),
            folder: folder(&site.url),
            neighbours: neighbours.map(folder).filter(|theirs| *theirs != folder(&site.url)).collect(),
            sources: site.sources.iter().map(|source| SourceKey::of(&source.url)).collect(),
            trap,
        }
    }

    /// `_` is what nginx calls a server with no name.
    pub fn host(&self, logged: &[u8]) -> RequestedHost {
        let logged = String::from_utf8_lossy(logged);
        if matches!(logged.split(':').next(), Some("" | "_")) {
            return RequestedHost::Own(self.usual.clone());
        }
        let Ok(mut url) = Url::parse(&format!("http://{logged}/")) else { return RequestedHost::Other };
        // Behind a proxy the server's port is not the public one, so it tells only if both are given.
        let port_fits = |own: &Url| own.port().zip(url.port()).is_none_or(|(own, logged)| own == logged);
        if let Some(own) = self.urls.iter().find(|own| bare(own) == bare(&url) && port_fits(own)) {
            return RequestedHost::Own([own.clone()].into());
        }
        let is_sibling = url.domain().is_some() && same_site(&self.urls[0], &url);
        if is_sibling && url.set_port(self.urls[0].port()).is_ok() {
            RequestedHost::Sibling([url].into())
        } else {
            RequestedHost::Other
        }
    }

    /// On a shared host, a request goes to the site with the deepest folder that holds it.
    pub fn is_next_door(&self, target: &[u8]) -> bool {
        let depth = |folder: &String| if target.starts_with(folder.as_bytes()) { folder.len() } else { 0 };
        self.neighbours.iter().any(|theirs| depth(theirs) > depth(&self.folder))
    }

    pub fn is_trap(&self, target: &[u8]) -> bool {
        self.trap.as_ref().is_some_and(|trap| {
            target.starts_with(&trap.prefix)
                && resolve(&self.urls[0], target).is_some_and(|url| Key::of(&url) == trap.key)
        })
    }

    /// Whether a referrer is the site itself.
    pub fn is_inside(&self, referrer: &Url) -> bool {
        same_site(&self.urls[0], referrer) || self.urls.iter().any(|own| bare(own) == bare(referrer))
    }

    pub fn page(&self, bases: &[Url], target: &[u8]) -> RequestedPage {
        let path = target.split(|byte| *byte == b'?').next().unwrap_or_default();
        let ending = path.rsplit(|byte| *byte == b'.').next().unwrap_or_default();
        if ending.len() <= 5 && ASSETS.split(' ').any(|asset| ending.eq_ignore_ascii_case(asset.as_bytes())) {
            return RequestedPage::default();
        }
        let urls: Vec<_> = bases.iter().filter_map(|base| resolve(base, target)).collect();
        let source = urls.iter().map(SourceKey::of).find(|key| self.sources.contains(key));
        RequestedPage { keys: urls.iter().map(Key::of).collect(), source }
    }
}

/// The target stays on the base's host even if it starts with `//`.
pub fn resolve(base: &Url, target: &[u8]) -> Option<Url> {
    target.starts_with(b"/").then_some(())?;
    Url::parse(&format!("{}{}", &base[..url::Position::BeforePath], percent_encode(target, CONTROLS))).ok()
}

fn bare(url: &Url) -> &str {
    bare_host(url.host_str().unwrap_or_default())
}

fn same_host(a: &Url, b: &Url) -> bool {
    bare(a) == bare(b) && a.port() == b.port()
}
