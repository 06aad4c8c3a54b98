//! Text from outside, made harmless to show.

/// Text from a site, a log or a config, on one line and with nothing that a terminal would obey.
pub fn clean(text: &str) -> String {
    text.chars().filter(|c| !reorders(*c)).map(|c| if breaks(c) { ' ' } else { c }).collect()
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
