use std::collections::BTreeSet;
use std::path::Path;

use super::sections;
use super::yaml::{self, Node, Value};
use super::*;
use crate::core::{Channel, Span};

const SITE: &str = "sites:\n  - url: https://herald.example/\n    feeds: /rss.xml\n";
const EXAMPLE: &str = include_str!("../../config.example.yaml");

fn parse(text: &str) -> Config {
    Config::parse(text, Path::new("/srv/watch/newsmon.yaml")).unwrap()
}

fn load(bytes: &[u8]) -> anyhow::Result<Config> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, bytes)?;
    Config::load(file.path())
}

fn addresses(recipients: &[Recipient]) -> Vec<&str> {
    recipients.iter().map(|it| it.address.as_str()).collect()
}

fn refusal(text: &str) -> String {
    Config::parse(text, Path::new("n.yaml")).expect_err(text).to_string()
}

#[test]
fn one_url_and_one_source_are_enough() {
    let config = parse(SITE);
    let site = &config.sites[0];
    assert_eq!(
        (site.name.as_str(), site.interval, site.alerts),
        ("herald.example", Span::minutes(2), Alerts::default())
    );
    assert_eq!(site.sources[0].url.as_str(), "https://herald.example/rss.xml");
    assert_eq!(config.database, Path::new("/srv/watch/newsmon.db"));
    assert_eq!(config.email.folder, Path::new("/srv/watch/mail"));
    let packaged = Config::parse(SITE, Path::new("/etc/newsmon/newsmon.yaml")).unwrap();
    assert_eq!(packaged.database, Path::new("/var/lib/newsmon/newsmon.db"));
    assert_eq!(config.crawlers.watch.len(), 4);
    assert!(config.digest.is_some() && config.web.is_none() && config.email.smtp.is_none());
}

/// The example with every setting switched on. Its prose starts with a capital.
fn whole_example() -> String {
    let switch_on = |line: &str| match line.split_once("# ") {
        Some((indent, rest)) if indent.trim().is_empty() && !rest.starts_with(char::is_uppercase) => {
            format!("{indent}{rest}\n")
        }
        _ => format!("{line}\n"),
    };
    EXAMPLE.lines().map(switch_on).collect()
}

fn keys_under<'a>(parent: &'a str, node: &'a Node, found: &mut BTreeSet<(&'a str, &'a str)>) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| keys_under(parent, item, found)),
        Value::Map(entries) => {
            for (key, value) in entries {
                let Value::Text(key) = &key.value else { panic!("a key is text") };
                found.insert((parent, key));
                keys_under(key, value, found);
            }
        }
        _ => {}
    }
}

#[test]
fn the_example_and_the_manual_have_every_key() {
    let root = yaml::parse(&whole_example()).unwrap();
    let mut found = BTreeSet::new();
    keys_under("", &root, &mut found);
    let parents = [
        "",
        "sites",
        "alerts",
        "categories",
        "email",
        "smtp",
        "http",
        "webhooks",
        "digest",
        "web",
        "crawlers",
        "oauth",
        "search_console",
        "indexnow",
    ];
    let manual = include_str!("../../docs/reference/configuration.md");
    for (section, parent) in sections::ALL.iter().zip(parents) {
        for key in section.keys {
            assert!(found.contains(&(parent, key)), "the example lacks `{key}` {}", section.place);
            assert!(manual.contains(&format!("{key}`")), "the manual lacks `{key}`");
        }
    }
}

#[test]
fn the_example_loads_and_shows_the_real_defaults() {
    let (plain, whole) =
        (parse(EXAMPLE), parse(&whole_example().replace("password_", "#").replace("client_secret_file", "#")));
    assert_eq!((&plain.database, plain.retention), (&whole.database, whole.retention));
    assert_eq!((plain.http.timeout, plain.http.per_host_rate), (whole.http.timeout, whole.http.per_host_rate));
    assert_eq!(plain.crawlers.watch, whole.crawlers.watch);
    assert_eq!(whole.sites[0].alerts, Alerts { late_after: Span::hours(1), ..Alerts::default() });
    assert_eq!(addresses(&whole.sites[0].to), ["desk@herald.example"]);
    assert_eq!(whole.sites[0].sources[1].stale_after, Some(Span::days(8)));
}

