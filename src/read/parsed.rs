//! One answer, and every question that is asked of it.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;
use url::Url;
use xxhash_rust::xxh3::Xxh3;

use super::access::PageAccess;
use super::body::{Body, BodyKind};
use super::html::links::{self, Decision};
use super::html::navigation::{self, Navigation};
use super::html::outline::Outline;
use super::html::{Page, access, challenge, content, fingerprint, interstitial, refresh, story};
use super::listing::{Format, Listing, Unreadable};
use super::shape::UrlShape;
use super::story_page::{NotHtml, StoryPage};
use super::xml::{self, feed, sitemap};
use super::{Document, Hints, line};
use crate::core::{Channel, Firewall, Response};
use crate::gzip::is_gzip;

/// An answer is unpacked, decoded and parsed when that is first needed, and never again.
pub struct Parsed<'a> {
    document: Document<'a>,
    body: OnceLock<Result<Body<'a>, Unreadable>>,
    html: OnceLock<Result<ParsedHtml, Unreadable>>,
}

struct ParsedHtml {
    outline: Outline,
    /// What the page's links are relative to.
    base: Url,
}

impl<'a> Parsed<'a> {
    pub fn of(document: Document<'a>) -> Self {
        Self { document, body: OnceLock::new(), html: OnceLock::new() }
    }

