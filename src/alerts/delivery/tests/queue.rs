//! Order, retries and refusals.

use std::time::Duration;

use mail_parser::MessageParser;

use super::*;
use crate::alerts::words;

#[tokio::test]
async fn mail_waits_on_disk_through_an_outage_and_keeps_its_order() {
    let mut office = Office::new();
    office.smtp.script().answers = vec![("(greeting)", "421 busy")];
    office.post("one");
    office.post("two");
    let backlog = office.deliver(Attempt::All).await;
    assert_eq!((backlog.undelivered, office.smtp.script().connections), (2, 1));
    assert_eq!(office.hook.bodies(), ["one", "two"]);
    let [(who, error)] = &backlog.troubles[..] else { panic!("{backlog:?}") };
    assert!(who == "ann@h.example, bob@h.example" && error.contains("421 busy"), "{backlog:?}");

    office.store = SharedStore::new(Store::open(&office.config.database).unwrap());
    office.smtp.script().answers.clear();
    let backlog = office.deliver(Attempt::All).await;
    assert_eq!(office.smtp.mails(), ["one: ann bob", "two: ann bob"]);
    assert_eq!((backlog.undelivered, backlog.troubles.len(), office.hook.bodies().len()), (0, 0, 2));
}

#[tokio::test]
async fn pauses_double_up_to_a_limit_and_survive_no_clock_jump() {
    let mut office = Office::new();
    office.smtp.script().answers = vec![("(greeting)", "421 busy")];
    office.post("one");
    office.deliver(Attempt::Due).await;
    for (tries, pause) in (1..).zip([5, 10, 20, 40, 80, 160, 320, 600, 600]) {
        for (step, expected) in [(pause - 1, tries), (1, tries + 1)] {
            office.now = office.now + Span::seconds(step);
            office.deliver(Attempt::Due).await;
            assert_eq!(office.smtp.script().connections, expected);
        }
    }
    office.smtp.script().answers.clear();
    office.now = office.now - Span::days(30);
    assert_eq!(office.deliver(Attempt::Due).await.undelivered, 0);
}

#[tokio::test]
async fn a_mail_whose_receipt_was_lost_is_repeated_with_the_same_id() {
    let mut office = Office::new();
    office.config.email.smtp.as_mut().unwrap().timeout = Span::seconds(2);
    office.smtp.script().answers = vec![("Subject:", "")];
    let id = office.post("one");
    assert!(office.deliver(Attempt::All).await.troubles[0].1.contains("message step: no answer within 2s"));
    office.smtp.script().answers = vec![("QUIT", "")];
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 0);
    assert_eq!(office.smtp.bodies().iter().filter(|mail| mail.contains(&id.0)).count(), 2);
}

#[tokio::test]
async fn a_silent_mail_server_delays_no_webhook_not_even_a_later_one() {
    let mut office = Office::new();
    office.config.email.smtp.as_mut().unwrap().timeout = Span::minutes(1);
    office.smtp.script().answers = vec![("(greeting)", "")];
    office.post("one");
    let meanwhile = async {
        for count in [1, 2] {
            while office.hook.bodies().len() < count {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
            office.post("two");
        }
    };
    tokio::select! {
        _ = office.deliver(Attempt::All) => panic!("the webhook waited for the mail server"),
        () = meanwhile => {}
    }
}

#[tokio::test]
async fn an_address_is_given_up_only_when_another_took_the_mail() {
    let mut office = Office::new();
    office.smtp.script().answers = vec![("RCPT", "550 relaying denied")];
    office.post("one");
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 1);

    office.smtp.script().answers = vec![("TO:<ann", "550 no such user")];
    office.post("two");
    let backlog = office.deliver(Attempt::All).await;
    assert_eq!((office.smtp.mails(), backlog.undelivered), (vec!["one: bob".into(), "two: bob".into()], 0));
    assert!(
        matches!(&backlog.troubles[..], [(who, error)] if who == "ann@h.example" && error.contains("no such user"))
    );

    office.recipients(&["bob"]);
    assert_eq!(office.deliver(Attempt::All).await.troubles, []);
}

#[tokio::test]
async fn a_recipient_who_is_put_off_catches_up_alone() {
    let office = Office::new();
    office.smtp.script().answers = vec![("TO:<ann", "451 greylisted")];
    office.post("one");
    office.post("two");
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 2);
    office.smtp.script().answers.clear();
    office.deliver(Attempt::All).await;
    assert_eq!(office.smtp.mails(), ["one: bob", "two: bob", "one: ann", "two: ann"]);
}

#[tokio::test]
async fn a_letter_that_is_turned_down_blocks_no_later_one() {
    let office = Office::new();
    office.smtp.script().answers = vec![("Subject: spam", "554 looks like spam")];
    office.hook.script().answers = vec![("spam", "413 Too Large")];
    office.post("spam");
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 1);
    office.post("two");
    let backlog = office.deliver(Attempt::All).await;
    assert_eq!((office.smtp.mails(), office.hook.bodies()), (vec!["two: ann bob".into()], vec!["two".into()]));
    assert!(
        backlog.undelivered == 0 && backlog.troubles.iter().filter(|(_, error)| error.contains("skipped")).count() == 2
    );
}

