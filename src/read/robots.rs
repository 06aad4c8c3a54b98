//! robots.txt rules, matched as Google matches them.

mod file;
mod parse;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use url::{Position, Url};
use xxhash_rust::xxh3::xxh3_64;

pub use self::file::{Outage, RobotsAnswer, robots_url};
pub use self::parse::SIZE_LIMIT;
use crate::core::Crawler;
use crate::core::crawler::CRAWLERS;

const AGENTS_SHOWN: usize = 8;
/// Each rule counts once for each crawler of its group, so a small file can make very many.
const MOST_STATEMENTS: usize = 200_000;

/// A hash of what a file means. It is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RobotsVersion(pub i64);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Robots {
    groups: Vec<Group>,
    /// The values of `Sitemap:` lines, as written.
    pub sitemaps: Vec<String>,
    /// Lines that do nothing, although their author plainly meant something by them.
    #[serde(skip)]
    pub ignored: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Group {
    /// The values of its `User-agent` lines.
    agents: Vec<String>,
    rules: Vec<Rule>,
    /// Its `Crawl-delay`, which Bing obeys.
    #[serde(default)]
    delay: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rule {
    allow: bool,
    /// Percent-encoded.
    pattern: String,
    line: Line,
}

/// A line of the file, without its comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub number: u32,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RobotsDecision<'a> {
    pub allowed: bool,
    /// The token whose groups were obeyed, or `*`. Absent when no group applies.
    pub group: Option<&'a str>,
    /// Absent when no rule matches.
    pub line: Option<&'a Line>,
}

/// How the rules changed, each written with its group: `User-agent: * → Disallow: /`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Difference {
    pub added: Vec<String>,
    pub removed: Vec<String>,
}

impl Difference {
    /// Keeps this many added lines and as many removed ones. Returns how many it dropped.
    pub fn truncate(&mut self, most: usize) -> usize {
        [&mut self.added, &mut self.removed].map(|lines| lines.drain(most.min(lines.len())..).count()).iter().sum()
    }
}

impl Group {
    fn names(&self, token: &str) -> bool {
        self.agents.iter().any(|agent| {
            let until = |end: fn(char) -> bool| agent.split(end).next().unwrap_or_default();
            if token == "*" {
                return until(char::is_whitespace) == "*";
            }
            // Google stops at a digit, but a crawler such as MJ12bot knows its own name.
            until(|c| !c.is_ascii_alphabetic() && c != '_' && c != '-').eq_ignore_ascii_case(token)
                || until(|c| c == '/' || c.is_whitespace()).eq_ignore_ascii_case(token)
        })
    }
}

impl Rule {
    /// The length of its pattern, if it matches.
    fn weight(&self, path: &str) -> Option<usize> {
        if matches(&self.pattern, path) {
            return Some(self.pattern.len());
        }
        // Google reads `Allow: /d/index.html` as `Allow: /d/$` too.
        let (folder, file) = self.pattern.rsplit_once('/')?;
        let allows_index = self.allow && file.starts_with("index.htm");
        (allows_index && matches(&format!("{folder}/$"), path)).then_some(folder.len() + 2)
    }
}

/// A prefix match in which `*` is any run and a last `$` is the end. It never backtracks.
fn matches(pattern: &str, path: &str) -> bool {
    let (pattern, anchored) = pattern.strip_suffix('$').map_or((pattern, false), |open| (open, true));
    let mut pieces = pattern.split('*');
    let Some(mut rest) = path.strip_prefix(pieces.next().unwrap_or_default()) else { return false };
    let Some(last) = pieces.next_back() else { return !anchored || rest.is_empty() };
    for piece in pieces {
        let Some(at) = rest.find(piece) else { return false };
        rest = &rest[at + piece.len()..];
    }
    if anchored { rest.ends_with(last) } else { rest.contains(last) }
}

