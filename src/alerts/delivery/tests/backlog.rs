//! Long outages: they show outside, and end without a flood.

use super::*;
use crate::alerts::letter::Episode;
use crate::core::{IncidentId, Level};

const SUMMARY: &str = "[herald] Summary · 2 problems came and went while alerts were held up";

impl Office {
    /// Mail and chat are both down.
    fn cut_off() -> Self {
        let mut office = Self::new();
        office.config.webhooks[0].format = HookFormat::Slack;
        office.smtp.script().answers = vec![("(greeting)", "421 busy")];
        office.hook.script().answers = vec![("", "503 Busy")];
        office
    }

    /// Posts notices ten minutes apart and tries each: `+1` opens incident 1, `=1` reminds and `-1`
    /// resolves it. Incident 9 is a warning.
    async fn tell(&mut self, notices: &str) -> Backlog {
        for notice in notices.split(' ') {
            self.now = self.now + Span::minutes(10);
            let event = [Event::Opened, Event::Reminder, Event::Resolved]["+=-".find(&notice[..1]).unwrap()];
            let episode = |id: i64| Episode {
                id: IncidentId(id),
                site: "herald".into(),
                kind: if id == 9 { Kind::Slow } else { Kind::ServerError },
                source: Some(format!("/{id}")),
                since: self.now - Span::minutes(5),
                resolved: (event == Event::Resolved).then_some(self.now),
                page: None,
            };
            let episodes: Vec<_> = notice[1..].bytes().map(|digit| episode((digit - b'0').into())).collect();
            let kinds = episodes.iter().map(|episode| episode.kind).collect();
            let hooks = Some(NeutralNotice {
                json: Some(notice.into()),
                chat: super::chat(notice),
                episodes,
                ..NeutralNotice::default()
            });
            self.post_letter(&Letter { event, kinds, hooks, ..letter(notice) });
            self.deliver(Attempt::All).await;
        }
        self.deliver(Attempt::All).await
    }

    /// The subjects of the mails that arrive in the end.
    async fn recover(&self) -> Vec<String> {
        self.smtp.script().answers.clear();
        self.hook.script().answers.clear();
        let backlog = self.deliver(Attempt::All).await;
        assert_eq!((backlog.undelivered, backlog.stalled_since), (0, None));
        self.smtp.mails().iter().map(|mail| mail.strip_suffix(": ann bob").unwrap().into()).collect()
    }

    fn chat_titles(&self) -> Vec<String> {
        self.chats().iter().map(|text| text.lines().next().unwrap().into()).collect()
    }
}

#[tokio::test]
async fn what_is_still_open_goes_as_it_is_and_the_rest_as_one_summary() {
    for (notices, arriving) in [
        ("+1 -1", &["+1", "-1"][..]),
        ("+1 -1 +3 +2 -2", &["+3", SUMMARY]),
        ("+1 =1 =1 =1 =1", &["+1", "=1"]),
        ("+13 -1 +2 -2", &["+13", SUMMARY]),
        ("-3 +1 -1 +2 -2", &["-3", SUMMARY]),
    ] {
        let mut office = Office::cut_off();
        office.tell(notices).await;
        assert_eq!(office.recover().await, arriving, "{notices}");
        assert_eq!(office.chat_titles(), arriving);
    }
}

#[tokio::test]
async fn a_summary_grows_and_the_outbox_does_not() {
    let mut office = Office::cut_off();
    assert_eq!(office.tell("+12 -1 +3 -3 +4 -4 +5 -5 -2 +6 -6").await.undelivered, 1);
    assert_eq!(office.recover().await, [SUMMARY.replace('2', "6")]);
    assert!(office.chats()[0].contains("herald · Server errors: /1, /2, /3 and 3 more (6 times between"));
}

#[tokio::test]
async fn a_program_gets_every_event_and_a_critical_chat_no_warning() {
    let mut office = Office::cut_off();
    office.config.webhooks[0].format = HookFormat::Json;
    office.tell("+1 -1 +2 -2").await;
    assert_eq!(office.recover().await, [SUMMARY]);
    assert_eq!(office.hook.bodies(), ["+1", "-1", "+2", "-2"]);

    let mut office = Office::cut_off();
    office.config.webhooks[0].level = Level::Critical;
    office.tell("+19 -1 +2 -2").await;
    assert_eq!(office.recover().await, ["+19", SUMMARY]);
    assert_eq!(office.chat_titles(), [SUMMARY]);
}

