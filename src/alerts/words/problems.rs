//! Incidents as problems: those with one diagnosis are told once.

use std::ops::Range;

use super::staff;
use crate::alerts::evidence::{Evidence, Incident, affected, diagnose};
use crate::audit::evidence::AuditEvidence;
use crate::audit::words::losses;
use crate::core::periods::watched_length;
use crate::core::{Action, Ending, Kind, Language, Span, Time};
use crate::document::phrases::{
    distinct, kind_with_sources, number, shorten, some_names, source_name, state_name, stories, tone,
};
use crate::document::words::{moment, span, t};
use crate::document::{
    Audience, Condition, DashboardLinks, Diagnosis, Href, ListItem, Problem, ProblemPart, Tone, readable_url,
};
use crate::follows::words::headline;

const IDS_SHOWN: usize = 10;
/// The incident's page has them all.
const NOTES_SHOWN: usize = 10;

/// How much of a problem there is room for.
#[derive(Clone, Copy)]
pub struct ProblemLimits {
    pub sources: usize,
    /// Absent for all of them.
    pub stories: Option<usize>,
    /// The sources whose own evidence and checks are given.
    pub proofs: usize,
}

/// Where a problem is told.
#[derive(Clone, Copy)]
pub struct ProblemOptions<'a> {
    /// Goes before the title where the reader cannot tell which site is meant.
    pub site: Option<&'a str>,
    pub limits: ProblemLimits,
    pub pages: &'a DashboardLinks,
    /// How many distinct stories the problem has hit. Without it, those that its incidents share are not known.
    pub affected: Option<usize>,
    /// Whether times need their zone.
    pub zone: bool,
    /// False where a timeline has the notes.
    pub notes: bool,
    /// When the site was not polled.
    pub gaps: &'a [Range<Time>],
}

impl ProblemOptions<'_> {
    pub fn new(limits: ProblemLimits) -> Self {
        Self { site: None, limits, pages: DashboardLinks::NONE, affected: None, zone: false, notes: true, gaps: &[] }
    }
}

/// Incidents with one diagnosis. Never empty.
pub struct ProblemGroup<'a> {
    members: Vec<Diagnosed<'a>>,
}

struct Diagnosed<'a> {
    incident: &'a Incident,
    diagnosis: Diagnosis,
}

/// In the order of their first incidents. Resolved ones need no diagnosis, and go together by kind.
pub fn group<'a>(incidents: impl IntoIterator<Item = &'a Incident>, audience: Audience) -> Vec<ProblemGroup<'a>> {
    group_by(incidents, |one| if one.resolved.is_some() { Diagnosis::default() } else { diagnose(one, audience) })
}

/// As [`group`], but a resolved incident is diagnosed as it last stood.
pub fn group_in_full<'a>(
    incidents: impl IntoIterator<Item = &'a Incident>,
    audience: Audience,
) -> Vec<ProblemGroup<'a>> {
    group_by(incidents, |one| diagnose(one, Audience { now: one.resolved.unwrap_or(audience.now), ..audience }))
}

fn group_by<'a>(
    incidents: impl IntoIterator<Item = &'a Incident>,
    diagnose: impl Fn(&Incident) -> Diagnosis,
) -> Vec<ProblemGroup<'a>> {
    let mut groups: Vec<ProblemGroup> = Vec::new();
    for incident in incidents {
        let diagnosis = diagnose(incident);
        let alike = |group: &&mut ProblemGroup| {
            let Diagnosed { incident: first, diagnosis: told } = &group.members[0];
            (first.kind, first.ending, &told.summary, &told.cause)
                == (incident.kind, incident.ending, &diagnosis.summary, &diagnosis.cause)
        };
        match groups.iter_mut().find(alike) {
            Some(group) => group.members.push(Diagnosed { incident, diagnosis }),
            None => groups.push(ProblemGroup { members: vec![Diagnosed { incident, diagnosis }] }),
        }
    }
    groups
}

