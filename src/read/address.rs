//! From a link as it is written to the URL that it leads to.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use url::{Position, Url};

use super::limits::URL_BYTES;
use super::line::starts_with_ignoring_case;
use crate::urls::{self, Key};

pub fn is_absolute(text: &str) -> bool {
    starts_with_ignoring_case(text, "https://") || starts_with_ignoring_case(text, "http://")
}

/// The web address that `link` leads to. As in a browser, its query is escaped in the page's `encoding`.
pub fn resolve(link: &str, base: &Url, encoding: &'static Encoding) -> Option<Url> {
    let link = link.trim();
    if link.is_empty() || link.len().max(base.as_str().len()) > URL_BYTES {
        return None;
    }
    let encode: &dyn Fn(&str) -> Cow<[u8]> = &|text| encoding.encode(text).0;
    let options = Url::options().base_url(Some(base)).encoding_override((encoding != UTF_8).then_some(encode));
    options.parse(link).ok().filter(|url| matches!(url.scheme(), "http" | "https") && url.as_str().len() <= URL_BYTES)
}

/// The key of a link to `base`'s own host that parsing would leave as it is. Nearly all of a sitemap's are.
pub fn plain_key(link: &str, base: &Url) -> Option<Key> {
    let rest = link.strip_prefix(&base[..Position::BeforePath]).filter(|rest| rest.starts_with('/'))?;
    let is_plain =
        |byte: u8| byte.is_ascii_alphanumeric() | matches!(byte, b'%'..=b'&' | b'('..=b'/' | b'=' | b'?' | b'_');
    let may_be_dots = |pair: &[u8]| pair == b"/." || pair == b"%2";
    if link.len() > URL_BYTES || !rest.bytes().all(is_plain) || rest.as_bytes().windows(2).any(may_be_dots) {
        return None;
    }
    let (path, query) = rest.split_once('?').map_or((rest, None), |(path, query)| (path, Some(query)));
    Some(Key::of_parts(base.host_str()?, base.port(), path, query))
}

/// Absolute, and otherwise as the site wrote it wherever that spelling leads to the same `url`.
pub fn as_written(link: &str, url: &Url) -> String {
    let link = link.trim();
    if url.as_str().ends_with(link) || link.contains(char::is_control) {
        return url.as_str().into();
    }
    let written = if link.starts_with('/') { format!("{}{link}", &url[..Position::BeforePath]) } else { link.into() };
    if is_absolute(&written) && Url::parse(&written).is_ok_and(|read| read == *url) {
        written
    } else {
        url.as_str().into()
    }
}

/// Where a redirector like `/redirect?url=https%3A%2F%2F…` says that it leads.
pub fn redirect_target(url: &Url) -> Option<Url> {
    url.query().filter(|query| query.contains("=http"))?;
    let is_target = |name: &str| matches!(name, "url" | "u" | "to" | "target" | "link" | "redirect" | "dest" | "goto");
    let (_, target) = url.query_pairs().find(|(name, value)| is_target(name) && is_absolute(value))?;
    // `?idxno=5&url=…` is a story with a way back, not a redirector.
    let has_id = url.query_pairs().any(|(name, _)| urls::is_id_name(&name));
    Url::parse(&target).ok().filter(|target| !has_id && (target.path() != "/" || target.query().is_some()))
}
