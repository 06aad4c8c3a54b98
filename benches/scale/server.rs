//! Serves the newsrooms on loopback, each at a port of its own, and notes when sources are polled.

use std::collections::HashMap;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_TYPE, ETAG, IF_NONE_MATCH};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;

use crate::newsroom::{HTML, Newsroom, Output, SOURCES};

/// When each healthy source was asked for, by its site and its position in [`SOURCES`].
pub type Polls = HashMap<(usize, usize), Vec<Instant>>;

pub struct Server {
    pub origins: Vec<String>,
    pub runtime: Runtime,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    /// Until it is set, the sites follow the system's clock.
    held: OnceLock<AtomicI64>,
    hanging: bool,
    polls: Mutex<Polls>,
    bytes: AtomicUsize,
}

impl Server {
    pub fn start(sites: u32, output: Output) -> Result<Self> {
        Self::serve(sites, output, State::default())
    }

    /// One source in ten never answers. Every site has one, so that no round is spared the wait.
    pub fn start_with_hanging(sites: u32, output: Output) -> Result<Self> {
        Self::serve(sites, output, State { hanging: true, ..State::default() })
    }

    fn serve(sites: u32, output: Output, state: State) -> Result<Self> {
        let (runtime, state) = (Runtime::new()?, Arc::new(state));
        let open = |site| {
            let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).context("cannot open a site's port")?;
            let origin = format!("http://{}", listener.local_addr()?);
            let (state, newsroom) = (state.clone(), Arc::new(Newsroom { site, origin: origin.clone(), output }));
            let router = Router::new().fallback(move |request| answer(state.clone(), newsroom.clone(), request));
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            runtime.spawn(axum::serve(listener, router).into_future());
            Ok(origin)
        };
        let origins = (0..sites as usize).map(open).collect::<Result<_>>()?;
        Ok(Self { origins, runtime, state })
    }

    /// The seconds until a page of newsmon's has come whole.
    pub fn time_request(&self, url: &str) -> Result<f64> {
        let client = reqwest::Client::builder().no_proxy().timeout(std::time::Duration::from_secs(120)).build()?;
        self.runtime.block_on(async {
            let began = Instant::now();
            client.get(url).send().await?.error_for_status()?.bytes().await?;
            Ok(began.elapsed().as_secs_f64())
        })
    }

    pub fn hold_clock(&self, at: i64) {
        self.state.held.get_or_init(AtomicI64::default).store(at, Relaxed);
    }

    pub fn polls(&self) -> Polls {
        self.state.polls.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The megabytes served since the last call.
    pub fn take_megabytes(&self) -> f64 {
        self.state.bytes.swap(0, Relaxed) as f64 / 1e6
    }
}

async fn answer(state: Arc<State>, newsroom: Arc<Newsroom>, request: Request) -> Response {
    let path = request.uri().path().to_owned();
    let served = |body: String| {
        state.bytes.fetch_add(body.len(), Relaxed);
        body
    };
    let Some(source) = SOURCES.iter().position(|source| *source == path) else {
        return match path.split_once("/article/").and_then(|(_, number)| number.parse().ok()) {
            Some(article) => ([(CONTENT_TYPE, HTML)], served(newsroom.article_page(article))).into_response(),
            None if path == "/robots.txt" => "User-agent: *\nDisallow: /search\n".into_response(),
            None => StatusCode::NOT_FOUND.into_response(),
        };
    };
    if state.hanging && source == newsroom.site % SOURCES.len() {
        return std::future::pending().await;
    }
    let asked = Instant::now();
    state.polls.lock().unwrap_or_else(PoisonError::into_inner).entry((newsroom.site, source)).or_default().push(asked);

    let now = state.held.get().map_or_else(|| chrono::Utc::now().timestamp(), |held| held.load(Relaxed));
    let newest = newsroom.newest(source, now);
    let tag = format!("\"{newest}\"");
    if request.headers().get(IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(ETAG, tag)]).into_response();
    }
    let (content_type, body) = newsroom.document(source, newest);
    ([(CONTENT_TYPE, content_type), (ETAG, &tag)], served(body)).into_response()
}
