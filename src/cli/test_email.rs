//! `newsmon test-email`

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::{Context, output};
use crate::alerts::delivery::{self, Outcomes, Refusal};
use crate::alerts::letter::Destination;
use crate::alerts::words::test_letter;
use crate::config::{Config, HookFormat};
use crate::core::plain::clean;
use crate::document::words::t;

/// A line for each destination.
#[derive(Default)]
struct TestResults {
    taken: Vec<String>,
    refused: Vec<String>,
}

pub async fn run(context: &Context) -> Result<ExitCode> {
    let (config, now) = (context.config()?, context.clock.now());
    let sites: Vec<_> = config.sites.iter().map(|site| site.name.as_str()).collect();
    let (letter, id) = (test_letter(&sites, config.language), delivery::message_id(&config, now));
    let outcomes = delivery::send_once(&config, &letter, &id, &delivery::everyone(&config), now).await;
    let (hooked, mailed) = outcomes.into_iter().partition(|(destination, _)| destination.is_webhook());
    let mut lines = TestResults::default();
    lines.about_mail(mailed, &config);
    lines.about_webhooks(hooked, &config);
    for line in &lines.taken {
        output::print(&clean(line))?;
    }
    ensure!(lines.refused.is_empty(), t!(config.language, "test-failed", causes = lines.refused.join("\n")));
    Ok(ExitCode::SUCCESS)
}

impl TestResults {
    fn about_mail(&mut self, outcomes: Outcomes, config: &Config) {
        let mut taken = Vec::new();
        for (destination, outcome) in outcomes {
            match outcome {
                Ok(()) => taken.push(destination),
                Err(Refusal::Down(error) | Refusal::Content(error)) => return self.refused.push(error),
                Err(refusal) => self.refused.push(format!("{destination}: {refusal}")),
            }
        }
        let to = taken.iter().filter_map(Destination::address).collect::<Vec<_>>().join(", ");
        let (language, folder) = (config.language, config.email.folder.display().to_string());
        match &config.email.smtp {
            _ if taken.is_empty() => {}
            None => self.taken.push(t!(language, "test-no-smtp", folder = folder)),
            Some(_) if to.is_empty() => self.refused.push(t!(language, "test-no-recipient", folder = folder)),
            Some(smtp) => self.taken.push(t!(language, "test-mail-taken", host = &smtp.host, to = to)),
        }
    }

    /// Webhooks' addresses are secret and may share a host, so they go by their place in the config.
    fn about_webhooks(&mut self, outcomes: Outcomes, config: &Config) {
        let language = config.language;
        for (number, hook) in (1..).zip(&config.webhooks) {
            let name = format!("{number} ({}, {})", hook.format.name(), hook.url.host_str().unwrap_or_default());
            let own = delivery::webhook_destination(hook);
            match outcomes.iter().find(|(destination, _)| *destination == own).map(|(_, outcome)| outcome) {
                Some(Err(refusal)) => {
                    self.refused.push(t!(language, "test-hook-refused", name = name, refusal = refusal.to_string()))
                }
                // Teams answers before the workflow has run.
                Some(Ok(())) if hook.format == HookFormat::Teams => {
                    self.taken.push(t!(language, "test-teams-taken", name = name))
                }
                Some(Ok(())) => self.taken.push(t!(language, "test-hook-taken", name = name)),
                None => {}
            }
        }
    }
}
