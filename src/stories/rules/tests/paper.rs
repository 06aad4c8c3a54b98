//! A site whose documents and pages a test writes.

use std::collections::BTreeMap;

use url::Url;

use crate::config::Site;
use crate::core::{Channel, Redirect, SourceId, Span, Time};
use crate::read::access::PageAccess;
use crate::read::listing::{Format, Link, LinkBlock, Listing};
use crate::read::story_page::{PageKind, StoryPage};
use crate::sources::poll::{Content, Poll};
use crate::sources::round::Round;
use crate::sources::state::PollState;
use crate::store::sites::RoundTimes;
use crate::stories::pages::{PageCheck, Target};
use crate::stories::rows::Known;
use crate::stories::rules;
use crate::stories::rules::memory::Memory;
use crate::stories::rules::outcome::{RecordStep, RoundNews, Stored, Work};
use crate::stories::state::{PageBlocks, StoriesState};
use crate::stories::story::{Arrival, Story};
use crate::urls::Key;

pub const CITY: usize = 0;
pub const SPORT: usize = 1;
pub const ARTS: usize = 2;
pub const FEED: usize = 3;
pub const SITEMAP: usize = 4;
const PATHS: [&str; 5] = ["/city", "/sport", "/arts", "/feed", "/sitemap.xml"];
const CHANNELS: [Channel; 5] =
    [Channel::Category, Channel::Category, Channel::Category, Channel::Feed, Channel::Sitemap];

pub enum Answer {
    Page(Box<StoryPage>),
    Moved(u16, String),
}

pub struct Paper {
    pub now: Time,
    pub memory: Memory,
    pub site: StoriesState,
    pub rounds: RoundTimes,
    polls: Vec<PollState>,
    blocks: Vec<PageBlocks>,
    news: RoundNews,
    pub documents: Vec<Listing>,
    /// By path. Any other page is not found.
    pub pages: BTreeMap<String, Answer>,
    pub requests: usize,
}

pub fn url(path: &str) -> Url {
    Url::parse("https://herald.example/").unwrap().join(path).unwrap()
}

pub fn link(path: &str, title: &str, published: Option<Time>) -> Link {
    let title = (!title.is_empty()).then(|| title.into());
    Link { title, published, ..Link::new(url(path).into(), Key::of(&url(path))) }
}

/// A word that no other number gives.
pub fn word(number: usize) -> String {
    number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'k')).collect()
}

/// A numbered story's link, as a page has it.
pub fn story(number: usize) -> Link {
    link(
        &format!("/news/all-about-{}-{}", word(number), 480_001 + number),
        &format!("All about {}", word(number)),
        None,
    )
}

impl Paper {
    pub fn new() -> Self {
        let formats = [Format::Page, Format::Page, Format::Page, Format::Feed, Format::Sitemap];
        Self {
            now: "2026-03-03T01:00:00Z".parse().unwrap(),
            memory: Memory::default(),
            site: StoriesState::default(),
            rounds: RoundTimes::default(),
            polls: vec![PollState::default(); 5],
            blocks: vec![PageBlocks::default(); 5],
            news: RoundNews::default(),
            documents: formats.map(Listing::new).into(),
            pages: BTreeMap::new(),
            requests: 0,
        }
    }

    /// Past its first round, in which it listed nothing.
    pub fn watched() -> Self {
        let mut paper = Self::new();
        paper.poll();
        paper
    }

    /// A moment between the last poll and the next.
    pub fn lately(&self) -> Time {
        self.now - Span::seconds(173)
    }

    pub fn list(&mut self, source: usize, links: impl IntoIterator<Item = Link>) {
        self.documents[source].links = links.into_iter().collect();
        self.documents[source].blocks.clear();
    }

    pub fn prepend(&mut self, source: usize, link: Link) {
        self.documents[source].links.insert(0, link);
    }