impl Robots {
    pub fn decide(&self, crawler: &Crawler, url: &Url) -> RobotsDecision<'_> {
        self.decide_for(crawler.tokens, !crawler.ignores_star, url)
    }

    /// For a crawler that obeys the first of `tokens` to have a group, and else perhaps `*`.
    pub fn decide_for<'a>(&'a self, tokens: &[&'a str], obeys_star: bool, url: &Url) -> RobotsDecision<'a> {
        let mut chain = tokens.iter().copied().chain(obeys_star.then_some("*"));
        let Some(token) = chain.find(|token| self.groups.iter().any(|group| group.names(token))) else {
            return RobotsDecision { allowed: true, group: None, line: None };
        };
        // Rules are kept with their escapes in upper case, and WordPress writes its URLs with lower.
        let path = &parse::encode(url[Position::BeforePath..Position::AfterQuery].as_bytes());
        let rules = self.groups.iter().filter(|group| group.names(token)).flat_map(|group| &group.rules);
        let best = rules
            .filter_map(|rule| Some((rule.weight(path)?, rule)))
            .max_by_key(|(weight, rule)| (*weight, rule.allow, std::cmp::Reverse(rule.line.number)));
        RobotsDecision {
            allowed: best.is_none_or(|(_, rule)| rule.allow),
            group: Some(token),
            line: best.map(|(_, rule)| &rule.line),
        }
    }

    /// Whether the crawler is shut out whichever way the unconfirmed facts about it fall.
    pub fn surely_forbids(&self, crawler: &Crawler, url: &Url) -> bool {
        let mut confirmed = crawler.tokens.to_vec();
        confirmed.retain(|token| !crawler.unconfirmed_tokens.contains(token));
        !self.decide(crawler, url).allowed && !self.decide_for(&confirmed, !crawler.ignores_star, url).allowed
    }

    /// Only what a crawler in the table could obey, which is all that is worth remembering.
    pub fn for_known_crawlers(mut self) -> Self {
        let tokens = || CRAWLERS.iter().flat_map(|crawler| crawler.tokens).chain(&["*"]);
        self.groups.retain(|group| tokens().any(|token| group.names(token)));
        Self { groups: self.groups, ..Self::default() }
    }

    /// Equal for two files that differ only in comments, spelling, order, grouping and the numbers in sitemaps' names.
    pub fn version(&self) -> RobotsVersion {
        let mut meanings = Vec::from_iter(self.statements().map(|statement| statement.meaning));
        meanings.sort_unstable();
        meanings.dedup();
        RobotsVersion(xxh3_64(&meanings.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>()).cast_signed())
    }

    pub fn difference_from(&self, before: &Self) -> Difference {
        Difference { added: self.lines_not_in(before), removed: before.lines_not_in(self) }
    }

    fn lines_not_in(&self, other: &Self) -> Vec<String> {
        let mut known: BTreeSet<_> = other.statements().map(|statement| statement.meaning).collect();
        let own: Vec<_> = self.statements().filter(|statement| known.insert(statement.meaning)).collect();
        let line = |alike: &[Statement]| {
            let agents: Vec<_> = alike.iter().filter_map(|statement| statement.agent).take(AGENTS_SHOWN).collect();
            let more = if alike.len() > AGENTS_SHOWN { ", …" } else { "" };
            match agents[..] {
                [] => format!("Sitemap: {}", alike[0].text),
                _ => format!("User-agent: {}{more} → {}", agents.join(", "), alike[0].text),
            }
        };
        own.chunk_by(|a, b| a.text == b.text && a.agent.is_some() && b.agent.is_some()).map(line).collect()
    }

    fn statements(&self) -> impl Iterator<Item = Statement<'_>> {
        let of_agent = |agent: &'_ str, rule: &str| xxh3_64(format!("{} {rule}", agent.to_lowercase()).as_bytes());
        let rules = self.groups.iter().flat_map(move |group| {
            let own =
                group.rules.iter().map(|rule| (format!("{} {}", rule.allow, rule.pattern), rule.line.text.as_str()));
            // A group without rules still frees its crawlers from those for `*`.
            let none = group.rules.is_empty().then(|| (String::new(), "Disallow:"));
            let delay = group.delay.as_deref().map(|text| (text.to_lowercase().replace(' ', ""), text));
            own.chain(none).chain(delay).flat_map(move |(rule, text)| {
                let is_rule = !rule.is_empty();
                let agents = group.agents.iter().filter(move |agent| *agent != "*" || is_rule);
                agents.map(move |agent| Statement { meaning: of_agent(agent, &rule), agent: Some(agent), text })
            })
        });
        let sitemaps = self.sitemaps.iter().map(|text| {
            let undated: String = text.chars().filter(|c| !c.is_ascii_digit()).collect();
            Statement { meaning: xxh3_64(undated.as_bytes()), agent: None, text }
        });
        rules.take(MOST_STATEMENTS).chain(sitemaps)
    }
}

/// One rule for one crawler, or one sitemap.
struct Statement<'a> {
    /// A hash.
    meaning: u64,
    /// Absent for a sitemap.
    agent: Option<&'a str>,
    text: &'a str,
}
