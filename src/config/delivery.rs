//! The `email` and `webhooks` sections.

use std::path::Path;

use lettre::Address;
use lettre::message::Mailbox;
use url::{Host, Url};

use super::table::{Field, Parsed, Result, Table};
use super::{Email, HookFormat, Password, Smtp, SmtpLogin, Tls, Webhook, sections, values};
use crate::model::Span;

pub fn email(table: &Table, to: Vec<String>, first_site: &Url, folder: &Path, state: &Path) -> Result<Email> {
    let smtp = table.get("smtp").map(|field| smtp(field, folder)).transpose()?.flatten();
    // Most providers let a login send only as itself.
    let login = smtp.as_ref().and_then(|smtp| mailbox(&smtp.login.as_ref()?.username).ok());
    let domain = first_site.domain().map_or("localhost", |domain| domain.trim_start_matches("www."));
    let from = table.read("from", mailbox)?.or(login).or_else(|| mailbox(&format!("newsmon@{domain}")).ok());
    Ok(Email {
        from: from.map_or_else(|| "newsmon@localhost".into(), |from| from.to_string()),
        to,
        folder: table.read("folder", |text| values::path(text, folder))?.unwrap_or_else(|| state.join("mail")),
        smtp,
    })
}

/// The address alone, without any display name.
pub fn address(text: &str) -> Parsed<String> {
    mailbox(text).map(|mailbox| mailbox.email.to_string())
}

fn mailbox(text: &str) -> Parsed<Mailbox> {
    let read = || {
        let (name, address) = text.strip_suffix('>').map_or(Some(("", text)), |text| text.split_once('<'))?;
        let name = name.trim().trim_matches('"');
        let (user, domain) = address.trim().trim_start_matches("mailto:").split_once('@')?;
        // Punycode gets a Hangul domain through any mail server.
        let address = Address::new(user, Host::parse(domain).ok()?.to_string()).ok()?;
        let plain = user.is_ascii() && !text.contains(char::is_control) && !name.contains('@');
        let single = !domain.contains([',', ';']);
        (plain && single).then(|| Mailbox::new((!name.is_empty()).then(|| name.into()), address))
    };
    read().ok_or_else(|| format!("{text:?} is not a mail address, like seo@herald.example"))
}

fn smtp(field: Field, folder: &Path) -> Result<Option<Smtp>> {
    let table = field.table(&sections::SMTP)?;
    if table.is_empty() {
        return Ok(None);
    }
    let path = |text| values::path(text, folder);
    let port = table.read("port", |text| values::whole(text, 1, u16::MAX))?;
    let tls = table.read("tls", tls)?.unwrap_or(if port == Some(465) { Tls::Implicit } else { Tls::Starttls });
    let variable = table.read("password_env", values::variable)?.map(Password::Variable);
    let login = match (table.read("username", values::text)?, variable, table.read("password_file", path)?) {
        (None, None, None) => None,
        (_, Some(_), Some(_)) => return Err(field.mistake("give `password_env` or `password_file`, not both")),
        (None, ..) => return Err(field.mistake("a password needs a `username`")),
        (Some(_), None, None) => return Err(field.mistake("a `username` needs `password_env` or `password_file`")),
        (Some(username), Some(password), None) => Some(SmtpLogin { username, password }),
        (Some(username), None, Some(file)) => Some(SmtpLogin { username, password: Password::File(file) }),
    };
    Ok(Some(Smtp {
        host: table.read("host", host)?.ok_or_else(|| field.mistake("add the mail server's `host`"))?,
        port: port.unwrap_or(match tls {
            Tls::Starttls => 587,
            Tls::Implicit => 465,
            Tls::None => 25,
        }),
        tls,
        timeout: table.read("timeout", values::span)?.unwrap_or(Span::seconds(30)),
        login,
        ca_file: table.read("ca_file", path)?,
    }))
}

fn tls(text: &str) -> Parsed<Tls> {
    match text.to_lowercase().as_str() {
        "ssl" | "smtps" => Ok(Tls::Implicit),
        off if values::is_off(off) => Ok(Tls::None),
        _ => values::choice(text, &[("starttls", Tls::Starttls), ("implicit", Tls::Implicit), ("none", Tls::None)]),
    }
}

fn host(text: &str) -> Parsed<String> {
    match Host::parse(text) {
        _ if text.parse::<std::net::IpAddr>().is_ok() => Ok(text.into()),
        Ok(Host::Ipv6(address)) => Ok(address.to_string()),
        Ok(host) => Ok(host.to_string()),
        Err(_) => Err("write the server's name alone, like smtp.herald.example; its port goes in `port`".into()),
    }
}

pub fn webhooks(top: &Table) -> Result<Vec<Webhook>> {
    let mut hooks: Vec<Webhook> = Vec::new();
    for field in top.items("webhooks") {
        let (address, table) = field.with_url(&sections::WEBHOOK)?;
        let url = address.read(values::url)?;
        let formats = [("json", HookFormat::Json), ("slack", HookFormat::Slack)];
        let usual = if url.host_str() == Some("hooks.slack.com") { HookFormat::Slack } else { HookFormat::Json };
        let hook =
            Webhook { format: table.read("format", |text| values::choice(text, &formats))?.unwrap_or(usual), url };
        if hooks.contains(&hook) {
            return Err(field.mistake("this webhook is listed twice; keep one"));
        }
        hooks.push(hook);
    }
    Ok(hooks)
}
