//! What a report says, before it becomes terminal text, mail or a web page.

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::terminal::{Align, Page, Screen, Tone};

/// Text in a block is plain: each renderer cleans and escapes it.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Block {
    /// The verdict at the top.
    Banner {
        tone: Tone,
        label: String,
        title: String,
        lines: Vec<String>,
    },
    Heading {
        text: String,
    },
    Subheading {
        text: String,
    },
    Note {
        tone: Tone,
        text: String,
    },
    Command {
        text: String,
    },
    Problem(Box<Problem>),
    Table(Table),
    Tiles {
        tiles: Vec<Tile>,
    },
    Fixes {
        fixes: Vec<Fix>,
    },
    List {
        entries: Vec<Entry>,
    },
}

/// Blocks under a title.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Section {
    pub title: String,
    pub blocks: Vec<Block>,
}

/// A headline figure.
#[derive(Clone, Debug, Serialize)]
pub struct Tile {
    pub label: String,
    pub figure: Cell,
}

#[derive(Clone, Debug, Serialize)]
pub struct Fix {
    pub tone: Tone,
    pub title: String,
    pub text: String,
}

/// Incidents that have one diagnosis.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Problem {
    pub tone: Tone,
    pub label: String,
    pub title: String,
    pub when: String,
    pub summary: String,
    pub sources: Vec<Entry>,
    pub parts: Vec<Part>,
}

/// A titled part of a problem.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Part {
    pub title: String,
    pub text: Option<String>,
    pub entries: Vec<Entry>,
    pub commands: Vec<String>,
    /// For whoever mends it; a page may fold it away.
    pub technical: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    pub text: String,
    pub note: Option<String>,
    pub link: Option<Link>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Column {
    pub title: String,
    pub numeric: bool,
    /// Left out where there is no room.
    pub optional: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    pub link: Option<Link>,
    /// In small print, such as last week's figure.
    pub note: Option<String>,
    pub note_tone: Tone,
    /// The length of a bar, out of 100.
    pub bar: Option<u8>,
}

/// An address that is safe to put in `href`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Link(String);

impl Link {
    /// Only http and https, and never with a login in it.
    pub fn web(address: &str) -> Option<Self> {
        let url = url::Url::parse(address).ok()?;
        let sound = matches!(url.scheme(), "http" | "https") && url.username().is_empty() && url.password().is_none();
        (sound && address.len() <= 2000).then(|| Self(address.into()))
    }

    /// A page of the dashboard. Relative, so that it works under a proxy's prefix.
    pub fn page(page: &'static str, query: &[(&str, &str)]) -> Self {
        Self(format!("{page}?{}", url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish()))
    }
}

impl Block {
    pub fn note(tone: Tone, text: String) -> Self {
        Self::Note { tone, text }
    }
}

