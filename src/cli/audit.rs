//! `newsmon audit`

use std::process::ExitCode;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Context, output};
use crate::audit::site::{self, History};
use crate::audit::words::findings;
use crate::audit::{AuditTools, clocks};
use crate::core::{Language, Severity};
use crate::document::json::object;
use crate::document::words::t;
use crate::sources;
use crate::store::Store;

#[derive(clap::Args)]
pub struct AuditArgs {
    /// Print JSON, with every finding
    #[arg(long)]
    json: bool,
    /// Only this site
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
}

pub async fn run(args: AuditArgs, context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let tools = AuditTools::new(Some(&config), None, context.clock.now())?;
    // The database adds found sources and wrong zones, but an audit needs none.
    let store = config.database.exists().then(|| Store::open_read_only(&config.database));
    let store =
        store.and_then(|store| store.inspect_err(|error| tracing::warn!("history is left out: {error:#}")).ok());
    let progress = progress_bar(config.language);
    let mut audits = Vec::new();
    for site in config.sites_named(args.site.as_deref())? {
        let (mut site, mut history) = (site.clone(), History::default());
        if let Some(store) = &store {
            let learned = store.learned(&site.name)?;
            sources::merge(&mut site, &learned);
            if let Some(id) = store.site_id(&site.name)? {
                history.findings = clocks::findings(store, id, &site)?;
            }
        }
        let audit = site::audit(&tools, &site, history, &progress).await;
        audits.push((site.name, audit));
    }
    drop(progress);

    let all = || audits.iter().flat_map(|(site, audit)| audit.findings.iter().map(|finding| (site.as_str(), finding)));
    if args.json {
        let findings: Vec<_> = all().map(|(site, finding)| findings::json(finding, Some(site))).collect();
        output::print_json(&object! { findings })?;
    } else {
        let blocks = audits.iter().flat_map(|(site, audit)| findings::site_blocks(site, audit, config.language));
        output::show(&blocks.collect::<Vec<_>>())?;
    }
    Ok(u8::from(all().any(|(_, finding)| finding.fault.severity() == Severity::Error)).into())
}

/// Drawn only on a terminal, and gone when it is dropped.
pub fn progress_bar(language: Language) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg} {bar:30} {pos}/{len}").expect("a valid template");
    let bar = ProgressBar::new(0).with_style(style).with_message(t!(language, "audit-progress"));
    bar.enable_steady_tick(std::time::Duration::from_millis(150));
    bar.with_finish(ProgressFinish::AndClear)
}
