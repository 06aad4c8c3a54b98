//! The newsroom, its crawlers and the monitor, moved through time together.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use axum::Router;
use axum::http::request::Parts;
use chrono::TimeDelta;
use chrono_tz::Tz;
use serde_json::Value;
use tempfile::TempDir;

use super::crawlers::DemoCrawlers;
use super::editors::Editors;
use super::google;
use super::newsroom::{Freeze, Newsroom, Server};
use super::settings::{self, LOG};
use crate::clock::Clock;
use crate::config::Config;
use crate::core::{Language, Span, Time};
use crate::document::words::t;
use crate::monitor::Monitor;

/// How far behind each source runs when all is well.
const USUAL_LAG: [(&str, i64); 2] = [("/economy", 2), ("/sports", 4)];
/// The newsroom and its crawlers are simulated at least this finely, however far apart the polls are.
pub const FINE: Span = Span::minutes(5);

pub struct Stage {
    pub config: Arc<Config>,
    pub clock: Clock,
    monitor: Monitor,
    newsroom: Arc<Mutex<Newsroom>>,
    editors: Editors,
    crawlers: DemoCrawlers,
    log: File,
    _servers: [Server; 2],
    /// That part of the config.
    search_console: Value,
    folder: TempDir,
}

#[derive(Clone, Copy)]
pub enum StagedFault {
    /// A cache keeps serving the present copy.
    Freeze,
    Fail,
    Lag(TimeDelta),
    /// New stories are listed, but their own pages are not found.
    LoseStories,
    Redesign,
}

impl Stage {
    /// A newsroom with a day of stories behind it, not yet polled.
    pub fn new(language: Language, zone: Tz, start: Time, interval: Span) -> Result<Self> {
        let folder = scratch_folder().context("cannot make a scratch folder for the demo")?;
        let (listener, origin) = Server::bind().context("cannot listen on loopback for the demo")?;
        let mut editors = Editors::new(language);
        let now = start.local(zone).fixed_offset();
        let mut newsroom = Newsroom::new(t!(language, "demo-paper"), editors.desks(), origin, now);
        newsroom.language = if language == Language::Ko { "ko" } else { "en" };
        // The sitemap is written and read thousands of times while the visitor waits.
        newsroom.sitemap_length = 60;
        newsroom.lag = USUAL_LAG.map(|(path, minutes)| (path.into(), TimeDelta::minutes(minutes))).into();
        editors.work(&mut newsroom, now - TimeDelta::days(1), now);

        let log = File::create(folder.path().join(LOG))?;
        let (clock, crawlers) = (Clock::held(start), DemoCrawlers::new());
        let (google, search_console) =
            google::start(folder.path(), &newsroom.origin, clock.clone(), crawlers.googles_record())?;
        let config = settings::write(folder.path(), &newsroom, zone, interval, if_fine(interval, &search_console))?;
        let newsroom = Arc::new(Mutex::new(newsroom));
        let served = newsroom.clone();
        let router = Router::new().fallback(move |request: Parts| std::future::ready(lock(&served).answer(&request)));
        Ok(Self {
            monitor: Monitor::open(config.clone(), clock.clone())?,
            _servers: [Server::start(listener, router)?, google],
            search_console,
            crawlers,
            config,
            clock,
            newsroom,
            editors,
            log,
            folder,
        })
    }

    /// Restarts the monitor, if that is not its interval already.
    pub fn polling_every(self, interval: Span) -> Result<Self> {
        if self.config.sites[0].interval == interval {
            return Ok(self);
        }
        let config = settings::write(
            self.folder.path(),
            &self.newsroom(),
            self.config.timezone,
            interval,
            if_fine(interval, &self.search_console),
        )?;
        drop(self.monitor);
        Ok(Self { monitor: Monitor::open(config.clone(), self.clock.clone())?, config, ..self })
    }

