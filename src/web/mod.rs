//! The dashboard, metrics and health check. Read-only.

use std::sync::Arc;

use anyhow::Result;
use tokio::net::TcpListener;
use tokio::sync::watch;

use crate::clock::Clock;
use crate::config::{Config, Web};

pub struct Server {
    listener: TcpListener,
}

impl Server {
    /// Takes the address and reads the token, so that a mistake in either shows at start-up.
    pub async fn bind(_web: &Web) -> Result<Self> {
        todo!()
    }

    pub fn address(&self) -> Result<std::net::SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until it is dropped. `config` changes when the daemon reloads.
    pub async fn serve(self, _config: watch::Receiver<Arc<Config>>, _clock: Clock) -> Result<()> {
        todo!()
    }
}