#[test]
fn a_mistake_gives_its_line_and_a_way_out() {
    for (addition, line, words) in [
        ("    catagories: [/a]", 4, "did you mean `categories`?"),
        ("    failures: 2", 4, "belongs under `alerts`"),
        ("    feeds: /b", 4, "given twice"),
        ("    interval: 5", 4, "did you mean 5s, 5m"),
        ("    interval: 5 minuts", 4, "\"5 minutes\""),
        ("    interval: 10ms", 4, "the least is 1s"),
        ("    interval:5m", 4, "colon and a space"),
        ("    timezone: Asia/Seuol", 4, "did you mean Asia/Seoul?"),
        ("    timezone: KST", 4, "did you mean Asia/Seoul?"),
        ("    article_pattern: '/news/(\\d+'", 4, "unclosed group"),
        ("    article_pattern: \"/news/\\d+\"", 4, "backslash"),
        ("    categories:\n      - /a\n      - {url: /b, selector: 'a['}", 6, "CSS selector"),
        ("    categories:\n      - /a\n      - https://herald.example/a#top", 6, "/a is listed twice"),
        ("    categories:\n      /a\n      /b", 5, "its own `- ` line"),
        ("    categories: [/a, /b\ntimezone: UTC", 4, "not closed"),
        ("    categories: htps://herald.example/a", 4, "http://"),
        ("    to: seo.herald.example", 4, "not a mail address"),
        ("    log_format: $status", 4, "`log_format`"),
        ("    trusted_proxies: 10.0.0/8", 4, "not an IP address"),
        ("    name: “herald”", 4, "curly quotes"),
        ("\tname: herald", 4, "tab"),
        ("    name： herald", 4, "full-width"),
        ("  - {url: https://HERALD.example, feeds: /x}", 4, "two sites are named"),
        ("  - url: https://other.example", 4, "nothing to poll"),
        ("crawlers:\n  watch: [Googlebot, Gooblebot]", 5, "did you mean Googlebot?"),
        ("crawlers: {watch: Naver}", 4, "did you mean Yeti?"),
        ("web:\n  listen: 0.0.0.0:8490", 5, "token_env"),
        ("digest:\n  schedule: 0 0 9 * * MON", 5, "five fields"),
        ("email:\n  smtp:\n    host: a\n    tls: startls", 7, "did you mean starttls?"),
        ("email:\n  smtp: {host: a, username: b}", 5, "password_env"),
        ("email:\n  smtp: {host: a, hello_name: 'my pc'}", 5, "full name"),
        ("email:\n  smtp:\n    host: a\n    oauth: {client_id: b}", 7, "add `token_url`"),
        ("email:\n  smtp: {host: a, oauth: {token_url: t.example, client_id: b}}", 5, "`client_secret_file`"),
        ("email:\n  smtp: {host: a, oauth: {token_url: t, client_id: b, client_secret_env: C}}", 5, "`username`"),
        ("webhooks:\n- {url: chat.example, format: telegram}", 5, "add `chat_id`"),
        ("webhooks:\n- {url: chat.example, chat_id: 1}", 5, "only Telegram"),
        ("webhooks:\n- {url: chat.example, format: discrod}", 5, "did you mean discord?"),
        ("webhooks:\n- {url: chat.example, level: error}", 5, "warning, critical"),
        ("webhooks:\n- url: chat.example\n  sites: [herlad.example]", 6, "did you mean \"herald.example\"?"),
        ("alerts:\n  accept: [sitemap-old-new]", 5, "did you mean sitemap-old-news?"),
        ("search_console:\n  inspections_per_day: 100", 5, "add `key_file`"),
        ("search_console: {key_file: a, inspections_per_day: 5000}", 4, "1 to 2000"),
        ("web:\n  public_url: https://monitor.example/", 5, "add `listen`"),
        ("    property: herald.example", 4, "sc-domain:"),
        ("    indexnow: {key: 5f2b7c0e9a41.txt}", 4, "8 to 128"),
        ("    discover: wach", 4, "did you mean watch?"),
        ("---\ntimezone: UTC", 4, "second document"),
    ] {
        let said = refusal(&format!("{SITE}{addition}\n"));
        assert!(said.starts_with(&format!("n.yaml, line {line}: ")) && said.contains(words), "{addition}\n{said}");
    }
    for text in ["", "# nothing\n", "sites: []", "hello"] {
        assert!(refusal(text).contains("newsmon init"), "{text}");
    }
}

