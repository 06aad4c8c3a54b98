//! `newsmon serve`

use std::net::{Ipv4Addr, SocketAddr};
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::watch;

use super::Context;
use crate::config::Web;
use crate::monitor::Rechecker;
use crate::store::Store;
use crate::web::WebServer;

const DEFAULT_PORT: u16 = 8490;

pub async fn run(context: &Context) -> Result<ExitCode> {
    let config = context.config()?;
    // A database that cannot be read is better told now than on every page.
    Store::open_read_only(&config.database)?;
    let loopback = Web::without_tokens(SocketAddr::from((Ipv4Addr::LOCALHOST, DEFAULT_PORT)));
    let (mut terminate, mut reload) = (signal(SignalKind::terminate())?, signal(SignalKind::hangup())?);
    let server = WebServer::bind(config.web.as_ref().unwrap_or(&loopback)).await?;
    tracing::info!("the dashboard is at http://{}/", server.address()?);

    let clock = context.clock.released();
    let served = |config| Rechecker::alone(Arc::new(config), clock.clone()).map(Rechecker::served);
    let (configs, current) = watch::channel(served(config)?);
    let mut serving = std::pin::pin!(server.serve(current, clock.clone()));
    loop {
        tokio::select! {
            ended = &mut serving => return ended.map(|()| ExitCode::SUCCESS),
            _ = terminate.recv() => return Ok(ExitCode::SUCCESS),
            _ = tokio::signal::ctrl_c() => return Ok(ExitCode::SUCCESS),
            _ = reload.recv() => match context.config().and_then(served) {
                Ok(served) => drop(configs.send_replace(served)),
                Err(error) => tracing::warn!("the old config stays in use: {error:#}"),
            },
        }
    }
}
