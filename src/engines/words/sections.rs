//! A site's figures for `status`, the digest and the dashboard.

use std::cmp::Reverse;

use super::Engines;
use super::troubles::error_words;
use crate::core::{Language, Span, Zone};
use crate::document::change::{change, compared};
use crate::document::phrases::{NONE, number, percent, shorten};
use crate::document::words::{date, moment, span, t};
use crate::document::{Block, Cell, Chapter, Comparison, Href, TableColumn, Tile, Tone, WeeklyChange};
use crate::engines::figures::{GoogleReport, IndexFigures, IndexNowReport, SubmittedSitemap, Traffic};
use crate::engines::trouble::EngineTrouble;

const SITEMAPS_SHOWN: usize = 10;

/// What keeps either service from being used. None of it is a fault of the site's stories.
pub fn notes(engines: &Engines, language: Language, zone: Zone) -> Vec<String> {
    let note = |key, trouble: &EngineTrouble| {
        t!(language, key, since = moment(language, trouble.since, zone), why = error_words(&trouble.error, language))
    };
    let google = engines.google.iter().flat_map(|google| &google.trouble).map(|it| note("engines-google-trouble", it));
    let indexnow = engines.indexnow.iter().flat_map(|indexnow| &indexnow.troubles);
    google.chain(indexnow.map(|it| note("engines-indexnow-trouble", it))).collect()
}

/// A line for each service.
pub fn summary(engines: &Engines, language: Language) -> Vec<Block> {
    let google = engines.google.iter().map(|google| google_sentences(&google.figures, language));
    let indexnow = engines.indexnow.iter().map(|indexnow| indexnow_sentences(indexnow, language));
    google.chain(indexnow).map(|line| Block::note(Tone::Plain, line)).collect()
}

/// The week against the one before.
pub fn sections(engines: &Engines, language: Language, zone: Zone) -> Vec<Chapter> {
    let mut sections = Vec::new();
    let troubles = |engines| notes(&engines, language, zone).into_iter().map(|note| Block::note(Tone::Warning, note));
    if let Some(google) = &engines.google {
        let troubles = troubles(Engines { indexnow: None, ..engines.clone() });
        let blocks = troubles.chain(indexing(google, language)).collect();
        sections.push(Chapter { title: t!(language, "engines-section-index"), blocks });
        sections.extend(google.traffic.as_ref().map(|week| traffic(week, language, zone)));
        sections.extend(google.sitemaps.as_ref().map(|submitted| sitemaps(submitted, language, zone)));
    }
    if let Some(indexnow) = &engines.indexnow {
        let sent = Block::note(Tone::Plain, indexnow_sentences(indexnow, language));
        let blocks = troubles(Engines { google: None, ..engines.clone() }).chain([sent]).collect();
        sections.push(Chapter { title: t!(language, "engines-section-indexnow"), blocks });
    }
    sections
}

