//! Reading one file exactly once. Counts and the trail are stored in one transaction, and only if
//! no other process has moved the trail meanwhile.

use std::io;
use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use rustc_hash::FxHashSet;

use super::counter::Counter;
use super::extract::{Extract, TELLING_LINES};
use super::formats::{Parser, UnreadableLine, blank_out};
use super::lines::Lines;
use super::locate::{TrailPosition, locate};
use super::trail::{FilePosition, Trail, TrailId, line_hash};
use super::types::{LogTrouble, UnreadLine};
use crate::config::log_format::LogFormat;
use crate::core::{SiteId, Time};
use crate::store::SharedStore;

/// A transaction takes about this many rows, or stands for this many lines.
const BATCH_ROWS: usize = 20_000;
const BATCH_LINES: u64 = 500_000;
/// Lines between looks at the batch, the deadline and the progress bar.
const STRIDE: u64 = 4096;
/// A file's format is unknown if none of this many lines, nor of its last ones, can be read.
const TRIAL_LINES: usize = 1000;

pub struct Reader<'a> {
    pub store: &'a SharedStore,
    pub site: SiteId,
    pub now: Time,
    pub format: Option<LogFormat>,
    pub counter: Counter,
}

#[derive(Clone, Copy, Default)]
pub struct Options<'a> {
    /// The trail that this path held before.
    pub linked: Option<TrailId>,
    /// The file is read only if it holds one of these.
    pub only: Option<&'a FxHashSet<TrailId>>,
    /// Nobody writes to it, so a last line without an end counts if it can be read.
    pub finished: bool,
    /// People hand in logs joined with `cat`, and the wrong site's.
    pub imported: bool,
    pub deadline: Option<Instant>,
    /// Is told how many bytes of the file have been read.
    pub progress: Option<&'a dyn Fn(u64)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ReadOutcome {
    pub trail: Option<TrailId>,
    pub lines: LineCounts,
    /// Lines that had been counted before.
    pub known: u64,
    /// The last line has no end, and was left.
    pub unended: bool,
    /// Time ran out, or the file could not be opened, so it is worth another try as it is.
    pub unfinished: bool,
    pub trouble: Option<LogTrouble>,
    pub sample: Option<UnreadLine>,
    /// One of the other hosts.
    pub other_host: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LineCounts {
    pub own: u64,
    pub other_hosts: u64,
    pub unreadable: u64,
    /// Sound lines that add nothing: a server's own, or those of an extract that were read before.
    pub passed_over: u64,
}

impl LineCounts {
    pub fn all(self) -> u64 {
        self.own + self.other_hosts + self.unreadable + self.passed_over
    }
}

/// A file being read.
struct Open<'a> {
    path: String,
    lines: Lines,
    parser: Parser,
    options: Options<'a>,
    /// The first lines of the logs that may start in the middle of it.
    heads: FxHashSet<i64>,
    extract: Option<Extract>,
    outcome: ReadOutcome,
}

/// A trail being extended.
struct Cursor {
    trail: Trail,
    /// The trail's id and length in the store, once it is there.
    stored: Option<(TrailId, u64)>,
    /// How many stored trails start with the same line.
    rivals: usize,
    unsaved: LineCounts,
}

enum ReadStop {
    End,
    /// The next line is the first of a known log.
    Seam,
    /// Another process stored the same lines first.
    Overtaken,
}

