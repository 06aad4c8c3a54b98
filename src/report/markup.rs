//! The story checks of a week, by cause and against the week before, since that is how a broken template shows.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::audit::words::findings::{fix, title};
use crate::core::{Fault, Language};
use crate::document::phrases::{number, percent};
use crate::document::words::t;
use crate::document::{Block, Chapter, Comparison, DataTable, TableColumn, Tone};
use crate::engines::figures::MarkupCounts;

/// A template that broke on the week's last day touches a seventh of its stories.
const MIN_CHANGE: f64 = 0.1;
/// Standard errors that a change must reach, so that a small paper's chance is not called one.
const MIN_STANDARD_ERRORS: f64 = 3.0;

#[derive(Clone, Debug, Default)]
pub struct MarkupWeeks {
    pub now: MarkupCounts,
    pub before: MarkupCounts,
}

impl MarkupWeeks {
    fn faults(&self) -> BTreeSet<Fault> {
        self.now.faults.keys().chain(self.before.faults.keys()).copied().collect()
    }

    /// By how much the share of stories with `fault` rose, if it truly moved.
    fn change(&self, fault: Fault) -> Option<f64> {
        let change = self.now.share(fault)? - self.before.share(fault)?;
        let [now, before] = [&self.now, &self.before].map(|week| week.checked as f64);
        let pooled = (self.now.count(fault) + self.before.count(fault)) as f64 / (now + before);
        let error = (pooled * (1.0 - pooled) * (1.0 / now + 1.0 / before)).sqrt();
        (change.abs() >= MIN_CHANGE.max(MIN_STANDARD_ERRORS * error)).then_some(change)
    }

    /// The faults that have spread since last week, worst first.
    pub fn worsened(&self) -> Vec<Fault> {
        self.faults().into_iter().filter(|fault| self.change(*fault).is_some_and(|change| change > 0.0)).collect()
    }

    /// How far a fault has spread, and its fix.
    pub fn advice(&self, fault: Fault, language: Language) -> String {
        let (now, before) = (percent(self.now.share(fault)), percent(self.before.share(fault)));
        format!("{} {}", t!(language, "markup-spread", now = now, before = before), fix(fault, language))
    }

    /// Absent when no page was checked this week.
    pub fn section(&self, language: Language) -> Option<Chapter> {
        if self.now.checked == 0 {
            return None;
        }
        let rows = self.faults().into_iter().map(|fault| {
            let share = Comparison::new(self.now.share(fault), self.before.share(fault));
            let mut cell = share.errors(language);
            if self.change(fault).is_none() {
                cell.note = share.before.map(|before| t!(language, "report-was", figure = percent(Some(before))));
                cell.note_tone = Tone::Dim;
            }
            vec![title(fault, language).into(), cell]
        });
        let columns = vec![
            TableColumn::text(t!(language, "markup-column-cause")),
            TableColumn::number(t!(language, "markup-column-share")),
        ];
        let (table, checked) = (DataTable::new(columns, rows), number(self.now.checked));
        let warning =
            |fault| Block::note(Tone::Warning, format!("{}. {}", title(fault, language), self.advice(fault, language)));
        let mut blocks: Vec<_> = self.worsened().into_iter().map(warning).collect();
        match table.rows.is_empty() {
            true => blocks.push(Block::note(Tone::Plain, t!(language, "markup-sound", checked = checked))),
            false => blocks.extend([
                Block::Table(table),
                Block::note(Tone::Dim, t!(language, "markup-legend", checked = checked)),
            ]),
        }
        Some(Chapter { title: t!(language, "markup-section"), blocks })
    }
}
