//! The article checks of a week, by cause and against the week before, since that is how a broken template shows.

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use crate::audit::words::findings::{fix, title};
use crate::core::Language;
use crate::core::fault::Fault;
use crate::document::change::Pair;
use crate::document::phrases::{number, percent};
use crate::document::words::t;
use crate::document::{Block, Column, Fix, Section, Table, Tone};
use crate::engines::figures::MarkupCounts;

/// A template that broke on the week's last day touches a seventh of its stories.
const LEAST_CHANGE: f64 = 0.1;
/// Standard errors that a change must reach, so that a small paper's chance is not called one.
const SURE: f64 = 3.0;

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
        (change.abs() >= LEAST_CHANGE.max(SURE * error)).then_some(change)
    }

    /// The causes that have spread since last week, worst first, as things to fix.
    pub fn worsened(&self, language: Language) -> Vec<(Fault, Fix)> {
        let spread = self.faults().into_iter().filter(|fault| self.change(*fault).is_some_and(|change| change > 0.0));
        let as_fix = |fault| {
            let (now, before) = (percent(self.now.share(fault)), percent(self.before.share(fault)));
            let text =
                format!("{} {}", t!(language, "markup-spread", now = now, before = before), fix(fault, language));
            (fault, Fix { tone: Tone::Warning, title: title(fault, language), text, ..Fix::default() })
        };
        spread.map(as_fix).collect()
    }

    /// Absent when no page was checked this week.
    pub fn section(&self, language: Language) -> Option<Section> {
        if self.now.checked == 0 {
            return None;
        }
        let rows = self.faults().into_iter().map(|fault| {
            let share = Pair(self.now.share(fault), self.before.share(fault));
            let mut cell = share.errors(language);
            if self.change(fault).is_none() {
                cell.note = share.1.map(|_| t!(language, "report-was", figure = percent(share.1)));
                cell.note_tone = Tone::Dim;
            }
            vec![title(fault, language).into(), cell]
        });
        let columns = vec![
            Column::text(t!(language, "markup-column-cause")),
            Column::number(t!(language, "markup-column-share")),
        ];
        let (table, checked) = (Table::new(columns, rows), number(self.now.checked));
        let spread = self.worsened(language).into_iter().map(|(_, fix)| format!("{}. {}", fix.title, fix.text));
        let mut blocks: Vec<_> = spread.map(|text| Block::note(Tone::Warning, text)).collect();
        match table.rows.is_empty() {
            true => blocks.push(Block::note(Tone::Plain, t!(language, "markup-sound", checked = checked))),
            false => blocks.extend([
                Block::Table(table),
                Block::note(Tone::Dim, t!(language, "markup-legend", checked = checked)),
            ]),
        }
        Some(Section { title: t!(language, "markup-section"), blocks })
    }
}
