//! `newsmon audit`

use std::process::ExitCode;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Context, output};
use crate::audit::{self, Tools};
use crate::model::Language;
use crate::model::access::Severity;
use crate::report::access::findings;
use crate::report::terminal::Page;
use crate::report::words::t;

#[derive(clap::Args)]
pub struct Args {
    /// Print JSON, with every finding
    #[arg(long)]
    json: bool,
    /// Only this site
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
}

pub async fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let tools = Tools::new(Some(&config), context.clock.now())?;
    let progress = progress_bar(config.language);
    let mut audits = Vec::new();
    for site in config.sites_named(args.site.as_deref())? {
        audits.push((site.name.as_str(), audit::site(&tools, site, &progress).await));
    }
    drop(progress);

    let all = || audits.iter().flat_map(|(site, audit)| audit.findings.iter().map(|finding| (*site, finding)));
    if args.json {
        let records: Vec<_> = all().map(|(site, finding)| findings::record(finding, Some(site))).collect();
        output::print_json(&std::collections::BTreeMap::from([("findings", records)]))?;
    } else {
        let mut page = Page::new(output::screen());
        for (site, audit) in &audits {
            findings::write_site(&mut page, site, (audit.sources, audit.articles), &audit.findings, config.language);
        }
        output::print(&page.finish())?;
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
