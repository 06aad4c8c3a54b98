//! A notice as mail, and in the neutral form that webhooks are served from.

mod bulletin;
pub mod json;
pub mod problems;
pub mod staff;
mod summary;

use std::ops::Range;

pub use self::bulletin::{indexed_letter, robots_letter};
use self::problems::{ProblemGroup, ProblemLimits, ProblemOptions};
pub use self::summary::summary;
use super::acceptance::Offer;
use super::evidence::{Incident, affected};
use super::letter::{ChatLink, ChatMessage, Episode, Event, Letter, NeutralNotice};
use super::rules::notices::Notice;
use crate::audit::robots_history::RobotsChangeNews;
use crate::audit::words::robots;
use crate::config::Web;
use crate::core::plain::clean;
use crate::core::{Ending, Kind, Language, Level, Time};
use crate::document::phrases::{self, kind_name, shorten};
use crate::document::words::{moment, t};
use crate::document::{self, Audience, Block, Condition, DashboardLinks, ListItem, Screen, Tone, html, readable_url};

/// A mail program wraps prose to its own window.
pub const MAIL_TEXT: Screen = Screen { colour: false, columns: 10_000 };
/// The problems that are told in full. Of the rest, only the sources are listed.
const TOLD: usize = 8;
const TEXT_LIMITS: ProblemLimits = ProblemLimits { sources: 500, stories: Some(20), proofs: 4 };
const HTML_LIMITS: ProblemLimits = ProblemLimits { sources: 10, stories: Some(6), proofs: 2 };
const CHAT_LIMITS: ProblemLimits = ProblemLimits { sources: 5, stories: Some(3), proofs: 0 };

/// A notice, and all that goes into wording it.
#[derive(Clone, Copy)]
struct Alert<'a> {
    event: Event,
    /// Never empty; worst first.
    incidents: &'a [Incident],
    offers: &'a [Offer],
    /// The change that has opened or resolved one of them.
    robots: Option<&'a RobotsChangeNews>,
    /// When the site was not polled.
    gaps: &'a [Range<Time>],
    site_name: &'a str,
    pages: &'a DashboardLinks,
    has_buttons: bool,
    audience: Audience<'a>,
}

/// `offers` are for those of its incidents that may be meant.
pub fn letter(
    notice: &Notice,
    offers: &[Offer],
    robots: Option<&RobotsChangeNews>,
    gaps: &[Range<Time>],
    site_name: &str,
    web: Option<&Web>,
    audience: Audience,
) -> Letter {
    let pages = &DashboardLinks::public(web.and_then(|web| web.public_url.as_ref()));
    let has_buttons = web.is_some_and(|web| web.edit_token_env.is_some());
    let alert = Alert {
        event: notice.event,
        incidents: &notice.incidents,
        offers,
        robots,
        gaps,
        site_name,
        pages,
        has_buttons,
        audience,
    };
    let (groups, subject) = (alert.groups(), alert.subject());
    let critical: Vec<_> = notice.incidents.iter().filter(|one| one.kind.level() == Level::Critical).cloned().collect();
    let critical =
        (1..notice.incidents.len()).contains(&critical.len()).then_some(Alert { incidents: &critical, ..alert });
    let dateline =
        format!("{site_name} · {} ({})", moment(audience.language, audience.now, audience.zone), audience.zone);
    Letter {
        event: notice.event,
        kinds: alert.kinds(),
        text: document::text(&alert.mail(&groups, TEXT_LIMITS), MAIL_TEXT),
        html: html::mail(audience.language, &subject, &dateline, &alert.mail(&groups, HTML_LIMITS)),
        subject,
        hooks: Some(NeutralNotice {
            episodes: notice.incidents.iter().map(|incident| alert.episode(incident)).collect(),
            critical: critical.map(|critical| Box::new(critical.neutral(&critical.groups()))),
            ..alert.neutral(&groups)
        }),
    }
}