    fn body(&self) -> Result<&Body<'a>, Unreadable> {
        self.body.get_or_init(|| Body::of(self.document)).as_ref().map_err(Clone::clone)
    }

    fn as_page(&self) -> Result<Page<'_>, Unreadable> {
        let Document { url, zone, .. } = self.document;
        let body = self.body()?;
        let with_base = |outline: Outline| ParsedHtml { base: outline.base(url), outline };
        let html = self.html.get_or_init(|| Outline::of(&body.text).map(with_base));
        let ParsedHtml { outline, base } = html.as_ref().map_err(Clone::clone)?;
        Ok(Page { outline, source: &body.text, url, base, encoding: body.encoding, zone })
    }

    /// Absent for a feed or a sitemap. Only those come gzipped, and may be large.
    fn page(&self) -> Option<Page<'_>> {
        let is_page = |body: &Body| matches!(body.content, BodyKind::Page | BodyKind::Empty | BodyKind::Other);
        (!is_gzip(self.document.body) && self.body().is_ok_and(is_page)).then(|| self.as_page().ok())?
    }

    /// Reads a page, feed or sitemap, whichever the content is.
    pub fn listing(&self, hints: Hints) -> Result<Listing, Unreadable> {
        let mut listing = self.read(hints, None)?;
        if listing.format != Format::Page {
            let mut seen = FxHashSet::with_capacity_and_hasher(listing.links.len(), Default::default());
            listing.links.retain(|link| seen.insert(link.key));
        }
        Ok(listing)
    }

    /// As `listing`, but with every entry of a feed or sitemap, and for a page what was decided about each link.
    pub fn inspect(&self, hints: Hints) -> Result<(Listing, Vec<Decision>), Unreadable> {
        let mut decisions = Vec::new();
        Ok((self.read(hints, Some(&mut decisions))?, decisions))
    }

    fn read(&self, hints: Hints, decisions: Option<&mut Vec<Decision>>) -> Result<Listing, Unreadable> {
        let document = self.document;
        let body = self.body()?;
        let malformed = |why: &str| Unreadable::Malformed(why.into());
        let mut listing = match body.content {
            BodyKind::XmlFeed => feed::read_xml(&body.text, document)?,
            BodyKind::JsonFeed => feed::read_json(&body.text, document)?,
            BodyKind::XmlSitemap => sitemap::read_xml(&body.text, document)?,
            BodyKind::TextSitemap => sitemap::read_text(&body.text, document)?,
            BodyKind::Page if matches!(hints.channel, Some(Channel::Feed | Channel::Sitemap)) => {
                return Err(interstitial::in_place_of_list(self.as_page()?).unwrap_or(Unreadable::WebPage));
            }
            BodyKind::Page => links::read(self.as_page()?, hints, decisions)?,
            BodyKind::Empty => return Err(malformed("it is empty")),
            BodyKind::Other => {
                let said = interstitial::in_plain_text(&body.text);
                return Err(said.unwrap_or_else(|| malformed("it is not a web page, a feed or a sitemap")));
            }
        };
        if !body.whole {
            listing.warnings.push("the gzip data is damaged or cut off; what came before the damage was read".into());
        }
        Ok(listing)
    }

    /// Equal for two answers only if their bodies give the same `listing` and the same `access`. Most differ from the
    /// last only in a clock, a counter or a script, and need not be parsed. Absent for a page with no links.
    pub fn fingerprint(&self, is_page: bool) -> Option<u64> {
        let mut hash = Xxh3::new();
        hash.update(self.document.url.as_str().as_bytes());
        hash.update(self.document.content_type.unwrap_or_default().as_bytes());
        if is_page
            && !is_gzip(self.document.body)
            && let Ok(Body { text, encoding, content: BodyKind::Page, .. }) = self.body()
        {
            hash.update(encoding.name().as_bytes());
            hash.update(&fingerprint::of(text)?.to_le_bytes());
        } else {
            for part in xml::without_stamps(self.document.body) {
                hash.update(part);
            }
        }
        Some(hash.digest())
    }

    /// `response` is the one that the document came in. Of a feed or a sitemap, only its status and headers count.
    pub fn access(&self, response: &Response) -> PageAccess {
        if let firewall @ Some(_) = self.challenge(response) {
            return PageAccess { status: response.status, firewall, ..PageAccess::default() };
        }
        access::read(response, response.is_success().then(|| self.page()).flatten(), self.document.zone)
    }

    /// The firewall whose challenge the answer is. Nothing else may then be read from it.
    pub fn challenge(&self, response: &Response) -> Option<Firewall> {
        let may_be_one = !matches!(response.status, 300..400 | 404 | 410);
        Firewall::by_headers(response).or_else(|| challenge::in_page(may_be_one.then(|| self.page())??, response))
    }

    /// Where an instant meta refresh leads.
    pub fn refresh(&self, response: &Response) -> Option<Url> {
        let may_have = response.status == 200 && refresh::may_have(&response.body) && self.other_type().is_none();
        refresh::target(may_have.then(|| self.page())??).filter(|_| self.challenge(response).is_none())
    }

    /// The answer's content type, unless that is a web page's or absent.
    fn other_type(&self) -> Option<&str> {
        let sent = self.document.content_type?.split(';').next()?.trim();
        (!sent.is_empty() && !sent.to_ascii_lowercase().contains("html")).then_some(sent)
    }

    /// What came in place of a web page. An address that names a file, such as a PDF, may answer with it.
    fn not_html(&self, response: &Response) -> Option<NotHtml> {
        let download = response.header("content-disposition").filter(|it| it.trim_start().starts_with("attachment"));
        let is_garbled = |body: &Body| matches!(body.content, BodyKind::Other) && body.text.contains('\0');
        let what = match (self.other_type(), download) {
            (Some(sent), _) => NotHtml::Header(format!("Content-Type: {}", line::head(sent, 100))),
            (None, Some(_)) => NotHtml::Header("Content-Disposition: attachment".into()),
            _ if self.body().is_err() => return None,
            _ if is_gzip(self.document.body) || self.body().is_ok_and(is_garbled) => NotHtml::Garbled,
            _ if self.body().is_ok_and(|body| matches!(body.content, BodyKind::JsonFeed)) => NotHtml::Garbled,
            _ => return None,
        };
        (!UrlShape::of(self.document.url).never && !self.document.body.is_empty()).then_some(what)
    }

    /// `response` is the one that the document came in.
    pub fn story(&self, response: &Response) -> StoryPage {
        match self.not_html(response) {
            None => self.page().map(|page| story::read(page, response)).unwrap_or_default(),
            not_html => StoryPage { not_html, ..StoryPage::default() },
        }
    }

    pub fn navigation(&self) -> Navigation {
        self.page().map(navigation::read).unwrap_or_default()
    }

    /// Recognises a bot challenge or a maintenance notice in the body of an error answer.
    pub fn error_page(&self) -> Option<Unreadable> {
        interstitial::in_error(self.as_page().ok()?)
    }

    /// How many characters of running text a page has, without its links.
    pub fn prose_length(&self) -> usize {
        self.page().map_or(0, |page| content::prose_length(page.outline))
    }

    /// The headlines that a reader can click but a crawler cannot follow, each with what it has for a link.
    pub fn uncrawlable_links(&self) -> Vec<String> {
        self.page().map(|page| content::uncrawlable_links(page.outline)).unwrap_or_default()
    }
}
