//! What an answer's headers say about caches.

use super::Span;
use super::response::Response;

/// The headers that show whether a cache answered, as they are usually spelt.
const CACHE_HEADERS: [&str; 8] =
    ["Age", "Cache-Status", "CF-Cache-Status", "X-Cache", "X-Cache-Status", "Cache-Control", "Last-Modified", "Via"];

pub fn headers(response: &Response) -> Vec<(String, String)> {
    let found = CACHE_HEADERS.iter().filter_map(|name| {
        let (_, value) = response.headers.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?;
        Some((name.to_string(), value.chars().take(200).collect()))
    });
    found.collect()
}

impl super::poll::Answer {
    /// Whether the headers say that a cache answered rather than the origin.
    pub fn is_from_cache(&self) -> bool {
        let says_hit = |(name, value): &(String, String)| {
            let value = value.to_ascii_lowercase();
            name != "Cache-Control"
                && name.contains("Cache")
                && !value.contains("fwd=")
                && ["hit", "stale", "updating"].iter().any(|word| value.contains(word))
        };
        self.age().is_some_and(|age| age > Span::ZERO) || self.cache.iter().any(says_hit)
    }

    /// How old the cached copy says that it is.
    pub fn age(&self) -> Option<Span> {
        let (_, value) = self.cache.iter().find(|(name, _)| name == "Age")?;
        value.split(',').next()?.trim().parse().ok().map(Span::seconds)
    }
}
