//! One letter in place of many: the incidents that came and went while nothing could be delivered.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::MAIL_TEXT;
use crate::alerts::letter::{ChatMessage, Episode, Event, Letter, NeutralNotice};
use crate::core::{Kind, Language, Span, Time, Zone};
use crate::document::phrases::{kind_with_sources, shorten, some_names};
use crate::document::words::{moment, span, t};
use crate::document::{self, Block, Href, ListItem, Tone, html};

/// A line for each site and kind. Only a large group has more, and its dashboard has them all.
const MAX_LINES: usize = 100;

/// `zone` gives a site's time zone by its name.
pub fn summary(episodes: Vec<Episode>, language: Language, zone: &dyn Fn(&str) -> Zone) -> Letter {
    let mut alike = BTreeMap::<(Kind, &str), Vec<&Episode>>::new();
    for episode in &episodes {
        alike.entry((episode.kind, &episode.site)).or_default().push(episode);
    }
    let sites: BTreeSet<_> = alike.keys().map(|(_, site)| *site).collect();
    let kinds: BTreeSet<_> = alike.keys().map(|(kind, _)| *kind).collect();
    let lines = alike.iter().take(MAX_LINES).map(|((_, site), alike)| line(alike, language, zone(site)));
    let more = alike.len().checked_sub(MAX_LINES).filter(|more| *more > 0);
    let more = more.map(|count| ListItem::plain(t!(language, "report-more", count = count)));
    let blocks = [
        Block::note(Tone::Plain, t!(language, "delivery-summary-why")),
        Block::List { entries: lines.chain(more).collect() },
        Block::note(Tone::Dim, t!(language, "delivery-summary-rest")),
    ];
    let count: usize = alike.values().map(|alike| periods(alike).len()).sum();
    let sites = shorten(&some_names(language, sites, 2), 60);
    let subject = format!("[{sites}] {}", t!(language, "delivery-summary-subject", count = count));
    let text = document::text(&blocks, MAIL_TEXT);
    let chat = ChatMessage { title: subject.clone(), text: text.trim_end().into(), level: None, link: None };
    Letter {
        event: Event::Summary,
        kinds: kinds.into_iter().collect(),
        html: html::mail(language, &subject, &sites, &blocks),
        subject,
        text,
        hooks: Some(NeutralNotice { chat, episodes, ..NeutralNotice::default() }),
    }
}

/// The line for one site's episodes of one kind, with a link to the last.
fn line(alike: &[&Episode], language: Language, zone: Zone) -> ListItem {
    let periods = periods(alike);
    let (first, last) = (&periods[0], &periods[periods.len() - 1]);
    let length = periods.iter().fold(Span::ZERO, |sum, period| sum + (period.end - period.start));
    let sources: BTreeSet<_> = alike.iter().filter_map(|episode| episode.source.as_deref()).collect();
    let text = format!("{} · {}", shorten(&alike[0].site, 40), kind_with_sources(language, alike[0].kind, sources));
    let (from, to, length) =
        (moment(language, first.start, zone), moment(language, last.end, zone), span(language, length));
    ListItem {
        text,
        note: Some(t!(language, "delivery-summary-when", times = periods.len(), from = from, to = to, length = length)),
        link: alike.iter().max_by_key(|episode| episode.since).and_then(|last| Href::web(last.page.as_deref()?)),
    }
}

/// When the episodes lasted, in order. Sources that failed together make one period.
fn periods(episodes: &[&Episode]) -> Vec<Range<Time>> {
    let mut all: Vec<_> = episodes.iter().map(|one| one.since..one.resolved.unwrap_or(one.since)).collect();
    all.sort_by_key(|period| (period.start, period.end));
    all.dedup_by(|next, before| {
        let overlaps = next.start < before.end;
        if overlaps {
            before.end = before.end.max(next.end);
        }
        overlaps
    });
    all
}
