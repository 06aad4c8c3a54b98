//! JSON output: objects that keep their order, and escaping that makes them safe to print.

#[cfg(test)]
mod tests;

use std::io::{self, Write};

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
    Ok(serde_json::to_writer_pretty(Escaping(out), value)?)
}

/// Escapes the C1 and direction controls, which the standard lets stand raw in a string. For JSON alone, which is
/// written in whole characters and has them only within its strings.
pub struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.iter().all(|byte| *byte < 0x7f) {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        let needs_escape = |c: char| c >= '\x7f' && is_obeyed(c);
        for piece in str::from_utf8(bytes).map_err(io::Error::other)?.split_inclusive(needs_escape) {
            match piece.char_indices().next_back().filter(|(_, last)| needs_escape(*last)) {
                Some((at, last)) => write!(self.0, "{}\\u{:04x}", &piece[..at], u32::from(last))?,
                None => self.0.write_all(piece.as_bytes())?,
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