#[tokio::test]
async fn queued_letters_follow_the_present_config() {
    let mut office = Office::new();
    office.smtp.script().answers = vec![("TO:<ann", "451 later")];
    office.hook.script().answers = vec![("", "404 Not Found")];
    office.post("one");
    office.deliver(Attempt::All).await;
    for file in ["newsmon.db", "newsmon.db-wal"] {
        assert!(!String::from_utf8_lossy(&std::fs::read(office.folder.path().join(file)).unwrap()).contains("hunter2"));
    }

    office.recipients(&["bob", "cho"]);
    office.hook.script().answers.clear();
    office.config.webhooks[0].format = HookFormat::Slack;
    let backlog = office.deliver(Attempt::Due).await;
    assert_eq!(office.smtp.mails(), ["one: bob", "one: cho"]);
    assert_eq!(
        (office.chats(), backlog.undelivered, backlog.troubles),
        (vec!["one\n\n정치\n.\nend".into()], 0, vec![])
    );

    office.post("two");
    (office.config.email.smtp, office.config.webhooks) = (None, Vec::new());
    assert_eq!((office.deliver(Attempt::Due).await.undelivered, office.files().len()), (0, 1));
}

#[tokio::test]
async fn with_no_recipient_mail_is_a_file_whose_headers_no_headline_can_write() {
    let mut office = Office::new();
    office.recipients(&[]);
    let opening = MessageId("<1@h.example>".into());
    let addressing = Addressing { sites: &[], to: &[], in_reply_to: Some(&opening) };
    let hostile = letter("속보\r\nBcc: x@other.example =?utf-8?q?=0A?=");
    office.store.blocking(|store| post(store, &office.config, &hostile, addressing, office.now)).unwrap();
    std::fs::write(&office.config.email.folder, "in the way").unwrap();
    assert!(office.deliver(Attempt::All).await.troubles[0].1.contains("email.folder"));
    std::fs::remove_file(&office.config.email.folder).unwrap();
    office.deliver(Attempt::All).await;

    let [file] = &office.files()[..] else { panic!("one file") };
    let mail = MessageParser::default().parse(file).unwrap();
    assert!(file.is_ascii() && mail.bcc().is_none() && mail.subject().unwrap().starts_with("속보"));
    assert!(mail.subject().unwrap().ends_with("?q?=0A?="));
    assert_eq!(mail.body_text(0).unwrap().replace('\r', "").trim_end(), "정치\n.\nend");
    for (name, value) in [
        ("X-Newsmon-Event", "opened"),
        ("X-Newsmon-Kind", "stale, server-error"),
        ("In-Reply-To", "<1@h.example>"),
        ("References", "<1@h.example>"),
        ("Auto-Submitted", "auto-generated"),
        ("Date", "Tue, 03 Mar 2026 01:00:00 +0000"),
    ] {
        assert_eq!(mail.header_raw(name).unwrap().trim(), value);
    }
}

#[tokio::test]
async fn nothing_is_sent_that_could_not_be_recorded() {
    let mut office = Office::new();
    office.post("one");
    office.store = SharedStore::new(Store::open_read_only(&office.config.database).unwrap());
    assert!(
        deliver(&office.store, &office.config, &Default::default(), Attempt::All, words::summary, office.now)
            .await
            .is_err()
    );
    assert_eq!(office.smtp.script().connections, 0);

    let id = message_id(&office.config, office.now);
    send_directly(&office.config, &letter("disk full"), &id, office.now).await.unwrap();
    assert_eq!(office.smtp.mails(), ["disk full: ann bob"]);
    office.smtp.script().answers = vec![("MAIL", "530 login first")];
    let by_mail = Letter { hooks: None, ..letter("disk full") };
    let error = send_directly(&office.config, &by_mail, &id, office.now).await.unwrap_err();
    assert!(error.to_string().contains("sender step"), "{error}");
}

#[tokio::test]
async fn no_number_of_refused_letters_blocks_or_delays_a_new_one() {
    let office = Office::new();
    office.smtp.script().answers = vec![("Subject: spam", "554 looks like spam")];
    (0..15).for_each(|_| drop(office.post("spam")));
    assert_eq!(office.deliver(Attempt::All).await.undelivered, 15);
    office.smtp.script().connections = 0;
    office.deliver(Attempt::Due).await;
    assert_eq!(office.smtp.script().connections, 0);
    office.post("two");
    assert_eq!(office.deliver(Attempt::Due).await.undelivered, 0);
    assert_eq!(office.smtp.mails(), ["two: ann bob"]);
    assert_eq!(office.smtp.script().connections, 4, "only the first few are offered again");
}

#[tokio::test]
async fn refused_letters_all_go_once_the_filter_is_mended() {
    let office = Office::new();
    office.smtp.script().answers = vec![("Subject:", "554 blocked")];
    (0..6).for_each(|number| drop(office.post(&number.to_string())));
    office.deliver(Attempt::All).await;
    office.smtp.script().answers.clear();
    office.deliver(Attempt::All).await;
    assert_eq!(office.smtp.mails(), (0..6).map(|number| format!("{number}: ann bob")).collect::<Vec<_>>());
}

#[tokio::test]
async fn a_mail_that_cannot_be_finished_leaves_no_draft() {
    let mut office = Office::new();
    (office.config.email.smtp, office.config.webhooks) = (None, Vec::new());
    let id = message_id(&office.config, office.now);
    send_directly(&office.config, &letter("one"), &id, office.now).await.unwrap();
    let entries = || std::fs::read_dir(&office.config.email.folder).unwrap().map(|entry| entry.unwrap().path());
    let file = entries().next().unwrap();
    std::fs::remove_file(&file).and_then(|()| std::fs::create_dir(&file)).unwrap();
    assert!(send_directly(&office.config, &letter("one"), &id, office.now).await.is_err());
    assert_eq!(entries().collect::<Vec<_>>(), [file]);
}
