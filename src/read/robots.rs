//! robots.txt rules, matched as Google matches them.

mod file;
mod parse;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use url::{Position, Url};

pub use self::file::{Outage, RobotsAnswer, robots_url};
pub use self::parse::SIZE_LIMIT;
use crate::core::Crawler;
use crate::core::crawler::CRAWLERS;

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

    pub fn difference_from(&self, before: &Self) -> Difference {
        let (old, new) = (before.statements(), self.statements());
        let only_in = |these: &[String], those: &[String]| {
            let those: rustc_hash::FxHashSet<_> = those.iter().collect();
            these.iter().filter(|statement| !those.contains(statement)).cloned().collect()
        };
        Difference { added: only_in(&new, &old), removed: only_in(&old, &new) }
    }

    fn statements(&self) -> Vec<String> {
        let mut statements = Vec::new();
        for group in &self.groups {
            let more = if group.agents.len() > 8 { ", …" } else { "" };
            let agents = format!("User-agent: {}{more}", group.agents[..group.agents.len().min(8)].join(", "));
            statements.extend(group.rules.iter().map(|rule| format!("{agents} → {}", rule.line.text)));
            if group.rules.is_empty() {
                statements.push(agents);
            }
        }
        statements
    }
}
