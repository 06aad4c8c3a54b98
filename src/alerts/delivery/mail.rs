//! A letter as a mail, sent by SMTP or written to the folder.

use lettre::address::Envelope;
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Mailbox, MultiPart};
use lettre::{Address, Message};

use super::refusal::{Outcomes, Refusal};
use super::{folder, smtp};
use crate::alerts::letter::{Destination, Posted};
use crate::alerts::store::outbox::Serial;
use crate::config::Config;
use crate::core::plain::clean;
use crate::core::{MessageId, Time};

/// A `Message-ID` that no other mail has.
pub fn message_id(config: &Config, now: Time) -> MessageId {
    let domain = config.email.from.trim_end_matches('>').rsplit('@').next().unwrap_or_default();
    MessageId(format!("<{}.{:016x}.newsmon@{domain}>", now.unix(), fastrand::u64(..)))
}

/// Sends one mail to `to`. Its header names `all`, so that a repeat is the same mail.
pub async fn send(
    config: &Config,
    posted: &Posted,
    serial: Serial,
    to: &[Destination],
    all: &[Destination],
) -> Outcomes {
    let sent = async {
        let (from, recipients, bytes) = compose(config, posted, to, all)
            .map_err(|error| Refusal::Down(format!("the mail cannot be composed: {error}")))?;
        match &config.email.smtp {
            Some(server) if !recipients.is_empty() => {
                smtp::send(server, &config.http, &from, &recipients, &bytes).await
            }
            _ => folder::write(&config.email.folder, posted, serial, bytes).await.map(|()| vec![Ok(()); to.len()]),
        }
    };
    let outcomes = sent.await.unwrap_or_else(|refusal| vec![Err(refusal); to.len()]);
    to.iter().cloned().zip(outcomes).collect()
}

fn addresses(destinations: &[Destination]) -> anyhow::Result<Vec<Address>> {
    Ok(destinations.iter().filter_map(Destination::address).map(str::parse).collect::<Result<_, _>>()?)
}

/// The sender, the envelope's recipients and the mail's bytes.
fn compose(
    config: &Config,
    posted: &Posted,
    to: &[Destination],
    all: &[Destination],
) -> anyhow::Result<(Address, Vec<Address>, Vec<u8>)> {
    let (letter, from) = (&posted.letter, config.email.from.parse::<Mailbox>()?);
    let header = |name, value: &str| HeaderValue::new(HeaderName::new_from_ascii_str(name), value.into());
    let mut mail = Message::builder()
        // The builder insists on an envelope, even for mail with no recipient. It is not used.
        .envelope(Envelope::new(None, vec![from.email.clone()])?)
        .from(from.clone())
        // A section's title comes from the site, and a reader would decode `=?…?=` in it.
        .subject(clean(&letter.subject).replace("=?", "= ?"))
        .date(posted.at.utc().max(chrono::DateTime::UNIX_EPOCH).into())
        .message_id(Some(posted.id.0.clone()))
        .raw_header(header("Auto-Submitted", "auto-generated"))
        .raw_header(header("X-Newsmon-Event", letter.event.name()));
    let named: Vec<_> = all.iter().filter_map(Destination::address).collect();
    if !named.is_empty() {
        // lettre folds a raw header but not its own `To`, and servers refuse a line over 998 bytes.
        mail = mail.raw_header(header("To", &named.join(", ")));
    }
    if !letter.kinds.is_empty() {
        let kinds: Vec<_> = letter.kinds.iter().map(|kind| kind.name()).collect();
        mail = mail.raw_header(header("X-Newsmon-Kind", &kinds.join(", ")));
    }
    if let Some(opening) = &posted.in_reply_to {
        mail = mail.in_reply_to(opening.0.clone()).references(opening.0.clone());
    }
    let mail = mail.multipart(MultiPart::alternative_plain_html(letter.text.clone(), letter.html.clone()))?;
    Ok((from.email, addresses(to)?, mail.formatted()))
}
