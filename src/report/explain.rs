//! One story on one screen: the likeliest reason, its timeline, and each crawler's verdict.

use serde::Serialize;
use serde_json::json;
use url::Url;

use super::progress::StoryProgress;
use super::story::StoryDetails;
use crate::audit::finding::Finding;
use crate::audit::rules::reason::{Presence, Reason};
use crate::audit::words::findings::{self, title};
use crate::core::{Channel, Fault, Language, Severity, Time, Zone};
use crate::document::phrases::channel_name;
use crate::document::words::{moment, span, t};
use crate::document::{Block, Cell, TableColumn, Tone, readable_url};
use crate::engines;
use crate::engines::trouble::EngineError;
use crate::engines::types::IndexStatus;
use crate::logs::types::Referrer;

pub struct Explanation {
    pub url: Url,
    pub title: Option<String>,
    pub published: Option<Time>,
    /// Absent when the address is on no configured site.
    pub site: Option<String>,
    pub zone: Zone,
    /// The channels that the site has sources in.
    pub channels: Vec<Channel>,
    pub watched: Vec<&'static str>,
    pub section: Option<String>,
    pub author: Option<String>,
    pub record: Option<Recorded>,
    pub index: Option<IndexStatus>,
    /// Why Google could not be asked.
    pub index_error: Option<EngineError>,
    /// For a story that no source is known to have listed, what they show now.
    pub sources: Vec<Presence>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub reason: Reason,
}

/// What the database knows of a story.
pub struct Recorded {
    pub story: StoryDetails,
    pub progress: StoryProgress,
    /// The sites that sent it readers, most first.
    pub referrers: Vec<Referrer>,
}

impl Explanation {
    /// The object of `export`, with the findings.
    pub fn json(&self) -> impl Serialize {
        let mut object = match &self.record {
            Some(record) => json!(record.story.json()),
            None => json!({
                "site": self.site, "url": self.url, "title": self.title, "baseline": false, "arrival": null,
                "published": self.published, "first_seen": null, "seen": {}, "crawled": {}, "first_search_visit": null,
                "indexnow": null, "announced": null, "corrections": [],
                "listed_now": self.sources.iter().map(|source| {
                    json!({"channel": source.channel, "source": source.name, "listed": source.listed})
                }).collect::<Vec<_>>(),
            }),
        };
        object["section"] = json!(self.section);
        object["author"] = json!(self.author);
        object["index"] = json!(self.index);
        object["referrers"] = json!(self.referrers());
        object["reason"] = self.reason_in_words(Language::En).into();
        object["findings"] = json!(self.findings.iter().map(|it| findings::json(it, None)).collect::<Vec<_>>());
        object
    }

    pub fn blocks(&self, language: Language) -> Vec<Block> {
        let mut blocks = Vec::from_iter(self.title.clone().map(Block::heading));
        blocks.extend([
            Block::line(Tone::Dim.on(readable_url(self.url.as_str()))),
            Block::Gap,
            Block::labelled(Tone::Strong.on(t!(language, "explain-reason")), self.reason_in_words(language)),
            Block::heading(t!(language, "explain-timeline")),
            Block::indented(self.timeline(language)),
            Block::heading(t!(language, "explain-crawlers")),
            Block::table(
                vec![TableColumn::text(String::new()); 3],
                self.crawlers().map(|name| self.crawler_row(name, language)),
            ),
        ]);
        blocks.extend(findings::blocks(&self.findings, language));
        blocks
    }

    fn referrers(&self) -> &[Referrer] {
        self.record.as_ref().map_or(&[], |record| &record.referrers)
    }

    fn verdict(&self, language: Language) -> Option<String> {
        Some(engines::words::verdict(self.index.as_ref()?, self.url.as_str(), language, self.zone))
    }

    fn reason_in_words(&self, language: Language) -> String {
        match &self.reason {
            Reason::Hindered(finding) => {
                let alike = self.findings.iter().filter(|other| other.fault == finding.fault);
                let crawlers: Vec<_> =
                    self.crawlers().filter(|name| alike.clone().any(|it| it.concerns(name))).collect();
                let cause = title(finding.fault, language);
                match finding.agent {
                    Some(_) => t!(language, "explain-hindered-some", cause = cause, crawlers = crawlers.join(", ")),
                    None => t!(language, "explain-hindered", cause = cause),
                }
            }
            Reason::Scheduled(at) => t!(language, "explain-scheduled", at = moment(language, *at, self.zone)),
            Reason::NoStory => t!(language, "explain-no-story"),
            Reason::NoSuchPage => t!(language, "explain-no-such-page"),
            Reason::Verdict => self.verdict(language).unwrap_or_default(),
            Reason::Indexed => t!(language, "explain-indexed"),
            Reason::Crawled(crawler) => t!(language, "explain-crawled", crawler = *crawler),
            Reason::Frozen(sources) => t!(language, "explain-frozen", sources = sources.join(", ")),
            Reason::SiteFrozen => t!(language, "explain-site-frozen"),
            Reason::Unlisted => t!(language, "explain-unlisted"),
            Reason::Young(age) => t!(language, "explain-young", age = span(language, *age)),
            Reason::NotCrawled(crawler) => t!(language, "explain-not-crawled", crawler = *crawler),
            Reason::NothingFound => t!(language, "explain-nothing"),
        }
    }

