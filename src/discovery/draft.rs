//! What was found, in words: the config to start from, and the account of the search.

use chrono_tz::Tz;

use super::words::{challenged, config_item, config_key, hidden, relative, scalar, site_hidden};
use super::{ABANDONED_DAYS, BUDGET, Discovered, Discovery, Gap, Holds};
use crate::config::Header;
use crate::core::{Channel, Language};
use crate::document::phrases::shorten;
use crate::document::words::t;
use crate::document::{Block, Cell, TableColumn, Tone, readable_url};

/// A short, commented config.
pub fn config(discovery: &Discovery, headers: &[Header], zone: Tz, language: Language) -> String {
    let comment = |name: &str| t!(language, &format!("init-comment-{name}"));
    let lines = [
        format!("# {}\n", comment("top")),
        format!("timezone: {zone}  # {}", comment("timezone")),
        format!("language: {}  # {}\n", code(language), comment("language")),
        format!("# {}", comment("email")),
        EMAIL.into(),
        "sites:".into(),
        format!("  - {}\n", site(discovery, headers, None, None, language).replace('\n', "\n    ")),
    ];
    lines.join("\n")
}

/// One entry of `sites`, not indented, with a zone and a language if it needs its own.
pub fn site(
    discovery: &Discovery,
    headers: &[Header],
    zone: Option<Tz>,
    own_language: Option<Language>,
    language: Language,
) -> String {
    let comment = |name: &str| t!(language, &format!("init-comment-{name}"));
    let mut lines = vec![format!("url: {}", scalar(discovery.url.as_str()))];
    lines.extend(zone.map(|zone| format!("timezone: {zone}")));
    lines.extend(own_language.map(|language| format!("language: {}", code(language))));
    lines.extend((!headers.is_empty()).then(|| "headers:".into()));
    // A JSON string is a YAML one, and keeps a value of digits as it was typed.
    lines.extend(headers.iter().map(|Header { name, value }| format!("  {name}: {}", serde_json::json!(value))));
    lines.push(format!("interval: 2m  # {}", comment("interval")));
    lines.push(format!("discover: watch  # {}", comment("discover")));
    for channel in Channel::ALL {
        let (key, mut sources) = (config_key(channel), discovery.of(channel).peekable());
        lines.push(if sources.peek().is_some() { format!("{key}:") } else { format!("{key}: []") });
        for source in sources {
            lines.push(format!("  {}", config_item(&source.url, source.name.as_deref(), discovery.url.as_str())));
        }
    }
    if let Some(api) = &discovery.wordpress {
        let root = scalar(relative(api, discovery.url.as_str()));
        lines.push(format!("cms:\n  wordpress: {root}  # {}", comment("wordpress")));
    }
    lines.push(format!("# access_logs: [/var/log/nginx/access.log]  # {}", comment("logs")));
    lines.join("\n")
}

fn code(language: Language) -> &'static str {
    if language == Language::Ko { "ko" } else { "en" }
}

const EMAIL: &str = "\
# email:
#   from: newsmon@your-paper.example
#   to: [seo@your-paper.example]
#   smtp:
#     host: smtp.your-paper.example
#     username: newsmon
#     password_env: SMTP_PASSWORD
";

/// What was found and what is missing.
pub fn account(discovery: &Discovery, language: Language) -> Vec<Block> {
    let mut blocks = Vec::new();
    for (channel, key) in Channel::ALL.into_iter().zip(["init-categories", "init-feeds", "init-sitemaps"]) {
        let row = |source: &Discovered| {
            let holds = match source.holds {
                Holds::Stories(count) => t!(language, "init-articles", n = count),
                Holds::News(count) => t!(language, "init-news-sitemap", n = count),
                Holds::Sitemaps(count) => t!(language, "init-index", n = count),
            };
            let name =
                (channel == Channel::Category).then(|| shorten(source.name.as_deref().unwrap_or_default(), 24).into());
            let address = readable_url(relative(&source.url, discovery.url.as_str()));
            name.into_iter().chain([address.into(), Cell::toned(Tone::Dim, holds)]).collect::<Vec<_>>()
        };
        let rows: Vec<_> = discovery.of(channel).map(row).collect();
        if let Some(first) = rows.first() {
            blocks.push(Block::heading(t!(language, key, n = rows.len())));
            blocks.push(Block::table(vec![TableColumn::text(String::new()); first.len()], rows));
        }
    }
    if discovery.wordpress.is_some() {
        blocks.extend([Block::Gap, Block::note(Tone::Plain, t!(language, "init-wordpress"))]);
    }
    if !discovery.gaps.is_empty() {
        let gaps = discovery.gaps.iter().map(|gap| Block::labelled(Tone::Warning.on("-"), gap_words(gap, language)));
        blocks.extend([Block::heading(t!(language, "init-missing")), Block::indented(gaps)]);
    }
    blocks
}

fn gap_words(gap: &Gap, language: Language) -> String {
    match gap {
        Gap::HomeUnreadable(cause) => t!(language, "init-home-unreadable", cause = cause.as_str()),
        Gap::Firewall(firewall) => challenged(*firewall, language),
        Gap::NoCategories => t!(language, "init-no-categories"),
        Gap::OnlyHome => t!(language, "init-only-home"),
        Gap::Hidden(url, cause) => hidden(url, cause, language),
        Gap::SiteHidden(cause) => site_hidden(cause, language),
        Gap::UntriedMenuLinks(count) => t!(language, "init-more-categories", n = *count),
        Gap::ApiClosed => t!(language, "init-api-closed"),
        Gap::NoFeed => t!(language, "init-no-feed"),
        Gap::NoSitemap => t!(language, "init-no-sitemap"),
        Gap::NoNewsSitemap => t!(language, "init-no-news-sitemap"),
        Gap::NotInRobots => t!(language, "init-not-in-robots"),
        Gap::Broken(url, cause) => t!(language, "init-broken", url = url.as_str(), cause = cause.as_str()),
        Gap::Abandoned(url) => t!(language, "init-abandoned", url = url.as_str(), days = ABANDONED_DAYS),
        Gap::Edition(edition) => {
            t!(language, "init-edition", language = edition.language.as_str(), url = readable_url(edition.url.as_str()))
        }
        Gap::BudgetSpent => t!(language, "init-budget-spent", budget = BUDGET),
    }
}

impl Discovery {
    fn of(&self, channel: Channel) -> impl Iterator<Item = &Discovered> {
        self.sources.iter().filter(move |source| source.channel == channel)
    }
}
