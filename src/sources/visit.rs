//! One answer from a source, read the same way by a poll, the audit, the search for sources and `links`.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;
use chrono_tz::Tz;
use tokio::runtime::{Handle, RuntimeFlavor};
use url::Url;

use super::failure::Failure;
use crate::config::{Site, Source};
use crate::core::{Firewall, Response};
use crate::fetch::browser::{RenderError, Rendered, Renderer};
use crate::read::access::PageAccess;
use crate::read::listing::{Listing, Shapes, Unreadable};
use crate::read::{Document, Hints, Parsed};

/// A larger body is read off the async threads.
const LARGE: usize = 1 << 20;

pub struct Visit<'a> {
    pub response: &'a Response,
    pub parsed: Parsed<'a>,
    /// Absent for an address that belongs to no configured site.
    pub site: Option<&'a Site>,
}

/// A page as the browser showed it.
pub struct RenderedPage {
    pub page: Response,
    /// The scripts and data that it loaded.
    pub resources: Vec<Url>,
}

impl<'a> Visit<'a> {
    pub fn of(response: &'a Response, site: Option<&'a Site>) -> Self {
        Self::in_zone(response, site, site.map_or(chrono_tz::UTC, |site| site.timezone))
    }

    /// `zone` is for the times that are written without one.
    pub fn in_zone(response: &'a Response, site: Option<&'a Site>, zone: Tz) -> Self {
        Self { response, parsed: Parsed::of(Document::of(response, zone)), site }
    }

    pub fn access(&self) -> PageAccess {
        self.parsed.access(self.response)
    }

    pub fn challenge(&self) -> Option<Firewall> {
        self.parsed.challenge(self.response)
    }

    /// The answer's links, by the site's settings and the `source`'s. An error status is a failure.
    pub fn listing(&self, source: Option<&Source>, shapes: Option<&Shapes>) -> Result<Listing, Failure> {
        if self.challenge().is_some() {
            return Err(Failure::Status(self.response.status, Some(Unreadable::Challenge)));
        } else if !self.response.is_success() {
            return Err(Failure::Status(self.response.status, self.parsed.error_page()));
        }
        self.read(hints(self.site, source, shapes)).map_err(Failure::Unreadable)
    }

    /// The links of an answer that is a success. A panic in a reader makes it unreadable.
    pub fn read(&self, hints: Hints) -> Result<Listing, Unreadable> {
        let read = || catch_unwind(AssertUnwindSafe(|| self.parsed.listing(hints)));
        let may_block = || Handle::try_current().is_ok_and(|it| it.runtime_flavor() == RuntimeFlavor::MultiThread);
        let read =
            if self.response.body.len() > LARGE && may_block() { tokio::task::block_in_place(read) } else { read() };
        read.unwrap_or_else(|_| Err(crashed()))
    }

    /// The page after its scripts have run.
    pub async fn render(&self, renderer: &Renderer) -> Result<RenderedPage, RenderError> {
        let rendered = renderer.render(&self.response.url, self.site).await?;
        let page = Response {
            url: rendered.url,
            status: 200,
            headers: vec![("content-type".into(), Rendered::CONTENT_TYPE.into())],
            body: rendered.html.into(),
            redirects: Vec::new(),
            ..*self.response
        };
        Ok(RenderedPage { page, resources: rendered.resources })
    }
}

pub fn hints<'a>(site: Option<&'a Site>, source: Option<&'a Source>, shapes: Option<&'a Shapes>) -> Hints<'a> {
    Hints {
        channel: source.map(|source| source.channel),
        selector: source.and_then(|source| source.selector.as_deref()),
        article_pattern: site.and_then(|site| site.article_pattern.as_ref()),
        shapes,
    }
}

pub fn crashed() -> Unreadable {
    Unreadable::Malformed("newsmon failed while reading it; please report this as a bug".into())
}
