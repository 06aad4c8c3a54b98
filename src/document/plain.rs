//! Blocks as text for a terminal or a mail's text part.

use unicode_width::UnicodeWidthStr;

use super::blocks::{Block, Column, Entry, Problem, Table};
use super::link::Link;
use super::terminal::{Align, Page, Screen, Tone};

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
            Block::Lines { lines } => {
                lines.iter().for_each(|line| page.line(2, [line.into()]));
                page.gap();
            }
            Block::More(entry) => {
                page.paragraph(2, Tone::Dim.on(&entry.text));
                write_link(&mut page, 2, entry.link.as_ref());
            }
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
                    fix.lines.iter().for_each(|line| page.line(7, [line.into()]));
                    write_link(&mut page, 5, fix.link.as_ref());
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
        // The problem's own link follows, so "and 3 more" need not give it too.
        let own = source.link.as_ref().filter(|link| Some(*link) != problem.link.as_ref());
        page.line(2, [own.map_or_else(|| source.text.clone(), Link::as_text).into()]);
    }
    page.paragraph(2, &problem.summary);
    page.paragraph(2, Tone::Dim.on(&problem.when));
    write_link(page, 2, problem.link.as_ref());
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
    if entry.link.is_none() {
        return page.item(indent, "-", text);
    }
    page.line(indent, ["-".into(), text.into()]);
    write_link(page, indent + 2, entry.link.as_ref());
}

fn write_link(page: &mut Page, indent: usize, link: Option<&Link>) {
    link.into_iter().for_each(|link| page.line(indent, [Tone::Dim.on(link.as_text())]));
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
