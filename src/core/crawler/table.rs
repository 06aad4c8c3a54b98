//! What each crawler's owner has published about it.

use super::CrawlerPurpose::{AiSearch, AiTraining, Other, Search};
use super::{Crawler, OnOutage};

const PLAIN: Crawler = Crawler {
    name: "",
    purpose: Search,
    aliases: &[],
    tokens: &[],
    ignores_star: false,
    meta_names: &[],
    agents: &[],
    dns_suffixes: &[],
    ranges_url: None,
    on_outage: OnOutage::StopsOnServerError,
    unconfirmed_tokens: &[],
    unconfirmed_meta_names: &[],
};

const GOOGLE: Crawler = Crawler {
    meta_names: &["googlebot"],
    dns_suffixes: &["googlebot.com"],
    ranges_url: Some("https://developers.google.com/static/crawling/ipranges/common-crawlers.json"),
    on_outage: OnOutage::StopsOnAnyFailure,
    ..PLAIN
};

const GOOGLE_ADS: Crawler = Crawler {
    purpose: Other,
    ignores_star: true,
    dns_suffixes: &["google.com"],
    ranges_url: Some("https://developers.google.com/static/crawling/ipranges/special-crawlers.json"),
    ..PLAIN
};

const BING: Crawler = Crawler {
    dns_suffixes: &["search.msn.com"],
    ranges_url: Some("https://www.bing.com/toolbox/bingbot.json"),
    ..PLAIN
};

const BAIDU: Crawler = Crawler { dns_suffixes: &["baidu.com", "baidu.jp"], ..PLAIN };

const ANTHROPIC: Crawler = Crawler { ranges_url: Some("https://claude.com/crawling/bots.json"), ..PLAIN };

/// A row whose name is also its first token and its name in a User-Agent.
macro_rules! row {
    ($name:literal $(> $fallback:literal)*, $family:ident $(, $field:ident: $value:expr)*) => {
        Crawler { name: $name, tokens: &[$name $(, $fallback)*], agents: &[$name], $($field: $value,)* ..$family }
    };
}

pub static CRAWLERS: &[Crawler] = &[
    row!("Googlebot", GOOGLE, aliases: &["Googlebot-Mobile"]),
    // The next one visits as Googlebot.
    Crawler {
        name: "Googlebot-News",
        tokens: &["Googlebot-News", "Googlebot"],
        meta_names: &["googlebot", "googlebot-news"],
        ..GOOGLE
    },
    row!("Googlebot-Image" > "Googlebot", GOOGLE),
    row!("Googlebot-Video" > "Googlebot", GOOGLE),
    row!("Google-InspectionTool" > "Googlebot", GOOGLE, purpose: Other),
    // Fetches for research and other products, with no effect on Search.
    row!("GoogleOther", GOOGLE, meta_names: &[], purpose: Other),
    // An opt-out from Gemini. It never visits and has no effect on Search.
    Crawler { name: "Google-Extended", tokens: &["Google-Extended"], purpose: AiTraining, ..PLAIN },
    row!("AdsBot-Google", GOOGLE_ADS, meta_names: &["adsbot-google"]),
    row!("AdsBot-Google-Mobile", GOOGLE_ADS, meta_names: &["adsbot-google"], aliases: &["AdsBot-Google-Mobile-Apps"]),
    row!("Mediapartners-Google", GOOGLE_ADS),
    Crawler {
        name: "Yeti",
        aliases: &["NaverBot"],
        tokens: &["Yeti"],
        meta_names: &["yeti", "naverbot"],
        agents: &["Yeti/", "NaverBot"],
        dns_suffixes: &["naver.com"],
        ranges_url: Some("https://searchadvisor.naver.com/doc/naverbot.json"),
        unconfirmed_meta_names: &["yeti", "naverbot"],
        ..PLAIN
    },
    Crawler {
        name: "bingbot",
        aliases: &["msnbot"],
        tokens: &["bingbot", "msnbot"],
        meta_names: &["bingbot", "msnbot"],
        agents: &["bingbot", "msnbot"],
        unconfirmed_meta_names: &["msnbot"],
        ..BING
    },
    row!("BingPreview", BING, purpose: Other),
    row!("AdIdxBot", BING, purpose: Other),
    // Daum publishes no way to verify a visit.
    Crawler {
        name: "Daum",
        aliases: &["Daumoa"],
        tokens: &["Daum", "Daumoa"],
        meta_names: &["daum", "daumoa"],
        agents: &["Daum/", "Daumoa"],
        unconfirmed_tokens: &["Daumoa"],
        unconfirmed_meta_names: &["daum", "daumoa"],
        ..PLAIN
    },
    row!("YandexBot" > "Yandex", PLAIN, aliases: &["Yandex"], meta_names: &["yandex"],
        dns_suffixes: &["yandex.ru", "yandex.net", "yandex.com"]),
    row!("Baiduspider", BAIDU, aliases: &["Baiduspider-render"], meta_names: &["baiduspider"]),
    row!("Baiduspider-news" > "Baiduspider", BAIDU, unconfirmed_tokens: &["Baiduspider"]),
    row!("Baiduspider-image" > "Baiduspider", BAIDU, unconfirmed_tokens: &["Baiduspider"]),
    row!("Baiduspider-video" > "Baiduspider", BAIDU, unconfirmed_tokens: &["Baiduspider"]),
    row!("Baiduspider-favo", BAIDU, purpose: Other),
    row!("Baiduspider-cpro", BAIDU, purpose: Other),
    row!("Baiduspider-ads", BAIDU, purpose: Other),
    row!("DuckDuckBot", PLAIN, ranges_url: Some("https://duckduckgo.com/duckduckbot.json")),
    row!("Slurp", PLAIN, meta_names: &["slurp"], dns_suffixes: &["crawl.yahoo.net"]),
    row!("Applebot" > "Googlebot", PLAIN, meta_names: &["applebot"], dns_suffixes: &["applebot.apple.com"],
        ranges_url: Some("https://search.developer.apple.com/applebot.json")),
    row!("GPTBot", PLAIN, purpose: AiTraining, ranges_url: Some("https://openai.com/gptbot.json")),
    row!("OAI-SearchBot", PLAIN, purpose: AiSearch, ranges_url: Some("https://openai.com/searchbot.json")),
    row!("ClaudeBot", ANTHROPIC, purpose: AiTraining),
    row!("Claude-SearchBot", ANTHROPIC, purpose: AiSearch),
    row!("Claude-User", ANTHROPIC, purpose: AiSearch),
    row!("PerplexityBot", PLAIN, purpose: AiSearch, ranges_url: Some("https://www.perplexity.ai/perplexitybot.json")),
    row!("CCBot", PLAIN, purpose: AiTraining, dns_suffixes: &["crawl.commoncrawl.org"],
        ranges_url: Some("https://index.commoncrawl.org/ccbot.json")),
    // Probably retired, but still in old robots.txt files and logs.
    row!("ia_archiver", PLAIN, purpose: Other),
    row!("Teoma", PLAIN, purpose: Other),
    row!("aolbuild", PLAIN, purpose: Other),
    row!("Twiceler", PLAIN, purpose: Other),
];
