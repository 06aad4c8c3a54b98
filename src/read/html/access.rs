//! What an answer tells crawlers: robots tags, headers and login walls.

use chrono_tz::Tz;

use super::outline::Tag;
use super::{Page, directives, login};
use crate::model::access::PageAccess;
use crate::model::response::Response;

/// `page` is absent for an error, a feed or a sitemap.
pub fn read(response: &Response, page: Option<Page>, zone: Tz) -> PageAccess {
    let mut access = PageAccess {
        status: response.status,
        moved_to: (!response.redirects.is_empty()).then(|| response.url.clone()),
        login: login::wall(response, page),
        ..PageAccess::default()
    };
    if let Some(Page { outline, .. }) = page {
        outline.all(Tag::Meta).for_each(|at| directives::read_meta(outline, at, zone, &mut access));
        let is_data = |at: usize| outline.attribute(at, "type").is_some_and(|kind| kind.ends_with("json"));
        access.scripted = !outline.all(Tag::Script).all(is_data);
    }
    for value in response.headers_named("x-robots-tag").filter(|_| response.is_success()) {
        directives::read_header(value, zone, &mut access);
    }
    if access.login.is_some() {
        // They are the login page's own.
        access.directives.clear();
        access.moved_to = None;
    }
    access
}
