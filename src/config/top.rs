//! The top level of the file, and its small sections.

use std::collections::HashSet;
use std::path::Path;

use super::schedule::Schedule;
use super::settings::{Browser, Config, Crawlers, Http, Location, Site, Web};
use super::table::{Field, Parsed, Result, Table};
use super::values::{self, unless_off};
use super::yaml::{Node, Value};
use super::{email, engines, sections, site, webhooks};
use crate::core::{Crawler, Span};

const DIGEST_SCHEDULE: &str = "0 9 * * MON";
const NO_SITES: &str = "there are no `sites` to watch; `newsmon init https://your-paper.example` writes a config";

pub fn config(root: &Node, folder: &Path, fingerprint: u64) -> Result<Config> {
    if !matches!(root.value, Value::Map(_)) {
        return Err(root.mistake(NO_SITES));
    }
    let top = Field { key: "the config", node: root }.table(&sections::TOP)?;
    let path = |text: &str| values::path(text, folder);
    let timezone = top.read("timezone", values::zone)?.unwrap_or_else(values::system_zone);
    let mail = top.section("email", &sections::EMAIL)?;
    let shared = site::SharedSettings {
        folder,
        timezone,
        language: top.read("language", values::language)?.unwrap_or_default(),
        to: email::recipients(&mail)?,
        limits: site::AlertsSection::default().overridden(&top)?,
    };
    let sites = sites(&top, &shared)?;
    let Some(first) = sites.first() else { return Err(root.mistake(NO_SITES)) };
    // The packaged service cannot write to /etc.
    let state = if folder == Path::new("/etc/newsmon") { Path::new("/var/lib/newsmon") } else { folder };
    Ok(Config {
        fingerprint,
        database: top.read_path("database", path)?.unwrap_or_else(|| state.join("newsmon.db")),
        timezone,
        language: shared.language,
        retention: top.read("retention", |text| values::span_from(text, Span::days(1)))?.unwrap_or(Span::days(400)),
        http: http(&top.section("http", &sections::HTTP)?)?,
        email: email::email(&mail, shared.to, &first.url, folder, state)?,
        webhooks: webhooks::webhooks(&top, &sites)?,
        heartbeat: top.read("heartbeat", |text| unless_off(text, values::url))?.flatten(),
        digest: digest(&top, root)?,
        digest_to: match top.get("digest") {
            Some(field) if !field.is_text() => email::recipients(&field.table(&sections::DIGEST)?)?,
            _ => Vec::new(),
        },
        web: web(&top)?,
        browser: top.read_path("browser", |text| browser(text, folder))?.unwrap_or(Browser::Auto),
        crawlers: crawlers(&top.section("crawlers", &sections::CRAWLERS)?, folder)?,
        search_console: top.get("search_console").map_or(Ok(None), |field| engines::search_console(field, folder))?,
        sites,
    })
}

fn sites<'a>(top: &Table<'a>, shared: &site::SharedSettings<'a>) -> Result<Vec<Site>> {
    let mut names = HashSet::new();
    let read = |field: Field<'a>| {
        let site = site::site(field, shared)?;
        if names.insert(values::folded(&site.name)) {
            return Ok(site);
        }
        Err(field.node.mistake(format!("two sites are named {:?}; give each its own `name`", site.name)))
    };
    top.items("sites").map(read).collect()
}

fn http(table: &Table) -> Result<Http> {
    let usual = Http::default();
    let rate = |text: &str| {
        let rate = text.parse::<f64>().ok().filter(|rate| *rate == 0.0 || (0.001..=1e6).contains(rate));
        rate.ok_or_else(|| format!("{text:?} is not a number of requests a second, like 4 or 0.5; 0 is no limit"))
    };
    Ok(Http {
        user_agent: table.read("user_agent", values::text)?.unwrap_or(usual.user_agent),
        timeout: table.read("timeout", values::span)?.unwrap_or(usual.timeout),
        per_host_rate: table.read("per_host_rate", rate)?.unwrap_or(usual.per_host_rate),
        use_proxies: usual.use_proxies,
    })
}

fn digest(top: &Table, root: &Node) -> Result<Option<Schedule>> {
    let field = match top.get("digest") {
        Some(field) if field.is_text() => Some(field),
        _ => top.section("digest", &sections::DIGEST)?.get("schedule"),
    };
    let schedule = |text: &str| match values::switch(text) {
        Ok(true) => DIGEST_SCHEDULE.parse().map(Some),
        _ => unless_off(text, str::parse),
    };
    field.map_or_else(|| schedule("on").map_err(|message| root.mistake(message)), |field| field.read(schedule))
}

fn web(top: &Table) -> Result<Option<Web>> {
    let table = top.section("web", &sections::WEB)?;
    let token_env = table.read("token_env", values::variable)?;
    let edit_token_env = table.read("edit_token_env", values::variable)?;
    let Some(field) = table.get("listen") else {
        let advice = "no dashboard is served for it; add `listen`, like 127.0.0.1:8490";
        return table
            .get("public_url")
            .or(table.get("edit_token_env"))
            .map_or(Ok(None), |field| Err(field.mistake(advice)));
    };
    let listen = field.read(values::listen)?;
    if token_env.is_none() && edit_token_env.is_none() && !listen.ip().to_canonical().is_loopback() {
        return Err(field.mistake(format!(
            "{listen} is open to other machines, so add `token_env` with the name of an environment variable \
             that holds a password, or listen on 127.0.0.1"
        )));
    }
    Ok(Some(Web { listen, token_env, edit_token_env, public_url: table.read("public_url", values::base_url)? }))
}

fn browser(text: &str, folder: &Path) -> Parsed<Browser> {
    if text.contains(['/', '\\']) {
        return values::path(text, folder).map(Browser::At);
    }
    match values::switch(text) {
        _ if text.eq_ignore_ascii_case("auto") => Ok(Browser::Auto),
        _ if values::is_off(text) => Ok(Browser::Off),
        Ok(true) => Ok(Browser::Auto),
        _ if folder.join(text).is_file() => Ok(Browser::At(folder.join(text))),
        _ => Err(format!("{text:?} is not auto, off or a path like /usr/bin/chromium")),
    }
}

fn crawlers(table: &Table, folder: &Path) -> Result<Crawlers> {
    let location = |text: &str| match text.contains("://") {
        true => values::url(text).map(Location::Url),
        false => values::path(text, folder).map(Location::File),
    };
    let ranges = |field: Field| {
        let mut lists = Vec::new();
        for (name, places) in field.pairs()? {
            let crawler = name.read(values::crawler)?;
            for place in places.items() {
                lists.push((crawler, place.read_path(location)?));
            }
        }
        Ok(lists)
    };
    Ok(Crawlers {
        watch: match table.get("watch") {
            Some(_) => table.words("watch", values::crawler)?,
            None => Crawler::usually_watched(),
        },
        dns: table.read("dns", values::switch)?.unwrap_or(true),
        dns_servers: table.words("dns_servers", values::dns_server)?,
        ranges: table.get("ranges").map(ranges).transpose()?,
    })
}
