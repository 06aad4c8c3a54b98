//! Articles as JSON or CSV, one at a time, so that a year of them needs no memory.

use super::article::{Origin, Story};
use crate::model::article::Arrival;
use crate::model::{Channel, Span, Time};

/// Excel reads a CSV file as UTF-8 only if it starts with this.
pub const BOM: &str = "\u{feff}";

/// The titles of the columns, with one for each of these crawlers.
pub fn csv_titles(crawlers: &[&str]) -> Vec<String> {
    let plain = ["site", "title", "url", "published", "first_seen", "timezone", "baseline", "delay_from"];
    let mut titles = Vec::from(plain.map(String::from));
    for channel in Channel::ALL {
        let parts = ["listed", "delay_min_seconds", "delay_max_seconds", "after_gap"];
        titles.extend(parts.map(|part| format!("{}_{part}", channel.name())));
    }
    titles.extend(crawlers.iter().map(|crawler| format!("crawled_{crawler}")));
    titles.push("first_search_visit".into());
    titles
}

/// Times are in the site's zone, in the form that spreadsheets take for a date.
pub fn csv_row(story: &Story, crawlers: &[&str]) -> Vec<String> {
    let time = |at: Option<Time>| at.map(|at| at.local(story.zone).naive_local().to_string()).unwrap_or_default();
    let seconds = |length: Option<Span>| length.map(|length| length.as_seconds().to_string()).unwrap_or_default();
    let article = &story.article;
    let origin = match story.origin() {
        Origin::Publication => "publication",
        Origin::FirstSighting => "first-sighting",
    };
    let mut row = vec![
        inert(&story.site),
        inert(article.title.as_deref().unwrap_or_default()),
        inert(&article.url),
        time(article.published),
        time(Some(article.first_seen)),
        story.zone.name().into(),
        (article.arrival == Arrival::Baseline).to_string(),
        origin.into(),
    ];
    for channel in Channel::ALL {
        row.extend(story.seen(channel).map_or_else(Default::default, |seen| {
            [time(Some(seen.at)), seconds(seen.delay_min), seconds(seen.delay_max), seen.after_gap.to_string()]
        }));
    }
    row.extend(crawlers.iter().map(|crawler| time(story.crawled.get(*crawler).copied())));
    row.push(time(story.first_search_visit));
    row
}

/// Text that no spreadsheet will run as a formula, even one that splits cells at semicolons.
fn inert(text: &str) -> String {
    let runs = |cell: &str| {
        let start = cell.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    let text = super::terminal::clean(text);
    let cells: Vec<_> = text.split(';').map(|cell| if runs(cell) { format!("'{cell}") } else { cell.into() }).collect();
    cells.join(";")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_starts_a_formula() {
        let cells = ["=1+1", "\t@SUM(A1)", "＋82", "rates;=A1", "K-pop = exports"].map(inert);
        assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'＋82", "rates;'=A1", "K-pop = exports"]);
    }
}
