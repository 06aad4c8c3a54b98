//! Days of history through the real poller, then the dashboard, kept live.

use std::net::SocketAddr;
use std::ops::Range;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use chrono::TimeDelta;
use chrono_tz::Tz;
use indicatif::{ProgressBar, ProgressStyle};
use tokio::sync::watch;

use super::newsroom::{FEED, SITEMAP};
use super::stage::{FINE, Stage, StagedFault};
use crate::clock::Clock;
use crate::config::Web;
use crate::core::{Language, Span, Time};
use crate::document::words::t;
use crate::monitor::Rechecker;
use crate::web;

/// Polling two weeks at the usual interval would keep the visitor waiting for half a minute. So the past is
/// polled seldom while all is well, and more often around a mishap, which needs several polls to show.
const WHILE_CALM: Span = Span::hours(1);
const AROUND_MISHAPS: Span = Span::minutes(10);
/// The first page of stories comes from these hours, which are polled as the present is.
const LATELY: Span = Span::hours(4);
const LIVE_PASSES: Duration = Duration::from_secs(20);
const USUAL_PORT: u16 = 8490;

/// What goes wrong: so many days ago, at this hour, for this many minutes.
const MISHAPS: [(i64, i64, i64, &str, StagedFault); 6] = [
    (11, 14, 150, "/economy", StagedFault::Freeze),
    (9, 9, 35, FEED, StagedFault::Fail),
    (5, 10, 240, "/sports", StagedFault::Freeze),
    (4, 11, 60, "/", StagedFault::LoseStories),
    (3, 8, 240, SITEMAP, StagedFault::Lag(TimeDelta::minutes(50))),
    (2, 16, 45, FEED, StagedFault::Fail),
];

struct Mishap {
    during: Range<Time>,
    path: &'static str,
    fault: StagedFault,
    begun: bool,
}

/// Serves until it is dropped. Without a `port`, it takes the usual one or else any that is free.
pub async fn serve(
    language: Language,
    zone: Tz,
    clock: Clock,
    history: Span,
    port: Option<u16>,
    show: &dyn Fn(&str) -> Result<()>,
) -> Result<()> {
    let bind = async |port| {
        let listen = SocketAddr::from(([127, 0, 0, 1], port));
        web::WebServer::bind(&Web::without_tokens(listen)).await
    };
    let server = match bind(port.unwrap_or(USUAL_PORT)).await {
        Err(_) if port.is_none() => bind(0).await?,
        bound => bound?,
    };
    let opening = clock.now();
    let mut mishaps = mishaps(opening, zone);
    let mut stage = rehearse(language, zone, opening - history..opening, &mut mishaps).await?;

    show(&t!(language, "demo-serving", url = format!("http://{}/", server.address()?)))?;
    show(&t!(language, "demo-config", path = stage.config_path().display().to_string()))?;
    let (_sender, served) = watch::channel(Rechecker::alone(stage.config.clone(), clock.clone())?.served());
    let live = async {
        loop {
            arrange(&mut stage, &mut mishaps);
            stage.step_to(clock.now()).await?;
            tokio::time::sleep(LIVE_PASSES).await;
        }
    };
    tokio::select! {
        ended = server.serve(served, clock.clone()) => ended,
        ended = live => ended,
    }
}

/// Writes the same history to a folder, as its config, database and mails.
pub async fn save(language: Language, zone: Tz, now: Time, history: Span, folder: &Path) -> Result<()> {
    rehearse(language, zone, now - history..now, &mut mishaps(now, zone)).await?.save(folder)
}

async fn rehearse(language: Language, zone: Tz, period: Range<Time>, mishaps: &mut [Mishap]) -> Result<Stage> {
    let mut stage = Stage::new(language, zone, period.start, WHILE_CALM)?;
    let length = (period.end - period.start).as_seconds().unsigned_abs();
    let progress = ProgressBar::new(length).with_message(t!(language, "demo-rehearsing"));
    progress.set_style(ProgressStyle::with_template("{msg} {bar:30} {percent}%")?);
    while stage.clock.now() < period.end {
        arrange(&mut stage, mishaps);
        let interval = interval(stage.clock.now(), period.end, mishaps);
        stage = stage.polling_every(interval)?;
        stage.step().await?;
        progress.inc(interval.as_seconds().unsigned_abs());
    }
    progress.finish_and_clear();
    Ok(stage)
}

fn interval(now: Time, opening: Time, mishaps: &[Mishap]) -> Span {
    let is_near =
        |mishap: &Mishap| now + WHILE_CALM > mishap.during.start && now < mishap.during.end + AROUND_MISHAPS * 3;
    if now + WHILE_CALM + LATELY > opening {
        FINE
    } else if mishaps.iter().any(is_near) {
        AROUND_MISHAPS
    } else {
        WHILE_CALM
    }
}

fn mishaps(opening: Time, zone: Tz) -> Vec<Mishap> {
    let local = opening.local(zone).time();
    let midnight = opening - Span::seconds(chrono::Timelike::num_seconds_from_midnight(&local).into());
    let past = MISHAPS.map(|(days, hour, minutes, path, fault)| {
        let start = midnight - Span::days(days) + Span::hours(hour);
        (start..start + Span::minutes(minutes), path, fault)
    });
    // The dashboard opens on a freeze, which ends while the visitor watches.
    let present = (opening - Span::minutes(75)..opening + Span::minutes(15), "/politics", StagedFault::Freeze);
    past.into_iter()
        .chain([present])
        .map(|(during, path, fault)| Mishap { during, path, fault, begun: false })
        .collect()
}

fn arrange(stage: &mut Stage, mishaps: &mut [Mishap]) {
    let now = stage.clock.now();
    for mishap in mishaps.iter_mut().filter(|mishap| mishap.begun != mishap.during.contains(&now)) {
        mishap.begun = !mishap.begun;
        if mishap.begun { stage.break_source(mishap.path, mishap.fault) } else { stage.mend_source(mishap.path) }
    }
}
