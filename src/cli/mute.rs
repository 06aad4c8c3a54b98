//! `newsmon mute` and `newsmon unmute`

use std::process::ExitCode;

use anyhow::{Result, bail, ensure};
use url::Url;

use super::{Context, output};
use crate::alerts::rules::notices::Mute;
use crate::config::{Config, Site, Source};
use crate::core::plain::clean;
use crate::core::{SiteId, SourceId, Span};
use crate::document::words::{moment, t};
use crate::sources;
use crate::store::{self, Store};
use crate::urls::SourceKey;

#[derive(clap::Args)]
pub struct MuteArgs {
    /// A site's name, or the URL of a site or of one source
    #[arg(value_name = "SITE-OR-URL")]
    what: String,
    /// How long, like 30m, 2h or 3d. What is still wrong then is announced
    #[arg(long = "for", value_name = "TIME")]
    length: Span,
    /// Shown in `status`
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
}

#[derive(clap::Args)]
pub struct UnmuteArgs {
    /// A site's name, or the URL of a site or of one source
    #[arg(value_name = "SITE-OR-URL")]
    what: String,
}

pub fn mute(args: MuteArgs, context: &Context) -> Result<ExitCode> {
    ensure!(args.length >= Span::seconds(1), "--for must be at least 1s; `newsmon unmute` ends a mute");
    let (config, until) = (context.config()?, context.clock.now() + args.length);
    change(&config, &args.what, |store, target| {
        store.mute(target.site_id, &Mute { source: target.source_id, until, reason: args.reason.clone() })?;
        let until = moment(config.language, until, target.site.timezone);
        Ok(t!(config.language, "mute-done", what = target.name, until = until))
    })
}

pub fn unmute(args: UnmuteArgs, context: &Context) -> Result<ExitCode> {
    let (config, now) = (context.config()?, context.clock.now());
    change(&config, &args.what, |store, target| {
        let ended = store.unmute(target.site_id, target.source_id, now)?;
        Ok(match store.mutes(target.site_id, now)?.iter().any(|mute| mute.source.is_none()) {
            true => t!(config.language, "unmute-site-still", what = target.name, site = target.site.name.as_str()),
            false if ended => t!(config.language, "unmute-done", what = target.name),
            false => t!(config.language, "unmute-nothing", what = target.name),
        })
    })
}

struct MuteTarget<'a> {
    site: &'a Site,
    site_id: SiteId,
    source_id: Option<SourceId>,
    name: &'a str,
}

/// Applies `act` to all that `what` names, and prints what it says. This works beside the daemon.
fn change(config: &Config, what: &str, act: impl Fn(&Store, MuteTarget) -> Result<String>) -> Result<ExitCode> {
    let store = Store::open(&config.database)?;
    // Alerts are about found sources too.
    let mut sites = config.sites.clone();
    for site in &mut sites {
        let learned = store.learned(&site.name).map_err(|error| store::explain(error, &config.database))?;
        sources::merge(site, &learned);
    }
    let named = named(&sites, what.trim()).or_else(|_| named(&sites, &without_login(what.trim())))?;
    let names: Vec<_> = sites.iter().map(|site| site.name.as_str()).collect();
    let apply = |(site, source): (&Site, Option<&Source>)| {
        let site_id = store.enrol_site(&site.name, site.url.as_str(), &names)?;
        let source_id =
            source.map(|source| store.enrol_source(site_id, source.channel, source.url.as_str(), &source.name));
        let name = source.map_or(site.name.as_str(), |source| source.url.as_str());
        act(&store, MuteTarget { site, site_id, source_id: source_id.transpose()?, name }).map(|said| clean(&said))
    };
    let said: Result<Vec<_>> = store.write(|| named.into_iter().map(apply).collect());
    output::print(&said.map_err(|error| store::explain(error, &config.database))?.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

/// A URL may be pasted from the config with its `user:password@`, which is no part of its name and must
/// not be repeated. This goes by the text, since a password is just what makes a URL unreadable.
fn without_login(typed: &str) -> String {
    let (scheme, rest) = typed.split_at(typed.find("://").map_or(0, |at| at + 3));
    let is_login = |before: &str| before.split('/').next().is_some_and(|start| start.contains(':') || start == before);
    match rest.rsplit_once('@') {
        Some((before, after)) if is_login(before) => format!("{scheme}{after}"),
        _ => typed.into(),
    }
}

/// A site by its name; else sources by URL or path; else a site by its URL.
fn named<'a>(sites: &'a [Site], what: &str) -> Result<Vec<(&'a Site, Option<&'a Source>)>> {
    if let Some(site) = sites.iter().find(|site| site.name == what) {
        return Ok(vec![(site, None)]);
    }
    let spellings = |site: &Site| [site.url.join(what), Url::parse(&format!("https://{what}"))];
    let is = |site: &Site, url: &Url| {
        spellings(site).iter().flatten().any(|typed| typed == url || SourceKey::of(typed) == SourceKey::of(url))
    };
    let sources = sites.iter().flat_map(|site| site.sources.iter().map(move |source| (site, source)));
    let mut found: Vec<_> =
        sources.filter(|(site, source)| is(site, &source.url)).map(|(site, source)| (site, Some(source))).collect();
    // A page and its mobile twin share a key.
    let exact = |(site, source): &(&Site, Option<&Source>)| {
        source.is_some_and(|source| site.url.join(what).as_ref() == Ok(&source.url))
    };
    if found.iter().any(exact) {
        found.retain(exact);
    }
    if found.is_empty() {
        found.extend(sites.iter().filter(|site| is(site, &site.url)).map(|site| (site, None)));
    }
    if found.is_empty() || what.is_empty() {
        let names: Vec<_> = sites.iter().take(10).map(|site| site.name.as_str()).collect();
        bail!(
            "{what:?} is no site or source in the config. Give a site's name ({}), or a URL as `newsmon status` shows it",
            names.join(", ")
        );
    }
    Ok(found)
}