#[test]
fn no_mistake_repeats_a_secret() {
    for addition in [
        "    headers: hunter2",
        "    headers: [hunter2]",
        "    headers: {X-Key:hunter2}",
        "    headers: {X-Key: *hunter2}",
        "    headers: {X-Key: !hunter2 x}",
        "    headers: {X-Key: “hunter2”}",
        "    headers: {X-Key: {hunter2}}",
        "    categories: ['https://a:hunter2@herald.example/rss.xml']",
        "    categories: ['https://a:hunter2@herald.example:x/']",
        "heartbeat: ftp://ping.example/hunter2",
        "webhooks: [{https://chat.example/hunter2}]",
        "webhooks: [https://chat.example/hunter2, https://chat.example/hunter2]",
        "webhooks: [{url: https://chat.example/, format: https://chat.example/hunter2}]",
        "email: {smtp: 'smtp://a:hunter2@host'}",
        "email: {smtp: {host: 'smtp://a:hunter2@host'}}",
        "email: {smtp: {host: a, password: hunter2}}",
        "email: {smtp: {host: a, password=hunter2}}",
        "email: {smtp: {host: a, password hunter2}}",
        "email: {smtp: {host: a, username: b, password_env: hunter2!}}",
    ] {
        let said = refusal(&format!("{SITE}{addition}\n"));
        assert!(!said.contains("hunter2"), "{said}");
    }
}

#[test]
fn a_login_in_a_url_is_kept_apart() {
    let site = parse("sites: {url: 'https://desk:p%40ss@herald.example/', feeds: rss.xml}").sites.remove(0);
    assert_eq!(site.sources[0].url.as_str(), "https://herald.example/rss.xml");
    assert_eq!(secrets(&site), ["Authorization: Basic ZGVzazpwQHNz"]);
}

#[test]
fn values_are_taken_as_people_write_them() {
    let config = parse(
        "timezone: asia/seoul\ndigest: off\nbrowser: false\nwebhooks:\nalerts: {remind_after: off, stale_after: 2 hours}\n\
         email: {to: 'a@herald.example, Desk <b@herald.example>', smtp: {host: mail, port: '465'}}\n\
         sites:\n- &first\n  name: 1.10\n  url: 한글.example\n  headers: {X-Key: 0x1F, X-Pin: 007}\n  to: []\n  feeds:\n\
         \x20 categories: [/정치, 한글.example/b, 'list.html?s=1']\n  sitemaps: []\n- {<<: *first, name: second}\n",
    );
    let site = &config.sites[0];
    assert_eq!((site.name.as_str(), site.timezone), ("1.10", chrono_tz::Asia::Seoul));
    assert_eq!(secrets(site), ["X-Key: 0x1F", "X-Pin: 007"]);
    assert_eq!(addresses(&site.to), ["a@herald.example", "b@herald.example"]);
    assert_eq!(site.sources.iter().map(|source| &source.name).collect::<Vec<_>>(), ["/정치", "/b", "/list.html?s=1"]);
    assert_eq!((site.sources[0].channel, site.sources[0].stale_after), (Channel::Category, Some(Span::hours(2))));
    assert!(config.digest.is_none() && site.alerts.remind_after.is_none() && config.browser == Browser::Off);
    assert_eq!(config.email.smtp.as_ref().unwrap().tls, Tls::Implicit);
    assert_eq!(config.sites_named(Some("Second")).unwrap()[0].sources.len(), 3);
    assert!(config.sites_named(Some("third")).unwrap_err().to_string().contains("1.10, second"));
}

#[test]
fn search_engines_and_accepted_findings_are_set_by_site() {
    let config = parse(
        "search_console: {key_file: account.json}\nalerts: {accept: 'Paywall, old-news'}\n\
         web: {listen: 8490, public_url: 'monitor.example/newsmon'}\nsites:\n\
         - {url: a.example, feeds: [/a, {url: /b, name: B}], property: 'https://a.example/news', indexnow: '12345678'}\n\
         - {url: b.example, feeds: /a, property: 'SC-Domain:B.example', discover: off, alerts: {accept: []}}\n",
    );
    let (google, [first, second]) = (config.search_console.unwrap(), &config.sites[..]) else { panic!() };
    assert_eq!((google.key_file.to_str(), google.inspections_per_day), (Some("/srv/watch/account.json"), 1500));
    assert_eq!(config.web.unwrap().public_url.unwrap().as_str(), "https://monitor.example/newsmon/");
    let causes: Vec<_> = first.accept.iter().map(|it| it.cause.clone()).collect();
    assert_eq!((causes, second.accept.len()), (["paywall", "old-news"].map(|it| Cause::Finding(it.into())).into(), 0));
    assert_eq!((first.discover, second.discover), (Discover::Suggest, Discover::Off));
    assert_eq!(first.property.as_deref(), Some("https://a.example/news/"));
    assert_eq!(second.property.as_deref(), Some("sc-domain:b.example"));
    assert_eq!(first.indexnow.as_ref().unwrap().url.as_str(), "https://api.indexnow.org/indexnow");
    assert_eq!((first.sources[0].named, first.sources[1].named), (false, true));
}

