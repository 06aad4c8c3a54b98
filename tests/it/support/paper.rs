//! The demo's newsroom, with answers that a test can replace and a log of requests.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::response::Response;
use chrono::TimeDelta;

use super::newsroom::{Desk, Freeze, Moment, Newsroom, Server, Story};

/// A Tuesday morning in Seoul.
pub const START: &str = "2026-03-03T10:00:00+09:00";
/// The category pages.
pub const DESKS: [&str; 3] = ["/politics", "/economy", "/sports"];

/// Serves `/`, [`DESKS`], the feed, the news sitemap, `/robots.txt` and each story. It starts with twelve
/// hours of stories, and makes a good webhook receiver too.
pub struct Paper {
    pub origin: String,
    state: Arc<State>,
    _server: Server,
}

type Script = Arc<dyn Fn(&Seen) -> Reply + Send + Sync>;

struct State {
    newsroom: Mutex<Newsroom>,
    scripts: Mutex<HashMap<String, Script>>,
    log: Mutex<Vec<Seen>>,
}

/// A request that came.
#[derive(Clone, Debug)]
pub struct Seen {
    pub path: String,
    pub query: Option<String>,
    pub headers: HeaderMap,
    pub body: String,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
    wait: Duration,
}

impl Reply {
    pub fn status(status: u16) -> Self {
        Self { status, headers: Vec::new(), body: Vec::new(), wait: Duration::ZERO }
    }

    pub fn ok(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self::status(200).header("content-type", content_type).body(body)
    }

    pub fn html(body: impl Into<Vec<u8>>) -> Self {
        Self::ok("text/html; charset=utf-8", body)
    }

    pub fn redirect(status: u16, to: &str) -> Self {
        Self::status(status).header("location", to)
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn body(self, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..self }
    }

    pub fn after(self, wait: Duration) -> Self {
        Self { wait, ..self }
    }
}

impl Paper {
    pub fn new() -> Self {
        Self::at(START.parse().unwrap())
    }

    pub fn at(now: Moment) -> Self {
        let (listener, origin) = Server::bind().unwrap();
        let desks = DESKS.map(|path| Desk { path: path.into(), label: path[1..].into() }).into();
        let newsroom = Mutex::new(Newsroom::new("The Herald".into(), desks, origin.clone(), now));
        let state = Arc::new(State { newsroom, scripts: Mutex::default(), log: Mutex::default() });
        let shared = state.clone();
        let router = Router::new().fallback(move |request| answer(shared.clone(), request));
        let paper = Self { origin, state, _server: Server::start(listener, router).unwrap() };
        for hours in (1..=12).rev() {
            DESKS.iter().for_each(|desk| drop(paper.publish(desk, -60 * hours)));
        }
        paper
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.origin)
    }

    /// For what the methods here do not cover, like `lag` or a story's title. Requests wait meanwhile.
    pub fn newsroom(&self) -> MutexGuard<'_, Newsroom> {
        self.state.newsroom.lock().unwrap()
    }

    pub fn now(&self) -> Moment {
        self.newsroom().now
    }

    pub fn advance(&self, minutes: i64) {
        self.newsroom().now += TimeDelta::minutes(minutes);
    }

    /// Adds a story that comes out this many minutes from now.
    pub fn publish(&self, desk: &str, minutes: i64) -> Story {
        let mut newsroom = self.newsroom();
        let index = newsroom.desks.iter().position(|known| known.path == desk).expect("a desk's path");
        let title =
            format!("Report number {} from the {} desk draws attention", newsroom.stories.len() + 1, &desk[1..]);
        let published = newsroom.now + TimeDelta::minutes(minutes);
        newsroom.publish(index, title, published).clone()
    }

    pub fn retitle(&self, story: &Story, title: &str) {
        self.newsroom().stories.iter_mut().find(|one| one.path == story.path).unwrap().title = title.into();
    }

    /// The CMS stops adding stories to `path`.
    pub fn freeze(&self, path: &str) {
        let since = self.now();
        self.newsroom().frozen.insert(path.into(), Freeze { since, by_cache: false });
    }

    /// A cache keeps serving the present copy of `path`, except to a request that bypasses it.
    pub fn freeze_in_cache(&self, path: &str) {
        let since = self.now();
        self.newsroom().frozen.insert(path.into(), Freeze { since, by_cache: true });
    }

    /// Answers `path` with `reply`, whatever the query. The path `*` stands for all others.
    pub fn set(&self, path: &str, reply: Reply) {
        self.script(path, move |_| reply.clone());
    }

    pub fn script(&self, path: &str, script: impl Fn(&Seen) -> Reply + Send + Sync + 'static) {
        self.state.scripts.lock().unwrap().insert(path.into(), Arc::new(script));
    }

    /// Ends a freeze or a replaced answer.
    pub fn mend(&self, path: &str) {
        self.state.scripts.lock().unwrap().remove(path);
        self.newsroom().frozen.remove(path);
    }

    /// The body that `path` would have now if nothing were wrong, to edit and `set`.
    pub fn usual(&self, path: &str) -> String {
        let newsroom = self.newsroom();
        newsroom.page(path, newsroom.now).expect("a page of the paper").1
    }

    pub fn requests(&self) -> Vec<Seen> {
        self.state.log.lock().unwrap().clone()
    }

    pub fn requests_for(&self, path: &str) -> Vec<Seen> {
        self.requests().into_iter().filter(|seen| seen.path == path).collect()
    }
}

async fn answer(state: Arc<State>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let seen = Seen {
        path: head.uri.path().into(),
        query: head.uri.query().map(String::from),
        headers: head.headers.clone(),
        body: String::from_utf8_lossy(&axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default()).into_owned(),
    };
    state.log.lock().unwrap().push(seen.clone());
    let script = {
        let scripts = state.scripts.lock().unwrap();
        scripts.get(&seen.path).or(scripts.get("*")).cloned()
    };
    let Some(reply) = script.map(|script| script(&seen)) else { return state.newsroom.lock().unwrap().answer(&head) };
    tokio::time::sleep(reply.wait).await;
    let response = Response::builder().status(reply.status);
    let response = reply.headers.iter().fold(response, |response, (name, value)| response.header(name, value));
    response.body(Body::from(reply.body)).unwrap()
}
