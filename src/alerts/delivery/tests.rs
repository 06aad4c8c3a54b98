mod backlog;
mod chat;
mod queue;
mod servers;
mod smtp;

use tempfile::TempDir;

use self::servers::{Server, talk_http, talk_smtp};
use super::*;
use crate::alerts::letter::{ChatMessage, Event, NeutralNotice};
use crate::alerts::store::outbox::Backlog;
use crate::alerts::words;
use crate::config::HookFormat;
use crate::core::{Kind, Level, Span};
use crate::store::SharedStore;

struct Office {
    folder: TempDir,
    store: SharedStore,
    config: Config,
    smtp: Server,
    hook: Server,
    now: Time,
}

impl Office {
    /// Mail goes to ann and bob.
    fn new() -> Self {
        let (folder, smtp, hook) = (TempDir::new().unwrap(), Server::start(talk_smtp), Server::start(talk_http));
        let text = format!(
            "email: {{to: [ann@h.example, bob@h.example], smtp: {{host: 127.0.0.1, port: {}, tls: none}}}}\n\
             webhooks: http://127.0.0.1:{}/hunter2\nsites: {{name: herald, url: h.example, feeds: /rss}}",
            smtp.port, hook.port
        );
        let mut config = Config::parse(&text, &folder.path().join("n.yaml")).unwrap();
        config.http.use_proxies = false;
        let store = SharedStore::new(Store::open(&config.database).unwrap());
        Self { folder, store, config, smtp, hook, now: "2026-03-03T01:00:00Z".parse().unwrap() }
    }

    fn recipients(&mut self, names: &[&str]) {
        self.config.email.to = names
            .iter()
            .map(|name| Recipient { address: format!("{name}@h.example"), level: Level::Warning })
            .collect();
        self.config.sites[0].to = self.config.email.to.clone();
    }

    fn post(&self, subject: &str) -> MessageId {
        self.post_letter(&letter(subject))
    }

    fn post_letter(&self, letter: &Letter) -> MessageId {
        let addressing = Addressing { sites: &["herald"], to: &self.config.sites[0].to, in_reply_to: None };
        self.store.blocking(|store| post(store, &self.config, letter, addressing, self.now)).unwrap()
    }

    async fn deliver(&self, attempt: Attempt) -> Backlog {
        deliver(&self.store, &self.config, &Default::default(), attempt, words::summary, self.now).await.unwrap();
        self.store.blocking(|store| store.backlog(self.now)).unwrap()
    }

    /// The `text` of each message that the webhook took.
    fn chats(&self) -> Vec<String> {
        let text =
            |body: &String| serde_json::from_str::<serde_json::Value>(body).unwrap()["text"].as_str().unwrap().into();
        self.hook.bodies().iter().map(text).collect()
    }

    fn files(&self) -> Vec<Vec<u8>> {
        let files = std::fs::read_dir(self.folder.path().join("mail")).unwrap();
        files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect()
    }
}

fn letter(subject: &str) -> Letter {
    Letter {
        event: Event::Opened,
        kinds: vec![Kind::Stale, Kind::ServerError],
        subject: subject.into(),
        text: "정치\n.\nend".into(),
        html: "<p>정치</p>".into(),
        hooks: Some(NeutralNotice { json: Some(subject.into()), chat: chat(subject), ..NeutralNotice::default() }),
    }
}

fn chat(title: &str) -> ChatMessage {
    ChatMessage { title: title.into(), text: "정치\n.\nend".into(), ..ChatMessage::default() }
}
