//! The newsroom, its crawlers and the monitor, moved through time together.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result};
use axum::Router;
use axum::http::request::Parts;
use chrono::TimeDelta;
use chrono_tz::Tz;
use serde_json::json;
use tempfile::TempDir;

use super::crawlers::{self, Crawlers};
use super::editors::{Editors, WATCHED_DESKS};
use super::newsroom::{FEED, Freeze, Newsroom, SITEMAP, Server};
use crate::clock::Clock;
use crate::config::Config;
use crate::model::{Language, Span, Time};
use crate::monitor::Monitor;
use crate::report::words::t;

const LOG: &str = "access.log";
/// How far behind each source runs when all is well.
const USUAL_LAG: [(&str, i64); 3] = [("/economy", 2), ("/sports", 4), (SITEMAP, 5)];

pub struct Stage {
    pub config: Arc<Config>,
    pub clock: Clock,
    monitor: Monitor,
    newsroom: Arc<Mutex<Newsroom>>,
    editors: Editors,
    crawlers: Crawlers,
    log: File,
    _server: Server,
    folder: TempDir,
}

#[derive(Clone, Copy)]
pub enum Fault {
    /// A cache keeps serving the present copy.
    Freeze,
    Fail,
    Lag(TimeDelta),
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
        // It is written and read thousands of times while the visitor waits.
        newsroom.sitemap_length = 60;
        newsroom.lag = USUAL_LAG.map(|(path, minutes)| (path.into(), TimeDelta::minutes(minutes))).into();
        editors.work(&mut newsroom, now - TimeDelta::days(1), now);

        let log = File::create(folder.path().join(LOG))?;
        let mut config = Config::load(&write_config(&folder, &newsroom, zone, interval)?)?;
        config.http.use_proxies = false;
        let (config, clock, newsroom) = (Arc::new(config), Clock::held(start), Arc::new(Mutex::new(newsroom)));
        let served = newsroom.clone();
        let router = Router::new().fallback(move |request: Parts| std::future::ready(lock(&served).answer(&request)));
        Ok(Self {
            monitor: Monitor::open(config.clone(), clock.clone())?,
            _server: Server::start(listener, router)?,
            crawlers: Crawlers::new(),
            config,
            clock,
            newsroom,
            editors,
            log,
            folder,
        })
    }

    pub fn config_path(&self) -> PathBuf {
        self.folder.path().join("newsmon.yaml")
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
            newsroom.now = to;
            self.editors.work(&mut newsroom, from, to);
            self.crawlers.visit(&newsroom, to - from)
        };
        self.log.write_all(visits.as_bytes()).context("cannot write the demo's access log")?;
        self.clock.set(time);
        self.monitor.pass().await
    }

    pub fn break_source(&mut self, path: &str, fault: Fault) {
        let mut newsroom = lock(&self.newsroom);
        let now = newsroom.now;
        match fault {
            Fault::Fail => drop(newsroom.failing.insert(path.into(), axum::http::StatusCode::SERVICE_UNAVAILABLE)),
            Fault::Lag(behind) => drop(newsroom.lag.insert(path.into(), behind)),
            Fault::Freeze => {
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
    }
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

/// Nothing in it leads off this machine.
fn write_config(folder: &TempDir, newsroom: &Newsroom, zone: Tz, interval: Span) -> Result<PathBuf> {
    let mut ranges = serde_json::Map::new();
    for (crawler, list) in crawlers::address_lists() {
        let name = format!("{crawler}.json");
        fs::write(folder.path().join(&name), list)?;
        ranges.insert(crawler.into(), name.into());
    }
    let categories: Vec<_> =
        newsroom.desks[..WATCHED_DESKS].iter().map(|desk| json!({"url": desk.path, "name": desk.label})).collect();
    let config = json!({
        "timezone": zone.name(),
        "language": newsroom.language,
        "http": {"per_host_rate": 0},
        "email": {"from": "newsmon@herald.example", "to": "seo@herald.example"},
        "digest": "off",
        "browser": "off",
        "crawlers": {"dns": false, "ranges": ranges},
        "sites": [{
            "name": newsroom.name,
            "url": newsroom.origin,
            "interval": interval.to_string(),
            "categories": categories,
            "feeds": FEED,
            "sitemaps": SITEMAP,
            "access_logs": LOG,
        }],
    });
    let path = folder.path().join("newsmon.yaml");
    fs::write(&path, format!("{config:#}\n"))?;
    Ok(path)
}
