//! Addresses in logs: whose a request is, and the lists that crawlers' operators publish.

#[cfg(test)]
mod tests;

use std::net::{IpAddr, SocketAddr};

use anyhow::Result;
use ipnet::IpNet;
use serde::Deserialize;

use super::LogEntry;
use crate::urls::private::is_private;

/// Who made a request, as far as the log can be believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Requester {
    pub address: Option<IpAddr>,
    /// The address is a proxy's or a private one, so it tells nothing of the visitor.
    pub hidden: bool,
    /// A peer that is not trusted forwarded another address.
    pub hearsay: bool,
}

/// With or without a port or brackets.
pub fn parse(text: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(text).ok()?;
    let dressed = || {
        let text = text.trim_matches([' ', ',']);
        text.trim_matches(['[', ']']).parse().ok().or_else(|| Some(text.parse::<SocketAddr>().ok()?.ip()))
    };
    text.parse().ok().or_else(dressed).map(|address: IpAddr| address.to_canonical())
}

/// Whether text ends as `X-Forwarded-For` does. An upstream's address differs by having a port.
pub(super) fn is_forwarded_list(text: &[u8]) -> bool {
    let last = text.rsplit(|byte| *byte == b',').next().and_then(|last| str::from_utf8(last).ok());
    last.is_some_and(|last| last.trim().parse::<IpAddr>().is_ok())
}

/// Walks back through the forwarded addresses for as long as a trusted proxy vouches for them.
pub fn client(entry: &LogEntry, trusted: &[IpNet]) -> Requester {
    let is_trusted = |address: &IpAddr| trusted.iter().any(|range| range.contains(address));
    let mut chain = entry.forwarded.rsplit(|byte| *byte == b',').filter(|hop| !hop.trim_ascii().is_empty()).map(parse);
    let peer = parse(&entry.peer);
    let mut address = peer;
    while address.as_ref().is_some_and(is_trusted)
        && let Some(Some(earlier)) = chain.next()
    {
        address = Some(earlier);
    }
    let hidden = address.is_some_and(|address| is_trusted(&address) || is_private(address));
    // A server that puts the forwarded address in the peer's place logs it in both.
    let hearsay = address == peer && !entry.forwarded.is_empty() && !chain.any(|hop| hop == peer);
    Requester { address, hidden, hearsay }
}

/// Reads an operator's list, `{"prefixes": [{"ipv4Prefix": …}]}`, or one range or address a line.
/// An empty or partly readable list is an error, since it would make impostors of real crawlers.
pub fn ranges(body: &[u8]) -> Result<Vec<IpNet>, String> {
    #[derive(Deserialize)]
    struct List {
        prefixes: Vec<Prefix>,
    }
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Prefix {
        ipv4_prefix: Option<String>,
        ipv6_prefix: Option<String>,
    }

    let text = String::from_utf8_lossy(body);
    let text = text.trim_start_matches('\u{feff}').trim();
    let written: Vec<String> = if text.starts_with('{') {
        let list: List = serde_json::from_str(text).map_err(|error| format!("it is no list of prefixes: {error}"))?;
        list.prefixes.into_iter().flat_map(|prefix| [prefix.ipv4_prefix, prefix.ipv6_prefix]).flatten().collect()
    } else {
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim());
        lines.filter(|line| !line.is_empty()).map(String::from).collect()
    };
    if written.is_empty() {
        return Err("it lists no address".into());
    }
    let range = |text: &String| {
        let range = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
        range.map_err(|_| format!("{:?} is no address range", text.chars().take(50).collect::<String>()))
    };
    written.iter().map(range).collect()
}