    /// Copies the config, the database and the mails to a new folder.
    pub fn save(self, folder: &Path) -> Result<()> {
        drop(self.monitor);
        fs::create_dir(folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
        fs::create_dir(folder.join("mail"))?;
        for part in ["", "mail"] {
            for entry in fs::read_dir(self.folder.path().join(part))? {
                let entry = entry?;
                if entry.file_type()?.is_file() {
                    fs::copy(entry.path(), folder.join(part).join(entry.file_name()))?;
                }
            }
        }
        Ok(())
    }

    pub fn config_path(&self) -> PathBuf {
        settings::path(self.folder.path())
    }

    pub fn newsroom(&self) -> MutexGuard<'_, Newsroom> {
        lock(&self.newsroom)
    }

    /// Lets one interval pass, and polls.
    pub async fn step(&mut self) -> Result<()> {
        self.step_to(self.clock.now() + self.config.sites[0].interval).await
    }

    pub async fn step_to(&mut self, time: Time) -> Result<()> {
        let visits = {
            let mut newsroom = lock(&self.newsroom);
            let (from, to) = (newsroom.now, time.local(self.config.timezone).fixed_offset());
            let fine = TimeDelta::seconds(FINE.as_seconds());
            match to - from > fine {
                true => self.editors.work_to_deadline(&mut newsroom, from, to, fine),
                false => self.editors.work(&mut newsroom, from, to),
            }
            let mut visits = String::new();
            while newsroom.now < to {
                let length = fine.min(to - newsroom.now);
                newsroom.now += length;
                visits += &self.crawlers.visit(&newsroom, length);
            }
            newsroom.now = to;
            visits
        };
        self.log.write_all(visits.as_bytes()).context("cannot write the demo's access log")?;
        self.clock.set(time);
        self.monitor.pass().await
    }

    pub fn break_source(&mut self, path: &str, fault: StagedFault) {
        let mut newsroom = lock(&self.newsroom);
        let now = newsroom.now;
        match fault {
            StagedFault::Fail => {
                newsroom.failing.insert(path.into(), axum::http::StatusCode::SERVICE_UNAVAILABLE);
            }
            StagedFault::Lag(behind) => drop(newsroom.lag.insert(path.into(), behind)),
            StagedFault::LoseStories => newsroom.stories_missing_since = Some(now),
            StagedFault::Redesign => newsroom.is_redesigned = true,
            StagedFault::Freeze => {
                newsroom.frozen.insert(path.into(), Freeze { since: now, by_cache: true });
                // News breaks just then, so that even at night there is something to miss.
                if let Some(desk) = newsroom.desks.iter().position(|desk| desk.path == path) {
                    for minutes in [1, 4, 9] {
                        self.editors.publish(&mut newsroom, desk, now + TimeDelta::minutes(minutes));
                    }
                }
            }
        }
    }

    pub fn mend_source(&self, path: &str) {
        let mut newsroom = self.newsroom();
        let usual = USUAL_LAG.iter().find(|(lagging, _)| *lagging == path).map_or(0, |(_, minutes)| *minutes);
        newsroom.lag.insert(path.into(), TimeDelta::minutes(usual));
        newsroom.frozen.remove(path);
        newsroom.failing.remove(path);
        newsroom.stories_missing_since = None;
        newsroom.is_redesigned = false;
    }
}

/// Google is asked only while polls are close. Asking about weeks of stories would double the visitor's wait.
fn if_fine(interval: Span, search_console: &Value) -> Option<&Value> {
    (interval <= FINE).then_some(search_console)
}

fn lock(newsroom: &Mutex<Newsroom>) -> MutexGuard<'_, Newsroom> {
    newsroom.lock().unwrap_or_else(PoisonError::into_inner)
}

/// In memory where there is room, since each of thousands of passes waits for the disk.
fn scratch_folder() -> std::io::Result<TempDir> {
    let (memory, mut folder) = ("/dev/shm", tempfile::Builder::new());
    let roomy = rustix::fs::statvfs(memory).is_ok_and(|space| space.f_bavail * space.f_frsize > 48 << 20);
    folder.prefix("newsmon-demo-");
    match roomy && std::env::var_os("TMPDIR").is_none() {
        true => folder.tempdir_in(memory).or_else(|_| folder.tempdir()),
        false => folder.tempdir(),
    }
}