#[tokio::test]
async fn the_heartbeat_stops_while_notices_have_reached_nobody_for_an_hour() {
    let (mut office, outside) = (Office::cut_off(), Server::start(talk_http));
    office.config.heartbeat = format!("http://127.0.0.1:{}/", outside.port).parse().ok();
    office.config.webhooks[0].format = HookFormat::Json;
    let first = office.now + Span::minutes(10);
    for (notices, stalled, beats) in [("+1 -1 +2 -2 +3 -3", None, 1), ("+4", Some(first), 1)] {
        assert_eq!(office.tell(notices).await.stalled_since, stalled);
        heartbeat(&office.store, &office.config, office.now).await;
        assert_eq!(outside.bodies().len(), beats);
    }
    // One destination is enough, although the mail server's summary still waits.
    office.hook.script().answers.clear();
    assert_eq!(office.tell("-4").await.stalled_since, None);
    heartbeat(&office.store, &office.config, office.now).await;
    assert_eq!(outside.bodies().len(), 2);
}

#[tokio::test]
async fn neither_a_summary_nor_a_reminder_restarts_the_hour() {
    for notices in ["+1 -1 +2 -2 +3 -3 +4", "=1 =1 =1 =1 =1 =1 =1"] {
        let mut office = Office::cut_off();
        let first = office.now + Span::minutes(10);
        assert_eq!(office.tell(notices).await.stalled_since, Some(first));
    }
}

#[tokio::test]
async fn what_the_first_release_queued_is_delivered() {
    let mut office = Office::new();
    office.config.database = office.folder.path().join("released.db");
    std::fs::write(&office.config.database, include_bytes!("../../../../tests/fixtures/schema-4.db")).unwrap();
    // The fixture's letters wait for mail alone. This is how that release queued one for each format.
    let released = rusqlite::Connection::open(&office.config.database).unwrap();
    let mut hook = office.config.webhooks.remove(0);
    for (name, format) in [("Json", HookFormat::Json), ("Slack", HookFormat::Slack)] {
        hook.format = format;
        hook.url.set_path(name);
        let hash = xxhash_rust::xxh3::xxh3_64(format!("{name} {}", hook.url).as_bytes());
        let (letter, destination) = (office.config.webhooks.len() as i64 + 1, format!("webhook {hash} 127.0.0.1"));
        released.execute("INSERT INTO deliveries (letter, destination) VALUES (?, ?)", (letter, destination)).unwrap();
        office.config.webhooks.push(hook.clone());
    }
    drop(released);
    office.store = SharedStore::new(Store::open_and_upgrade(&office.config.database).unwrap());
    office.recipients(&["seo"]);
    office.now = office.now + Span::days(1);
    assert!(office.store.blocking(|store| store.backlog(office.now)).unwrap().stalled_since.is_some());

    let backlog = office.deliver(Attempt::All).await;
    assert_eq!((backlog.undelivered, backlog.stalled_since, backlog.troubles), (0, None, vec![]));
    let second = "[herald] Critical · Server errors: /sports (+ No fresh links)";
    assert_eq!(
        office.smtp.mails(),
        ["[herald] Critical · Crawlers shut out: /economy: seo".into(), format!("{second}: seo")]
    );
    let mut bodies = office.hook.bodies();
    bodies.sort();
    let [json, slack] = &bodies[..] else { panic!("{bodies:?}") };
    assert!(json.starts_with(r#"{"event":"opened","site":"herald","incidents":[{"kind":"blocked""#), "{json}");
    assert!(slack.contains(second) && slack.contains("/news/481079"), "{slack}");
}

#[tokio::test]
async fn an_incident_that_has_reopened_is_not_summed_up_as_over() {
    let mut office = Office::cut_off();
    office.tell("+1 -1 +2 -2 +1").await;
    assert_eq!(office.recover().await, [SUMMARY, "+1"]);
}
