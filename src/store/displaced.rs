//! A database that is deleted or replaced while it is open. SQLite would go on writing to a file
//! that nobody can reach. A file that is copied over it cannot be told from a `VACUUM`, and is not looked for.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use anyhow::Result;

use super::{SharedStore, Store};
use crate::core::Time;
use crate::files;

/// The files that were opened.
pub struct OpenFiles {
    path: PathBuf,
    main: Option<FileId>,
    log: Option<FileId>,
}

#[derive(Clone, Copy, PartialEq)]
struct FileId {
    device: u64,
    inode: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Displacement {
    /// The database, or its write-ahead log, is gone. What is open goes back in its place.
    Deleted,
    /// Another file has its name. What is open is saved under this one.
    Replaced { saved: PathBuf },
}

fn look_up(path: &Path) -> std::io::Result<Option<FileId>> {
    match path.metadata() {
        Ok(file) => Ok(Some(FileId { device: file.dev(), inode: file.ino() })),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

impl OpenFiles {
    pub fn of(database: &Path) -> Self {
        let path = database.canonicalize().unwrap_or_else(|_| database.into());
        let main = look_up(&path).ok().flatten();
        let log = look_up(&files::beside(&path, "-wal")).ok().flatten();
        Self { path, main, log }
    }

    /// A folder that cannot be read for a moment shows nothing.
    pub fn check(&self, now: Time) -> Option<Displacement> {
        let Some(main) = look_up(&self.path).ok()? else { return Some(Displacement::Deleted) };
        let log = look_up(&files::beside(&self.path, "-wal")).ok()?;
        if Some(main) != self.main {
            let saved = files::beside(&self.path, &format!(".replaced-{}", now.utc().format("%Y%m%dT%H%M%SZ")));
            return Some(Displacement::Replaced { saved });
        }
        (log != self.log).then_some(Displacement::Deleted)
    }

    /// Saves what can be saved, and has `store` open whatever then has the database's name.
    pub fn recover(&self, store: &SharedStore, displacement: &Displacement) -> Result<()> {
        let mut store = store.store.lock().unwrap_or_else(PoisonError::into_inner);
        let name = match displacement {
            Displacement::Deleted => &self.path,
            Displacement::Replaced { saved } => saved,
        };
        files::create_folder(files::parent(name))?;
        let draft = files::beside(name, ".part");
        let _ = fs::remove_file(&draft);
        let draft = tempfile::TempPath::try_from_path(draft)?;
        files::create_if_absent(&draft)?;
        store.copy_to(&draft)?;
        fs::File::open(&draft)?.sync_all()?;
        *store = Store::in_memory()?;
        // The copy has all that the old log held, whose pages would be laid over the new file.
        let log = files::beside(&self.path, "-wal");
        if look_up(&log)?.is_none_or(|id| Some(id) == self.log) || *displacement == Displacement::Deleted {
            let _ = (fs::remove_file(log), fs::remove_file(files::beside(&self.path, "-shm")));
        }
        draft.persist(name)?;
        *store = Store::open_and_upgrade(&self.path)?;
        Ok(())
    }
}
