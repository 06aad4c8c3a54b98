//! One pass over a site's logs.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::{FileRole, FileSet, FileState, find_files};
use super::reading::{Options, ReadOutcome, Reader};
use super::trail::LogFile;
use super::types::LogTrouble;
use crate::config::Site;
use crate::core::{SiteId, Span, Time};
use crate::store::SharedStore;

/// A longer backlog is left for the next pass.
const BUDGET: Duration = Duration::from_secs(30);
/// A last line that has had no end for this long will get none.
const ABANDONED_AFTER: Span = Span::minutes(15);
/// Of one entry of `access_logs`.
const MAX_TROUBLES: usize = 3;

pub struct Pass {
    site: SiteId,
    now: Time,
    log_format: Option<String>,
    sets: Vec<FileSet>,
    /// By path: as they were stored, and as they are now.
    before: FxHashMap<String, LogFile>,
    files: FxHashMap<String, LogFile>,
    grown: FxHashSet<String>,
}

impl Pass {
    pub fn begin(store: &SharedStore, site: &Site, id: SiteId, now: Time) -> Result<Self> {
        let before = store.blocking(|store| store.log_files(id))?;
        let mut sets: Vec<_> = site.access_logs.iter().map(|pattern| find_files(pattern, &before)).collect();
        let all = sets.iter().flat_map(|set| &set.files);
        let mut taken: FxHashSet<_> = all.filter(|seen| seen.role != FileRole::Suspect).map(name).collect();
        let mut files = FxHashMap::default();
        for set in &mut sets {
            // Logs with like names are each other's suspects.
            set.files.retain(|seen| seen.role != FileRole::Suspect || taken.insert(name(seen)));
            // A log is missing for a moment during rotation, and its past must outlast that.
            files.extend(before.get_key_value(&set.pattern).map(|(path, file)| (path.clone(), file.clone())));
            for seen in &set.files {
                let fresh = || LogFile { followed_from: seen.modified, ..LogFile::default() };
                files.insert(name(seen), before.get(&name(seen)).cloned().unwrap_or_else(fresh));
            }
        }
        Ok(Self {
            site: id,
            now,
            log_format: site.log_format.clone(),
            sets,
            before,
            files,
            grown: FxHashSet::default(),
        })
    }

    pub fn has_reading_to_do(&self) -> bool {
        self.sets.iter().flat_map(|set| &set.files).any(|seen| seen.size > 0 && self.is_due(seen))
    }

    pub fn read(&mut self, reader: &mut Reader) -> Result<()> {
        let deadline = Instant::now() + BUDGET;
        let followed = self.before.values().filter_map(|file| file.trail).collect();
        for seen in self.sets.iter().flat_map(|set| &set.files) {
            if !self.is_due(seen) || Instant::now() > deadline {
                continue;
            }
            let (stamp, finished) = (self.stamp(seen), self.is_abandoned(seen));
            let file = self.files.entry(name(seen)).or_default();
            let only = (seen.role == FileRole::Suspect).then_some(&followed);
            let options =
                Options { linked: file.trail, only, finished, deadline: Some(deadline), ..Options::default() };
            let outcome = reader.read(&seen.path, options)?;
            if outcome.lines.all() > 0 {
                self.grown.insert(name(seen));
            }
            let left_for_good = seen.role != FileRole::Matched && outcome.trouble.is_some();
            if let (FileRole::Rotated, Some(LogTrouble::CannotRead { path, reason })) = (seen.role, &outcome.trouble) {
                tracing::warn!("cannot read the rotated log {path}: {reason}; its last lines may not be counted");
            }
            file.stamp = (!outcome.unfinished || left_for_good).then_some(stamp);
            file.unended = (outcome.unended && !finished)
                .then(|| file.unended.filter(|(size, _)| *size == seen.size).unwrap_or((seen.size, self.now)));
            note(file, seen, outcome);
        }
        Ok(())
    }

    pub fn finish(self, store: &SharedStore) -> Result<()> {
        store.blocking(|store| {
            store.write(|| {
                for (path, file) in self.files.iter().filter(|(path, file)| self.before.get(*path) != Some(file)) {
                    store.save_log_file(self.site, path, file)?;
                }
                for path in self.before.keys().filter(|path| !self.files.contains_key(*path)) {
                    store.forget_log_file(self.site, path)?;
                }
                for set in &self.sets {
                    let grew = set.files.iter().any(|seen| self.grown.contains(&name(seen)));
                    store.save_log_pattern(self.site, &set.pattern, grew, &self.troubles(set), self.now)?;
                }
                store.review_visited_urls(self.site, self.now)
            })
        })
    }

    fn troubles(&self, set: &FileSet) -> Vec<LogTrouble> {
        let matched = set.files.iter().rev().filter(|seen| seen.role == FileRole::Matched);
        let files: Vec<_> = matched.filter_map(|seen| self.files.get(&name(seen))).collect();
        // A glob may well take in the logs of other sites too.
        let has_served = files.iter().any(|file| file.has_served);
        let of_files = files.iter().filter_map(|file| file.trouble.as_ref());
        let of_files = of_files.filter(|trouble| !(has_served && matches!(trouble, LogTrouble::OtherHosts { .. })));
        set.troubles.iter().chain(of_files).take(MAX_TROUBLES).cloned().collect()
    }

    fn is_due(&self, seen: &FileState) -> bool {
        self.files.get(&name(seen)).is_none_or(|file| file.stamp != Some(self.stamp(seen))) || self.is_abandoned(seen)
    }

    fn is_abandoned(&self, seen: &FileState) -> bool {
        let unended = self.files.get(&name(seen)).and_then(|file| file.unended);
        unended.is_some_and(|(size, since)| size == seen.size && self.now - since >= ABANDONED_AFTER)
    }

    /// Changes whenever reading the file could give something new.
    fn stamp(&self, seen: &FileState) -> u64 {
        let (role, format) = (seen.role as u8, self.log_format.as_deref().unwrap_or_default());
        xxhash_rust::xxh3::xxh3_64(format!("{} {} {} {role} {format}", seen.inode, seen.size, seen.modified).as_bytes())
    }
}

fn note(file: &mut LogFile, seen: &FileState, outcome: ReadOutcome) {
    // A path keeps its old trail until it holds a new one, so that a moved log is still recognised.
    file.trail = outcome.trail.or(file.trail);
    file.inode = seen.inode;
    file.has_served |= outcome.lines.own > 0;
    let foreign = outcome.other_host.map(|host| LogTrouble::OtherHosts { path: name(seen), host });
    file.trouble = if file.has_served { outcome.trouble } else { outcome.trouble.or(foreign) };
}

fn name(seen: &FileState) -> String {
    seen.path.to_string_lossy().into_owned()
}
