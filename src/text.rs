//! Bytes to text, for the files that people save and the answers that sites send.

#[cfg(test)]
mod tests;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The detector is slow, so it reads only this many bytes.
const SAMPLE: usize = 64 << 10;
/// Legacy text forms a sound UTF-8 character by chance less often than it fails to, so this many for each
/// damaged one tell the intended encoding.
const SOUND_PER_DAMAGED: usize = 3;

pub struct Decoded<'a> {
    /// Without its byte order mark. What could not be read is U+FFFD.
    pub text: Cow<'a, str>,
    pub encoding: &'static Encoding,
    pub damaged: bool,
}

/// Reads UTF-16, then UTF-8, then the first `declared` encoding that fits the bytes, then a guess.
/// `country` is a top-level domain in lower case, such as `kr`, and tips a guess that is close.
pub fn decode<'a>(
    bytes: &'a [u8],
    declared: impl IntoIterator<Item = &'static Encoding>,
    country: Option<&str>,
) -> Decoded<'a> {
    let bytes = match (Encoding::for_bom(bytes), bytes) {
        // Editors put a UTF-8 mark before legacy text too, so the bytes are still checked.
        (Some((encoding, mark)), _) if encoding == UTF_8 => &bytes[mark..],
        (Some((encoding, mark)), _) => return Decoded::of(&bytes[mark..], encoding),
        (None, [1..=127, 0, 1..=127, 0, ..]) => return Decoded::of(bytes, UTF_16LE),
        (None, [0, 1..=127, 0, 1..=127, ..]) => return Decoded::of(bytes, UTF_16BE),
        _ => bytes,
    };
    let mut declared = declared.into_iter();
    if bytes.is_ascii() {
        return Decoded::of(bytes, declared.next().unwrap_or(UTF_8));
    }
    let guess = std::cell::LazyCell::new(|| {
        let rest = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(16)..];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&rest[..rest.len().min(SAMPLE)], rest.len() <= SAMPLE);
        detector.guess(country.map(str::as_bytes), Utf8Detection::Deny)
    });
    // Servers say Latin-1 by default, and no bytes can contradict it. Only a guess at another script does.
    let is_believed = |encoding: &&Encoding| *encoding != WINDOWS_1252 || !has_words(bytes) || *guess == WINDOWS_1252;
    let candidates = [UTF_8].into_iter().chain(declared.filter(|encoding| *encoding != UTF_8).filter(is_believed));
    let mut readings = candidates.map(|encoding| Decoded::of(bytes, encoding));
    readings.find(Decoded::is_mostly_sound).unwrap_or_else(|| Decoded::of(bytes, *guess))
}

/// Western text has lone accents; other scripts fill whole words, if only with the two bytes of one syllable.
fn has_words(bytes: &[u8]) -> bool {
    let mut words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic());
    bytes.split(u8::is_ascii).any(|run| run.len() >= 4) || words.any(|word| matches!(word, [0xb0..=0xff, 0xa1..=0xff]))
}

impl<'a> Decoded<'a> {
    fn of(bytes: &'a [u8], encoding: &'static Encoding) -> Self {
        let (text, damaged) = encoding.decode_without_bom_handling(bytes);
        Self { text, encoding, damaged }
    }

    /// A headline that a CMS cut in the middle of a character does not make the page another encoding.
    fn is_mostly_sound(&self) -> bool {
        let lost = || self.text.trim_end_matches('\u{fffd}').matches('\u{fffd}').count();
        let beyond_ascii = || self.text.bytes().filter(|byte| *byte >= 0xc0).count();
        !self.damaged || beyond_ascii() >= lost() * (SOUND_PER_DAMAGED + 1)
    }
}
