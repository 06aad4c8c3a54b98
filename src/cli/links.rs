//! `newsmon links`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result, anyhow, bail};
use chrono_tz::Tz;
use regex::Regex;
use serde::Serialize;
use url::Url;

use super::{Context, init, output};
use crate::config::{self, Http, values};
use crate::core::{Language, Time};
use crate::document::json::object;
use crate::document::phrases::shorten;
use crate::document::words::t;
use crate::document::{Block, Tone};
use crate::fetch::{Fetcher, Request};
use crate::read::listing::{Format, Listing, Unreadable};
use crate::read::{self, Decision, Document, Hints, limits};
use crate::sources::visit::Visit;
use crate::urls::decoded;
use crate::{discovery, sources};

#[derive(clap::Args)]
pub struct LinksArgs {
    /// A category page, feed or sitemap
    #[arg(value_parser = discovery::typed_url)]
    url: Url,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Show why each link on a page was kept or dropped
    #[arg(long)]
    why: bool,
    /// Read this file as though it were served at the URL, and make no request
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The Content-Type to assume, for its charset
    #[arg(long, value_name = "TYPE")]
    content_type: Option<String>,
    /// For times that are written without a zone [default: the site's, or the system's]
    #[arg(long, value_name = "ZONE", value_parser = values::zone)]
    timezone: Option<Tz>,
    /// Take the links that this CSS selector matches, instead of guessing
    #[arg(long, value_name = "CSS", value_parser = |text: &str| read::check_selector(text).map(|_| text.to_owned()))]
    selector: Option<String>,
    /// Take the links whose URL matches this regular expression, instead of guessing
    #[arg(long, value_name = "REGEX")]
    article_pattern: Option<Regex>,
}

