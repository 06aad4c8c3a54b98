//! The parts that reports are made of.

use serde::Serialize;

use super::link::Href;
use crate::core::plain::clean;

/// Text in a block is plain: each renderer cleans and escapes it.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Block {
    Banner(Banner),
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
    /// A paragraph that hangs from a label, such as a bullet, a time or "Fix:".
    Labelled {
        label: Piece,
        text: Piece,
    },
    /// Never wrapped, since it holds an address or a headline. The pieces are a space apart.
    Line {
        pieces: Vec<Piece>,
    },
    /// Details of the block before.
    Indented {
        columns: usize,
        blocks: Vec<Block>,
    },
    /// An empty line in plain text. HTML has margins instead.
    Gap,
    Command {
        text: String,
    },
    /// To copy as they are, with their indentation.
    Lines {
        lines: Vec<String>,
    },
    /// What a list or a table left out, and where it is.
    More(ListItem),
    Problem(Box<Problem>),
    Table(DataTable),
    Tiles {
        tiles: Vec<Tile>,
    },
    Fixes {
        fixes: Vec<Fix>,
    },
    List {
        entries: Vec<ListItem>,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Dim,
    Good,
    Warning,
    Bad,
}

/// Cleaned text in one tone. Any string converts to a plain one.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Piece {
    pub(super) text: String,
    pub(super) tone: Tone,
}

/// The verdict at the top of a report.
#[derive(Clone, Debug, Serialize)]
pub struct Banner {
    pub tone: Tone,
    pub label: String,
    pub title: String,
    pub lines: Vec<String>,
}

/// Blocks under a title.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Chapter {
    pub title: String,
    pub blocks: Vec<Block>,
}

/// A headline figure.
#[derive(Clone, Debug, Serialize)]
pub struct Tile {
    pub label: String,
    pub figure: Cell,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Fix {
    pub tone: Tone,
    pub title: String,
    pub text: String,
    /// To copy as they are.
    pub lines: Vec<String>,
    pub link: Option<Href>,
}

/// Incidents that have one diagnosis.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Problem {
    pub tone: Tone,
    pub label: String,
    pub title: String,
    /// To the problem's own page.
    pub link: Option<Href>,
    pub when: String,
    pub summary: String,
    pub sources: Vec<ListItem>,
    pub parts: Vec<ProblemPart>,
}

/// A titled part of a problem.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ProblemPart {
    pub title: String,
    pub text: Option<String>,
    pub entries: Vec<ListItem>,
    pub commands: Vec<String>,
    /// The part is for technical staff, so a web page may fold it away.
    pub technical: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ListItem {
    pub text: String,
    pub note: Option<String>,
    pub link: Option<Href>,
}

#[derive(Clone, Debug, Serialize)]
pub struct DataTable {
    pub columns: Vec<TableColumn>,
    pub rows: Vec<Vec<Cell>>,
    /// Directly beneath the last row.
    pub footnotes: Vec<Block>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableColumn {
    pub title: String,
    pub numeric: bool,
    /// Left out where there is no room.
    pub optional: bool,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Cell {
    pub text: String,
    pub tone: Tone,
    pub link: Option<Href>,
    /// In small print, such as last week's figure.
    pub note: Option<String>,
    pub note_tone: Tone,
    /// The length of a bar, out of 100.
    pub bar: Option<u8>,
}

impl Block {
    pub fn note(tone: Tone, text: String) -> Self {
        Self::Note { tone, text }
    }

    pub fn heading(text: String) -> Self {
        Self::Heading { text }
    }

    pub fn labelled(label: impl Into<Piece>, text: impl Into<Piece>) -> Self {
        Self::Labelled { label: label.into(), text: text.into() }
    }

    pub fn line(text: impl Into<Piece>) -> Self {
        Self::Line { pieces: vec![text.into()] }
    }

    pub fn indented(blocks: impl IntoIterator<Item = Block>) -> Self {
        Self::Indented { columns: 2, blocks: blocks.into_iter().collect() }
    }

    pub fn table(columns: Vec<TableColumn>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self::Table(DataTable::new(columns, rows))
    }
}

impl Tone {
    pub fn on(self, text: impl AsRef<str>) -> Piece {
        Piece { text: clean(text.as_ref()), tone: self }
    }
}

impl<T: AsRef<str>> From<T> for Piece {
    fn from(text: T) -> Self {
        Tone::Plain.on(text)
    }
}

impl DataTable {
    /// If no column has a title, there is no title row.
    pub fn new(columns: Vec<TableColumn>, rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self { columns, rows: rows.into_iter().collect(), footnotes: Vec::new() }
    }
}

impl ListItem {
    pub fn plain(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    pub fn linked(text: String, link: Option<Href>) -> Self {
        Self { text, link, note: None }
    }
}

impl TableColumn {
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
