//! One answer, and every question that is asked of it.

use super::navigation::{self, Navigation};
use super::{Decision, Document, Hints, access};
use crate::model::access::PageAccess;
use crate::model::listing::{ArticlePage, Listing, Unreadable};
use crate::model::response::Response;

/// An answer is unpacked, decoded and tokenised when that is first needed, and never again.
pub struct Parsed<'a> {
    document: Document<'a>,
}

impl<'a> Parsed<'a> {
    pub fn of(document: Document<'a>) -> Self {
        Self { document }
    }

    /// Reads a page, feed or sitemap, whichever the content is.
    pub fn listing(&self, hints: Hints) -> Result<Listing, Unreadable> {
        super::listing(self.document, hints)
    }

    /// As `listing`, but with every entry of a feed or sitemap, and for a page what was decided about each link.
    pub fn inspect(&self, hints: Hints) -> Result<(Listing, Vec<Decision>), Unreadable> {
        super::inspect(self.document, hints)
    }

    /// Equal for two answers only if they list the same. Absent when there is nothing to go by.
    pub fn fingerprint(&self, is_page: bool) -> Option<u64> {
        super::gist(self.document, is_page)
    }

    /// `response` is the one that the document came in.
    pub fn access(&self, response: &Response) -> PageAccess {
        access::page_access(response, self.document.zone)
    }

    /// `response` is the one that the document came in.
    pub fn article(&self, _response: &Response) -> ArticlePage {
        super::article_page(self.document)
    }

    pub fn navigation(&self) -> Navigation {
        navigation::read(self.document)
    }

    /// Recognises a bot challenge or a maintenance notice in the body of an error answer.
    pub fn error_page(&self) -> Option<Unreadable> {
        super::error_page(self.document)
    }

    /// How many characters of running text a page has, without its links.
    pub fn prose_length(&self) -> usize {
        access::content::prose_length(&super::text(self.document))
    }

    /// The headlines that a reader can click but a crawler cannot follow, each with what it has for a link.
    pub fn uncrawlable_links(&self) -> Vec<String> {
        access::content::uncrawlable_links(&super::text(self.document))
    }
}
