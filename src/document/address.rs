//! URLs as people read them.

#[cfg(test)]
mod tests;

use percent_encoding::percent_decode_str;

/// With escaped letters as letters, whether they were escaped as UTF-8 or as EUC-KR. It is for the eye
/// alone: never for `href`, a shell line or JSON.
pub fn readable_url(url: &str) -> String {
    unescaped(url, |bytes| utf8(bytes).or_else(|| hangul_in_euc_kr(bytes)))
}

/// As [`readable_url`], but still the same address when pasted into a browser, which escapes as UTF-8.
pub fn pasteable_url(url: &str) -> String {
    unescaped(url, utf8)
}

/// Escaped ASCII stays, since `%2F` is not `/`. So does whatever could hide or reorder the text around it.
fn unescaped(url: &str, decode: impl Fn(&[u8]) -> Option<String>) -> String {
    let is_high_escape = |text: &[u8]| matches!(text, [b'%', high, low] if high.is_ascii_hexdigit() && *high >= b'8' && low.is_ascii_hexdigit());
    let (mut shown, mut rest) = (String::with_capacity(url.len()), url);
    while let Some(start) = rest.as_bytes().windows(3).position(is_high_escape) {
        let length = 3 * rest.as_bytes()[start..].chunks(3).take_while(|text| is_high_escape(text)).count();
        let escapes = &rest[start..start + length];
        let letters = decode(&percent_decode_str(escapes).collect::<Vec<_>>());
        shown += &rest[..start];
        shown += letters.as_deref().filter(|letters| letters.chars().all(is_visible)).unwrap_or(escapes);
        rest = &rest[start + length..];
    }
    shown + rest
}

fn utf8(bytes: &[u8]) -> Option<String> {
    str::from_utf8(bytes).ok().map(String::from)
}

/// Hangul alone, since two Latin-1 letters in a row often spell some Hanja.
fn hangul_in_euc_kr(bytes: &[u8]) -> Option<String> {
    let text = encoding_rs::EUC_KR.decode_without_bom_handling_and_without_replacement(bytes)?;
    text.chars().all(|c| ('가'..='힣').contains(&c)).then(|| text.into_owned())
}

fn is_visible(c: char) -> bool {
    // Unicode counts the Hangul fillers as letters, but they show as blanks.
    let is_filler = matches!(c, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}');
    let is_headline_punctuation = "·…‘’“”–—「」『』、。".contains(c);
    !is_filler && (c.is_alphanumeric() || is_headline_punctuation)
}