/// "Server errors: politics, economy and 3 more"
pub fn title<'a>(kind: Kind, incidents: impl Iterator<Item = &'a Incident>, audience: Audience) -> String {
    let names = incidents.flat_map(|incident| match &incident.evidence {
        Evidence::Follows(followed) => followed.stories.iter().map(|it| shorten(&headline(it), 60)).collect(),
        Evidence::Audit(AuditEvidence::Changed(changed)) => losses::names(changed, audience.language),
        _ => Vec::from_iter(incident.source.as_ref().map(|source| source.name.clone())),
    });
    kind_with_sources(audience.language, kind, distinct(names).iter().map(String::as_str))
}

pub fn ending_name(ending: Ending, language: Language) -> String {
    match ending {
        Ending::Recovered => t!(language, "report-resolved"),
        Ending::Accepted => t!(language, "report-finding-accepted"),
        Ending::Removed => t!(language, "report-closed"),
    }
}

/// How an incident that lasted this long has ended.
pub fn ending_words(incident: &Incident, length: Span, relapses: u32, language: Language) -> String {
    let length = span(language, length);
    match incident.ending.unwrap_or(Ending::Recovered) {
        Ending::Recovered if relapses > 0 => t!(language, "staff-steady", length = length, count = relapses),
        Ending::Recovered => t!(language, "report-lasted", length = length),
        Ending::Accepted => t!(language, "staff-was-accepted"),
        Ending::Removed if incident.notes.iter().any(|it| it.action == Action::Relearned) => {
            t!(language, "staff-was-relearned")
        }
        Ending::Removed if incident.kind == Kind::FollowedStory => t!(language, "follow-ended", length = length),
        Ending::Removed if incident.has_lost_its_stories() => t!(language, "report-withdrawn", length = length),
        Ending::Removed => t!(language, "report-retired", length = length),
    }
}

