//! `newsmon backup`

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context as _, Result, ensure};

use super::{Context, output};
use crate::files;
use crate::store::Store;

#[derive(clap::Args)]
pub struct BackupArgs {
    /// Where the copy goes. An existing file is never overwritten
    file: PathBuf,
}

pub fn run(BackupArgs { file }: BackupArgs, context: &Context) -> Result<ExitCode> {
    let database = context.config()?.database;
    ensure!(
        database.exists(),
        "there is no database at {} yet; `newsmon run` or `newsmon poll` makes it",
        database.display()
    );
    ensure!(!file.exists(), "{} exists already; choose another name, or remove it first", file.display());
    let store = Store::open_for_backup(&database)?;
    // The copy gets its name only once it is whole.
    let copy = || {
        let draft = tempfile::Builder::new()
            .permissions(database.metadata()?.permissions())
            .tempfile_in(files::parent(&file))?;
        store.copy_to(draft.path())?;
        draft.as_file().sync_all()?;
        anyhow::Ok(draft.persist_noclobber(&file)?)
    };
    copy().with_context(|| {
        format!("cannot write {}; check that its folder exists, is writable and has space", file.display())
    })?;
    output::print(&format!("Copied {} to {}.", database.display(), file.display()))?;
    Ok(ExitCode::SUCCESS)
}
