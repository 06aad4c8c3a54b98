//! A site reduced to its lists, run through the daemon's own history and rules on a clock that never waits.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use crate::config::Alerts;
use crate::core::answer::Answer;
use crate::core::incident::{Incident, Ruling, Subject};
use crate::core::response::{self, FetchError};
use crate::core::{ArticleId, Channel, Kind, SourceId, Span, Time};
use crate::freshness::evidence::Bypass;
use crate::freshness::rules::{self, OwnList, Polled, Profile, Round, Timing, Unmet, Watched, baseline};
use crate::monitor::summary::SiteSummary;
use crate::read::listing::{Format, Link, Listing};
use crate::sources::failure::Failure;
use crate::sources::state::Certificate;
use crate::stories::article::Article;
use crate::stories::rows::Known;
use crate::stories::rules::{Document, Memory, Step, Stored};
use crate::urls::Key;
use crate::{alerts, stories};

pub struct Story {
    pub published: Time,
    pub desk: usize,
    /// The other desks that list it.
    pub also: Vec<usize>,
    /// Its category page lists it.
    pub chosen: bool,
}

/// How one source behaves.
pub struct Outlet {
    pub frozen: Option<Time>,
    pub lag: Span,
    pub status: Option<u16>,
    pub response_time: Span,
    pub certificate_ends: Option<Time>,
    pub host: &'static str,
    pub is_unreachable: bool,
    /// A request past the cache gets the present list.
    pub cache_to_blame: bool,
    /// While it is frozen, a cache gives its copy's age, and answers even such a request.
    pub stubborn_cache: bool,
    /// How many such requests it has had.
    pub bypasses: usize,
    channel: Channel,
    name: String,
    url: Url,
    length: usize,
    listing: Listing,
    /// The time up to which it has listed stories.
    reached: Time,
}

impl Outlet {
    fn new(number: usize, (channel, format, length): (Channel, Format, usize)) -> Self {
        Self {
            frozen: None,
            lag: Span::ZERO,
            status: None,
            response_time: Span::ZERO,
            certificate_ends: None,
            host: "a.example",
            is_unreachable: false,
            cache_to_blame: false,
            stubborn_cache: false,
            bypasses: 0,
            channel,
            name: number.to_string(),
            url: address(&format!("/s?code={number}")),
            length,
            listing: Listing::new(format),
            reached: Time::default(),
        }
    }

    fn poll(&self, at: Time, timing: Timing) -> Polled {
        if self.is_unreachable {
            let failure = Some(Failure::Fetch(FetchError::new(response::Step::Timeout, "no answer")));
            return Polled { at, failure, timing, ..Polled::default() };
        }
        let copied = self.frozen.filter(|_| self.stubborn_cache);
        let cache = copied.iter().map(|made| ("Age".to_string(), (at - *made).as_seconds().to_string())).collect();
        let answer =
            Answer { status: self.status.unwrap_or(200), elapsed: self.response_time, cache, ..Answer::default() };
        let bypass = if copied.is_some() { Bypass::StillCached } else { Bypass::Same };
        Polled {
            at,
            failure: self.status.map(|status| Failure::Status(status, None)),
            answer: Some(answer),
            certificate: self.certificate_ends.map(|ends| Certificate { host: self.host.into(), starts: None, ends }),
            timing,
            // Answering unasked spares judging the round twice.
            bypass: (!self.cache_to_blame).then_some(bypass),
            ..Polled::default()
        }
    }
}

fn address(path: &str) -> Url {
    format!("https://herald.example{path}").parse().unwrap()
}

/// One category per desk, then a feed, then a sitemap.
pub struct Rig {
    pub now: Time,
    pub zone: chrono_tz::Tz,
    pub interval: Span,
    pub alerts: Alerts,
    /// The feed names each story's desk.
    pub labelled: bool,
    /// Each category is named as its desk's label is.
    pub named: bool,
    /// The clock steps by this between a round's polls and its judging.
    pub step_within_round: Span,
    pub outlets: Vec<Outlet>,
    pub sources: Vec<Watched>,
    pub open: Vec<Incident>,
    /// The stories that freezes have hit.
    pub hit: BTreeSet<ArticleId>,
    home: Url,
    stories: Vec<Story>,
    memory: Memory,
    articles: BTreeMap<ArticleId, Article>,
    summary: SiteSummary,
}

