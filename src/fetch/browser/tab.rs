//! Loads one page in a tab, and reads it out when its scripts have settled.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use serde_json::{Value, json};
use url::Url;

use super::process::Chromium;
use super::relay::{self, Paused, Relay};
use super::{RenderError, Rendered};

/// The page's timers are run forward this far, with the clock held while a request is under way.
const VIRTUAL_MILLIS: u32 = 10_000;
const MOST_REQUESTS: usize = 300;
const AT_ONCE: usize = 6;
/// Open shadow roots are written out too, since crawlers see into them.
const READ_OUT: &str = "(() => {
    const roots = node => [...node.querySelectorAll('*')].flatMap(e => e.shadowRoot ? [e.shadowRoot, ...roots(e.shadowRoot)] : []);
    const html = document.documentElement.outerHTML + roots(document).map(root => root.innerHTML).join('');
    return [location.href, html.toWellFormed?.() ?? html];
})()";

/// After `patience`, the page is read as it stands.
pub async fn render(
    chromium: &mut Chromium,
    relay: Relay<'_>,
    url: &Url,
    patience: Duration,
) -> Result<Rendered, RenderError> {
    let (session, frame) = open(chromium).await?;
    let tab = Some(session.as_str());
    chromium.send(tab, "Page.navigate", json!({"url": url})).await?;

    let mut out_of_patience = std::pin::pin!(tokio::time::sleep(patience));
    let (mut waiting, mut under_way) = (std::collections::VecDeque::<Paused>::new(), FuturesUnordered::new());
    let (mut requests, mut resources) = (0, Vec::new());
    let (mut loaded, mut reading) = (false, None);
    loop {
        while under_way.len() < AT_ONCE
            && let Some(paused) = waiting.pop_front()
        {
            under_way.push(async move { (relay.make(&paused).await, paused) });
        }
        let mut settled = false;
        tokio::select! {
            () = &mut out_of_patience, if reading.is_none() => settled = true,
            Some((outcome, paused)) = under_way.next() => {
                match &outcome {
                    Err(error) if paused.is_page() => return Err(RenderError::Fetch(error.clone())),
                    Ok(page) if paused.is_page() && page.status >= 400 => return Err(RenderError::Status(page.status)),
                    Ok(page) if paused.is_page() && page.is_success() && !loaded => {
                        loaded = true;
                        let policy = json!({"policy": "pauseIfNetworkFetchesPending", "budget": VIRTUAL_MILLIS,
                                            "maxVirtualTimeTaskStarvationCount": 1000});
                        chromium.send(tab, "Emulation.setVirtualTimePolicy", policy).await?;
                    }
                    Ok(response) if !paused.is_page() => resources.push(response.url.clone()),
                    _ => {}
                }
                let (method, params) = relay::reply(&paused.request_id, outcome.ok());
                chromium.send(tab, method, params).await?;
            }
            message = chromium.next() => match message? {
                message if message.id.is_some() && message.id == reading => return read_out(message.result, resources),
                message => match message.method.as_str() {
                    "Emulation.virtualTimeBudgetExpired" => settled = true,
                    "Inspector.targetCrashed" => return Err(RenderError::Failed("the page crashed it".into())),
                    "Page.javascriptDialogOpening" => {
                        chromium.send(tab, "Page.handleJavaScriptDialog", json!({"accept": false})).await?;
                    }
                    "Fetch.requestPaused" => {
                        let id = message.params["requestId"].as_str().unwrap_or_default().to_owned();
                        match serde_json::from_value::<Paused>(message.params) {
                            Ok(paused) if paused.is_wanted(&frame) && requests < MOST_REQUESTS => {
                                requests += 1;
                                waiting.push_back(paused);
                            }
                            _ => {
                                let (method, params) = relay::reply(&id, None);
                                chromium.send(tab, method, params).await?;
                            }
                        }
                    }
                    _ => {}
                },
            },
        }
        if settled && !loaded {
            return Err(RenderError::TooSlow(patience.as_secs()));
        } else if settled && reading.is_none() {
            let command = json!({"expression": READ_OUT, "returnByValue": true});
            reading = Some(chromium.send(tab, "Runtime.evaluate", command).await?);
        }
    }
}

/// Opens a blank tab whose requests all pause. Returns its session and its main frame.
async fn open(chromium: &mut Chromium) -> Result<(String, String), RenderError> {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    chromium.call(None, "Browser.setDownloadBehavior", json!({"behavior": "deny"})).await?;
    let target = text(&chromium.call(None, "Target.createTarget", json!({"url": "about:blank"})).await?["targetId"]);
    let attached = chromium.call(None, "Target.attachToTarget", json!({"targetId": target, "flatten": true})).await?;
    let session = text(&attached["sessionId"]);
    for method in ["Page.enable", "Inspector.enable", "Fetch.enable"] {
        chromium.call(Some(&session), method, json!({})).await?;
    }
    Ok((session, target))
}

fn read_out(mut result: Value, resources: Vec<Url>) -> Result<Rendered, RenderError> {
    match serde_json::from_value::<(Url, String)>(result["result"]["value"].take()) {
        Ok((url, html)) if matches!(url.scheme(), "http" | "https") => Ok(Rendered { url, html, resources }),
        _ => Err(RenderError::Failed("the page could not be read out of it".into())),
    }
}
