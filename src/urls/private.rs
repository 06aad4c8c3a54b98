//! Addresses that are not on the public internet.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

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

/// A private address, or a name that public DNS cannot have.
pub fn is_internal(url: &Url) -> bool {
    let is_unlisted = |name: &str| {
        let ending = name.trim_end_matches('.').rsplit_once('.');
        ending.is_none_or(|(_, end)| matches!(end, "local" | "internal" | "lan" | "test"))
    };
    names_private(url) || url.domain().is_some_and(is_unlisted)
}

/// A host on which no publisher serves its readers: an internal one, a bare address, one with a port, a hosting
/// company's own name for a server, or one that is named as test servers are.
pub fn is_back_end(url: &Url) -> bool {
    const NAMES: [&str; 15] = [
        "staging", "stage", "stg", "dev", "test", "qa", "uat", "preview", "preprod", "beta", "origin", "backend",
        "cms", "admin", "wp",
    ];
    let Some(host) = url.domain() else { return true };
    let is_hosted = psl::suffix(host.as_bytes()).is_some_and(|suffix| suffix.typ() == Some(psl::Type::Private));
    let mut words = host.split(['.', '-']).map(|word| word.trim_end_matches(|c: char| c.is_ascii_digit()));
    is_internal(url) || url.port().is_some() || is_hosted || words.any(|word| NAMES.contains(&word))
}
