//! The objects that `status` and the digest share.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::core::{Channel, Span, Time};
use crate::document::state::SourceState;
use crate::freshness::state::Guard;
use crate::report::figures::{ChannelFigures, Figures};
use crate::report::model::{SiteReport, SourceReport};

#[derive(Serialize)]
pub struct Suggestion<'a> {
    url: &'a str,
    channel: Channel,
    name: Option<&'a str>,
}

#[derive(Serialize)]
pub struct Source<'a> {
    url: &'a str,
    name: &'a str,
    channel: Channel,
    state: SourceState,
    found: bool,
    guard: Guard,
    lacks_labels: bool,
    last_poll: Option<Time>,
    last_status: Option<u16>,
    last_fresh_link: Option<Time>,
    listed: u64,
    never_listed_share: Option<f64>,
    median_delay: Option<Span>,
    p95_delay: Option<Span>,
    polls: u64,
    failed_polls: u64,
    mean_response: Option<Span>,
}

#[derive(Serialize)]
pub struct ChannelRecord {
    articles: u64,
    listed: u64,
    side_box_only: u64,
    never_listed: u64,
    never_listed_share: Option<f64>,
    median_delay: Option<Span>,
    p95_delay: Option<Span>,
}

pub fn suggestions(site: &SiteReport) -> Vec<Suggestion<'_>> {
    let found = site.suggested.iter();
    found
        .map(|found| Suggestion { url: found.url.as_str(), channel: found.channel, name: found.name.as_deref() })
        .collect()
}

pub fn channels(figures: &Figures) -> BTreeMap<Channel, ChannelRecord> {
    figures.channels.iter().map(|(channel, own)| (*channel, channel_record(figures.articles, own))).collect()
}

pub fn channel_record(articles: u64, figures: &ChannelFigures) -> ChannelRecord {
    ChannelRecord {
        articles,
        listed: figures.listed,
        side_box_only: figures.side_box_only,
        never_listed: figures.never_listed,
        never_listed_share: figures.never_listed_share(),
        median_delay: figures.delays.median(),
        p95_delay: figures.delays.p95(),
    }
}

pub fn source<'a>(site: &SiteReport, source: &'a SourceReport) -> Source<'a> {
    let figures = site.figures.source(source.id);
    Source {
        url: &source.url,
        name: &source.name,
        channel: source.channel,
        state: site.source_state(source),
        found: source.found,
        guard: source.polling.guard,
        lacks_labels: source.lacks_labels,
        last_poll: source.polling.last_poll,
        last_status: source.polling.last_status,
        last_fresh_link: source.polling.last_fresh_link,
        listed: figures.listed,
        never_listed_share: site.never_listed_share(source),
        median_delay: figures.delays.median(),
        p95_delay: figures.delays.p95(),
        polls: figures.polls.polls,
        failed_polls: figures.polls.failed,
        mean_response: figures.polls.mean_response(),
    }
}
