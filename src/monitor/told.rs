//! The day on which trouble with the database was last told. It must outlive the process where
//! nothing can be written, so it is stored as the length of a file that is all hole.

use std::fs::File;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use chrono::NaiveDate;

use super::lock::Lock;

pub struct Told {
    day: Mutex<Option<NaiveDate>>,
    notes: Vec<File>,
}

impl Told {
    pub fn load(lock: Option<&Lock>, database: &Path) -> Self {
        let own = lock.and_then(|lock| lock.file().try_clone().ok());
        let notes: Vec<_> = own.into_iter().chain(spare_note(database, lock.is_none())).collect();
        Self { day: Mutex::new(notes.iter().filter_map(read).max()), notes }
    }

    pub fn day(&self) -> Option<NaiveDate> {
        *self.day.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn set(&self, day: Option<NaiveDate>) {
        *self.day.lock().unwrap_or_else(PoisonError::into_inner) = day;
        let length = day.map_or(0, |day| day.to_epoch_days().max(1).unsigned_abs());
        if let Err(error) = self.notes.iter().try_for_each(|note| note.set_len(length.into())) {
            tracing::warn!("cannot note that the mail about the database was sent: {error}");
        }
    }
}

/// An empty file holds no day.
fn read(note: &File) -> Option<NaiveDate> {
    let days = note.metadata().ok()?.len().try_into().ok().filter(|days| *days > 0)?;
    NaiveDate::from_epoch_days(days)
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