impl Reader<'_> {
    /// Trouble with the file is part of the outcome. An error is the database's.
    pub fn read(&mut self, path: &Path, options: Options) -> Result<ReadOutcome> {
        let name = path.to_string_lossy().into_owned();
        let lines = match Lines::open(path) {
            Ok(lines) => lines,
            Err(error) => {
                return Ok(ReadOutcome {
                    trouble: Some(cannot_read(name, &error)),
                    unfinished: true,
                    ..ReadOutcome::default()
                });
            }
        };
        let parser = Parser::new(self.format.clone());
        let mut open = Open {
            path: name,
            lines,
            parser,
            options,
            heads: FxHashSet::default(),
            extract: None,
            outcome: ReadOutcome::default(),
        };
        if let Err(error) = self.read_open(&mut open) {
            open.outcome.trouble = Some(cannot_read(open.path, &error.downcast::<io::Error>()?));
        }
        Ok(open.outcome)
    }

    fn read_open(&mut self, open: &mut Open) -> Result<()> {
        'file: loop {
            open.lines.go_to(FilePosition::default())?;
            open.parser.set_fields(None);
            open.outcome.known = 0;
            if open.options.imported {
                open.heads = self.store.blocking(|store| store.trail_heads(self.site))?;
            }
            let Some((found, rivals)) = self.find(open)? else { return Ok(()) };
            let Some(mut cursor) = open.take_up(found, rivals) else { return Ok(()) };
            if cursor.stored.is_none() && (open.options.only.is_some() || !open.is_in_a_known_format()?) {
                return Ok(());
            }
            open.extract = None;
            if open.options.imported && cursor.trail.lines() == 0 {
                open.extract = Extract::recognise(self.store, self.site, &mut open.lines, open.parser.clone())?;
            }
            loop {
                match self.count(open, &mut cursor)? {
                    ReadStop::End => return Ok(()),
                    ReadStop::Overtaken => continue 'file,
                    ReadStop::Seam => {}
                }
                let (seam, fields) = (open.lines.place(), open.parser.fields());
                match self.find(open)? {
                    Some((TrailPosition::New(_) | TrailPosition::Within(_, ..TELLING_LINES), _)) | None => {
                        open.lines.go_to(seam)?;
                        open.parser.set_fields(fields.as_deref());
                    }
                    Some((found, rivals)) => match open.take_up(found, rivals) {
                        Some(next) => cursor = next,
                        None => return Ok(()),
                    },
                }
            }
        }
    }

    /// Holds the log that starts at the next line against the trails. Also gives their number.
    fn find(&self, open: &mut Open) -> Result<Option<(TrailPosition, usize)>> {
        let Some(first) = open.lines.next(&mut open.parser)? else { return Ok(None) };
        let (head, place, ended) = (line_hash(first.text), first.place, first.ended);
        let began = open.parser.parse(first.text).ok().map(|entry| entry.at);
        if !ended && (began.is_none() || !open.options.finished) {
            open.outcome.unended = true;
            if !open.options.finished {
                return Ok(None);
            }
        }
        open.lines.go_to(place)?;
        open.heads.remove(&head);
        let linked = open.options.linked;
        let (mut known, before) = self.store.blocking(|store| {
            Ok((store.trails_from(self.site, head)?, linked.map(|id| store.trail(id)).transpose()?.flatten()))
        })?;
        let rivals = known.len();
        known.retain(|(id, _)| open.options.only.is_none_or(|only| only.contains(id)));
        known.sort_by_key(|(id, _)| Some(*id) != linked);
        // A log that starts before the path's last one ended may be that one with its head cut off.
        if known.is_empty() && began.is_some() {
            known.extend(linked.zip(before).filter(|(_, before)| began < before.last_time));
        }
        Ok(Some((locate(&mut open.lines, &mut open.parser, &known)?, rivals)))
    }

    /// Counts lines, and stores them batch by batch.
    fn count(&mut self, open: &mut Open, cursor: &mut Cursor) -> Result<ReadStop> {
        loop {
            let stride = self.count_stride(open, cursor);
            open.options.progress.inspect(|tell| tell(open.lines.bytes_read()));
            let late = matches!(stride, Ok(None)) && open.options.deadline.is_some_and(|end| Instant::now() > end);
            let full = cursor.unsaved.all() >= BATCH_LINES || self.counter.rows() >= BATCH_ROWS;
            if (late || full || !matches!(stride, Ok(None))) && !self.save(open, cursor)? {
                return Ok(ReadStop::Overtaken);
            }
            open.outcome.unfinished = late;
            if let Some(stop) = stride?.or(late.then_some(ReadStop::End)) {
                return Ok(stop);
            }
        }
    }

    fn count_stride(&mut self, open: &mut Open, cursor: &mut Cursor) -> Result<Option<ReadStop>> {
        let finished = open.options.finished || open.lines.is_packed();
        for _ in 0..STRIDE {
            let Some(line) = open.lines.next(&mut open.parser)? else { return Ok(Some(ReadStop::End)) };
            if !open.heads.is_empty() && open.heads.remove(&line_hash(line.text)) {
                let place = line.place;
                open.lines.go_to(place)?;
                return Ok(Some(ReadStop::Seam));
            }
            let parsed = open.parser.parse(line.text);
            let is_whole = line.ended || (finished && parsed.is_ok());
            if !is_whole {
                open.outcome.unended = true;
                return Ok(Some(ReadStop::End));
            }
            cursor.trail.advance(line.text, line.place);
            let entry = match &parsed {
                Ok(entry) => entry,
                Err(UnreadableLine::Internal) => {
                    cursor.unsaved.passed_over += 1;
                    continue;
                }
                Err(_) => {
                    cursor.unsaved.unreadable += 1;
                    self.counter.count_unreadable(|| sample(&open.path, line.text, line.place));
                    continue;
                }
            };
            cursor.trail.last_time = Some(entry.at);
            if let Some(extract) = &mut open.extract
                && extract.was_read(cursor.trail.last.hash, entry.at)?
            {
                cursor.unsaved.passed_over += 1;
                open.outcome.known += 1;
                continue;
            }
            self.counter.sketch(cursor.trail.last.hash, entry.at);
            if self.counter.count(entry) {
                cursor.unsaved.own += 1;
            } else {
                cursor.unsaved.other_hosts += 1;
                open.outcome
                    .other_host
                    .get_or_insert_with(|| String::from_utf8_lossy(&entry.host).chars().take(100).collect());
            }
        }
        Ok(None)
    }

    /// False if another process was first, in which case nothing is stored.
    fn save(&mut self, open: &mut Open, cursor: &mut Cursor) -> Result<bool> {
        let (rollup, unsaved) = (self.counter.take(), std::mem::take(&mut cursor.unsaved));
        // Another site's log leaves no trace, so it can be imported again once the config is mended.
        let is_foreign = open.options.imported && cursor.stored.is_none() && unsaved.own == 0;
        if unsaved.all() > 0 && !is_foreign {
            cursor.trail.fields = open.parser.fields();
            let saved = self.store.blocking(|store| {
                store.write(|| {
                    let id = match cursor.stored {
                        Some((id, lines)) => store.extend_trail(id, lines, &cursor.trail, self.now)?,
                        None => store.begin_trail(self.site, &cursor.trail, cursor.rivals, self.now)?,
                    };
                    id.map(|id| store.add_rollup(self.site, &rollup, self.now).map(|()| id)).transpose()
                })
            })?;
            let Some(id) = saved else { return Ok(false) };
            cursor.stored = Some((id, cursor.trail.lines()));
            open.outcome.trail = Some(id);
        }
        let outcome = &mut open.outcome;
        outcome.lines.own += unsaved.own;
        outcome.lines.other_hosts += unsaved.other_hosts;
        outcome.lines.unreadable += unsaved.unreadable;
        outcome.lines.passed_over += unsaved.passed_over;
        outcome.sample = outcome.sample.take().or(rollup.sample);
        Ok(true)
    }
}

