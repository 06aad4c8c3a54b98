//! What staff have said and accepted, and where an incident stands, in words.

use crate::alerts::evidence::Incident;
use crate::audit::rules::LONG_RUN;
use crate::audit::words::findings::title;
use crate::audit::words::losses::feature_name;
use crate::config::{Acceptance, Cause, Scope};
use crate::core::plain::variant_name;
use crate::core::{Fault, Kind, Language, Note, Zone};
use crate::document::phrases::{distinct, kind_name, shorten};
use crate::document::words::{moment, t};
use crate::document::{Audience, ListItem, readable_url};
use crate::store::acceptances::Accepted;

/// "Acknowledged (SEO desk): Ticket 4821"
pub fn note(note: &Note, language: Language, zone: Zone) -> String {
    let until = note.until.map(|until| moment(language, until, zone)).unwrap_or_default();
    let what = t!(language, "staff-note", action = variant_name(&note.action), until = until);
    signed(what, note.by.as_deref(), note.text.as_deref())
}

fn signed(what: String, by: Option<&str>, text: Option<&str>) -> String {
    let by = by.map(|by| format!(" ({by})")).unwrap_or_default();
    text.map_or_else(|| format!("{what}{by}"), |text| format!("{what}{by}: {text}"))
}

/// Oldest first. What was said of several incidents at once is said once.
pub fn notes<'a>(incidents: impl Iterator<Item = &'a Incident>) -> Vec<&'a Note> {
    let mut all: Vec<_> = incidents.flat_map(|incident| &incident.notes).collect();
    all.sort_by_key(|note| note.at);
    // A mute is noted on each incident as it opens.
    let mut mutes = std::collections::BTreeSet::new();
    all.retain(|note| note.until.is_none_or(|until| mutes.insert(until)));
    distinct(all)
}

pub fn note_item(said: &Note, Audience { language, zone, .. }: Audience) -> ListItem {
    ListItem { note: Some(moment(language, said.at, zone)), ..ListItem::plain(note(said, language, zone)) }
}

/// What is to be known of open incidents beyond their diagnosis: that they come and go, or seem to be over.
pub fn course<'a>(incidents: impl Iterator<Item = &'a Incident> + Clone, audience: Audience) -> Option<String> {
    let Audience { language, zone, .. } = audience;
    let relapses = incidents.clone().map(|incident| incident.course.relapses).max()?;
    let recovered = incidents.clone().map(|incident| incident.course.recovered).collect::<Option<Vec<_>>>();
    let now = match recovered.and_then(|times| times.into_iter().max()) {
        Some(since) => Some(t!(language, "staff-holding", since = moment(language, since, zone))),
        None => incidents.clone().all(Incident::is_improving).then(|| t!(language, "staff-improving")),
    };
    let unstable = (relapses > 0).then(|| t!(language, "staff-unstable", count = relapses));
    unstable.into_iter().chain(now).reduce(|first, second| format!("{first} {second}"))
}

/// "The page has noindex: every page under /sponsored/"
pub fn covers(acceptances: &[Acceptance], language: Language, zone: Zone) -> String {
    let within_one_scope = |alike: &[Acceptance]| {
        let causes = distinct(alike.iter().map(|acceptance| cause(acceptance, language)));
        let scope = match alike[0].cause {
            Cause::Incident(Kind::Changed) => t!(language, "changed-usual"),
            _ => scope(&alike[0].scope, language, zone),
        };
        t!(language, "staff-covers", causes = causes.join(", "), scope = scope)
    };
    acceptances.chunk_by(|a, b| a.scope == b.scope).map(within_one_scope).collect::<Vec<_>>().join("; ")
}

fn cause(Acceptance { cause, agent, detail, .. }: &Acceptance, language: Language) -> String {
    let name = match cause {
        Cause::Finding(name) => Fault::named(name).map_or_else(|| name.clone(), |fault| title(fault, language)),
        Cause::Incident(Kind::Changed) => {
            return t!(
                language,
                "changed-accepted",
                feature = feature_name(detail.as_deref().unwrap_or_default(), language)
            );
        }
        Cause::Incident(kind) => kind_name(language, *kind),
    };
    let details: Vec<_> = agent.iter().chain(detail).map(|detail| shorten(detail, 120)).collect();
    if details.is_empty() { format!("“{name}”") } else { format!("“{name}” ({})", details.join(", ")) }
}

fn scope(scope: &Scope, language: Language, zone: Zone) -> String {
    match scope {
        Scope::Scattered => t!(language, "staff-scope-scattered", run = LONG_RUN),
        Scope::Site => t!(language, "staff-scope-site"),
        Scope::Folder(folder) => t!(language, "staff-scope-folder", folder = shorten(folder, 120)),
        Scope::Section(name) => t!(language, "staff-scope-section", name = shorten(name, 60)),
        Scope::Pages(pages) => {
            let first = pages.values().min().map(|url| shorten(&readable_url(url), 200)).unwrap_or_default();
            t!(language, "staff-scope-pages", count = pages.len(), url = first)
        }
        Scope::BegunBy(at) => t!(language, "staff-scope-once", at = moment(language, *at, zone)),
    }
}

/// For `status`, the digest and the dashboard.
pub fn accepted(accepted: &Accepted, language: Language, zone: Zone) -> String {
    let (at, what) = (moment(language, accepted.at, zone), covers(&accepted.covers, language, zone));
    let said = t!(language, "staff-acceptance", id = accepted.id.0.to_string(), at = at, covers = what);
    signed(said, accepted.by.as_deref(), accepted.note.as_deref())
}
