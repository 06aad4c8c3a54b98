//! Sources as lines of a config, and the words for those that were found.

use url::{Position, Url};

use super::hidden::Hiding;
use crate::core::plain::clean;
use crate::core::{Channel, Firewall, Language};
use crate::document::readable_url;
use crate::document::words::t;
use crate::sources;
use crate::sources::found::FoundSource;
use crate::urls::without_login;

/// Stands beside a watched source that the config does not list.
pub fn label(language: Language) -> String {
    t!(language, "found-label")
}

/// The sentence above `config_lines`.
pub fn advice(count: usize, language: Language) -> String {
    t!(language, "found-advice", n = count)
}

/// The lines to add to a site's entry, under the key of each channel.
pub fn config_lines(found: &[&FoundSource], site_url: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for channel in Channel::ALL {
        let mut sources = found.iter().filter(|source| source.channel == channel).peekable();
        if sources.peek().is_some() {
            lines.push(format!("{}:", config_key(channel)));
        }
        lines.extend(sources.map(|source| format!("  {}", config_item(&source.url, source.name.as_deref(), site_url))));
    }
    lines
}

pub fn config_key(channel: Channel) -> &'static str {
    match channel {
        Channel::Category => "categories",
        Channel::Feed => "feeds",
        Channel::Sitemap => "sitemaps",
    }
}

/// One source as an item of a YAML list.
pub fn config_item(url: &Url, name: Option<&str>, site_url: &str) -> String {
    let url = scalar(relative(url, site_url));
    name.map_or_else(|| format!("- {url}"), |name| format!("- {{url: {url}, name: {}}}", scalar(&clean(name))))
}

/// Relative to the site where that is certain to mean the same.
pub fn relative<'a>(url: &'a Url, site_url: &str) -> &'a str {
    let is_local =
        Url::parse(site_url).is_ok_and(|site| site.origin() == url.origin()) && !url.path().starts_with("//");
    if is_local { &url[Position::BeforePath..] } else { url.as_str() }
}

/// Quoted unless it is plainly a path or an address. YAML reads a JSON string as JSON does.
pub fn scalar(text: &str) -> String {
    let is_plain = text.contains('/') && text.chars().all(|c| c.is_ascii_alphanumeric() || "/:._-".contains(c));
    let text =
        text.replace(['“', '”', '‘', '’', '\u{2028}', '\u{2029}', '\u{feff}', '\u{fffd}', '\u{fffe}', '\u{ffff}'], "");
    if is_plain && !text.ends_with(':') { text } else { serde_json::Value::from(text).to_string() }
}

fn hiding(hiding: &Hiding, language: Language) -> String {
    match hiding {
        Hiding::Noindex(rule) => t!(language, "init-by-noindex", rule = clean(rule)),
        Hiding::Disallowed(rule) => t!(language, "init-by-robots", rule = clean(rule)),
    }
}

pub fn hidden(url: &Url, cause: &Hiding, language: Language) -> String {
    t!(language, "init-hidden", url = readable_url(without_login(url).as_str()), cause = hiding(cause, language))
}

pub fn site_hidden(cause: &Hiding, language: Language) -> String {
    t!(language, "init-site-hidden", cause = hiding(cause, language))
}

/// Whose firewall it is, how to let newsmon in, and how to try again.
pub fn challenged(firewall: Firewall, language: Language) -> String {
    format!("{} {}", sources::words::challenge_and_advice(firewall, language), t!(language, "init-challenged"))
}
