//! The dashboard, metrics and health check. Read-only.

mod connections;
mod guard;
mod pages;
mod reader;
mod routes;

use std::sync::Arc;

use anyhow::{Context, Result};
use tokio::net::TcpListener;
use tokio::sync::watch;

use self::guard::Guard;
use self::reader::Reader;
use crate::clock::Clock;
use crate::config::{Config, Web};

pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Takes the address and reads the token, so that a mistake in either shows at start-up.
    pub async fn bind(web: &Web) -> Result<Self> {
        let guard = Guard::new(web)?;
        let listener = TcpListener::bind(web.listen).await.with_context(|| {
            format!("cannot listen on {}; stop what is using it, or set `web.listen` to another address", web.listen)
        })?;
        Ok(Self { listener, guard })
    }

    /// What can be known to be wrong without taking the address.
    pub fn check(web: &Web) -> Result<()> {
        Guard::new(web).map(drop)
    }

    pub fn address(&self) -> Result<std::net::SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Serves until it is dropped. `config` changes when the daemon reloads.
    pub async fn serve(self, config: watch::Receiver<Arc<Config>>, clock: Clock) -> Result<()> {
        let routes = routes::all(self.guard, Arc::new(Reader::new(config, clock)));
        connections::serve(self.listener, routes).await
    }
}
