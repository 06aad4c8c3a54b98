use super::story;
use crate::audit::evidence::{AuditEvidence, Blocked, Headline};
use crate::audit::finding::Proof;
use crate::audit::record::{CheckedStory, CountedIn, PageRecord};
use crate::audit::rules::AccessInputs;
use crate::audit::rules::blocked::{judge, remember};
use crate::audit::rules::findings::{Role, of_directives};
use crate::audit::state::{AccessSummary, RobotsRead};
use crate::audit::words::diagnose_blocked;
use crate::config::Site;
use crate::core::{Answer, Channel, Fault, Incident, IncidentId, Kind, Ruling, SourceId, Span, Subject, Time, Verdict};
use crate::document::Audience;
use crate::read::access::PageAccess;
use crate::read::robots::RobotsAnswer;
use crate::read::testing::{crawler, response, url};
use crate::read::{Document, Parsed};
use crate::sources::failure::Failure;
use crate::sources::poll::{Content, Poll};
use crate::sources::round::Round;
use crate::sources::state::PollState;
use crate::store::sites::RoundTimes;

const NOINDEX: &str = "<meta name=robots content=noindex>";
const POLITICS: Option<SourceId> = Some(SourceId(0));
const FEED: Option<SourceId> = Some(SourceId(1));

/// A site with a category and a feed, whose incidents follow the verdicts.
struct Desk {
    summary: AccessSummary,
    open: Vec<Incident<AuditEvidence>>,
    now: Time,
    robots: (u16, &'static str),
    answers: [PageAccess; 2],
    /// How many rounds opened something.
    mails: usize,
    /// Newest first.
    stories: Vec<CheckedStory>,
}

fn page(status: u16, html: &str) -> PageAccess {
    let response = response(status, html);
    Parsed::of(Document::of(&response, chrono_tz::UTC)).access(&response)
}

impl Desk {
    fn new() -> Self {
        let mut desk = Self {
            summary: AccessSummary::default(),
            open: Vec::new(),
            now: "2026-03-03T01:00:00Z".parse().unwrap(),
            robots: (200, "User-agent: *\nDisallow: /admin/"),
            answers: [page(200, ""), page(200, "")],
            mails: 0,
            stories: Vec::new(),
        };
        desk.round(&[]);
        desk
    }

    /// One round, with a new story for each of `pages`.
    fn round(&mut self, pages: &[&str]) {
        self.now = self.now + Span::minutes(5);
        let mut site = Site::with_sources([(Channel::Category, "/politics"), (Channel::Feed, "/rss.xml")]);
        for source in &mut site.sources {
            source.url = url(source.url.path());
        }
        let file = url("/robots.txt");
        let answer = RobotsAnswer::of(&Ok(response(self.robots.0, self.robots.1)));
        let due = self.summary.is_due(&file, Span::minutes(5), self.now);
        let watched = ["Googlebot", "Yeti", "Daum"].map(crawler);
        let mut stories = Vec::new();
        for html in pages {
            let found = of_directives(&url("/news"), &page(200, html), Role::Story, &watched, self.now);
            let story = story(self.stories.len() as i64, found, self.now);
            stories.push(Headline::new(story.id, story.url.clone(), None, self.now));
            self.stories.insert(0, story);
        }
        let poll = |(position, page): (usize, &PageAccess)| {
            let mut content = Content::of(None);
            content.rendered = (page.is_success() && page.login.is_none()).then_some(page.scripted);
            let outcome = if page.status < 400 { Ok(content) } else { Err(Failure::Status(page.status, None)) };
            let mut poll = Poll::new(position, self.now, outcome);
            poll.answer = Some(Answer { status: page.status, ..Answer::default() });
            poll.access = (page.status != 304).then(|| page.clone());
            poll
        };
        let polls: Vec<_> = self.answers.iter().enumerate().map(poll).collect();
        let (ids, states) = ([SourceId(0), SourceId(1)], [PollState::default(), PollState::default()]);
        let round = AccessInputs {
            round: &Round::new(&site, &watched, &ids, &states, &polls, RoundTimes::default(), self.now),
            robots: &Vec::from_iter(due.then_some(RobotsRead { url: file, answer })),
            stories,
            open: &self.open,
        };
        remember(&mut self.summary, &round, self.now);
        let verdicts = judge(&mut self.summary, &round, &self.stories, self.now);
        self.summary = rmp_serde::from_slice(&rmp_serde::to_vec_named(&self.summary).unwrap()).unwrap();
        self.follow(verdicts);
    }

