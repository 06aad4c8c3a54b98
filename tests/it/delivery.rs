//! Notices on their way out: a real mail server, webhooks and the folder.

mod alerts;

use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Authority, Daemon, Paper, Reply, Run, Watch, free_port, wait_for};

const PASSWORD: &str = "correct horse 말";

/// Starts aiosmtpd with a certificate from a private authority, and sets up the config to use it.
fn mail_server(watch: &mut Watch, tls: &str) -> Daemon {
    let (folder, authority) = (&watch.folder, Authority::new());
    let identity = authority.issue("127.0.0.1", 90);
    folder.write("ca.pem", authority.pem());
    folder.write("server.pem", identity.certificate.pem());
    folder.write("server.key", identity.key.serialize_pem());
    folder.write("password", format!("{PASSWORD}\r\n"));
    // Debian's package is for the system's Python, which need not be the first on the path.
    let has_aiosmtpd = |python: &&str| {
        Command::new(python).args(["-c", "import aiosmtpd"]).output().is_ok_and(|done| done.status.success())
    };
    let python = ["/usr/bin/python3", "python3"].into_iter().find(has_aiosmtpd).expect("aiosmtpd is installed");
    let script = include_str!("delivery/mail_server.py");
    let server = folder.spawn(Command::new(python).args(["-c", script, tls, PASSWORD]).current_dir(folder.path("")));
    wait_for("the mail server", || folder.path("port").exists());
    watch.config["email"]["smtp"] = json!({
        "host": "127.0.0.1", "port": folder.read("port"), "tls": tls,
        "username": "newsmon", "password_file": "password", "ca_file": "ca.pem",
    });
    server
}

fn break_a_page(watch: &Watch) {
    watch.poll();
    watch.paper.set("/sports", Reply::status(500));
    watch.polls(3);
}

#[test]
#[ignore = "needs aiosmtpd"]
fn an_alert_and_its_recovery_go_through_starttls_and_a_login() {
    let mut watch = Watch::new();
    let _server = mail_server(&mut watch, "starttls");
    break_a_page(&watch);
    watch.paper.mend("/sports");
    watch.polls(2);
    let [opened, resolved] = &watch.folder.mails_in("inbox")[..] else { panic!("two mails") };
    assert_eq!((opened.event(), opened.kinds(), resolved.event()), ("opened", vec!["server-error"], "resolved"));
    assert!(opened.text.contains(&watch.paper.url("/sports")) && opened.html.contains("/sports"));
    assert_eq!(resolved.header("In-Reply-To"), opened.header("Message-ID"));
    assert!(watch.mails().is_empty());
}

#[test]
#[ignore = "needs aiosmtpd"]
fn implicit_tls_works_with_the_systems_authorities_and_a_password_from_the_environment() {
    let mut watch = Watch::new();
    let _server = mail_server(&mut watch, "implicit");
    let smtp = &mut watch.config["email"]["smtp"];
    (smtp["ca_file"], smtp["password_file"], smtp["password_env"]) = (Value::Null, Value::Null, json!("TEST_PASSWORD"));
    assert!(watch.run(&["test-email"]).refused().contains("TEST_PASSWORD"));
    let said =
        Run::of(watch.command(&["test-email"]).env("TEST_PASSWORD", PASSWORD).env("SSL_CERT_FILE", "ca.pem")).ok();
    assert!(said.contains("seo@herald.example"), "{said}");
    assert_eq!(watch.folder.mails_in("inbox")[0].event(), "test");
}