impl Open<'_> {
    /// Absent when the file holds nothing beyond a trail.
    fn take_up(&mut self, found: TrailPosition, rivals: usize) -> Option<Cursor> {
        let (id, trail) = match found {
            TrailPosition::Within(id, lines) => {
                self.outcome.trail = Some(id);
                self.outcome.known += lines;
                return None;
            }
            TrailPosition::Continues(id, trail) => (Some(id), trail),
            TrailPosition::New(trail) => (None, trail),
        };
        // Until an edited copy has a trail of its own, the old one tells where it ends.
        self.outcome.trail = if trail.lines() > 0 { id.or(self.options.linked) } else { id };
        self.outcome.known += trail.lines();
        Some(Cursor { stored: id.map(|id| (id, trail.lines())), trail, rivals, unsaved: LineCounts::default() })
    }

    /// A file in no known format is left unread, so that nothing is lost until `log_format` is set.
    fn is_in_a_known_format(&mut self) -> io::Result<bool> {
        let start = self.lines.place();
        let mut parser = self.parser.clone();
        let mut trouble = None;
        for tried in 0.. {
            if tried == TRIAL_LINES && !self.lines.is_packed() {
                self.lines.go_near_end()?;
            }
            let Some(line) = self.lines.next(&mut parser)? else { break };
            match parser.parse(line.text) {
                Ok(_) | Err(UnreadableLine::Internal) => return self.lines.go_to(start).map(|()| true),
                Err(_) if !line.ended && !self.options.finished => {}
                Err(UnreadableLine::NoAgent) => trouble = Some(LogTrouble::NoUserAgent { path: self.path.clone() }),
                Err(UnreadableLine::Unknown) => {
                    trouble.get_or_insert_with(|| LogTrouble::UnknownFormat {
                        sample: sample(&self.path, line.text, line.place),
                    });
                }
            }
        }
        self.outcome.trouble = trouble;
        Ok(false)
    }
}

fn sample(path: &str, text: &[u8], place: FilePosition) -> UnreadLine {
    UnreadLine { path: path.into(), line: place.lines_before + 1, text: blank_out(text) }
}

pub fn cannot_read(path: String, error: &io::Error) -> LogTrouble {
    match error.kind() {
        io::ErrorKind::NotFound => LogTrouble::Missing { path },
        io::ErrorKind::UnexpectedEof => LogTrouble::CannotRead { path, reason: "its gzip data is cut short".into() },
        _ => LogTrouble::CannotRead { path, reason: error.to_string() },
    }
}
