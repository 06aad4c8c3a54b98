//! The `webhooks` section.

use url::Url;

use super::settings::{HookFormat, Site, Webhook};
use super::table::{Field, Parsed, Result, Table, nearest};
use super::{sections, values};
use crate::core::Level;

/// Domains that take one format only. Teams has none, since a flow at its hosts may want any JSON.
const DOMAINS: [(&str, HookFormat); 7] = [
    ("hooks.slack.com", HookFormat::Slack),
    ("chat.googleapis.com", HookFormat::GoogleChat),
    ("discord.com", HookFormat::Discord),
    ("discordapp.com", HookFormat::Discord),
    ("api.telegram.org", HookFormat::Telegram),
    ("jandi.com", HookFormat::Jandi),
    ("dooray.com", HookFormat::Dooray),
];

pub fn webhooks(top: &Table, sites: &[Site]) -> Result<Vec<Webhook>> {
    let mut hooks: Vec<Webhook> = Vec::new();
    for field in top.items("webhooks") {
        let hook = webhook(field, sites)?;
        if hooks
            .iter()
            .any(|other| (&other.url, other.format, &other.chat_id) == (&hook.url, hook.format, &hook.chat_id))
        {
            return Err(field.mistake("this webhook is listed twice; keep one"));
        }
        hooks.push(hook);
    }
    Ok(hooks)
}

fn webhook(field: Field, sites: &[Site]) -> Result<Webhook> {
    let (address, table) = field.with_url(&sections::WEBHOOK)?;
    let url = address.read(values::url)?;
    let format = table.read("format", |text| values::choice(text, &HookFormat::NAMED))?;
    let format = format.unwrap_or_else(|| usual_format(&url));
    match (format, table.get("chat_id")) {
        (HookFormat::Telegram, None) => {
            return Err(field.mistake("add `chat_id`, the Telegram chat to write to, like \"-1001234567890\""));
        }
        (HookFormat::Telegram, Some(_)) | (_, None) => {}
        (_, Some(id)) => return Err(id.mistake("only Telegram has one; remove it, or set `format: telegram`")),
    }
    Ok(Webhook {
        url,
        format,
        chat_id: table.read("chat_id", values::text)?,
        level: table.read("level", values::level)?.unwrap_or(Level::Warning),
        sites: table.words("sites", |text| site_name(text, sites))?,
    })
}

fn usual_format(url: &Url) -> HookFormat {
    let host = format!(".{}", url.host_str().unwrap_or_default());
    let known = DOMAINS.iter().find(|(domain, _)| host.ends_with(&format!(".{domain}")));
    known.map_or(HookFormat::Json, |(_, format)| *format)
}

fn site_name(text: &str, sites: &[Site]) -> Parsed<String> {
    let (names, wanted) = (|| sites.iter().map(|site| site.name.as_str()), values::folded(text));
    names().find(|name| values::folded(name) == wanted).map(String::from).ok_or_else(|| match nearest(text, names()) {
        Some(near) => format!("no site has this name; did you mean {near:?}?"),
        None => format!("no site has this name; the config has: {}", names().take(10).collect::<Vec<_>>().join(", ")),
    })
}
