//! Saying by mail that polls cannot be recorded. The outbox is in the database, so these mails go
//! without it.

use std::fs::File;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use super::lock::Lock;
use crate::config::Config;
use crate::model::Time;
use crate::model::letter::Event;
use crate::notify;
use crate::report::alert::plain_letter;
use crate::report::words::t;

pub struct Trouble {
    /// The day on which the present trouble was last told, or 0.
    told: AtomicU64,
    /// Files whose length is that number, so that it outlives the process. A length can be set even
    /// on a full disk, since the file is all hole.
    notes: Vec<File>,
}

/// Stands in for the lock file while the database's folder cannot be written.
fn spare_note(database: &Path, create: bool) -> Option<File> {
    let user = rustix::process::geteuid().as_raw();
    let name = xxhash_rust::xxh3::xxh3_64(database.as_os_str().as_encoded_bytes());
    let path = std::env::temp_dir().join(format!("newsmon-{user}-{name:016x}.told"));
    let flags = (rustix::fs::OFlags::NOFOLLOW | rustix::fs::OFlags::NONBLOCK).bits().cast_signed();
    let file =
        File::options().write(true).create(create).truncate(false).mode(0o600).custom_flags(flags).open(path).ok()?;
    // Others can write to that folder too.
    file.metadata().is_ok_and(|it| it.is_file() && it.uid() == user && it.nlink() == 1).then_some(file)
}

impl Trouble {
    pub fn new(lock: Option<&Lock>, database: &Path) -> Self {
        let own = lock.and_then(|lock| lock.file().try_clone().ok());
        let notes: Vec<_> = own.into_iter().chain(spare_note(database, lock.is_none())).collect();
        let told = notes.iter().filter_map(|note| Some(note.metadata().ok()?.len())).max();
        Self { told: AtomicU64::new(told.unwrap_or(0)), notes }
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
                if let Err(error) = self.notes.iter().try_for_each(|note| note.set_len(told)) {
                    tracing::warn!("cannot note that the mail about the database was sent: {error}");
                }
            }
            Err(error) => tracing::warn!("cannot send the mail about the database: {error:#}"),
        }
    }
}
