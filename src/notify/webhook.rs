//! Webhooks and the heartbeat. Their URLs are secret, so no message here holds one.

use super::Refusal;
use crate::config::{Config, HookFormat, Webhook};
use crate::fetch::{Fetcher, Request};
use crate::model::letter::Letter;

pub async fn send(config: &Config, hook: &Webhook, letter: &Letter) -> Result<(), Refusal> {
    let Some(bodies) = &letter.hooks else { return Ok(()) };
    let body = match hook.format {
        HookFormat::Json => &bodies.json,
        _ => &bodies.slack,
    };
    let fetcher = Fetcher::new(&config.http).map_err(|error| Refusal::Down(error.to_string()))?;
    match fetcher.post_json(&hook.url, body.clone()).await.map_err(|error| Refusal::Down(error.detail))? {
        200..300 => Ok(()),
        status @ (400 | 413 | 422) => {
            Err(Refusal::Content(format!("it answered {status}; check the webhook's `format`")))
        }
        status @ (408 | 429 | 500..) => Err(Refusal::Down(format!("it answered {status}"))),
        status => Err(Refusal::Down(format!("it answered {status}; check the webhook's `url`"))),
    }
}

/// Fetches the heartbeat URL, if one is set. A failure is logged.
pub async fn heartbeat(config: &Config) {
    let Some(url) = &config.heartbeat else { return };
    let beat = async {
        let response = Fetcher::new(&config.http)?.get(Request::new(url, None)).await?;
        anyhow::ensure!(response.is_success(), "it answered {}", response.status);
        Ok(())
    };
    if let Err(error) = beat.await {
        tracing::warn!("the heartbeat to {} failed: {error}", url.host_str().unwrap_or_default());
    }
}
