//! A section whose address leads to another page of the site.

use url::Url;

use super::failure::Failure;
use crate::config::Site;
use crate::core::Channel;
use crate::core::response::Redirect;
use crate::urls::SourceKey;
use crate::urls::home::is_home;

/// The fault of a section that leads to the home page or to another configured section. Any other
/// redirect is a change of spelling or of name.
pub fn redirected(asked: &Url, redirects: &[Redirect], site: &Site) -> Option<Failure> {
    let reached = &redirects.last()?.to;
    if is_home(asked, &site.url) || SourceKey::of(reached) == SourceKey::of(asked) {
        return None;
    }
    // The home page may send visitors on, as to an edition.
    if let Some(hop) = redirects.iter().find(|hop| is_home(&hop.to, &site.url)) {
        return Some(Failure::RedirectsHome(hop.to.clone()));
    }
    // A found section may be this one under its new name.
    let mut sections = site.sources.iter().filter(|source| source.channel == Channel::Category && !source.found);
    let section = sections.find(|section| SourceKey::of(&section.url) == SourceKey::of(reached))?;
    Some(Failure::RedirectsToSection { url: reached.clone(), name: section.name.clone() })
}