/// A short letter about newsmon itself, in the same look. It goes to people, and not to programs.
pub fn plain_letter(event: Event, subject: &str, paragraphs: &[String], language: Language) -> Letter {
    let subject = clean(subject);
    let notes = paragraphs.iter().map(|paragraph| Block::note(Tone::Plain, paragraph.clone()));
    let blocks: Vec<_> = std::iter::once(Block::heading(subject.clone())).chain(notes).collect();
    let lines: Vec<_> = paragraphs.iter().flat_map(|paragraph| [Block::Gap, Block::line(paragraph)]).collect();
    let text = document::text(&lines, MAIL_TEXT);
    let level = matches!(event, Event::Opened | Event::Reminder).then_some(Level::Critical);
    let chat = ChatMessage { title: subject.clone(), text: text.trim_end().into(), level, link: None };
    let hooks = Some(NeutralNotice { chat, ..NeutralNotice::default() });
    Letter { event, kinds: Vec::new(), text, html: html::mail(language, &subject, "", &blocks), subject, hooks }
}

/// For every destination, programs too.
pub fn test_letter(sites: &[&str], language: Language) -> Letter {
    let named = phrases::some_names(language, sites.iter().copied(), 20);
    let paragraphs = [t!(language, "delivery-test-works"), t!(language, "delivery-test-sites", sites = named)];
    let letter = plain_letter(Event::Test, &t!(language, "delivery-test-subject"), &paragraphs, language);
    let json = json::notice(Event::Test, sites.first().unwrap_or(&""), Vec::<()>::new());
    Letter { hooks: letter.hooks.map(|notice| NeutralNotice { json: Some(json), ..notice }), ..letter }
}

