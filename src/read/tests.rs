mod access;
mod addresses;
mod blocks;
mod bylines;
mod challenges;
mod content;
mod dates;
mod feeds;
mod fingerprints;
mod interstitials;
mod likeness;
mod lookalikes;
mod navigation;
mod outlines;
mod pages;
mod robustness;
mod sections;
mod sitemaps;
mod stories;
mod syntax;

use std::io::Read;

use super::listing::Format;
use super::*;
use crate::core::Time;

fn document<'a>(url: &'a Url, body: &'a [u8]) -> Document<'a> {
    Document { url, content_type: None, body, zone: chrono_tz::Asia::Seoul }
}

/// Reads `body` as though it were served at `path` of one site.
fn read_at(path: &str, body: impl AsRef<[u8]>, hints: Hints) -> Result<Listing, Unreadable> {
    let url = Url::parse("https://herald.example/").unwrap().join(path).unwrap();
    listing(document(&url, body.as_ref()), hints)
}

fn read_as(channel: Channel, body: impl AsRef<[u8]>) -> Result<Listing, Unreadable> {
    read_at("/politics", body, Hints { channel: Some(channel), ..Hints::default() })
}

fn paths(listing: &Listing) -> Vec<&str> {
    listing.links.iter().map(|link| link.url.trim_start_matches("https://herald.example")).collect()
}

fn at(time: &str) -> Option<Time> {
    Some(time.parse().unwrap())
}

fn each(numbers: std::ops::Range<u32>, item: impl Fn(u32) -> String) -> String {
    numbers.map(item).collect()
}

fn story(number: u32) -> String {
    format!(r#"<a href="/news/{}">Council passes the budget after a long night</a>"#, 100_000 + number)
}

fn list(numbers: std::ops::Range<u32>) -> String {
    format!("<ul>{}</ul>", each(numbers, |number| format!("<li>{}</li>", story(number))))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, flate2::Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}
