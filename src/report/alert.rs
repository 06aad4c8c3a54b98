//! A notice as mail and as webhook bodies.

use serde::Serialize;

use super::diagnosis::Setting;
use super::document::{self, Block};
use super::json::{self, IncidentRecord};
use super::model::State;
use super::phrases::kind_name;
use super::problems::{self, Group, Room};
use super::terminal::{Screen, Tone, clean, shorten};
use super::words::{moment, t};
use super::{html, phrases};
use crate::model::Language;
use crate::model::incident::{Kind, Notice};
use crate::model::letter::{Event, HookBodies, Letter};

/// A mail program wraps prose to its own window.
pub const MAIL_TEXT: Screen = Screen { colour: false, columns: 10_000 };
/// The problems that are told in full. Of the rest, only the sources are listed.
const TOLD: usize = 8;
const TEXT_ROOM: Room = Room { sources: 500, articles: 20, proofs: 4 };
const HTML_ROOM: Room = Room { sources: 10, articles: 6, proofs: 2 };
const CHAT_ROOM: Room = Room { sources: 5, articles: 3, proofs: 0 };
/// Slack splits a longer message.
const CHAT_LIMIT: usize = 3500;

pub fn letter(notice: &Notice, site_name: &str, setting: Setting) -> Letter {
    let mut kinds: Vec<Kind> = notice.incidents.iter().map(|incident| incident.kind).collect();
    kinds.sort();
    kinds.dedup();
    let groups = problems::group(&notice.incidents, setting);
    let subject = subject(notice, &kinds, site_name, setting);
    let body = |room| blocks(notice, &groups, site_name, room, setting);
    let incidents = notice.incidents.iter().map(|incident| json::incident(incident, false, setting)).collect();
    let hooks = HookBodies {
        json: to_json(&Hook { event: notice.event, site: site_name, incidents }),
        slack: slack(&subject, &groups, setting),
    };
    let time = moment(setting.language, setting.now, setting.zone);
    Letter {
        event: notice.event,
        kinds,
        text: document::text(&body(TEXT_ROOM), MAIL_TEXT),
        html: html::mail(
            setting.language,
            &subject,
            &format!("{site_name} · {time} ({})", setting.zone),
            &body(HTML_ROOM),
        ),
        subject,
        hooks: Some(hooks),
    }
}

/// A short letter about newsmon itself, in the same look. It goes by mail alone.
pub fn plain_letter(event: Event, subject: &str, paragraphs: &[String], language: Language) -> Letter {
    let subject = clean(subject);
    let notes = paragraphs.iter().map(|paragraph| Block::note(Tone::Plain, paragraph.clone()));
    let blocks: Vec<_> = std::iter::once(Block::Heading { text: subject.clone() }).chain(notes).collect();
    let text = paragraphs.iter().map(|paragraph| clean(paragraph) + "\n").collect::<Vec<_>>().join("\n");
    Letter { event, kinds: Vec::new(), text, html: html::mail(language, &subject, "", &blocks), subject, hooks: None }
}

fn subject(notice: &Notice, kinds: &[Kind], site_name: &str, setting: Setting) -> String {
    let language = setting.language;
    let worst = kinds.first().copied().unwrap_or(Kind::Stale);
    let mut what = problems::title(worst, notice.incidents.iter().filter(|incident| incident.kind == worst), setting);
    if let Some(others) = kinds.get(1..).filter(|others| !others.is_empty()) {
        let others: Vec<_> = others.iter().map(|kind| kind_name(language, *kind)).collect();
        what = format!("{what} (+ {})", phrases::some_names(language, others.iter().map(String::as_str), 2));
    }
    let label = match notice.event {
        Event::Reminder => t!(language, "report-still-open"),
        Event::Resolved if notice.incidents.iter().all(|incident| incident.retired) => t!(language, "report-closed"),
        Event::Resolved => t!(language, "report-resolved"),
        _ => phrases::state_name(language, State::of(worst)),
    };
    shorten(&format!("[{}] {label} · {what}", shorten(site_name, 40)), 200)
}

fn blocks(notice: &Notice, groups: &[Group], site_name: &str, room: Room, setting: Setting) -> Vec<Block> {
    let language = setting.language;
    let mut blocks = Vec::new();
    if notice.event == Event::Reminder {
        blocks.push(Block::note(Tone::Plain, t!(language, "report-reminder")));
    }
    let (told, rest) = groups.split_at(groups.len().min(TOLD));
    blocks.extend(told.iter().map(|group| group.block(None, room, setting)));
    let rest: Vec<_> = rest.iter().flat_map(Group::incidents).collect();
    if !rest.is_empty() {
        blocks.push(Block::Heading { text: t!(language, "report-also", count = rest.len()) });
        blocks.extend(rest.iter().take(room.sources).map(|incident| {
            let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
            Block::note(Tone::Plain, format!("{}: {url}", kind_name(language, incident.kind)))
        }));
        blocks.push(Block::note(Tone::Dim, t!(language, "report-see-status")));
    }
    if notice.event != Event::Resolved {
        let source = if let [only] = &notice.incidents[..] { only.source.as_ref() } else { None };
        let target = clean(source.map_or(site_name, |source| &source.url));
        let target = shlex::try_quote(&target).unwrap_or_default();
        blocks.push(Block::note(Tone::Dim, t!(language, "report-how-to-mute")));
        blocks.push(Block::Command { text: format!("newsmon mute {target} --for 2h") });
    }
    blocks
}

#[derive(Serialize)]
struct Hook<'a> {
    event: Event,
    site: &'a str,
    incidents: Vec<IncidentRecord<'a>>,
}

#[derive(Serialize)]
struct SlackMessage {
    text: String,
    mrkdwn: bool,
    unfurl_links: bool,
}

/// Plain `text`, which Slack's imitators read too. A headline can neither format nor ping.
fn slack(subject: &str, groups: &[Group], setting: Setting) -> String {
    let blocks: Vec<_> = groups.iter().take(TOLD).map(|group| group.block(None, CHAT_ROOM, setting)).collect();
    let whole = format!("{subject}\n\n{}", document::text(&blocks, MAIL_TEXT));
    let mut text: String = whole.trim_end().chars().take(CHAT_LIMIT).collect();
    if text.len() < whole.trim_end().len() {
        text.push('…');
    }
    text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(" @", " @\u{200b}");
    for everyone in ["channel", "here", "all", "everyone"] {
        text = text.replace(&format!("@{everyone}"), &format!("@\u{200b}{everyone}"));
    }
    to_json(&SlackMessage { text, mrkdwn: false, unfurl_links: false })
}

fn to_json(body: &impl Serialize) -> String {
    serde_json::to_string(body).expect("these types have only string keys")
}
