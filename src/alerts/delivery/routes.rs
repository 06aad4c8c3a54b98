//! Which destinations the config names, and what becomes of letters for those that it no longer does.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;

use crate::alerts::letter::{Destination, Event, Posted};
use crate::alerts::store::outbox::{Delivery, DeliveryState};
use crate::config::{Config, HookFormat, Recipient, Webhook};
use crate::core::Level;
use crate::store::Store;

/// Whoever gets any site's alerts.
pub fn alerted(config: &Config) -> impl Iterator<Item = &Recipient> {
    config.email.to.iter().chain(config.sites.iter().flat_map(|site| &site.to))
}

/// Each address once, if it is told of a letter of this level. With no recipient at all, the folder.
pub fn by_mail<'a>(recipients: impl IntoIterator<Item = &'a Recipient>, level: Level) -> Vec<Destination> {
    let mut recipients = recipients.into_iter().peekable();
    if recipients.peek().is_none() {
        return vec![Destination::Folder];
    }
    let addresses: BTreeSet<_> = recipients.filter(|one| level >= one.level).map(|one| &one.address).collect();
    addresses.into_iter().cloned().map(Destination::Recipient).collect()
}

/// Queues are stored under the hash, so what goes into it must not change.
pub fn webhook(hook: &Webhook) -> Destination {
    let chat = hook.chat_id.as_deref().map(|id| format!(" {id}")).unwrap_or_default();
    // The hash is stored with waiting letters, so these spellings must never change.
    let format = match hook.format {
        HookFormat::Json => "Json",
        HookFormat::Slack => "Slack",
        HookFormat::Teams => "Teams",
        HookFormat::GoogleChat => "GoogleChat",
        HookFormat::Discord => "Discord",
        HookFormat::Telegram => "Telegram",
        HookFormat::Jandi => "Jandi",
        HookFormat::Dooray => "Dooray",
    };
    let hash = xxh3_64(format!("{format} {}{chat}", hook.url).as_bytes());
    Destination::Webhook { host: hook.url.host_str().unwrap_or_default().into(), hash }
}

/// A letter that names no site concerns them all.
pub fn wants(hook: &Webhook, posted: &Posted) -> bool {
    let Some(notice) = &posted.letter.hooks else { return false };
    let is_its_site =
        hook.sites.is_empty() || posted.sites.is_empty() || posted.sites.iter().any(|site| hook.sites.contains(site));
    is_its_site && posted.letter.level() >= hook.level && (hook.format != HookFormat::Json || notice.json.is_some())
}

/// The little of a config that routing needs, which is cheap to take to the store's thread.
pub struct Routes {
    configured: BTreeSet<Destination>,
    webhooks: Vec<Webhook>,
    usual: Vec<Recipient>,
    digest: Vec<Recipient>,
    by_site: BTreeMap<String, Vec<Recipient>>,
}

impl Routes {
    pub fn of(config: &Config) -> Self {
        let by_mail = by_mail(alerted(config).chain(&config.digest_to), Level::Critical)
            .into_iter()
            .chain(by_mail(&config.email.to, Level::Critical));
        Self {
            configured: by_mail.chain(config.webhooks.iter().map(webhook)).collect(),
            webhooks: config.webhooks.clone(),
            usual: config.email.to.clone(),
            digest: config.digest_to.clone(),
            by_site: config.sites.iter().map(|site| (site.name.clone(), site.to.clone())).collect(),
        }
    }

    /// Makes the outbox follow the config. It writes only if something has changed.
    pub fn apply(&self, store: &Store) -> Result<()> {
        for trouble in store.delivery_troubles()? {
            if !self.configured.contains(&trouble.destination) {
                store.clear_delivery_trouble(&trouble.destination)?;
            }
        }
        for delivery in store.deliveries()?.iter().filter(|delivery| delivery.state == DeliveryState::Waiting) {
            // Mail for the folder may have gained recipients.
            if delivery.destination == Destination::Folder || !self.configured.contains(&delivery.destination) {
                let others = self.stand_ins(store, delivery)?;
                if !others.contains(&delivery.destination) {
                    store.write(|| store.redirect_delivery(delivery.letter, &delivery.destination, &others))?;
                }
            }
        }
        Ok(())
    }

    fn stand_ins(&self, store: &Store, delivery: &Delivery) -> Result<Vec<Destination>> {
        let posted = store.letter(delivery.letter)?;
        if delivery.destination.is_webhook() {
            return Ok(self.webhooks.iter().filter(|hook| wants(hook, &posted)).map(webhook).collect());
        }
        let level = posted.letter.level();
        if posted.letter.event == Event::Digest && !self.digest.is_empty() {
            return Ok(by_mail(&self.digest, level));
        }
        let theirs: Vec<_> = posted.sites.iter().filter_map(|name| self.by_site.get(name)).flatten().collect();
        Ok(if theirs.is_empty() { by_mail(&self.usual, level) } else { by_mail(theirs, level) })
    }
}
