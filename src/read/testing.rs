//! What unit tests build answers from.

use url::Url;

use crate::core::{Crawler, Response, Span};

pub fn url(path: &str) -> Url {
    Url::parse("https://herald.example/").unwrap().join(path).unwrap()
}

pub fn crawler(name: &str) -> &'static Crawler {
    Crawler::named(name).unwrap()
}

pub fn response(status: u16, body: &str) -> Response {
    Response {
        url: url("/politics"),
        status,
        headers: Vec::new(),
        body: body.into(),
        elapsed: Span::ZERO,
        redirects: Vec::new(),
        address: None,
        certificate: None,
    }
}