    fn follow(&mut self, verdicts: Vec<Verdict<AuditEvidence>>) {
        let mut opened = false;
        for Verdict { source, kind, ruling } in verdicts.into_iter().filter(|it| it.ruling != Ruling::Turning) {
            let before = self.open.len();
            self.open.retain(|incident| (incident.source_id(), incident.kind) != (source, kind));
            let Ruling::Wrong { since, evidence, stories } = ruling else {
                let told =
                    self.stories.iter_mut().flat_map(|story| &mut story.told).filter(|_| self.open.len() < before);
                told.filter(|told| told.by_source == source.is_some())
                    .for_each(|told| told.resolved = told.resolved.or(Some(self.now)));
                continue;
            };
            for story in self.stories.iter_mut().filter(|story| stories.contains(&story.id)) {
                story.told = vec![CountedIn { kind, by_source: source.is_some(), resolved: None }];
            }
            opened |= self.open.len() == before;
            self.open.push(Incident {
                id: IncidentId(0),
                kind,
                source: source.map(|id| Subject { id, channel: Channel::Category, url: "".into(), name: "".into() }),
                since,
                opened: self.now,
                resolved: None,
                ending: None,
                course: Default::default(),
                notes: Vec::new(),
                evidence: *evidence,
                affected: 0,
                thread: None,
                last_notice: None,
            });
        }
        self.mails += usize::from(opened);
    }

    /// Fetches every story again, and finds it mended or as it was.
    fn recheck(&mut self, mended: bool) {
        for story in &mut self.stories {
            let found = if mended { Vec::new() } else { story.page.findings.clone() };
            story.page = PageRecord::after(Some(story.page.clone()), &story.url, found, false, self.now);
        }
        self.round(&[]);
    }

    fn rounds(&mut self, count: usize, pages: &[&str]) {
        (0..count).for_each(|_| self.round(pages));
    }

    fn shut(&self) -> Vec<Option<SourceId>> {
        self.open.iter().filter(|incident| incident.kind == Kind::Blocked).map(Incident::source_id).collect()
    }

