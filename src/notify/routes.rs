//! Which destinations the config names, and what becomes of letters for those that it no longer does.

use std::collections::BTreeSet;

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::config::{Config, Webhook};
use crate::model::letter::Destination;
use crate::store::Store;
use crate::store::outbox::{Delivery, State};

pub fn everyone(config: &Config) -> impl Iterator<Item = &String> {
    config.email.to.iter().chain(config.sites.iter().flat_map(|site| &site.to))
}

/// Each address once; with none, the folder.
pub fn by_mail<'a>(addresses: impl IntoIterator<Item = &'a String>) -> Vec<Destination> {
    let addresses: BTreeSet<_> = addresses.into_iter().collect();
    if addresses.is_empty() {
        return vec![Destination::Folder];
    }
    addresses.into_iter().cloned().map(Destination::Recipient).collect()
}

pub fn webhook(hook: &Webhook) -> Destination {
    let hash = xxh3_64(format!("{:?} {}", hook.format, hook.url).as_bytes());
    Destination::Webhook { host: hook.url.host_str().unwrap_or_default().into(), hash }
}

fn is_configured(config: &Config, destination: &Destination) -> bool {
    match destination {
        Destination::Recipient(address) => everyone(config).any(|known| known == address),
        Destination::Folder => config.email.to.is_empty(),
        Destination::Webhook { .. } => config.webhooks.iter().any(|hook| webhook(hook) == *destination),
    }
}

/// Makes the outbox follow the present config. It writes only if something has changed.
pub fn follow_config(store: &Store, config: &Config) -> Result<()> {
    for trouble in store.delivery_troubles()? {
        if !is_configured(config, &trouble.destination) {
            store.clear_delivery_trouble(&trouble.destination)?;
        }
    }
    for deliveries in store.deliveries()?.chunk_by(|a, b| a.letter == b.letter) {
        for delivery in deliveries.iter().filter(|delivery| delivery.state == State::Waiting) {
            if delivery.destination != Destination::Folder && is_configured(config, &delivery.destination) {
                continue;
            }
            let others = stand_ins(store, config, delivery)?;
            if others != [delivery.destination.clone()] {
                store.write(|| store.redirect_delivery(delivery.letter, &delivery.destination, &others))?;
            }
        }
    }
    Ok(())
}

fn stand_ins(store: &Store, config: &Config, delivery: &Delivery) -> Result<Vec<Destination>> {
    if delivery.destination.is_webhook() {
        return Ok(config.webhooks.iter().map(webhook).collect());
    }
    let names = store.letter(delivery.letter)?.sites;
    let sites = config.sites.iter().filter(|site| names.contains(&site.name));
    let theirs: Vec<_> = sites.flat_map(|site| &site.to).collect();
    Ok(if theirs.is_empty() { by_mail(&config.email.to) } else { by_mail(theirs) })
}
