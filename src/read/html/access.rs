//! What an answer tells crawlers: robots tags, headers and login walls.

use chrono_tz::Tz;

use super::tag::Tag;
use super::{Page, directives, login, story};
use crate::core::Response;
use crate::read::access::PageAccess;
use crate::read::listing::Unreadable;

/// `page` is absent for an error, a feed or a sitemap.
pub fn read(response: &Response, page: Option<Page>, zone: Tz) -> PageAccess {
    let mut access = PageAccess {
        status: response.status,
        moved_to: (!response.redirects.is_empty()).then(|| response.url.clone()),
        login: login::wall(response, page),
        wordpress: page.is_some_and(|page| story::is_wordpress(page.outline)),
        leaves_for: login::unfollowed_redirect(response),
        ..PageAccess::default()
    };
    if let Some(Page { outline, .. }) = page {
        for at in outline.all(Tag::Meta) {
            directives::read_meta(outline, at, zone, &mut access);
        }
        let is_data = |at: usize| outline.attribute(at, "type").is_some_and(|kind| kind.ends_with("json"));
        access.scripted = !outline.all(Tag::Script).all(is_data);
    }
    if response.is_success() {
        for value in response.headers_named("x-robots-tag") {
            directives::read_header(value, zone, &mut access);
        }
    }
    let asks_consent = |page: Page| story::read(page, response).interstitial == Some(Unreadable::ConsentWall);
    let restricts = access.directives.iter().any(|directive| !directive.effect.limits_display());
    // The rules of a login or consent page are its own, not those of the page behind it.
    if access.login.is_some() || (restricts && page.is_some_and(asks_consent)) {
        access.directives.clear();
    }
    if access.login.is_some() {
        access.moved_to = None;
    }
    access
}
