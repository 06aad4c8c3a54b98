//! A site reduced to its lists, run through the daemon's own history and rules on a clock that never waits.

use std::collections::{BTreeMap, BTreeSet};

use url::Url;

use crate::alerts::evidence::Evidence;
use crate::config::{Alerts, Site};
use crate::core::{
    self, Answer, Channel, FetchError, Incident, Kind, Ruling, SourceId, Span, StoryId, Subject, Time, Verdict,
};
use crate::freshness::evidence::{Bypass, FreshnessEvidence};
use crate::freshness::rules::bypass::{Bypassed, HiddenLinks, Unmet};
use crate::freshness::rules::inputs::Inputs;
use crate::freshness::rules::{self, baseline};
use crate::freshness::state::{Freshness, Output};
use crate::read::listing::{Format, Link, Listing};
use crate::sources::failure::Failure;
use crate::sources::poll::{Content, Poll};
use crate::sources::round::Round;
use crate::sources::state::{Certificate, PollState};
use crate::store::sites::RoundTimes;
use crate::stories::announcement::{Announcement, CmsSection};
use crate::stories::rows::Known;
use crate::stories::rules::outcome::{RecordStep, RoundNews, Stored, Work};
use crate::stories::rules::{Memory, OwnLists};
use crate::stories::state::{PageBlocks, StoriesState};
use crate::stories::story::Story;
use crate::urls::Key;
use crate::{alerts, sources, stories};

pub struct Written {
    pub published: Time,
    pub desk: usize,
    /// The other desks that list it.
    pub also: Vec<usize>,
    /// Its category page lists it.
    pub chosen: bool,
    /// No source lists it.
    pub is_kept_off: bool,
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
    length: usize,
    listing: Listing,
    /// The time up to which it has listed stories.
    reached: Time,
}

impl Outlet {
    fn new((channel, format, length): (Channel, Format, usize)) -> Self {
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
            length,
            listing: Listing::new(format),
            reached: Time::default(),
        }
    }

    fn poll(&self, position: usize, at: Time, has_changed: bool) -> Poll {
        if self.is_unreachable {
            return Poll::new(position, at, Err(Failure::Fetch(FetchError::new(core::Step::Timeout, "no answer"))));
        }
        let outcome = match self.status {
            Some(status) => Err(Failure::Status(status, None)),
            None => Ok(Content::of(has_changed.then_some(&self.listing))),
        };
        let cache = Vec::from_iter(self.copied().map(|made| ("Age".to_string(), (at - made).as_seconds().to_string())));
        let mut poll = Poll::new(position, at, outcome);
        poll.answer = Some(Answer {
            status: self.status.unwrap_or(200),
            elapsed: self.response_time,
            cache,
            ..Answer::default()
        });
        poll.certificate = self.certificate_ends.map(|ends| Certificate { host: self.host.into(), starts: None, ends });
        poll
    }

    /// When the copy was made that no request gets past.
    fn copied(&self) -> Option<Time> {
        self.frozen.filter(|_| self.stubborn_cache)
    }
}

fn address(path: &str) -> Url {
    format!("https://herald.example{path}").parse().unwrap()
}

fn story_address(position: usize) -> Url {
    address(&format!("/news/{}", 480_001 + position))
}

/// One category per desk, then a feed, then a sitemap.
pub struct Rig {
    pub now: Time,
    pub site: Site,
    /// The feed names each story's desk.
    pub labelled: bool,
    /// The CMS tells of each story and its desk, before each round.
    pub announces: bool,
    /// The clock steps by this between a round's polls and its judging.
    pub step_within_round: Span,
    pub outlets: Vec<Outlet>,
    pub states: Vec<Freshness>,
    pub open: Vec<Incident<Evidence>>,
    /// The stories that freezes have hit.
    pub hit: BTreeSet<StoryId>,
    stories: Vec<Written>,
    memory: Memory,
    arrived: BTreeMap<StoryId, Story>,
    rounds: RoundTimes,
    polls: Vec<PollState>,
    learned: StoriesState,
    blocks: Vec<PageBlocks>,
    output: Output,
}