pub async fn run(args: LinksArgs, context: &Context) -> Result<ExitCode> {
    // A watched site is read with its own settings, so that this shows what a poll would.
    let config = context.optional_config();
    let site = config.iter().flat_map(|config| &config.sites).filter(|site| site.watches_host(&args.url));
    let site = site.min_by_key(|site| site.sources.iter().all(|source| source.url != args.url));
    let source = site.and_then(|site| site.sources.iter().find(|source| source.url == args.url));

    let (url, served_type, body) = match &args.file {
        Some(path) => (args.url.clone(), None, read_file(path)?),
        None => {
            let fetcher = Fetcher::new(config.as_ref().map_or(&Http::default(), |config| &config.http))?;
            let response = fetcher.get(Request::new(&args.url, site)).await;
            let response = response.map_err(|error| anyhow!("cannot fetch it: {error}; check the address"))?;
            if let Some(firewall) = Visit::of(&response, site).challenge() {
                bail!("{}: {}", response.url, sources::words::challenge_and_advice(firewall, Language::En));
            } else if !response.is_success() {
                let notice = Visit::of(&response, site).parsed.error_page();
                let cause = notice.map_or_else(|| "check the address in a browser".into(), |notice| advice(&notice));
                bail!("{} answered with status {}; {cause}", response.url, response.status);
            }
            (response.url.clone(), response.header("content-type").map(String::from), response.body)
        }
    };
    let zone = args.timezone.or(site.map(|site| site.timezone)).unwrap_or_else(config::system_zone);
    let content_type = args.content_type.or(served_type);
    let hints = Hints {
        selector: args.selector.as_deref().or(source.and_then(|source| source.selector.as_deref())),
        article_pattern: args.article_pattern.as_ref().or(site.and_then(|site| site.article_pattern.as_ref())),
        ..Hints::default()
    };
    let document = Document { url: &url, content_type: content_type.as_deref(), body: &body, zone };
    let (listing, decisions) = read::Parsed::of(document).inspect(hints).map_err(|fault| anyhow!(advice(&fault)))?;
    let decisions = args.why.then_some(&decisions[..]);
    if args.json {
        output::print_json(&json(&listing, decisions))?;
    } else {
        let language = config.map_or_else(init::system_language, |config| config.language);
        output::show(&blocks(&listing, decisions, zone, language))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// One byte past the limit is enough for the reader to refuse the file.
fn read_file(path: &std::path::Path) -> Result<Vec<u8>> {
    use std::io::Read;
    let most = limits::UNPACKED_BYTES as u64 + 1;
    let read = std::fs::File::open(path).and_then(|file| {
        let mut body = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
        file.take(most).read_to_end(&mut body).map(|_| body)
    });
    read.with_context(|| format!("cannot read {}", path.display()))
}

fn advice(fault: &Unreadable) -> String {
    let step = match fault {
        Unreadable::Challenge => "let newsmon through the site's firewall, for instance by a secret in `headers`",
        Unreadable::Maintenance => "try again when the site is back",
        Unreadable::ConsentWall => "crawlers give no consent, so serve them the page itself",
        Unreadable::OverLimit(_) => "split it into smaller documents",
        _ => "check in a browser that this is a category page, a feed or a sitemap",
    };
    format!("{fault}; {step}")
}

fn json(listing: &Listing, decisions: Option<&[Decision]>) -> impl Serialize {
    let links = listing.links.iter().zip(listing.in_own_blocks()).map(|(link, own)| {
        object! {
            url: &link.url,
            title: &link.title,
            published: link.published,
            #[serde(flatten)]
            dated: link.dated.map(|dated| object! { dated }),
            #[serde(flatten)]
            side_box: (listing.format == Format::Page).then_some(object! { side_box: !own }),
        }
    });
    object! {
        format: listing.format,
        links: Vec::from_iter(links),
        sitemaps: Vec::from_iter(listing.sitemaps.iter().map(|child| &child.url)),
        warnings: &listing.warnings,
        #[serde(flatten)]
        decisions: decisions.map(|decisions| object! { decisions }),
    }
}

fn blocks(listing: &Listing, decisions: Option<&[Decision]>, zone: Tz, language: Language) -> Vec<Block> {
    let mut blocks = vec![Block::heading(match listing.format {
        Format::Page => t!(language, "links-page", n = listing.links.len()),
        Format::Feed => t!(language, "links-feed", n = listing.links.len()),
        Format::Sitemap => t!(language, "links-sitemap", n = listing.links.len()),
        Format::SitemapIndex => t!(language, "links-index", n = listing.sitemaps.len()),
    })];
    blocks.extend(match decisions {
        Some(decisions) if listing.format == Format::Page => decision_blocks(decisions, language),
        _ => link_blocks(listing, zone, language),
    });
    blocks.push(Block::indented(listing.sitemaps.iter().map(|child| {
        let modified = child.modified.map(|at| local_time(at, zone)).unwrap_or_default();
        Block::Line { pieces: vec![Tone::Dim.on(modified), child.url.as_str().into()] }
    })));
    blocks.push(Block::Gap);
    for warning in &listing.warnings {
        blocks.push(Block::labelled(Tone::Warning.on(t!(language, "links-warning")), warning));
    }
    if listing.format == Format::Page && decisions.is_none() {
        blocks.push(Block::note(Tone::Dim, t!(language, "links-hint")));
    }
    blocks
}

/// The source's own links, then those in side boxes.
fn link_blocks(listing: &Listing, zone: Tz, language: Language) -> Vec<Block> {
    let (mut own, mut boxed) = (Vec::new(), Vec::new());
    for (link, is_own) in listing.links.iter().zip(listing.in_own_blocks()) {
        let day = link.dated.map(|at| at.local(zone).format("(%Y-%m-%d)").to_string());
        let when = link.published.map(|at| local_time(at, zone)).or(day).unwrap_or_default();
        let address = decoded(&link.url);
        let mut lines =
            vec![Block::Line { pieces: vec![Tone::Dim.on(when), link.title.as_deref().unwrap_or(&address).into()] }];
        if link.title.is_some() {
            lines.push(Block::indented([Block::line(Tone::Dim.on(address))]));
        }
        let list = if is_own { &mut own } else { &mut boxed };
        list.push(Block::indented(lines));
    }
    if !boxed.is_empty() {
        boxed.insert(0, Block::heading(t!(language, "links-in-boxes", n = boxed.len())));
    }
    [own, boxed].concat()
}

fn decision_blocks(decisions: &[Decision], language: Language) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (kept, heading, tone) in [(true, "links-kept", Tone::Good), (false, "links-dropped", Tone::Warning)] {
        let chosen: Vec<_> = decisions.iter().filter(|decision| decision.kept == kept).collect();
        blocks.push(Block::heading(t!(language, heading, n = chosen.len())));
        for Decision { url, text, reasons, .. } in chosen {
            let reasons: Vec<_> = reasons.iter().map(|code| t!(language, &format!("links-why-{code}"))).collect();
            blocks.push(Block::indented([
                Block::Line { pieces: vec![decoded(url).into(), Tone::Dim.on(shorten(text, 60))] },
                Block::indented([Block::note(tone, reasons.join("; "))]),
            ]));
        }
    }
    blocks
}

fn local_time(at: Time, zone: Tz) -> String {
    at.local(zone).format("%Y-%m-%d %H:%M %Z").to_string()
}
