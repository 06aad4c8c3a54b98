//! Letters about something that has happened on a site, and is no incident.

use serde::Serialize;

use super::MAIL_TEXT;
use crate::alerts::letter::{ChatMessage, Event, Letter, NeutralNotice};
use crate::audit::robots_history::RobotsChangeNews;
use crate::audit::words::robots;
use crate::config::Site;
use crate::core::Time;
use crate::core::plain::clean;
use crate::document::json::object;
use crate::document::phrases::shorten;
use crate::document::words::{moment, span, t};
use crate::document::{self, Audience, Block, Href, ListItem, Tone, html, readable_url};
use crate::stories::story::Story;

/// `by` is the check that found it indexed.
pub fn indexed_letter(site: &Site, story: &Story, by: Time, now: Time) -> Letter {
    let (language, address) = (site.language, readable_url(&story.url));
    let title = story.title.as_deref().unwrap_or(&address);
    let (at, age) = (moment(language, by, site.zone(now)), span(language, by - story.came_out()));
    let blocks = vec![
        Block::note(Tone::Good, t!(language, "follow-indexed", title = title, at = at, age = age)),
        Block::List { entries: vec![ListItem::linked(address.clone(), Href::web(&story.url))] },
    ];
    let about = object! { story: object! { url: &story.url, title: &story.title, indexed_by: by } };
    letter(Event::Indexed, site, &t!(language, "follow-indexed-subject", title = title), &blocks, about, now)
}

/// The `changes` are one change, of one or more files.
pub fn robots_letter(site: &Site, changes: &[RobotsChangeNews], now: Time) -> Letter {
    let (language, first) = (site.language, &changes[0]);
    let title = if first.servers_disagree {
        t!(language, "robots-disagree-subject")
    } else {
        t!(language, "robots-changed-subject")
    };
    let mut difference = first.difference.clone();
    difference.truncate(robots::LINES_SHOWN);
    let files = changes.iter().map(|change| object! { url: &change.file, effects: &change.effects });
    let robots = object! {
        since: first.since,
        servers_disagree: first.servers_disagree,
        added: difference.added,
        removed: difference.removed,
        files: Vec::from_iter(files),
    };
    let blocks = robots::change_blocks(changes, Audience::of(site, now));
    letter(Event::RobotsChanged, site, &title, &blocks, object! { robots }, now)
}

/// The fields of `about` join those of a webhook's body.
fn letter(event: Event, site: &Site, title: &str, blocks: &[Block], about: impl Serialize, now: Time) -> Letter {
    let subject = clean(&shorten(&format!("[{}] {title}", shorten(&site.name, 40)), 200));
    let dateline = format!("{} · {} ({})", site.name, moment(site.language, now, site.zone(now)), site.zone(now));
    let (text, html) = (document::text(blocks, MAIL_TEXT), html::mail(site.language, &subject, &dateline, blocks));
    let body = object! { event, site: &site.name, incidents: [(); 0], #[serde(flatten)] about };
    let chat = ChatMessage { title: subject.clone(), text: text.trim_end().into(), level: None, link: None };
    let hooks = Some(NeutralNotice { json: serde_json::to_string(&body).ok(), chat, ..NeutralNotice::default() });
    Letter { event, kinds: Vec::new(), subject, text, html, hooks }
}
