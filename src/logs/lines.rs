//! A log file, plain or gzip, as lines of bounded length.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::Path;

use memchr::memchr;

use super::formats::{MAX_LINE, Parser, is_request};
use super::trail::FilePosition;
use crate::gzip;

const BUFFER: usize = 4 * MAX_LINE;

/// Packings and encodings that are not read, by their first bytes.
const FOREIGN: [(&[u8], &str); 6] = [
    (b"BZh", "bzip2"),
    (b"\xfd7zXZ", "xz"),
    (b"\x28\xb5\x2f\xfd", "zstd"),
    (b"PK\x03\x04", "zip"),
    (b"\xff\xfe", "UTF-16"),
    (b"\xfe\xff", "UTF-16"),
];

pub struct Lines {
    file: File,
    /// Reads through a clone of `file`, which shares its position.
    gzip: Option<gzip::Decoder<BufReader<File>>>,
    buffer: Box<[u8]>,
    /// What is yet to be handed out is `buffer[start..end]`, and begins at `place`.
    start: usize,
    end: usize,
    place: FilePosition,
    /// Before this offset, the buffer may lack the middle of an overlong line.
    whole_from: u64,
}

pub struct LogLine<'a> {
    /// Trimmed. Of a line over [`MAX_LINE`], only enough to show that it is.
    pub text: &'a [u8],
    pub place: FilePosition,
    /// A line without an end may still be being written.
    pub ended: bool,
}

impl Lines {
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is a folder, a pipe or a device, not a file"));
        }
        let file = File::open(path)?;
        let mut magic = [0; 5];
        file.read_at(&mut magic, 0)?;
        if let Some((_, name)) = FOREIGN.iter().find(|(start, _)| magic.starts_with(start)) {
            return Err(io::Error::other(format!("it is {name}; convert it to plain UTF-8 text or gzip")));
        }
        let gzip = if magic.starts_with(b"\x1f\x8b") { Some(unpack(&file)?) } else { None };
        Ok(Self {
            file,
            gzip,
            buffer: vec![0; BUFFER].into(),
            start: 0,
            end: 0,
            place: FilePosition::default(),
            whole_from: 0,
        })
    }

    pub fn is_packed(&self) -> bool {
        self.gzip.is_some()
    }

    /// Where the next line starts.
    pub fn place(&self) -> FilePosition {
        self.place
    }

    /// How much of the file, as it is on disk, has been read.
    pub fn bytes_read(&self) -> u64 {
        (&self.file).stream_position().unwrap_or(0)
    }

    /// Going back in a gzip file unpacks it again from its start.
    pub fn go_to(&mut self, place: FilePosition) -> io::Result<()> {
        let first = self.place.offset - self.start as u64;
        let unread = first + self.end as u64;
        if (first.max(self.whole_from)..=unread).contains(&place.offset) {
            self.start = (place.offset - first) as usize;
        } else {
            self.start = 0;
            self.end = 0;
            self.whole_from = 0;
            match &mut self.gzip {
                None => drop(self.file.seek(SeekFrom::Start(place.offset))?),
                Some(gzip) => {
                    if place.offset < unread {
                        *gzip = unpack(&self.file)?;
                    }
                    let ahead = place.offset.checked_sub(unread).unwrap_or(place.offset);
                    // Past its end the offset is too high, which at worst unpacks it once more.
                    io::copy(&mut gzip.take(ahead), &mut io::sink())?;
                }
            }
        }
        self.place = place;
        Ok(())
    }

    /// Goes to a point shortly before the end of a plain file, unless it is there already.
    pub fn go_near_end(&mut self) -> io::Result<()> {
        let offset = self.file.metadata()?.len().saturating_sub(BUFFER as u64).max(self.place.offset);
        self.go_to(FilePosition { offset, ..self.place })
    }

    /// The next line that should be a request. Directives on the way go to `parser`.
    pub fn next(&mut self, parser: &mut Parser) -> io::Result<Option<LogLine<'_>>> {
        while let Some((range, place, ended)) = self.next_raw()? {
            let text = trimmed(&self.buffer[range.clone()]);
            if is_request(text) {
                return Ok(Some(LogLine { text: trimmed(&self.buffer[range]), place, ended }));
            }
            parser.direct(text);
        }
        Ok(None)
    }

    fn next_raw(&mut self) -> io::Result<Option<(std::ops::Range<usize>, FilePosition, bool)>> {
        let mut searched = 0;
        let mut dropped = 0;
        let (length, ended) = loop {
            if let Some(at) = memchr(b'\n', &self.buffer[self.start + searched..self.end]) {
                break (searched + at, true);
            }
            // A server that goes on writing at its old offset after a truncation leaves zeros.
            let zeros = self.buffer[self.start..self.end].iter().take_while(|byte| **byte == 0).count();
            self.start += zeros;
            self.place.offset += zeros as u64;
            searched = (self.end - self.start).min(2 * MAX_LINE);
            dropped += (self.end - self.start - searched) as u64;
            self.buffer.copy_within(self.start..self.start + searched, 0);
            self.start = 0;
            self.end = searched;
            if self.fill()? == 0 {
                break (searched, false);
            }
        };
        if length == 0 && !ended {
            return Ok(None);
        }
        let (from, place) = (self.start, self.place);
        self.start += length + usize::from(ended);
        self.place.offset += (self.start - from) as u64 + dropped;
        self.place.lines_before += 1;
        let zeros = self.buffer[from..from + length].iter().take_while(|byte| **byte == 0).count();
        let range = from + zeros..from + length.min(zeros + 2 * MAX_LINE);
        if dropped > 0 {
            self.whole_from = self.place.offset;
        }
        Ok(Some((range, place, ended)))
    }

    fn fill(&mut self) -> io::Result<usize> {
        loop {
            let room = &mut self.buffer[self.end..];
            let source: &mut dyn Read = if let Some(gzip) = &mut self.gzip { gzip } else { &mut self.file };
            match source.read(room) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(count) => {
                    self.end += count;
                    return Ok(count);
                }
            }
        }
    }
}

fn unpack(file: &File) -> io::Result<gzip::Decoder<BufReader<File>>> {
    let mut file = file.try_clone()?;
    file.rewind()?;
    Ok(gzip::Decoder::new(BufReader::with_capacity(MAX_LINE, file)))
}

fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}
