//! The dashboard's connections, bounded in number and in time, so that they never take the files
//! that polls need.

use std::collections::VecDeque;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use rustix::process::{Resource, getrlimit};
use tokio::net::TcpListener;
use tokio::task::{AbortHandle, JoinSet};

/// A browser opens six. Under a low limit of open files, they get an eighth of it.
const MAX_OPEN: u64 = 256;
/// For a request's head to arrive, and so for a kept connection to be used again.
const IDLE: Duration = Duration::from_secs(10);
/// Ends a client that stops reading. Long enough for a large download on a slow line.
const LONGEST: Duration = Duration::from_secs(300);
const AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(200);

/// Never returns. Dropping it closes every connection.
pub async fn serve<Never>(listener: TcpListener, routes: Router) -> Never {
    let most = getrlimit(Resource::Nofile).current.map_or(MAX_OPEN, |files| (files / 8).clamp(2, MAX_OPEN));
    let (mut tasks, mut open) = (JoinSet::new(), VecDeque::<AbortHandle>::new());
    loop {
        let Ok((socket, _)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILED_ACCEPT).await;
            continue;
        };
        while tasks.try_join_next().is_some() {}
        open.retain(|connection| !connection.is_finished());
        // The oldest makes room, or idle connections could lock the health check out.
        if open.len() as u64 >= most
            && let Some(oldest) = open.pop_front()
        {
            oldest.abort();
            tasks.join_next().await;
        }
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(IDLE)
            .serve_connection(TokioIo::new(socket), TowerToHyperService::new(routes.clone()));
        open.push_back(tasks.spawn(tokio::time::timeout(LONGEST, connection)));
    }
}
