//! Line charts. Positions are percentages, so that a chart stretches and its labels do not.

#[cfg(test)]
mod tests;

use chrono::Timelike;
use serde::Serialize;

use super::Panel;
use crate::core::{Language, Span, Time, Zone};
use crate::document::phrases::{NONE, channel_title};
use crate::document::words::{date, moment, span, t};
use crate::document::{Block, Cell, Chapter, DataTable, TableColumn, Tone};
use crate::report::model::ChartData;

#[derive(Serialize)]
pub struct Chart {
    lines: Vec<ChartLine>,
    levels: Vec<Tick>,
    times: Vec<Tick>,
    /// The same figures, for those who cannot see the lines.
    table: DataTable,
}

#[derive(Serialize)]
struct ChartLine {
    name: String,
    svg_path: String,
}

#[derive(Serialize)]
struct Tick {
    at: f64,
    label: String,
}

#[derive(Clone, Copy)]
enum Unit {
    Seconds,
    Count,
}

struct ChartSeries {
    name: String,
    values: Vec<Option<f64>>,
}

/// A panel for each chart. One that has no data says why.
pub fn panels(history: &ChartData, language: Language, zone: Zone) -> [Panel; 3] {
    let seconds = |length: Option<Span>| length.map(|length| length.ratio(Span::seconds(1)));
    let delays = history.delays.iter().map(|(channel, steps)| ChartSeries {
        name: channel_title(language, *channel),
        values: steps.iter().map(|delays| seconds(delays.median())).collect(),
    });
    let responses = history.polls.iter().map(|(channel, steps)| ChartSeries {
        name: channel_title(language, *channel),
        values: steps.iter().map(|polls| seconds(polls.mean_response())).collect(),
    });
    let visits =
        history.visits.iter().map(|(crawler, rates)| ChartSeries { name: crawler.to_string(), values: rates.clone() });
    let panel = |title, series: Vec<ChartSeries>, unit, no_data| {
        let chart = Chart::of(&series, unit, history, language, zone);
        let blocks = if chart.is_some() { Vec::new() } else { vec![Block::note(Tone::Dim, no_data)] };
        Panel { chart, ..Panel::of(3, Chapter { title, blocks }) }
    };
    [
        panel(t!(language, "report-chart-delay"), delays.collect(), Unit::Seconds, t!(language, "report-no-delays")),
        panel(
            t!(language, "report-chart-response"),
            responses.collect(),
            Unit::Seconds,
            t!(language, "report-heat-empty"),
        ),
        panel(t!(language, "report-chart-visits"), visits.collect(), Unit::Count, t!(language, "report-no-logs")),
    ]
}

impl Chart {
    fn of(series: &[ChartSeries], unit: Unit, history: &ChartData, language: Language, zone: Zone) -> Option<Self> {
        let highest = series.iter().flat_map(|one| one.values.iter().flatten().copied()).reduce(f64::max)?;
        let steps = series[0].values.len();
        let level = unit.level(highest);
        let levels = (highest / level).ceil().max(1.0);
        let height = |value: f64| round(100.0 - 100.0 * value / (level * levels));
        let lines = series.iter().map(|one| ChartLine { name: one.name.clone(), svg_path: path(&one.values, height) });
        let tick = |value: f64| Tick { at: height(value), label: unit.words(language, value) };

        let columns = series.iter().map(|one| TableColumn::number(one.name.clone()));
        let rows = (0..steps).rev().map(|step| {
            let from = moment(language, history.start + history.step * step as i64, zone);
            let values = series.iter().map(|one| one.values[step].map_or(NONE.into(), |v| unit.words(language, v)));
            std::iter::once(from).chain(values).map(Cell::from).collect()
        });
        let columns = std::iter::once(TableColumn::text(t!(language, "report-column-from"))).chain(columns).collect();
        Some(Self {
            lines: lines.collect(),
            levels: (0..=levels as u32).map(|count| tick(f64::from(count) * level)).collect(),
            times: times(history.start, history.step * steps as i64, language, zone),
            table: DataTable::new(columns, rows),
        })
    }
}

impl Unit {
    /// A round distance between levels, of which at most four reach `highest`.
    fn level(self, highest: f64) -> f64 {
        let decimal = |from: i32| (from..12).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let clock = [30.0, 60.0, 120.0, 300.0, 600.0, 900.0, 1800.0, 3600.0, 7200.0, 10_800.0, 21_600.0, 43_200.0];
        let reaches = |level: &f64| level * 4.0 >= highest;
        let found = match self {
            Self::Count => decimal(0).find(reaches),
            Self::Seconds => {
                decimal(-3).take(13).chain(clock).chain(decimal(0).map(|days| days * 86_400.0)).find(reaches)
            }
        };
        found.unwrap_or(highest)
    }

    fn words(self, language: Language, value: f64) -> String {
        match self {
            Self::Seconds if value > 0.0 => span(language, Span::millis((value * 1000.0).round() as i64)),
            _ => round(value).to_string(),
        }
    }
}

/// The line breaks where a value is unknown, and a value on its own is a dot.
fn path(values: &[Option<f64>], height: impl Fn(f64) -> f64) -> String {
    let points = values.iter().enumerate().filter_map(|(step, value)| {
        let (x, y) = (round((step as f64 + 0.5) * 100.0 / values.len() as f64), height((*value)?));
        let joined = step > 0 && values[step - 1].is_some();
        Some(if joined { format!("L{x} {y}") } else { format!("M{x} {y}h.1") })
    });
    points.collect()
}

/// A few round local times: hours within two days, and dates beyond.
fn times(start: Time, length: Span, language: Language, zone: Zone) -> Vec<Tick> {
    let hours = length.as_seconds() / 3600;
    let every = [3, 6, 12].into_iter().find(|every| hours <= every * 5).unwrap_or(24) as u32;
    let round_times = (1..hours).map(|hour| start + Span::hours(hour)).filter(|at| at.local(zone).hour() % every == 0);
    let ticks = round_times.step_by((hours as usize).div_ceil(24 * 4)).map(|at| {
        let local = at.local(zone);
        // An axis has no room for the year.
        let label = if local.hour() == 0 {
            date(language, at, Zone::at(zone.into(), at))
        } else {
            local.format("%H:%M").to_string()
        };
        Tick { at: round(100.0 * (at - start).ratio(length)), label }
    });
    ticks.filter(|tick| tick.at < 95.0).collect()
}

fn round(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
