//! The settings, validated: paths and URLs are absolute, and defaults are filled in.

use std::net::SocketAddr;
use std::path::PathBuf;

use anyhow::{Result, bail};
use chrono_tz::Tz;
use ipnet::IpNet;
use regex::Regex;
use url::{Host, Url};

use super::acceptance::Acceptance;
use super::schedule::Schedule;
use super::trust::Trust;
use super::values::folded;
use crate::core::{Channel, Crawler, Language, Level, Span, Time, Zone};
use crate::urls::{self, home};

#[derive(Clone, Debug)]
pub struct Config {
    /// A hash of the text, which tells a reload whether anything has changed.
    pub fingerprint: u64,
    pub database: PathBuf,
    pub timezone: Tz,
    pub language: Language,
    pub retention: Span,
    pub http: Http,
    pub email: Email,
    pub webhooks: Vec<Webhook>,
    pub heartbeat: Option<Url>,
    /// Absent when the digest is off.
    pub digest: Option<Schedule>,
    /// Empty when the digest goes to whoever gets the alerts.
    pub digest_to: Vec<Recipient>,
    pub web: Option<Web>,
    pub browser: Browser,
    pub crawlers: Crawlers,
    pub search_console: Option<SearchConsole>,
    pub sites: Vec<Site>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Http {
    pub user_agent: String,
    pub timeout: Span,
    /// Requests a second; zero is no limit.
    pub per_host_rate: f64,
    /// Whether the proxy variables are obeyed. Only the demo turns it off.
    pub use_proxies: bool,
}

impl Default for Http {
    fn default() -> Self {
        Self {
            user_agent: concat!("newsmon/", env!("CARGO_PKG_VERSION")).into(),
            timeout: Span::seconds(30),
            per_host_rate: 4.0,
            use_proxies: true,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Email {
    /// An address, perhaps with a display name.
    pub from: String,
    pub to: Vec<Recipient>,
    pub folder: PathBuf,
    pub smtp: Option<Smtp>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Recipient {
    /// Without a display name.
    pub address: String,
    /// The least that they are told of.
    pub level: Level,
}

#[derive(Clone, Debug)]
pub struct Smtp {
    pub host: String,
    pub port: u16,
    pub tls: Tls,
    /// For one whole delivery.
    pub timeout: Span,
    pub login: Option<SmtpLogin>,
    /// Certificates to trust instead of the system's.
    pub ca_file: Option<PathBuf>,
    /// What to say in `EHLO`, if not this machine's own name or address.
    pub hello_name: Option<Host>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tls {
    Starttls,
    Implicit,
    None,
}

#[derive(Clone, Debug)]
pub struct SmtpLogin {
    pub username: String,
    /// The password, or with `oauth` the client secret.
    pub secret: Secret,
    pub oauth: Option<OAuth>,
}

/// Where an access token for XOAUTH2 is got, with client credentials.
#[derive(Clone, Debug)]
pub struct OAuth {
    pub token_url: Url,
    pub client_id: String,
    pub scope: String,
}

/// Where a secret is kept. It is read only to deliver mail, so other commands work without it.
#[derive(Clone, Debug, PartialEq)]
pub enum Secret {
    Variable(String),
    File(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Webhook {
    /// Secret.
    pub url: Url,
    pub format: HookFormat,
    /// For Telegram alone, which needs it.
    pub chat_id: Option<String>,
    /// The least that it is told of.
    pub level: Level,
    /// Site names as the sites spell them. Empty for all.
    pub sites: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HookFormat {
    Json,
    Slack,
    Teams,
    GoogleChat,
    Discord,
    Telegram,
    Jandi,
    Dooray,
}

impl HookFormat {
    pub const NAMED: [(&str, Self); 8] = [
        ("json", Self::Json),
        ("slack", Self::Slack),
        ("teams", Self::Teams),
        ("google-chat", Self::GoogleChat),
        ("discord", Self::Discord),
        ("telegram", Self::Telegram),
        ("jandi", Self::Jandi),
        ("dooray", Self::Dooray),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED.iter().find(|(_, format)| *format == self).map_or("", |(name, _)| name)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Web {
    pub listen: SocketAddr,
    pub token_env: Option<String>,
    /// Without it the dashboard changes nothing.
    pub edit_token_env: Option<String>,
    /// Where readers of a mail reach the dashboard. It ends with a slash.
    pub public_url: Option<Url>,
}

impl Web {
    pub fn without_tokens(listen: SocketAddr) -> Self {
        Self { listen, token_env: None, edit_token_env: None, public_url: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct SearchConsole {
    /// A service account's JSON key. It is read only when Google is asked.
    pub key_file: PathBuf,
    /// The address ends with a slash.
    pub api_url: Url,
    /// For each property, in any 24 hours.
    pub inspections_per_day: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct IndexNow {
    pub key: String,
    pub url: Url,
}

/// What becomes of sources that the site has and the config lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Discover {
    #[default]
    Suggest,
    Watch,
    Off,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Browser {
    Auto,
    Off,
    At(PathBuf),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Crawlers {
    pub watch: Vec<&'static Crawler>,
    pub dns: bool,
    /// Empty for the system's resolvers.
    pub dns_servers: Vec<SocketAddr>,
    /// When given, these replace the built-in list URLs.
    pub ranges: Option<Vec<(&'static Crawler, Location)>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Location {
    File(PathBuf),
    Url(Url),
}

#[derive(Clone, Debug)]
pub struct Site {
    pub name: String,
    pub url: Url,
    pub interval: Span,
    pub timezone: Tz,
    /// The site's own `to`, or else `email.to`. Empty while mail only goes to the folder.
    pub to: Vec<Recipient>,
    pub language: Language,
    pub trust: Trust,
    /// The site's content may lead to private addresses, as under split-horizon DNS.
    pub allow_private_addresses: bool,
    pub article_pattern: Option<Regex>,
    pub alerts: Alerts,
    /// Categories, then feeds, then sitemaps.
    pub sources: Vec<Source>,
    /// Paths or globs.
    pub access_logs: Vec<PathBuf>,
    /// An nginx `log_format` string.
    pub log_format: Option<String>,
    pub trusted_proxies: Vec<IpNet>,
    pub trap: Option<String>,
    pub accept: Vec<Acceptance>,
    pub maintenance: Vec<MaintenanceWindow>,
    /// Pages that are never found or suggested, nor are those under them.
    pub ignore: Vec<Url>,
    pub discover: Discover,
    /// In Search Console: `sc-domain:` and a host, or a URL that ends with a slash.
    pub property: Option<String>,
    pub indexnow: Option<IndexNow>,
    pub cms: Cms,
    /// `alerts.stale_after`, for sources that are found later. Absent for `auto`.
    pub stale_after: Option<Span>,
}

/// How the CMS tells what it has published, besides the `published` command.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cms {
    /// The root of WordPress's REST API.
    pub wordpress: Option<Url>,
    /// Turns on the hook.
    pub token_env: Option<String>,
}

impl Cms {
    pub fn is_set(&self) -> bool {
        *self != Self::default()
    }

    /// Absent while the variable is empty or not set.
    pub fn token(&self) -> Option<String> {
        let token = std::env::var(self.token_env.as_ref()?).ok()?;
        Some(token.trim().to_owned()).filter(|token| !token.is_empty())
    }
}

#[derive(Clone, Debug)]
pub struct MaintenanceWindow {
    /// When it begins, in the site's zone.
    pub schedule: Schedule,
    pub length: Span,
}

#[derive(Clone, Debug)]
pub struct Source {
    pub channel: Channel,
    pub url: Url,
    /// As configured, or else the URL's readable path.
    pub name: String,
    /// The config gave the name.
    pub named: bool,
    /// newsmon found it, and the config does not list it.
    pub found: bool,
    /// The source's own, or else the site's. Absent for `auto`.
    pub stale_after: Option<Span>,
    pub selector: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alerts {
    pub failures: u32,
    pub missing_after: Span,
    pub late_after: Span,
    pub slow_after: Span,
    /// Absent when reminders are off.
    pub remind_after: Option<Span>,
}

impl Default for Alerts {
    fn default() -> Self {
        Self {
            failures: 3,
            missing_after: Span::minutes(10),
            late_after: Span::minutes(30),
            slow_after: Span::seconds(3),
            remind_after: Some(Span::hours(24)),
        }
    }
}

impl Config {
    pub fn zone(&self, now: Time) -> Zone {
        Zone::at(self.timezone, now)
    }

    /// The named site, or all of them. An unknown name is an error that lists the known ones.
    pub fn sites_named(&self, name: Option<&str>) -> Result<Vec<&Site>> {
        let Some(name) = name else { return Ok(self.sites.iter().collect()) };
        let wanted = folded(name);
        if let Some(site) = self.sites.iter().find(|site| folded(&site.name) == wanted) {
            return Ok(vec![site]);
        }
        let known: Vec<_> = self.sites.iter().map(|site| site.name.as_str()).collect();
        bail!("no site is named {name:?}; the config has: {}", known.join(", "))
    }

    /// The language of a report on these sites: theirs if they share one, and else the top level's.
    pub fn language_of<'a>(&self, sites: impl IntoIterator<Item = &'a Site>) -> Language {
        let mut languages = sites.into_iter().map(|site| site.language);
        let first = languages.next().unwrap_or(self.language);
        if languages.all(|other| other == first) { first } else { self.language }
    }

    /// Whether the dashboard has buttons.
    pub fn is_editable(&self) -> bool {
        self.web.as_ref().is_some_and(|web| web.edit_token_env.is_some())
    }
}

impl Site {
    pub fn zone(&self, now: Time) -> Zone {
        Zone::at(self.timezone, now)
    }

    /// Whether `url` is on the host and port of the site's `url` or of a source, even a found one.
    pub fn watches_host(&self, url: &Url) -> bool {
        self.urls().any(|own| own.host() == url.host() && own.port() == url.port())
    }

    /// Whether a page there may be fetched: the config's hosts, and the subdomains beside the site's.
    pub fn may_visit(&self, url: &Url) -> bool {
        self.trust.covers(url) || urls::same_site(&self.url, url)
    }

    pub fn ignores(&self, url: &Url) -> bool {
        let is_under = |page: &Url| {
            let folder = format!("{}/", urls::decoded(page.path()).trim_end_matches('/'));
            page.query().is_none() && home::is_same_host(page, url) && urls::decoded(url.path()).starts_with(&folder)
        };
        self.ignore.iter().any(|page| urls::SourceKey::of(page) == urls::SourceKey::of(url) || is_under(page))
    }

    /// The end of the maintenance window that `now` lies in.
    pub fn maintenance_until(&self, now: Time) -> Option<Time> {
        let end = |window: &MaintenanceWindow| {
            let began = window.schedule.next_after(now - window.length, self.timezone)?;
            (began <= now).then(|| began + window.length)
        };
        self.maintenance.iter().filter_map(end).max()
    }

    /// The site's `url`, then its sources'.
    pub fn urls(&self) -> impl Iterator<Item = &Url> {
        std::iter::once(&self.url).chain(self.sources.iter().map(|source| &source.url))
    }
}

#[cfg(test)]
impl Site {
    /// `https://herald.example/` with the defaults, and a nameless source at each path.
    pub fn with_sources<'a>(sources: impl IntoIterator<Item = (Channel, &'a str)>) -> Self {
        let text = "sites: [{name: herald, url: 'https://herald.example/', feeds: [/feed], timezone: UTC}]";
        let mut site = Config::parse(text, "newsmon.yaml".as_ref()).unwrap().sites.remove(0);
        let feed = site.sources.remove(0);
        let source = |(channel, path)| Source {
            channel,
            url: site.url.join(path).unwrap(),
            name: String::new(),
            ..feed.clone()
        };
        site.sources = sources.into_iter().map(source).collect();
        site
    }
}
