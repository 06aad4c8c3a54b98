//! JSON output: objects that keep their order, and escaping that makes them safe to print.

#[cfg(test)]
mod tests;

use std::io::{self, Write};

use memchr::{memchr_iter, memchr3_iter};
use serde::Serialize;

use crate::core::plain::is_obeyed;

/// `object! { name: value, other, … }`: a serialisable object whose fields keep this order, where `json!` would
/// sort them. The syntax is a struct literal's, and `#[serde(flatten)]` puts in the fields of another object.
macro_rules! object {
    ($($(#[$attribute:meta])* $name:ident $(: $value:expr)?),* $(,)?) => {{
        #[allow(non_camel_case_types)]
        let object = {
            #[derive(::serde::Serialize)]
            struct Object<$($name),*> { $($(#[$attribute])* $name: $name),* }
            Object { $($name $(: $value)?),* }
        };
        object
    }};
}
pub(crate) use object;

/// Indented, and escaped by [`Escaping`].
pub fn write(out: impl Write, value: &impl Serialize) -> io::Result<()> {
    // The buffer hands on whole writes, and so whole characters, in pieces that are cheap to search.
    let mut buffered = io::BufWriter::with_capacity(1 << 16, Escaping(out));
    serde_json::to_writer_pretty(&mut buffered, value)?;
    buffered.flush()
}

/// Escapes the C1 and direction controls, which the standard lets stand raw in a string. For JSON alone, which is
/// written in whole characters and has them only within its strings.
pub struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let (text, mut written) = (str::from_utf8(bytes).map_err(io::Error::other)?, 0);
        // Every such control begins with one of these bytes.
        let mut suspects: Vec<_> = memchr3_iter(0xc2, 0xd8, 0xe2, bytes).chain(memchr_iter(0x7f, bytes)).collect();
        suspects.sort_unstable();
        for at in suspects {
            if let Some(control) = text[at..].chars().next().filter(|c| is_obeyed(*c)) {
                write!(self.0, "{}\\u{:04x}", &text[written..at], u32::from(control))?;
                written = at + control.len_utf8();
            }
        }
        self.0.write_all(&bytes[written..])?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
