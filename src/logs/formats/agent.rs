//! What a User-Agent says that it is.

#[cfg(test)]
mod tests;

use crate::core::Crawler;

/// Stands for the self-declared bots beyond the first [`MAX_BOT_NAMES`] of a site.
pub const OTHER_BOTS: &str = "(other bots)";

#[derive(Clone, Debug, PartialEq)]
pub enum Agent {
    Crawler(&'static Crawler),
    /// The visitor calls itself a bot, and is not in the table of crawlers.
    Bot(String),
    Reader,
}

const MAX_NAME: usize = 40;

pub fn classify(agent: &[u8]) -> Agent {
    if let Some(crawler) = Crawler::of_user_agent(agent) {
        return Agent::Crawler(crawler);
    }
    let agent = String::from_utf8_lossy(agent);
    let words = || agent.split([' ', ';', '(', ')', ',', '[', ']']).filter(|word| !word.is_empty());
    let is_contact = |word: &str| word.contains("://") || word.contains('@') || word.contains("www.");
    let names = || words().filter(|word| !is_contact(word)).filter_map(|word| word.split('/').next());
    // Bots give a page about themselves, and browsers do not.
    let gives_page = words().any(|word| word.trim_start_matches('+').starts_with("http") && is_contact(word));
    if !gives_page && !names().any(sounds_like_bot) {
        return Agent::Reader;
    }
    // One that merely quotes a known crawler must not be counted as that crawler.
    let usable = |name: &&str| {
        let plain = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
        let generic = ["Mozilla", "compatible", "MSIE", "bot", "robot", "crawler", "spider"];
        plain
            && (2..=MAX_NAME).contains(&name.len())
            && Crawler::named(name).is_none()
            && !generic.iter().any(|word| word.eq_ignore_ascii_case(name))
    };
    let name = (names().filter(usable).find(|name| sounds_like_bot(name)))
        .or_else(|| names().skip_while(|name| *name != "compatible").nth(1).filter(usable))
        .or_else(|| names().next().filter(usable));
    Agent::Bot(name.unwrap_or(OTHER_BOTS).into())
}

fn sounds_like_bot(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    // Cubot makes phones.
    let bot = name.split(['-', '_', '.']).any(|part| part.ends_with("bot") && part != "cubot");
    bot || ["crawl", "spider", "scraper", "fetcher", "externalhit"].iter().any(|word| name.contains(word))
}
