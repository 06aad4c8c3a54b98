//! One installation of newsmon in a temporary folder, watching a [`Server`]'s sites.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};
use chrono::DateTime;
use rusqlite::Connection;
use tempfile::TempDir;

use crate::newsroom::{DESKS, SOURCES};
use crate::server::Server;
use crate::usage::Usage;

/// Where the scenarios that hold the clock begin: 2026-03-03 at 10:00 in Seoul.
pub const START: i64 = 1_772_499_600;
pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;

const SETTINGS: &str = "timezone: Asia/Seoul
browser: off
http: {per_host_rate: 0}
crawlers: {dns: false, ranges: {}}
";

pub fn binary() -> PathBuf {
    std::env::var_os("NEWSMON").map_or_else(|| env!("CARGO_BIN_EXE_newsmon").into(), PathBuf::from)
}

/// Ends with the benchmark, even one that fails.
pub struct Daemon(pub Child);

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Rig<'a> {
    server: &'a Server,
    folder: TempDir,
}

impl<'a> Rig<'a> {
    /// `interval` is in seconds, and `more` is further lines of the config.
    pub fn new(server: &'a Server, interval: i64, more: &str) -> Result<Self> {
        let (categories, feed, sitemap) = (SOURCES[..DESKS].join(", "), SOURCES[DESKS], SOURCES[DESKS + 1]);
        let sources = format!("categories: [{categories}], feeds: {feed}, sitemaps: {sitemap}");
        let site =
            |(site, origin)| format!("- {{name: site{site}, url: '{origin}', interval: {interval}s, {sources}}}\n");
        let sites: String = server.origins.iter().enumerate().map(site).collect();
        // Not in /tmp, which is often kept in memory and would hide the cost of writing.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR"))?;
        fs::write(folder.path().join("newsmon.yaml"), format!("{SETTINGS}{more}\nsites:\n{sites}"))?;
        Ok(Self { server, folder })
    }

    /// What it prints to standard error is kept for [`Self::log`].
    pub fn command(&self, name: &str) -> Result<Command> {
        let mut command = Command::new(binary());
        command.arg(name).arg("--config").arg(self.folder.path().join("newsmon.yaml")).env("NO_PROXY", "127.0.0.1");
        command.stdout(Stdio::null()).stderr(File::create(self.folder.path().join(name))?);
        Ok(command)
    }

    pub fn log(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    /// With newsmon's and the sites' clocks held at `now`, if that is given.
    pub fn command_at(&self, name: &str, now: Option<i64>) -> Result<Command> {
        let mut command = self.command(name)?;
        if let Some(now) = now {
            self.server.hold_clock(now);
            command
                .arg("--now")
                .arg(DateTime::from_timestamp(now, 0).context("the time is out of range")?.to_rfc3339());
        }
        Ok(command)
    }

    /// Runs a command to its end.
    pub fn measure(&self, name: &str, now: Option<i64>) -> Result<Usage> {
        let mut command = self.command_at(name, now)?;
        let (status, usage) = Usage::of(&mut command)?;
        // The exit code of `status` tells the sites' state.
        let gave_report = name == "status" && status.code().is_some() && self.log(name).is_empty();
        ensure!(status.success() || gave_report, "`newsmon {name}` ended with {status}\n{}", self.log(name));
        Ok(usage)
    }

    /// A pass in which every source must be read, since failed polls would make for good figures.
    pub fn pass(&self, now: i64) -> Result<Usage> {
        let usage = self.measure("poll", Some(now))?;
        let failed = self.count(&format!("sources WHERE last_good IS NOT {now}"))?;
        ensure!(failed == 0, "{failed} sources were not read\n{}", self.log("poll"));
        Ok(usage)
    }

    pub fn database(&self) -> Result<Connection> {
        let database = Connection::open(self.folder.path().join("newsmon.db"))?;
        // Looking must not do newsmon's upkeep for it.
        database.set_db_config(rusqlite::config::DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        Ok(database)
    }

    /// `rows` is a table, with a condition if wanted.
    pub fn count(&self, rows: &str) -> Result<i64> {
        Ok(self.database()?.query_row(&format!("SELECT count(*) FROM {rows}"), [], |row| row.get(0))?)
    }

    /// The database and its write-ahead log.
    pub fn megabytes(&self) -> f64 {
        let files =
            ["newsmon.db", "newsmon.db-wal"].into_iter().flat_map(|name| self.folder.path().join(name).metadata());
        files.map(|file| file.len()).sum::<u64>() as f64 / 1e6
    }
}
