//! Keeps what a public site serves from leading to a private address.

#[cfg(test)]
mod tests;

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

use crate::config::Site;

/// Whether an address is not on the public internet.
pub fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_private_v4(address),
        IpAddr::V6(address) => is_private_v6(address),
    }
}

fn is_private_v4(address: Ipv4Addr) -> bool {
    // This network, carrier NAT, protocol assignments, benchmarking, then multicast and reserved.
    let special =
        matches!(address.octets(), [0, ..] | [100, 64..128, ..] | [192, 0, 0, _] | [198, 18..20, ..] | [224..=255, ..]);
    special || address.is_private() || address.is_loopback() || address.is_link_local()
}

fn is_private_v6(address: Ipv6Addr) -> bool {
    let inner = |high: u16, low: u16| is_private_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        // An IPv4 address inside: mapped, NAT64 and 6to4.
        [0, 0, 0, 0, 0, 0xffff, high, low] | [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            inner(high, low)
        }
        // Teredo hides where it leads.
        [0x2001, 0, ..] => true,
        [first, ..] => !(0x2000..0x4000).contains(&first),
    }
}

/// Whether the URL's host is private on its face, with no lookup.
pub fn names_private(url: &Url) -> bool {
    match url.host() {
        Some(Host::Ipv4(address)) => is_private_v4(address),
        Some(Host::Ipv6(address)) => is_private_v6(address),
        Some(Host::Domain(name)) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        None => false,
    }
}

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
