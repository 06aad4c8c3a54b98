//! `newsmon test-google`

use std::process::ExitCode;

use anyhow::{Result, bail};

use super::{Context, output};
use crate::core::Language;
use crate::document::words::t;
use crate::document::{Block, Tone, readable_url};
use crate::engines::Inquiry;
use crate::engines::trouble::EngineError;
use crate::engines::words::{error_words, verdict};
use crate::fetch::Fetcher;

pub async fn run(context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    let language = config.language;
    let Some(inquiry) = Inquiry::new(&config, &Fetcher::new(&config.http)?, context.clock.now()) else {
        bail!("{}", t!(language, "engines-test-off"));
    };
    let mut steps = Steps { language, failed: Vec::new() };
    let key = steps.show(t!(language, "engines-test-key"), inquiry.check_key(), String::clone)?;
    let welcome = |_: &()| t!(language, "engines-test-signed-in");
    if key.is_some() && steps.show(t!(language, "engines-test-sign-in"), inquiry.sign_in().await, welcome)?.is_some() {
        for site in &config.sites {
            let (step, found) =
                (t!(language, "engines-test-property", site = &site.name), inquiry.property(site).await);
            let Some((property, url)) = steps.show(step, found, |(property, _)| property.clone())? else { continue };
            let step = t!(language, "engines-test-inspection", site = &site.name);
            steps.show(step, inquiry.inspect(&property, &url, None).await, |status| {
                format!(
                    "{} {}",
                    readable_url(url.as_str()),
                    verdict(status, url.as_str(), language, site.zone(context.clock.now()))
                )
            })?;
        }
    }
    if !steps.failed.is_empty() {
        bail!("{}", t!(language, "engines-test-failed", steps = steps.failed.join(", ")));
    }
    output::print(&t!(language, "engines-test-works")).map(|()| ExitCode::SUCCESS)
}

struct Steps {
    language: Language,
    failed: Vec<String>,
}

impl Steps {
    /// Prints how a step ended, and hands on its result.
    fn show<T>(
        &mut self,
        step: String,
        result: Result<T, EngineError>,
        words: impl Fn(&T) -> String,
    ) -> Result<Option<T>> {
        let block = match &result {
            Ok(done) => {
                Block::labelled(Tone::Good.on(t!(self.language, "engines-test-ok")), format!("{step}: {}", words(done)))
            }
            Err(error) => {
                let said = format!("{step}: {}", error_words(error, self.language));
                self.failed.push(step);
                Block::labelled(Tone::Bad.on(t!(self.language, "engines-test-fails")), said)
            }
        };
        output::show(&[block]).map(|()| result.ok())
    }
}
