//! The file as editors save it.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{EUC_KR, WINDOWS_1252};

use super::settings::Config;
use super::top;
use super::yaml::{self, YamlFault};
use crate::text::{self, Decoded};

/// Room for some hundred thousand sources.
const MAX_FILE: u64 = 16 << 20;

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?, path)
    }

    /// Reads `text` as though it were the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let text = tidy(text);
        let whole_path = std::path::absolute(path).context("cannot tell the config's folder")?;
        let folder = whole_path.parent().unwrap_or(&whole_path);
        let root = yaml::parse(&text).map_err(|fault| in_file(path, fault))?;
        top::config(&root, folder, xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
            .map_err(|mistake| in_file(path, mistake.locate(&text)))
    }
}

/// In whichever encoding it was saved.
pub fn read_text(path: &Path) -> Result<String> {
    let shown = path.display();
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_FILE + 1).read_to_end(&mut bytes)) {
        Ok(size) => ensure!(size as u64 <= MAX_FILE, "{shown} is over 16 MiB; is it really the config?"),
        Err(error) if error.kind() == ErrorKind::NotFound => bail!(
            "there is no config at {shown}; write one with `newsmon init https://your-paper.example`, \
                 or name yours with --config"
        ),
        Err(error) => bail!("cannot read the config {shown}: {error}"),
    }
    let Decoded { text, damaged, .. } = text::decode(&bytes, [WINDOWS_1252, EUC_KR], Some("kr"));
    if let Some(index) = text.lines().position(|line| damaged && line.contains(char::REPLACEMENT_CHARACTER)) {
        bail!(
            "{shown}, line {}: some characters here cannot be read; retype them and save the file as UTF-8",
            index + 1
        );
    }
    Ok(text.into())
}

fn in_file(path: &Path, fault: YamlFault) -> anyhow::Error {
    let line = fault.line.map(|line| format!(", line {line}")).unwrap_or_default();
    anyhow!("{}{line}: {}", path.display(), fault.message)
}

/// Evens out what nobody can see and YAML trips over: line ends, and the spaces that come with a paste.
fn tidy(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{a0}', '\u{202f}'], " ");
    text.replace(['\u{1a}', '\u{feff}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}'], "")
}
