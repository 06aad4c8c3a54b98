//! An instant meta refresh, which Google and Naver take for a permanent redirect.

use std::sync::LazyLock;

use regex::bytes::Regex;
use url::Url;

use super::Page;
use super::tag::Tag;

/// Such a tag stands in a page's head.
const SEARCHED_BYTES: usize = 64 << 10;

/// Spares nearly every page the parser, those that reload every few minutes among them.
pub fn may_have(body: &[u8]) -> bool {
    static INSTANT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?i-u)content\s*=\s*["']?\s*0[.0-9]*\s*(?:[;,]|url)"#).expect("a valid expression")
    });
    INSTANT.is_match(&body[..body.len().min(SEARCHED_BYTES)])
}

pub fn target(page: Page) -> Option<Url> {
    let outline = page.outline;
    let is_for_all = |at: &usize| outline.lineage(*at).all(|outer| outline.tag(outer) != Tag::Noscript);
    let mut tags = outline.all(Tag::Meta).filter(|at| outline.has_word(*at, "http-equiv", &["refresh"]));
    let content = outline.attribute(tags.find(is_for_all)?, "content")?.trim();
    let (delay, rest) = content.split_once([';', ',', ' '])?;
    let rest = rest.trim_start_matches([';', ',', ' ']);
    let named = rest.split_once('=').filter(|(name, _)| name.trim().eq_ignore_ascii_case("url"));
    let address = named.map_or(rest, |(_, address)| address).trim().trim_matches(['"', '\'']);
    let mut url = page.resolve(address).filter(|url| matches!(url.scheme(), "http" | "https"))?;
    url.set_fragment(None);
    (delay.parse::<f32>().ok()? < 1.0 && !address.is_empty() && url != *page.url).then_some(url)
}
