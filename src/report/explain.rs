//! One article on one screen: the likeliest reason, its timeline, and each crawler's verdict.

use chrono_tz::Tz;
use serde::Serialize;
use serde_json::json;
use url::Url;

use super::article::Story;
use super::progress::Progress;
use crate::audit::finding::Finding;
use crate::audit::rules::reason::{Presence, Reason};
use crate::audit::words::findings::{self, title};
use crate::core::fault::{Fault, Severity};
use crate::core::{Channel, Language, Time};
use crate::document::address::readable_url;
use crate::document::phrases::channel_name;
use crate::document::terminal::{Align, Page, Piece, Screen, Tone};
use crate::document::words::{moment, span, t};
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
    pub zone: Tz,
    /// Those that the site has sources in.
    pub channels: Vec<Channel>,
    pub watched: Vec<&'static str>,
    pub section: Option<String>,
    pub author: Option<String>,
    pub record: Option<Recorded>,
    pub index: Option<IndexStatus>,
    /// Why Google could not be asked.
    pub index_error: Option<EngineError>,
    /// Without a `record`, what the sources show now.
    pub sources: Vec<Presence>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub reason: Reason,
}

/// What the database knows of a story.
pub struct Recorded {
    pub story: Story,
    pub progress: Progress,
    /// The sites that sent it readers, most first.
    pub referrers: Vec<Referrer>,
}

impl Explanation {
    /// The object of `export`, with the findings.
    pub fn json(&self) -> impl Serialize {
        let mut object = match &self.record {
            Some(record) => json!(record.story.record()),
            None => json!({
                "site": self.site, "url": self.url, "title": self.title, "baseline": false, "arrival": null,
                "published": self.published, "first_seen": null, "seen": {}, "crawled": {}, "first_search_visit": null,
                "indexnow": null,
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
        object["findings"] = json!(self.findings.iter().map(|it| findings::record(it, None)).collect::<Vec<_>>());
        object
    }

    pub fn text(&self, language: Language, screen: Screen) -> String {
        let mut page = Page::new(screen);
        self.title.iter().for_each(|title| page.heading(title));
        page.line(0, [Tone::Dim.on(readable_url(self.url.as_str()))]);
        page.gap();
        page.item(0, Tone::Strong.on(t!(language, "explain-reason")), self.reason_in_words(language));
        self.write_timeline(&mut page, language);
        self.write_verdicts(&mut page, language);
        findings::write_groups(&mut page, &self.findings, language);
        page.finish()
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
            Reason::Verdict => self.verdict(language).unwrap_or_default(),
            Reason::Indexed => t!(language, "explain-indexed"),
            Reason::Crawled(crawler) => t!(language, "explain-crawled", crawler = *crawler),
            Reason::Frozen(sources) => t!(language, "explain-frozen", sources = sources.join(", ")),
            Reason::Unlisted => t!(language, "explain-unlisted"),
            Reason::Young(age) => t!(language, "explain-young", age = span(language, *age)),
            Reason::NotCrawled(crawler) => t!(language, "explain-not-crawled", crawler = *crawler),
            Reason::NothingFound => t!(language, "explain-nothing"),
        }
    }

    fn write_timeline(&self, page: &mut Page, language: Language) {
        page.heading(t!(language, "explain-timeline"));
        let when = |at| Tone::Dim.on(moment(language, at, self.zone));
        if self.record.as_ref().is_none_or(|record| record.story.article.published.is_none()) {
            match self.published {
                Some(at) => page.item(2, when(at), t!(language, "explain-published")),
                None => page.paragraph(2, t!(language, "explain-undated")),
            }
        }
        match &self.record {
            Some(Recorded { story, progress, .. }) => {
                story.timeline(language).iter().for_each(|step| page.item(2, when(step.at), &step.text));
                progress
                    .notes(language, self.zone)
                    .into_iter()
                    .for_each(|(tone, note)| page.paragraph(2, tone.on(note)));
            }
            None if self.site.is_some() => self.write_presence(page, language),
            None => page.paragraph(2, t!(language, "explain-no-site")),
        }
        let senders: Vec<_> =
            self.referrers().iter().take(5).map(|from| format!("{} ({})", from.host, from.visits)).collect();
        if !senders.is_empty() {
            page.paragraph(2, t!(language, "explain-referrers", hosts = senders.join(", ")));
        }
        let verdict = self.verdict(language).filter(|_| self.reason != Reason::Verdict);
        let error = self.index_error.as_ref().map(|error| engines::words::error_words(error, language));
        verdict.into_iter().chain(error).for_each(|line| page.paragraph(2, line));
    }

    fn write_presence(&self, page: &mut Page, language: Language) {
        page.paragraph(2, t!(language, "explain-unseen"));
        for channel in &self.channels {
            let named = |listed| {
                let sources =
                    self.sources.iter().filter(|source| source.channel == *channel && source.listed == listed);
                sources.map(|source| source.name.as_str()).collect::<Vec<_>>().join(", ")
            };
            let (listing, unread, name) = (named(Some(true)), named(None), channel_name(language, *channel));
            let line: Piece = if !listing.is_empty() {
                t!(language, "explain-now-in", channel = name, sources = listing).into()
            } else if !unread.is_empty() {
                t!(language, "explain-unread", channel = name, sources = unread).into()
            } else {
                Tone::Warning.on(t!(language, "explain-not-in", channel = name))
            };
            page.paragraph(2, line);
        }
    }

    /// The watched ones, and Google News if a rule is meant for it alone.
    fn crawlers(&self) -> impl Iterator<Item = &'static str> {
        let other = self.findings.iter().filter_map(|finding| finding.agent).find(|name| !self.watched.contains(name));
        self.watched.iter().copied().chain(other)
    }

    fn write_verdicts(&self, page: &mut Page, language: Language) {
        page.heading(t!(language, "explain-crawlers"));
        let row = |crawler: &str| {
            let worst = self
                .findings
                .iter()
                .find(|it| it.concerns(crawler) && !it.fault.is_about_markup())
                .map(|finding| finding.fault);
            let (verdict, cause) = match worst.map(|fault| (fault.severity(), title(fault, language))) {
                Some((Severity::Error, cause)) => (Tone::Bad.on(t!(language, "explain-shut-out")), cause),
                Some((Severity::Warning, cause)) => (Tone::Warning.on(t!(language, "explain-hampered")), cause),
                _ => match self.findings.iter().find(|it| matches!(it.fault, Fault::LeavesSite | Fault::BeyondNewsmon))
                {
                    Some(unchecked) => (Tone::Dim.on("?"), title(unchecked.fault, language)),
                    None => (Tone::Good.on(t!(language, "explain-open")), String::new()),
                },
            };
            vec![crawler.into(), verdict, cause.into()]
        };
        page.table(2, &[const { (String::new(), Align::Left) }; 3], self.crawlers().map(row));
    }
}
