//! What the week's page checks found in the stories' markup.

use crate::audit::words::findings::title;
use crate::core::Language;
use crate::document::phrases::{number, percent};
use crate::document::words::t;
use crate::document::{Block, Chapter, TableColumn, Tone};
use crate::engines::figures::MarkupCounts;

/// Absent when no page was checked.
pub fn chapter(counts: &MarkupCounts, language: Language) -> Option<Chapter> {
    let rows =
        counts.faults.keys().map(|fault| vec![title(*fault, language).into(), percent(counts.share(*fault)).into()]);
    let columns = vec![
        TableColumn::text(t!(language, "markup-column-cause")),
        TableColumn::number(t!(language, "markup-column-share")),
    ];
    let checked = number(counts.checked);
    let blocks = match counts.faults.is_empty() {
        true => vec![Block::note(Tone::Plain, t!(language, "markup-sound", checked = checked))],
        false => {
            vec![Block::table(columns, rows), Block::note(Tone::Dim, t!(language, "markup-legend", checked = checked))]
        }
    };
    (counts.checked > 0).then(|| Chapter { title: t!(language, "markup-section"), blocks })
}
