//! New files and folders that stay usable by the service, even when root made them.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
use std::path::Path;

use rustix::fs::OFlags;

/// Makes the folder and any that are missing above it.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let missing = folder.ancestors().take_while(|folder| !folder.as_os_str().is_empty() && !folder.is_dir());
    for folder in missing.collect::<Vec<_>>().into_iter().rev() {
        match fs::create_dir(folder) {
            Err(_) if folder.is_dir() => continue,
            made => made?,
        }
        let flags = (OFlags::NOFOLLOW | OFlags::DIRECTORY).bits().cast_signed();
        hand_over(&File::options().read(true).custom_flags(flags).open(folder)?, parent(folder));
    }
    Ok(())
}

/// Makes an empty file, and its folder, unless it is there.
pub fn create_if_absent(path: &Path) -> io::Result<()> {
    create_folder(parent(path))?;
    match File::create_new(path) {
        Ok(file) => hand_over(&file, parent(path)),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
        Err(error) => return Err(error),
    }
    Ok(())
}

/// Gives what root has just made to the owner of its folder. Never for a file that was there
/// before, which that owner could have linked to any other.
pub fn hand_over(new: &File, folder: &Path) {
    if rustix::process::geteuid().is_root()
        && let Ok(folder) = folder.metadata()
    {
        // Some file systems have no owners.
        let _ = fchown(new, Some(folder.uid()), Some(folder.gid()));
    }
}

/// The path with `suffix` added to its name.
pub fn beside(path: &Path, suffix: &str) -> std::path::PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub fn parent(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
