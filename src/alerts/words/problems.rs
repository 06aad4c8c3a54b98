//! Incidents as problems: those with one diagnosis are told once.

use crate::alerts::evidence::{Incident, affected, diagnose};
use crate::core::Kind;
use crate::document::address::readable_url;
use crate::document::diagnosis::{Diagnosis, Setting};
use crate::document::phrases::{kind_name, number, some_names, source_name, state_name, stories, tone};
use crate::document::state::State;
use crate::document::terminal::{Tone, shorten};
use crate::document::words::{moment, span, t};
use crate::document::{Block, Entry, Link, Pages, Part, Problem};
use crate::report::impact::Hits;

/// How much of a problem there is room for.
#[derive(Clone, Copy)]
pub struct Room {
    pub sources: usize,
    pub articles: usize,
    /// The sources whose own evidence and checks are given.
    pub proofs: usize,
}

/// Where a problem is told.
#[derive(Clone, Copy)]
pub struct Placing<'a> {
    /// Goes before the title where the reader cannot tell which site is meant.
    pub site: Option<&'a str>,
    pub room: Room,
    pub pages: &'a Pages,
    /// Without them, the stories that several incidents share are not known.
    pub hits: Option<&'a Hits>,
    /// Whether times need their zone.
    pub zone: bool,
}

impl<'a> Placing<'a> {
    pub fn new(site: Option<&'a str>, room: Room) -> Self {
        Self { site, room, pages: Pages::NONE, hits: None, zone: false }
    }
}

/// Never empty.
pub struct Group<'a>(Vec<(&'a Incident, Diagnosis)>);

/// In the order of their first incidents. Resolved ones need no diagnosis, and go together by kind.
pub fn group<'a>(incidents: impl IntoIterator<Item = &'a Incident>, setting: Setting) -> Vec<Group<'a>> {
    group_by(incidents, |one| if one.resolved.is_some() { Diagnosis::default() } else { diagnose(one, setting) })
}

/// As [`group`], but a resolved incident is diagnosed as it last stood.
pub fn group_in_full<'a>(incidents: impl IntoIterator<Item = &'a Incident>, setting: Setting) -> Vec<Group<'a>> {
    group_by(incidents, |one| diagnose(one, Setting { now: one.resolved.unwrap_or(setting.now), ..setting }))
}

fn group_by<'a>(
    incidents: impl IntoIterator<Item = &'a Incident>,
    diagnose: impl Fn(&Incident) -> Diagnosis,
) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    for incident in incidents {
        let diagnosis = diagnose(incident);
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

impl Group<'_> {
    pub fn incidents(&self) -> impl ExactSizeIterator<Item = &Incident> + Clone {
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

    pub fn block_in(&self, placing: Placing, setting: Setting) -> Block {
        let Setting { language, zone, now, .. } = setting;
        let first = self.0[0].0;
        let since = self.incidents().map(|incident| incident.since).min().unwrap_or(now);
        let until = self.incidents().try_fold(since, |last, incident| Some(last.max(incident.resolved?)));
        let (from, length) = (moment(language, since, zone), span(language, until.unwrap_or(now) - since));
        let from = if placing.zone { format!("{from} {zone}") } else { from };
        let title = self.title(setting);
        let mut problem = Problem {
            link: placing.pages.incident(first.id),
            title: placing.site.map_or(title.clone(), |site| format!("{} · {title}", shorten(site, 40))),
            sources: self.sources(placing, setting),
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
        }
        if !self.diagnosis().summary.is_empty() {
            problem.summary = match until {
                Some(_) => t!(language, "report-then", now = problem.summary, then = self.diagnosis().summary.as_str()),
                None => self.diagnosis().summary.clone(),
            };
            problem.parts = self.parts(placing, setting);
        }
        Block::Problem(Box::new(problem))
    }

    fn sources(&self, placing: Placing, setting: Setting) -> Vec<Entry> {
        let room = placing.room.sources;
        let entry = |incident: &Incident| {
            let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
            Entry::linked(shorten(&readable_url(url), 200), Link::web(url))
        };
        let mut entries: Vec<_> = self.incidents().take(room).map(entry).collect();
        if self.0.len() > room {
            let more = t!(setting.language, "report-more", count = self.0.len() - room);
            entries.push(Entry::linked(more, placing.pages.incident(self.0[0].0.id)));
        }
        entries
    }

    fn parts(&self, placing: Placing, setting: Setting) -> Vec<Part> {
        let (language, room) = (setting.language, placing.room);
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
            Part { entries: self.articles(placing, setting), ..titled(t!(language, "report-affected"), false) },
            Part { entries: self.evidence(room.proofs), ..titled(t!(language, "report-evidence"), true) },
            Part { commands, ..titled(t!(language, "report-check"), true) },
        ];
        let filled = |part: &Part| part.text.is_some() || !part.entries.is_empty() || !part.commands.is_empty();
        parts.into_iter().filter(filled).collect()
    }

    /// Each source's first headline, then each one's second, so that none crowds out the others.
    fn articles(&self, placing: Placing, setting: Setting) -> Vec<Entry> {
        let (language, room) = (setting.language, placing.room.articles);
        if room == 0 {
            return Vec::new();
        }
        let longest = self.0.iter().map(|(_, diagnosis)| diagnosis.articles.len()).max().unwrap_or(0);
        let mut urls = std::collections::HashSet::new();
        let mentions: Vec<_> = (0..longest)
            .flat_map(|rank| self.0.iter().filter_map(move |(_, diagnosis)| diagnosis.articles.get(rank)))
            .filter(|mention| urls.insert(&mention.url))
            .collect();
        let entries = mentions.iter().take(room).map(|mention| Entry {
            text: shorten(
                &if mention.title == mention.url { readable_url(&mention.url) } else { mention.title.clone() },
                300,
            ),
            note: Some(mention.note.clone()).filter(|note| !note.is_empty()),
            link: Link::web(&mention.url),
        });
        let (count, exact) = match placing.hits {
            Some(hits) => (hits.count(self.incidents()), true),
            None => {
                let counts = || self.incidents().map(affected).filter(|count| *count > 0);
                (counts().max().unwrap_or(0), counts().count() <= 1)
            }
        };
        let shown = mentions.len().min(room);
        let more = count.max(mentions.len()) - shown;
        let text = match (shown, exact) {
            (0, true) => stories(language, more),
            (_, true) => t!(language, "report-more", count = number(more as u64)),
            (_, false) => t!(language, "report-at-least-more", count = number(more as u64)),
        };
        entries.chain((more > 0).then(|| Entry::linked(text, placing.pages.incident(self.0[0].0.id)))).collect()
    }

    /// What holds for all is said once; the rest carries its source's name.
    fn evidence(&self, proofs: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (index, (incident, diagnosis)) in self.0.iter().take(proofs).enumerate() {
            for line in &diagnosis.evidence {
                let shared = self.0.iter().all(|(_, other)| other.evidence.contains(line));
                match &incident.source {
                    Some(source) if !shared => entries.push(format!("{}: {line}", source_name(&source.name, 40))),
                    _ if index == 0 => entries.push(line.clone()),
                    _ => {}
                }
            }
        }
        entries.iter().map(|line| Entry::plain(shorten(line, 600))).collect()
    }
}
