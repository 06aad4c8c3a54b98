//! One poller per database.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// Held until the process ends, however it ends.
pub struct Lock(File);

#[derive(Debug, thiserror::Error)]
#[error("another `newsmon run` or `newsmon poll` is using {}. Stop it first, or use `newsmon status` to see what it found", .0.display())]
pub struct Taken(PathBuf);

impl Lock {
    pub fn take(database: &Path) -> Result<Self> {
        // Two names for one database must lead to one lock.
        let mut path = database.canonicalize().unwrap_or_else(|_| database.into()).into_os_string();
        path.push(".lock");
        let open = || {
            std::fs::create_dir_all(database.parent().unwrap_or(Path::new(".")))?;
            File::options().write(true).create(true).truncate(false).open(&path)
        };
        let advice = || {
            format!(
                "cannot write beside the database {}; check its folder's permissions and free space",
                database.display()
            )
        };
        let file = open().with_context(advice)?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => Err(Taken(database.into()).into()),
            Err(TryLockError::Error(error)) => Err(error).with_context(advice),
        }
    }

    /// One number that outlives the process. It is kept as the file's length, which can be set even
    /// on a full disk, since the file is all hole.
    pub fn note(&self) -> u64 {
        self.0.metadata().map_or(0, |metadata| metadata.len())
    }

    pub fn set_note(&self, note: u64) {
        if let Err(error) = self.0.set_len(note) {
            tracing::warn!("cannot write to the database's lock file: {error}");
        }
    }
}