impl Entry {
    pub fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl Column {
    pub fn text(title: String) -> Self {
        Self { title, numeric: false, optional: false }
    }

    pub fn number(title: String) -> Self {
        Self { title, numeric: true, optional: false }
    }

    pub fn optional(self) -> Self {
        Self { optional: true, ..self }
    }
}

impl Cell {
    pub fn toned(tone: Tone, text: String) -> Self {
        Self { text, tone, ..Self::default() }
    }
}

impl From<String> for Cell {
    fn from(text: String) -> Self {
        Self::toned(Tone::Plain, text)
    }
}

/// The blocks as plain text. URLs, headlines and commands are never wrapped.
pub fn text(blocks: &[Block], screen: Screen) -> String {
    let mut page = Page::new(screen);
    for block in blocks {
        match block {
            Block::Banner { tone, label, title, lines } => {
                page.item(0, tone.on(tag(label)), Tone::Strong.on(title));
                lines.iter().for_each(|line| page.paragraph(0, line));
                page.gap();
            }
            Block::Heading { text } => page.heading(text),
            Block::Subheading { text } => {
                page.gap();
                page.paragraph(2, Tone::Strong.on(text));
            }
            Block::Note { tone, text } => page.paragraph(0, tone.on(text)),
            Block::Command { text } => page.line(2, [text.into()]),
            Block::Problem(problem) => write_problem(&mut page, problem),
            Block::Table(table) => write_table(&mut page, &narrowed(table, screen)),
            Block::Tiles { tiles } => {
                let columns = vec![Column::text(String::new()), Column::number(String::new())];
                let rows = tiles.iter().map(|tile| vec![tile.label.clone().into(), tile.figure.clone()]).collect();
                page.gap();
                write_table(&mut page, &Table { columns, rows });
            }
            Block::Fixes { fixes } => {
                for (index, fix) in fixes.iter().enumerate() {
                    page.item(2, format!("{}.", index + 1), fix.tone.on(&fix.title));
                    page.paragraph(5, &fix.text);
                }
            }
            Block::List { entries } => entries.iter().for_each(|entry| write_entry(&mut page, 2, entry)),
        }
    }
    page.finish()
}

fn tag(label: &str) -> String {
    format!("[{}]", label.to_uppercase())
}

fn write_problem(page: &mut Page, problem: &Problem) {
    page.gap();
    page.item(0, problem.tone.on(tag(&problem.label)), Tone::Strong.on(&problem.title));
    for source in &problem.sources {
        page.line(2, [source.link.as_ref().map_or(&source.text, |link| &link.0).into()]);
    }
    page.paragraph(2, &problem.summary);
    page.paragraph(2, Tone::Dim.on(&problem.when));
    for part in &problem.parts {
        let title = Tone::Strong.on(format!("{}:", part.title));
        match &part.text {
            Some(text) => page.item(2, title, text),
            None => page.line(2, [title]),
        }
        part.entries.iter().for_each(|entry| write_entry(page, 4, entry));
        part.commands.iter().for_each(|command| page.line(4, [command.into()]));
    }
    page.gap();
}

fn write_entry(page: &mut Page, indent: usize, entry: &Entry) {
    let text = entry.note.as_ref().map_or(entry.text.clone(), |note| format!("{} ({note})", entry.text));
    let Some(link) = &entry.link else { return page.item(indent, "-", text) };
    page.line(indent, ["-".into(), text.into()]);
    page.line(indent + 2, [Tone::Dim.on(&link.0)]);
}

/// Drops optional columns, last first, until the table fits a narrow window. A pipe gets them all.
fn narrowed(table: &Table, screen: Screen) -> Table {
    let fits = |table: &Table| {
        let mut page = Page::new(Screen::PLAIN);
        write_table(&mut page, table);
        page.finish().lines().all(|line| line.width() <= screen.columns)
    };
    let mut table = table.clone();
    while screen.columns < Screen::PLAIN.columns && !fits(&table) {
        let Some(last) = table.columns.iter().rposition(|column| column.optional) else { break };
        table.columns.remove(last);
        table.rows.iter_mut().for_each(|row| drop(row.remove(last)));
    }
    table
}

fn write_table(page: &mut Page, table: &Table) {
    // Notes get a column of their own, so that the figures still line up.
    let noted: Vec<bool> =
        (0..table.columns.len()).map(|at| table.rows.iter().any(|row| row[at].note.is_some())).collect();
    let mut columns = Vec::new();
    for (column, noted) in table.columns.iter().zip(&noted) {
        columns.push((column.title.clone(), if column.numeric { Align::Right } else { Align::Left }));
        columns.extend(noted.then(|| (String::new(), Align::Left)));
    }
    let rows = table.rows.iter().map(|row| {
        let pieces = row.iter().zip(&noted).flat_map(|(cell, noted)| {
            let note = cell.note.as_ref().map(|note| cell.note_tone.on(format!("({note})"))).unwrap_or_default();
            std::iter::once(cell.tone.on(&cell.text)).chain(noted.then_some(note))
        });
        pieces.collect()
    });
    page.table(2, &columns, rows);
    page.gap();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_window_loses_optional_columns_rather_than_wrap() {
        let columns = vec![Column::text("A".into()), Column::text("B".into()).optional(), Column::text("C".into())];
        let row = ["politics", "witnesses", "ok"].map(|text| Cell::from(text.to_owned()));
        let blocks = [Block::Table(Table { columns, rows: vec![row.into()] })];
        assert!(text(&blocks, Screen { colour: false, columns: 25 }).contains("politics  witnesses  ok"));
        assert!(text(&blocks, Screen { colour: false, columns: 24 }).contains("politics  ok"));
    }

    #[test]
    fn only_web_addresses_become_links() {
        for address in
            ["javascript:alert(1)", " JavaScript:1", "data:text/html,x", "//x.example", "https://u:p@x.example/"]
        {
            assert!(Link::web(address).is_none(), "{address}");
        }
        assert!(Link::web("https://herald.example/뉴스?id=1").is_some());
    }
}