fn google_sentences(figures: &IndexFigures, language: Language) -> String {
    if figures.asked == 0 {
        return t!(language, "engines-none-asked");
    }
    let (indexed, asked, share) = (number(figures.indexed), number(figures.asked), percent(figures.share()));
    let sentences = [
        Some(t!(language, "engines-indexed", indexed = indexed, asked = asked, share = share)),
        figures.time_to_index.map(|time| t!(language, "engines-time-to-index", time = span(language, time))),
        figures.time_to_crawl.map(|time| t!(language, "engines-time-to-crawl", time = span(language, time))),
        sample_note(figures, language),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn sample_note(figures: &IndexFigures, language: Language) -> Option<String> {
    figures.is_sample().then(|| t!(language, "engines-sample", count = number(figures.left_out)))
}

fn indexnow_sentences(report: &IndexNowReport, language: Language) -> String {
    let mut sentences = vec![t!(language, "engines-sent", count = report.sent, number = number(report.sent))];
    if report.waiting > 0 {
        sentences.push(t!(language, "engines-waiting", number = number(report.waiting)));
    }
    if report.refused > 0 {
        sentences.push(t!(language, "engines-refused", number = number(report.refused)));
    }
    sentences.join(" ")
}

fn indexing(google: &GoogleReport, language: Language) -> Vec<Block> {
    let GoogleReport { figures: now, before, .. } = google;
    if now.asked == 0 {
        return vec![Block::note(Tone::Dim, t!(language, "engines-none-asked"))];
    }
    let times = |now, before| Comparison::new(now, before).cell(language, Span::minutes(10));
    let tiles = [
        (t!(language, "engines-tile-asked"), number(now.asked).into()),
        (t!(language, "engines-tile-indexed"), Comparison::new(now.share(), before.share()).coverage(language)),
        (t!(language, "engines-tile-crawl"), times(now.time_to_crawl, before.time_to_crawl)),
        (t!(language, "engines-tile-index"), times(now.time_to_index, before.time_to_index)),
    ];
    let tiles = Block::Tiles { tiles: tiles.into_iter().map(|(label, figure)| Tile { label, figure }).collect() };
    let notes = sample_note(now, language).into_iter().chain([t!(language, "engines-legend")]);
    std::iter::once(tiles).chain(notes.map(|note| Block::note(Tone::Dim, note))).collect()
}

fn traffic(traffic: &Traffic, language: Language, zone: Zone) -> Chapter {
    let rows = traffic.surfaces.iter().map(|(surface, week, before)| {
        vec![
            t!(language, &format!("engines-surface-{}", surface.name())).into(),
            against(week.clicks, before.map(|before| before.clicks), language),
            against(week.impressions, before.map(|before| before.impressions), language),
        ]
    });
    let columns = vec![
        TableColumn::text(t!(language, "engines-column-surface")),
        TableColumn::number(t!(language, "engines-column-clicks")),
        TableColumn::number(t!(language, "engines-column-impressions")),
    ];
    let [from, to] = [traffic.first_day.unwrap_or(traffic.last_day - Span::days(6)), traffic.last_day]
        .map(|day| date(language, day, zone.in_utc()));
    let days = Block::note(Tone::Dim, t!(language, "engines-traffic-days", from = from, to = to));
    let blocks = vec![Block::table(columns, rows), days];
    Chapter { title: t!(language, "engines-section-traffic"), blocks }
}

/// News traffic swings with the news, so less than a tenth gets no arrow.
pub fn against(now: u64, before: Option<u64>, language: Language) -> Cell {
    let Some(before) = before else { return number(now).into() };
    let moved = change(now.abs_diff(before) > before / 10, now > before);
    compared(language, number(now), Some(number(before)), Some(moved), WeeklyChange::Up)
}

/// The sitemaps with errors come first.
fn sitemaps(submitted: &[SubmittedSitemap], language: Language, zone: Zone) -> Chapter {
    let title = t!(language, "engines-section-sitemaps");
    if submitted.is_empty() {
        return Chapter { title, blocks: vec![Block::note(Tone::Plain, t!(language, "engines-no-sitemaps"))] };
    }
    let mut sorted: Vec<_> = submitted.iter().collect();
    sorted.sort_by_key(|sitemap| Reverse((sitemap.errors, sitemap.warnings, sitemap.last_downloaded)));
    let count = |count: u64, tone| Cell::toned(if count > 0 { tone } else { Tone::Plain }, number(count));
    let rows = sorted.iter().take(SITEMAPS_SHOWN).map(|sitemap| {
        let never = if sitemap.pending { t!(language, "engines-sitemap-pending") } else { NONE.into() };
        vec![
            Cell { link: Href::web(&sitemap.url), ..shorten(&sitemap.url, 60).into() },
            sitemap.last_downloaded.map_or(never, |at| moment(language, at, zone)).into(),
            count(sitemap.errors, Tone::Bad),
            count(sitemap.warnings, Tone::Warning),
        ]
    });
    let columns = vec![
        TableColumn::text(t!(language, "engines-column-sitemap")),
        TableColumn::text(t!(language, "engines-column-downloaded")),
        TableColumn::number(t!(language, "engines-column-errors")),
        TableColumn::number(t!(language, "engines-column-warnings")),
    ];
    let mut blocks = vec![Block::table(columns, rows)];
    let more = sorted.len().saturating_sub(SITEMAPS_SHOWN);
    if more > 0 {
        blocks.push(Block::note(Tone::Dim, t!(language, "engines-more-sitemaps", count = more)));
    }
    Chapter { title, blocks }
}
