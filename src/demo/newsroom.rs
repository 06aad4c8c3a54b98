//! A small news site with a movable clock, which can be made to freeze, lag and fail.
//!
//! The integration tests include this module by its path, so it uses nothing else from the crate.

mod pages;
mod server;

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use chrono::{DateTime, FixedOffset, TimeDelta};

pub use self::server::Server;

pub const FEED: &str = "/rss.xml";
pub const SITEMAP: &str = "/news-sitemap.xml";

pub type Moment = DateTime<FixedOffset>;

pub struct Newsroom {
    pub name: String,
    pub language: &'static str,
    /// Like `http://127.0.0.1:8000`.
    pub origin: String,
    pub now: Moment,
    pub desks: Vec<Desk>,
    /// The most stories that the sitemap lists.
    pub sitemap_length: usize,
    /// By path: it goes on listing what it did at some moment.
    pub frozen: HashMap<String, Freeze>,
    /// By path: it lists each story this long after publication.
    pub lag: HashMap<String, TimeDelta>,
    /// By path: it answers with this status.
    pub failing: HashMap<String, StatusCode>,
    /// The pages of the stories published since then answer 404, while every list goes on linking to them.
    pub stories_missing_since: Option<Moment>,
    /// Stories' pages have a new template, which lacks the canonical link and forbids snippets.
    pub is_redesigned: bool,
    /// In order of publication. Those after `now` are not out yet.
    pub stories: Vec<Story>,
}

#[derive(Clone, Debug)]
pub struct Desk {
    /// The desk's category page, like `/politics`.
    pub path: String,
    pub label: String,
}

#[derive(Clone, Debug)]
pub struct Story {
    pub path: String,
    /// An index into `desks`.
    pub desk: usize,
    pub title: String,
    pub published: Moment,
}

#[derive(Clone, Copy)]
pub struct Freeze {
    pub since: Moment,
    /// A cache holds the old copy: it says so in its headers, and a query string gets past it.
    pub by_cache: bool,
}

impl Newsroom {
    pub fn new(name: String, desks: Vec<Desk>, origin: String, now: Moment) -> Self {
        let (frozen, lag, failing) = Default::default();
        Self {
            name,
            language: "en",
            origin,
            now,
            desks,
            sitemap_length: 1000,
            frozen,
            lag,
            failing,
            stories_missing_since: None,
            is_redesigned: false,
            stories: Vec::new(),
        }
    }

    pub fn publish(&mut self, desk: usize, title: String, published: Moment) -> &Story {
        let path = format!("/news/{}", 481_001 + self.stories.len());
        let place = self.stories.partition_point(|story| story.published <= published);
        self.stories.insert(place, Story { path, desk, title, published });
        &self.stories[place]
    }

    /// The moment whose stories `path` shows.
    pub fn shown_as_of(&self, path: &str, past_cache: bool) -> Moment {
        let freeze = self.frozen.get(path).filter(|freeze| !(freeze.by_cache && past_cache));
        freeze.map_or(self.now, |freeze| freeze.since) - self.lag.get(path).copied().unwrap_or_default()
    }

    pub fn answer(&self, request: &Parts) -> Response {
        let path = request.uri.path();
        if let Some(status) = self.failing.get(path) {
            return (*status, status.to_string()).into_response();
        }
        let past_cache = request.uri.query().is_some();
        let Some((content_type, body)) = self.page(path, self.shown_as_of(path, past_cache)) else {
            return (StatusCode::NOT_FOUND, "Not found").into_response();
        };
        let tag = format!("\"{:x}\"", BuildHasherDefault::<DefaultHasher>::new().hash_one(&body));
        let (age, cache) = match self.frozen.get(path).filter(|freeze| freeze.by_cache && !past_cache) {
            Some(freeze) => ((self.now - freeze.since).num_seconds(), "HIT"),
            None => (0, "MISS"),
        };
        let unchanged = request.headers.get(header::IF_NONE_MATCH).is_some_and(|known| *known == *tag);
        let headers =
            [("content-type", content_type.into()), ("etag", tag), ("age", age.to_string()), ("x-cache", cache.into())];
        if unchanged { (StatusCode::NOT_MODIFIED, headers).into_response() } else { (headers, body).into_response() }
    }
}
