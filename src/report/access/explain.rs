//! One article on one screen: the likeliest reason, its timeline, and each crawler's verdict.

use chrono_tz::Tz;
use serde::Serialize;
use serde_json::json;
use url::Url;

use super::findings::{self, readable, title};
use crate::model::access::{Fault, Finding, Presence, Reason, Severity};
use crate::model::visit::Referrer;
use crate::model::{Channel, Language, Time};
use crate::report::article::Story;
use crate::report::phrases::channel_name;
use crate::report::terminal::{Align, Page, Screen, Tone};
use crate::report::words::{moment, span, t};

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
    /// What the database knows.
    pub story: Option<Story>,
    /// Without a `story`, what the sources show now.
    pub sources: Vec<Presence>,
    /// The sites that sent it readers, most first.
    pub referrers: Vec<Referrer>,
    /// Worst first.
    pub findings: Vec<Finding>,
    pub reason: Reason,
}

impl Explanation {
    /// The object of `export`, with the findings.
    pub fn json(&self) -> impl Serialize {
        let mut object = match &self.story {
            Some(story) => json!(story.record()),
            None => json!({
                "site": self.site, "url": self.url, "title": self.title, "baseline": false, "arrival": null,
                "published": self.published, "first_seen": null, "seen": {}, "crawled": {}, "first_search_visit": null,
                "listed_now": self.sources.iter().map(|source| {
                    json!({"channel": source.channel, "source": source.name, "listed": source.listed})
                }).collect::<Vec<_>>(),
            }),
        };
        object["referrers"] = json!(self.referrers);
        object["reason"] = self.reason_in_words(Language::En).into();
        object["findings"] = json!(self.findings.iter().map(|it| findings::record(it, None)).collect::<Vec<_>>());
        object
    }

    pub fn text(&self, language: Language, screen: Screen) -> String {
        let mut page = Page::new(screen);
        self.title.iter().for_each(|title| page.heading(title));
        page.line(0, [Tone::Dim.on(readable(self.url.as_str()))]);
        page.gap();
        page.item(0, Tone::Strong.on(t!(language, "explain-reason")), self.reason_in_words(language));
        self.write_timeline(&mut page, language);
        self.write_verdicts(&mut page, language);
        findings::write_groups(&mut page, &self.findings, language);
        page.finish()
    }

    fn reason_in_words(&self, language: Language) -> String {
        match &self.reason {
            Reason::Hindered(finding) => {
                let alike = self.findings.iter().filter(|other| other.fault == finding.fault);
                let crawlers: Vec<_> =
                    self.watched.iter().copied().filter(|name| alike.clone().any(|it| it.concerns(name))).collect();
                let cause = title(finding.fault, language);
                match finding.agent {
                    Some(_) => t!(language, "explain-hindered-some", cause = cause, crawlers = crawlers.join(", ")),
                    None => t!(language, "explain-hindered", cause = cause),
                }
            }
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
        if self.story.as_ref().is_none_or(|story| story.article.published.is_none()) {
            match self.published {
                Some(at) => page.item(2, when(at), t!(language, "explain-published")),
                None => page.paragraph(2, t!(language, "explain-undated")),
            }
        }
        match &self.story {
            Some(story) => story.timeline(language).iter().for_each(|step| page.item(2, when(step.at), &step.text)),
            None if self.site.is_some() => page.paragraph(2, t!(language, "explain-unseen")),
            None => page.paragraph(2, t!(language, "explain-no-site")),
        }
        for channel in &self.channels {
            let named = |listed| {
                let sources =
                    self.sources.iter().filter(|source| source.channel == *channel && source.listed == listed);
                sources.map(|source| source.name.as_str()).collect::<Vec<_>>().join(", ")
            };
            let (listing, unread, name) = (named(Some(true)), named(None), channel_name(language, *channel));
            let line = match &self.story {
                Some(story) if story.seen(*channel).is_some() => continue,
                Some(_) => Tone::Warning.on(t!(language, "explain-never-in", channel = name)),
                None if !listing.is_empty() => t!(language, "explain-now-in", channel = name, sources = listing).into(),
                None if !unread.is_empty() => t!(language, "explain-unread", channel = name, sources = unread).into(),
                None => Tone::Warning.on(t!(language, "explain-not-in", channel = name)),
            };
            page.paragraph(2, line);
        }
        let senders: Vec<_> =
            self.referrers.iter().take(5).map(|from| format!("{} ({})", from.host, from.visits)).collect();
        if !senders.is_empty() {
            page.paragraph(2, t!(language, "explain-referrers", hosts = senders.join(", ")));
        }
    }

    fn write_verdicts(&self, page: &mut Page, language: Language) {
        page.heading(t!(language, "explain-crawlers"));
        let row = |crawler: &&str| {
            let worst = self.findings.iter().find(|finding| finding.concerns(crawler)).map(|finding| finding.fault);
            let (verdict, cause) = match worst.map(|fault| (fault.severity(), title(fault, language))) {
                Some((Severity::Error, cause)) => (Tone::Bad.on(t!(language, "explain-shut-out")), cause),
                Some((Severity::Warning, cause)) => (Tone::Warning.on(t!(language, "explain-hampered")), cause),
                _ if self.findings.iter().any(|finding| finding.fault == Fault::LeavesSite) => {
                    (Tone::Dim.on("?"), title(Fault::LeavesSite, language))
                }
                _ => (Tone::Good.on(t!(language, "explain-open")), String::new()),
            };
            vec![crawler.into(), verdict, cause.into()]
        };
        page.table(2, &[const { (String::new(), Align::Left) }; 3], self.watched.iter().map(row));
    }
}
