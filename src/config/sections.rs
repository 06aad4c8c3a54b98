//! The keys that each part of the file may hold.

pub struct Section {
    /// Where its keys go, in words.
    pub place: &'static str,
    pub keys: &'static [&'static str],
}

pub const TOP: Section = Section {
    place: "at the top level",
    keys: &[
        "database",
        "timezone",
        "language",
        "retention",
        "http",
        "email",
        "webhooks",
        "heartbeat",
        "digest",
        "alerts",
        "web",
        "browser",
        "crawlers",
        "search_console",
        "sites",
    ],
};
pub const HTTP: Section = Section { place: "under `http`", keys: &["user_agent", "timeout", "per_host_rate"] };
pub const EMAIL: Section = Section { place: "under `email`", keys: &["from", "to", "folder", "smtp"] };
pub const SMTP: Section = Section {
    place: "under `email.smtp`",
    keys: &[
        "host",
        "port",
        "tls",
        "timeout",
        "username",
        "password_env",
        "password_file",
        "ca_file",
        "hello_name",
        "oauth",
    ],
};
pub const OAUTH: Section = Section {
    place: "under `email.smtp.oauth`",
    keys: &["token_url", "client_id", "client_secret_env", "client_secret_file", "scope"],
};
pub const WEBHOOK: Section = Section { place: "in a webhook", keys: &["url", "format", "chat_id", "level", "sites"] };
pub const DIGEST: Section = Section { place: "under `digest`", keys: &["schedule", "to"] };
pub const RECIPIENT: Section = Section { place: "in a recipient", keys: &["address", "level"] };
pub const ACCEPT: Section = Section { place: "in an entry of `accept`", keys: &["code", "under", "section", "url"] };
pub const MAINTENANCE: Section = Section { place: "in a maintenance window", keys: &["schedule", "for"] };
pub const ALERTS: Section = Section {
    place: "under `alerts`",
    keys: &["failures", "stale_after", "missing_after", "late_after", "slow_after", "remind_after", "accept"],
};
pub const WEB: Section =
    Section { place: "under `web`", keys: &["listen", "token_env", "edit_token_env", "public_url"] };
pub const CRAWLERS: Section = Section { place: "under `crawlers`", keys: &["watch", "dns", "dns_servers", "ranges"] };
pub const SITE: Section = Section {
    place: "in a site",
    keys: &[
        "name",
        "url",
        "interval",
        "timezone",
        "to",
        "headers",
        "allow_private_addresses",
        "article_pattern",
        "alerts",
        "categories",
        "feeds",
        "sitemaps",
        "access_logs",
        "log_format",
        "trusted_proxies",
        "trap",
        "discover",
        "property",
        "indexnow",
        "language",
        "ignore",
        "maintenance",
        "cms",
    ],
};
pub const SOURCE: Section = Section { place: "in a source", keys: &["url", "name", "stale_after", "selector"] };
pub const SEARCH_CONSOLE: Section =
    Section { place: "under `search_console`", keys: &["key_file", "api_url", "inspections_per_day"] };
pub const INDEXNOW: Section = Section { place: "under a site's `indexnow`", keys: &["key", "url"] };
pub const CMS: Section = Section { place: "under a site's `cms`", keys: &["wordpress", "token_env"] };

pub const ALL: [&Section; 18] = [
    &TOP,
    &SITE,
    &ALERTS,
    &SOURCE,
    &EMAIL,
    &SMTP,
    &HTTP,
    &WEBHOOK,
    &DIGEST,
    &WEB,
    &CRAWLERS,
    &OAUTH,
    &SEARCH_CONSOLE,
    &INDEXNOW,
    &RECIPIENT,
    &ACCEPT,
    &MAINTENANCE,
    &CMS,
];
