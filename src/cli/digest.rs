//! `newsmon digest`

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::{Context, output};
use crate::alerts::delivery;
use crate::config::Config;
use crate::core::{Language, Span, Time};
use crate::document::words::t;
use crate::report::incidents::Bound;
use crate::report::{digest, json, load};
use crate::store::Store;

#[derive(clap::Args)]
pub struct DigestArgs {
    #[arg(long, value_enum, default_value = "text")]
    format: DigestFormat,
    /// Only this site
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// Report on another period, from this date (like 2026-03-01, in the site's zone) or from this long ago (like 30d)
    #[arg(long, value_name = "DATE", conflicts_with = "send")]
    since: Option<Bound>,
    /// The first day that is left out of that period. Without it, the period runs until now
    #[arg(long, value_name = "DATE", requires = "since")]
    until: Option<Bound>,
    /// Mail it now, to each recipient their own sites. The scheduled one still goes out
    #[arg(long)]
    send: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DigestFormat {
    Text,
    Html,
    /// The figures and every fix, in English
    Json,
}

pub async fn run(args: DigestArgs, context: &Context) -> Result<ExitCode> {
    let mut config = context.config()?;
    config.sites = config.sites_named(args.site.as_deref())?.into_iter().cloned().collect();
    let (store, now) = (Store::open_read_only(&config.database)?, context.clock.now());
    if args.send {
        return send(store, &config, now).await;
    }
    let sites = &config.sites_named(None)?;
    let mut report = match args.since {
        Some(since) => {
            // Whoever writes `1m` means a month, and would get a minute.
            let is_minutes = matches!(since, Bound::Ago(length) if length < Span::hours(1));
            ensure!(!is_minutes, t!(config.language, "report-period-minutes"));
            load::of_period(&store, &config, sites, since, args.until, now)?
        }
        None => load::weekly(&store, &config, sites, now)?,
    };
    ensure!(!report.period.is_empty(), t!(config.language, "report-period-empty"));
    match args.format {
        DigestFormat::Text => output::show(&digest::blocks(&report))?,
        DigestFormat::Html => output::print(&digest::letter(&report).html)?,
        DigestFormat::Json => {
            report.language = Language::En;
            output::print_json(&json::digest(&report))?
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Past the outbox, which belongs to the daemon: two processes working through it could each send
/// the same letter.
async fn send(store: Store, config: &Config, now: Time) -> Result<ExitCode> {
    let mut failures = Vec::new();
    for digest in load::digests(&store, config, now)? {
        let id = delivery::message_id(config, now);
        for (destination, outcome) in delivery::send_once(config, &digest.letter, &id, &digest.to, now).await {
            match (outcome, &config.email.smtp) {
                (Ok(()), Some(_)) => output::print(&format!("Sent the digest to {destination}."))?,
                (Ok(()), None) => output::print(&format!(
                    "Saved the digest for {destination} in {}, since `email.smtp` is not set.",
                    config.email.folder.display()
                ))?,
                (Err(refusal), _) => failures.push(format!("{destination}: {refusal}")),
            }
        }
    }
    ensure!(failures.is_empty(), "the digest was not sent to\n{}", failures.join("\n"));
    Ok(ExitCode::SUCCESS)
}
