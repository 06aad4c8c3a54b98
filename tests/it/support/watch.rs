//! newsmon watching a paper, on the paper's clock.

use std::process::Command;

use chrono::SubsecRound;
use serde_json::{Value, json};

use super::{DESKS, Daemon, FEED, Folder, Mail, Paper, Run, SITEMAP, Story};

const INTERVAL_MINUTES: i64 = 5;

pub struct Watch {
    pub folder: Folder,
    pub paper: Paper,
    /// Saved as `newsmon.yaml` before each command. Mail goes to the folder `mail`.
    pub config: Value,
}

impl Watch {
    /// The site `herald`, not yet polled.
    pub fn new() -> Self {
        Self::of(Paper::new())
    }

    /// On the real clock with a one-second interval, for the daemon.
    pub fn live() -> Self {
        let mut watch = Self::of(Paper::at(chrono::Utc::now().trunc_subsecs(0).fixed_offset()));
        watch.site()["interval"] = json!("1s");
        watch
    }

    pub fn of(paper: Paper) -> Self {
        let config = json!({
            "timezone": "Asia/Seoul",
            "http": {"per_host_rate": 0},
            "email": {"from": "newsmon@herald.example", "to": ["seo@herald.example"]},
            "browser": "off",
            "crawlers": {"dns": false, "ranges": {}},
            "sites": [{
                "name": "herald",
                "url": paper.url("/"),
                "interval": format!("{INTERVAL_MINUTES}m"),
                "categories": DESKS,
                "feeds": [FEED],
                "sitemaps": [SITEMAP],
            }],
        });
        Self { folder: Folder::new(), paper, config }
    }

    /// The site's part of the config.
    pub fn site(&mut self) -> &mut Value {
        &mut self.config["sites"][0]
    }

    pub fn save_config(&self) {
        self.folder.write("newsmon.yaml", format!("{:#}", self.config));
    }

    pub fn command(&self, args: &[&str]) -> Command {
        self.save_config();
        self.folder.command(&[&["--now", &self.paper.now().to_rfc3339()], args].concat())
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// Starts a command that stays up, on the real clock.
    pub fn start(&self, args: &[&str]) -> Daemon {
        self.save_config();
        self.folder.spawn(&mut self.folder.command(args))
    }

    #[track_caller]
    pub fn poll(&self) {
        self.run(&["poll"]).ok();
    }

    /// Lets five minutes pass and polls, this many times.
    #[track_caller]
    pub fn polls(&self, count: usize) {
        for _ in 0..count {
            self.paper.advance(INTERVAL_MINUTES);
            self.poll();
        }
    }

    /// As `polls`, with each desk publishing a story three minutes before each poll.
    #[track_caller]
    pub fn busy_polls(&self, count: usize) -> Vec<Story> {
        let mut stories = Vec::new();
        for _ in 0..count {
            stories.extend(DESKS.map(|desk| self.paper.publish(desk, INTERVAL_MINUTES - 3)));
            self.polls(1);
        }
        stories
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder.path("newsmon.db")).unwrap()
    }

    /// As a disk that is nearly full takes some rows and refuses others.
    pub fn refuse_writes(&self, table: &str) {
        let trigger = format!("CREATE TRIGGER full BEFORE INSERT ON {table} BEGIN SELECT RAISE(FAIL, 'full'); END");
        self.database().execute_batch(&trigger).unwrap();
    }

    pub fn allow_writes(&self) {
        self.database().execute_batch("DROP TRIGGER full").unwrap();
    }

    pub fn status(&self) -> Value {
        self.run(&["status", "--json"]).json()
    }

    /// The story's row in `export`.
    #[track_caller]
    pub fn exported(&self, story: &Story) -> Value {
        let rows = self.run(&["export", "--format", "json"]).json();
        let mut rows = rows.as_array().unwrap().iter().filter(|row| row["url"] == self.paper.url(&story.path));
        let row = rows.next().expect("the story is stored").clone();
        assert!(rows.next().is_none(), "the story is stored twice");
        row
    }

    /// The open incidents, sorted, each like `stale /politics` or `quiet`.
    pub fn incidents(&self) -> Vec<String> {
        let describe = |incident: &Value| {
            let path = incident["url"].as_str().unwrap_or_default().replace(&self.paper.origin, "");
            format!("{} {path}", incident["kind"].as_str().unwrap()).trim_end().to_string()
        };
        let mut all: Vec<_> = self.status()["sites"][0]["incidents"].as_array().unwrap().iter().map(describe).collect();
        all.sort();
        all
    }

    pub fn mails(&self) -> Vec<Mail> {
        self.folder.mails_in("mail")
    }

    /// Each mail's event, oldest first.
    pub fn events(&self) -> Vec<String> {
        self.mails().iter().map(|mail| mail.event().into()).collect()
    }
}
