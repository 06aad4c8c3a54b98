//! `changed`: a run of new stories lacks what their sections' stories nearly always had.
//!
//! Wires, photographs and videos lack things too, and come in batches. So a story counts only if its section and its
//! author nearly always had the feature, and a run must last.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use url::Url;

use super::features::{EarlierPages, Feature, Observed, PageFeatures};
use super::story::RUN;
use crate::audit::evidence::{AuditEvidence, Changed, Headline, Loss, PageExample};
use crate::config::{Acceptance, Cause, Scope};
use crate::core::stats::remember;
use crate::core::{Kind, Ruling, Span, StoryId, Time};
use crate::store::states::Remembered;

/// How many stories in a row, and over how long, make a loss of the whole site, or of one section.
const SITE_RUN: RunLength = RunLength { stories: 5, lasting: Span::minutes(15) };
const SECTION_RUN: RunLength = RunLength { stories: 6, lasting: Span::minutes(45) };
/// The site, or a section, needs this many earlier stories before it can lose anything by itself.
const LEAST_HISTORY: u8 = 8;
/// A loss in several sections is over after this many stories in a row, so that one mended section does not end it.
pub const MENDED_IN_SEVERAL: usize = 5;
const SECTIONS_KEPT: usize = 100;
const AUTHORS_KEPT: usize = 200;
/// Of a run, and of a loss.
const STORIES_KEPT: usize = 60;

#[derive(Clone, Copy)]
struct RunLength {
    stories: usize,
    lasting: Span,
}

/// What a site's stories usually have, and what they have lost.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct UsualFeatures {
    pub pages: EarlierPages,
    site: History,
    /// By name in lower case, which is empty for stories that name none.
    sections: BTreeMap<String, History>,
    authors: BTreeMap<String, History>,
    runs: BTreeMap<Feature, Run>,
    losses: Vec<Loss>,
}

impl Remembered for UsualFeatures {
    const NAME: &str = "features";
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct History {
    last: Time,
    tallies: BTreeMap<Feature, Tally>,
}

/// The last 64 stories at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde_tuple::Serialize_tuple, serde_tuple::Deserialize_tuple)]
struct Tally {
    stories: u8,
    /// A bit for each that lacked the feature, the newest lowest.
    lacked: u64,
}

impl Tally {
    fn add(&mut self, is_there: bool) {
        *self =
            Self { stories: (self.stories + 1).min(u64::BITS as u8), lacked: self.lacked << 1 | u64::from(!is_there) };
    }

    fn is_nearly_always(self) -> bool {
        self.stories > 0 && self.lacked.count_ones() * 10 <= u32::from(self.stories)
    }
}

/// The stories that lack a feature, each since its section last had it. They are in no history yet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Run {
    /// Oldest first.
    lacking: Vec<Lacking>,
    /// The last two stories that had it, in any section. The first with a shared title still seems to have its own.
    last_with: VecDeque<PageExample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Lacking {
    page: PageExample,
    section: String,
    author: String,
    /// No story since has had it, in any section.
    is_unbroken: bool,
}

/// A sound page of a new story.
pub struct NewPage<'a> {
    pub story: StoryId,
    pub url: &'a Url,
    pub title: Option<&'a str>,
    pub section: Option<&'a str>,
    pub author: Option<&'a str>,
    pub features: PageFeatures,
}

fn tally(histories: &BTreeMap<String, History>, name: &str, feature: Feature) -> Tally {
    histories.get(&name.to_lowercase()).and_then(|it| it.tallies.get(&feature)).copied().unwrap_or_default()
}

fn add(histories: &mut BTreeMap<String, History>, name: &str, feature: Feature, is_there: bool, now: Time) {
    let history = histories.entry(name.to_lowercase()).or_default();
    history.last = now;
    history.tallies.entry(feature).or_default().add(is_there);
}

fn keep_latest(histories: &mut BTreeMap<String, History>, most: usize) {
    while histories.len() > most {
        let oldest = histories.iter().min_by_key(|(_, history)| history.last).map(|(name, _)| name.clone());
        histories.remove(&oldest.unwrap_or_default());
    }
}

fn is_same(section: &str, other: &str) -> bool {
    section.to_lowercase() == other.to_lowercase()
}

impl Loss {
    fn is_in(&self, section: &str) -> bool {
        self.sections.iter().any(|own| is_same(own, section))
    }

    fn is_accepted(&self, accepted: &[Acceptance]) -> bool {
        accepted.iter().any(|it| {
            it.cause == Cause::Incident(Kind::Changed)
                && it.detail == Some(self.feature.name())
                && matches!(it.scope, Scope::BegunBy(at) if self.since <= at)
        })
    }

