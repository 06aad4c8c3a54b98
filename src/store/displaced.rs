//! A database that is deleted or replaced while it is open. SQLite would go on writing to a file
//! that nobody can reach.

use std::fs;
use std::io::ErrorKind;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::PoisonError;

use anyhow::Result;

use super::{SharedStore, Store};
use crate::files;
use crate::model::Time;

/// The files that were opened.
pub struct OpenFiles {
    path: PathBuf,
    main: Option<FileId>,
    log: Option<FileId>,
    length: u64,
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
    /// Another file was copied over it, so nothing is left to save.
    Overwritten,
}

fn look_up(path: &Path) -> std::io::Result<Option<(FileId, u64)>> {
    match path.metadata() {
        Ok(file) => Ok(Some((FileId { device: file.dev(), inode: file.ino() }, file.len()))),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
    }
}

impl OpenFiles {
    pub fn of(database: &Path) -> Self {
        let path = database.canonicalize().unwrap_or_else(|_| database.into());
        let (main, length) = look_up(&path).ok().flatten().unzip();
        let log = look_up(&files::beside(&path, "-wal")).ok().flatten().map(|(id, _)| id);
        Self { path, main, log, length: length.unwrap_or(0) }
    }

    /// A folder that cannot be read for a moment shows nothing.
    pub fn check(&mut self, now: Time) -> Option<Displacement> {
        let Some((main, length)) = look_up(&self.path).ok()? else { return Some(Displacement::Deleted) };
        let log = look_up(&files::beside(&self.path, "-wal")).ok()?.map(|(id, _)| id);
        if Some(main) != self.main {
            let saved = files::beside(&self.path, &format!(".replaced-{}", now.utc().format("%Y%m%dT%H%M%SZ")));
            return Some(Displacement::Replaced { saved });
        }
        // Our own writes never shorten it, and a backup is compact.
        if length < std::mem::replace(&mut self.length, length) {
            return Some(Displacement::Overwritten);
        }
        (log != self.log).then_some(Displacement::Deleted)
    }

    /// Saves what can be saved, and has `store` open whatever then has the database's name.
    pub fn recover(&self, store: &SharedStore, displacement: &Displacement) -> Result<()> {
        let mut store = store.store.lock().unwrap_or_else(PoisonError::into_inner);
        let save_as = match displacement {
            Displacement::Deleted => Some(&self.path),
            Displacement::Replaced { saved } => Some(saved),
            Displacement::Overwritten => None,
        };
        let mut copy = None;
        if let Some(name) = save_as {
            files::create_folder(files::parent(name))?;
            let draft = files::beside(name, ".part");
            let _ = fs::remove_file(&draft);
            let draft = tempfile::TempPath::try_from_path(draft)?;
            files::create_if_absent(&draft)?;
            store.copy_to(&draft)?;
            fs::File::open(&draft)?.sync_all()?;
            copy = Some((draft, name));
        }
        *store = Store::in_memory()?;
        // The old log's pages would be laid over the new file.
        let log = files::beside(&self.path, "-wal");
        if look_up(&log)?.is_none_or(|(id, _)| Some(id) == self.log) || *displacement == Displacement::Deleted {
            let _ = (fs::remove_file(log), fs::remove_file(files::beside(&self.path, "-shm")));
        }
        if let Some((draft, name)) = copy {
            draft.persist(name)?;
        }
        *store = Store::open(&self.path)?;
        Ok(())
    }
}
