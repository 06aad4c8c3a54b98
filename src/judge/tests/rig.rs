//! A site reduced to what the rules see of it, on a clock that never waits.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use crate::config::Alerts;
use crate::incident;
use crate::judge::{self, Polled, Profile, Round, Timing, Unmet, Watched, marks};
use crate::model::article::Article;
use crate::model::incident::{Incident, Kind, Ruling, Subject};
use crate::model::poll::{Answer, Failure};
use crate::model::stale::Bypass;
use crate::model::summary::{Certificate, Recent, SiteSummary};
use crate::model::{ArticleId, Channel, Key, SourceId, Span, Time};

pub struct Story {
    pub published: Time,
    pub desk: usize,
    /// Its category page lists it.
    pub chosen: bool,
    article: Option<Article>,
}

impl Story {
    fn belongs_on(&self, source: usize, categories: usize) -> bool {
        source >= categories || (self.desk == source && self.chosen)
    }
}

/// How one source behaves.
#[derive(Default)]
pub struct Outlet {
    pub frozen: Option<Time>,
    pub lag: Span,
    pub status: Option<u16>,
    pub response_time: Span,
    pub certificate_ends: Option<Time>,
    /// A request past the cache gets the present list.
    pub cache_to_blame: bool,
    /// How many such requests it has had.
    pub bypasses: usize,
    length: usize,
    /// The stories that it has listed, by position.
    shown: BTreeSet<usize>,
    /// The time up to which it has listed them.
    reached: Time,
}

/// One category per desk, then a feed, then a sitemap.
pub struct Rig {
    pub now: Time,
    pub interval: Span,
    pub alerts: Alerts,
    pub labelled: bool,
    /// Each category is named as its desk's label is.
    pub named: bool,
    /// The clock steps by this between a round's polls and its judging.
    pub step_within_round: Span,
    /// The stories that incidents have hit.
    pub hit: BTreeSet<ArticleId>,
    addresses: Vec<(String, Url)>,
    pub categories: usize,
    pub outlets: Vec<Outlet>,
    pub sources: Vec<Watched>,
    pub open: Vec<Incident>,
    stories: Vec<Story>,
    articles: BTreeMap<ArticleId, Article>,
    summary: SiteSummary,
}

impl Rig {
    /// Starts at a Monday's midnight.
    pub fn new(categories: usize, interval: Span) -> Self {
        let lengths = std::iter::repeat_n(20, categories).chain([50, 1000]);
        let source = |number| Watched {
            id: SourceId(number as i64),
            stale_after: None,
            summary: Default::default(),
            poll: None,
        };
        let address =
            |number: usize| (number.to_string(), format!("https://herald.example/s?code={number}").parse().unwrap());
        Self {
            now: "2026-06-01T00:00:00Z".parse().unwrap(),
            interval,
            alerts: Alerts::default(),
            labelled: true,
            named: false,
            step_within_round: Span::ZERO,
            hit: BTreeSet::new(),
            addresses: (0..categories + 2).map(address).collect(),
            categories,
            outlets: lengths.map(|length| Outlet { length, ..Outlet::default() }).collect(),
            sources: (0..categories + 2).map(source).collect(),
            open: Vec::new(),
            stories: Vec::new(),
            articles: BTreeMap::new(),
            summary: SiteSummary { pages_answer: 1, ..SiteSummary::default() },
        }
    }

    /// Stories must be added in order of time.
    pub fn publish(&mut self, desk: usize, published: Time) -> &mut Story {
        self.stories.push(Story { published, desk, chosen: true, article: None });
        self.stories.last_mut().unwrap()
    }

    /// The stories that the source lists for the first time, and whether some slipped past.
    fn newly_listed(&mut self, number: usize) -> (Vec<usize>, bool) {
        let outlet = &mut self.outlets[number];
        let until = outlet.frozen.unwrap_or(self.now - outlet.lag);
        let [from, to] = [outlet.reached.min(until), until]
            .map(|time| self.stories.partition_point(|story| story.published <= time));
        let belongs = |position: &usize| self.stories[*position].belongs_on(number, self.categories);
        let listed: Vec<_> = (from..to)
            .rev()
            .filter(belongs)
            .take(outlet.length)
            .filter(|position| outlet.shown.insert(*position))
            .collect();
        outlet.reached = until;
        let overflowed = listed.len() * 5 >= outlet.length * 4;
        (listed, overflowed)
    }

    /// The articles that the source would list if it were up to date.
    fn hidden(&self, number: usize) -> Vec<ArticleId> {
        let later = self.stories.iter().filter(|story| story.published > self.outlets[number].reached);
        let own = later.filter(|story| story.belongs_on(number, self.categories));
        own.filter_map(|story| Some(story.article.as_ref()?.id)).collect()
    }

