//! What strict servers and Microsoft 365 ask for.

use base64::Engine;
use mail_parser::MessageParser;

use super::servers;
use super::*;
use crate::alerts::delivery::smtp;
use crate::config::{OAuth, Secret, Smtp, SmtpLogin};

const TOKEN: &str = "200 OK\r\n\r\n{\"access_token\": \"a-token\", \"expires_in\": 3599}";

impl Office {
    fn server(&mut self) -> &mut Smtp {
        self.config.email.smtp.as_mut().unwrap()
    }

    /// The webhook's stand-in issues the tokens.
    fn with_login(by_token: bool) -> Self {
        let mut office = Self::new();
        let (token_url, file) = (office.config.webhooks.remove(0).url, office.folder.path().join("secret"));
        std::fs::write(&file, "\u{feff}s3cr&t~\r\n").unwrap();
        let oauth = by_token.then(|| OAuth { token_url, client_id: "monitor".into(), scope: "mail".into() });
        office.server().login = Some(SmtpLogin { username: "bot@h.example".into(), secret: Secret::File(file), oauth });
        office.hook.script().answers = vec![("", TOKEN)];
        office.smtp.script().answers = vec![("EHLO", "250-ok\r\n250 AUTH PLAIN XOAUTH2"), ("AUTH", "235 ok")];
        office.post("one");
        office
    }

    async fn trouble(&self) -> String {
        let backlog = self.deliver(Attempt::All).await;
        assert_eq!(backlog.undelivered, 1);
        backlog.troubles[0].1.clone()
    }
}

#[tokio::test]
async fn a_token_from_client_credentials_logs_in() {
    let office = Office::with_login(true);
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 0);
    assert_eq!(
        office.hook.bodies(),
        ["grant_type=client_credentials&client_id=monitor&client_secret=s3cr%26t%7E&scope=mail"]
    );
    let login = base64::prelude::BASE64_STANDARD.encode("user=bot@h.example\x01auth=Bearer a-token\x01\x01");
    assert_eq!(office.smtp.script().heard[1], format!("AUTH XOAUTH2 {login}"));
}

#[tokio::test]
async fn a_refused_client_secret_gives_the_issuers_reason_without_the_secret() {
    let office = Office::with_login(true);
    let answer = "401 No\r\n\r\n{\"error_description\": \"AADSTS7000222: s3cr&t~ has expired.\\r\\nTrace ID: 1\"}";
    office.hook.script().answers = vec![("", answer)];
    let said = office.trouble().await;
    assert!(said.contains("OAuth token step: 127.0.0.1 answered 401 \"AADSTS7000222: … has expired.\";"), "{said}");
    assert_eq!(office.smtp.script().connections, 0);
}

#[tokio::test]
async fn a_mail_server_that_repeats_the_login_as_it_was_sent_is_not_quoted() {
    let office = Office::with_login(false);
    office.smtp.script().answers.insert(0, ("AUTH", "535 bot@h.example sent AGJvdEBoLmV4YW1wbGUAczNjciZ0fg=="));
    let said = office.trouble().await;
    assert_eq!(office.smtp.script().heard[1], "AUTH PLAIN AGJvdEBoLmV4YW1wbGUAczNjciZ0fg==");
    assert!(said.contains("\"535 bot@h.example sent …\""), "{said}");
}

#[tokio::test]
async fn microsofts_refusals_get_advice_that_can_work() {
    for (by_token, cue, answer, advice) in [
        (false, "AUTH", "535 5.7.139 Authentication unsuccessful", "`email.smtp.oauth`, or send through a relay"),
        (false, "AUTH", "550 5.7.30 Basic authentication is not supported", "`email.smtp.oauth`"),
        (false, "RCPT", "550 5.7.30 Basic authentication is not supported", "`email.smtp.oauth`"),
        (false, "Subject:", "550 5.7.30 Basic authentication is not supported", "`email.smtp.oauth`"),
        (false, "EHLO", "250-ok\r\n250 AUTH XOAUTH2", "`email.smtp.oauth`"),
        (true, "AUTH", "535 5.7.139 SmtpClientAuthentication is disabled", "turn on Authenticated SMTP"),
        (true, "AUTH", "535 5.7.3 a-token is no good", "SMTP.SendAsApp"),
        (true, "AUTH", "334 e30=", "refused the token"),
        (true, "EHLO", "250-ok\r\n250 AUTH PLAIN", "in place of `oauth`"),
    ] {
        let office = Office::with_login(by_token);
        office.smtp.script().answers.insert(0, (cue, answer));
        let said = office.trouble().await;
        assert!(said.contains(advice) && !said.contains("app password") && !said.contains("a-token"), "{said}");
    }
}

#[tokio::test]
async fn the_greeting_is_a_full_name_or_an_address_literal() {
    let mut office = Office::new();
    for name in [None, Some("monitor.h.example"), Some("[2001:db8::1]")] {
        office.server().hello_name = name.map(|name| url::Host::parse(name).unwrap());
        office.post("one");
        office.deliver(Attempt::All).await;
    }
    let heard = office.smtp.script().heard.clone();
    let names: Vec<_> = heard.iter().filter_map(|line| line.strip_prefix("EHLO ")).collect();
    assert!(names[0] == "[127.0.0.1]" || smtp::is_full_name(names[0]), "{names:?}");
    assert_eq!(names[1..], ["monitor.h.example", "[IPv6:2001:db8::1]"]);
    let names = ["vm", "localhost.localdomain", "my_pc.example.com", "VM.herald.co.kr"];
    assert_eq!(names.map(smtp::is_full_name), [false, false, false, true]);
}

#[tokio::test]
async fn long_headers_are_folded() {
    let mut office = Office::new();
    let names: Vec<_> = (0..80).map(|number| format!("recipient-{number}")).collect();
    office.recipients(&names.iter().map(String::as_str).collect::<Vec<_>>());
    office.post(&"속보".repeat(100));
    office.deliver(Attempt::All).await;
    let mail = &office.smtp.bodies()[0];
    assert!(mail.lines().all(|line| line.len() <= 100), "{mail}");
    assert_eq!(MessageParser::default().parse(mail).unwrap().to().unwrap().iter().count(), 80);
}

#[tokio::test]
async fn an_unreadable_reply_to_the_message_is_no_refusal_but_no_reply_is_no_receipt() {
    for (reply, copies) in [("250", 1), ("250 접수했습니다", 1), ("OK", 1), (servers::HANG_UP, 3)] {
        let office = Office::new();
        office.smtp.script().answers = vec![("Subject:", reply)];
        office.post("one");
        for _ in 0..3 {
            office.deliver(Attempt::All).await;
        }
        assert_eq!(office.smtp.bodies().len(), copies, "{reply}");
    }
}
