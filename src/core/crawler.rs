//! The table of crawlers, shared by the robots.txt matcher and the log reader.

mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

pub use self::table::CRAWLERS;

#[derive(Debug, PartialEq, Eq)]
pub struct Crawler {
    pub name: &'static str,
    pub purpose: CrawlerPurpose,
    /// Older or other names that people still write.
    pub aliases: &'static [&'static str],
    /// The robots.txt groups it looks for, in order. It obeys the first that exists.
    pub tokens: &'static [&'static str],
    /// The crawler does not fall back to `User-agent: *`, nor to `<meta name="robots">`.
    pub ignores_star: bool,
    /// The crawler's own names in a robots meta tag or an `X-Robots-Tag` header.
    pub meta_names: &'static [&'static str],
    /// What names it in a User-Agent, in any case. Empty when it has none of its own.
    pub agents: &'static [&'static str],
    /// Domains that its addresses resolve back to, without the leading dot.
    pub dns_suffixes: &'static [&'static str],
    /// The published list of its addresses.
    pub ranges_url: Option<&'static str>,
    pub on_outage: OnOutage,
    /// Those of its `tokens` that it is not confirmed to obey. No critical alert rests on them.
    pub unconfirmed_tokens: &'static [&'static str],
    /// The same, for its `meta_names`.
    pub unconfirmed_meta_names: &'static [&'static str],
}

/// What its visits are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CrawlerPurpose {
    Search,
    AiSearch,
    AiTraining,
    /// Advertising, tools, and crawlers that are probably retired.
    Other,
}

/// What a crawler does when robots.txt cannot be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnOutage {
    /// Stops on 5xx, 429 and network failures.
    StopsOnAnyFailure,
    /// Stops on 5xx, as RFC 9309 asks. Its handling of 429 and network failures is unconfirmed.
    StopsOnServerError,
}

/// Agents that quote a crawler's name and are not that crawler.
const LOOK_ALIKES: &[&str] = &["Ads-Naver", "Blueno", "DaumApps", "like Googlebot", "Feedfetcher-Google"];

/// Every name in a User-Agent, and whose it is.
struct Agents {
    search: AhoCorasick,
    owners: Vec<Option<&'static Crawler>>,
}

static AGENTS: LazyLock<Agents> = LazyLock::new(|| {
    let own = CRAWLERS.iter().flat_map(|crawler| crawler.agents.iter().map(move |agent| (*agent, Some(crawler))));
    let (agents, owners): (Vec<_>, Vec<_>) = own.chain(LOOK_ALIKES.iter().map(|agent| (*agent, None))).unzip();
    let search = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(AhoCorasickKind::DFA))
        .build(agents)
        .expect("a few short names fit in an automaton");
    Agents { search, owners }
});

impl Crawler {
    /// By its name or an older one, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let is_it = |known: &&str| known.eq_ignore_ascii_case(name.trim());
        CRAWLERS.iter().find(|crawler| is_it(&crawler.name) || crawler.aliases.iter().any(is_it))
    }

    /// Those that are watched unless the config says otherwise.
    pub fn usually_watched() -> Vec<&'static Self> {
        ["Googlebot", "Yeti", "bingbot", "Daum"].into_iter().filter_map(Self::named).collect()
    }

    /// The name under which the same visits feed a news product. Whoever watches this one watches that too.
    pub fn for_news(&self) -> Option<&'static Self> {
        (self.name == "Googlebot").then(|| Self::named("Googlebot-News"))?
    }

    /// The crawler that a User-Agent claims to be. The string may be as a log wrote it, with `+` or
    /// `%20` for spaces.
    pub fn of_user_agent(agent: &[u8]) -> Option<&'static Self> {
        let known = &*AGENTS;
        let starts_word = |at: usize| at == 0 || !agent[at - 1].is_ascii_alphabetic();
        let mut owners = known
            .search
            .find_iter(agent)
            .filter(|found| starts_word(found.start()))
            .map(|found| known.owners[found.pattern().as_usize()]);
        // An agent gives its own name before those it quotes, as adidxbot does before `bingbot.htm`.
        // Only Daumoa quoted first: "compatible; MSIE or Firefox mutant; Mediapartners-Google) Daumoa".
        let first = owners.next()??;
        if first.name == "Mediapartners-Google" { owners.next().unwrap_or(Some(first)) } else { Some(first) }
    }

    /// Whether a reverse DNS name is in one of its domains.
    pub fn owns_host(&self, host: &str) -> bool {
        let host = host.trim_end_matches('.').to_ascii_lowercase();
        self.dns_suffixes.iter().any(|suffix| host.strip_suffix(suffix).is_some_and(|rest| rest.ends_with('.')))
    }
}
