//! The `email` section.

use std::path::Path;

use lettre::Address;
use lettre::message::Mailbox;
use url::{Host, Url};

use super::settings::{Email, OAuth, Recipient, Secret, Smtp, SmtpLogin, Tls};
use super::table::{Field, Parsed, Result, Table};
use super::{sections, values};
use crate::core::{Level, Span};

const MICROSOFT_SCOPE: &str = "https://outlook.office365.com/.default";

pub fn email(table: &Table, to: Vec<Recipient>, first_site: &Url, folder: &Path, state: &Path) -> Result<Email> {
    let smtp = table.get("smtp").map(|field| smtp(field, folder)).transpose()?.flatten();
    // Most providers let a login send only as itself.
    let login = smtp.as_ref().and_then(|smtp| mailbox(&smtp.login.as_ref()?.username).ok());
    let domain = first_site.domain().map_or("localhost", |domain| domain.trim_start_matches("www."));
    let from = table.read("from", mailbox)?.or(login).or_else(|| mailbox(&format!("newsmon@{domain}")).ok());
    Ok(Email {
        from: from.map_or_else(|| "newsmon@localhost".into(), |from| from.to_string()),
        to,
        folder: table.read_path("folder", |text| values::path(text, folder))?.unwrap_or_else(|| state.join("mail")),
        smtp,
    })
}

/// The table's `to`: addresses, each alone or with a `level`.
pub fn recipients(table: &Table) -> Result<Vec<Recipient>> {
    let mut all: Vec<Recipient> = Vec::new();
    for item in table.items("to") {
        let (addresses, level) = if item.is_text() {
            (item, None)
        } else {
            let entry = item.table(&sections::RECIPIENT)?;
            let lacks = || {
                item.mistake("this entry needs an `address`, like {address: editor@herald.example, level: critical}")
            };
            (entry.get("address").ok_or_else(lacks)?, entry.read("level", values::level)?)
        };
        for address in addresses.words(|text| mailbox(text).map(|mailbox| mailbox.email.to_string()))? {
            let recipient = Recipient { address, level: level.unwrap_or(Level::Warning) };
            if !all.contains(&recipient) {
                all.push(recipient);
            }
        }
    }
    Ok(all)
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
    let path = |text: &str| values::path(text, folder);
    let port = table.read("port", |text| values::whole(text, 1, u16::MAX))?;
    let tls = table.read("tls", tls)?.unwrap_or(if port == Some(465) { Tls::Implicit } else { Tls::Starttls });
    Ok(Some(Smtp {
        host: table.read("host", host)?.ok_or_else(|| field.mistake("add the mail server's `host`"))?,
        port: port.unwrap_or(match tls {
            Tls::Starttls => 587,
            Tls::Implicit => 465,
            Tls::None => 25,
        }),
        tls,
        timeout: table.read("timeout", values::span)?.unwrap_or(Span::seconds(30)),
        login: login(field, &table, folder)?,
        ca_file: table.read_path("ca_file", path)?,
        hello_name: table.read("hello_name", hello_name)?,
    }))
}

fn login(field: Field, smtp: &Table, folder: &Path) -> Result<Option<SmtpLogin>> {
    let password = secret(field, smtp, "password", folder)?;
    let oauth = smtp.get("oauth").map(|field| oauth(field, folder)).transpose()?;
    let (username, secret, oauth) = match (smtp.read("username", values::text)?, password, oauth) {
        (None, None, None) => return Ok(None),
        (_, Some(_), Some(_)) => return Err(field.mistake("give a password or `oauth`, not both")),
        (None, Some(_), None) => return Err(field.mistake("a password needs a `username`")),
        (None, None, Some(_)) => return Err(field.mistake("`oauth` needs a `username`: the mailbox that sends")),
        (Some(_), None, None) => {
            return Err(field.mistake("a `username` needs `password_env`, `password_file` or `oauth`"));
        }
        (Some(username), Some(password), None) => (username, password, None),
        (Some(username), None, Some((oauth, secret))) => (username, secret, Some(oauth)),
    };
    Ok(Some(SmtpLogin { username, secret, oauth }))
}

/// From the keys `NAME_env` and `NAME_file`.
fn secret(field: Field, table: &Table, name: &str, folder: &Path) -> Result<Option<Secret>> {
    let variable = table.read(&format!("{name}_env"), values::variable)?.map(Secret::Variable);
    let file = table.read_path(&format!("{name}_file"), |text| values::path(text, folder))?.map(Secret::File);
    if variable.is_some() && file.is_some() {
        return Err(field.mistake(format!("give `{name}_env` or `{name}_file`, not both")));
    }
    Ok(variable.or(file))
}

fn oauth(field: Field, folder: &Path) -> Result<(OAuth, Secret)> {
    let table = field.table(&sections::OAUTH)?;
    let lacks = |what: &str| field.mistake(format!("add {what}"));
    let oauth = OAuth {
        token_url: table.read("token_url", values::url)?.ok_or_else(|| {
            lacks("`token_url`, like https://login.microsoftonline.com/YOUR-TENANT-ID/oauth2/v2.0/token")
        })?,
        client_id: table.read("client_id", values::text)?.ok_or_else(|| lacks("the application's `client_id`"))?,
        scope: table.read("scope", values::text)?.unwrap_or_else(|| MICROSOFT_SCOPE.into()),
    };
    let secret = secret(field, &table, "client_secret", folder)?;
    Ok((oauth, secret.ok_or_else(|| lacks("`client_secret_env` or `client_secret_file`"))?))
}

fn hello_name(text: &str) -> Parsed<Host> {
    let bare = text.trim_start_matches('[').trim_start_matches("IPv6:").trim_end_matches(']');
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.".contains(&byte));
    let read = bare.parse().map(Host::Ipv6).or_else(|_| Host::parse(bare)).ok();
    read.filter(|host| !matches!(host, Host::Domain(name) if !is_name(name)))
        .ok_or_else(|| "write this machine's full name, like monitor.herald.example, or its IP address".into())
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
