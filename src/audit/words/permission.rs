//! Whether a crawler may fetch one URL, and why.

use std::collections::BTreeMap;
use std::str::FromStr;

use serde::Serialize;
use url::Url;

use super::findings::outage_words;
use crate::core::crawler::CrawlerPurpose;
use crate::core::plain::variant_name;
use crate::core::{Crawler, Language};
use crate::document::words::t;
use crate::document::{Block, Cell, TableColumn, Tone, pasteable_url};
use crate::read::robots::RobotsAnswer;

/// A crawler as the user named it.
#[derive(Clone)]
pub enum RobotsAgent {
    Known(&'static Crawler),
    /// An older or unknown name, which is matched as it is written.
    Token(String),
}

impl FromStr for RobotsAgent {
    type Err = &'static str;

    /// Takes a name, or a whole User-Agent.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let token = text.trim().split(['/', ' ']).next().unwrap_or_default();
        match (Crawler::named(token), Crawler::of_user_agent(text.as_bytes())) {
            _ if !token.contains(|c: char| c.is_alphanumeric() || c == '*') => Err("name a crawler, such as Googlebot"),
            (Some(crawler), _) if crawler.name.eq_ignore_ascii_case(token) => Ok(Self::Known(crawler)),
            (None, Some(crawler)) if token != text.trim() => Ok(Self::Known(crawler)),
            _ => Ok(Self::Token(token.into())),
        }
    }
}

impl RobotsAgent {
    /// Names with commas or spaces between them, or one whole User-Agent, which has both.
    pub fn list(text: &str) -> Result<Vec<Self>, &'static str> {
        let names: Vec<_> = text.split([',', '，', ';', ' ']).filter(|name| !name.is_empty()).collect();
        let is_whole = names.is_empty() || text.contains(['(', '/']);
        if is_whole { Ok(vec![text.parse()?]) } else { names.into_iter().map(str::parse).collect() }
    }

    fn name(&self) -> &str {
        match self {
            Self::Known(crawler) => crawler.name,
            Self::Token(token) => token,
        }
    }

    pub fn crawler(&self) -> Option<&'static Crawler> {
        if let Self::Known(crawler) = self { Some(crawler) } else { None }
    }
}

pub struct PurposeGroup<'a, T> {
    /// In words.
    pub purpose: String,
    pub members: Vec<&'a T>,
}

/// Search first. What is no known crawler goes with the others.
pub fn by_purpose<'a, T>(
    all: &'a [T],
    crawler: impl Fn(&'a T) -> Option<&'a Crawler>,
    language: Language,
) -> Vec<PurposeGroup<'a, T>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for one in all {
        groups.entry(crawler(one).map_or(CrawlerPurpose::Other, |it| it.purpose)).or_default().push(one);
    }
    let words = |purpose| t!(language, "robots-purpose", purpose = variant_name(&purpose));
    groups.into_iter().map(|(purpose, members)| PurposeGroup { purpose: words(purpose), members }).collect()
}

/// Several crawlers' verdicts on one URL.
pub fn table(permissions: &[Permission], language: Language) -> Vec<Block> {
    let Some(first) = permissions.first() else { return Vec::new() };
    let mut rows = Vec::new();
    for group in by_purpose(permissions, |permission| permission.agent.crawler(), language) {
        rows.push(vec![Cell::toned(Tone::Strong, group.purpose), Cell::default(), Cell::default()]);
        rows.extend(group.members.iter().map(|permission| permission.row(language)));
    }
    let mut blocks = vec![
        Block::line(Tone::Strong.on(pasteable_url(first.url.as_str()))),
        Block::table(vec![TableColumn::text(String::new()); 3], rows),
    ];
    if !matches!(first.answer, RobotsAnswer::Rules(_)) {
        blocks.push(Block::note(Tone::Plain, first.reason(language)));
    }
    blocks
}

#[derive(Serialize)]
pub struct Permission<'a> {
    #[serde(rename = "agent")]
    name: &'a str,
    /// Absent for a name that newsmon does not know.
    purpose: Option<CrawlerPurpose>,
    pub allowed: bool,
    line: Option<u32>,
    rule: Option<&'a str>,
    /// The `User-agent` whose rules were obeyed.
    group: Option<&'a str>,
    /// False when the verdict rests on something that the crawler's owner has not confirmed.
    confirmed: bool,
    #[serde(skip)]
    answer: &'a RobotsAnswer,
    #[serde(skip)]
    pub agent: &'a RobotsAgent,
    #[serde(skip)]
    url: &'a Url,
}

