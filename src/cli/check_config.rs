//! `newsmon check-config`

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;

use super::{Context, output};
use crate::alerts::delivery;
use crate::config::{Browser, Config, HookFormat, Location, Recipient, Site, Smtp, Tls, Webhook};
use crate::core::plain::clean;
use crate::core::{Channel, Language, Level, Span, Time};
use crate::document::Block;
use crate::document::words::moment;

/// Warnings do not fail the check: the service may have variables and permissions that this user lacks.
pub fn run(context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let mut blocks = vec![Block::line(format!("{} is valid.", context.config_path.display())), Block::Gap];
    blocks.extend(config.sites.iter().map(|site| Block::line(describe_site(site, &config, context.clock.now()))));
    blocks.push(Block::Gap);
    blocks.extend(describe_rest(&config, context.clock.now()).into_iter().map(Block::line));
    output::show(&blocks)?;
    for warning in warnings(&config) {
        eprintln!("warning: {}", clean(&warning));
    }
    Ok(ExitCode::SUCCESS)
}

fn describe_site(site: &Site, config: &Config, now: Time) -> String {
    let count = |channel: Channel| {
        let count = site.sources.iter().filter(|source| source.channel == channel).count();
        match (count, channel) {
            (1, _) => format!("1 {}", channel.name()),
            (_, Channel::Category) => format!("{count} categories"),
            _ => format!("{count} {}s", channel.name()),
        }
    };
    let mailed = config.email.smtp.is_some() && !site.to.is_empty();
    let alerts = if mailed { describe_recipients(&site.to) } else { "the mail folder".into() };
    let sources = Channel::ALL.map(count).join(", ");
    let next_window = site.maintenance.iter().filter_map(|window| window.schedule.next_after(now, site.timezone)).min();
    let maintenance =
        next_window.map(|at| format!("; next maintenance on {}", moment(Language::En, at, site.timezone)));
    let Site { name, url, timezone, interval, .. } = site;
    format!(
        "{name} ({url}, {timezone}): {sources}, every {interval}; alerts go to {alerts}{}",
        maintenance.unwrap_or_default()
    )
}

