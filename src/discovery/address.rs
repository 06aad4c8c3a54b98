//! From an address as a person typed it to the spelling that answers.

#[cfg(test)]
mod tests;

use anyhow::{Result, anyhow, bail};
use url::Url;

use crate::config::values;
use crate::core::{FetchError, Response, Step};
use crate::fetch::{Fetcher, Request};

/// An address as it is typed or pasted. Without a scheme it is https.
pub fn typed_url(address: &str) -> Result<Url, String> {
    values::url(address.trim().trim_matches(['<', '>', '"', '\'', '“', '”']))
}

/// The spelling that answers, its answer, and how many were tried.
pub async fn reach(
    fetcher: &Fetcher,
    address: &str,
    progress: &(dyn Fn(&Url) + Sync),
) -> Result<(Url, Response, usize)> {
    let spellings = spellings(address).map_err(|fault| anyhow!("cannot use that address: {fault}"))?;
    let mut failures: Vec<(&Url, FetchError)> = Vec::new();
    for url in &spellings {
        if failures.iter().any(|(tried, failure)| failure.step == Step::Dns && tried.host() == url.host()) {
            continue;
        }
        progress(url);
        match fetcher.exploring(url).get(Request::new(url, None)).await {
            Ok(response) => return Ok((url.clone(), response, failures.len() + 1)),
            Err(failure) => failures.push((url, failure)),
        }
    }
    // A host that exists tells more than one that does not.
    let telling = failures.iter().map(|(_, failure)| failure).min_by_key(|failure| failure.step == Step::Dns);
    let cause = telling.map_or("", |failure| &failure.detail);
    bail!("cannot reach the site: {cause}; check the address, and that it opens from this computer")
}

/// What may have been meant, best first. Many sites serve https only under `www.`, and some none at all.
fn spellings(address: &str) -> Result<Vec<Url>, String> {
    let mut typed = typed_url(address)?;
    typed.set_fragment(None);
    let mut spellings = vec![typed.clone()];
    // A password goes to no other host, and is never sent in the clear unless that was asked for.
    if typed.password().is_some() {
        return Ok(spellings);
    }
    if let Some(bare) = typed.domain().filter(|host| host.contains('.') && !host.starts_with("www.")) {
        let mut url = typed.clone();
        spellings.extend(url.set_host(Some(&format!("www.{bare}"))).is_ok().then_some(url));
    }
    if !address.contains("://") {
        for mut url in spellings.clone() {
            spellings.extend(url.set_scheme("http").is_ok().then_some(url));
        }
    }
    Ok(spellings)
}
