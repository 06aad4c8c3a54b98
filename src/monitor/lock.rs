//! One poller per database.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::files;

/// Held until the process ends, however it ends.
pub struct Lock(File);

#[derive(Debug, thiserror::Error)]
#[error("another `newsmon run` or `newsmon poll` is using {}. Stop it first, or use `newsmon status` to see what it found", .0.display())]
pub struct Taken(PathBuf);

impl Lock {
    pub fn take(database: &Path) -> Result<Self> {
        // Two names for one database must lead to one lock.
        let path = files::beside(&database.canonicalize().unwrap_or_else(|_| database.into()), ".lock");
        let open = || files::create_if_absent(&path).and_then(|()| File::options().write(true).open(&path));
        let advice = || {
            format!(
                "cannot write beside the database {}; check its folder's permissions and free space",
                database.display()
            )
        };
        // Someone with read access alone must learn that the daemon runs, not that it is in trouble.
        let (file, refusal) = match open() {
            Ok(file) => (Some(file), None),
            Err(refusal) => (File::open(&path).ok(), Some(refusal)),
        };
        match (file.as_ref().map(File::try_lock), refusal) {
            (Some(Err(TryLockError::WouldBlock)), _) => Err(Taken(database.into()).into()),
            (Some(Err(TryLockError::Error(error))), _) | (_, Some(error)) => Err(error).with_context(advice),
            _ => file.map(Self).with_context(advice),
        }
    }

    pub fn file(&self) -> &File {
        &self.0
    }
}
