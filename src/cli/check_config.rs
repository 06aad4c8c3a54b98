//! `newsmon check-config`

use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{Context, output};
use crate::alerts::delivery;
use crate::cms;
use crate::config::{Browser, Config, HookFormat, Location, Recipient, Site, Smtp, Tls, Webhook};
use crate::core::plain::clean;
use crate::core::{Channel, Language, Level, Span, Time};
use crate::document::Block;
use crate::document::words::{moment, t};

const NAME_COLUMNS: usize = 10;

/// Warnings do not fail the check: the service may have variables and permissions that this user lacks.
pub fn run(context: &Context) -> Result<ExitCode> {
    let (config, now) = (context.config()?, context.clock.now());
    let (language, path) = (config.language, context.config_path.display().to_string());
    let mut blocks = vec![Block::line(t!(language, "check-valid", path = path)), Block::Gap];
    blocks.extend(config.sites.iter().map(|site| Block::line(describe_site(site, &config, now))));
    blocks.push(Block::Gap);
    blocks.extend(describe_rest(&config, now).into_iter().map(Block::line));
    output::show(&blocks)?;
    for warning in warnings(&config) {
        eprintln!("{}", clean(&t!(language, "check-warning", warning = warning)));
    }
    Ok(ExitCode::SUCCESS)
}

fn describe_site(site: &Site, config: &Config, now: Time) -> String {
    let (Site { name, url, timezone, interval, .. }, language) = (site, config.language);
    let [categories, feeds, sitemaps] =
        Channel::ALL.map(|channel| site.sources.iter().filter(|it| it.channel == channel).count());
    let sources = t!(language, "check-sources", categories = categories, feeds = feeds, sitemaps = sitemaps);
    let recipient = |Recipient { address, level }: &Recipient| match level {
        Level::Warning => address.clone(),
        Level::Critical => format!("{address} ({})", t!(language, "check-critical-only")),
    };
    let to = match config.email.smtp.is_some() && !site.to.is_empty() {
        true => site.to.iter().map(recipient).collect::<Vec<_>>().join(", "),
        false => t!(language, "check-mail-folder"),
    };
    let about = t!(language, "check-site", sources = sources, interval = interval.to_string(), to = to);
    let next_window = site.maintenance.iter().filter_map(|window| window.schedule.next_after(now, site.timezone)).min();
    let maintenance =
        next_window.map(|at| t!(language, "check-maintenance", at = moment(language, at, site.zone(now))));
    format!("{name} ({url}, {timezone}): {}", Vec::from_iter([about].into_iter().chain(maintenance)).join("; "))
}

fn describe_rest(config: &Config, now: Time) -> Vec<String> {
    let (language, zone) = (config.language, config.zone(now));
    let mail = match &config.email.smtp {
        Some(Smtp { host, port, .. }) => {
            t!(language, "check-smtp", from = &config.email.from, server = format!("{host}:{port}"))
        }
        None => t!(language, "check-no-smtp", folder = config.email.folder.display().to_string()),
    };
    let next_digest = config.digest.as_ref().and_then(|schedule| schedule.next_after(now, config.timezone));
    let digest =
        next_digest.map(|at| t!(language, "check-digest", at = moment(language, at, zone), zone = zone.name()));
    let hooks: Vec<_> = config.webhooks.iter().map(|hook| describe_webhook(hook, language)).collect();
    let submitting: Vec<_> =
        config.sites.iter().filter(|site| site.indexnow.is_some()).map(|site| site.name.as_str()).collect();
    let google =
        config.search_console.as_ref().map(|google| t!(language, "check-google", count = google.inspections_per_day));
    let ways = |site: &Site| {
        let api = site.cms.wordpress.as_ref().map(|api| format!("{}: {api}", site.name));
        api.into_iter().chain(site.cms.token_env.as_ref().map(|_| format!("{}: POST /api/published", site.name)))
    };
    let cms: Vec<_> = config.sites.iter().flat_map(ways).collect();
    let (path, kept) = (config.database.display().to_string(), config.retention.to_string());
    let rows = [
        ("Database", Some(t!(language, "check-database", path = path, kept = kept))),
        ("Mail", Some(mail)),
        ("Webhooks", (!hooks.is_empty()).then(|| hooks.join(", "))),
        ("Heartbeat", config.heartbeat.as_ref().and_then(|url| url.host_str()).map(String::from)),
        ("Digest", digest),
        ("Dashboard", config.web.as_ref().map(|web| format!("http://{}/", web.listen))),
        ("CMS", (!cms.is_empty()).then(|| cms.join(", "))),
        ("Google", google),
        ("IndexNow", (!submitting.is_empty()).then(|| submitting.join(", "))),
    ];
    let line = |(row, value): (&str, Option<String>)| {
        let name = t!(language, "check-row", row = row);
        let padding = " ".repeat(NAME_COLUMNS.saturating_sub(name.width()));
        format!("{name}{padding} {}", value.unwrap_or_else(|| t!(language, "check-off")))
    };
    rows.into_iter().map(line).collect()
}

