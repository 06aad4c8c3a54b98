//! `check-config`, completions, the manual page, and the settings that come from the environment.

use serde_json::json;

use crate::support::{Authority, FEED, Folder, Paper, Run, Watch};

#[test]
fn check_config_says_what_it_understood_and_shows_no_secret() {
    let folder = Folder::new();
    folder.write(
        "newsmon.yaml",
        "timezone: Asia/Seoul\nheartbeat: https://ping.example/hunter2\nwebhooks: https://chat.example/hunter2\n\
         email: {to: seo@herald.example, smtp: {host: mail.example, username: me, password_env: NO_SUCH_PASSWORD}}\n\
         sites: {url: 'https://me:hunter2@herald.example', categories: [/a, /b], headers: {X-Key: hunter2}, access_logs: x.log}",
    );
    let run = folder.run(&["--now", "2026-03-03T10:00:00+09:00", "check-config"]);
    assert!(!format!("{run:?}").contains("hunter2"));
    assert!(run.stderr.contains("NO_SUCH_PASSWORD") && run.stderr.contains("x.log is missing"), "{}", run.stderr);
    let said = run.ok();
    for fact in ["2 categories, 0 feeds", "every 2m", "seo@herald.example", "mail.example:587", "Mon 9 Mar 09:00"] {
        assert!(said.contains(fact), "{fact} in {said}");
    }
}

#[test]
fn a_missing_or_wrong_config_is_refused_with_the_next_step() {
    let folder = Folder::new();
    assert!(folder.run(&["check-config"]).refused().contains("newsmon init"));
    folder.write("other.yaml", "sites:\n  - url: herald.example\n    feed: /rss\n");
    let said = Run::of(folder.command(&["check-config"]).env("NEWSMON_CONFIG", "other.yaml")).refused();
    assert_eq!(said, "newsmon: other.yaml, line 3: unknown key `feed` in a site; did you mean `feeds`?\n");
}

#[test]
fn completions_and_the_manual_page_know_the_commands() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.run(&["completions", shell]).ok().contains("check-config"), "{shell}");
    }
    let page = folder.run(&["man"]).ok();
    for words in [".TH newsmon 1", "newsmon status", "\\-\\-since", "EXIT STATUS"] {
        assert!(page.contains(words), "{words}");
    }
}

#[test]
fn the_proxy_variables_are_obeyed() {
    let (watch, proxy) = (Watch::new(), Paper::new());
    let links = |no_proxy: &str| {
        let mut command = watch.command(&["links", &watch.paper.url(FEED)]);
        Run::of(command.env("http_proxy", proxy.origin.replace("127.0.0.1", "localhost")).env("NO_PROXY", no_proxy))
            .ok();
        (proxy.requests().len(), watch.paper.requests().len())
    };
    assert_eq!(links(""), (1, 0));
    assert_eq!(links("127.0.0.1"), (1, 1));
}

#[test]
fn plain_http_needs_no_certificate_authorities() {
    let watch = Watch::new();
    let mut command = watch.command(&["links", &watch.paper.url(FEED)]);
    let nowhere = watch.folder.path("nowhere");
    assert!(
        Run::of(command.env("SSL_CERT_FILE", &nowhere).env("SSL_CERT_DIR", &nowhere)).ok().contains("/news/481001")
    );
}

#[test]
fn a_bad_certificate_is_named_for_what_it_is() {
    let (watch, authority) = (Watch::new(), Authority::new());
    watch.folder.write("ca.pem", authority.pem());
    let links = |origin: String, trusted: &str| {
        let mut command = watch.command(&["links", &origin]);
        Run::of(command.env("SSL_CERT_FILE", trusted).env_remove("SSL_CERT_DIR"))
    };
    let serve = |by: &Authority, host, days| by.issue(host, days).serve(watch.paper.usual(FEED));
    assert!(links(serve(&authority, "127.0.0.1", 90), "ca.pem").ok().contains("/news/481001"));
    for (origin, trusted, words) in [
        (serve(&authority, "127.0.0.1", -2), "ca.pem", "expired on"),
        (serve(&authority, "other.example", 90), "ca.pem", "another host name"),
        (serve(&Authority::new(), "127.0.0.1", 90), "ca.pem", "not trusted"),
        (serve(&authority, "127.0.0.1", 90), "nowhere.pem", "ca-certificates"),
        (watch.paper.origin.replace("http", "https"), "ca.pem", "does not speak TLS"),
    ] {
        let said = links(origin, trusted).refused();
        assert!(said.contains(words), "{words} in {said}");
    }
}

#[test]
fn the_alert_for_a_bad_certificate_names_its_fault_in_the_readers_language() {
    let authority = Authority::new();
    for (host, days, language, words) in
        [("127.0.0.1", -2, "ko", "인증서가 만료됐습니다"), ("other.example", 90, "en", "is for another host name.")]
    {
        let mut watch = Watch::new();
        watch.folder.write("ca.pem", authority.pem());
        watch.config["language"] = json!(language);
        watch.site()["feeds"] = json!([authority.issue(host, days).serve(watch.paper.usual(FEED)) + FEED]);
        for _ in 0..3 {
            watch.paper.advance(5);
            Run::of(watch.command(&["poll"]).env("SSL_CERT_FILE", "ca.pem")).ok();
        }
        let [mail] = &watch.mails()[..] else { panic!("{:?}", watch.events()) };
        assert_eq!(mail.kinds(), ["unreachable"]);
        assert!(mail.text.contains(words), "{}", mail.text);
    }
}

#[test]
fn a_certificate_that_ends_soon_is_noticed() {
    let (mut watch, authority) = (Watch::live(), Authority::new());
    watch.folder.write("ca.pem", authority.pem());
    let feeds = [5, 90].map(|days| authority.issue("127.0.0.1", days).serve(watch.paper.usual(FEED)) + FEED);
    watch.site()["feeds"] = json!(feeds);
    Run::of(watch.command(&["poll"]).env("SSL_CERT_FILE", "ca.pem")).ok();
    let [mail] = &watch.mails()[..] else { panic!("{:?}", watch.events()) };
    assert_eq!(mail.kinds(), ["certificate"]);
}
