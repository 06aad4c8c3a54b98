//! One morning in the newsroom: a freeze, a failed feed, broken stories, a redesign, and what newsmon makes of them.

use anyhow::{Context, Result, bail};
use chrono::{Datelike, Days, NaiveTime};
use chrono_tz::Tz;
use mail_parser::MessageParser;

use super::newsroom::FEED;
use super::stage::{Stage, StagedFault};
use crate::core::{Language, Span, Time};
use crate::document::words::{span, t};
use crate::document::{self, Block, Screen, Tone};
use crate::logs;
use crate::report::model::Report;
use crate::report::story::headline;
use crate::report::{load, status};
use crate::store::Store;
use crate::stories::story::Arrival;

const INTERVAL: Span = Span::minutes(2);
const FROZEN_PAGE: &str = "/politics";
/// Enough for newsmon to learn which stories belong on which page.
const CALM: Span = Span::hours(4);
/// The demo fails rather than wait longer for a mail.
const PATIENCE: Span = Span::hours(2);

struct Tour<'a> {
    stage: Stage,
    screen: Screen,
    show: &'a dyn Fn(&str) -> Result<()>,
    mails_shown: usize,
}

/// Plays the latest weekday's morning, giving `show` each piece of text as it comes.
pub async fn tour(
    language: Language,
    zone: Tz,
    now: Time,
    screen: Screen,
    show: &dyn Fn(&str) -> Result<()>,
) -> Result<()> {
    let stage = Stage::new(language, zone, morning(now, zone), INTERVAL)?;
    let mut tour = Tour { stage, screen, show, mails_shown: 0 };
    let (origin, before) = (tour.stage.config.sites[0].url.to_string(), tour.stage.newsroom().stories.len());
    tour.print(&[Block::note(Tone::Plain, t!(language, "demo-intro", origin = origin))])?;

    let sources = tour.stage.config.sites[0].sources.len();
    tour.tell(t!(language, "demo-begin", sources = sources, interval = span(language, INTERVAL)))?;
    for _ in 0..CALM.ratio(INTERVAL) as u32 {
        tour.stage.step().await?;
    }
    let stories = tour.stage.newsroom().stories.len() - before;
    tour.tell(t!(language, "demo-freeze", stories = stories))?;
    tour.stage.break_source(FROZEN_PAGE, StagedFault::Freeze);
    tour.await_mail().await?;

    tour.tell(t!(language, "demo-fail"))?;
    tour.stage.break_source(FEED, StagedFault::Fail);
    tour.await_mail().await?;

    tour.tell(t!(language, "demo-status"))?;
    tour.print(&status::blocks(&tour.report()?))?;

    tour.tell(t!(language, "demo-crawls"))?;
    tour.print(&tour.crawls()?)?;

    tour.tell(t!(language, "demo-mend"))?;
    tour.stage.mend_source(FROZEN_PAGE);
    tour.stage.mend_source(FEED);
    tour.await_recovery().await?;

    tour.tell(t!(language, "demo-lose-stories"))?;
    tour.stage.break_source("/", StagedFault::LoseStories);
    tour.await_mail().await?;
    tour.tell(t!(language, "demo-mend-stories"))?;
    tour.stage.mend_source("/");
    tour.await_recovery().await?;

    tour.tell(t!(language, "demo-redesign"))?;
    tour.stage.break_source("/", StagedFault::Redesign);
    tour.await_mail().await?;
    tour.tell(t!(language, "demo-mend-redesign"))?;
    tour.stage.mend_source("/");
    tour.await_recovery().await?;

    tour.tell(t!(language, "demo-path"))?;
    tour.show_path()?;
    tour.print(&[Block::note(Tone::Plain, t!(language, "demo-next"))])
}

fn morning(now: Time, zone: Tz) -> Time {
    let today = now.local(zone).date_naive();
    let day = today - Days::new(today.weekday().num_days_from_monday().saturating_sub(4).into());
    let seven = day.and_time(NaiveTime::MIN) + chrono::TimeDelta::hours(7);
    seven.and_local_timezone(zone).earliest().map_or(now, Time::from)
}