    fn evidence(&self) -> &Blocked {
        let AuditEvidence::Blocked(blocked) = &self.open[0].evidence else { panic!("not blocked") };
        blocked
    }
}

#[test]
fn a_staging_file_is_one_mail_that_shows_the_change() {
    let mut desk = Desk::new();
    desk.robots.1 = "User-agent: *\nDisallow: /";
    desk.rounds(6, &[""]);
    assert_eq!((desk.shut(), desk.mails, desk.evidence().count), (vec![POLITICS, FEED], 1, 6));
    let (Proof::Rule { line, .. }, Some(change)) = (&desk.evidence().findings[0].proof, &desk.evidence().change) else {
        panic!()
    };
    assert_eq!((line.number, &*line.text), (2, "Disallow: /"));
    assert_eq!(change.difference.added, ["User-agent: * → Disallow: /"]);
    assert_eq!(change.difference.removed, ["User-agent: * → Disallow: /admin/"]);
    desk.robots = (404, "");
    desk.rounds(2, &[""]);
    assert_eq!((desk.shut(), desk.mails), (vec![], 1));
}

#[test]
fn a_new_rule_against_stories_blames_its_crawler() {
    let mut desk = Desk::new();
    desk.rounds(4, &[""]);
    desk.robots.1 = "User-agent: Yeti\nDisallow: /news/";
    desk.rounds(2, &[]);
    assert_eq!((desk.shut(), desk.evidence().findings[0].agent), (vec![None], Some("Yeti")));
}

#[test]
fn google_news_counts_wherever_googlebot_is_watched() {
    let mut desk = Desk::new();
    desk.round(&["<meta name=googlebot-news content=noindex>"; 3]);
    assert_eq!((desk.shut(), desk.evidence().findings[0].agent), (vec![None], Some("Googlebot-News")));

    for (rules, agent) in [
        ("User-agent: Googlebot-News\nDisallow: /", "Googlebot-News"),
        ("User-agent: Googlebot\nDisallow: /", "Googlebot"),
    ] {
        let mut desk = Desk::new();
        desk.robots.1 = rules;
        desk.rounds(3, &[]);
        assert_eq!(desk.evidence().findings.iter().map(|it| it.agent).collect::<Vec<_>>(), [Some(agent)]);
    }
}

#[test]
fn every_story_that_comes_out_under_a_rule_is_hit_and_none_from_before() {
    let mut desk = Desk::new();
    desk.rounds(4, &[""]);
    desk.robots.1 = "User-agent: *\nDisallow: /news/";
    desk.round(&[""; 30]);
    desk.rounds(3, &[""; 25]);
    let hit = desk.stories.iter().filter(|story| !story.told.is_empty()).count();
    assert_eq!((desk.shut(), hit), (vec![None], 105));
}

#[test]
fn nothing_unconfirmed_or_unwatched_opens_an_incident() {
    let mut desk = Desk::new();
    desk.robots.1 = "User-agent: Daumoa\nUser-agent: GPTBot\nDisallow: /";
    desk.answers[0] = page(200, "<meta name=Yeti content=noindex><meta name=robots content=noarchive>");
    desk.answers[1] = page(200, NOINDEX);
    desk.rounds(6, &["<meta name=robots content=nofollow>"]);
    assert_eq!(desk.mails, 0);
}

#[test]
fn robots_errors_count_only_while_the_site_answers() {
    let mut desk = Desk::new();
    desk.robots.0 = 503;
    desk.answers = [page(503, ""), page(503, "")];
    desk.rounds(8, &[]);
    desk.answers = [page(200, ""), page(304, "")];
    desk.rounds(2, &[]);
    assert_eq!(desk.mails, 0);
    desk.round(&[]);
    assert_eq!((desk.evidence().findings[0].fault, desk.evidence().reads), (Fault::RobotsDown, 3));
    desk.robots.0 = 200;
    desk.round(&[]);
    assert_eq!(desk.shut(), []);
}

#[test]
fn a_tag_stands_through_unchanged_and_failed_polls() {
    let mut desk = Desk::new();
    for status in [200, 304, 304, 500, 500] {
        desk.answers[0] = page(status, "<meta name=googlebot content=nofollow>");
        desk.round(&[]);
        assert_eq!(desk.shut(), [POLITICS]);
    }
    desk.answers[0] = page(200, "");
    desk.rounds(2, &[]);
    assert_eq!(desk.shut(), []);
}

#[test]
fn a_login_must_last() {
    let mut desk = Desk::new();
    for status in [401, 401, 304, 401, 401] {
        desk.answers[1] = page(status, "");
        desk.round(&[]);
    }
    assert_eq!(desk.mails, 0);
    desk.round(&[]);
    assert_eq!(desk.shut(), [FEED]);
}

#[test]
fn a_login_is_told_at_once_where_robots_txt_shuts_the_source_anyway() {
    let mut desk = Desk::new();
    desk.robots.1 = "User-agent: *\nDisallow: /";
    desk.answers = [page(401, ""), page(401, "")];
    while desk.mails == 0 {
        desk.round(&[]);
    }
    let faults: Vec<_> = desk.evidence().findings.iter().map(|finding| finding.fault).collect();
    assert_eq!(faults, [Fault::Disallowed, Fault::LoginWall]);

    let said = diagnose_blocked(
        desk.evidence(),
        &desk.open[0].without_evidence(),
        Audience::of(&Site::with_sources([]), desk.now),
    );
    assert!(said.summary.starts_with("A login") && said.cause.starts_with("A members-only"), "{said:?}");
    assert!(said.cause.contains("robots.txt") && !said.cause.contains("test server"), "{said:?}");
}

#[test]
fn one_hidden_story_is_a_choice_and_a_run_is_a_fault() {
    let mut desk = Desk::new();
    desk.round(&["", NOINDEX, "", "", NOINDEX, NOINDEX]);
    assert_eq!(desk.mails, 0);
    desk.round(&[NOINDEX]);
    assert_eq!((desk.shut(), desk.evidence().stories.len()), (vec![None], 3));
    desk.round(&["", ""]);
    desk.recheck(false);
    assert_eq!(desk.shut(), [None]);
    desk.recheck(true);
    assert_eq!((desk.shut(), desk.mails), (vec![], 1));
}

#[test]
fn a_site_that_often_hides_stories_is_told_once() {
    let mut desk = Desk::new();
    desk.rounds(10, &[NOINDEX, NOINDEX, "", ""]);
    desk.round(&[NOINDEX; 4]);
    assert_eq!((desk.shut(), desk.mails), (vec![None], 1));
}

#[test]
fn one_desk_that_starts_hiding_its_stories_is_one_fault() {
    let mut desk = Desk::new();
    desk.rounds(5, &["", "", ""]);
    desk.rounds(30, &[NOINDEX, "", ""]);
    assert_eq!((desk.shut(), desk.mails), (vec![None], 1));
}

#[test]
fn a_tag_on_every_page_is_one_mail_but_a_later_fault_is_another() {
    let mut desk = Desk::new();
    desk.answers[0] = page(200, NOINDEX);
    desk.rounds(5, &[NOINDEX]);
    desk.answers[0] = page(200, "");
    desk.rounds(3, &[]);
    desk.recheck(true);
    assert_eq!((desk.shut(), desk.mails), (vec![], 1));

    desk.answers[0] = page(200, NOINDEX);
    desk.rounds(3, &[""]);
    desk.rounds(3, &[NOINDEX]);
    assert_eq!((desk.shut(), desk.mails), (vec![POLITICS, None], 3));
}

#[test]
fn rendered_links_open_an_incident_that_only_raw_links_resolve() {
    let mut desk = Desk::new();
    for (status, html, open) in [(200, "<script></script>", 1), (500, "", 1), (200, "", 0)] {
        desk.answers[0] = page(status, html);
        desk.round(&[]);
        assert_eq!(desk.open.iter().filter(|incident| incident.kind == Kind::NeedsJavascript).count(), open);
    }
}

#[test]
fn stories_that_stay_hidden_after_their_section_is_mended_get_an_incident_of_their_own() {
    let mut desk = Desk::new();
    desk.answers[0] = page(200, NOINDEX);
    desk.rounds(5, &[NOINDEX]);
    desk.answers[0] = page(200, "");
    desk.rounds(3, &[]);
    assert_eq!(desk.shut(), []);
    desk.recheck(false);
    assert_eq!((desk.shut(), desk.mails), (vec![None], 2));
}

#[test]
fn a_fault_that_goes_on_never_becomes_acceptable() {
    let mut desk = Desk::new();
    desk.round(&[NOINDEX; 3]);
    desk.rounds(20, &["", NOINDEX, ""]);
    assert_eq!((desk.shut(), desk.mails), (vec![None], 1));
}
