//! One entry of `sites`.

use std::collections::HashSet;
use std::path::Path;

use chrono_tz::Tz;
use percent_encoding::percent_decode_str;
use regex::Regex;
use url::{Position, Url};

use super::log_format::LogFormat;
use super::schedule::Schedule;
use super::settings::{Alerts, Cms, Discover, MaintenanceWindow, Recipient, Site, Source};
use super::table::{Field, Parsed, Result, Table};
use super::trust::{BasicLogin, Header, Trust};
use super::values::{self, unless_off};
use super::{acceptance, email, engines, sections};
use crate::core::{Channel, Language, Span, Time};
use crate::urls::{credentials, without_login};

/// More than a day of a window that begins every minute.
const STARTS_COMPARED: usize = 1500;

/// What the top level gives every site.
pub struct SharedSettings<'a> {
    pub folder: &'a Path,
    pub timezone: Tz,
    pub language: Language,
    pub to: Vec<Recipient>,
    pub limits: AlertsSection<'a>,
}

/// An `alerts` section.
#[derive(Default)]
pub struct AlertsSection<'a> {
    alerts: Alerts,
    stale_after: Option<Span>,
    /// Read for each site, since its paths are that site's.
    accept: Option<Field<'a>>,
}

impl<'a> AlertsSection<'a> {
    pub fn overridden(&self, parent: &Table<'a>) -> Result<Self> {
        let (table, usual) = (parent.section("alerts", &sections::ALERTS)?, self.alerts);
        let reminder = |text: &str| unless_off(text, values::span);
        let alerts = Alerts {
            failures: table.read("failures", |text| values::whole(text, 1, 1000))?.map_or(usual.failures, u32::from),
            missing_after: table.read("missing_after", values::span)?.unwrap_or(usual.missing_after),
            late_after: table.read("late_after", values::span)?.unwrap_or(usual.late_after),
            slow_after: table.read("slow_after", values::span)?.unwrap_or(usual.slow_after),
            remind_after: table.read("remind_after", reminder)?.unwrap_or(usual.remind_after),
        };
        let accept = table.get("accept").or(self.accept);
        let stale_after = table.read("stale_after", values::stale_after)?.unwrap_or(self.stale_after);
        Ok(Self { alerts, stale_after, accept })
    }
}

pub fn site<'a>(field: Field<'a>, shared: &SharedSettings<'a>) -> Result<Site> {
    let (address, table) = field.with_url(&sections::SITE)?;
    let mut logins = Vec::new();
    let url = take_login(address.read(values::url)?, &mut logins);
    let limits = shared.limits.overridden(&table)?;
    let sources = sources(&table, &url, limits.stale_after, &mut logins)?;
    if sources.is_empty() {
        return Err(field.node.mistake(
            "this site has nothing to poll; list at least one of `categories`, `feeds` or `sitemaps`, \
             or let `newsmon init` find them",
        ));
    }
    let cms = cms(&table, &url, &mut logins)?;
    let named =
        std::iter::once(&url).chain(sources.iter().map(|source| &source.url)).chain(&cms.wordpress).cloned().collect();
    let to = email::recipients(&table)?;
    let log = |field: Field| field.read_path(|text| values::path(text, shared.folder));
    Ok(Site {
        name: table.read("name", values::text)?.unwrap_or_else(|| readable_host(&url)),
        interval: table.read("interval", |text| values::span_from(text, Span::seconds(1)))?.unwrap_or(Span::minutes(2)),
        timezone: table.read("timezone", values::zone)?.unwrap_or(shared.timezone),
        to: if to.is_empty() { shared.to.clone() } else { to },
        trust: Trust::new(named, table.get("headers").map(headers).transpose()?.unwrap_or_default(), logins),
        allow_private_addresses: table.read("allow_private_addresses", values::switch)?.unwrap_or(false),
        article_pattern: table.read("article_pattern", pattern)?,
        alerts: limits.alerts,
        sources,
        access_logs: table.items("access_logs").map(log).collect::<Result<_>>()?,
        log_format: table.read("log_format", |text| text.parse::<LogFormat>().map(|_| text.into()))?,
        trusted_proxies: table.words("trusted_proxies", values::network)?,
        trap: table.read("trap", |text| trap(text, &url))?,
        accept: limits.accept.map_or(Ok(Vec::new()), |field| acceptance::list(field, &url))?,
        maintenance: table.items("maintenance").map(window).collect::<Result<_>>()?,
        ignore: table.words("ignore", |text| ignored(text, &url))?,
        language: table.read("language", values::language)?.unwrap_or(shared.language),
        discover: table.read("discover", discover)?.unwrap_or_default(),
        property: table.read("property", engines::property)?,
        indexnow: table.get("indexnow").map_or(Ok(None), engines::indexnow)?,
        stale_after: limits.stale_after,
        cms,
        url,
    })
}

