//! Reading keys and lists out of the tree, with mistakes that name the key.

use unicode_normalization::UnicodeNormalization;

use super::sections::{self, Section};
use super::yaml::{Mistake, Node, Value};

pub type Result<T> = std::result::Result<T, Mistake>;

/// A value, or what is wrong with it.
pub type Parsed<T> = std::result::Result<T, String>;

/// A node, and the key that it stands under.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub key: &'static str,
    pub node: &'a Node,
}

/// A section's entries, all with known keys. An absent section is an empty table.
#[derive(Default)]
pub struct Table<'a>(Vec<Field<'a>>);

impl<'a> Field<'a> {
    pub fn mistake(self, message: impl std::fmt::Display) -> Mistake {
        self.node.mistake(format!("`{}`: {message}", self.key))
    }

    pub fn is_text(self) -> bool {
        matches!(self.node.value, Value::Text(_))
    }

    /// With the decomposed Hangul of a Mac composed, as sites write it.
    pub fn read<T>(self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        self.read_path(|text| parse(&text.nfc().collect::<String>()))
    }

    /// As it was written, since a file's name is its bytes.
    pub fn read_path<T>(self, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
        match &self.node.value {
            Value::Text(text) if text.starts_with(['“', '”', '‘', '’']) && text.ends_with(['“', '”', '‘', '’']) => {
                Err(self.mistake("these quotes would become part of the value"))
            }
            Value::Text(text) => parse(text).map_err(|message| self.mistake(message)),
            Value::Empty => Err(self.mistake("the value is missing")),
            Value::List(_) => Err(self.mistake("write one value, not a list; one that starts with [ needs \"quotes\"")),
            Value::Map(_) => Err(self.mistake("write one value; one that holds a colon or braces needs \"quotes\"")),
        }
    }

    /// A list's items. One value is a list of one, and empty items are left out.
    pub fn items(self) -> impl Iterator<Item = Field<'a>> {
        let nodes = match &self.node.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self.node),
        };
        nodes.iter().filter(|node| !matches!(node.value, Value::Empty)).map(move |node| Field { node, ..self })
    }

    /// A list of short values, which may also be written on one line with commas. Repeats are dropped.
    pub fn words<T: PartialEq>(self, parse: impl Fn(&str) -> Parsed<T>) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for item in self.items() {
            let split = |text: &str| {
                let words = text.split([',', ';']).map(str::trim).filter(|word| !word.is_empty());
                parse(text).map(|one| vec![one]).or_else(|_| words.map(&parse).collect())
            };
            for value in item.read(split)? {
                if !all.contains(&value) {
                    all.push(value);
                }
            }
        }
        Ok(all)
    }

    /// A map's keys and values, whatever the keys are.
    pub fn pairs(self) -> Result<Vec<(Field<'a>, Field<'a>)>> {
        let field = |node| Field { node, ..self };
        match &self.node.value {
            Value::Map(entries) => Ok(entries.iter().map(|(key, value)| (field(key), field(value))).collect()),
            Value::List(items) if items.is_empty() => Ok(Vec::new()),
            Value::Empty => Ok(Vec::new()),
            Value::List(_) => Err(self.mistake("write `key: value` lines here, without dashes")),
            Value::Text(_) => Err(self.mistake("write `key: value` lines here, with a space after each colon")),
        }
    }

    pub fn table(self, section: &Section) -> Result<Table<'a>> {
        let mut fields: Vec<Field> = Vec::new();
        let mut merged = Vec::new();
        for (name, value) in self.pairs()? {
            let written = name.read(|text| Ok(text.to_owned()))?;
            if written == "<<" {
                for other in value.items() {
                    merged.extend(other.table(section)?.0);
                }
                continue;
            }
            let key = section.keys.iter().find(|key| **key == written);
            let key = *key.ok_or_else(|| name.node.mistake(unknown_key(&written, section)))?;
            if fields.iter().any(|field| field.key == key) {
                return Err(name.node.mistake(format!("`{key}` is given twice {}; keep one", section.place)));
            }
            fields.push(Field { key, node: value.node });
        }
        // Lookups take the first, so a table's own keys win over merged ones.
        fields.extend(merged);
        Ok(Table(fields))
    }

    /// An item that is either an address alone, or a table with a `url`.
    pub fn with_url(self, section: &Section) -> Result<(Field<'a>, Table<'a>)> {
        if self.is_text() {
            return Ok((self, Table::default()));
        }
        let table = self.table(section)?;
        Ok((table.get("url").ok_or_else(|| self.mistake("this entry needs a `url`"))?, table))
    }
}

impl<'a> Table<'a> {
    /// A key with no value counts as absent.
    pub fn get(&self, key: &str) -> Option<Field<'a>> {
        self.0.iter().find(|field| field.key == key).filter(|field| !matches!(field.node.value, Value::Empty)).copied()
    }

    pub fn read<T>(&self, key: &str, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<Option<T>> {
        self.get(key).map(|field| field.read(parse)).transpose()
    }

    pub fn read_path<T>(&self, key: &str, parse: impl FnOnce(&str) -> Parsed<T>) -> Result<Option<T>> {
        self.get(key).map(|field| field.read_path(parse)).transpose()
    }

    pub fn section(&self, key: &str, section: &Section) -> Result<Table<'a>> {
        self.get(key).map_or_else(|| Ok(Table::default()), |field| field.table(section))
    }

    pub fn items(&self, key: &str) -> impl Iterator<Item = Field<'a>> {
        self.get(key).into_iter().flat_map(Field::items)
    }

    pub fn words<T: PartialEq>(&self, key: &str, parse: impl Fn(&str) -> Parsed<T>) -> Result<Vec<T>> {
        self.get(key).map_or(Ok(Vec::new()), |field| field.words(parse))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn unknown_key(written: &str, section: &Section) -> String {
    // What follows the first word may be a value, and so a secret.
    let key = written.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).next().unwrap_or_default();
    let advice = if section.keys.contains(&key) {
        "put a colon and a space after it".into()
    } else if matches!(key, "password" | "token" | "edit_token" | "client_secret") {
        format!("secrets stay out of the config, so name an environment variable with `{key}_env`")
    } else if let Some(home) = sections::ALL.iter().find(|other| other.keys.contains(&key)) {
        format!("it belongs {}, so check its place and indentation", home.place)
    } else if let Some(near) = nearest(key, section.keys.iter().copied()) {
        format!("did you mean `{near}`?")
    } else {
        format!("the keys here are {}", section.keys.join(", "))
    };
    format!("unknown key `{key}` {}; {advice}", section.place)
}

/// The choice that `written` is most likely a slip for.
pub fn nearest<'a>(written: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let written = written.chars().take(64).collect::<String>().to_lowercase();
    let likeness = |choice: &str| {
        let choice = choice.to_lowercase();
        let part = written.len() >= 3 && choice.len() >= 3 && (choice.contains(&written) || written.contains(&choice));
        let spelling = strsim::normalized_damerau_levenshtein(&written, &choice);
        if part { 0.6 + spelling * 0.4 } else { spelling }
    };
    let scored = choices.into_iter().map(|choice| (likeness(choice), choice));
    scored.filter(|(score, _)| *score >= 0.6).max_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, choice)| choice)
}
