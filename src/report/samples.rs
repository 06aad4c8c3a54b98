//! Stories and incidents for the reports' unit tests.

use super::recorded::{ChannelSighting, StorySightings, WatchedChannels};
use crate::alerts::evidence::Incident;
use crate::core::{Channel, IncidentId, Kind, SourceId, Span, StoryId, Subject, Time};
use crate::sources::evidence::SourceEvidence;
use crate::stories::story::Sighting;

pub fn minute(count: i64) -> Time {
    Time::from_unix(count * 60)
}

/// Sources 1 and 2 are category pages, and 3 is a feed.
fn channel(source: i64) -> Channel {
    if source < 3 { Channel::Category } else { Channel::Feed }
}

pub fn seen(source: i64, at: i64) -> ChannelSighting {
    let sighting = Sighting { at: minute(at), after: Some(minute(at - 2)), gap: false, own: true };
    ChannelSighting { source: SourceId(source), channel: channel(source), sighting }
}

/// The story's id is the minute of its publication.
pub fn story(published: i64, section: Option<&str>, sightings: Vec<ChannelSighting>) -> StorySightings {
    StorySightings {
        id: StoryId(published),
        published: Some(minute(published)),
        first_seen: sightings.iter().map(|one| one.sighting.at).min().unwrap(),
        section: section.map(Into::into),
        sightings,
        ..StorySightings::default()
    }
}

/// From minute 0. Stories up to minute 100 have had their time.
pub fn watching() -> WatchedChannels {
    let channels = [Channel::Category, Channel::Feed].map(|channel| (channel, Some(minute(0))));
    WatchedChannels {
        channels: channels.into(),
        settled: Some(minute(100)),
        patience: Span::minutes(30),
        gaps: Vec::new(),
    }
}

/// The incident opens ten minutes after it began.
pub fn incident(id: i64, kind: Kind, source: i64, since: i64, resolved: Option<i64>) -> Incident {
    let (url, name) = (format!("https://herald.example/{source}"), source.to_string());
    Incident {
        id: IncidentId(id),
        kind,
        source: Some(Subject { id: SourceId(source), channel: channel(source), url, name }),
        since: minute(since),
        opened: minute(since + 10),
        resolved: resolved.map(minute),
        ending: None,
        course: Default::default(),
        notes: Vec::new(),
        evidence: SourceEvidence::Certificate { host: String::new(), ends: minute(0) }.into(),
        affected: 0,
        thread: None,
        last_notice: None,
    }
}
