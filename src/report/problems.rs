//! Incidents as problems: those with one diagnosis are told once.

use super::diagnosis::{Diagnosis, Setting, diagnose};
use super::document::{Block, Entry, Link, Part, Problem};
use super::model::State;
use super::phrases::{kind_name, some_names, state_name, tone};
use super::terminal::{Tone, shorten};
use super::words::{moment, span, t};
use crate::model::incident::{Evidence, Incident, Kind, Stale, Staleness};

/// How much of a problem there is room for.
#[derive(Clone, Copy)]
pub struct Room {
    pub sources: usize,
    pub articles: usize,
    /// The sources whose own evidence and checks are given.
    pub proofs: usize,
}

/// Never empty.
pub struct Group<'a>(Vec<(&'a Incident, Diagnosis)>);

/// In the order of their first incidents. Resolved ones need no diagnosis, and go together by kind.
pub fn group<'a>(incidents: impl IntoIterator<Item = &'a Incident>, setting: Setting) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for incident in incidents {
        let diagnosis = if incident.resolved.is_some() { Diagnosis::default() } else { diagnose(incident, setting) };
        let alike = |group: &&mut Group| {
            let (first, told) = &group.0[0];
            (first.kind, first.retired, &told.summary, &told.cause)
                == (incident.kind, incident.retired, &diagnosis.summary, &diagnosis.cause)
        };
        match groups.iter_mut().find(alike) {
            Some(group) => group.0.push((incident, diagnosis)),
            None => groups.push(Group(vec![(incident, diagnosis)])),
        }
    }
    groups
}

/// "Server errors: politics, economy and 3 more"
pub fn title<'a>(kind: Kind, incidents: impl Iterator<Item = &'a Incident>, setting: Setting) -> String {
    let names: Vec<_> = incidents.filter_map(|incident| Some(incident.source.as_ref()?.name.as_str())).collect();
    let kind = kind_name(setting.language, kind);
    if names.is_empty() { kind } else { format!("{kind}: {}", some_names(setting.language, names.into_iter(), 3)) }
}

/// How many articles a frozen source lacks, if witnesses show it. Its evidence names only the oldest.
pub fn overdue(incident: &Incident) -> Option<u32> {
    match incident.evidence {
        Evidence::Stale(Stale { reason: Staleness::Witnessed { count, .. }, .. }) => Some(count),
        _ => None,
    }
}

impl Group<'_> {
    pub fn incidents(&self) -> impl ExactSizeIterator<Item = &Incident> {
        self.0.iter().map(|(incident, _)| *incident)
    }

    pub fn kind(&self) -> Kind {
        self.0[0].0.kind
    }

    pub fn diagnosis(&self) -> &Diagnosis {
        &self.0[0].1
    }

    pub fn title(&self, setting: Setting) -> String {
        title(self.kind(), self.incidents(), setting)
    }

    /// `site` goes before the title where the reader cannot tell which is meant.
    pub fn block(&self, site: Option<&str>, room: Room, setting: Setting) -> Block {
        let Setting { language, zone, now, .. } = setting;
        let first = self.0[0].0;
        let since = self.incidents().map(|incident| incident.since).min().unwrap_or(now);
        let until = self.incidents().filter_map(|incident| incident.resolved).max();
        let (from, length) = (moment(language, since, zone), span(language, until.unwrap_or(now) - since));
        let title = self.title(setting);
        let mut problem = Problem {
            title: site.map_or(title.clone(), |site| format!("{} · {title}", shorten(site, 40))),
            sources: self.sources(room.sources, setting),
            ..Problem::default()
        };
        if let Some(until) = until {
            problem.when = t!(language, "report-from-to", from = from, to = moment(language, until, zone));
            (problem.tone, problem.label, problem.summary) = match first.retired {
                true => (Tone::Dim, t!(language, "report-closed"), t!(language, "report-retired", length = length)),
                false => (Tone::Good, t!(language, "report-resolved"), t!(language, "report-lasted", length = length)),
            };
        } else {
            let state = State::of(first.kind);
            (problem.tone, problem.label) = (tone(state), state_name(language, state));
            problem.when = t!(language, "report-since", from = from, length = length);
            problem.summary = self.diagnosis().summary.clone();
            problem.parts = self.parts(room, setting);
        }
        Block::Problem(Box::new(problem))
    }

    fn sources(&self, room: usize, setting: Setting) -> Vec<Entry> {
        let entry = |incident: &Incident| {
            let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
            let readable = percent_encoding::percent_decode_str(url).decode_utf8().unwrap_or(url.into());
            Entry { text: shorten(&readable, 200), note: None, link: Link::web(url) }
        };
        let mut entries: Vec<_> = self.incidents().take(room).map(entry).collect();
        if self.0.len() > room {
            entries.push(Entry::plain(t!(setting.language, "report-more", count = self.0.len() - room)));
        }
        entries
    }

    fn parts(&self, room: Room, setting: Setting) -> Vec<Part> {
        let language = setting.language;
        let mut commands: Vec<String> = Vec::new();
        for check in self.0.iter().take(room.proofs).flat_map(|(_, diagnosis)| &diagnosis.checks) {
            if !commands.contains(check) {
                commands.push(check.clone());
            }
        }
        let cause = Some(self.diagnosis().cause.clone()).filter(|cause| !cause.is_empty());
        let titled = |title: String, technical: bool| Part { title, technical, ..Part::default() };
        let parts = [
            Part { text: cause, ..titled(t!(language, "report-cause"), false) },
            Part { entries: self.articles(room.articles, setting), ..titled(t!(language, "report-affected"), false) },
            Part { entries: self.evidence(room.proofs), ..titled(t!(language, "report-evidence"), true) },
            Part { commands, ..titled(t!(language, "report-check"), true) },
        ];
        let filled = |part: &Part| part.text.is_some() || !part.entries.is_empty() || !part.commands.is_empty();
        parts.into_iter().filter(filled).collect()
    }

    /// Each source's first headline, then each one's second, so that none crowds out the others.
    fn articles(&self, room: usize, setting: Setting) -> Vec<Entry> {
        let longest = self.0.iter().map(|(_, diagnosis)| diagnosis.articles.len()).max().unwrap_or(0);
        let mut urls = std::collections::HashSet::new();
        let mentions: Vec<_> = (0..longest)
            .flat_map(|rank| self.0.iter().filter_map(move |(_, diagnosis)| diagnosis.articles.get(rank)))
            .filter(|mention| urls.insert(&mention.url))
            .collect();
        let entries = mentions.iter().take(room).map(|mention| Entry {
            text: shorten(&mention.title, 300),
            note: Some(mention.note.clone()).filter(|note| !note.is_empty()),
            link: Link::web(&mention.url),
        });
        let known = self.incidents().filter_map(overdue).max().unwrap_or(0) as usize;
        let more = mentions.len().max(known) - mentions.len().min(room);
        let more = (more > 0).then(|| Entry::plain(t!(setting.language, "report-more", count = more)));
        entries.chain(more).collect()
    }

    /// What holds for all is said once; the rest carries its source's name.
    fn evidence(&self, proofs: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (index, (incident, diagnosis)) in self.0.iter().take(proofs).enumerate() {
            for line in &diagnosis.evidence {
                let shared = self.0.iter().all(|(_, other)| other.evidence.contains(line));
                match &incident.source {
                    Some(source) if !shared => entries.push(format!("{}: {line}", shorten(&source.name, 40))),
                    _ if index == 0 => entries.push(line.clone()),
                    _ => {}
                }
            }
        }
        entries.iter().map(|line| Entry::plain(shorten(line, 600))).collect()
    }
}
