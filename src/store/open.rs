//! Opening, migrating and copying the database.

#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use rusqlite::backup::Backup;
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};

use super::Store;
use super::migrations::MIGRATIONS;
use crate::files;

/// "NMON", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x4e4d_4f4e;
const READ_ONLY: OpenFlags = OpenFlags::SQLITE_OPEN_READ_ONLY.union(OpenFlags::SQLITE_OPEN_NO_MUTEX);
const LOCK_WAIT: Duration = Duration::from_secs(15);

impl Store {
    /// Opens the database for writing, and creates or upgrades it. For the process that holds its lock.
    pub fn open_and_upgrade(path: &Path) -> Result<Self> {
        Self::open_for_writing(path, true)
    }

    /// Opens it for writing beside the daemon. That may be of an earlier release, which an upgrade would lock out.
    pub fn open(path: &Path) -> Result<Self> {
        Self::open_for_writing(path, false)
    }

    fn open_for_writing(path: &Path, may_upgrade: bool) -> Result<Self> {
        let open = || {
            // SQLite gives its other files the owner of this one.
            files::create_if_absent(path).context("it cannot be made; check its folder's permissions")?;
            let store = Self::connect(path, OpenFlags::default())?;
            let version = store.version()?;
            ensure!(
                may_upgrade || version == 0 || version == MIGRATIONS.len(),
                "an earlier newsmon wrote it; make a backup, then upgrade it by starting `newsmon run` or \
                 `newsmon poll`. The file was not changed"
            );
            store.db.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216; PRAGMA cache_size = -8192",
            )?;
            if version < MIGRATIONS.len() {
                store.migrate()?;
            }
            Ok(store)
        };
        open().map_err(|error| explain(error, path))
    }

    /// Opens the database for reading alone. Before the first poll it reads as empty, and one of an
    /// earlier release reads as it will after the upgrade.
    pub fn open_read_only(path: &Path) -> Result<Self> {
        let open = || {
            if !path.try_exists()? {
                return Self::in_memory();
            }
            let store = Self::connect(path, READ_ONLY)?;
            match store.version()? {
                0 => Self::in_memory(),
                version if version < MIGRATIONS.len() => store.upgraded_copy(),
                _ => Ok(store),
            }
        };
        open().map_err(|error| explain(error, path))
    }

    /// Opens it only to be copied, so that an earlier release can still read the copy.
    pub fn open_for_backup(path: &Path) -> Result<Self> {
        let open = || Self::connect(path, READ_ONLY).and_then(|store| store.version().map(|_| store));
        open().map_err(|error| explain(error, path))
    }

    /// The file itself is left to `run` and `poll`, since the earlier release may still be writing to it.
    fn upgraded_copy(&self) -> Result<Self> {
        // With no name, SQLite makes a private file and removes it on closing.
        let mut copy = Self::connect(Path::new(""), OpenFlags::default())?;
        Backup::new(&self.db, &mut copy.db)?.run_to_completion(i32::MAX, Duration::from_millis(50), None)?;
        copy.migrate()?;
        Ok(copy)
    }

    pub fn in_memory() -> Result<Self> {
        let store = Self { db: Connection::open_in_memory()? };
        store.db.set_prepared_statement_cache_capacity(128);
        store.migrate()?;
        Ok(store)
    }

    /// Moves the write-ahead log into the main file and empties it. A reader in the way only puts
    /// that off until next time.
    pub fn checkpoint(&self) -> Result<()> {
        self.db.busy_timeout(Duration::from_millis(200))?;
        let done = self.db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
        self.db.busy_timeout(LOCK_WAIT)?;
        Ok(done?)
    }

    /// Writes a compact copy of one moment's state to a file that is empty or absent.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        self.db.execute("VACUUM INTO ?", [path.to_str().context("the path is not valid UTF-8")?])?;
        Ok(())
    }

    fn connect(path: &Path, flags: OpenFlags) -> Result<Self> {
        let db = Connection::open_with_flags(path, flags - OpenFlags::SQLITE_OPEN_URI)?;
        db.busy_timeout(LOCK_WAIT)?;
        db.set_prepared_statement_cache_capacity(128);
        // Or SQLite plans a cached statement afresh whenever a time or a limit is bound to it.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
        // The log's files stay, since a reader with no write access cannot make them.
        db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
        Ok(Self { db })
    }

    /// Refuses what is not ours to change, before anything is written.
    fn version(&self) -> Result<usize> {
        let (version, id, tables): (u32, i32, u32) = self.db.query_row(
            "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version, pragma_application_id",
            [],
            |row| row.try_into(),
        )?;
        ensure!(
            version as usize <= MIGRATIONS.len(),
            "a newer newsmon wrote it (schema {version}; this one knows {}); upgrade newsmon. The file was not changed",
            MIGRATIONS.len()
        );
        ensure!(
            id == APPLICATION_ID || tables == 0,
            "it belongs to another program; set `database` to another file. The file was not changed"
        );
        Ok(version as usize)
    }

    fn migrate(&self) -> Result<()> {
        self.write(|| {
            for migration in &MIGRATIONS[self.version()?..] {
                self.db.execute_batch(migration.sql)?;
                if let Some(rewrite) = migration.then {
                    rewrite(self)?;
                }
            }
            self.db.pragma_update(None, "application_id", APPLICATION_ID)?;
            Ok(self.db.pragma_update(None, "user_version", MIGRATIONS.len() as u32)?)
        })
    }
}

/// Names the file, and adds the next step where the cause is one that people can mend.
pub fn explain(error: anyhow::Error, path: &Path) -> anyhow::Error {
    let code = error.downcast_ref::<rusqlite::Error>().and_then(rusqlite::Error::sqlite_error_code);
    let advice = match code {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            "it is damaged, or not a database. Restore a backup, or move the file away to start afresh"
        }
        Some(ErrorCode::DiskFull) => "the disk is full. Free some space",
        Some(ErrorCode::SystemIoFailure) => "the disk refused a read or write. Check that it has space and is healthy",
        Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => {
            "another program holds a lock on it. Close that program"
        }
        Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen | ErrorCode::PermissionDenied) => {
            "access is refused. Check the permissions of the file, its -wal and -shm files and its folder"
        }
        _ => return anyhow!("cannot use the database {}: {error:#}", path.display()),
    };
    anyhow!("cannot use the database {}: {advice} ({error})", path.display())
}