impl ProblemGroup<'_> {
    pub fn incidents(&self) -> impl ExactSizeIterator<Item = &Incident> + Clone {
        self.members.iter().map(|member| member.incident)
    }

    fn first(&self) -> &Incident {
        self.members[0].incident
    }

    pub fn diagnosis(&self) -> &Diagnosis {
        &self.members[0].diagnosis
    }

    pub fn problem(&self, options: ProblemOptions, audience: Audience) -> Problem {
        let Audience { language, zone, now, .. } = audience;
        let first = self.first();
        let since = self.incidents().map(|incident| incident.since).min().unwrap_or(now);
        let until = self.incidents().try_fold(since, |last, incident| Some(last.max(incident.resolved?)));
        let (from, length) = (moment(language, since, zone), span(language, until.unwrap_or(now) - since));
        let from = if options.zone { format!("{from} {zone}") } else { from };
        let title = title(first.kind, self.incidents(), audience);
        let mut problem = Problem {
            link: options.pages.incident(first.id),
            title: options.site.map_or(title.clone(), |site| format!("{} · {title}", shorten(site, 40))),
            sources: self.sources(options, audience),
            ..Problem::default()
        };
        if let Some(until) = until {
            problem.when = t!(language, "report-from-to", from = from, to = moment(language, until, zone));
            let ending = first.ending.unwrap_or(Ending::Recovered);
            problem.tone = if ending == Ending::Recovered { Tone::Good } else { Tone::Dim };
            problem.label = ending_name(ending, language);
            let relapses = self.incidents().map(|incident| incident.course.relapses).max().unwrap_or(0);
            let watched = watched_length(vec![since..until], options.gaps);
            let unwatched = until - since - watched;
            problem.summary = ending_words(first, watched, relapses, language);
            if ending == Ending::Recovered && unwatched > Span::ZERO {
                let length = span(language, unwatched);
                problem.summary = t!(language, "report-partly-unwatched", ending = problem.summary, length = length);
            }
        } else {
            let state = Condition::of(first.kind);
            problem.tone = tone(state);
            problem.label = state_name(language, state);
            if self.incidents().all(|incident| incident.acknowledged().is_some()) {
                problem.label = t!(language, "staff-acknowledged-label", level = problem.label);
            }
            let key = if now - since < Span::seconds(1) { "report-since-now" } else { "report-since" };
            problem.when = t!(language, key, from = from, length = length);
        }
        let ids: Vec<_> = self.incidents().map(|incident| incident.id.0.to_string()).collect();
        let ids = some_names(language, ids.iter().map(String::as_str), IDS_SHOWN);
        problem.when = t!(language, "staff-with-ids", when = problem.when, count = self.members.len(), ids = ids);
        if !self.diagnosis().summary.is_empty() {
            problem.summary = match until {
                Some(_) => t!(language, "report-then", now = problem.summary, then = self.diagnosis().summary.as_str()),
                None => self.diagnosis().summary.clone(),
            };
            problem.parts = self.parts(options, audience);
        }
        if until.is_none()
            && let Some(course) = staff::course(self.incidents(), audience)
        {
            problem.summary = format!("{} {course}", problem.summary);
        }
        let notes = staff::notes(self.incidents());
        if options.notes && !notes.is_empty() {
            let latest = &notes[notes.len().saturating_sub(NOTES_SHOWN)..];
            let entries = latest.iter().map(|note| staff::note_item(note, audience)).collect();
            problem.parts.push(ProblemPart { title: t!(language, "staff-notes"), entries, ..ProblemPart::default() });
        }
        problem
    }

    fn sources(&self, options: ProblemOptions, audience: Audience) -> Vec<ListItem> {
        let limits = options.limits.sources;
        let entry = |incident: &Incident| {
            let url = incident.source.as_ref().map_or(audience.site_url, |source| &source.url);
            ListItem::linked(shorten(&readable_url(url), 200), Href::web(url))
        };
        let mut entries: Vec<_> = self.incidents().take(limits).map(entry).collect();
        if self.members.len() > limits {
            let more = t!(audience.language, "report-more", count = self.members.len() - limits);
            entries.push(ListItem::linked(more, options.pages.incident(self.first().id)));
        }
        entries
    }

    fn parts(&self, options: ProblemOptions, audience: Audience) -> Vec<ProblemPart> {
        let (language, limits) = (audience.language, options.limits);
        let commands =
            distinct(self.members.iter().take(limits.proofs).flat_map(|member| member.diagnosis.checks.clone()));
        let cause = Some(self.diagnosis().cause.clone()).filter(|cause| !cause.is_empty());
        let titled = |title: String, technical: bool| ProblemPart { title, technical, ..ProblemPart::default() };
        let parts = [
            ProblemPart { text: cause, ..titled(t!(language, "report-cause"), false) },
            ProblemPart { entries: self.stories(options, audience), ..titled(t!(language, "report-affected"), false) },
            ProblemPart { entries: self.evidence(limits.proofs), ..titled(t!(language, "report-evidence"), true) },
            ProblemPart { commands, ..titled(t!(language, "report-check"), true) },
        ];
        let filled = |part: &ProblemPart| part.text.is_some() || !part.entries.is_empty() || !part.commands.is_empty();
        parts.into_iter().filter(filled).collect()
    }

    /// Each source's first headline, then each one's second, so that none crowds out the others.
    fn stories(&self, options: ProblemOptions, audience: Audience) -> Vec<ListItem> {
        let (language, limits) = (audience.language, options.limits.stories);
        if limits == Some(0) {
            return Vec::new();
        }
        let longest = self.members.iter().map(|member| member.diagnosis.stories.len()).max().unwrap_or(0);
        let mut urls = std::collections::HashSet::new();
        let mentions: Vec<_> = (0..longest)
            .flat_map(|rank| self.members.iter().filter_map(move |member| member.diagnosis.stories.get(rank)))
            .filter(|mention| urls.insert(&mention.url))
            .collect();
        let shown = limits.map_or(mentions.len(), |limits| limits.min(mentions.len()));
        let entries = mentions.iter().take(shown).map(|mention| {
            let text = if mention.title == mention.url { readable_url(&mention.url) } else { mention.title.clone() };
            let note = Some(mention.note.clone()).filter(|note| !note.is_empty());
            ListItem { text: shorten(&text, 300), note, link: Href::web(&mention.url) }
        });
        let (count, exact) = match options.affected {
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
        entries.chain((more > 0).then(|| ListItem::linked(text, options.pages.incident(self.first().id)))).collect()
    }

    /// What holds for all is said once; the rest carries its source's name.
    fn evidence(&self, proofs: usize) -> Vec<ListItem> {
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
        entries.iter().map(|line| ListItem::plain(shorten(line, 600))).collect()
    }
}
