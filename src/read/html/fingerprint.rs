//! A hash of a page's source that changes whenever its listing or its access may, so that a poll can skip the parser.

use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::scan::{RawTag, Scanner, Token};
use super::{challenge, content};

/// A longer text is no clock or counter.
const COUNTER_BYTES: usize = 48;
const HEADLINE_TAGS: [&str; 7] = ["a", "h1", "h2", "h3", "h4", "h5", "h6"];

/// Leaves out comments, styles, scripts other than JSON-LD, one-time tokens, and the digits of clocks and counters.
/// Absent for a page with no link.
pub fn of(page: &str) -> Option<u64> {
    let mut hash = Xxh3::new();
    // These two are searched for in scripts and comments too.
    hash.update(&[content::declares_paywall(page).into(), challenge::by_markup(page).is_some().into()]);
    let mut scanner = Scanner::new(page);
    let mut has_link = false;
    let mut open_templates = 0_usize;
    let mut open_headlines = 0_usize;
    for token in &mut scanner {
        match token {
            Token::Comment => {}
            Token::Text(text) if open_headlines == 0 && may_be_counter(text) => add_without_digits(&mut hash, text),
            Token::Text(text) => hash.update(text.as_bytes()),
            Token::Start(tag) => {
                add_start_tag(&mut hash, &tag);
                has_link |= tag.is("a") && open_templates == 0;
                open_templates += usize::from(tag.is("template"));
                open_headlines += usize::from(tag.is_any(&HEADLINE_TAGS));
            }
            Token::End(tag) => {
                hash.update(tag.source.as_bytes());
                open_templates = open_templates.saturating_sub(tag.is("template").into());
                open_headlines = open_headlines.saturating_sub(tag.is_any(&HEADLINE_TAGS).into());
            }
        }
    }
    if scanner.is_unsure {
        return Some(xxh3_64(page.as_bytes()));
    }
    has_link.then(|| hash.digest())
}

/// The digits of a character reference spell a letter.
fn may_be_counter(text: &str) -> bool {
    let text = text.trim_ascii();
    text.len() <= COUNTER_BYTES && text.bytes().any(|byte| byte.is_ascii_digit()) && !text.contains('#')
}

/// Keeps the length of each number, since prose is measured, and the numbers up to 3, which mark a ranking.
fn add_without_digits(hash: &mut Xxh3, text: &str) {
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let is_rank = matches!(run, [b'0'..=b'3'] | [b'0', b'0'..=b'3'] | [b'0', b'0', ..]);
        hash.update(if run[0].is_ascii_digit() && !is_rank { &[b'9'; COUNTER_BYTES][..run.len()] } else { run });
    }
}

fn add_start_tag(hash: &mut Xxh3, tag: &RawTag) {
    let is_json_ld = || tag.attributes().any(|it| it.value.to_ascii_lowercase().contains("application/ld"));
    let unread: &[&str] = if tag.is_any(&["script", "style", "link", "iframe", "input"]) {
        &["nonce", "src", "href", "value", "integrity"]
    } else if tag.is("meta") && tag.attributes().any(|it| it.name == "name" && it.value == "csrf-token") {
        &["content"]
    } else {
        &[]
    };
    if unread.is_empty() {
        hash.update(tag.source.as_bytes());
    } else {
        hash.update(b"<");
        hash.update(tag.name.as_bytes());
        for attribute in tag.attributes().filter(|attribute| !unread.contains(&attribute.name)) {
            for part in ["\0", attribute.name, "\0", attribute.value] {
                hash.update(part.as_bytes());
            }
        }
        hash.update(&[b'>', tag.self_closing.into()]);
    }
    if tag.is("title") || (tag.is("script") && is_json_ld()) {
        hash.update(tag.content.as_bytes());
    }
}