    /// The stories that the source would list if it were up to date, and that nothing else has.
    fn unmet(&self, number: usize) -> Vec<Unmet> {
        let out = self.stories.iter().enumerate().rev().skip_while(|(_, story)| story.published > self.now);
        let own = out.filter(|(_, story)| story.belongs_on(number, self.categories)).take(self.outlets[number].length);
        let link = |(position, story): (usize, &Story)| Unmet {
            key: Key(position as i64),
            url: format!("/{position}"),
            title: None,
            published: Some(story.published),
            dated: None,
        };
        own.filter(|(_, story)| story.article.is_none()).map(link).collect()
    }

    fn meet(&mut self, position: usize) {
        let (id, story) = (ArticleId(self.articles.len() as i64 + 1), &mut self.stories[position]);
        let (published, first_seen) = (Some(story.published), self.now);
        let article =
            Article { id, url: format!("/{position}"), title: None, published, first_seen, ..Article::default() };
        let marks = self.labelled.then(|| marks::of_section(&story.desk.to_string())).into_iter().collect();
        self.summary.recent.push(Recent { id, first_seen, published, marks, ..Recent::default() });
        self.articles.insert(id, article.clone());
        story.article = Some(article);
    }

    /// Polls every source and lets an interval pass. Returns the incidents that opened, with their source.
    pub fn round(&mut self) -> Vec<(Kind, Option<usize>)> {
        let lists: Vec<_> = (0..self.outlets.len())
            .map(|number| self.outlets[number].status.is_none().then(|| self.newly_listed(number)))
            .collect();
        let listed = lists.iter().flatten().flat_map(|(listed, _)| listed);
        let arrivals: BTreeSet<_> =
            listed.copied().filter(|position| self.stories[*position].article.is_none()).collect();
        arrivals.iter().for_each(|position| self.meet(*position));
        for ((source, outlet), list) in self.sources.iter_mut().zip(&self.outlets).zip(lists) {
            let (listed, overflowed) = list.unwrap_or_default();
            source.poll = Some(Polled {
                at: self.now,
                failure: outlet.status.map(|status| Failure::Status(status, None)),
                answer: Some(Answer {
                    status: outlet.status.unwrap_or(200),
                    elapsed: outlet.response_time,
                    ..Answer::default()
                }),
                retry_after: None,
                certificate: outlet.certificate_ends.map(|ends| Certificate {
                    host: "a.example".into(),
                    starts: None,
                    ends,
                }),
                timing: Timing::of(&source.summary, self.now, self.interval),
                listed: listed.iter().filter_map(|position| self.stories[*position].article.clone()).collect(),
                overflowed,
                // Answering unasked spares judging the round twice.
                bypass: (!outlet.cache_to_blame).then_some(Bypass::Same),
                ..Polled::default()
            });
        }
        let channels = std::iter::repeat_n(Channel::Category, self.categories).chain([Channel::Feed, Channel::Sitemap]);
        let profiles = self.addresses.iter().zip(channels).map(|((name, url), channel)| Profile {
            channel,
            name: if self.named { name } else { "" },
            url,
            is_home: false,
        });
        let round = Round {
            now: self.now + self.step_within_round,
            profiles: &(0..).map(SourceId).zip(profiles).collect(),
            baseline: &[],
            zone: chrono_tz::UTC,
            interval: self.interval,
            alerts: self.alerts,
            open: &self.open,
            awaited: &self.articles,
            also_unreachable: &[],
            arrivals: arrivals.len(),
            withdrawn: &[],
        };
        if self.outlets.iter().any(|outlet| outlet.cache_to_blame) {
            for doubt in judge::judge(&mut self.summary.clone(), &mut self.sources.clone(), &round).doubts {
                let number = doubt.source.0 as usize;
                let (hidden, unmet) = (self.hidden(number), self.unmet(number));
                let poll = self.sources[number].poll.as_mut().unwrap();
                poll.bypass = Some(if hidden.is_empty() { Bypass::Same } else { Bypass::Newer(hidden.len() as u32) });
                (poll.hidden, poll.unmet) = (Some(hidden), Some(unmet));
                self.outlets[number].bypasses += 1;
            }
        }
        let verdicts = judge::judge(&mut self.summary, &mut self.sources, &round).verdicts;
        for verdict in verdicts.iter().filter(|verdict| verdict.kind == Kind::Stale) {
            if let Ruling::Wrong { stories, .. } = &verdict.ruling {
                self.hit.extend(stories);
            }
        }
        let before = self.open.len();
        let subject = |id| Some(Subject { id, channel: Channel::Category, url: String::new(), name: String::new() });
        incident::apply(&mut self.open, &verdicts, subject, false, self.now);
        let opened = self.open[before..].iter().map(Self::name).collect();
        self.open.retain(|incident| incident.resolved.is_none());
        self.now = self.now + self.interval;
        opened
    }

    pub fn name(incident: &Incident) -> (Kind, Option<usize>) {
        (incident.kind, incident.source_id().map(|id| id.0 as usize))
    }
}
