//! Finding the first line of a file that has not been counted, by the file's content alone.

use std::io;

use super::formats::Parser;
use super::lines::Lines;
use super::trail::{FilePosition, Trail, TrailId};

/// Where a file's lines stand against the trails.
#[derive(Debug)]
pub enum TrailPosition {
    /// The file holds all of this trail. What follows extends it.
    Continues(TrailId, Trail),
    /// The file ends within this trail, after so many lines.
    Within(TrailId, u64),
    /// The file is another log, or an edited copy. The lines of this new trail were counted under an old one.
    New(Trail),
}

/// Leaves `lines` and `parser` at the first new line. They start at the log's first line.
pub fn locate(lines: &mut Lines, parser: &mut Parser, known: &[(TrailId, Trail)]) -> io::Result<TrailPosition> {
    let (start, fields) = (lines.place(), parser.fields());
    // The usual case takes one read: the likeliest trail's last line is where it was.
    if let Some((id, trail)) = known.first().filter(|(_, trail)| trail.place.offset >= start.offset) {
        lines.go_to(trail.place)?;
        if lines.next(parser)?.is_some_and(|line| trail.last.fits(line.text)) {
            parser.set_fields(trail.fields.as_deref());
            return Ok(TrailPosition::Continues(*id, trail.clone()));
        }
        lines.go_to(start)?;
        parser.set_fields(fields.as_deref());
    }
    let (found, place, fields) = compare(lines, parser, known)?;
    lines.go_to(place)?;
    parser.set_fields(fields.as_deref());
    Ok(found)
}

/// Holds each line against each trail, and takes the furthest point that one accounts for.
fn compare(
    lines: &mut Lines,
    parser: &mut Parser,
    known: &[(TrailId, Trail)],
) -> io::Result<(TrailPosition, FilePosition, Option<String>)> {
    let mut walked = Trail::default();
    let mut best = (TrailPosition::New(Trail::default()), lines.place(), parser.fields());
    // Each trail that may yet end in this file, and whether all its checkpoints have fitted so far.
    let mut open: Vec<_> = known.iter().map(|(id, trail)| (*id, trail, true)).collect();
    let mut met_an_end = false;
    while !open.is_empty()
        && let Some(line) = lines.next(parser)?
    {
        if !line.ended && !open.iter().any(|(_, trail, _)| trail.last.fits(line.text)) {
            break;
        }
        walked.advance(line.text, line.place);
        let (mut whole, mut counted) = (None, false);
        open.retain_mut(|(id, trail, fitting)| {
            if let Some(checkpoint) = trail.checkpoint(walked.lines())
                && *fitting
            {
                *fitting = checkpoint.fits(line.text);
                counted |= *fitting;
            }
            if *fitting && walked.lines() == trail.lines() {
                whole = Some(TrailPosition::Continues(*id, (*trail).clone()));
                return false;
            }
            // Lines were cut out of the file, so the trail's last one stands elsewhere.
            if trail.last.length == line.text.len() && trail.last.hash == walked.last.hash {
                counted = true;
                met_an_end = true;
            }
            true
        });
        if let Some(found) = whole.or_else(|| counted.then(|| TrailPosition::New(walked.clone()))) {
            best = (found, lines.place(), parser.fields());
        }
    }
    Ok(match open.iter().find(|(_, _, fitting)| *fitting && !met_an_end) {
        Some((id, ..)) => (TrailPosition::Within(*id, walked.lines()), lines.place(), None),
        None => best,
    })
}
