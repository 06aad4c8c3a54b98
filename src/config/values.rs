//! Single values, as people write them. No message here quotes a URL or anything else that can be secret.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use chrono_tz::{TZ_VARIANTS, Tz};
use ipnet::IpNet;
use unicode_normalization::UnicodeNormalization;
use url::Url;

use super::table::{Parsed, nearest};
use crate::core::crawler::CRAWLERS;
use crate::core::{Crawler, Fault, Language, Level, Span};

pub fn text(text: &str) -> Parsed<String> {
    if text.contains(char::is_control) { Err("write it on one line".into()) } else { Ok(text.into()) }
}

/// The form in which site names are compared.
pub fn folded(name: &str) -> String {
    name.trim().nfc().flat_map(char::to_lowercase).collect()
}

pub fn is_off(text: &str) -> bool {
    ["off", "no", "false", "never", "none"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub fn unless_off<T>(text: &str, parse: impl FnOnce(&str) -> Parsed<T>) -> Parsed<Option<T>> {
    if is_off(text) { Ok(None) } else { parse(text).map(Some) }
}

pub fn switch(text: &str) -> Parsed<bool> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "on" | "y" | "1" => Ok(true),
        "false" | "no" | "off" | "n" | "0" => Ok(false),
        _ => Err(format!("{text:?} is neither true nor false")),
    }
}

pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Parsed<T> {
    let names = || choices.iter().map(|(name, _)| *name);
    let found = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|(_, value)| *value).ok_or_else(|| {
        let near = nearest(text, names()).map(|near| format!("; did you mean {near}?")).unwrap_or_default();
        format!("write one of {}{near}", names().collect::<Vec<_>>().join(", "))
    })
}

pub fn whole(text: &str, least: u16, most: u16) -> Parsed<u16> {
    let number = text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("{text:?} is not a whole number from {least} to {most}"))
}

pub fn span(text: &str) -> Parsed<Span> {
    span_from(text, Span::millis(1))
}

pub fn span_from(text: &str, least: Span) -> Parsed<Span> {
    let length = text.parse::<Span>().map_err(|general| {
        let (number, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
        match nearest(unit.trim(), ["seconds", "minutes", "hours", "days", "weeks"]) {
            _ if number.is_empty() => general,
            _ if unit.is_empty() => format!("{text} has no unit; did you mean {text}s, {text}m, {text}h or {text}d?"),
            Some(unit) => format!("{text:?} is not a length of time; did you mean \"{number} {unit}\"?"),
            None => general,
        }
    })?;
    if length < least { Err(format!("{text} is too short; the least is {least}")) } else { Ok(length) }
}

/// A length of time, or `auto`.
pub fn stale_after(text: &str) -> Parsed<Option<Span>> {
    match nearest(text, ["auto"]) {
        _ if text.eq_ignore_ascii_case("auto") => Ok(None),
        Some(auto) => Err(format!("{text:?} is not a length of time; did you mean {auto}?")),
        None => span(text).map(Some),
    }
}

pub fn zone(text: &str) -> Parsed<Tz> {
    let written = text.replace(' ', "_");
    let names = || TZ_VARIANTS.iter().map(|zone| zone.name());
    if let Some(zone) = TZ_VARIANTS.iter().find(|zone| zone.name().eq_ignore_ascii_case(&written)) {
        return Ok(*zone);
    }
    let near = match written.to_uppercase().as_str() {
        "KST" | "KOREA" | "서울" | "한국" | "+09:00" | "+0900" | "UTC+9" | "GMT+9" => Some("Asia/Seoul"),
        "JST" => Some("Asia/Tokyo"),
        _ => nearest(&written, names().filter(|name| name.contains('/'))),
    };
    Err(match near {
        Some(near) => format!("{text:?} is not a time zone; did you mean {near}?"),
        None => format!("{text:?} is not a time zone; write a name like Asia/Seoul or Europe/London"),
    })
}

/// The system's time zone, or UTC.
pub fn system_zone() -> Tz {
    let chosen = std::env::var("TZ").ok().and_then(|name| name.trim_start_matches(':').parse().ok());
    chosen.or_else(|| iana_time_zone::get_timezone().ok()?.parse().ok()).unwrap_or(chrono_tz::UTC)
}

pub fn language(text: &str) -> Parsed<Language> {
    match text.to_lowercase().split(['-', '_']).next() {
        Some("en" | "english") => Ok(Language::En),
        Some("ko" | "kr" | "korean" | "한국어") => Ok(Language::Ko),
        _ => Err(format!("newsmon does not speak {text:?}; write en or ko")),
    }
}

pub fn level(text: &str) -> Parsed<Level> {
    choice(text, &[("warning", Level::Warning), ("critical", Level::Critical)])
}

pub fn crawler(text: &str) -> Parsed<&'static Crawler> {
    let names = || CRAWLERS.iter().map(|crawler| crawler.name);
    Crawler::named(text).ok_or_else(|| {
        let owners =
            [("naver", "Yeti"), ("네이버", "Yeti"), ("kakao", "Daum"), ("다음", "Daum"), ("구글", "Googlebot")];
        let by_owner = owners.iter().find(|(owner, _)| text.to_lowercase().starts_with(owner)).map(|(_, name)| *name);
        match by_owner.or_else(|| nearest(text, names())) {
            Some(near) => format!("{text:?} is not a known crawler; did you mean {near}?"),
            None => format!("{text:?} is not a known crawler; these are: {}", names().collect::<Vec<_>>().join(", ")),
        }
    })
}