impl Rig {
    /// Starts at a Monday's midnight.
    pub fn new(categories: usize, interval: Span) -> Self {
        let pages = std::iter::repeat_n((Channel::Category, Format::Page, 20), categories);
        let kinds = pages.chain([(Channel::Feed, Format::Feed, 50), (Channel::Sitemap, Format::Sitemap, 100)]);
        let outlets: Vec<_> = kinds.map(Outlet::new).collect();
        let paths: Vec<_> = (0..outlets.len()).map(|number| format!("/s?code={number}")).collect();
        let sources = outlets.iter().zip(&paths).map(|(outlet, path)| (outlet.channel, path.as_str()));
        Self {
            now: "2026-06-01T00:00:00Z".parse().unwrap(),
            site: Site { interval, alerts: Alerts::default(), ..Site::with_sources(sources) },
            labelled: true,
            announces: false,
            step_within_round: Span::ZERO,
            states: vec![Freshness::default(); outlets.len()],
            open: Vec::new(),
            hit: BTreeSet::new(),
            stories: Vec::new(),
            memory: Memory::default(),
            arrived: BTreeMap::new(),
            rounds: RoundTimes::default(),
            polls: vec![PollState::default(); outlets.len()],
            learned: StoriesState::default(),
            blocks: vec![PageBlocks::default(); outlets.len()],
            output: Output::default(),
            outlets,
        }
    }

    /// Names each category as its desk's label is.
    pub fn name_sections(&mut self) {
        for (number, source) in self.site.sources.iter_mut().enumerate() {
            source.name = number.to_string();
        }
    }