    fn add(&mut self, Lacking { page, section, .. }: Lacking) {
        if !self.is_in(&section) && self.sections.len() < SECTIONS_KEPT {
            self.sections.push(section);
        }
        self.stories.extend(page.story.id);
        self.stories.drain(..self.stories.len().saturating_sub(STORIES_KEPT));
        (self.count, self.mended, self.after) = (self.count + 1, 0, page);
    }

    fn is_over(&self) -> bool {
        self.mended >= if self.sections.len() > 1 { MENDED_IN_SEVERAL } else { RUN }
    }
}

impl UsualFeatures {
    pub fn take_in(&mut self, page: NewPage, accepted: &[Acceptance], now: Time) {
        let (section, author) = (page.section.unwrap_or_default(), page.author.unwrap_or_default());
        for (feature, Observed { is_there, shown }) in page.features {
            let page = PageExample { story: Headline::new(page.story, page.url.clone(), page.title, now), shown };
            match is_there {
                true => self.note_present(feature, page, section, author),
                false => {
                    let lacking = Lacking { page, section: section.into(), author: author.into(), is_unbroken: true };
                    self.note_lacking(feature, lacking, accepted);
                }
            }
        }
        self.losses.retain(|loss| !loss.is_over());
        self.find_losses(now);
        keep_latest(&mut self.sections, SECTIONS_KEPT);
        keep_latest(&mut self.authors, AUTHORS_KEPT);
    }

    /// A story that had lost something may have been checked again since the template was mended.
    pub fn take_in_again(&mut self, story: StoryId, features: &PageFeatures) {
        for loss in self.losses.iter_mut().filter(|loss| features.get(&loss.feature).is_some_and(|it| it.is_there)) {
            loss.mended += loss.stories.extract_if(.., |own| *own == story).count();
        }
        self.losses.retain(|loss| !loss.is_over());
    }

    fn learn(&mut self, feature: Feature, is_there: bool, section: &str, author: &str, now: Time) {
        self.site.tallies.entry(feature).or_default().add(is_there);
        add(&mut self.sections, section, feature, is_there, now);
        add(&mut self.authors, author, feature, is_there, now);
    }

    fn note_present(&mut self, feature: Feature, page: PageExample, section: &str, author: &str) {
        let (mut run, now) = (self.runs.remove(&feature).unwrap_or_default(), page.story.seen);
        // The stories before it were only a batch. A section without a history has no run of its own.
        let is_over = |it: &mut Lacking| is_same(&it.section, section) || !self.knows(&it.section, feature);
        for ended in run.lacking.extract_if(.., is_over).collect::<Vec<_>>() {
            self.learn_lacking(feature, &ended, now);
        }
        for lacking in &mut run.lacking {
            lacking.is_unbroken = false;
        }
        for loss in self.losses.iter_mut().filter(|loss| loss.feature == feature && loss.is_in(section)) {
            loss.mended += 1;
        }
        self.learn(feature, true, section, author, now);
        remember(&mut run.last_with, page, 2);
        self.runs.insert(feature, run);
    }

    /// What a wire or a photographer lacks is no part of the section's history.
    fn learn_lacking(&mut self, feature: Feature, lacking: &Lacking, now: Time) {
        match self.is_authors_way(&lacking.author, feature) {
            true => add(&mut self.authors, &lacking.author, feature, false, now),
            false => self.learn(feature, false, &lacking.section, &lacking.author, now),
        }
    }

    fn note_lacking(&mut self, feature: Feature, lacking: Lacking, accepted: &[Acceptance]) {
        let now = lacking.page.story.seen;
        let history = match self.knows(&lacking.section, feature) {
            true => tally(&self.sections, &lacking.section, feature),
            false => self.site.tallies.get(&feature).copied().unwrap_or_default(),
        };
        let is_excused = self.is_authors_way(&lacking.author, feature);
        let is_expected = history.is_nearly_always() && !is_excused;
        let is_its = |loss: &&mut Loss| {
            let is_within = loss.is_in(&lacking.section) && (!is_excused || loss.is_accepted(accepted));
            loss.feature == feature && (is_within || (loss.is_of_site && is_expected))
        };
        if let Some(loss) = self.losses.iter_mut().find(is_its) {
            loss.add(lacking.clone());
            // Only what staff have accepted becomes usual.
            if loss.is_accepted(accepted) {
                self.learn_lacking(feature, &lacking, now);
            }
        } else if is_expected {
            let run = &mut self.runs.entry(feature).or_default().lacking;
            run.push(lacking);
            if run.len() > STORIES_KEPT {
                // The first stays, since it tells when the run began.
                run.remove(1);
            }
        } else {
            self.learn_lacking(feature, &lacking, now);
        }
    }

