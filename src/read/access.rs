//! What an answer tells crawlers: robots tags, headers and login walls.

pub mod content;
mod directives;
pub mod lint;
mod login;

use chrono_tz::Tz;
use url::Url;

use super::notice;
use super::outline::Outline;
use super::tags::Tags;
use crate::model::access::{Effect, PageAccess};
use crate::model::listing::Unreadable;
use crate::model::response::Response;

/// Reads any answer. Of a feed or a sitemap, only the status and the headers count.
pub fn page_access(response: &Response, zone: Tz) -> PageAccess {
    let mut access = PageAccess {
        status: response.status,
        moved_to: (!response.redirects.is_empty()).then(|| response.url.clone()),
        ..PageAccess::default()
    };
    let mut asks_password = false;
    if response.is_success() {
        if is_html(response) {
            asks_password = read_tags(Tags::skim(&response.body), zone, &mut access);
            // A skim can take markup inside an attribute for a tag, so anything grave is read again.
            if access.directives.iter().any(|directive| directive.effect != Effect::Display) {
                access.directives.clear();
                access.duds.clear();
                read_tags(Tags::all(&response.body), zone, &mut access);
            }
        }
        for value in response.headers_named("x-robots-tag") {
            directives::read_header(value, zone, &mut access);
        }
    }
    access.login = login::wall(response, asks_password);
    if access.login.is_some() {
        // They are the login page's own.
        access.directives.clear();
        access.moved_to = None;
    }
    access
}

/// Returns whether there is a password field.
fn read_tags(tags: Tags, zone: Tz, access: &mut PageAccess) -> bool {
    let mut asks_password = false;
    for tag in tags.filter(|tag| !tag.closing) {
        if tag.is("meta") {
            directives::read_meta(&tag, zone, access);
        } else if tag.is("script") {
            access.scripted = access.scripted || !tag.attribute("type").is_some_and(|kind| kind.ends_with(b"json"));
        } else {
            asks_password = asks_password || tag.is_password_field();
        }
    }
    asks_password
}

/// Goes by the content, since feeds are often served as `text/html`.
fn is_html(response: &Response) -> bool {
    let start = &response.body[..response.body.len().min(2048)];
    let mut names = Tags::all(start).map(|tag| tag.name.rsplit(|byte| *byte == b':').next().unwrap_or_default());
    let is_list = |root: &[u8]| matches!(root, b"rss" | b"feed" | b"RDF" | b"urlset" | b"sitemapindex");
    !matches!(start.first(), Some(b'{' | 0x1f)) && !names.next().is_some_and(is_list)
}

/// Whether structured data says that the article is not free.
pub fn declares_paywall(body: &[u8]) -> bool {
    const FLAG: &[u8] = b"isAccessibleForFree";
    memchr::memmem::find_iter(body, FLAG).any(|at| {
        let after = &body[at + FLAG.len()..];
        let mut words = after[..after.len().min(60)].split(|byte| !byte.is_ascii_alphabetic());
        let fillers: [&[u8]; 6] = [b"", b"content", b"http", b"https", b"schema", b"org"];
        words.find(|word| !fillers.contains(word)).is_some_and(|word| word.eq_ignore_ascii_case(b"false"))
    })
}

/// The challenge, "not found" page or other notice that was served in place of an article.
pub fn in_place_of_article(html: &str, url: &Url) -> Option<Unreadable> {
    let outline = Outline::of(html).ok().filter(notice::in_place_of_article)?;
    notice::in_place_of_list(&outline, url)
}

#[cfg(test)]
mod tests;
