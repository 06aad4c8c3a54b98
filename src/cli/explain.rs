//! `newsmon explain`

use std::process::ExitCode;

use anyhow::{Result, bail};
use url::Url;

use super::{Context, audit, init, output};
use crate::audit::AuditTools;
use crate::config::Config;
use crate::core::Time;
use crate::core::plain::clean;
use crate::document::readable_url;
use crate::document::words::t;
use crate::report::load::{self, Found};
use crate::store::Store;
use crate::{discovery, sources};

const MATCHES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct ExplainArgs {
    /// The story's address in any spelling, its number, or words of its headline
    #[arg(required = true, value_name = "STORY")]
    pub story: Vec<String>,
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
    let url = &address(args.story.join(" ").trim(), config.as_ref(), store.as_ref(), context.clock.now())?;
    let of_sites = |config: &Config| config.language_of(config.sites.iter().filter(|site| site.may_visit(url)));
    let language = config.as_ref().map_or_else(init::system_language, of_sites);
    let (tools, progress) =
        (AuditTools::new(config.as_ref(), Some(url), context.clock.now())?, audit::progress_bar(language));
    let explanation = load::explanation(url, config.as_ref(), store.as_ref(), &tools, |_| Ok(()), &progress).await?;
    if args.json {
        output::print_json(&explanation.json())?;
    } else {
        output::show(&explanation.blocks(language))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Of the story that the dashboard's search would find.
fn address(text: &str, config: Option<&Config>, store: Option<&Store>, now: Time) -> Result<Url> {
    let language = config.map_or_else(init::system_language, |config| config.language);
    let stories = match config.zip(store).map(|(config, store)| load::find(store, config, text, now)).transpose()? {
        Some(Found::Address(url)) => return Ok(url),
        Some(Found::Story(story)) => vec![story],
        Some(Found::Matches(stories)) => stories,
        None => Vec::new(),
    };
    let mut found = Vec::new();
    for story in stories.iter().take(MATCHES_SHOWN) {
        found.extend(store.map(|store| store.story(story.id)).transpose()?.flatten());
    }
    match &found[..] {
        [story] => Ok(story.url.parse()?),
        [] if text.contains(['.', ':']) && !text.contains(' ') => {
            discovery::typed_url(text).map_err(anyhow::Error::msg)
        }
        [] => bail!(t!(language, "report-not-found")),
        several => {
            let lines = several
                .iter()
                .map(|it| clean(&format!("{} {}", it.title.as_deref().unwrap_or_default(), readable_url(&it.url))));
            bail!("{}\n{}", t!(language, "report-search-several"), lines.collect::<Vec<_>>().join("\n"))
        }
    }
}
