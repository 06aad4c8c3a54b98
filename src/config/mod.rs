//! YAML to validated settings.

mod settings;

pub use settings::*;

impl Config {
    pub fn load(_path: &std::path::Path) -> anyhow::Result<Self> {
        todo!()
    }

    /// Reads `text` as though it were the file at `path`.
    pub fn parse(_text: &str, _path: &std::path::Path) -> anyhow::Result<Self> {
        todo!()
    }

    /// The named site, or all of them. An unknown name is an error that lists the known ones.
    pub fn sites_named(&self, _name: Option<&str>) -> anyhow::Result<Vec<&Site>> {
        todo!()
    }
}

/// The system's time zone, or UTC.
pub fn system_zone() -> chrono_tz::Tz {
    iana_time_zone::get_timezone().ok().and_then(|name| name.parse().ok()).unwrap_or(chrono_tz::UTC)
}
