//! Saying by mail that polls cannot be recorded. The outbox is in the database, so these mails go
//! without it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::lock::Lock;
use crate::config::Config;
use crate::model::Time;
use crate::model::letter::Event;
use crate::notify;
use crate::report::alert::plain_letter;
use crate::report::words::t;

pub struct Trouble {
    lock: Option<Arc<Lock>>,
    /// The day on which the present trouble was last told, or 0.
    told: AtomicU64,
}

impl Trouble {
    pub fn new(lock: Option<Arc<Lock>>) -> Self {
        Self { told: AtomicU64::new(lock.as_ref().map_or(0, |lock| lock.note())), lock }
    }

    /// At most once a day, also across restarts.
    pub async fn tell(&self, config: &Config, error: &anyhow::Error, now: Time) {
        let (today, told) = ((now.unix() / 86_400).max(1).unsigned_abs(), self.told.load(Ordering::Relaxed));
        if told != today {
            let event = if told == 0 { Event::Opened } else { Event::Reminder };
            let paragraphs =
                [t!(config.language, "trouble-opened"), format!("{error:#}"), t!(config.language, "trouble-next")];
            self.send(config, event, &t!(config.language, "trouble-subject"), &paragraphs, today, now).await;
        }
    }

    pub async fn tell_recovery(&self, config: &Config, now: Time) {
        if self.told.load(Ordering::Relaxed) != 0 {
            let paragraphs = [t!(config.language, "trouble-resolved")];
            self.send(config, Event::Resolved, &t!(config.language, "trouble-resolved-subject"), &paragraphs, 0, now)
                .await;
        }
    }

    async fn send(&self, config: &Config, event: Event, subject: &str, paragraphs: &[String], told: u64, now: Time) {
        let letter = plain_letter(event, subject, paragraphs, config.language);
        let id = notify::message_id(config, now);
        match notify::send_directly(config, &letter, &id, now).await {
            Ok(()) => {
                self.told.store(told, Ordering::Relaxed);
                self.lock.iter().for_each(|lock| lock.set_note(told));
            }
            Err(error) => tracing::warn!("cannot send the mail about the database: {error:#}"),
        }
    }
}