    /// Stories must be added in order of time.
    pub fn publish(&mut self, desk: usize, published: Time) -> &mut Written {
        self.stories.push(Written { published, desk, also: Vec::new(), chosen: true, is_kept_off: false });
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
            let url = (belongs && !story.is_kept_off).then(|| story_address(position))?;
            Some(Link {
                title: Some(format!("Written {position}")),
                published: (channel != Channel::Category).then_some(story.published),
                news: channel == Channel::Sitemap,
                labels: Vec::from_iter((self.labelled && channel == Channel::Feed).then(|| story.desk.to_string())),
                ..Link::new(url.to_string(), Key::of(&url))
            })
        };
        (from..to).rev().filter_map(link).take(length).collect()
    }

    fn announcements(&self) -> Vec<Announcement> {
        let Some(last) = self.rounds.last.filter(|_| self.announces) else { return Vec::new() };
        let [from, to] = [last, self.now].map(|time| self.stories.partition_point(|story| story.published <= time));
        let announce = |position: usize| Announcement {
            received: Some(self.now),
            title: Some(format!("Written {position}")),
            sections: vec![CmsSection { name: self.stories[position].desk.to_string(), url: None }],
            published: Some(self.stories[position].published),
            ..Announcement::of(story_address(position))
        };
        (from..to).map(announce).collect()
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

    /// What a request past the cache shows.
    fn ask_origin(&self, number: usize) -> Bypassed {
        let mut hidden = HiddenLinks::default();
        for Link { key, url, title, published, dated, .. } in self.links_by(number, self.now) {
            match self.memory.look_up(key).unwrap() {
                Some(Known::Story(id)) => hidden.known.push(id),
                _ => hidden.unmet.push(Unmet { key, url, title, published, dated }),
            }
        }
        let result = if hidden.known.is_empty() { Bypass::Same } else { Bypass::Newer(hidden.known.len() as u32) };
        Bypassed { result, hidden: Some(hidden) }
    }

    fn open_of<E>(&self, own: impl Fn(&Evidence) -> Option<E>) -> Vec<Incident<E>> {
        self.open.iter().filter_map(|incident| Some(incident.with_evidence(own(&incident.evidence)?))).collect()
    }

    fn judge_freshness(&mut self, round: &Round, news: &RoundNews) -> Vec<Verdict<FreshnessEvidence>> {
        // Answering unasked spares judging the round twice.
        let mut bypasses = BTreeMap::new();
        for (source, outlet) in round.sources.iter().zip(&self.outlets).filter(|(_, outlet)| !outlet.cache_to_blame) {
            let result = if outlet.copied().is_some() { Bypass::StillCached } else { Bypass::Same };
            bypasses.insert(source.id, Bypassed { result, hidden: None });
        }
        let open =
            self.open_of(|evidence| if let Evidence::Freshness(own) = evidence { Some(own.clone()) } else { None });
        let baseline = baseline::of_round(round, &OwnLists { site: &self.learned, pages: &self.blocks });
        let inputs = Inputs {
            round,
            stories: &self.learned,
            news,
            open: &open,
            baseline: &baseline,
            awaited: &self.arrived,
            bypasses: &BTreeMap::new(),
        };
        if self.outlets.iter().any(|outlet| outlet.cache_to_blame) {
            let trial = rules::judge(
                &Inputs { bypasses: &bypasses, ..inputs },
                &mut self.output.clone(),
                &mut self.states.clone(),
            );
            for request in trial.requests {
                let number = request.source.0 as usize;
                bypasses.insert(request.source, self.ask_origin(number));
                self.outlets[number].bypasses += 1;
            }
        }
        rules::judge(&Inputs { bypasses: &bypasses, ..inputs }, &mut self.output, &mut self.states).verdicts
    }

    /// Polls every source and lets an interval pass. Returns the incidents that opened, with their source.
    pub fn round(&mut self) -> Vec<(Kind, Option<usize>)> {
        let mut polls = Vec::new();
        for number in 0..self.outlets.len() {
            let has_changed = self.outlets[number].status.is_none() && self.refresh(number);
            polls.push(self.outlets[number].poll(number, self.now, has_changed));
        }
        let (site, ids) = (self.site.clone(), (0..polls.len() as i64).map(SourceId).collect::<Vec<_>>());
        let round = Round::new(&site, &[], &ids, &self.polls, &polls, self.rounds, self.now + self.step_within_round);
        let work = Work { announcements: &self.announcements(), ..Work::default() };
        let step = stories::rules::record(&round, work, &mut self.learned, &mut self.blocks, &self.memory);
        let RecordStep::Done(outcome) = step.unwrap() else { panic!("no page may be checked") };
        self.memory.apply(outcome.writes);
        self.arrived.extend(outcome.news.arrivals.iter().map(|story| (story.id, story.clone())));
        for (position, poll) in polls.iter().enumerate() {
            self.polls[position].note(poll, round.sources[position].timing, false, site.interval);
        }
        let open =
            self.open_of(|evidence| if let Evidence::Sources(own) = evidence { Some(own.clone()) } else { None });
        let of_sources = sources::rules::judge(&round, &mut self.polls, &open, &[]);
        let mut verdicts: Vec<Verdict<Evidence>> = of_sources.into_iter().map(Verdict::widen).collect();
        verdicts.extend(self.judge_freshness(&round, &outcome.news).into_iter().map(Verdict::widen));
        self.rounds = RoundTimes { first: Some(round.began()), last: Some(round.now) };
        for verdict in verdicts.iter().filter(|verdict| verdict.kind == Kind::Stale) {
            if let Ruling::Wrong { stories, .. } = &verdict.ruling {
                self.hit.extend(stories);
            }
        }
        let before = self.open.len();
        let subject = |id| Some(Subject { id, channel: Channel::Category, url: String::new(), name: String::new() });
        alerts::rules::apply(
            &mut self.open,
            &verdicts,
            subject,
            alerts::rules::Moment { now: self.now, interval: site.interval, is_outage: false },
        );
        let opened = self.open[before..].iter().map(Self::name).collect();
        self.open.retain(|incident| incident.resolved.is_none());
        self.now = self.now + site.interval;
        opened
    }

    pub fn name(incident: &Incident<Evidence>) -> (Kind, Option<usize>) {
        (incident.kind, incident.source_id().map(|id| id.0 as usize))
    }
}
