//! Incidents as problems: those with one diagnosis are told once.

use crate::alerts::evidence::{affected, diagnose};
use crate::core::Kind;
use crate::core::incident::Incident;
use crate::document::address::readable_url;
use crate::document::diagnosis::{Diagnosis, Setting};
use crate::document::phrases::{
    distinct, kind_name, number, shorten, some_names, source_name, state_name, stories, tone,
};
use crate::document::state::State;
use crate::document::words::{moment, span, t};
use crate::document::{Entry, Link, Pages, Part, Problem, Tone};

/// How much of a problem there is room for.
#[derive(Clone, Copy)]
pub struct Room {
    pub sources: usize,
    /// Absent for all of them.
    pub articles: Option<usize>,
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
    /// How many distinct stories the problem has hit. Without it, those that its incidents share are not known.
    pub affected: Option<usize>,
    /// Whether times need their zone.
    pub zone: bool,
}

impl Placing<'_> {
    pub fn new(room: Room) -> Self {
        Self { site: None, room, pages: Pages::NONE, affected: None, zone: false }
    }
}

/// Incidents with one diagnosis. Never empty.
pub struct Group<'a> {
    members: Vec<Diagnosed<'a>>,
}

struct Diagnosed<'a> {
    incident: &'a Incident,
    diagnosis: Diagnosis,
}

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
            let Diagnosed { incident: first, diagnosis: told } = &group.members[0];
            (first.kind, first.retired, &told.summary, &told.cause)
                == (incident.kind, incident.retired, &diagnosis.summary, &diagnosis.cause)
        };
        match groups.iter_mut().find(alike) {
            Some(group) => group.members.push(Diagnosed { incident, diagnosis }),
            None => groups.push(Group { members: vec![Diagnosed { incident, diagnosis }] }),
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
        self.members.iter().map(|member| member.incident)
    }

    fn first(&self) -> &Incident {
        self.members[0].incident
    }

    pub fn diagnosis(&self) -> &Diagnosis {
        &self.members[0].diagnosis
    }

    pub fn problem(&self, placing: Placing, setting: Setting) -> Problem {
        let Setting { language, zone, now, .. } = setting;
        let first = self.first();
        let since = self.incidents().map(|incident| incident.since).min().unwrap_or(now);
        let until = self.incidents().try_fold(since, |last, incident| Some(last.max(incident.resolved?)));
        let (from, length) = (moment(language, since, zone), span(language, until.unwrap_or(now) - since));
        let from = if placing.zone { format!("{from} {zone}") } else { from };
        let title = title(first.kind, self.incidents(), setting);
        let mut problem = Problem {
            link: placing.pages.incident(first.id),
            title: placing.site.map_or(title.clone(), |site| format!("{} · {title}", shorten(site, 40))),
            sources: self.sources(placing, setting),
            ..Problem::default()
        };
        if let Some(until) = until {
            problem.when = t!(language, "report-from-to", from = from, to = moment(language, until, zone));
            if first.retired {
                problem.tone = Tone::Dim;
                problem.label = t!(language, "report-closed");
                problem.summary = t!(language, "report-retired", length = length);
            } else {
                problem.tone = Tone::Good;
                problem.label = t!(language, "report-resolved");
                problem.summary = t!(language, "report-lasted", length = length);
            }
        } else {
            let state = State::of(first.kind);
            problem.tone = tone(state);
            problem.label = state_name(language, state);
            problem.when = t!(language, "report-since", from = from, length = length);
        }
        if !self.diagnosis().summary.is_empty() {
            problem.summary = match until {
                Some(_) => t!(language, "report-then", now = problem.summary, then = self.diagnosis().summary.as_str()),
                None => self.diagnosis().summary.clone(),
            };
            problem.parts = self.parts(placing, setting);
        }
        problem
    }

    fn sources(&self, placing: Placing, setting: Setting) -> Vec<Entry> {
        let room = placing.room.sources;
        let entry = |incident: &Incident| {
            let url = incident.source.as_ref().map_or(setting.site_url, |source| &source.url);
            Entry::linked(shorten(&readable_url(url), 200), Link::web(url))
        };
        let mut entries: Vec<_> = self.incidents().take(room).map(entry).collect();
        if self.members.len() > room {
            let more = t!(setting.language, "report-more", count = self.members.len() - room);
            entries.push(Entry::linked(more, placing.pages.incident(self.first().id)));
        }
        entries
    }

    fn parts(&self, placing: Placing, setting: Setting) -> Vec<Part> {
        let (language, room) = (setting.language, placing.room);
        let commands =
            distinct(self.members.iter().take(room.proofs).flat_map(|member| member.diagnosis.checks.clone()));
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
        if room == Some(0) {
            return Vec::new();
        }
        let longest = self.members.iter().map(|member| member.diagnosis.articles.len()).max().unwrap_or(0);
        let mut urls = std::collections::HashSet::new();
        let mentions: Vec<_> = (0..longest)
            .flat_map(|rank| self.members.iter().filter_map(move |member| member.diagnosis.articles.get(rank)))
            .filter(|mention| urls.insert(&mention.url))
            .collect();
        let shown = room.map_or(mentions.len(), |room| room.min(mentions.len()));
        let entries = mentions.iter().take(shown).map(|mention| Entry {
            text: shorten(
                &if mention.title == mention.url { readable_url(&mention.url) } else { mention.title.clone() },
                300,
            ),
            note: Some(mention.note.clone()).filter(|note| !note.is_empty()),
            link: Link::web(&mention.url),
        });
        let (count, exact) = match placing.affected {
            Some(count) => (count, true),
            None => {
                let counts = || self.incidents().map(affected).filter(|count| *count > 0);
                (counts().max().unwrap_or(0), counts().count() <= 1)
            }
        };

        let more = count.max(mentions.len()) - shown;
        let text = match (shown, exact) {
            (0, true) => stories(language, more),
            (_, true) => t!(language, "report-more", count = number(more as u64)),
            (_, false) => t!(language, "report-at-least-more", count = number(more as u64)),
        };
        entries.chain((more > 0).then(|| Entry::linked(text, placing.pages.incident(self.first().id)))).collect()
    }

    /// What holds for all is said once; the rest carries its source's name.
    fn evidence(&self, proofs: usize) -> Vec<Entry> {
        let mut entries = Vec::new();
        for (index, Diagnosed { incident, diagnosis }) in self.members.iter().take(proofs).enumerate() {
            for line in &diagnosis.evidence {
                let shared = self.members.iter().all(|other| other.diagnosis.evidence.contains(line));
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
