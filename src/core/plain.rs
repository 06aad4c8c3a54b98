//! Text from outside, made harmless to show.

/// Enough for any server's reason, and not for its whole error page.
const LONGEST_QUOTE: usize = 300;
/// This many characters in a row do not match a secret by chance.
const SECRET_PIECE: usize = 10;

/// Text from a site, a log or a config, on one line and with nothing that a terminal would obey.
pub fn clean(text: &str) -> String {
    text.chars().filter(|c| !reorders(*c)).map(|c| if breaks(c) { ' ' } else { c }).collect()
}

/// A server's own words, fit to be shown and stored. Servers repeat what they were sent, whole, cut short
/// or escaped anew, so every word that holds a piece of one of the `secrets` is left out.
pub fn quote(said: &str, secrets: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let said: Vec<char> = said.trim().chars().take(LONGEST_QUOTE + SECRET_PIECE).collect();
    let mut is_secret = vec![false; said.len()];
    for secret in secrets {
        let secret: Vec<char> = secret.as_ref().chars().collect();
        let length = secret.len().clamp(1, SECRET_PIECE);
        for (at, piece) in said.windows(length).enumerate() {
            if secret.windows(length).any(|own| own == piece) {
                is_secret[at..at + length].fill(true);
            }
        }
    }
    let letters: Vec<_> = said.into_iter().zip(is_secret).take(LONGEST_QUOTE).collect();
    let mut shown = String::new();
    for word in letters.chunk_by(|(a, _), (b, _)| a.is_whitespace() == b.is_whitespace()) {
        if word.iter().any(|(_, is_secret)| *is_secret) {
            shown.push('…');
        } else {
            shown.extend(word.iter().map(|(letter, _)| letter));
        }
    }
    clean(&shown)
}

/// Whether a terminal would obey it instead of showing it.
pub fn is_obeyed(c: char) -> bool {
    reorders(c) || breaks(c)
}

fn reorders(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

fn breaks(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')
}

/// The name under which an enum's variant is stored, without its data.
pub fn variant_name(value: &impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(name)) => name,
        Ok(serde_json::Value::Object(fields)) => fields.into_iter().map(|(name, _)| name).next().unwrap_or_default(),
        _ => String::new(),
    }
}
