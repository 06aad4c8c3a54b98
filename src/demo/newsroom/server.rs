//! A web server on a free loopback port, in a thread of its own.

use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::serve::ListenerExt;
use tokio::sync::oneshot;

/// Serves until it is dropped.
pub struct Server {
    _alive: oneshot::Sender<()>,
}

impl Server {
    /// A listener, and its origin.
    pub fn bind() -> io::Result<(TcpListener, String)> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let origin = format!("http://{}", listener.local_addr()?);
        Ok((listener, origin))
    }

    pub fn start(listener: TcpListener, router: Router) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)))
        };
        let (alive, dropped) = oneshot::channel();
        runtime.spawn(axum::serve(listener, router).into_future());
        std::thread::spawn(move || runtime.block_on(dropped));
        Ok(Self { _alive: alive })
    }
}