fn cms(site: &Table, base: &Url, logins: &mut Vec<BasicLogin>) -> Result<Cms> {
    if let Some(field) = site.get("cms").filter(|field| field.is_text()) {
        let advice = "write `cms: {wordpress: /wp-json/}`, or `cms: {token_env: NAME}` for any other CMS";
        return field.read(|text| if values::is_off(text) { Ok(Cms::default()) } else { Err(advice.into()) });
    }
    let table = site.section("cms", &sections::CMS)?;
    let api = |text: &str| match values::switch(text) {
        Ok(is_on) => is_on.then(|| resolve("wp-json/", base)).transpose(),
        Err(_) => resolve(text, base).map(Some),
    };
    Ok(Cms {
        wordpress: table.read("wordpress", api)?.flatten().map(|url| take_login(url, logins)),
        token_env: table.read("token_env", values::variable)?,
    })
}

fn window(field: Field) -> Result<MaintenanceWindow> {
    let advice = || field.mistake("write each window like {schedule: \"0 3 * * *\", for: 30m}");
    if field.is_text() {
        return Err(advice());
    }
    let table = field.table(&sections::MAINTENANCE)?;
    let schedule: Schedule = table.read("schedule", str::parse)?.ok_or_else(advice)?;
    let length = table.read("for", values::span)?.ok_or_else(advice)?;
    // A slip such as "* 3 * * *" for a day, or 30h for 30m, would silence the site for good.
    let starts = std::iter::successors(Some(Time::default()), |at| schedule.next_after(*at, Tz::UTC)).skip(1);
    if starts.clone().zip(starts.skip(1)).take(STARTS_COMPARED).all(|(start, next)| next - start <= length) {
        return Err(
            field.mistake("each window would last until the next begins, so nothing would ever be told; shorten `for`")
        );
    }
    Ok(MaintenanceWindow { schedule, length })
}

fn ignored(text: &str, base: &Url) -> Parsed<Url> {
    let url = resolve(text.trim_end_matches('*'), base)?;
    if url.path() == "/" && url.query().is_none() && url.origin() == base.origin() {
        return Err("this is the whole site; to look for no sources at all, write `discover: off`".into());
    }
    Ok(url)
}

fn discover(text: &str) -> Parsed<Discover> {
    let choices = [("suggest", Discover::Suggest), ("watch", Discover::Watch), ("off", Discover::Off)];
    if values::is_off(text) { Ok(Discover::Off) } else { values::choice(text, &choices) }
}

fn sources(site: &Table, base: &Url, stale_after: Option<Span>, logins: &mut Vec<BasicLogin>) -> Result<Vec<Source>> {
    let mut sources = Vec::new();
    let mut listed = HashSet::new();
    for (key, channel) in [("categories", Channel::Category), ("feeds", Channel::Feed), ("sitemaps", Channel::Sitemap)]
    {
        for field in site.items(key) {
            let (address, table) = field.with_url(&sections::SOURCE)?;
            let url = take_login(address.read(|text| resolve(text, base))?, logins);
            if !listed.insert(url.to_string()) {
                return Err(address.mistake(format!("{} is listed twice in this site; keep one", readable(&url, base))));
            }
            if let Some(selector) = table.get("selector")
                && channel != Channel::Category
            {
                return Err(selector.mistake("only a category page can have one; remove it"));
            }
            sources.push(Source {
                channel,
                name: table.read("name", values::text)?.unwrap_or_else(|| readable(&url, base)),
                named: table.get("name").is_some(),
                found: false,
                stale_after: table.read("stale_after", values::stale_after)?.unwrap_or(stale_after),
                selector: table.read("selector", selector)?,
                url,
            });
        }
    }
    Ok(sources)
}