impl<'a> Permission<'a> {
    pub fn of(answer: &'a RobotsAnswer, agent: &'a RobotsAgent, url: &'a Url) -> Self {
        let (name, purpose) = (agent.name(), agent.crawler().map(|crawler| crawler.purpose));
        let open = Self {
            name,
            purpose,
            allowed: true,
            line: None,
            rule: None,
            group: None,
            confirmed: true,
            answer,
            agent,
            url,
        };
        let (decision, confirmed) = match (answer, agent) {
            (RobotsAnswer::Missing(_), _) => return open,
            (RobotsAnswer::Unavailable(outage), RobotsAgent::Known(crawler)) => {
                return Self { allowed: !outage.stops(crawler), confirmed: outage.stops(crawler), ..open };
            }
            (RobotsAnswer::Unavailable(outage), _) => {
                return Self { allowed: !outage.is_server_error(), confirmed: false, ..open };
            }
            (RobotsAnswer::Rules(rules), RobotsAgent::Known(crawler)) => {
                let decision = rules.decide(crawler, url);
                (decision, !decision.group.is_some_and(|group| crawler.unconfirmed_tokens.contains(&group)))
            }
            (RobotsAnswer::Rules(rules), RobotsAgent::Token(token)) => (rules.decide_for(&[token], true, url), true),
        };
        let (line, rule) = decision.line.map(|line| (line.number, line.text.as_str())).unzip();
        Self { allowed: decision.allowed, line, rule, group: decision.group, confirmed, ..open }
    }

    pub fn blocks(&self, language: Language) -> Vec<Block> {
        let name = self.name;
        let (tone, key) = if self.allowed { (Tone::Good, "robots-allowed") } else { (Tone::Bad, "robots-disallowed") };
        let verdict = Block::line(tone.on(t!(language, key, agent = name, url = pasteable_url(self.url.as_str()))));
        let mut notes = vec![self.reason(language)];
        if !self.confirmed {
            notes.push(t!(language, "robots-unconfirmed"));
        }
        if let RobotsAgent::Token(_) = self.agent {
            notes.push(match Crawler::named(name) {
                Some(today) => t!(language, "robots-old-name", agent = name, name = today.name),
                None => t!(language, "robots-unknown-name"),
            });
        }
        std::iter::once(verdict).chain(notes.into_iter().map(|note| Block::note(Tone::Plain, note))).collect()
    }

    fn row(&self, language: Language) -> Vec<Cell> {
        let verdict = match self.allowed {
            true => Cell::toned(Tone::Good, t!(language, "robots-open")),
            false => Cell::toned(Tone::Bad, t!(language, "robots-shut")),
        };
        let rule =
            self.line.zip(self.rule).map(|(number, rule)| t!(language, "audit-line", number = number, text = rule));
        let doubt = match self.purpose {
            None => Some(t!(language, "robots-not-known")),
            Some(_) => (!self.confirmed).then(|| t!(language, "robots-not-confirmed")),
        };
        let why: Vec<_> = rule.into_iter().chain(doubt).collect();
        vec![format!("  {}", self.name).into(), verdict, why.join(" ").into()]
    }

    fn reason(&self, language: Language) -> String {
        let missing = |answer: String| t!(language, "robots-missing", answer = answer);
        match (self.answer, self.group, self.line.zip(self.rule)) {
            (RobotsAnswer::Missing(Some(status)), ..) => missing(t!(language, "access-status", status = status)),
            (RobotsAnswer::Missing(None), ..) => missing(t!(language, "robots-redirects")),
            (RobotsAnswer::Unavailable(outage), ..) if self.allowed => missing(outage_words(outage, language)),
            (RobotsAnswer::Unavailable(outage), ..) => {
                t!(language, "robots-down", answer = outage_words(outage, language))
            }
            (_, Some(group), Some((number, rule))) => {
                let rule = t!(language, "access-rule", number = number, rule = rule, group = group);
                t!(language, "robots-decided", rule = rule)
            }
            (_, Some(group), None) => t!(language, "robots-no-rule", group = group),
            (_, None, _) => t!(language, "robots-no-group"),
        }
    }
}