#[test]
#[ignore = "needs aiosmtpd"]
fn a_wrong_password_or_an_untrusted_certificate_is_named_and_keeps_the_mail_queued() {
    for (file, wrong, words) in [
        ("password", "hunter2".into(), "login step: the server said \"535"),
        ("ca.pem", Authority::new().pem(), "TLS step: the certificate is not trusted"),
    ] {
        let mut watch = Watch::new();
        let _server = mail_server(&mut watch, "starttls");
        let right = watch.folder.read(file);
        watch.folder.write(file, wrong);
        break_a_page(&watch);
        let status = watch.run(&["status"]).stdout.split_whitespace().collect::<Vec<_>>().join(" ");
        for said in [watch.run(&["test-email"]).refused(), watch.run(&["poll"]).stderr, status] {
            assert!(said.contains(words) && !said.contains("hunter2"), "{said}");
        }
        assert_eq!((watch.status()["undelivered"].as_u64(), watch.folder.mails_in("inbox").len()), (Some(1), 0));

        watch.folder.write(file, right);
        watch.polls(1);
        assert_eq!((watch.status()["undelivered"].as_u64(), watch.folder.mails_in("inbox").len()), (Some(0), 1));
    }
}

#[test]
#[ignore = "needs aiosmtpd"]
fn a_server_that_wants_more_than_the_config_gives_says_so() {
    let mut watch = Watch::new();
    let _server = mail_server(&mut watch, "starttls");
    let right = watch.config["email"]["smtp"].clone();
    for (change, words) in [
        (json!({"tls": "implicit"}), "does not speak TLS on this port"),
        (json!({"tls": "none"}), "login step: the server offers no password login"),
        (json!({"username": null, "password_file": null}), "sender step: the server said \"530"),
        (json!({"ca_file": "password"}), "holds no certificate"),
    ] {
        watch.config["email"]["smtp"] = right.clone();
        watch.config["email"]["smtp"].as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let said = watch.run(&["test-email"]).refused();
        assert!(said.contains(words), "{words} in {said}");
    }
}

#[test]
fn test_email_names_a_closed_port_and_a_silent_server() {
    let mut watch = Watch::new();
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    for (port, words) in
        [(free_port(), "connection refused"), (silent.local_addr().unwrap().port(), "no answer within 1s")]
    {
        watch.config["email"]["smtp"] = json!({"host": "127.0.0.1", "port": port, "tls": "none", "timeout": "1s"});
        let said = watch.run(&["test-email"]).refused();
        assert!(said.contains(&format!("connection step: {words}")), "{said}");
    }
}

#[test]
fn with_no_email_section_mail_is_written_to_the_folder() {
    let mut watch = Watch::new();
    watch.config["email"] = Value::Null;
    assert!(watch.run(&["test-email"]).ok().contains("No mail was sent"));
    break_a_page(&watch);
    assert_eq!(watch.events(), ["test", "opened"]);
}

#[test]
fn each_webhook_has_its_own_retries_and_its_url_is_never_shown() {
    let (mut watch, receiver) = (Watch::new(), Paper::new());
    receiver.set("*", Reply::status(503));
    receiver.set("/json/hunter2", Reply::status(204));
    watch.config["heartbeat"] = json!(receiver.url("/ping/hunter2"));
    watch.config["webhooks"] = json!(
        ["json", "slack"].map(|format| json!({"url": receiver.url(&format!("/{format}/hunter2")), "format": format}))
    );
    break_a_page(&watch);
    let shown = format!("{:?}", [&["poll"][..], &["status"], &["status", "--json"]].map(|args| watch.run(args)));
    assert!(
        shown.contains("webhook 127.0.0.1") && shown.contains("heartbeat") && !shown.contains("hunter2"),
        "{shown}"
    );

    receiver.set("*", Reply::status(200));
    watch.polls(2);
    let bodies = |path| {
        receiver.requests_for(path).iter().map(|seen| serde_json::from_str(&seen.body).unwrap()).collect::<Vec<Value>>()
    };
    let (plain, slack) = (bodies("/json/hunter2"), bodies("/slack/hunter2"));
    assert_eq!((plain.len(), slack.len(), watch.mails().len()), (1, 3, 1));
    assert_eq!((&plain[0]["event"], &plain[0]["incidents"][0]["kind"]), (&json!("opened"), &json!("server-error")));
    assert!(slack[2]["text"].is_string() && watch.status()["undelivered"] == 0);
}
