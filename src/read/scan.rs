//! Where HTML's tags begin and end. Only positions are needed, and a full tokenizer spends most of
//! its time on the rest.

use memchr::{memchr, memchr_iter};

/// A tag's name in lower case, cut to a length that tells all standard names apart.
#[derive(Clone, Copy, PartialEq)]
pub struct Name {
    letters: [u8; 15],
    length: u8,
}

impl Name {
    pub fn of(written: &[u8]) -> Self {
        let mut letters = [0; 15];
        letters.iter_mut().zip(written).for_each(|(to, byte)| *to = byte.to_ascii_lowercase());
        Self { letters, length: written.len().min(letters.len()) as u8 }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.letters[..usize::from(self.length)]
    }

    #[rustfmt::skip]
    pub fn is_void(&self) -> bool {
        matches!(self.bytes(), b"area" | b"base" | b"br" | b"col" | b"embed" | b"frame" | b"hr" | b"img" | b"input"
            | b"link" | b"meta" | b"param" | b"source" | b"track" | b"wbr")
    }

    #[rustfmt::skip]
    pub fn holds_only_text(&self) -> bool {
        matches!(self.bytes(), b"script" | b"style" | b"title" | b"textarea" | b"noscript" | b"iframe" | b"noembed"
            | b"noframes" | b"xmp")
    }
}

/// The next `<`. It mostly comes at once.
pub fn next_opening(html: &[u8], from: usize) -> Option<usize> {
    if *html.get(from)? == b'<' { Some(from) } else { memchr(b'<', &html[from..]).map(|at| from + at) }
}

/// Just past the `>` of the tag whose attributes start at `at`, unless the text ends first.
pub fn tag_end(html: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += html[at..].iter().position(|byte| matches!(byte, b'>' | b'='))? + 1;
        if html[at - 1] == b'>' {
            return Some(at);
        }
        match html[at..].trim_ascii_start() {
            [quote @ (b'"' | b'\''), value @ ..] => at = html.len() - value.len() + memchr(*quote, value)? + 1,
            bare => {
                at = html.len() - bare.len()
                    + bare.iter().position(|byte| *byte == b'>' || byte.is_ascii_whitespace())?
            }
        }
    }
}

/// Where the end tag of an element that holds only text starts.
pub fn closing_tag(html: &[u8], name: &[u8], from: usize) -> usize {
    let closes = |at: &usize| {
        let tag = html[at + 1..].strip_prefix(b"/").and_then(|tag| tag.get(..name.len()));
        tag.is_some_and(|found| found.eq_ignore_ascii_case(name))
    };
    memchr_iter(b'<', &html[from..]).map(|at| from + at).find(closes).unwrap_or(html.len())
}
