//! `newsmon init`

use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail, ensure};
use chrono_tz::Tz;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use url::{Position, Url};

use super::{Context, output};
use crate::config::{self, Config, Header, Http, values};
use crate::core::plain::clean;
use crate::core::{Crawler, Language};
use crate::discovery::{self, BUDGET, Challenged, Discovery, SiteHidden, draft};
use crate::document::words::t;
use crate::document::{Block, Tone};
use crate::fetch::Fetcher;
use crate::urls::home::is_home;

#[derive(clap::Args)]
pub struct InitArgs {
    /// The site's address, such as herald.example
    #[arg(value_name = "URL")]
    address: String,
    /// The site's time zone [default: Asia/Seoul for a Korean site, or else the system's]
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    timezone: Option<Tz>,
    /// Of reports and mail: en or ko [default: the system's]
    #[arg(long, value_parser = |text: &str| values::choice(text, &[("en", Language::En), ("ko", Language::Ko)]))]
    language: Option<Language>,
    /// Add the site to the config that is there, and keep its comments
    #[arg(long)]
    add: bool,
    /// A secret header that the site's firewall lets through, like 'X-Monitor-Key: …'. It is saved in the config
    #[arg(long = "header", value_name = "HEADER")]
    headers: Vec<String>,
}

impl InitArgs {
    fn headers(&self) -> Result<Vec<Header>> {
        self.headers.iter().map(|text| Header::typed(text).map_err(anyhow::Error::msg)).collect()
    }
}

pub async fn run(args: InitArgs, context: &Context) -> Result<ExitCode> {
    if args.add {
        return output::show(&add_site(&args, context).await?).map(|()| ExitCode::SUCCESS);
    }
    let language = args.language.unwrap_or_else(system_language);
    let mut blocks = write_config(&args.address, &args.headers()?, args.timezone, language, context).await?;
    blocks.push(Block::note(Tone::Plain, t!(language, "init-next")));
    let path = context.config_path.to_string_lossy();
    let mut command = "newsmon run".to_owned();
    if path != "newsmon.yaml" {
        command += &format!(" --config {}", shlex::try_quote(&path).unwrap_or_default());
    }
    blocks.push(Block::indented([Block::line(Tone::Strong.on(command))]));
    output::show(&blocks)?;
    Ok(ExitCode::SUCCESS)
}

/// Finds the sources of the site at `address`, as typed, and writes the config. `run URL` uses it too.
pub async fn set_up(address: &str, context: &Context) -> Result<()> {
    output::show(&write_config(address, &[], None, system_language(), context).await?)
}

/// For commands that have no config to take it from.
pub fn system_language() -> Language {
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
        .iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty());
    if locale.is_some_and(|locale| locale.starts_with("ko")) { Language::Ko } else { Language::En }
}

async fn write_config(
    address: &str,
    headers: &[Header],
    zone: Option<Tz>,
    language: Language,
    context: &Context,
) -> Result<Vec<Block>> {
    let path = &context.config_path;
    let shown = path.display();
    ensure!(
        path.symlink_metadata().is_err(),
        "{shown} exists already, and init never overwrites a config; add the site to it with --add, or name a new file with --config"
    );
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    ensure!(folder.is_dir(), "the folder {} does not exist; create it first", folder.display());

    let discovery = find(address, headers, &Http::default(), &Crawler::usually_watched(), language, context).await?;
    let zone = zone.unwrap_or_else(|| if discovery.is_korean { chrono_tz::Asia::Seoul } else { config::system_zone() });
    let text = draft::config(&discovery, headers, zone, language);
    Config::parse(&text, path).context("what was found makes no valid config; start from config.example.yaml")?;
    let mode = if discovery.url.password().is_some() || !headers.is_empty() { 0o600 } else { 0o666 };
    let file = std::fs::OpenOptions::new().write(true).create_new(true).mode(mode).open(path);
    let written =
        file.and_then(|mut file| file.write_all(text.as_bytes()).inspect_err(|_| _ = std::fs::remove_file(path)));
    written.with_context(|| format!("cannot write {shown}; name another place with --config"))?;

    let wrote = t!(language, "init-wrote", path = shown.to_string(), n = discovery.requests);
    Ok([draft::account(&discovery, language), vec![Block::Gap, Block::note(Tone::Good, wrote)]].concat())
}

