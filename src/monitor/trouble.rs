//! Saying by mail that polls cannot be recorded. The outbox is in the database, so these mails go
//! without it.

use std::path::Path;

use super::lock::Lock;
use super::told::Told;
use crate::alerts::delivery;
use crate::alerts::letter::Event;
use crate::alerts::words::plain_letter;
use crate::config::Config;
use crate::core::{Time, plain};
use crate::document::words::t;
use crate::store::displaced::Displacement;

pub struct OwnTrouble(Told);

impl OwnTrouble {
    pub fn new(lock: Option<&Lock>, database: &Path) -> Self {
        Self(Told::load(lock, database))
    }

    /// At most once a day, also across restarts.
    pub async fn tell(&self, config: &Config, error: &anyhow::Error, now: Time) {
        let (today, told) = (now.utc().date_naive(), self.0.day());
        if told == Some(today) {
            return;
        }
        let event = if told.is_none() { Event::Opened } else { Event::Reminder };
        let paragraphs =
            [t!(config.language, "trouble-opened"), format!("{error:#}"), t!(config.language, "trouble-next")];
        if send(config, event, &t!(config.language, "trouble-subject"), &paragraphs, now).await {
            self.0.set(Some(today));
        }
    }

    pub async fn tell_recovery(&self, config: &Config, now: Time) {
        if self.0.day().is_none() {
            return;
        }
        let paragraphs = [t!(config.language, "trouble-resolved")];
        if send(config, Event::Resolved, &t!(config.language, "trouble-resolved-subject"), &paragraphs, now).await {
            self.0.set(None);
        }
    }
}

pub async fn tell_displacement(config: &Config, displacement: &Displacement, now: Time) {
    let (language, path) = (config.language, config.database.display().to_string());
    let what = match displacement {
        Displacement::Deleted => t!(language, "displaced-deleted", path = path),
        Displacement::Replaced { saved } => {
            t!(language, "displaced-replaced", path = path, saved = saved.display().to_string())
        }
    };
    tracing::error!("{}", plain::clean(&what));
    send(config, Event::Opened, &t!(language, "displaced-subject"), &[what, t!(language, "displaced-next")], now).await;
}

/// Whether it went.
async fn send(config: &Config, event: Event, subject: &str, paragraphs: &[String], now: Time) -> bool {
    let letter = plain_letter(event, subject, paragraphs, config.language);
    let id = delivery::message_id(config, now);
    let sent = delivery::send_directly(config, &letter, &id, now).await;
    sent.inspect_err(|error| tracing::warn!("cannot send the mail about the database: {error:#}")).is_ok()
}
