//! gzip as browsers and `gunzip` read it: every member, and nothing of what follows the last.

use std::io::{self, BufRead, Read};

use flate2::bufread::GzDecoder;

const MAGIC: [u8; 2] = [0x1f, 0x8b];

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&MAGIC)
}

/// flate2's own reader of several members fails at the newline that a script prints after the stream.
pub struct Decoder<R> {
    /// Absent after the last.
    member: Option<GzDecoder<R>>,
}

impl<R: BufRead> Decoder<R> {
    pub fn new(packed: R) -> Self {
        Self { member: Some(GzDecoder::new(packed)) }
    }
}

impl<R: BufRead> Read for Decoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            let count = member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            // A file's buffer may end within the next member's magic number.
            let rest = member.get_mut().fill_buf()?;
            let has_more = is_gzip(rest) || rest == &MAGIC[..1];
            let ended = self.member.take();
            if has_more {
                self.member = ended.map(|member| GzDecoder::new(member.into_inner()));
            }
        }
        Ok(0)
    }
}
