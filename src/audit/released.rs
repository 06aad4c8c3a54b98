//! The evidence of `blocked` as the first release stored it, before it was made of findings.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Deserializer};
use url::Url;

use super::evidence::{self, Blocked, FaultyStories, RobotsChange, Symptom};
use super::finding::{Finding, Proof};
use crate::core::crawler::Crawler;
use crate::core::fault::Fault;
use crate::read::access::{Directive, Effect, Login};
use crate::read::robots::{Line, Outage};

#[derive(Deserialize)]
struct Barrier {
    cause: Cause,
    crawlers: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Cause {
    Disallowed { file: Url, group: String, line: Line, change: Option<RobotsChange> },
    RobotsDown { file: Url, outage: Outage, reads: u32 },
    Directive(Directive),
    Login(Login),
}

/// Today's fields, or the first release's.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Stored {
    url: Option<Url>,
    findings: Vec<Finding>,
    watched: Vec<String>,
    change: Option<RobotsChange>,
    reads: u32,
    articles: Vec<evidence::Headline>,
    count: usize,
    pages: Option<FaultyStories>,
    barriers: Vec<Barrier>,
}

impl<'de> Deserialize<'de> for Blocked {
    fn deserialize<D: Deserializer<'de>>(stored: D) -> Result<Self, D::Error> {
        let Stored { url, findings, watched, change, reads, articles, count, pages, barriers } =
            Stored::deserialize(stored)?;
        let mut blocked = Self { url, findings, watched, change, reads, articles, count, pages };
        barriers.into_iter().for_each(|barrier| blocked.add_barrier(barrier));
        Ok(blocked)
    }
}

impl Blocked {
    fn add_barrier(&mut self, Barrier { cause, crawlers }: Barrier) {
        let page = self.url.as_ref().or(self.articles.first().map(|article| &article.url));
        let page = page.map(Url::to_string).unwrap_or_default();
        let is_on_pages = self.url.is_none() && matches!(cause, Cause::Directive(_) | Cause::Login(_));
        let finding = match cause {
            Cause::Disallowed { file, group, line, change } => {
                self.change = change;
                Fault::Disallowed.at(file, Proof::Rule { group, line })
            }
            Cause::RobotsDown { file, outage, reads } => {
                self.reads = reads;
                Fault::RobotsDown.at(file, Proof::Outage(outage))
            }
            Cause::Directive(Directive { effect, written, .. }) => match effect {
                Effect::Noindex => Fault::Noindex.at(page, Proof::Quote(written)),
                Effect::Nofollow => Fault::Nofollow.at(page, Proof::Quote(written)),
                Effect::UnavailableAfter(_) | Effect::Display => Fault::Expired.at(page, Proof::Quote(written)),
            },
            Cause::Login(login) => Fault::LoginWall.at(page, Proof::Login(login)),
        };
        let agents = crawlers.iter().filter_map(|name| Crawler::named(name));
        let found: Vec<_> = agents.map(|crawler| Finding { agent: Some(crawler.name), ..finding.clone() }).collect();
        if is_on_pages {
            let examples = self.articles.iter().map(|article| (article.clone(), found.clone())).collect();
            self.pages = Some(FaultyStories { symptoms: vec![Symptom::Hidden], examples, ..FaultyStories::default() });
        }
        self.findings.extend(found);
    }
}
