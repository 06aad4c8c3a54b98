//! A figure against last week's.

#[cfg(test)]
mod tests;

use super::blocks::{Cell, Tone};
use super::phrases::{length, percent};
use super::words::t;
use crate::core::{Language, Span};

/// A figure, and what it was the week before.
#[derive(Clone, Copy)]
pub struct Comparison<T> {
    pub now: Option<T>,
    pub before: Option<T>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WeeklyChange {
    Same,
    Up,
    Down,
}

impl<T> Comparison<T> {
    pub fn new(now: Option<T>, before: Option<T>) -> Self {
        Self { now, before }
    }
}

impl Comparison<Span> {
    /// Shorter is better. The figures must differ by a quarter, and by `least`, to count as a change.
    pub fn change(self, least: Span) -> Option<WeeklyChange> {
        let (now, before) = (self.now?, self.before?);
        let (short, long) = (now.min(before), now.max(before));
        Some(change(long - short >= least && long * 4 >= short * 5, now > before))
    }

    pub fn cell(self, language: Language, least: Span) -> Cell {
        let before = self.before.map(|before| length(language, Some(before)));
        compared(language, length(language, self.now), before, self.change(least), WeeklyChange::Down)
    }

    pub fn delay(self, language: Language) -> Cell {
        self.cell(language, Span::minutes(1))
    }
}

impl Comparison<f64> {
    /// The shares must differ by a point to count as a change.
    pub fn change(self) -> Option<WeeklyChange> {
        let (now, before) = (self.now?, self.before?);
        Some(change((now - before).abs() >= 0.01, now > before))
    }

    pub fn coverage(self, language: Language) -> Cell {
        compared(
            language,
            percent(self.now),
            self.before.map(|before| percent(Some(before))),
            self.change(),
            WeeklyChange::Up,
        )
    }

    pub fn errors(self, language: Language) -> Cell {
        compared(
            language,
            percent(self.now),
            self.before.map(|before| percent(Some(before))),
            self.change(),
            WeeklyChange::Down,
        )
    }
}

pub fn change(differs: bool, rose: bool) -> WeeklyChange {
    match (differs, rose) {
        (false, _) => WeeklyChange::Same,
        (true, true) => WeeklyChange::Up,
        (true, false) => WeeklyChange::Down,
    }
}

/// The arrow says which way the figure went, so that colour only adds whether that is good.
pub fn compared(
    language: Language,
    text: String,
    before: Option<String>,
    change: Option<WeeklyChange>,
    good: WeeklyChange,
) -> Cell {
    let (arrow, note_tone) = match change {
        None | Some(WeeklyChange::Same) => ("", Tone::Dim),
        Some(way) => {
            (if way == WeeklyChange::Up { "▲ " } else { "▼ " }, if way == good { Tone::Good } else { Tone::Bad })
        }
    };
    let note = before.map(|before| format!("{arrow}{}", t!(language, "report-was", figure = before)));
    Cell { text, note, note_tone, ..Cell::default() }
}
