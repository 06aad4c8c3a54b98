//! `newsmon explain`

use std::process::ExitCode;

use anyhow::Result;
use url::Url;

use super::{Context, audit, init, output};
use crate::audit::AuditTools;
use crate::config::Config;
use crate::report::load;
use crate::store::Store;
use crate::{discovery, sources};

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The story's address, in any spelling
    #[arg(value_parser = discovery::typed_url)]
    pub url: Url,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

pub async fn run(args: ExplainArgs, context: &Context) -> Result<ExitCode> {
    let mut config = context.config_path.exists().then(|| context.config()).transpose()?;
    let database = config.as_ref().map(|config| &config.database).filter(|database| database.exists());
    let store = database.map(|database| Store::open_read_only(database)).transpose()?;
    if let (Some(config), Some(store)) = (&mut config, &store) {
        *config = sources::with_found(store, config)?;
    }
    let of_sites = |config: &Config| config.language_of(config.sites.iter().filter(|site| site.may_visit(&args.url)));
    let language = config.as_ref().map_or_else(init::system_language, of_sites);
    let (tools, progress) =
        (AuditTools::new(config.as_ref(), Some(&args.url), context.clock.now())?, audit::progress_bar(language));
    let explanation =
        load::explanation(&args.url, config.as_ref(), store.as_ref(), &tools, |_| Ok(()), &progress).await?;
    if args.json {
        output::print_json(&explanation.json())?;
    } else {
        output::show(&explanation.blocks(language))?;
    }
    Ok(ExitCode::SUCCESS)
}
