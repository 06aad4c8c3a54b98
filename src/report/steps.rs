//! Which steps of a story's way into search the verdict rests on.

use std::collections::BTreeMap;

use serde::Serialize;

use super::model::{Report, SiteReport};
use crate::alerts::evidence::{Evidence, Incident};
use crate::config::Cause;
use crate::core::plain::variant_name;
use crate::core::{Kind, Owner};
use crate::document::words::t;
use crate::engines::trouble::EngineError;
use crate::follows::evidence::StoryTrouble;
use crate::logs::types::LogTrouble;
use crate::sources::evidence::SourceEvidence;
use crate::steps::evidence::PathStep;

const STEPS: [PathStep; 4] = [PathStep::Listed, PathStep::Page, PathStep::Crawled, PathStep::Indexed];

/// From the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum StepState {
    Ok,
    /// It is not set up, or has had nothing to look at.
    #[default]
    NotChecked,
    /// newsmon should see it, and does not.
    CannotCheck,
    Failing,
}

impl SiteReport {
    pub fn steps(&self) -> BTreeMap<PathStep, StepState> {
        STEPS.into_iter().map(|step| (step, self.step(step))).collect()
    }

    fn step(&self, step: PathStep) -> StepState {
        let by_incidents =
            self.incidents.iter().flat_map(said_by).filter(|(own, _)| *own == step).map(|(_, state)| state);
        let mut accepted = self.accepted.iter().flat_map(|accepted| &accepted.covers);
        let is_given_up = accepted.any(|it| {
            it.cause == Cause::Incident(Kind::CannotCheck)
                && it.detail.as_ref().is_some_and(|name| name.starts_with(&variant_name(&step)))
        });
        let at_present = match self.at_present(step) {
            StepState::CannotCheck if is_given_up => StepState::NotChecked,
            StepState::Ok if !self.is_watched() => StepState::CannotCheck,
            state => state,
        };
        by_incidents.fold(at_present, StepState::max)
    }

    /// What shows before any incident does.
    fn at_present(&self, step: PathStep) -> StepState {
        let seen_unless = |is_unseen: bool| if is_unseen { StepState::CannotCheck } else { StepState::Ok };
        match step {
            PathStep::Published => StepState::NotChecked,
            PathStep::Listed if self.is_hidden_by_cache => StepState::CannotCheck,
            PathStep::Listed => seen_unless(self.sources.iter().all(|it| it.polling.last_good != it.polling.last_poll)),
            PathStep::Page => self.pages,
            PathStep::Crawled if !self.has_logs => StepState::NotChecked,
            PathStep::Crawled => seen_unless(
                self.log_troubles.iter().any(|trouble| !matches!(trouble, LogTrouble::UnreadableLines { .. })),
            ),
            PathStep::Indexed => self.engines.google.as_ref().map_or(StepState::NotChecked, |google| {
                seen_unless(google.trouble.as_ref().is_some_and(|trouble| trouble.error != EngineError::BudgetSpent))
            }),
        }
    }
}

fn said_by(incident: &Incident) -> Vec<(PathStep, StepState)> {
    let failing = |step| vec![(step, StepState::Failing)];
    match (&incident.evidence, incident.kind.owner()) {
        (Evidence::Steps(unseen), _) => {
            unseen.causes.iter().map(|it| (it.why.step(), StepState::CannotCheck)).collect()
        }
        (Evidence::Sources(SourceEvidence::Failing(it)), _) if it.failure.is_challenge() => {
            vec![(PathStep::Listed, StepState::CannotCheck)]
        }
        // These warn of what may come.
        _ if matches!(incident.kind, Kind::Certificate | Kind::Slow) => Vec::new(),
        (Evidence::Audit(evidence), _) if incident.kind == Kind::Finding => {
            let is_of_list =
                |code: &str| code.starts_with("sitemap-") || code.starts_with("feed-") || code.ends_with("-links");
            let step = |code: &str| if is_of_list(code) { PathStep::Listed } else { PathStep::Page };
            evidence.findings().iter().map(|finding| (step(finding.fault.code()), StepState::Failing)).collect()
        }
        (_, Owner::Audit) if incident.source.is_none() => failing(PathStep::Page),
        (Evidence::Follows(followed), _) => {
            let step = |story: &StoryTrouble| if story.finding.is_some() { PathStep::Page } else { PathStep::Listed };
            followed.stories.iter().map(|story| (step(story), StepState::Failing)).collect()
        }
        (_, Owner::Logs) => failing(PathStep::Crawled),
        (_, Owner::Engines) => failing(PathStep::Indexed),
        _ => failing(PathStep::Listed),
    }
}

/// Each step as it stands on the site where it is worst.
pub fn worst(report: &Report) -> BTreeMap<PathStep, StepState> {
    let of_step = |step| (step, report.sites.iter().map(|site| site.step(step)).max().unwrap_or_default());
    STEPS.into_iter().map(of_step).collect()
}

/// "Sound: listing, story pages. Not checked: crawling, indexing."
pub fn line(report: &Report) -> String {
    let (language, steps) = (report.language, worst(report));
    let group = |state: StepState| {
        let names = steps
            .iter()
            .filter(|(_, own)| **own == state)
            .map(|(step, _)| t!(language, "step-name", step = variant_name(step)));
        let names = names.collect::<Vec<_>>().join(", ");
        (!names.is_empty()).then(|| t!(language, "step-group", state = variant_name(&state), names = names))
    };
    let states = [StepState::Failing, StepState::CannotCheck, StepState::Ok, StepState::NotChecked];
    states.into_iter().filter_map(group).collect::<Vec<_>>().join(" ")
}