#[test]
fn a_webhook_is_known_by_its_host_unless_any_json_may_be_wanted_there() {
    let format = |url: &str| parse(&format!("{SITE}webhooks: ['{url}']")).webhooks[0].format;
    assert_eq!(format("https://discord.com/api/webhooks/1/a"), HookFormat::Discord);
    assert_eq!(format("https://herald.dooray.com/services/1/2/a"), HookFormat::Dooray);
    assert_eq!(format("https://notdiscord.com/api/webhooks/1/a"), HookFormat::Json);
    assert_eq!(format("https://prod-1.koreacentral.logic.azure.com/workflows/a"), HookFormat::Json);
}

#[test]
fn every_way_of_saving_reads_alike() {
    let clean = format!("{SITE}    name: 똠방 일보\n");
    let windows = clean.replace('\n', "\r\n");
    let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for bytes in [
        format!("\u{feff}{windows}").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        clean.replace(' ', "\u{a0}").into_bytes(),
        unicode_normalization::UnicodeNormalization::nfd(clean.as_str()).collect::<String>().into_bytes(),
        wide(&format!("\u{feff}{windows}"), u16::to_le_bytes),
        wide(&windows, u16::to_le_bytes),
        wide(&clean, u16::to_be_bytes),
        encoding_rs::EUC_KR.encode(&windows).0.into_owned(),
    ] {
        assert_eq!(format!("{:?}", load(&bytes).unwrap().sites), format!("{:?}", parse(&clean).sites));
    }
    assert!(
        load(&[clean.as_bytes(), b"# \xff\n"].concat()).unwrap_err().to_string().contains("line 5: some characters")
    );
}

#[test]
fn one_word_is_enough_to_tell_korean_from_western_text() {
    let korean = ["정치", "삶", "법", "사회", "한겨레", "똠방 일보", "IT 과학", "경제·산업", "뉴스1", "서울신문"];
    let western = [
        "Métro",
        "Ärzteblatt",
        "Süddeutsche",
        "L’Équipe",
        "El País",
        "Informação",
        "Zürich – Süd",
        "Ça va",
        "À la une",
        "Þjóð",
    ];
    let mut misread = Vec::new();
    for (encoding, names) in [(encoding_rs::EUC_KR, &korean[..]), (encoding_rs::WINDOWS_1252, &western)] {
        for name in names {
            let read = load(&encoding.encode(&format!("{SITE}    name: {name}\n")).0).unwrap().sites.remove(0).name;
            misread.extend((read != *name).then_some((name, read)));
        }
    }
    assert_eq!(misread, []);
}

#[test]
fn a_path_keeps_its_bytes_while_names_and_addresses_are_composed() {
    let word = "\u{1112}\u{1161}\u{11ab}";
    let config = parse(&format!(
        "{SITE}    name: {word}\n    categories: /{word}\n    access_logs: {word}\ndatabase: {word}\nbrowser: ./{word}\n\
         email: {{folder: {word}, smtp: {{host: a, ca_file: {word}}}}}\nsearch_console: {{key_file: {word}}}"
    ));
    let (site, path) = (&config.sites[0], Path::new("/srv/watch").join(word));
    assert_eq!((site.name.as_str(), site.sources[0].url.path()), ("한", "/%ED%95%9C"));
    let (authority, key) = (config.email.smtp.unwrap().ca_file.unwrap(), config.search_console.unwrap().key_file);
    assert_eq!([&config.database, &config.email.folder, &site.access_logs[0], &authority, &key], [&path; 5]);
    assert_eq!(config.browser, Browser::At(path));
}

