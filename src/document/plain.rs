//! Blocks as text for a terminal or a mail's text part.

use unicode_width::UnicodeWidthStr;

use super::blocks::{Block, DataTable, ListItem, Problem, TableColumn, Tone};
use super::link::Href;
use super::terminal::{Printer, Screen};

/// The blocks as plain text. URLs, headlines and commands are never wrapped.
pub fn text(blocks: &[Block], screen: Screen) -> String {
    let mut out = Printer::new(screen);
    write_blocks(&mut out, 0, blocks);
    out.finish()
}

fn write_blocks(out: &mut Printer, indent: usize, blocks: &[Block]) {
    for block in blocks {
        match block {
            Block::Banner(banner) => {
                out.item(indent, banner.tone.on(tag(&banner.label)), Tone::Strong.on(&banner.title));
                for line in &banner.lines {
                    out.paragraph(indent, line);
                }
                out.gap();
            }
            Block::Heading { text } => {
                out.gap();
                out.paragraph(indent, Tone::Strong.on(text));
            }
            Block::Subheading { text } => {
                out.gap();
                out.paragraph(indent + 2, Tone::Strong.on(text));
            }
            Block::Note { tone, text } => out.paragraph(indent, tone.on(text)),
            Block::Labelled { label, text } => out.item(indent, label.clone(), text.clone()),
            Block::Line { pieces } => out.line(indent, pieces.clone()),
            Block::Indented { columns, blocks } => write_blocks(out, indent + columns, blocks),
            Block::Gap => out.gap(),
            Block::Command { text } => out.line(indent + 2, [text.into()]),
            Block::Lines { lines } => {
                write_lines(out, indent + 2, lines);
                out.gap();
            }
            Block::More(entry) => {
                out.paragraph(indent + 2, Tone::Dim.on(&entry.text));
                write_link(out, indent + 2, entry.link.as_ref());
            }
            Block::Problem(problem) => write_problem(out, indent, problem),
            Block::Table(table) => {
                write_table(out, indent + 2, &narrowed(table, indent + 2, out.screen));
                write_blocks(out, indent + 2, &table.footnotes);
                out.gap();
            }
            Block::Tiles { tiles } => {
                let columns = vec![TableColumn::text(String::new()), TableColumn::number(String::new())];
                let rows = tiles.iter().map(|tile| vec![tile.label.clone().into(), tile.figure.clone()]);
                write_blocks(out, indent, &[Block::Gap, Block::table(columns, rows)]);
            }
            Block::Fixes { fixes } => {
                for (index, fix) in fixes.iter().enumerate() {
                    out.item(indent + 2, format!("{}.", index + 1), fix.tone.on(&fix.title));
                    out.paragraph(indent + 5, &fix.text);
                    write_lines(out, indent + 7, &fix.lines);
                    write_link(out, indent + 5, fix.link.as_ref());
                }
            }
            Block::List { entries } => write_list(out, indent + 2, entries),
        }
    }
}

fn tag(label: &str) -> String {
    format!("[{}]", label.to_uppercase())
}

fn write_problem(out: &mut Printer, indent: usize, problem: &Problem) {
    out.gap();
    out.item(indent, problem.tone.on(tag(&problem.label)), Tone::Strong.on(&problem.title));
    let indent = indent + 2;
    for source in &problem.sources {
        // The problem's own link follows, so "and 3 more" need not give it too.
        let own = source.link.as_ref().filter(|link| Some(*link) != problem.link.as_ref());
        out.line(indent, [own.map_or_else(|| source.text.clone(), Href::as_text).into()]);
    }
    out.paragraph(indent, &problem.summary);
    out.paragraph(indent, Tone::Dim.on(&problem.when));
    write_link(out, indent, problem.link.as_ref());
    for part in &problem.parts {
        let title = Tone::Strong.on(format!("{}:", part.title));
        match &part.text {
            Some(text) => out.item(indent, title, text),
            None => out.line(indent, [title]),
        }
        write_list(out, indent + 2, &part.entries);
        write_lines(out, indent + 2, &part.commands);
    }
    out.gap();
}

fn write_list(out: &mut Printer, indent: usize, entries: &[ListItem]) {
    for entry in entries {
        let text = entry.note.as_ref().map_or(entry.text.clone(), |note| format!("{} ({note})", entry.text));
        if entry.link.is_some() {
            out.line(indent, ["-".into(), text.into()]);
            write_link(out, indent + 2, entry.link.as_ref());
        } else {
            out.item(indent, "-", text);
        }
    }
}

fn write_lines(out: &mut Printer, indent: usize, lines: &[String]) {
    for line in lines {
        out.line(indent, [line.into()]);
    }
}

fn write_link(out: &mut Printer, indent: usize, link: Option<&Href>) {
    if let Some(link) = link {
        out.line(indent, [Tone::Dim.on(link.as_text())]);
    }
}

/// Drops optional columns, last first, until the table fits a narrow window. A pipe gets them all.
fn narrowed(table: &DataTable, indent: usize, screen: Screen) -> DataTable {
    let fits = |table: &DataTable| {
        let mut out = Printer::new(Screen::PLAIN);
        write_table(&mut out, indent, table);
        out.finish().lines().all(|line| line.width() <= screen.columns)
    };
    let mut table = table.clone();
    while screen.columns < Screen::PLAIN.columns && !fits(&table) {
        let Some(last) = table.columns.iter().rposition(|column| column.optional) else { break };
        table.columns.remove(last);
        for row in &mut table.rows {
            row.remove(last);
        }
    }
    table
}

fn write_table(out: &mut Printer, indent: usize, table: &DataTable) {
    // Notes get a column of their own, so that the figures still line up.
    let (mut columns, mut rows) = (Vec::new(), vec![Vec::new(); table.rows.len()]);
    for (index, column) in table.columns.iter().enumerate() {
        let has_notes = table.rows.iter().any(|row| row[index].note.is_some());
        columns.push(column.clone());
        if has_notes {
            columns.push(TableColumn::text(String::new()));
        }
        for (pieces, row) in rows.iter_mut().zip(&table.rows) {
            let cell = &row[index];
            pieces.push(cell.tone.on(&cell.text));
            if has_notes {
                pieces.push(cell.note.as_ref().map(|note| cell.note_tone.on(format!("({note})"))).unwrap_or_default());
            }
        }
    }
    out.table(indent, &columns, rows);
}