    /// A page of unmarked blocks, each with these stories.
    pub fn lay_out(&mut self, source: usize, blocks: &[(u64, Vec<usize>)]) {
        let mut numbers: Vec<_> = blocks.iter().flat_map(|(_, numbers)| numbers.clone()).collect();
        numbers.sort_unstable();
        numbers.dedup();
        self.list(source, numbers.iter().copied().map(story));
        let position = |number| numbers.binary_search(number).unwrap();
        self.documents[source].blocks = (blocks.iter())
            .map(|(place, numbers)| LinkBlock {
                place: *place,
                links: numbers.iter().map(position).collect(),
                ..LinkBlock::default()
            })
            .collect();
    }

    pub fn page(&mut self, link: &Link, kind: PageKind, published: Option<Time>) -> &mut StoryPage {
        let address = url(&link.url);
        let title = link.title.as_ref().map(|title| format!("{title} | Herald"));
        let page = StoryPage { title, kind, published, canonical: Some(address.clone()), ..StoryPage::default() };
        self.pages.insert(address.path().into(), Answer::Page(Box::new(page)));
        let Some(Answer::Page(page)) = self.pages.get_mut(address.path()) else { unreachable!() };
        page
    }

    fn check(&self, target: Target) -> PageCheck {
        let mut check = PageCheck::unanswered(target, None);
        let mut answer = self.pages.get(check.target.url.path());
        if let Some(Answer::Moved(status, to)) = answer {
            check.redirects.push(Redirect { status: *status, to: url(to) });
            answer = self.pages.get(url(to).path());
        }
        if let Some(Answer::Page(page)) = answer {
            check.page = (**page).clone();
        }
        check.access = Some(PageAccess { status: if answer.is_some() { 200 } else { 404 }, ..PageAccess::default() });
        check
    }

    /// Reads every document, and lets five minutes pass.
    pub fn poll(&mut self) {
        let mut config = Site::with_sources(CHANNELS.into_iter().zip(PATHS));
        config.timezone = chrono_tz::Asia::Seoul;
        config.interval = Span::minutes(5);
        let poll = |(position, listing)| Poll::new(position, self.now, Ok(Content::of(Some(listing))));
        let polls: Vec<_> = self.documents.iter().enumerate().map(poll).collect();
        let round =
            Round::new(&config, &[], &[0, 1, 2, 3, 4].map(SourceId), &self.polls, &polls, self.rounds, self.now);
        let mut done = Vec::new();
        loop {
            let (mut site, mut blocks) = (self.site.clone(), self.blocks.clone());
            let work = Work { checks: &done, may_ask: done.is_empty(), ..Work::default() };
            match rules::record(&round, work, &mut site, &mut blocks, &self.memory).unwrap() {
                RecordStep::Check(targets) => done = targets.into_iter().map(|target| self.check(target)).collect(),
                RecordStep::Done(outcome) => {
                    self.memory.apply(outcome.writes);
                    (self.site, self.blocks, self.news) = (site, blocks, outcome.news);
                    break;
                }
            }
        }
        self.requests += done.len();
        self.rounds = RoundTimes { first: Some(round.began()), last: Some(self.now) };
        for (position, poll) in polls.iter().enumerate() {
            self.polls[position].note(poll, round.sources[position].timing, false, config.interval);
        }
        if self.site.is_under_review() {
            let round = Round::new(&config, &[], &round.source_ids(), &self.polls, &[], self.rounds, self.now);
            let work = Work { review: true, ..Work::default() };
            let step = rules::record(&round, work, &mut self.site, &mut self.blocks, &self.memory).unwrap();
            let RecordStep::Done(outcome) = step else { panic!("the review asked for pages") };
            self.memory.apply(outcome.writes);
        }
        self.now = self.now + Span::minutes(5);
    }

    pub fn stories(&self) -> Vec<&Story> {
        self.memory.stories().filter(|story| story.arrival.is_story()).collect()
    }

    pub fn count(&self, arrival: Arrival) -> usize {
        self.memory.stories().filter(|story| story.arrival == arrival).count()
    }

    pub fn story(&self, link: &Link) -> &Story {
        let Some(Known::Story(id)) = self.memory.look_up(link.key).unwrap() else {
            panic!("{} is not stored", link.url)
        };
        self.memory.story(id).unwrap()
    }

    /// How many new stories the last poll found in the source's own list.
    pub fn fresh(&self, source: usize) -> usize {
        self.news.listed_by(SourceId(source as i64)).len()
    }
}
