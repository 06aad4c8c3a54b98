//! Telling an outside service that all is well. The URL is secret, so only its host is logged.

use crate::config::Config;
use crate::core::Time;
use crate::fetch::{Fetcher, Request};
use crate::store::SharedStore;

/// Fetches the heartbeat URL, if one is set. While notices reach nobody it does not, since its silence
/// is then the only alert that can still leave. A failure is logged.
pub async fn heartbeat(store: &SharedStore, config: &Config, now: Time) {
    let Some(url) = &config.heartbeat else { return };
    let beat = async {
        let stalled = store.with(move |store| store.delivery_stalled_since(now)).await?;
        anyhow::ensure!(stalled.is_none(), "it is held back until a destination takes the notices that wait");
        let response = Fetcher::new(&config.http)?.get(Request::new(url, None)).await?;
        anyhow::ensure!(response.is_success(), "it answered {}", response.status);
        Ok(())
    };
    if let Err(error) = beat.await {
        tracing::warn!("no heartbeat reached {}: {error}", url.host_str().unwrap_or_default());
    }
}