    fn timeline(&self, language: Language) -> Vec<Block> {
        let step = |at, text| Block::labelled(Tone::Dim.on(moment(language, at, self.zone)), text);
        let note = |text| Block::note(Tone::Plain, text);
        let mut blocks = Vec::new();
        if self.record.as_ref().is_none_or(|record| record.story.stored.published.is_none()) {
            blocks.push(match self.published {
                Some(at) => step(at, t!(language, "explain-published")),
                None => note(t!(language, "explain-undated")),
            });
        }
        if let Some(Recorded { story, progress, .. }) = &self.record {
            blocks.extend(story.timeline(language).into_iter().map(|one| step(one.at, one.text)));
            blocks.extend(progress.notes(language, self.zone));
        } else if self.site.is_some() {
            blocks.push(note(t!(language, "explain-unseen")));
            blocks.extend(self.channels.iter().map(|channel| self.presence(*channel, language)));
        } else {
            blocks.push(note(t!(language, "explain-no-site")));
        }
        let hosts: Vec<_> =
            self.referrers().iter().take(5).map(|from| format!("{} ({})", from.host, from.visits)).collect();
        if !hosts.is_empty() {
            blocks.push(note(t!(language, "explain-referrers", hosts = hosts.join(", "))));
        }
        if self.reason != Reason::Verdict
            && let Some(verdict) = self.verdict(language)
        {
            blocks.push(note(verdict));
        }
        if let Some(error) = &self.index_error {
            blocks.push(note(engines::words::error_words(error, language)));
        }
        blocks
    }

    /// Which of a channel's sources list the story now.
    fn presence(&self, channel: Channel, language: Language) -> Block {
        let named = |listed| {
            let sources = self.sources.iter().filter(|source| source.channel == channel && source.listed == listed);
            sources.map(|source| source.name.as_str()).collect::<Vec<_>>().join(", ")
        };
        let (listing, unread, name) = (named(Some(true)), named(None), channel_name(language, channel));
        if !listing.is_empty() {
            Block::note(Tone::Plain, t!(language, "explain-now-in", channel = name, sources = listing))
        } else if !unread.is_empty() {
            Block::note(Tone::Plain, t!(language, "explain-unread", channel = name, sources = unread))
        } else {
            Block::note(Tone::Warning, t!(language, "explain-not-in", channel = name))
        }
    }

    /// The watched crawlers, and Google News if a rule is meant for it alone.
    fn crawlers(&self) -> impl Iterator<Item = &'static str> {
        let other = self.findings.iter().filter_map(|finding| finding.agent).find(|name| !self.watched.contains(name));
        self.watched.iter().copied().chain(other)
    }

    /// A crawler's name, its verdict, and the finding behind that.
    fn crawler_row(&self, crawler: &str, language: Language) -> Vec<Cell> {
        let row = |tone, verdict, cause: Option<&Finding>| {
            let cause = cause.map(|finding| title(finding.fault, language)).unwrap_or_default();
            vec![crawler.to_owned().into(), Cell::toned(tone, verdict), cause.into()]
        };
        let worst = self
            .findings
            .iter()
            .find(|it| it.concerns(crawler) && !it.fault.is_about_markup() && it.fault != Fault::Challenged);
        let unchecked = self
            .findings
            .iter()
            .find(|it| matches!(it.fault, Fault::Challenged | Fault::LeavesSite | Fault::BeyondNewsmon));
        match worst.map(|finding| finding.fault.severity()) {
            Some(Severity::Error) => row(Tone::Bad, t!(language, "explain-shut-out"), worst),
            Some(Severity::Warning) => row(Tone::Warning, t!(language, "explain-hampered"), worst),
            _ if unchecked.is_some() => row(Tone::Dim, "?".into(), unchecked),
            _ => row(Tone::Good, t!(language, "explain-open"), None),
        }
    }
}
