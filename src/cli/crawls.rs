//! `newsmon crawls`

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Context as _, Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::{Context, output};
use crate::config::Config;
use crate::core::plain::clean;
use crate::core::{Language, Span, Zone};
use crate::document::Block;
use crate::document::words::t;
use crate::fetch::Fetcher;
use crate::logs::types::LogTrouble;
use crate::logs::words::{blocks, describe_trouble, json, number};
use crate::logs::{self, AccessLogs, ReadOutcome};
use crate::store::{SharedStore, Store};

#[derive(clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub struct CrawlsArgs {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show only this site
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// How far back the figures go
    #[arg(long, value_name = "LENGTH", default_value = "7d")]
    since: Span,
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Read old access logs, plain or gzip; lines that were read before are not counted again
    Import {
        /// The site that the logs are of; needed when there are several
        #[arg(long, value_name = "NAME")]
        site: Option<String>,
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

pub async fn run(args: CrawlsArgs, context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    match args.action {
        Some(Action::Import { site, files }) => import(Arc::new(config), site.as_deref(), &files, context).await?,
        None => show(&config, &args, context)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn show(config: &Config, args: &CrawlsArgs, context: &Context) -> Result<()> {
    let now = context.clock.now();
    let sites = config.sites_named(args.site.as_deref())?;
    let store = Store::open_read_only(&config.database)?;
    let overviews = sites.iter().map(|site| logs::overview(&store, config, site, args.since, now));
    let overviews: Vec<_> = store.snapshot(|| overviews.collect())?;
    if args.json {
        output::print_json(&json(&overviews))
    } else {
        output::show(&blocks(&overviews, args.since, config.language, now))
    }
}

/// Takes no lock, so it can run beside the daemon.
async fn import(config: Arc<Config>, name: Option<&str>, files: &[PathBuf], context: &Context) -> Result<()> {
    let names: Vec<_> = config.sites.iter().map(|site| site.name.as_str()).collect();
    let [site] = config.sites_named(name)?[..] else {
        bail!("say whose logs these are with --site; the sites are {}", names.join(", "));
    };
    let store = Store::open(&config.database)?;
    let id = store.write(|| store.enrol_site(&site.name, site.url.as_str(), &names))?;
    let follower = AccessLogs::new(config.clone(), SharedStore::new(store), Fetcher::new(&config.http)?);
    let mut failures = Vec::new();
    for path in files {
        let bar = progress_bar(path)?;
        let moving = bar.clone();
        let outcome =
            follower.import(site, id, path.clone(), context.clock.now(), move |bytes| moving.set_position(bytes)).await;
        bar.finish_and_clear();
        let outcome =
            outcome.with_context(|| format!("cannot import {}; it is safe to run the import again", path.display()))?;
        let failure = failure(path, &outcome);
        if failure.is_none() || outcome.lines.own > 0 {
            output::show(&summary(path, &outcome, site.zone(context.clock.now()), config.language))?;
        }
        failures
            .extend(failure.map(|trouble| describe_trouble(&trouble, Language::En, site.zone(context.clock.now()))));
    }
    if !follower.verify_all(context.clock.now()).await? {
        tracing::warn!("DNS gives no answers, so some crawlers stay unverified; check crawlers.dns_servers");
    }
    if !failures.is_empty() {
        bail!("{} of {} files could not be imported\n{}", failures.len(), files.len(), failures.join("\n"));
    }
    Ok(())
}

/// Drawn on standard error, and only if that is a terminal.
fn progress_bar(path: &Path) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}")?;
    let bar = ProgressBar::new(path.metadata().map_or(0, |file| file.len())).with_style(style);
    Ok(bar.with_message(clean(&path.to_string_lossy())))
}

fn failure(path: &Path, outcome: &ReadOutcome) -> Option<LogTrouble> {
    let path = path.to_string_lossy().into_owned();
    let none_own = outcome.lines.own + outcome.known == 0;
    match outcome.trouble.clone() {
        // The usual words for a missing log point at the config.
        Some(LogTrouble::Missing { path }) => {
            Some(LogTrouble::CannotRead { path, reason: "there is no such file".into() })
        }
        None if none_own => outcome.other_host.clone().map(|host| LogTrouble::OtherHosts { path, host }),
        trouble => trouble,
    }
}

fn summary(path: &Path, outcome: &ReadOutcome, zone: Zone, language: Language) -> Vec<Block> {
    let counts = [("new", outcome.lines.own), ("known", outcome.known), ("other-hosts", outcome.lines.other_hosts)];
    let parts = counts.into_iter().filter(|(what, count)| *what == "new" || *count > 0);
    let parts =
        parts.map(|(what, n)| t!(language, &format!("crawls-import-{what}"), n = n, count = number(n.cast_signed())));
    let counts = Block::line(format!("{}: {}", path.display(), parts.collect::<Vec<_>>().join(", ")));
    let mut lines = Vec::new();
    if let Some(sample) = outcome.sample.clone() {
        let trouble = LogTrouble::UnreadableLines { count: outcome.lines.unreadable.cast_signed(), sample };
        lines.push(describe_trouble(&trouble, language, zone));
    }
    if outcome.unended {
        lines.push(t!(language, "crawls-import-unended"));
    } else if outcome.lines.all() + outcome.known == 0 {
        lines.push(t!(language, "crawls-import-empty"));
    }
    vec![counts, Block::indented(lines.into_iter().map(Block::line))]
}