#[test]
fn no_damage_to_the_example_panics() {
    let example: Vec<char> = whole_example().chars().collect();
    let litter: Vec<char> = "\t\n :-[]{}#&*!|>'\"%@,\\\0한\u{85}\u{2028}".chars().collect();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut damaged = example.clone();
        for _ in 0..3 {
            damaged[random.usize(..example.len())] = litter[random.usize(..litter.len())];
        }
        let said = Config::parse(&damaged.iter().collect::<String>(), Path::new("n.yaml")).err();
        assert!(said.is_none_or(|said| said.to_string().starts_with("n.yaml")));
    }
    assert!(refusal(&"[".repeat(100_000)).contains("brackets"));
}

fn secrets(site: &Site) -> Vec<String> {
    site.trust.secrets_for(&site.url, false).iter().map(|header| format!("{}: {}", header.name, header.value)).collect()
}

#[test]
fn an_acceptance_has_one_scope_on_its_own_site() {
    let accept = "alerts:\n  accept:\n  - {code: noindex, under: 협찬}\n  - {code: nofollow, section: Wire}\n  - {code: paywall, url: /a?x=1}\n";
    let site = parse(&format!("{SITE}{accept}")).sites.remove(0);
    let holds = |entry: usize, path, section: &str| {
        site.accept[entry].scope.holds(&site.url.join(path).unwrap(), &[section.into()])
    };
    assert_eq!(
        ["/협찬/1", "/협찬", "/협찬사/1", "/news/협찬/1"].map(|path| holds(0, path, "")),
        [true, true, false, false]
    );
    assert_eq!(["wire", "wires"].map(|section| holds(1, "/1", section)), [true, false]);
    assert_eq!(["/a?x=1&utm_source=rss", "/a?x=2"].map(|path| holds(2, path, "")), [true, false]);
    for (entry, says) in [
        ("{under: /a/}", "needs a `code`"),
        ("{code: noindex, under: /a/, section: b}", "give one of"),
        ("{code: noindex, under: '/a?b=1'}", "a folder alone"),
        ("{code: no-index, under: /a/}", "did you mean noindex"),
    ] {
        assert!(refusal(&format!("{SITE}alerts: {{accept: [{entry}]}}")).contains(says), "{entry}");
    }
}

#[test]
fn a_maintenance_window_goes_by_the_sites_zone_and_must_end() {
    let with = |window: &str| format!("{SITE}    timezone: Asia/Seoul\n    maintenance: [{window}]\n");
    let site = parse(&with("{schedule: '50 23 * * *', for: 30m}")).sites.remove(0);
    let at = |time: &str| format!("2026-03-0{time}:00+09:00").parse().unwrap();
    let until = ["3T23:49", "3T23:50", "4T00:19", "4T00:20"].map(|time| site.maintenance_until(at(time)));
    assert_eq!(until, [None, Some(at("4T00:20")), Some(at("4T00:20")), None]);
    assert!(refusal(&with("{schedule: '0 3 * * *', for: 30h}")).contains("nothing would ever be told"));
    assert!(refusal(&with("{schedule: '0 3 * * *'}")).contains("for: 30m"));
    assert!(refusal(&with("'0 3 * * *'")).contains("for: 30m"));
}

#[test]
fn a_site_is_added_to_a_config_of_any_layout_and_nothing_else_changes() {
    let entry = "url: https://post.example/\nfeeds:\n  - /rss\n# access_logs: []";
    for text in [
        "# 본지\nsites:\n  - url: herald.example  # ours\n    feeds: [/a]\n    # trap: /x\n\n# Mail\nemail:\n  to: [a@herald.example]\n",
        "sites:\r\n- url: herald.example\r\n  feeds:\r\n  - /a\r\nlanguage: ko\r\n",
        "language: ko\nsites:   # all\n    -   url: herald.example\n        feeds: /a",
        r#"{"sites": [{"url": "herald.example", "feeds": ["/a"]}], "email": {"to": ["a@herald.example"]}}"#,
        "sites: [{url: herald.example, feeds: [/a]},]  # one\n",
    ] {
        let edited = with_site(text, entry, Path::new("n.yaml")).expect(text);
        let names: Vec<_> = parse(&edited).sites.into_iter().map(|site| site.name).collect();
        assert_eq!(names, ["herald.example", "post.example"]);
        let mut rest = edited.chars();
        assert!(text.replace(",]", "]").chars().all(|c| rest.any(|kept| kept == c)), "{edited}");
        assert_eq!(edited.contains("\r\n"), text.contains("\r\n"));
    }
    assert_eq!(with_site(SITE, "url: https://herald.example/en/\nfeeds: /rss", Path::new("n.yaml")), None);
}
