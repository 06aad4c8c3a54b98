//! One story, many URLs: the key that its spellings share.

mod exact;
pub mod home;
mod number;
mod parameters;
mod parts;
pub mod private;
#[cfg(test)]
mod tests;

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use unicode_normalization::{UnicodeNormalization, is_nfc};
use url::{Host, Url};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

pub use self::exact::{FileKey, SourceKey};
pub use self::number::{bare_number, story_number};
pub use self::parameters::{identifying, is_id_name, is_named, plain, without_parameters};
pub use self::parts::{
    UrlParts, all_digits, day_in_path, digit_runs, has_long_number, hash_in, is_date, path_day, slug_words, stem,
};

/// A stable hash of the parts of a URL that identify a story. It is stored, so its value must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(pub i64);

impl Key {
    pub fn of(url: &Url) -> Self {
        Self::of_parts(url.host_str().unwrap_or_default(), url.port(), url.path(), url.query())
    }

    /// For the parts of a parsed URL: a lower-case host, no default port and no dot segments.
    pub fn of_parts(host: &str, port: Option<u16>, path: &str, query: Option<&str>) -> Self {
        let parameters = query.into_iter().flat_map(|query| identifying(path, query));
        Self(hash(bare_host(host), port, &plain_path(path), parameters))
    }

    /// The key of a feed entry's `guid`, apart from the keys of URLs.
    pub fn of_guid(guid: &str) -> Self {
        Self(xxh3_64_with_seed(guid.trim().as_bytes(), 1).cast_signed())
    }
}

// Bytes that UTF-8 never uses, so that an escaped `/`, `&` or `=` is not taken for the separator.
const SEGMENT: u8 = 0xff;
const NAME: u8 = 0xfe;
const VALUE: u8 = 0xfd;

/// The host without the prefixes of its desktop, mobile and AMP twins.
pub fn bare_host(host: &str) -> &str {
    let mut host = host.trim_end_matches('.');
    while let Some(("www" | "m" | "mobile" | "amp", rest)) = host.split_once('.')
        && rest.contains('.')
    {
        host = rest;
    }
    host
}

fn hash<'a>(host: &str, port: Option<u16>, path: &str, parameters: impl Iterator<Item = (&'a str, &'a str)>) -> i64 {
    let mut form = Vec::with_capacity(host.len() + path.len() + 32);
    form.extend_from_slice(host.as_bytes());
    if let Some(port) = port {
        form.push(b':');
        form.extend_from_slice(&port.to_be_bytes());
    }
    for segment in path.split('/').filter(|segment| !segment.is_empty()) {
        form.push(SEGMENT);
        form.extend_from_slice(decoded(segment).as_bytes());
    }
    let mut pairs: Vec<Vec<u8>> = parameters.map(|(name, value)| pair(name, value)).collect();
    pairs.sort_unstable();
    pairs.dedup();
    form.extend(pairs.iter().flatten());
    xxh3_64(&form).cast_signed()
}

/// The path as the page's desktop twin spells it.
fn plain_path(path: &str) -> Cow<'_, str> {
    let path = without_twin_parts(path);
    let (folders, file) = path.rsplit_once('/').unwrap_or(("", path));
    match plain_file(file) {
        plain if plain == file => path.into(),
        plain => format!("{folders}/{plain}").into(),
    }
}

/// The path without a session, an index file, or the folder of a mobile or AMP twin.
fn without_twin_parts(path: &str) -> &str {
    let session = |tail: &str| tail.get(..11).is_some_and(|name| name.eq_ignore_ascii_case("jsessionid="));
    let mut path = path.split_once(';').filter(|(_, tail)| session(tail)).map_or(path, |(head, _)| head);
    path = path.trim_matches('/');
    while let Some(rest) = ["/amp", "/index.html", "/index.htm"].iter().find_map(|tail| path.strip_suffix(tail)) {
        path = rest.trim_end_matches('/');
    }
    while let Some(rest) = path.strip_prefix("amp/").or_else(|| path.strip_prefix("m/")) {
        path = rest;
    }
    if matches!(path, "index.html" | "index.htm" | "index.php") { "" } else { path }
}

/// `story.amp`, `story.amp.html` and `articleViewAmp.html` as their plain twins are spelled.
fn plain_file(file: &str) -> Cow<'_, str> {
    if let Some(name) = file.strip_suffix(".amp.html") {
        format!("{name}.html").into()
    } else if let Some(name) = file.strip_suffix("ViewAmp.html") {
        format!("{name}View.html").into()
    } else {
        file.strip_suffix(".amp").unwrap_or(file).into()
    }
}

fn pair(name: &str, value: &str) -> Vec<u8> {
    let value = if value.contains('+') { Cow::Owned(value.replace('+', " ")) } else { Cow::Borrowed(value) };
    [&[NAME], decoded(name).to_ascii_lowercase().as_bytes(), &[VALUE], decoded(&value).as_bytes()].concat()
}

/// A part of a URL as composed text, whether it was escaped as UTF-8 or as EUC-KR.
pub fn decoded(part: &str) -> Cow<'_, str> {
    if part.bytes().all(|byte| byte != b'%' && byte.is_ascii()) {
        return part.into();
    }
    match String::from_utf8(percent_decode_str(part).collect()) {
        Ok(text) if is_nfc(&text) => text.into(),
        Ok(text) => text.nfc().collect(),
        Err(error) => match encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(error.as_bytes()) {
            Some(text) => text.nfc().collect(),
            // Escaped afresh, since replacement characters would merge different names.
            None => percent_encoding::percent_encode(error.as_bytes(), percent_encoding::CONTROLS).collect(),
        },
    }
}

/// Whether two URLs are of one site: the same registrable domain, or for an IP address or a bare
/// name the same host and port.
pub fn same_site(a: &Url, b: &Url) -> bool {
    fn domain(url: &Url) -> Option<&str> {
        let Some(Host::Domain(name)) = url.host() else { return None };
        psl::domain_str(name.trim_end_matches('.'))
    }
    (a.host_str() == b.host_str() && a.port() == b.port()) || domain(a).is_some_and(|own| Some(own) == domain(b))
}

/// A login in a URL is a secret, and this copy is safe to show or store.
pub fn without_login(url: &url::Url) -> url::Url {
    let mut url = url.clone();
    let _ = (url.set_username(""), url.set_password(None));
    url
}

/// The `user:password` in a URL, as a Basic login sends it.
pub fn credentials(url: &url::Url) -> Option<String> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let written = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    Some(percent_encoding::percent_decode_str(&written).decode_utf8_lossy().into_owned())
}