fn describe_recipients(recipients: &[Recipient]) -> String {
    let describe = |Recipient { address, level }: &Recipient| match level {
        Level::Warning => address.clone(),
        Level::Critical => format!("{address} (critical only)"),
    };
    recipients.iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn describe_rest(config: &Config, now: Time) -> Vec<String> {
    let mail = match &config.email.smtp {
        Some(Smtp { host, port, .. }) => {
            format!("from {} through {host}:{port}; try `newsmon test-email`", config.email.from)
        }
        None => format!("written to {} until `email.smtp` is set", config.email.folder.display()),
    };
    let next_digest = config.digest.as_ref().and_then(|schedule| schedule.next_after(now, config.timezone));
    let digest =
        next_digest.map(|at| format!("next on {} ({})", moment(Language::En, at, config.timezone), config.timezone));
    let hooks: Vec<_> = config.webhooks.iter().map(describe_webhook).collect();
    let submitting: Vec<_> =
        config.sites.iter().filter(|site| site.indexnow.is_some()).map(|site| site.name.as_str()).collect();
    let google = config.search_console.as_ref().map(|google| {
        format!("up to {} inspections a day for each property; try `newsmon test-google`", google.inspections_per_day)
    });
    let ways = |site: &Site| {
        let api = site.cms.wordpress.as_ref().map(|api| format!("{}: {api}", site.name));
        api.into_iter().chain(site.cms.token_env.as_ref().map(|_| format!("{}: POST /api/published", site.name)))
    };
    let cms: Vec<_> = config.sites.iter().flat_map(ways).collect();
    let rows = [
        ("Database", Some(format!("{}, kept for {}", config.database.display(), config.retention))),
        ("Mail", Some(mail)),
        ("Webhooks", (!hooks.is_empty()).then(|| hooks.join(", "))),
        ("Heartbeat", config.heartbeat.as_ref().and_then(|url| url.host_str()).map(String::from)),
        ("Digest", digest),
        ("Dashboard", config.web.as_ref().map(|web| format!("http://{}/", web.listen))),
        ("CMS", (!cms.is_empty()).then(|| cms.join(", "))),
        ("Google", google),
        ("IndexNow", (!submitting.is_empty()).then(|| submitting.join(", "))),
    ];
    rows.into_iter().map(|(name, value)| format!("{name:<10} {}", value.as_deref().unwrap_or("off"))).collect()
}

/// What is valid as written, but will not work as things stand.
fn warnings(config: &Config) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut files: Vec<(&str, &Path)> = Vec::new();
    if let Some(smtp) = &config.email.smtp {
        warnings.extend(smtp.login.as_ref().and_then(|login| delivery::secret(login).err()));
        if smtp.login.is_some() && smtp.tls == Tls::None {
            warnings.push("with `tls: none`, the mail password or token travels unencrypted".into());
        }
        let token_url = smtp.login.as_ref().and_then(|login| Some(&login.oauth.as_ref()?.token_url));
        if token_url.is_some_and(|url| url.scheme() != "https") {
            warnings.push("`token_url` is not https, so the client secret travels unencrypted".into());
        }
        let without_recipients = config.sites.iter().filter(|site| site.to.is_empty());
        warnings
            .extend(without_recipients.map(|site| format!("nobody gets the alerts of {}; add `email.to`", site.name)));
        files.extend(smtp.ca_file.as_deref().map(|path| ("ca_file", path)));
    }
    warnings.extend(
        (1..)
            .zip(&config.webhooks)
            .filter_map(|(number, hook)| Some(format!("webhook {number} {}", webhook_warning(hook)?))),
    );
    match &config.search_console {
        Some(google) => files.push(("key_file", &google.key_file)),
        None if config.sites.iter().any(|site| site.property.is_some()) => {
            warnings.push("a site's `property` has no effect without `search_console.key_file`".into());
        }
        None => {}
    }
    let token = config.web.as_ref().and_then(|web| web.token_env.as_ref());
    if token.is_some_and(|name| std::env::var_os(name).is_none_or(|value| value.is_empty())) {
        warnings.push("the variable that `web.token_env` names is not set, so the dashboard would not start".into());
    }
    warnings.extend(config.hook_warnings());
    if let Browser::At(path) = &config.browser {
        files.push(("browser", path));
    }
    for (_, location) in config.crawlers.ranges.iter().flatten() {
        if let Location::File(path) = location {
            files.push(("ranges", path));
        }
    }
    let logs = config.sites.iter().flat_map(|site| &site.access_logs);
    files.extend(logs.map(|path| ("access_logs", path.as_path())));
    let exists =
        |path: &Path| path.exists() || glob::glob(&path.to_string_lossy()).is_ok_and(|mut all| all.next().is_some());
    let missing = files.into_iter().filter(|(_, path)| !exists(path));
    warnings
        .extend(missing.map(|(key, path)| format!("`{key}`: {} is missing, or hidden from this user", path.display())));
    warnings.extend(config.sites.iter().filter_map(|site| rate_warning(site, config.http.per_host_rate)));
    warnings
}

fn webhook_warning(hook: &Webhook) -> Option<&'static str> {
    let host = hook.url.host_str().unwrap_or_default();
    let is_microsofts =
        [".logic.azure.com", ".powerplatform.com", ".webhook.office.com"].iter().any(|end| host.ends_with(end));
    match hook.format {
        // A workflow answers 202 to any body, so nothing else would show this.
        HookFormat::Json if is_microsofts => Some("gets plain JSON; if it is to post in Teams, set `format: teams`"),
        HookFormat::Telegram if host == "api.telegram.org" && !hook.url.path().ends_with("/sendMessage") => {
            Some("needs a `url` like https://api.telegram.org/botYOUR-TOKEN/sendMessage")
        }
        _ => None,
    }
}

fn describe_webhook(hook: &Webhook) -> String {
    let level = if hook.level == Level::Critical { ", critical only" } else { "" };
    let sites = if hook.sites.is_empty() { String::new() } else { format!(", for {}", hook.sites.join(", ")) };
    format!("{} ({}{level}{sites})", hook.url.host_str().unwrap_or_default(), hook.format.name())
}

fn rate_warning(site: &Site, rate: f64) -> Option<String> {
    let sources = site.sources.iter().filter(|source| source.url.origin() == site.url.origin()).count();
    let round = Span::seconds((sources as f64 / rate).ceil() as i64);
    (rate > 0.0 && round > site.interval).then(|| {
        let advice = "lengthen `interval` or raise `http.per_host_rate`";
        format!("the {sources} sources of {} take {round} to poll, more than its interval; {advice}", site.name)
    })
}