impl Tour<'_> {
    fn print(&self, blocks: &[Block]) -> Result<()> {
        (self.show)(&format!("\n{}", document::text(blocks, self.screen)))
    }

    fn tell(&self, event: String) -> Result<()> {
        let time = self.stage.clock.now().local(self.stage.config.timezone).format("── %H:%M ──").to_string();
        self.print(&[Block::labelled(Tone::Strong.on(time), Tone::Strong.on(event))])
    }

    fn report(&self) -> Result<Report> {
        let Stage { config, clock, .. } = &self.stage;
        let store = Store::open_read_only(&config.database)?;
        load::report(&store, config, &config.sites_named(None)?, load::DAY, clock.now())
    }

    fn crawls(&self) -> Result<Vec<Block>> {
        let (config, now) = (&self.stage.config, self.stage.clock.now());
        let overview =
            logs::overview(&Store::open_read_only(&config.database)?, config, &config.sites[0], load::DAY, now)?;
        let blocks = logs::words::blocks(&[overview], load::DAY, config.language, now);
        // Up to the second table; the rest would push the alerts off the screen.
        let mut shown =
            blocks.split_inclusive(|block| matches!(block, Block::Table(_))).take(2).collect::<Vec<_>>().concat();
        shown.push(Block::indented([Block::line("…")]));
        Ok(shown)
    }

    /// The timeline of the morning's story that has come furthest.
    fn show_path(&self) -> Result<()> {
        let (config, now) = (&self.stage.config, self.stage.clock.now());
        let (store, mut furthest) = (Store::open_read_only(&config.database)?, None);
        load::each_story(&store, &config.sites[0], now - CALM, now, |story| {
            let indexed = story.engines.index.as_ref().is_some_and(|index| index.is_indexed());
            let progress = (indexed, story.first_search_visit.is_some());
            if story.stored.arrival == Arrival::New && furthest.as_ref().is_none_or(|(best, _)| *best < progress) {
                furthest = Some((progress, story.clone()));
            }
            Ok(())
        })?;
        let (_, story) = furthest.context("newsmon saw no story in the demo's morning, which is a bug")?;
        let mut blocks = vec![Block::note(Tone::Strong, headline(&story.stored))];
        for step in story.timeline(config.language) {
            blocks
                .push(Block::labelled(Tone::Dim.on(step.at.local(story.zone).format("%H:%M").to_string()), step.text));
        }
        self.print(&[Block::Indented { columns: 4, blocks }])
    }

    async fn await_recovery(&mut self) -> Result<()> {
        while self.report()?.sites.iter().any(|site| !site.incidents.is_empty()) {
            self.await_mail().await?;
        }
        Ok(())
    }

    /// Goes on polling until newsmon writes mail, and shows it.
    async fn await_mail(&mut self) -> Result<()> {
        let (began, language) = (self.stage.clock.now(), self.stage.config.language);
        while self.mail_files().len() == self.mails_shown {
            if self.stage.clock.now() - began > PATIENCE {
                bail!("newsmon sent no mail within {PATIENCE} of the demo's time, which is a bug");
            }
            self.stage.step().await?;
        }
        self.tell(t!(language, "demo-mail", waited = span(language, self.stage.clock.now() - began)))?;
        for file in &self.mail_files()[self.mails_shown..] {
            let bytes = std::fs::read(file)?;
            let mail = MessageParser::default().parse(&bytes).context("the demo cannot read its own mail")?;
            self.print(&[quote(mail.subject().unwrap_or_default(), &mail.body_text(0).unwrap_or_default())])?;
            self.mails_shown += 1;
        }
        Ok(())
    }

    fn mail_files(&self) -> Vec<std::path::PathBuf> {
        let entries = std::fs::read_dir(&self.stage.config.email.folder).into_iter().flatten().flatten();
        let mut files: Vec<_> = entries.map(|entry| entry.path()).collect();
        files.sort();
        files
    }
}

/// A mail's text is not wrapped, since mail programs do that.
fn quote(subject: &str, text: &str) -> Block {
    let mut blocks = vec![Block::labelled(Tone::Dim.on("Subject:"), Tone::Warning.on(subject)), Block::Gap];
    for line in text.trim_end().lines() {
        let words = line.trim_start();
        let block = match words {
            "" => Block::Gap,
            _ if words.contains("curl ") => Block::line(words),
            _ => Block::note(Tone::Plain, words.into()),
        };
        blocks.push(Block::Indented { columns: line.len() - words.len(), blocks: vec![block] });
    }
    Block::Indented { columns: 4, blocks }
}
