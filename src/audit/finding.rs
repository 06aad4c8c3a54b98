//! What an audit finds.

use serde::{Deserialize, Deserializer, Serialize};

use crate::core::{Crawler, Fault, Firewall, Span};
use crate::read::access::Login;
use crate::read::listing::Unreadable;
use crate::read::robots::{Line, Outage};

/// What shows a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    None,
    /// A tag, an address or a message, as it stands.
    Quote(String),
    /// How many entries or links have the fault, and the first of them.
    Several {
        count: usize,
        first: String,
    },
    /// As `Several`, with the line to write instead.
    Rewrite {
        count: usize,
        first: String,
        proper: String,
    },
    Rule {
        group: String,
        line: Line,
    },
    Line(Line),
    Login(Login),
    Outage(Outage),
    Firewall(Firewall),
    /// What came in place of the page.
    Instead(Unreadable),
    /// The tag or header of a robots rule, on a page that says that it is WordPress's.
    WordPressRule(String),
    /// How far the stated times are from the true ones, going by how many stories.
    Offset {
        by: Span,
        stories: u32,
    },
    /// How many pages in a row had been like it, and over how long.
    InARow {
        pages: u32,
        over: Span,
    },
    Status(u16),
    Size {
        bytes: usize,
        entries: Option<usize>,
    },
    Took(Span),
    /// Before and after rendering.
    Links {
        raw: usize,
        rendered: usize,
    },
    Characters {
        raw: usize,
        rendered: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub fault: Fault,
    /// The page that was asked for, or the file that has the fault.
    pub url: String,
    /// Absent when it concerns all crawlers.
    #[serde(deserialize_with = "crawler_name")]
    pub agent: Option<CrawlerName>,
    pub proof: Proof,
}

/// A name in the table of crawlers.
pub type CrawlerName = &'static str;

fn crawler_name<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<CrawlerName>, D::Error> {
    Ok(Option::<String>::deserialize(stored)?.and_then(|name| Crawler::named(&name)).map(|crawler| crawler.name))
}

impl Fault {
    pub fn at(self, url: impl ToString, proof: Proof) -> Finding {
        Finding { fault: self, url: url.to_string(), agent: None, proof }
    }
}

impl Proof {
    pub fn quote(text: impl ToString) -> Self {
        Self::Quote(text.to_string())
    }

    /// Absent when there are no examples.
    pub fn several(examples: impl IntoIterator<Item = impl ToString>) -> Option<Self> {
        let mut examples = examples.into_iter();
        let first = examples.next()?.to_string().chars().take(300).collect();
        Some(Self::Several { count: 1 + examples.count(), first })
    }
}

impl Finding {
    pub fn concerns(&self, crawler: &str) -> bool {
        self.agent.is_none_or(|agent| agent == crawler)
    }

    /// The address that it quotes, as of a redirect or a canonical link.
    pub fn target(&self) -> Option<url::Url> {
        let Proof::Quote(text) = &self.proof else { return None };
        text.parse().ok()
    }
}
