//! `newsmon robots`

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail};
use url::Url;

use super::{Context, init, output};
use crate::audit::words::permission::{Permission, RobotsAgent};
use crate::config::Http;
use crate::core::Language;
use crate::fetch::{Fetcher, Request};
use crate::read::robots::{Outage, Robots, RobotsAnswer, SIZE_LIMIT, robots_url};
use crate::{discovery, sources};

#[derive(clap::Args)]
pub struct RobotsArgs {
    /// The address that the crawler would fetch
    #[arg(value_parser = discovery::typed_url)]
    url: Url,
    /// The crawler, such as Googlebot, Yeti, bingbot or Daum
    #[arg(long, value_name = "NAME")]
    agent: RobotsAgent,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Read this file as the host's robots.txt, and make no request
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
}

pub async fn run(args: RobotsArgs, context: &Context) -> Result<ExitCode> {
    let config = context.optional_config();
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
    let permission = Permission::of(&answer, &args.agent, &args.url);
    if args.json {
        output::print_json(&permission)?;
    } else {
        let language = config.map_or_else(init::system_language, |config| config.language);
        output::show(&permission.blocks(language))?;
    }
    Ok(u8::from(!permission.allowed).into())
}

fn read(path: &Path) -> std::io::Result<Robots> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(SIZE_LIMIT as u64).read_to_end(&mut bytes)?;
    Ok(Robots::parse(&bytes))
}
