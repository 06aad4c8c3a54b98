//! Telling a real crawler from an impostor by reverse, then forward DNS.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use anyhow::Result;
use hickory_resolver::TokioResolver;
use hickory_resolver::config::{NameServerConfig, ResolveHosts, ResolverConfig};
use hickory_resolver::net::runtime::TokioRuntimeProvider;
use hickory_resolver::net::{DnsError, NetError};
use hickory_resolver::proto::op::ResponseCode;
use hickory_resolver::proto::rr::{Name, RData, RecordType};

use super::types::Authenticity;
use crate::core::Crawler;

/// For both steps together.
const TIMEOUT: Duration = Duration::from_secs(4);
/// Whoever holds an address writes its reverse names, and may write many.
const MAX_NAMES: usize = 4;

pub struct Resolver(TokioResolver);

impl Resolver {
    /// With no `servers`, it asks the system's.
    pub fn new(servers: &[SocketAddr]) -> Result<Self> {
        let server = |address: &SocketAddr| {
            let mut server = NameServerConfig::udp_and_tcp(address.ip());
            for connection in &mut server.connections {
                connection.port = address.port();
            }
            server
        };
        let mut builder = if servers.is_empty() {
            TokioResolver::builder_tokio()?
        } else {
            let config = ResolverConfig::from_name_servers(servers.iter().map(server).collect());
            TokioResolver::builder_with_config(config, TokioRuntimeProvider::default())
        };
        let options = builder.options_mut();
        options.timeout = TIMEOUT / 2;
        options.attempts = 1;
        options.use_hosts_file = ResolveHosts::Never;
        Ok(Self(builder.build()?))
    }

    /// Only an answer makes an impostor. A lookup that fails leaves the address unverified.
    pub async fn verify(&self, crawler: &Crawler, address: IpAddr) -> Authenticity {
        let verdict = tokio::time::timeout(TIMEOUT, self.round_trip(crawler, address)).await;
        verdict.ok().flatten().unwrap_or(Authenticity::Unverified)
    }

    async fn round_trip(&self, crawler: &Crawler, address: IpAddr) -> Option<Authenticity> {
        let names =
            self.records(address.into(), RecordType::PTR).await?.into_iter().filter_map(|record| match record {
                RData::PTR(name) if crawler.owns_host(&name.to_ascii()) => Some(name.0),
                _ => None,
            });
        let kind = if address.is_ipv4() { RecordType::A } else { RecordType::AAAA };
        for name in names.take(MAX_NAMES) {
            if self.records(name, kind).await?.iter().any(|record| record.ip_addr() == Some(address)) {
                return Some(Authenticity::Verified);
            }
        }
        Some(Authenticity::Impostor)
    }

    /// Empty when DNS says that there are none, and absent when it says nothing.
    async fn records(&self, name: Name, kind: RecordType) -> Option<Vec<RData>> {
        match self.0.lookup(name, kind).await {
            Ok(found) => Some(found.answers().iter().map(|record| record.data.clone()).collect()),
            // Name servers without a zone's SOA are a referral: "ask elsewhere", not "there is none".
            Err(NetError::Dns(DnsError::NoRecordsFound(none))) => {
                let is_referral =
                    none.response_code == ResponseCode::NoError && none.soa.is_none() && none.ns.is_some();
                (!is_referral).then(Vec::new)
            }
            Err(_) => None,
        }
    }
}