/// A finding's code, or one of its causes.
pub fn finding_name(text: &str) -> Parsed<String> {
    let known: Vec<_> = Fault::ALL.iter().flat_map(|fault| [fault.code().to_string(), fault.name()]).collect();
    known.iter().find(|name| name.eq_ignore_ascii_case(text)).cloned().ok_or_else(|| {
        let advice = match nearest(text, known.iter().map(String::as_str)) {
            Some(near) => format!("did you mean {near}?"),
            None => "copy one from `newsmon audit --json`".into(),
        };
        format!("{text:?} is not a finding's code or cause; {advice}")
    })
}

/// An absolute web address. Without a scheme it is https.
pub fn url(text: &str) -> Parsed<Url> {
    if text.contains(char::is_whitespace) {
        return Err("an address cannot hold a space; give each its own `- ` line, or write the space as %20".into());
    }
    let (scheme, rest) = text.split_once(":/").unwrap_or_default();
    let has_scheme = !scheme.is_empty() && scheme.bytes().all(|byte| byte.is_ascii_alphabetic());
    let slipped = ["http//", "https//", "http;", "https;"].iter().any(|start| text.starts_with(start));
    if slipped || text.starts_with('/') || (has_scheme && rest.is_empty()) {
        return Err("write a whole address, like https://herald.example/".into());
    }
    let parsed = if has_scheme { Url::parse(text) } else { Url::parse(&format!("https://{text}")) };
    match parsed {
        Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(url),
        Ok(_) => Err("the address must start with http:// or https://".into()),
        Err(error) => Err(format!("this is not a web address ({error})")),
    }
}

/// An address that paths are joined to, so it ends with a slash.
pub fn base_url(text: &str) -> Parsed<Url> {
    let mut url = url(text)?;
    if url.query().is_some() || url.fragment().is_some() || !url.username().is_empty() || url.password().is_some() {
        return Err("write the address without a login, and without anything from ? or # on".into());
    }
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    Ok(url)
}

pub fn path(text: &str, folder: &Path) -> Parsed<PathBuf> {
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    Ok(in_home.unwrap_or(folder.join(self::text(text)?)).components().collect())
}

pub fn variable(text: &str) -> Parsed<String> {
    let name = text.trim_start_matches('$').trim_start_matches('{').trim_end_matches('}');
    let starts_well = name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    if starts_well && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        return Ok(name.into());
    }
    Err("write the name of an environment variable, like NEWSMON_SECRET, not the secret itself".into())
}

pub fn network(text: &str) -> Parsed<IpNet> {
    let network = text.parse().ok().or_else(|| text.parse::<IpAddr>().ok().map(IpNet::from));
    network.ok_or_else(|| format!("{text:?} is not an IP address or a range like 10.0.0.0/8"))
}

pub fn dns_server(text: &str) -> Parsed<SocketAddr> {
    let server = text.parse().ok().or_else(|| Some(SocketAddr::new(text.parse().ok()?, 53)));
    server.ok_or_else(|| format!("{text:?} is not an IP address, like 10.0.0.2 or 10.0.0.2:53"))
}

/// A bare port listens on loopback.
pub fn listen(text: &str) -> Parsed<SocketAddr> {
    let port = text.strip_prefix("localhost:").unwrap_or(text).parse::<u16>().ok();
    let address = text.parse().ok().or(port.map(|port| SocketAddr::from(([127, 0, 0, 1], port))));
    address.ok_or_else(|| "write an IP address and a port, like 127.0.0.1:8490".into())
}
