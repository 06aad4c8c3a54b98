//! The table of crawlers, shared by the robots.txt matcher and the log reader.

mod table;

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

pub use table::CRAWLERS;

#[derive(Debug, PartialEq, Eq)]
pub struct Crawler {
    pub name: &'static str,
    /// Older or other names that people still write.
    pub aliases: &'static [&'static str],
    /// The robots.txt groups it looks for, in order. It obeys the first that exists.
    pub tokens: &'static [&'static str],
    /// It does not fall back to `User-agent: *`, nor to `<meta name="robots">`.
    pub ignores_star: bool,
    /// Its own names in a robots meta tag or an `X-Robots-Tag` header.
    pub meta_names: &'static [&'static str],
    /// What marks it in a User-Agent, in any case. Empty when it has none of its own.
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

/// Every mark, and whose it is.
struct Marks {
    search: AhoCorasick,
    owners: Vec<Option<&'static Crawler>>,
}

static MARKS: LazyLock<Marks> = LazyLock::new(|| {
    let own = CRAWLERS.iter().flat_map(|crawler| crawler.agents.iter().map(move |mark| (*mark, Some(crawler))));
    let (marks, owners): (Vec<_>, Vec<_>) = own.chain(LOOK_ALIKES.iter().map(|mark| (*mark, None))).unzip();
    let search = AhoCorasick::builder()
        .ascii_case_insensitive(true)
        .match_kind(MatchKind::LeftmostLongest)
        .kind(Some(AhoCorasickKind::DFA))
        .build(marks)
        .expect("a few short marks fit in an automaton");
    Marks { search, owners }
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

    /// The crawler that a User-Agent claims to be. The string may be as a log wrote it, with `+` or
    /// `%20` for spaces.
    pub fn of_user_agent(agent: &[u8]) -> Option<&'static Self> {
        let marks = &*MARKS;
        let starts_word = |at: usize| at == 0 || !agent[at - 1].is_ascii_alphabetic();
        let mut owners = marks
            .search
            .find_iter(agent)
            .filter(|found| starts_word(found.start()))
            .map(|found| marks.owners[found.pattern().as_usize()]);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn older_names_lead_to_todays_crawler() {
        for (written, name) in [("naverbot", "Yeti"), ("Daumoa", "Daum"), ("MSNBot", "bingbot"), ("YETI", "Yeti")] {
            assert_eq!(Crawler::named(written).unwrap().name, name);
        }
        assert_eq!(Crawler::named("Goglebot"), None);
    }

    #[test]
    fn every_name_is_unique_and_every_doubt_is_about_a_listed_name() {
        for crawler in CRAWLERS {
            for name in crawler.aliases.iter().chain([&crawler.name]) {
                assert_eq!(Crawler::named(name), Some(crawler), "{name}");
            }
            assert!(crawler.unconfirmed_tokens.iter().all(|token| crawler.tokens.contains(token)));
            assert!(crawler.unconfirmed_meta_names.iter().all(|name| crawler.meta_names.contains(name)));
        }
    }

    #[test]
    fn user_agents_are_told_from_their_look_alikes() {
        for (agent, name) in [
            ("Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", Some("Googlebot")),
            ("Mozilla/5.0%20(compatible;%20Googlebot/2.1)", Some("Googlebot")),
            ("Googlebot-Image/1.0", Some("Googlebot-Image")),
            ("AdsBot-Google-Mobile (+http://www.google.com/mobile/adsbot.html)", Some("AdsBot-Google-Mobile")),
            ("Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)", Some("AdIdxBot")),
            ("Mozilla/5.0+(compatible;+bingbot/2.0;++http://www.bing.com/bingbot.htm)", Some("bingbot")),
            ("Mozilla/5.0 (compatible; Yeti/1.1; +https://naver.me/spd)", Some("Yeti")),
            ("Mozilla/5.0 (compatible; Ads-Naver/1.0; like Yeti/1.1)", None),
            ("Mediapartners-Google", Some("Mediapartners-Google")),
            ("Mozilla/5.0 (compatible; MSIE or Firefox mutant; Mediapartners-Google) Daumoa/4.0", Some("Daum")),
            ("Mozilla/5.0 (compatible; Daum/4.1; +http://cs.daum.net/faq/15/4118.html)", Some("Daum")),
            ("Mozilla/5.0 (Linux; Android 14) Chrome/130.0 DaumApps/8.1 DaumDevice/mobile", None),
            ("Mozilla/5.0 (compatible; Baiduspider-render/2.0)", Some("Baiduspider")),
            ("Reader/1.0 (like Googlebot)", None),
            ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/130.0 Safari/537.36", None),
        ] {
            assert_eq!(Crawler::of_user_agent(agent.as_bytes()).map(|crawler| crawler.name), name, "{agent}");
        }
    }

    #[test]
    fn a_domain_counts_only_at_a_dot() {
        let google = Crawler::named("Googlebot").unwrap();
        assert!(google.owns_host("crawl-66-249-66-1.Googlebot.com."));
        assert!(!google.owns_host("crawl.notgooglebot.com"));
        assert!(!google.owns_host("1.bc.googleusercontent.com"));
    }
}