impl<'a> Alert<'a> {
    fn groups(self) -> Vec<ProblemGroup<'a>> {
        problems::group(self.incidents, self.audience)
    }

    fn kinds(self) -> Vec<Kind> {
        let mut kinds: Vec<_> = self.incidents.iter().map(|incident| incident.kind).collect();
        kinds.sort();
        kinds.dedup();
        kinds
    }

    fn page(self, incident: &Incident) -> Option<String> {
        self.pages.incident(incident.id).map(String::from)
    }

    fn subject(self) -> String {
        let (language, kinds) = (self.audience.language, self.kinds());
        let worst = kinds.first().copied().unwrap_or(Kind::Stale);
        let mut what = problems::title(worst, self.incidents.iter().filter(|one| one.kind == worst), self.audience);
        if let Some(others) = kinds.get(1..).filter(|others| !others.is_empty()) {
            let others: Vec<_> = others.iter().map(|kind| kind_name(language, *kind)).collect();
            what = format!("{what} (+ {})", phrases::some_names(language, others.iter().map(String::as_str), 2));
        }
        let label = match self.event {
            Event::Reminder => t!(language, "report-still-open"),
            Event::Resolved if self.incidents.iter().all(|one| one.ending != Some(Ending::Recovered)) => {
                t!(language, "report-closed")
            }
            Event::Opened if self.incidents.iter().all(Incident::is_unstable) => {
                t!(language, "staff-unstable-label", level = phrases::state_name(language, Condition::of(worst)))
            }
            Event::Resolved => t!(language, "report-resolved"),
            _ => phrases::state_name(language, Condition::of(worst)),
        };
        shorten(&format!("[{}] {label} · {what}", shorten(self.site_name, 40)), 200)
    }

    fn mail(self, groups: &[ProblemGroup], limits: ProblemLimits) -> Vec<Block> {
        let language = self.audience.language;
        let mut blocks = Vec::new();
        if self.event == Event::Reminder {
            blocks.push(Block::note(Tone::Plain, t!(language, "report-reminder")));
        }
        blocks.extend(self.problems(groups, limits));
        if let Some(change) = self.robots {
            blocks.extend(robots::meaning(std::slice::from_ref(change), language));
            // An open incident's evidence has them.
            if self.event == Event::Resolved {
                blocks.extend(robots::lines(change, language));
            }
        }
        if self.event != Event::Resolved {
            blocks.extend(self.how_to_answer());
        }
        blocks
    }

    fn how_to_answer(self) -> Vec<Block> {
        let Audience { language, zone, .. } = self.audience;
        let mut blocks = vec![Block::note(Tone::Dim, t!(language, "staff-mail-next"))];
        if let Some(page) = self.pages.incident(self.incidents[0].id) {
            let text = t!(language, if self.has_buttons { "staff-mail-buttons" } else { "staff-mail-page" });
            blocks.push(Block::List { entries: vec![ListItem::linked(text, Some(page))] });
        }
        let unanswered = self.incidents.iter().filter(|incident| incident.acknowledged().is_none());
        let ids: Vec<_> = unanswered.map(|incident| incident.id.0.to_string()).collect();
        if !ids.is_empty() {
            blocks.push(Block::note(Tone::Dim, t!(language, "staff-mail-ack")));
            blocks.push(Block::Command { text: format!("newsmon ack {}", ids.join(" ")) });
        }
        let is_here =
            |offer: &&Offer| !offer.covers.is_empty() && self.incidents.iter().any(|one| one.id == offer.incident);
        for Offer { incident, covers } in self.offers.iter().filter(is_here) {
            blocks.push(Block::note(
                Tone::Dim,
                t!(language, "staff-offer", covers = staff::covers(covers, language, zone)),
            ));
            blocks.push(Block::Command { text: format!("newsmon accept {}", incident.0) });
        }
        blocks
    }

    fn problems(self, groups: &[ProblemGroup], limits: ProblemLimits) -> Vec<Block> {
        let options = ProblemOptions { pages: self.pages, zone: true, gaps: self.gaps, ..ProblemOptions::new(limits) };
        let (told, rest) = groups.split_at(groups.len().min(TOLD));
        let problems = told.iter().map(|group| Block::Problem(Box::new(group.problem(options, self.audience))));
        problems.chain(self.others(rest, limits)).collect()
    }

    /// The problems that there is no room to tell in full.
    fn others(self, groups: &[ProblemGroup], limits: ProblemLimits) -> Vec<Block> {
        let language = self.audience.language;
        let incidents: Vec<_> = groups.iter().flat_map(ProblemGroup::incidents).collect();
        if incidents.is_empty() {
            return Vec::new();
        }
        let entry = |incident: &&Incident| {
            let url = incident.source.as_ref().map_or(self.audience.site_url, |source| &source.url);
            let text = format!("{}: {}", kind_name(language, incident.kind), readable_url(url));
            ListItem { text, note: None, link: self.pages.incident(incident.id) }
        };
        vec![
            Block::heading(t!(language, "report-also", count = incidents.len())),
            Block::List { entries: incidents.iter().take(limits.sources).map(entry).collect() },
            Block::note(Tone::Dim, t!(language, "report-see-status")),
        ]
    }

    fn neutral(self, groups: &[ProblemGroup]) -> NeutralNotice {
        let incidents = self.incidents.iter().map(|one| json::incident(one, false, affected(one), self.audience));
        // A lone problem's heading and page are the message's own title and link, and it has room for evidence.
        let is_lone = groups.len() == 1;
        let (pages, limits) = if is_lone {
            (DashboardLinks::NONE, ProblemLimits { proofs: 1, ..CHAT_LIMITS })
        } else {
            (self.pages, CHAT_LIMITS)
        };
        let mut blocks = Self { pages, ..self }.problems(groups, limits);
        if let Some(Block::Problem(problem)) = blocks.first_mut() {
            // A service's escapes would spoil a command.
            problem.parts.retain(|part| part.commands.is_empty());
        }
        let text = document::text(&blocks, MAIL_TEXT);
        let label = t!(self.audience.language, "delivery-dashboard");
        let chat = ChatMessage {
            title: self.subject(),
            text: text.trim_end().lines().skip(is_lone.into()).map(str::trim_start).collect::<Vec<_>>().join("\n"),
            level: self.incidents.iter().filter(|one| one.resolved.is_none()).map(|one| one.kind.level()).max(),
            link: self.incidents.first().and_then(|worst| self.page(worst)).map(|url| ChatLink { label, url }),
        };
        let json = json::notice(self.event, self.site_name, incidents.collect());
        NeutralNotice { json: Some(json), chat, ..NeutralNotice::default() }
    }

    fn episode(self, incident: &Incident) -> Episode {
        Episode {
            id: incident.id,
            site: self.site_name.into(),
            kind: incident.kind,
            source: incident.source.as_ref().map(|source| source.name.clone()),
            since: incident.since,
            resolved: incident.resolved,
            page: self.page(incident),
        }
    }
}