pub fn resolve(text: &str, base: &Url) -> Parsed<Url> {
    let first = text.split(['/', '?']).next().unwrap_or_default().to_lowercase();
    let names_host = !first.is_empty() && {
        let own = readable_host(base);
        let own = own.trim_start_matches("www.");
        first.starts_with("www.") || first == own || (first.ends_with(&format!(".{own}")) && own.contains('.'))
    };
    if names_host {
        return values::url(&format!("{}://{text}", base.scheme()));
    }
    if text.contains(char::is_whitespace) || first.ends_with(':') || text.starts_with("http") && text.contains("//") {
        return values::url(text);
    }
    let url = base.join(text).map_err(|error| format!("this is not a web address ({error})"))?;
    if url.scheme() == base.scheme() {
        Ok(url)
    } else {
        Err("the address must start with /, http:// or https://".into())
    }
}

/// URLs are stored and shown, so a login in one is kept apart. The fragment is never sent.
fn take_login(mut url: Url, logins: &mut Vec<BasicLogin>) -> Url {
    logins.extend(credentials(&url).map(|credentials| BasicLogin { origin: url.origin(), credentials }));
    url.set_fragment(None);
    without_login(&url)
}

fn readable_host(url: &Url) -> String {
    let host = url.domain().map_or_else(|| url.host_str().unwrap_or_default().into(), url::quirks::domain_to_unicode);
    url.port().map_or_else(|| host.clone(), |port| format!("{host}:{port}"))
}

/// The path and query, with the host where it is not the site's.
fn readable(url: &Url, base: &Url) -> String {
    let path = &url[Position::BeforePath..];
    let decoded = percent_decode_str(path).decode_utf8().ok().filter(|path| !path.contains(char::is_control));
    let host = if url.origin() == base.origin() { String::new() } else { readable_host(url) };
    host + decoded.as_deref().unwrap_or(path)
}

fn headers(field: Field) -> Result<Vec<Header>> {
    let name = |text: &str| match Header::is_name(text) {
        true => Ok(text.to_string()),
        false => {
            Err("write `Name: value`, with a name of letters, digits and hyphens and a space after the colon".into())
        }
    };
    let mut headers: Vec<Header> = Vec::new();
    for (key, value) in field.pairs()? {
        let name = key.read(name)?;
        if headers.iter().any(|other| other.name.eq_ignore_ascii_case(&name)) {
            return Err(key.mistake("this header is given twice; keep one"));
        }
        headers.push(Header { name, value: value.read(values::text)? });
    }
    Ok(headers)
}

fn pattern(text: &str) -> Parsed<Regex> {
    if text.contains(char::is_control) {
        return Err("a backslash inside double quotes must be doubled; or use 'single quotes'".into());
    }
    Regex::new(text).map_err(|error| {
        let said = error.to_string();
        let cause = said.lines().last().unwrap_or_default().trim_start_matches("error: ");
        format!("this is not a regular expression ({cause}); put \\ before a literal ?, *, +, ( or [")
    })
}

fn selector(text: &str) -> Parsed<String> {
    match scraper::Selector::parse(text).ok() {
        Some(_) => Ok(text.into()),
        None if text.starts_with('/') => Err(format!("{text:?} looks like XPath; write CSS, like \"main a\"")),
        None => Err(format!("{text:?} is not a CSS selector, like \"main a\" or \"#list .title a\"")),
    }
}

fn trap(text: &str, base: &Url) -> Parsed<String> {
    let url = resolve(text, base)?;
    if url.path() == "/" && url.query().is_none() {
        return Err("every visitor asks for /; name a path that no person would, like /crawlers-only".into());
    }
    Ok(url[Position::BeforePath..Position::AfterQuery].into())
}
