//! `newsmon explain`

use std::process::ExitCode;

use anyhow::Result;
use url::Url;

use super::{Context, output};
use crate::audit::{Tools, explain};
use crate::gather;
use crate::store::Store;

#[derive(clap::Args)]
pub struct Args {
    /// The article's address, in any spelling
    #[arg(value_parser = crate::discover::typed_url)]
    url: Url,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub async fn run(args: Args, context: &Context) -> Result<ExitCode> {
    let now = context.clock.now();
    let config = context.config_path.exists().then(|| context.config()).transpose()?;
    let (mut story, mut referrers, mut frozen) = (None, Vec::new(), Vec::new());
    if let Some(config) = config.as_ref().filter(|config| config.database.exists()) {
        let store = Store::open_read_only(&config.database)?;
        story = gather::article(&store, config, &args.url, now)?;
        if let Some(story) = &story {
            referrers = store.article_referrers(story.article.id)?;
            frozen = gather::frozen_without(&store, story)?;
        }
    }
    let sites = || config.iter().flat_map(|config| &config.sites);
    let site = sites()
        .find(|site| story.as_ref().is_some_and(|story| story.site == site.name))
        .or_else(|| sites().find(|site| site.owns_host(&args.url)))
        .or_else(|| sites().find(|site| site.may_visit(&args.url)));

    let language = config.as_ref().map_or_else(super::init::system_language, |config| config.language);
    let mut tools = Tools::new(config.as_ref(), now)?;
    tools.fetcher = tools.fetcher.exploring(&args.url);
    let mut explanation =
        explain::article(&tools, site, &args.url, story, &frozen, &super::audit::progress_bar(language)).await;
    explanation.referrers = referrers;
    if args.json {
        output::print_json(&explanation.json())?;
    } else {
        output::print(&explanation.text(language, output::screen()))?;
    }
    Ok(ExitCode::SUCCESS)
}
