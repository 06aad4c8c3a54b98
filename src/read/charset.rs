//! Bytes to text: the byte order mark, then what is declared, then a guess.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, Encoding, ISO_2022_JP, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::Document;

/// Browsers look at 1,024 bytes, but start again when they meet a later declaration.
const DECLARED_WITHIN: usize = 16 << 10;
const SAMPLE: usize = 64 << 10;

/// A declaration that the bytes contradict is passed over.
pub fn decode<'a>(document: Document<'a>) -> (Cow<'a, str>, &'static Encoding) {
    let body = document.body;
    let read = |encoding: &'static Encoding, bytes: &'a [u8]| (encoding.decode_without_bom_handling(bytes).0, encoding);
    let body = match (Encoding::for_bom(body), body) {
        // Editors put a UTF-8 mark before legacy text too, so the bytes still have their say.
        (Some((encoding, mark)), _) if encoding == UTF_8 => &body[mark..],
        (Some((encoding, mark)), _) => return read(encoding, &body[mark..]),
        (None, [1..=127, 0, 1..=127, 0, ..]) => return read(UTF_16LE, body),
        (None, [0, 1..=127, 0, 1..=127, ..]) => return read(UTF_16BE, body),
        _ => body,
    };
    // Legacy text is next to never valid UTF-8 by chance.
    let (as_utf8, damaged) = UTF_8.decode_without_bom_handling(body);
    if !body.is_ascii() && (!damaged || is_mostly_sound(&as_utf8, 3)) {
        return (as_utf8, UTF_8);
    }
    let sent = document.content_type.and_then(|value| label_after(value.as_bytes(), b"charset"));
    let mut declared = [sent, declared_inside(body)];
    if sent == Some(WINDOWS_1252) {
        // Servers add ISO-8859-1 by default, whatever the file says.
        declared.reverse();
    }
    let mut declared = declared.into_iter().flatten();
    if body.is_ascii() {
        return read(declared.next().unwrap_or(UTF_8), body);
    }
    for encoding in declared.filter(|encoding| *encoding != UTF_8) {
        let (text, _) = read(encoding, body);
        // Any bytes are valid in a single-byte encoding, so only a guess can contradict it.
        let contradicted = encoding == WINDOWS_1252 && has_runs(body) && guess(document) != encoding;
        if is_mostly_sound(&text, 10) && !contradicted {
            return (text, encoding);
        }
    }
    read(guess(document), body)
}

/// Whether `ratio` characters outside ASCII were read for each one that was not.
fn is_mostly_sound(text: &str, ratio: usize) -> bool {
    let lost = text.trim_end_matches('\u{fffd}').matches('\u{fffd}').count();
    let all = text.bytes().filter(|byte| *byte >= 0xc0).count();
    all - lost >= lost * ratio
}

/// Western text has lone accents; other scripts fill whole words.
fn has_runs(body: &[u8]) -> bool {
    body.split(u8::is_ascii).filter(|run| run.len() >= 4).nth(2).is_some()
}

fn guess(document: Document) -> &'static Encoding {
    let start = Encoding::ascii_valid_up_to(document.body).saturating_sub(16);
    let rest = &document.body[start..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&rest[..rest.len().min(SAMPLE)], false);
    let country = document.url.domain().and_then(|host| host.rsplit('.').next());
    let country = country.filter(|name| name.len() == 2 && name.bytes().all(|byte| byte.is_ascii_lowercase()));
    let country = country.or((document.zone == chrono_tz::Asia::Seoul).then_some("kr"));
    detector.guess(country.map(str::as_bytes), Utf8Detection::Deny)
}

/// The XML declaration's encoding, or the first `<meta>` that names one.
fn declared_inside(body: &[u8]) -> Option<&'static Encoding> {
    let head = body[..body.len().min(DECLARED_WITHIN)].to_ascii_lowercase();
    head.split(|byte| *byte == b'<').find_map(|tag| {
        let tag = tag.split(|byte| *byte == b'>').next()?;
        match tag {
            [b'?', b'x', b'm', b'l', ..] => label_after(tag, b"encoding"),
            [b'm', b'e', b't', b'a', ..] => label_after(tag, b"charset"),
            _ => None,
        }
    })
}

fn label_after(text: &[u8], name: &[u8]) -> Option<&'static Encoding> {
    let text = text.to_ascii_lowercase();
    let rest = &text[memchr::memmem::find(&text, name)? + name.len()..];
    let label =
        rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"-_".contains(byte)).find(|word| !word.is_empty())?;
    let encoding = match label {
        b"cp949" | b"ms949" | b"euckr" | b"euc_kr" | b"uhc" | b"x-windows-949" | b"cp-949" | b"ks_c_5601" => EUC_KR,
        b"cp932" => SHIFT_JIS,
        _ => Encoding::for_label_no_replacement(label)?,
    };
    // Real UTF-16 was recognised by its bytes.
    (encoding.is_ascii_compatible() || encoding == ISO_2022_JP).then_some(encoding)
}