impl Rig {
    /// Starts at a Monday's midnight.
    pub fn new(categories: usize, interval: Span) -> Self {
        let pages = std::iter::repeat_n((Channel::Category, Format::Page, 20), categories);
        let kinds = pages.chain([(Channel::Feed, Format::Feed, 50), (Channel::Sitemap, Format::Sitemap, 100)]);
        let source = |id| Watched { id: SourceId(id), stale_after: None, summary: Default::default(), poll: None };
        Self {
            now: "2026-06-01T00:00:00Z".parse().unwrap(),
            zone: chrono_tz::UTC,
            interval,
            alerts: Alerts::default(),
            labelled: true,
            named: false,
            step_within_round: Span::ZERO,
            outlets: kinds.enumerate().map(|(number, kind)| Outlet::new(number, kind)).collect(),
            sources: (0..categories as i64 + 2).map(source).collect(),
            open: Vec::new(),
            hit: BTreeSet::new(),
            home: address("/"),
            stories: Vec::new(),
            memory: Memory::default(),
            articles: BTreeMap::new(),
            summary: SiteSummary::default(),
        }
    }

    /// Stories must be added in order of time.
    pub fn publish(&mut self, desk: usize, published: Time) -> &mut Story {
        self.stories.push(Story { published, desk, also: Vec::new(), chosen: true });
        self.stories.last_mut().unwrap()
    }

    /// The links that the source would add to its list by `until`, newest first.
    fn links_by(&self, number: usize, until: Time) -> Vec<Link> {
        let Outlet { channel, length, reached, .. } = self.outlets[number];
        let [from, to] = [reached, until].map(|time| self.stories.partition_point(|story| story.published <= time));
        let link = |position: usize| {
            let story = &self.stories[position];
            let belongs = channel != Channel::Category
                || ((story.desk == number || story.also.contains(&number)) && story.chosen);
            let url = belongs.then(|| address(&format!("/news/{}", 480_001 + position)))?;
            Some(Link {
                title: Some(format!("Story {position}")),
                published: (channel != Channel::Category).then_some(story.published),
                news: channel == Channel::Sitemap,
                labels: Vec::from_iter((self.labelled && channel == Channel::Feed).then(|| story.desk.to_string())),
                ..Link::new(url.to_string(), Key::of(&url))
            })
        };
        (from..to).rev().filter_map(link).take(length).collect()
    }

    /// Brings a source's list up to its time. Returns whether there is anything to read.
    fn refresh(&mut self, number: usize) -> bool {
        let until = self.outlets[number].frozen.unwrap_or(self.now - self.outlets[number].lag);
        let links = self.links_by(number, until);
        let (changed, outlet) = (!links.is_empty(), &mut self.outlets[number]);
        outlet.listing.links.splice(0..0, links);
        outlet.listing.links.truncate(outlet.length);
        outlet.reached = outlet.reached.max(until);
        changed
    }

    /// Returns how many articles are new, and those that were withdrawn.
    fn record_history(&mut self, changed: &[bool]) -> (usize, Vec<ArticleId>) {
        let source = |number: usize| {
            let Outlet { channel, url, listing, .. } = &self.outlets[number];
            stories::rules::Source {
                id: SourceId(number as i64),
                channel: *channel,
                url,
                is_selected: false,
                documents: Vec::from_iter(changed[number].then_some(Document { child: None, archive: false, listing })),
            }
        };
        let round = stories::rules::Round {
            now: self.now,
            zone: self.zone,
            home: &self.home,
            interval: self.interval,
            may_visit: &|_| false,
            sources: (0..self.outlets.len()).map(source).collect(),
            checks: &[],
            may_check: false,
        };
        let step = stories::rules::record(&round, &mut self.summary, &mut self.sources, &self.memory).unwrap();
        let Step::Done(mut outcome) = step else { panic!("no page may be checked") };
        self.memory.apply(std::mem::take(&mut outcome.writes));
        self.articles.extend(outcome.arrivals.iter().map(|article| (article.id, article.clone())));
        (outcome.arrivals.len(), outcome.withdrawn)
    }