    fn knows(&self, section: &str, feature: Feature) -> bool {
        usize::from(tally(&self.sections, section, feature).stories) >= RUN
    }

    /// Whether the author's stories mostly lack it, as a wire's may.
    fn is_authors_way(&self, author: &str, feature: Feature) -> bool {
        let tally = tally(&self.authors, author, feature);
        tally.lacked.count_ones() * 2 > u32::from(tally.stories)
    }

    fn find_losses(&mut self, now: Time) {
        let features: Vec<_> = self.runs.keys().copied().collect();
        for feature in &features {
            if let Some(reach) = self.reach_of_run(*feature) {
                self.open(*feature, &reach, now);
                // One release is one mail, so what else the same stories lack needs no long run of its own.
                for other in features.iter().filter(|other| self.is_lost_too(**other, &reach)).collect::<Vec<_>>() {
                    self.open(*other, &reach, now);
                }
            }
        }
    }

    fn run_in(&self, feature: Feature, reach: &Reach) -> Vec<&Lacking> {
        self.runs.get(&feature).iter().flat_map(|run| &run.lacking).filter(|it| reach.holds(it)).collect()
    }

    fn is_lost_too(&self, feature: Feature, reach: &Reach) -> bool {
        self.run_in(feature, reach).len() >= RUN
    }

    /// Where the stories that lack the feature have become too many, if anywhere.
    fn reach_of_run(&self, feature: Feature) -> Option<Reach> {
        let everywhere = self.run_in(feature, &Reach::Site);
        let sections: BTreeSet<_> = everywhere.iter().map(|it| it.section.to_lowercase()).collect();
        let is_wide = sections.len() > 1 || sections.iter().eq(self.sections.keys());
        let has_history = |tally: Tally| tally.stories >= LEAST_HISTORY;
        if is_wide && has_history(*self.site.tallies.get(&feature)?) && self.is_long(&everywhere, feature, SITE_RUN) {
            return Some(Reach::Site);
        }
        let section = &self.runs.get(&feature)?.lacking.last()?.section;
        let reach = Reach::Section(section.clone());
        let is_lost = has_history(tally(&self.sections, section, feature))
            && self.is_long(&self.run_in(feature, &reach), feature, SECTION_RUN);
        is_lost.then_some(reach)
    }

    fn is_long(&self, run: &[&Lacking], feature: Feature, least: RunLength) -> bool {
        let mut new_authors = BTreeSet::new();
        let halves = |it: &&Lacking| {
            // An author without a history may be a wire, and so counts once.
            let is_new = !it.author.is_empty() && tally(&self.authors, &it.author, feature).stories == 0;
            match tally(&self.sections, &it.section, feature).lacked {
                _ if is_new && !new_authors.insert(it.author.clone()) => 0,
                0 => 2,
                _ => 1,
            }
        };
        let times = if feature.is_content() { 2 } else { 1 };
        let lasted = run.first().zip(run.last()).map(|(first, last)| last.page.story.seen - first.page.story.seen);
        run.iter().map(halves).sum::<usize>() >= least.stories * times * 2
            && lasted >= Some(least.lasting * times as i64)
    }

    fn open(&mut self, feature: Feature, reach: &Reach, now: Time) {
        let Some(run) = self.runs.get_mut(&feature) else { return };
        let is_of_site = matches!(reach, Reach::Site);
        let lacking: Vec<_> = run.lacking.extract_if(.., |it| reach.holds(it)).collect();
        let Some(first) = lacking.first() else { return };
        let mut loss = Loss {
            feature,
            is_of_site,
            sections: Vec::new(),
            since: first.page.story.seen,
            found: now,
            count: 0,
            stories: Vec::new(),
            mended: 0,
            before: run.last_with.iter().rfind(|page| page.shown != first.page.shown).cloned(),
            after: first.page.clone(),
        };
        for story in lacking {
            loss.add(story);
        }
        self.losses.push(loss);
        self.losses.sort_by_key(|loss| loss.feature);
    }

    pub fn ruling(&self, accepted: &[Acceptance]) -> Ruling<AuditEvidence> {
        let losses: Vec<_> = self.losses.iter().filter(|loss| !loss.is_accepted(accepted)).cloned().collect();
        let Some(since) = losses.iter().map(|loss| loss.since).min() else { return Ruling::Right };
        let stories: BTreeSet<_> = losses.iter().flat_map(|loss| &loss.stories).copied().collect();
        Ruling::wrong(since, AuditEvidence::Changed(Changed { losses })).hitting(stories)
    }
}

enum Reach {
    Site,
    Section(String),
}

impl Reach {
    fn holds(&self, lacking: &Lacking) -> bool {
        match self {
            Self::Site => lacking.is_unbroken,
            Self::Section(name) => is_same(name, &lacking.section),
        }
    }
}
