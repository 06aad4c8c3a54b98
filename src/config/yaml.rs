//! YAML to a plain tree.
//!
//! serde_yaml gives positions only with errors. So nodes are numbered as they are met, and a node's
//! line is found by reading the text again and failing at that number.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::iter::from_fn;

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};

/// What is wrong with the file, and where.
#[derive(Debug)]
pub struct YamlFault {
    pub line: Option<usize>,
    pub message: String,
}

#[derive(Debug)]
pub struct Node {
    number: usize,
    pub value: Value,
}

#[derive(Debug)]
pub enum Value {
    Empty,
    /// Any scalar, as it was written.
    Text(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

/// What is wrong with a node.
#[derive(Debug)]
pub struct Mistake {
    node: usize,
    message: String,
}

impl Node {
    pub fn mistake(&self, message: impl Into<String>) -> Mistake {
        Mistake { node: self.number, message: message.into() }
    }
}

impl Mistake {
    pub fn locate(self, text: &str) -> YamlFault {
        let stopped = YamlWalk { stop_at: Some(self.node), ..YamlWalk::default() }.over(text).err();
        let line = stopped.and_then(|error| error.location()).map(|place| place.line());
        let hint = line.and_then(|line| lookalike(text.lines().nth(line - 1)?));
        let message = hint.map_or_else(|| self.message.clone(), |hint| format!("{} ({hint})", self.message));
        YamlFault { line, message }
    }
}

pub fn parse(text: &str) -> Result<Node, YamlFault> {
    if let Some(index) = too_deep(text) {
        return Err(YamlFault { line: Some(index + 1), message: "too many brackets are left open".into() });
    }
    let first = YamlWalk::default();
    let root = first.over(text).map_err(|error| explain(&error, text))?;
    let verbatim = first.converted.into_inner();
    if verbatim.is_empty() {
        return Ok(root);
    }
    // A header of `0x1F` or a name of `1.10` must not be respelt as a number.
    YamlWalk { verbatim, ..YamlWalk::default() }.over(text).map_err(|error| explain(&error, text))
}

/// The scanner's time grows with the square of the nesting, before any limit of its own applies.
/// A config needs five levels.
fn too_deep(text: &str) -> Option<usize> {
    let mut depth = 0_usize;
    let mut sinks = |c: char| {
        depth = (depth + usize::from("[{".contains(c))).saturating_sub(usize::from("]}".contains(c)));
        depth > 200
    };
    text.lines().position(|line| line.chars().any(&mut sinks))
}

/// Puts the parser's complaint in plain words. Its own text is left out, since it can quote a value.
fn explain(error: &serde_yaml::Error, text: &str) -> YamlFault {
    let said = error.to_string();
    let lines: Vec<_> = text.lines().collect();
    if said.contains("more than one document") {
        let line = lines.iter().rposition(|line| line.starts_with("---")).map(|index| index + 1);
        return YamlFault { line, message: "`---` starts a second document; remove it".into() };
    }
    let stopped = error.location().map(|place| place.line().min(lines.len()));
    // "… at line 9 column 1, while parsing a flow sequence at line 4 column 8"
    let begun = said.rsplit_once(" at line ").and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
    for line in [stopped, begun, stopped.map(|line| line.saturating_sub(1))].into_iter().flatten() {
        let content = line.checked_sub(1).and_then(|index| lines.get(index)).copied().unwrap_or_default();
        if content[..content.len() - content.trim_start().len()].contains('\t') {
            return YamlFault { line: Some(line), message: "this line is indented with a tab; use spaces".into() };
        }
        if let Some(hint) = lookalike(content) {
            return YamlFault { line: Some(line), message: hint.into() };
        }
    }
    let has = |words: &str| said.contains(words);
    let (line, message) = if has("escape") || has("hexdecimal") {
        (stopped, "a backslash inside double quotes must be doubled; or use 'single quotes'")
    } else if has("quoted scalar") {
        (begun, "a quote that opens here is never closed")
    } else if has("flow") {
        (begun, "the [ or { here is not closed, lacks a comma, or holds a value that needs \"quotes\"")
    } else if has("anchor") || has("alias") || has("tag") || has("enum") || has("cannot start any token") {
        (stopped, "a value that starts with *, &, !, @, % or ` needs \"quotes\"")
    } else if has("simple key") {
        (begun, "a key needs a colon and a space after it, as in `interval: 2m`")
    } else if has("mapping values") {
        (
            stopped,
            "a colon is out of place; check this line's indentation and the space after the colon on the line \
             above, and put \"quotes\" around a value that holds a colon",
        )
    } else if has("control characters") {
        let odd = lines.iter().position(|line| line.contains(|c: char| c.is_control() && c != '\t'));
        (odd.map(|index| index + 1), "this is not plain text; save the config as a UTF-8 text file")
    } else if has("limit") {
        (stopped, "the YAML is nested or repeated too deeply")
    } else {
        (stopped, "this is not valid YAML; check that the line is indented like its neighbours, and its quotes")
    };
    YamlFault { line, message: message.into() }
}

/// What a word processor, an input method or a paste puts in place of YAML's own characters.
fn lookalike(line: &str) -> Option<&'static str> {
    let line = line.split(" #").next().unwrap_or(line);
    if line.trim_start().starts_with('#') {
        None
    } else if line.starts_with("```") {
        Some("this ``` came with text that was pasted; remove it, and the one that closes it")
    } else if line.contains(|c| matches!(c, '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ')) {
        Some("this line has full-width letters or digits; retype them")
    } else if line.contains('\u{3000}') {
        Some("this line has a full-width space; use ordinary spaces")
    } else if line.contains(['：', '，']) {
        Some("this line has a full-width colon or comma; use an ordinary one")
    } else if line.trim_start().starts_with(['–', '—', '•', '−']) {
        Some("this line starts with a long dash or a bullet; use a hyphen")
    } else if line.contains(['“', '”', '‘', '’']) {
        Some("this line has curly quotes; use straight ones")
    } else {
        None
    }
}

#[derive(Default)]
struct YamlWalk {
    met: Cell<usize>,
    /// Scalars that the parser turned into numbers or booleans.
    converted: RefCell<Vec<usize>>,
    /// Scalars to take as written, in ascending order.
    verbatim: Vec<usize>,
    stop_at: Option<usize>,
}

impl YamlWalk {
    fn over(&self, text: &str) -> serde_yaml::Result<Node> {
        self.deserialize(serde_yaml::Deserializer::from_str(text))
    }
}

impl<'de> DeserializeSeed<'de> for &YamlWalk {
    type Value = Node;

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<Node, D::Error> {
        let number = self.met.replace(self.met.get() + 1);
        let value = if self.stop_at == Some(number) {
            from.deserialize_any(Stop)
        } else if self.verbatim.binary_search(&number).is_ok() {
            from.deserialize_str(self)
        } else {
            from.deserialize_any(self)
        };
        Ok(Node { number, value: value? })
    }
}

/// Accepts nothing, so the parser reports where it stands.
struct Stop;

impl Visitor<'_> for Stop {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("nothing")
    }
}

macro_rules! converted {
    ($($method:ident: $kind:ty),*) => {$(
        fn $method<E>(self, _: $kind) -> Result<Value, E> {
            self.converted.borrow_mut().push(self.met.get() - 1);
            Ok(Value::Empty)
        }
    )*};
}

impl<'de> Visitor<'de> for &YamlWalk {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a value")
    }

    converted!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_i128: i128, visit_u128: u128, visit_f64: f64);

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Empty)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Empty)
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        let text = text.trim();
        Ok(if text.is_empty() { Value::Empty } else { Value::Text(text.into()) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<Value, A::Error> {
        from_fn(|| from.next_element_seed(self).transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut from: A) -> Result<Value, A::Error> {
        from_fn(|| from.next_entry_seed(self, self).transpose()).collect::<Result<_, _>>().map(Value::Map)
    }
}
