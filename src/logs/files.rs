//! Which files a site's `access_logs` stand for now: those that match, and those that rotation has
//! made of them, which may hold lines written since the last pass.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::os::unix::fs::{DirEntryExt, MetadataExt};
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::reading::cannot_read;
use super::trail::LogFile;
use super::types::LogTrouble;

/// One entry of `access_logs`.
pub struct FileSet {
    pub pattern: String,
    /// Oldest first.
    pub files: Vec<FileState>,
    pub troubles: Vec<LogTrouble>,
}

pub struct FileState {
    pub path: PathBuf,
    pub role: FileRole,
    pub inode: u64,
    pub size: u64,
    /// In nanoseconds.
    pub modified: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    Matched,
    /// Named as a rotated log is, and written to since following began.
    Rotated,
    /// By its name or inode it may be a followed log that was moved. Its content will tell.
    Suspect,
}

pub fn find_files(pattern: &Path, before: &FxHashMap<String, LogFile>) -> FileSet {
    let mut set = FileSet { pattern: pattern.to_string_lossy().into_owned(), files: Vec::new(), troubles: Vec::new() };
    let is_glob = set.pattern.contains(['*', '?', '[']) && !pattern.exists();
    let glob = if is_glob { glob::Pattern::new(&set.pattern).ok() } else { None };
    match &glob {
        None => set.add(pattern),
        Some(glob) => {
            for found in glob::glob(glob.as_str()).into_iter().flatten() {
                match found {
                    Ok(path) if path.is_file() => set.add(&path),
                    Ok(_) => {}
                    Err(error) => set.troubles.push(cannot_read(error.path().to_string_lossy().into(), error.error())),
                }
            }
            if set.files.is_empty() && set.troubles.is_empty() {
                set.troubles.push(LogTrouble::Missing { path: set.pattern.clone() });
            }
        }
    }
    let mut folders = BTreeMap::<&Path, Vec<(&str, i64)>>::new();
    for (path, file) in before {
        let was_matched = glob.as_ref().map_or(*path == set.pattern, |glob| glob.matches(path));
        if let Some((folder, name)) = path.rsplit_once('/')
            && was_matched
        {
            folders.entry(Path::new(folder)).or_default().push((name, file.followed_from));
        }
    }
    let inodes = before.values().filter(|file| file.trail.is_some()).map(|file| file.inode).collect();
    for (folder, followed) in folders {
        set.add_rotated(folder, &followed, &inodes);
    }
    set.files.sort_by_key(|file| file.modified);
    set
}

impl FileSet {
    fn add(&mut self, path: &Path) {
        match path.metadata() {
            Ok(metadata) => self.files.push(FileState::new(path.into(), FileRole::Matched, &metadata)),
            Err(error) => self.troubles.push(cannot_read(path.to_string_lossy().into(), &error)),
        }
    }

    /// `followed` has the name of each log in `folder`, and its time when following began.
    fn add_rotated(&mut self, folder: &Path, followed: &[(&str, i64)], inodes: &FxHashSet<u64>) {
        let matched: FxHashSet<PathBuf> = self.files.iter().map(|file| file.path.clone()).collect();
        for entry in folder.read_dir().into_iter().flatten().flatten().filter(|entry| !matched.contains(&entry.path()))
        {
            let name = entry.file_name().to_string_lossy().into_owned();
            let kin = || followed.iter().filter(|(live, _)| name.starts_with(stem_and_ending(live).0));
            if kin().next().is_none() && !inodes.contains(&entry.ino()) {
                continue;
            }
            let Some(metadata) = entry.metadata().ok().filter(Metadata::is_file) else { continue };
            let mut file = FileState::new(entry.path(), FileRole::Suspect, &metadata);
            if kin().any(|(live, from)| is_rotation_of(live, &name) && file.modified > *from) {
                file.role = FileRole::Rotated;
            }
            self.files.push(file);
        }
    }
}

impl FileState {
    fn new(path: PathBuf, role: FileRole, metadata: &Metadata) -> Self {
        let modified = metadata.mtime().saturating_mul(1_000_000_000).saturating_add(metadata.mtime_nsec());
        Self { path, role, inode: metadata.ino(), size: metadata.len(), modified }
    }
}

fn stem_and_ending(name: &str) -> (&str, &str) {
    name.split_at(name.rfind('.').filter(|dot| *dot > 0).unwrap_or(name.len()))
}

/// logrotate's `a.log.1` and `a.log-20260303.gz`, and Caddy's `a-2026-03-03T01-00-00.000.log`.
/// `a-2.log` is more likely another server's log.
fn is_rotation_of(live: &str, name: &str) -> bool {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    let is_stamp = |stamp: &str, digits: usize| {
        stamp.starts_with(['.', '-', '_'])
            && stamp.bytes().all(|byte| byte.is_ascii_digit() || b".-_T".contains(&byte))
            && stamp.bytes().filter(u8::is_ascii_digit).count() >= digits
    };
    let (stem, ending) = stem_and_ending(live);
    let inside = name.strip_prefix(stem).and_then(|rest| rest.strip_suffix(ending));
    let inside = inside.map(|stamp| stamp.trim_end_matches("-size").trim_end_matches("-time"));
    name.strip_prefix(live).is_some_and(|stamp| is_stamp(stamp, 1)) || inside.is_some_and(|stamp| is_stamp(stamp, 6))
}
