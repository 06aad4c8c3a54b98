//! Text for a terminal: wrapping, tables that line up with Hangul, and colour.

#[cfg(test)]
mod tests;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::blocks::{Piece, TableColumn, Tone};

/// Where text is shown.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub colour: bool,
    pub columns: usize,
}

impl Screen {
    /// A pipe, a file or a mail.
    pub const PLAIN: Self = Self { colour: false, columns: 100 };
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Plain => Style::new(),
            Self::Strong => Style::new().bold(),
            Self::Dim => Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Warning => AnsiColor::Yellow.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
        }
    }
}

/// Output under construction. All text is cleaned on the way in.
pub struct Printer {
    pub screen: Screen,
    text: String,
}

impl Printer {
    pub fn new(screen: Screen) -> Self {
        Self { screen, text: String::new() }
    }

    /// An empty line, unless one is there already or nothing has been written.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// One line that is never wrapped, such as a URL or a shell command. Pieces are a space apart.
    pub fn line(&mut self, indent: usize, pieces: impl IntoIterator<Item = Piece>) {
        self.pad(indent);
        for piece in pieces.into_iter().filter(|piece| !piece.text.is_empty()) {
            self.paint(&piece.text, piece.tone);
            self.pad(1);
        }
        self.end_line();
    }

    /// Wrapped at spaces. A word that is too long, such as a URL, stays whole.
    pub fn paragraph(&mut self, indent: usize, text: impl Into<Piece>) {
        self.item(indent, "", text);
    }

    /// A paragraph that hangs from a label, such as a bullet or "Fix:".
    pub fn item(&mut self, indent: usize, label: impl Into<Piece>, text: impl Into<Piece>) {
        let label: Piece = label.into();
        let text: Piece = text.into();
        let hang = indent + if label.text.is_empty() { 0 } else { label.text.width() + 1 };
        let room = self.screen.columns.saturating_sub(hang).max(20);
        for (number, line) in wrap(&text.text, room).iter().enumerate() {
            if number == 0 {
                self.line(indent, [label.clone(), text.tone.on(line)]);
            } else {
                self.line(hang, [text.tone.on(line)]);
            }
        }
    }

    /// Columns as wide as their contents. With only empty titles, there is no title row.
    pub fn table(&mut self, indent: usize, columns: &[TableColumn], rows: Vec<Vec<Piece>>) {
        let titles = columns.iter().map(|column| Tone::Dim.on(&column.title)).collect();
        let titled = columns.iter().any(|column| !column.title.is_empty());
        let rows: Vec<Vec<Piece>> = titled.then_some(titles).into_iter().chain(rows).collect();
        let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &Piece| cell.text.width()).max();
        let widths: Vec<usize> = (0..columns.len()).map(|column| widest(column).unwrap_or(0)).collect();
        for row in &rows {
            self.pad(indent);
            for ((cell, column), width) in row.iter().zip(columns).zip(&widths) {
                let spare = width - cell.text.width();
                let before = if column.numeric { spare } else { 0 };
                self.pad(before);
                self.paint(&cell.text, cell.tone);
                self.pad(spare - before + 2);
            }
            self.end_line();
        }
    }

    pub fn finish(self) -> String {
        self.text
    }

    fn paint(&mut self, text: &str, tone: Tone) {
        let style = if self.screen.colour { tone.style() } else { Style::new() };
        self.text += &format!("{style}{text}{style:#}");
    }

    fn pad(&mut self, columns: usize) {
        self.text.extend(std::iter::repeat_n(' ', columns));
    }

    fn end_line(&mut self) {
        self.text.truncate(self.text.trim_end_matches(' ').len());
        self.text.push('\n');
    }
}

/// Never empty.
fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ').filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if line.width() + 1 + word.width() <= columns => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
