//! Mail as `.eml` files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use tempfile::TempPath;
use xxhash_rust::xxh3::xxh3_64;

use super::refusal::Refusal;
use crate::alerts::letter::Posted;
use crate::alerts::store::outbox::Serial;
use crate::fetch::failure::plain_cause;
use crate::files;

/// Names sort by time, and a repeated mail replaces its own file.
pub async fn write(folder: &Path, posted: &Posted, serial: Serial, mail: Vec<u8>) -> Result<(), Refusal> {
    let (time, event) = (posted.at.utc().format("%Y%m%dT%H%M%SZ"), posted.letter.event.name());
    let name = format!("{time}-{serial:06}-{event}-{:04x}.eml", xxh3_64(posted.id.0.as_bytes()) >> 48);
    let place = folder.to_owned();
    let written = tokio::task::spawn_blocking(move || write_whole(&place, &name, &mail)).await;
    written.map_err(io::Error::from).flatten().map_err(|error| {
        Refusal::Down(format!("cannot write to {}: {}; check `email.folder`", folder.display(), plain_cause(&error)))
    })
}

/// No reader ever sees half a mail, and the file is on disk before the outbox forgets it.
fn write_whole(folder: &Path, name: &str, mail: &[u8]) -> io::Result<()> {
    files::create_folder(folder)?;
    let draft = folder.join(format!(".{name}.part"));
    // A kill may have left one.
    let _ = fs::remove_file(&draft);
    let mut file = File::create_new(&draft)?;
    // Deleted on any failure, such as a full disk.
    let draft = TempPath::try_from_path(draft)?;
    files::hand_over(&file, folder);
    file.write_all(mail)?;
    file.sync_all()?;
    draft.persist(folder.join(name))?;
    // Some network file systems cannot sync a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}