    /// What a request past the cache shows: the known articles and the unknown ones that the list lacks.
    fn ask_origin(&self, number: usize) -> (Vec<ArticleId>, Vec<Unmet>) {
        let (mut hidden, mut unmet) = (Vec::new(), Vec::new());
        for Link { key, url, title, published, dated, .. } in self.links_by(number, self.now) {
            match self.memory.look_up(key).unwrap() {
                Some(Known::Article(id)) => hidden.push(id),
                _ => unmet.push(Unmet { key, url, title, published, dated }),
            }
        }
        (hidden, unmet)
    }

    fn own_lists(&self) -> Vec<OwnList<'_>> {
        let list = |number: usize| {
            let (source, listing) = (&self.sources[number], &self.outlets[number].listing);
            let (keys, own) = stories::rules::keys_and_own(&self.summary, &source.summary, listing);
            OwnList { source: source.id, listing, keys, own }
        };
        (0..self.outlets.len()).map(list).collect()
    }

    /// Polls every source and lets an interval pass. Returns the incidents that opened, with their source.
    pub fn round(&mut self) -> Vec<(Kind, Option<usize>)> {
        let changed: Vec<_> = (0..self.outlets.len())
            .map(|number| self.outlets[number].status.is_none() && self.refresh(number))
            .collect();
        for (source, outlet) in self.sources.iter_mut().zip(&self.outlets) {
            source.poll = Some(outlet.poll(self.now, Timing::of(&source.summary, self.now, self.interval)));
        }
        let (arrivals, withdrawn) = self.record_history(&changed);
        let lists = if self.summary.first_round.is_none() { self.own_lists() } else { Vec::new() };
        let baseline = baseline(&lists, self.now);
        let profiles = self.outlets.iter().map(|Outlet { channel, name, url, .. }| Profile {
            channel: *channel,
            name: if self.named { name } else { "" },
            url,
            is_home: false,
        });
        let round = Round {
            now: self.now + self.step_within_round,
            profiles: &(0..).map(SourceId).zip(profiles).collect(),
            baseline: &baseline,
            zone: self.zone,
            interval: self.interval,
            alerts: self.alerts,
            open: &self.open,
            awaited: &self.articles,
            also_unreachable: &[],
            arrivals,
            withdrawn: &withdrawn,
        };
        let mut asked = Vec::new();
        if self.outlets.iter().any(|outlet| outlet.cache_to_blame) {
            for doubt in rules::judge(&mut self.summary.clone(), &mut self.sources.clone(), &round).doubts {
                let number = doubt.source.0 as usize;
                let (hidden, unmet) = self.ask_origin(number);
                let poll = self.sources[number].poll.as_mut().unwrap();
                poll.bypass = Some(if hidden.is_empty() { Bypass::Same } else { Bypass::Newer(hidden.len() as u32) });
                (poll.hidden, poll.unmet) = (Some(hidden), Some(unmet));
                asked.push(number);
            }
        }
        let verdicts = rules::judge(&mut self.summary, &mut self.sources, &round).verdicts;
        asked.into_iter().for_each(|number| self.outlets[number].bypasses += 1);
        for verdict in verdicts.iter().filter(|verdict| verdict.kind == Kind::Stale) {
            if let Ruling::Wrong { stories, .. } = &verdict.ruling {
                self.hit.extend(stories);
            }
        }
        let before = self.open.len();
        let subject = |id| Some(Subject { id, channel: Channel::Category, url: String::new(), name: String::new() });
        alerts::rules::apply(&mut self.open, &verdicts, subject, false, self.now);
        let opened = self.open[before..].iter().map(Self::name).collect();
        self.open.retain(|incident| incident.resolved.is_none());
        self.now = self.now + self.interval;
        opened
    }

    pub fn name(incident: &Incident) -> (Kind, Option<usize>) {
        (incident.kind, incident.source_id().map(|id| id.0 as usize))
    }
}
