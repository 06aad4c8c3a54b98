//! `newsmon robots`

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail};
use url::Url;

use super::{Context, init, output};
use crate::audit::words::permission::{self, Permission, RobotsAgent};
use crate::config::Http;
use crate::core::crawler::CRAWLERS;
use crate::core::{Crawler, Language};
use crate::fetch::{Fetcher, Request};
use crate::read::robots::{Outage, Robots, RobotsAnswer, SIZE_LIMIT, robots_url};
use crate::{discovery, sources};

#[derive(clap::Args)]
pub struct RobotsArgs {
    /// The address that the crawler would fetch
    #[arg(value_parser = discovery::typed_url)]
    url: Url,
    /// The crawlers, such as Googlebot,Yeti. Without it, every known one
    #[arg(long, value_name = "NAMES")]
    agent: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Read this file as the host's robots.txt, and make no request
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

pub async fn run(args: RobotsArgs, context: &Context) -> Result<ExitCode> {
    let config = context.optional_config();
    let named: Result<Vec<_>, _> = args.agent.iter().map(|names| RobotsAgent::list(names)).collect();
    let named = named.map_err(anyhow::Error::msg)?.concat();
    let file = robots_url(&args.url);
    let answer = match &args.file {
        Some(path) => RobotsAnswer::Rules(read(path).with_context(|| format!("cannot read {}", path.display()))?),
        None => {
            let site = config.iter().flat_map(|config| &config.sites).find(|site| site.watches_host(&file));
            let fetcher = Fetcher::new(config.as_ref().map_or(&Http::default(), |config| &config.http))?;
            RobotsAnswer::of(&fetcher.get(Request::new(&file, site)).await)
        }
    };
    // The fault may be this machine's, or a mistyped host.
    if let RobotsAnswer::Unavailable(Outage::Network(error)) = &answer {
        bail!("cannot fetch {file}: {error}; check the address. If crawlers cannot fetch it either, they stay away");
    }
    if let RobotsAnswer::Unavailable(Outage::Firewall(firewall)) = &answer {
        bail!("cannot read {file}. {}", sources::words::challenge_and_advice(*firewall, Language::En));
    }
    let all: Vec<_> = CRAWLERS.iter().map(RobotsAgent::Known).collect();
    let agents = if named.is_empty() { &all } else { &named };
    let permissions: Vec<_> = agents.iter().map(|agent| Permission::of(&answer, agent, &args.url)).collect();
    let language = config.as_ref().map_or_else(init::system_language, |config| config.language);
    match (&permissions[..], args.json) {
        ([only], true) => output::print_json(only)?,
        ([only], false) => output::show(&only.blocks(language))?,
        (_, true) => output::print_json(&permissions)?,
        (_, false) => output::show(&permission::table(&permissions, language))?,
    }
    let watched = config.map_or_else(Crawler::usually_watched, |config| config.crawlers.watch);
    let matters = |it: &&Permission| !named.is_empty() || it.agent.crawler().is_some_and(|it| watched.contains(&it));
    Ok(u8::from(permissions.iter().filter(matters).any(|permission| !permission.allowed)).into())
}

fn read(path: &Path) -> std::io::Result<Robots> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(SIZE_LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(Robots::parse(&bytes))
}
