//! Where a reader came from. Only the host is ever looked at, so search words go no further.

#[cfg(test)]
mod tests;

use url::{Host, Url};

/// A referrer up to its path: what decides its host.
pub fn authority(referrer: &[u8]) -> &[u8] {
    let start = memchr::memchr(b':', referrer).map_or(0, |colon| (colon + 3).min(referrer.len()));
    let length = memchr::memchr3(b'/', b'?', b'#', &referrer[start..]);
    &referrer[..length.map_or(referrer.len(), |length| start + length)]
}

/// The authority as a URL, if it names a public host or an Android app. An address or a bare name may
/// be the reader's own machine.
pub fn parse(authority: &[u8]) -> Option<Url> {
    let url = Url::parse(str::from_utf8(authority).ok()?).ok()?;
    let Host::Domain(host) = url.host()? else { return None };
    let plain = host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let sound = plain && host.contains('.') && host.len() <= 253 && !host.ends_with(".local");
    (sound && matches!(url.scheme(), "http" | "https" | "android-app")).then_some(url)
}

/// Portals' news tabs are left out: they are fed by contract, and say nothing of the index.
pub fn is_search_engine(host: &str) -> bool {
    if host == "com.google.android.googlequicksearchbox" {
        return true;
    }
    let Some((domain, suffix)) = psl::domain_str(host).zip(psl::suffix(host.as_bytes())) else { return false };
    // Under a private suffix such as blogspot.com, anybody can be "google".
    if suffix.typ() == Some(psl::Type::Private) {
        return false;
    }
    let below = host.strip_suffix(domain).unwrap_or_default().trim_end_matches('.');
    let is_front = matches!(below, "" | "www" | "m");
    let is_search = below.rsplit('.').next() == Some("search");
    match (domain.split('.').next().unwrap_or_default(), domain) {
        ("google", _) => is_front || below == "news",
        ("yandex", _) | (_, "ya.ru" | "baidu.com" | "ecosia.org" | "startpage.com" | "qwant.com") => is_front,
        (_, "bing.com" | "duckduckgo.com") => true,
        ("yahoo", _) | (_, "naver.com" | "daum.net" | "nate.com" | "zum.com" | "brave.com" | "seznam.cz") => is_search,
        _ => false,
    }
}
