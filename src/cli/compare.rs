//! `newsmon compare`

use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};

use super::{Context, audit, output};
use crate::audit::compare::{TestAddress, compare};
use crate::audit::words::compare::{blocks, cannot_compare, json};
use crate::config::Header;
use crate::discovery;
use crate::document::words::t;
use crate::fetch::Fetcher;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// The test server, like https://staging.herald.example/. It may hold user:password@
    url: String,
    /// The site that it is a copy of; needed when there are several
    #[arg(long, value_name = "NAME")]
    site: Option<String>,
    /// A header that lets newsmon into the test server, like 'Cookie: …'. It goes nowhere else
    #[arg(long = "header", value_name = "HEADER")]
    headers: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: CompareArgs, context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let [site] = config.sites_named(args.site.as_deref())?[..] else {
        let names: Vec<_> = config.sites.iter().map(|site| site.name.as_str()).collect();
        bail!(t!(config.language, "compare-which-site", sites = names.join(", ")));
    };
    // Not parsed by clap, whose error would repeat the password.
    let url = &discovery::typed_url(&args.url).map_err(anyhow::Error::msg)?;
    let headers =
        args.headers.iter().map(|text| Header::typed(text)).collect::<Result<_, _>>().map_err(anyhow::Error::msg)?;
    let (fetcher, progress) = (Fetcher::new(&config.http)?, audit::progress_bar(site.language));
    let compared = compare(&config, site, TestAddress { url, headers }, fetcher, context.clock.now(), &progress).await;
    drop(progress);
    let comparison = compared.map_err(|why| anyhow!(cannot_compare(&why, site.language)))?;
    if args.json {
        output::print_json(&json(&comparison))?;
    } else {
        output::show(&blocks(&comparison, site.language))?;
    }
    Ok(u8::from(comparison.has_loss()).into())
}
