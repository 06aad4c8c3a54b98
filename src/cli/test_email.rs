//! `newsmon test-email`

use std::process::ExitCode;

use anyhow::{Result, bail};

use super::{Context, output};
use crate::model::letter::Event;
use crate::notify::{self, Refusal};
use crate::report::alert::plain_letter;
use crate::report::terminal::clean;
use crate::report::words::t;

pub async fn run(context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let (language, now) = (config.language, context.clock.now());
    let sites: Vec<_> = config.sites.iter().map(|site| site.name.as_str()).collect();
    let paragraphs =
        [t!(language, "delivery-test-works"), t!(language, "delivery-test-sites", sites = sites.join(", "))];
    let letter = plain_letter(Event::Test, &t!(language, "delivery-test-subject"), &paragraphs, language);

    let mut taken = Vec::new();
    let mut refusals = Vec::new();
    let id = notify::message_id(&config, now);
    for (destination, outcome) in notify::send_once(&config, &letter, &id, &notify::everyone(&config), now).await {
        match outcome {
            Ok(()) => taken.push(destination),
            Err(refusal @ (Refusal::Down(_) | Refusal::Content(_))) => bail!("{refusal}"),
            Err(refusal) => refusals.push(format!("{destination}: {refusal}")),
        }
    }
    let to = taken.iter().filter_map(|destination| destination.address()).collect::<Vec<_>>().join(", ");
    let folder = config.email.folder.display();
    let said = match &config.email.smtp {
        _ if taken.is_empty() => None,
        None => Some(format!("No mail was sent, since `email.smtp` is not set. The test mail is in {folder}.")),
        Some(_) if to.is_empty() => {
            bail!("there is nobody to send mail to; add `email.to`. The test mail is in {folder}")
        }
        Some(smtp) => {
            Some(format!("{} took the test mail for {to}. If it does not arrive, look in the spam folder.", smtp.host))
        }
    };
    said.iter().try_for_each(|said| output::print(&clean(said)))?;
    if refusals.is_empty() { Ok(ExitCode::SUCCESS) } else { bail!("{}", refusals.join("\n")) }
}
