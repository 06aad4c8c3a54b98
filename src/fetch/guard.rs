//! Keeps what a public site serves from leading to a private address.

#[cfg(test)]
mod tests;

use std::net::IpAddr;

use url::Url;

use crate::config::Site;
use crate::urls::private::{is_private, names_private};

/// Whether `url` may be fetched wherever it leads, because the user chose it or allowed it.
/// `home` is the site's `url`, or the address that was typed.
pub fn is_trusted(site: Option<&Site>, home: &Url, url: &Url) -> bool {
    let chosen = match site {
        Some(site) => site.allow_private_addresses || site.trust.covers(url),
        None => home.host() == url.host() && home.port() == url.port(),
    };
    chosen || names_private(home)
}

/// Whether any of the host's addresses is private just now. Only a check at the moment of
/// connecting holds against a DNS answer that changes.
pub async fn leads_to_private(url: &Url) -> bool {
    names_private(url) || lookup(url).await.into_iter().any(is_private)
}

/// Whether the site itself is private. One public address among its answers makes it public.
pub async fn is_private_home(home: &Url) -> bool {
    names_private(home) || {
        let addresses = lookup(home).await;
        !addresses.is_empty() && addresses.into_iter().all(is_private)
    }
}

async fn lookup(url: &Url) -> Vec<IpAddr> {
    let Some(name) = url.domain() else { return Vec::new() };
    tokio::net::lookup_host((name, 0)).await.into_iter().flatten().map(|found| found.ip()).collect()
}