async fn add_site(args: &InitArgs, context: &Context) -> Result<Vec<Block>> {
    let (path, config) = (&context.config_path, context.config()?);
    let language = config.language;
    let headers = &args.headers()?;
    let discovery = find(&args.address, headers, &config.http, &config.crawlers.watch, language, context).await?;
    let is_there =
        config.sites.iter().find(|site| is_home(&discovery.url, &site.url) && site.url.path() == discovery.url.path());
    if let Some(site) = is_there {
        bail!(t!(language, "init-has-site", site = site.name.as_str()));
    }
    let zone =
        args.timezone.or(discovery.is_korean.then_some(chrono_tz::Asia::Seoul)).filter(|zone| *zone != config.timezone);
    let own_language = args.language.filter(|own| *own != language);
    let entry = draft::site(&discovery, headers, zone, own_language, language);
    // Read only now, since the search takes long enough for someone to save an edit.
    let (before, text) = (std::fs::read(path)?, config::read_text(path)?);
    let Some(edited) = config::with_site(&text, &entry, path) else {
        let hidden = |header: &Header| Header { value: "…".into(), ..header.clone() };
        let entry =
            draft::site(&discovery, &headers.iter().map(hidden).collect::<Vec<_>>(), zone, own_language, language);
        bail!("{}\n- {}", t!(language, "init-add-by-hand"), entry.replace('\n', "\n  "));
    };
    // Editors that saved another encoding tell UTF-8 by its mark.
    let mark = if before == text.as_bytes() || text.starts_with('\u{feff}') { "" } else { "\u{feff}" };
    // In place, so that the file keeps its owner, its mode and its links.
    let overwrite = |bytes: &[u8]| {
        let mut file = std::fs::OpenOptions::new().write(true).open(path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)
    };
    let written = overwrite(format!("{mark}{edited}").as_bytes()).inspect_err(|_| _ = overwrite(&before));
    written.with_context(|| format!("cannot write {}; check its permissions and the disk", path.display()))?;
    let added = t!(language, "init-added", path = path.display().to_string());
    Ok([draft::account(&discovery, language), vec![Block::Gap, Block::note(Tone::Good, added)]].concat())
}

async fn find(
    address: &str,
    headers: &[Header],
    http: &Http,
    crawlers: &[&'static Crawler],
    language: Language,
    context: &Context,
) -> Result<Discovery> {
    let bar = ProgressBar::new(BUDGET as u64).with_finish(ProgressFinish::AndClear);
    bar.set_style(ProgressStyle::with_template("{pos:>3}/{len} {wide_msg}")?);
    let progress = |url: &Url| {
        if bar.position() == 0 {
            let site = &url[Position::BeforeHost..Position::AfterPort];
            let _ = writeln!(std::io::stderr(), "{}", t!(language, "init-looking", site = site, budget = BUDGET));
        }
        bar.set_message(clean(&url[Position::BeforeHost..]));
        bar.inc(1);
    };
    // A secret is not sent in the clear unless that was asked for.
    let scheme = if headers.is_empty() || address.contains("://") { "" } else { "https://" };
    let address = &format!("{scheme}{}", address.trim());
    let fetcher = Fetcher::new(http)?.with_typed_headers(headers);
    discovery::find(&fetcher, address, crawlers, context.clock.now(), &progress).await.map_err(|error| match error
        .downcast_ref::<Challenged>(
    ) {
        Some(Challenged(firewall)) if !headers.is_empty() => anyhow::Error::msg(format!(
            "{} {}",
            t!(language, "init-header-refused"),
            discovery::words::challenged(*firewall, language)
        )),
        Some(Challenged(firewall)) => anyhow::Error::msg(discovery::words::challenged(*firewall, language)),
        None => match error.downcast_ref() {
            Some(SiteHidden(cause)) => anyhow::Error::msg(discovery::words::site_hidden(cause, language)),
            None => error,
        },
    })
}
