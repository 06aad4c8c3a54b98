//! A section whose address leads to another page of the site.

use url::Url;

use super::failure::Failure;
use crate::config::Site;
use crate::core::Channel;
use crate::core::response::Redirect;
use crate::urls::{Key, SourceKey, bare_host, stem};

/// What servers call the file behind `/`.
const HOME_FILES: [&str; 4] = ["index", "main", "home", "default"];

/// The fault of a section that leads to the home page or to another configured section. Any other
/// redirect is a change of spelling or of name.
pub fn redirected(asked: &Url, redirects: &[Redirect], site: &Site) -> Option<Failure> {
    let reached = &redirects.last()?.to;
    if is_home(asked, site) || SourceKey::of(reached) == SourceKey::of(asked) {
        return None;
    }
    // The home page may send visitors on, as to an edition.
    if let Some(hop) = redirects.iter().find(|hop| is_home(&hop.to, site)) {
        return Some(Failure::RedirectsHome(hop.to.clone()));
    }
    // A found section may be this one under its new name.
    let mut sections = site.sources.iter().filter(|source| source.channel == Channel::Category && !source.found);
    let section = sections.find(|section| SourceKey::of(&section.url) == SourceKey::of(reached))?;
    Some(Failure::RedirectsToSection { url: reached.clone(), name: section.name.clone() })
}

/// The site's own address, or the root of its host under any usual name. The root of a sibling host
/// is a section, and so is `/?cat=3`.
pub fn is_home(url: &Url, site: &Site) -> bool {
    let on_host = url.host_str().map(bare_host) == site.url.host_str().map(bare_host) && url.port() == site.url.port();
    let file = stem(url.path().trim_matches('/')).to_ascii_lowercase();
    let is_bare = Key::of(url) == Key::of_parts(url.host_str().unwrap_or_default(), url.port(), url.path(), None);
    SourceKey::of(url) == SourceKey::of(&site.url)
        || (on_host && is_bare && (file.is_empty() || HOME_FILES.contains(&&*file)))
}
