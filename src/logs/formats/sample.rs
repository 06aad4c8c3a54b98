//! An unreadable line, made fit to keep.

#[cfg(test)]
mod tests;

const MAX_LENGTH: usize = 200;

/// Words of the format itself, which help to recognise it and tell nothing of a reader.
const HARMLESS: &str = "GET HEAD POST HTTP http https Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec";

/// The line's shape: every digit a 9, and every word an x. Nobody knows where an unreadable line
/// has its address, User-Agent or search words, so all of it goes. A plain sentence, such as another
/// program's message, has none of them and stays.
pub fn blank_out(line: &[u8]) -> String {
    let text = String::from_utf8_lossy(&line[..line.len().min(MAX_LENGTH * 10)]);
    let is_sentence = line.iter().all(|byte| byte.is_ascii_alphabetic() || b" ,.!'".contains(byte));
    let mut shape = String::new();
    let mut rest = &*text;
    let in_word = |c: char| c.is_ascii_alphabetic() || !c.is_ascii();
    while let Some(first) = rest.chars().next() {
        if shape.len() >= MAX_LENGTH {
            return shape + "…";
        }
        let length = if in_word(first) { rest.find(|c| !in_word(c)).unwrap_or(rest.len()) } else { 1 };
        let (piece, tail) = rest.split_at(length);
        shape += match first {
            _ if is_sentence && length < 30 || HARMLESS.split(' ').any(|word| word == piece) => piece,
            _ if in_word(first) => "x",
            _ if first.is_ascii_digit() => "9",
            _ if first.is_control() => " ",
            _ => piece,
        };
        rest = tail;
    }
    shape
}
