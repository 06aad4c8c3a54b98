//! When the digest is due, and who gets which sites.

use std::collections::BTreeMap;

use anyhow::Result;

use super::report::weekly;
use crate::alerts::delivery::{self, Addressing};
use crate::alerts::letter::Letter;
use crate::config::{Config, Recipient};
use crate::core::{Span, Time};
use crate::report::digest;
use crate::store::Store;

/// A digest dated further ahead than this was sent under a wrong clock, and must not hold back the
/// real ones until then.
const CLOCK_SLACK: Span = Span::days(8);

/// One digest, for the recipients who share these sites.
pub struct DigestMail<'a> {
    pub sites: Vec<&'a str>,
    /// Empty while mail only goes to the folder.
    pub to: Vec<Recipient>,
    pub letter: Letter,
}

/// Whether a digest's time has come since the last one. The first call starts the schedule.
pub fn digest_is_due(store: &Store, config: &Config, now: Time) -> Result<bool> {
    let Some(schedule) = &config.digest else { return Ok(false) };
    let Some(done) = store.digests_done_until(now + CLOCK_SLACK)? else {
        return store.record_digest(now).map(|()| false);
    };
    Ok(schedule.next_after(done, config.timezone).is_some_and(|due| due <= now))
}

/// Puts the digest in the outbox if it is due, exactly once.
pub fn post_digest_if_due(store: &Store, config: &Config, now: Time) -> Result<()> {
    if !digest_is_due(store, config, now)? {
        return Ok(());
    }
    let digests = digests(store, config, now)?;
    store.write(|| {
        // A reload may have started on the same digest meanwhile.
        if !digest_is_due(store, config, now)? {
            return Ok(());
        }
        for DigestMail { sites, to, letter } in &digests {
            delivery::post(store, config, letter, Addressing { sites, to, in_reply_to: None }, now)?;
        }
        store.record_digest(now)
    })
}

/// Each recipient is in exactly one, which has all their sites and no others.
pub fn digests<'a>(store: &Store, config: &'a Config, now: Time) -> Result<Vec<DigestMail<'a>>> {
    let mut sites_of = BTreeMap::<Option<String>, (Option<&Recipient>, Vec<usize>)>::new();
    for (index, site) in config.sites.iter().enumerate() {
        let readers = if config.digest_to.is_empty() { &site.to } else { &config.digest_to };
        for reader in readers.iter().map(Some).chain(readers.is_empty().then_some(None)) {
            let (_, sites) =
                sites_of.entry(reader.map(|reader| reader.address.to_lowercase())).or_insert((reader, vec![]));
            if sites.last() != Some(&index) {
                sites.push(index);
            }
        }
    }
    let mut audiences = BTreeMap::<Vec<usize>, Vec<Recipient>>::new();
    for (reader, sites) in sites_of.into_values() {
        audiences.entry(sites).or_default().extend(reader.cloned());
    }
    let digests = audiences.into_iter().map(|(indices, to)| {
        let sites: Vec<_> = indices.iter().map(|index| &config.sites[*index]).collect();
        let letter = digest::letter(&weekly(store, config, &sites, now)?);
        Ok(DigestMail { sites: sites.iter().map(|site| site.name.as_str()).collect(), to, letter })
    });
    digests.collect()
}
