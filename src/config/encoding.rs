//! The file as editors save it, to plain text.

use encoding_rs::{EUC_KR, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use super::Fault;

/// Reads UTF-8, UTF-16, CP949 and Western Windows text.
pub fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, damaged) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if !damaged {
        return Ok(text.into_owned());
    }
    Err(Fault {
        line: text.lines().position(|line| line.contains('\u{fffd}')).map(|index| index + 1),
        message: "some characters here cannot be read; retype them and save the file as UTF-8".into(),
    })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Keys are ASCII, so UTF-16 has many zero bytes, all on one side.
    let zeros = |side: usize| bytes.iter().skip(side).step_by(2).filter(|byte| **byte == 0).count();
    if zeros(1) * 8 > bytes.len() {
        return UTF_16LE;
    }
    if zeros(0) * 8 > bytes.len() {
        return UTF_16BE;
    }
    let (mut sound, mut broken) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        sound += chunk.valid().chars().filter(|c| c.len_utf8() > 2).count();
        broken += usize::from(!chunk.invalid().is_empty());
    }
    if sound >= broken {
        return UTF_8;
    }
    // Everyday Korean is pairs of high bytes; an accent stands alone among ASCII letters.
    let runs = || bytes.split(u8::is_ascii).filter(|run| !run.is_empty());
    let lone = runs().filter(|run| run.len() == 1).count();
    if lone * 2 > runs().count() { WINDOWS_1252 } else { EUC_KR }
}

/// Evens out what nobody can see: line ends, pasted spaces and the Mac's decomposed Hangul.
pub fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{1a}', "");
    if text.is_ascii() {
        return text;
    }
    let seen = text.nfc().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'));
    seen.map(|c| if matches!(c, '\u{a0}' | '\u{202f}') { ' ' } else { c }).collect()
}
