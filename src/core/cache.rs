//! What an answer's headers say about caches.

#[cfg(test)]
mod tests;

use super::response::Response;
use super::time::Span;

/// Kept as evidence beside the headers in which a cache reports on itself.
const CONTEXT: [&str; 4] = ["age", "cache-control", "last-modified", "via"];
/// How the names of those reports end. Few are standard, and under nginx each operator picks one:
/// `X-Cache`, `X-Proxy-Cache`, `X-Vercel-Cache`, `Akamai-Cache-Status`, `X-SRCache-Fetch-Status`.
const REPORT_ENDINGS: [&str; 4] = ["cache", "cache-status", "cache-remote", "cache-fetch-status"];
/// All that a stock Varnish says of itself.
const VARNISH: &str = "x-varnish";
/// The member of `Server-Timing` in which Akamai and CloudFront report.
const TIMING_METRIC: &str = "cdn-cache";
/// Names that are not usually spelt with one capital to a word.
const SPELLINGS: [&str; 4] = ["CF-Cache-Status", "X-LiteSpeed-Cache", "X-FastCGI-Cache", "X-QC-Cache"];
/// Every poll stores these headers. A real chain of caches stays far below both limits.
const MOST_HEADERS: usize = 16;
const LONGEST_VALUE: usize = 500;

/// Who made an answer, as far as its headers prove. Later variants outrank earlier ones, since one
/// cache's miss may have been answered by the next cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnsweredBy {
    /// No header tells, which does not mean that there is no cache.
    Unknown,
    /// Every cache that reports on itself passed the request on.
    Origin,
    /// A stored copy, even one that the origin confirmed: validators can lie.
    Cache,
}

/// The headers worth keeping, with the lines of one name joined as HTTP allows.
pub fn headers(response: &Response) -> Vec<(String, String)> {
    let mut kept: Vec<(String, String)> = Vec::new();
    for (name, value) in &response.headers {
        let value = match name.as_str() {
            "server-timing" => value.split(',').map(str::trim).find(|metric| metric.starts_with(TIMING_METRIC)),
            name => (CONTEXT.contains(&name) || is_report(name)).then_some(value.as_str()),
        };
        let Some(value) = value else { continue };
        match kept.iter().position(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(position) => kept[position].1.extend([", ", value]),
            None if kept.len() < MOST_HEADERS => kept.push((usual_spelling(name), value.into())),
            None => {}
        }
    }
    for (_, value) in &mut kept {
        value.truncate(value.floor_char_boundary(LONGEST_VALUE));
    }
    kept
}

fn is_report(name: &str) -> bool {
    name == VARNISH || REPORT_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn usual_spelling(name: &str) -> String {
    if let Some(known) = SPELLINGS.iter().find(|known| known.eq_ignore_ascii_case(name)) {
        return known.to_string();
    }
    let before = std::iter::once('-').chain(name.chars());
    name.chars().zip(before).map(|(c, before)| if before == '-' { c.to_ascii_uppercase() } else { c }).collect()
}

/// `elapsed` is how long the answer took.
pub fn answered_by(headers: &[(String, String)], elapsed: Span) -> AnsweredBy {
    let reports = headers.iter().map(|(name, value)| {
        let (name, value) = (name.to_ascii_lowercase(), value.to_ascii_lowercase());
        match name.as_str() {
            "cache-status" => by_cache_status(&value),
            VARNISH => by_request_ids(&value),
            name if name == "server-timing" || is_report(name) => by_words(&value),
            _ => AnsweredBy::Unknown,
        }
    });
    // A slow origin's time can show as an age of a second or two, so that alone is no hit.
    let aged = age(headers).is_some_and(|age| age > elapsed + Span::seconds(1));
    if aged { AnsweredBy::Cache } else { reports.max().unwrap_or(AnsweredBy::Unknown) }
}

/// How old the cached copy says that it is.
pub fn age(headers: &[(String, String)]) -> Option<Span> {
    let (_, value) = headers.iter().find(|(name, _)| name == "Age")?;
    value.split(',').next()?.trim().parse().ok().map(Span::seconds)
}

/// RFC 9211: a member for each cache, which is its name and then its parameters.
fn by_cache_status(value: &str) -> AnsweredBy {
    let of_member = |member: &str| {
        let parameters = || member.split(';').skip(1).map(str::trim);
        if parameters().any(|parameter| matches!(parameter, "hit" | "hit=?1" | "fwd-status=304")) {
            AnsweredBy::Cache
        } else if parameters().any(|parameter| parameter.starts_with("fwd=")) {
            AnsweredBy::Origin
        } else if member.contains(';') {
            AnsweredBy::Unknown
        } else {
            // The name is older than the standard, and nginx setups put a bare `HIT` in it.
            by_words(member)
        }
    };
    without_strings(value).split(',').map(of_member).max().unwrap_or(AnsweredBy::Unknown)
}

/// Each Varnish on the way gives this request's id, and on a hit also that of the request that stored the copy.
fn by_request_ids(value: &str) -> AnsweredBy {
    let of_member = |member: &str| match member.split_whitespace().map(str::parse::<u64>).collect::<Vec<_>>()[..] {
        [Ok(_)] => AnsweredBy::Origin,
        [Ok(_), Ok(_)] => AnsweredBy::Cache,
        _ => by_words(member),
    };
    value.split(',').map(of_member).max().unwrap_or(AnsweredBy::Unknown)
}

/// Names, keys and details are quoted strings, which may hold anything.
fn without_strings(value: &str) -> String {
    let (mut rest, mut quoted, mut characters) = (String::new(), false, value.chars());
    while let Some(character) = characters.next() {
        match character {
            '"' => quoted = !quoted,
            '\\' if quoted => drop(characters.next()),
            _ if !quoted => rest.push(character),
            _ => {}
        }
    }
    rest
}

/// The vendors' own forms: `HIT, MISS`, `TCP_MEM_HIT from a23`, `Miss from child, RefreshHit from parent`.
fn by_words(value: &str) -> AnsweredBy {
    let of_word = |word| match word {
        "hit" | "refreshhit" | "hitstale" | "stale" | "updating" | "revalidate" | "revalidated" | "prerender" => {
            AnsweredBy::Cache
        }
        "miss" | "expired" | "bypass" | "pass" | "dynamic" | "notcacheable" | "uncacheable" => AnsweredBy::Origin,
        _ => AnsweredBy::Unknown,
    };
    value.split(|c: char| !c.is_ascii_alphanumeric()).map(of_word).max().unwrap_or(AnsweredBy::Unknown)
}
