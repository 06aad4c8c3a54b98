//! Delivery by SMTP, webhook or folder.

mod backlog;
mod escape;
mod folder;
mod heartbeat;
mod lane;
mod login;
mod mail;
mod queue;
mod refusal;
mod routes;
mod services;
mod smtp;
#[cfg(test)]
mod tests;
mod webhook;

use anyhow::{Result, bail};
use futures_util::future::{join, join_all};

pub use self::heartbeat::heartbeat;
pub use self::login::secret;
pub use self::mail::message_id;
pub use self::queue::{Attempt, deliver};
pub use self::refusal::{Outcomes, Refusal};
pub use self::routes::webhook as webhook_destination;
use super::letter::{Letter, Posted};
use crate::config::{Config, Recipient};
use crate::core::{MessageId, Time};
use crate::store::Store;

/// Who a letter is for.
#[derive(Clone, Copy)]
pub struct Addressing<'a> {
    /// The sites that it concerns, by name. If a recipient leaves the config before delivery, the
    /// letter goes to these sites' present recipients.
    pub sites: &'a [&'a str],
    pub to: &'a [Recipient],
    pub in_reply_to: Option<&'a MessageId>,
}

/// Puts a letter in the outbox, within the caller's transaction.
pub fn post(store: &Store, config: &Config, letter: &Letter, addressing: Addressing, now: Time) -> Result<MessageId> {
    let posted = Posted {
        letter: letter.clone(),
        id: message_id(config, now),
        in_reply_to: addressing.in_reply_to.cloned(),
        at: now,
        sites: addressing.sites.iter().map(ToString::to_string).collect(),
    };
    let mut destinations = routes::by_mail(addressing.to, letter.level());
    destinations.extend(config.webhooks.iter().filter(|hook| routes::wants(hook, &posted)).map(routes::webhook));
    // A warning may be below every reader's level.
    if !destinations.is_empty() {
        store.add_letter(&posted, &destinations)?;
    }
    Ok(posted.id)
}

/// Sends a letter at once to everyone, without the outbox: for when the database cannot be written.
/// Fails if nobody took the letter.
pub async fn send_directly(config: &Config, letter: &Letter, id: &MessageId, now: Time) -> Result<()> {
    let outcomes = send_once(config, letter, id, &Vec::from_iter(routes::alerted(config).cloned()), now).await;
    match outcomes.iter().map(|(_, outcome)| outcome.as_ref().err()).collect::<Option<Vec<_>>>().as_deref() {
        Some([refusal, ..]) => bail!("{refusal}"),
        _ => Ok(()),
    }
}

/// The recipients of the digest and of every site.
pub fn everyone(config: &Config) -> Vec<Recipient> {
    routes::alerted(config).chain(&config.digest_to).cloned().collect()
}

/// One try, with no outbox behind it: for a command whose user waits to hear how it went.
pub async fn send_once(config: &Config, letter: &Letter, id: &MessageId, to: &[Recipient], now: Time) -> Outcomes {
    let posted = Posted { letter: letter.clone(), id: id.clone(), in_reply_to: None, at: now, sites: Vec::new() };
    let recipients = routes::by_mail(to, letter.level());
    let mut hooks = Vec::new();
    for hook in config.webhooks.iter().filter(|hook| routes::wants(hook, &posted)) {
        hooks.push(async move { (routes::webhook(hook), webhook::send(&config.http, hook, letter, now).await) });
    }
    let (mut outcomes, hooked) = join(mail::send(config, &posted, 0, &recipients, &recipients), join_all(hooks)).await;
    outcomes.extend(hooked);
    outcomes
}
