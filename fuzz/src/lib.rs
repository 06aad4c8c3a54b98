//! What each fuzz target does with its bytes. The parsers' sources are compiled in, since newsmon's
//! library exposes none of them.
#![allow(dead_code, unused_imports)]

#[path = "../../src"]
mod product {
    pub mod config {
        pub mod log_format;
    }
    pub mod core;
    pub mod gzip;
    pub mod logs {
        pub mod formats;
    }
    pub mod read;
    pub mod text;
    pub mod urls;
}

use product::{config, core, gzip, logs, read, text, urls};

use chrono_tz::America::New_York;
use url::Url;

use product::core::{Response, Span};
use read::robots::Robots;
use urls::Key;

fn address(rest: &[u8]) -> Option<Url> {
    Url::parse(&format!("https://herald.example/{}", String::from_utf8_lossy(rest))).ok()
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|byte| *byte == b'\n')
}

/// The first line is also the path that is asked about.
pub fn robots(bytes: &[u8]) {
    let robots = Robots::parse(bytes);
    if let Some(url) = lines(bytes).next().and_then(address) {
        let decision = robots.decide_for(&["Googlebot"], true, &url);
        assert!(decision.allowed || decision.line.is_some());
    }
    let difference = robots.difference_from(&robots);
    assert!(difference.added.is_empty() && difference.removed.is_empty());
}

pub fn dates(bytes: &[u8]) {
    if let Some(at) = read::date::parse(&String::from_utf8_lossy(bytes), New_York).map(|stated| stated.at) {
        assert_eq!(read::date::parse(&at.to_string(), New_York).and_then(|stated| stated.moment()), Some(at));
    }
}

pub fn keys(bytes: &[u8]) {
    let Some(url) = address(bytes) else { return };
    let _ = (urls::story_number(&url), urls::day_in_path(&url));
    let mut twin = url.clone();
    twin.set_host(Some("m.herald.example")).unwrap();
    twin.set_query(Some(&format!("utm_source=rss&{}", url.query().unwrap_or_default())));
    assert_eq!(Key::of(&twin), Key::of(&url));
}

/// Charsets, XML repair, feeds, sitemaps and pages.
pub fn listing(bytes: &[u8]) {
    let response = Response {
        url: address(b"politics").unwrap(),
        status: 200,
        headers: Vec::new(),
        body: bytes.into(),
        elapsed: Span::ZERO,
        redirects: Vec::new(),
        address: None,
        certificate: None,
    };
    let parsed = read::Parsed::of(read::Document::of(&response, New_York));
    let _ = (parsed.story(&response), parsed.access(&response), parsed.error_page(), parsed.navigation());
    let _ = (parsed.fingerprint(true), parsed.uncrawlable_links(), parsed.refresh(&response), read::digest(&response));
    let _ = parsed.listing(read::Hints { selector: Some("li:nth-child(2) a, td:has(b) ~ * a"), ..Default::default() });
    match parsed.inspect(read::Hints::default()) {
        Ok((listing, _)) => {
            assert!(listing.links.iter().all(|link| Url::parse(&link.url).is_ok()));
            assert_eq!(listing.in_own_blocks().len(), listing.links.len());
        }
        // feed-rs must accept whatever the repair gives it.
        Err(fault) => assert!(!fault.to_string().contains("unable to parse"), "{fault}"),
    }
}

pub fn log_lines(bytes: &[u8]) {
    read_log(logs::formats::Parser::new(None), bytes);
}

/// The first line is a site's `log_format`, and the rest its log.
pub fn log_format(bytes: &[u8]) {
    let first = lines(bytes).next().unwrap_or_default();
    if let Ok(format) = String::from_utf8_lossy(first).parse() {
        read_log(logs::formats::Parser::new(Some(format)), &bytes[first.len()..]);
    }
}

fn read_log(mut parser: logs::formats::Parser, bytes: &[u8]) {
    for line in lines(bytes) {
        if logs::formats::is_request(line) {
            let _ = (parser.parse(line), logs::formats::blank_out(line));
        } else {
            parser.direct(line);
        }
    }
}
