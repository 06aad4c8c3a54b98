//! YAML to validated settings.

mod email;
mod encoding;
mod engines;
mod load;
mod schedule;
mod sections;
mod settings;
mod site;
mod table;
#[cfg(test)]
mod tests;
pub mod values;
mod webhooks;
mod yaml;

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

pub use schedule::Schedule;
pub use settings::*;

/// Room for some hundred thousand sources.
const MAX_FILE: u64 = 16 << 20;

impl Config {
    pub fn load(path: &Path) -> Result<Self> {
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
        Self::parse(&encoding::decode(&bytes).map_err(|fault| fault.in_file(path))?, path)
    }

    /// Reads `text` as though it were the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self> {
        let text = encoding::tidy(text);
        let whole_path = std::path::absolute(path).context("cannot tell the config's folder")?;
        let folder = whole_path.parent().unwrap_or(&whole_path);
        let root = yaml::parse(&text).map_err(|fault| fault.in_file(path))?;
        load::config(&root, folder, xxhash_rust::xxh3::xxh3_64(text.as_bytes()))
            .map_err(|mistake| mistake.locate(&text).in_file(path))
    }

    /// The named site, or all of them. An unknown name is an error that lists the known ones.
    pub fn sites_named(&self, name: Option<&str>) -> Result<Vec<&Site>> {
        let Some(name) = name else { return Ok(self.sites.iter().collect()) };
        let wanted = values::folded(name);
        if let Some(site) = self.sites.iter().find(|site| values::folded(&site.name) == wanted) {
            return Ok(vec![site]);
        }
        let known: Vec<_> = self.sites.iter().map(|site| site.name.as_str()).collect();
        bail!("no site is named {name:?}; the config has: {}", known.join(", "))
    }
}

/// What is wrong with the file, and where.
#[derive(Debug)]
struct Fault {
    line: Option<usize>,
    message: String,
}

impl Fault {
    fn in_file(self, path: &Path) -> anyhow::Error {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        anyhow!("{}{line}: {}", path.display(), self.message)
    }
}

/// The system's time zone, or UTC.
pub fn system_zone() -> chrono_tz::Tz {
    let chosen = std::env::var("TZ").ok().and_then(|name| name.trim_start_matches(':').parse().ok());
    chosen.or_else(|| iana_time_zone::get_timezone().ok()?.parse().ok()).unwrap_or(chrono_tz::UTC)
}
