//! Keeping a headline text in a chat: it may neither ping anyone, nor format, nor disguise a link.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A zero-width space, which parts what a service would read as one token.
const PART: char = '\u{200b}';

/// Without the punctuation of a sentence that it ends.
static ADDRESS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"https?://[^\s<>"`|\[\]]*[^\s<>"`|\[\].,;:!?')]"#).expect("the pattern is sound"));

pub fn is_address(text: &str) -> bool {
    ADDRESS.find(text).is_some_and(|found| found.len() == text.len())
}

/// Services make links of addresses, which any escape within them would break.
fn around_addresses(text: &str, prose: impl Fn(&str) -> String, address: impl Fn(&str) -> String) -> String {
    let addresses = ADDRESS.find_iter(text).map(|found| address(found.as_str())).chain([String::new()]);
    ADDRESS.split(text).zip(addresses).flat_map(|(between, address)| [prose(between), address]).collect()
}

/// Mail addresses stay as they are, so that they can be copied.
pub fn mentions(text: &str) -> String {
    static MAIL_OR_AT: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[a-zA-Z0-9]@[a-zA-Z0-9-]+\.[a-zA-Z]|@").expect("the pattern is sound"));
    let parted = |found: &Captures| if &found[0] == "@" { format!("@{PART}") } else { found[0].into() };
    around_addresses(text, |prose| MAIL_OR_AT.replace_all(prose, parted).into(), str::to_owned)
}

/// For services that read `[words](address)` and document no escape.
pub fn markdown_links(text: &str) -> String {
    mentions(text).replace("](", &format!("]{PART}("))
}

/// Slack is told not to format, but its imitators read Markdown all the same.
pub fn slack(text: &str) -> String {
    markdown_links(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// Adaptive Cards read `{{DATE(…)}}` even in plain text.
pub fn card(text: &str) -> String {
    text.replace("{{", &format!("{{{PART}{{"))
}

/// Google Chat has no escapes, so its markers give way to lookalikes: `<` always, since it begins
/// mentions and links, and the others where a line has a pair.
pub fn google_chat(text: &str) -> String {
    let line = |line: &str| {
        let prose = ADDRESS.replace_all(line, "");
        let lookalike = |c: char| match c {
            '<' => '＜',
            '>' => '＞',
            '*' | '_' | '~' if prose.matches(c).count() < 2 => c,
            '*' => '∗',
            '_' => '＿',
            '~' => '∼',
            c => c,
        };
        around_addresses(line, |prose| prose.chars().map(lookalike).collect(), str::to_owned)
    };
    text.split('\n').map(line).collect::<Vec<_>>().join("\n")
}

/// Angle brackets keep an address whole, and spare the channel its preview.
pub fn discord(text: &str) -> String {
    let escaped = |c: char| r"\*_~`|<>[]#".contains(c).then_some('\\').into_iter().chain([c]);
    around_addresses(text, |prose| prose.chars().flat_map(escaped).collect(), |address| format!("<{address}>"))
}