/// What is valid as written, but will not work as things stand.
fn warnings(config: &Config) -> Vec<String> {
    let (mut warnings, language) = (Vec::new(), config.language);
    let mut files: Vec<(&str, &Path)> = Vec::new();
    if let Some(smtp) = &config.email.smtp {
        warnings.extend(smtp.login.as_ref().and_then(|login| delivery::secret(login).err()));
        if smtp.login.is_some() && smtp.tls == Tls::None {
            warnings.push(t!(language, "check-no-tls"));
        }
        let token_url = smtp.login.as_ref().and_then(|login| Some(&login.oauth.as_ref()?.token_url));
        if token_url.is_some_and(|url| url.scheme() != "https") {
            warnings.push(t!(language, "check-plain-token-url"));
        }
        let without_recipients = config.sites.iter().filter(|site| site.to.is_empty());
        warnings.extend(without_recipients.map(|site| t!(language, "check-no-recipient", site = &site.name)));
        files.extend(smtp.ca_file.as_deref().map(|path| ("ca_file", path)));
    }
    warnings.extend((1..).zip(&config.webhooks).filter_map(|(number, hook)| webhook_warning(hook, number, language)));
    match &config.search_console {
        Some(google) => files.push(("key_file", &google.key_file)),
        None if config.sites.iter().any(|site| site.property.is_some()) => {
            warnings.push(t!(language, "check-no-key"));
        }
        None => {}
    }
    let token = config.web.as_ref().and_then(|web| web.token_env.as_ref());
    if token.is_some_and(|name| std::env::var_os(name).is_none_or(|value| value.is_empty())) {
        warnings.push(t!(language, "check-no-token"));
    }
    warnings.extend(cms::words::hook_warnings(config, language));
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
        .extend(missing.map(|(key, path)| t!(language, "check-missing", key = key, path = path.display().to_string())));
    warnings.extend(config.sites.iter().filter_map(|site| rate_warning(site, config.http.per_host_rate, language)));
    warnings
}

fn webhook_warning(hook: &Webhook, number: u32, language: Language) -> Option<String> {
    let host = hook.url.host_str().unwrap_or_default();
    let is_microsofts =
        [".logic.azure.com", ".powerplatform.com", ".webhook.office.com"].iter().any(|end| host.ends_with(end));
    match hook.format {
        // A workflow answers 202 to any body, so nothing else would show this.
        HookFormat::Json if is_microsofts => Some(t!(language, "check-teams", number = number)),
        HookFormat::Telegram if host == "api.telegram.org" && !hook.url.path().ends_with("/sendMessage") => {
            Some(t!(language, "check-telegram", number = number))
        }
        _ => None,
    }
}

fn describe_webhook(hook: &Webhook, language: Language) -> String {
    let level = if hook.level == Level::Critical {
        format!(", {}", t!(language, "check-critical-only"))
    } else {
        String::new()
    };
    let sites = if hook.sites.is_empty() {
        String::new()
    } else {
        format!(", {}", t!(language, "check-for-sites", sites = hook.sites.join(", ")))
    };
    format!("{} ({}{level}{sites})", hook.url.host_str().unwrap_or_default(), hook.format.name())
}

fn rate_warning(site: &Site, rate: f64, language: Language) -> Option<String> {
    let sources = site.sources.iter().filter(|source| source.url.origin() == site.url.origin()).count();
    let round = Span::seconds((sources as f64 / rate).ceil() as i64);
    (rate > 0.0 && round > site.interval)
        .then(|| t!(language, "check-rate", sources = sources, site = &site.name, length = round.to_string()))
}
