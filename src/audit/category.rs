//! A category page: can a crawler follow its links?

use url::Url;

use super::visit::{Auditor, GOOGLE_BYTES, Visit};
use crate::config::Source;
use crate::judge::access::findings::Role;
use crate::model::Key;
use crate::model::access::{Fault, Finding, Proof};
use crate::model::listing::{Link, Shapes, Unreadable};
use crate::read::access::content::uncrawlable_links;
use crate::read::{self, Document, Hints};

/// A page with fewer links of its own may be waiting for a script to fill it.
const FEW_LINKS: usize = 5;
/// Fewer links that crawlers will not follow are advertisements or widgets.
const SEVERAL: usize = 3;

impl Auditor<'_> {
    pub fn hints<'h>(&'h self, source: &'h Source, shapes: Option<&'h Shapes>) -> Hints<'h> {
        let article_pattern = self.site.and_then(|site| site.article_pattern.as_ref());
        Hints { channel: Some(source.channel), selector: source.selector.as_deref(), article_pattern, shapes }
    }

    /// Returns the links of the page's own list.
    pub async fn category(&self, source: &Source, shapes: &Shapes) -> Vec<Link> {
        let url = &source.url;
        let (mut found, visit) = self.visit(url, Role::Category).await;
        let mut links = Vec::new();
        if let Some(visit) = visit {
            match self.links(url, &visit, self.hints(source, Some(shapes)), &mut found).await {
                Ok(own) => links = own,
                Err(unreadable) => found.push(Fault::WrongPage.at(url, Proof::quote(unreadable))),
            }
        }
        if links.is_empty() && found.iter().any(|finding| finding.fault == Fault::LoginWall) {
            found.retain(|finding| !matches!(finding.fault, Fault::NoLinks | Fault::WrongPage));
        } else {
            // A password field beside links that could be read is no wall.
            found.retain(|finding| finding.fault != Fault::LoginWall);
        }
        self.add(found);
        links
    }

    async fn links(
        &self,
        url: &Url,
        visit: &Visit,
        hints: Hints<'_>,
        found: &mut Vec<Finding>,
    ) -> Result<Vec<Link>, Unreadable> {
        let document = self.document(&visit.response);
        let mut links = own_links(document, hints)?;
        found.extend(self.canonical(
            url,
            &visit.response,
            read::article_page(document).canonical.as_ref(),
            Role::Category,
        ));
        found.extend(past_the_cut(url, document, hints, &links));

        let mut shown = None;
        if visit.access.scripted && links.len() < FEW_LINKS {
            shown = self.render(url, visit, Role::Category, found).await;
        }
        let document = shown.as_ref().map_or(document, |shown| self.document(&shown.page));
        if let Some(shown) = &shown {
            let (raw, rendered) = (links.len(), own_links(document, hints).unwrap_or_default());
            if rendered.len() >= if raw == 0 { 1 } else { raw + FEW_LINKS } {
                found.push(Fault::LinksNeedScript.at(url, Proof::Links { raw, rendered: rendered.len() }));
                found.extend(self.forbidden_resources(shown).await);
                links = rendered;
            }
        }

        let html = read::text(document);
        let (dead, unfollowed) = (uncrawlable_links(&html), unfollowed(&html, document, hints, &links));
        let faults = match links.is_empty() {
            true => [Fault::NoCrawlableLinks, Fault::Nofollow],
            false => [Fault::UncrawlableLinks, Fault::NofollowLinks],
        };
        if links.is_empty() && dead.len().max(unfollowed.len()) < SEVERAL {
            found.push(Fault::NoLinks.at(url, Proof::None));
        }
        for (fault, examples) in faults.into_iter().zip([dead, unfollowed]) {
            let enough = examples.len() >= SEVERAL;
            found.extend(Proof::several(examples).filter(|_| enough).map(|proof| fault.at(url, proof)));
        }
        Ok(links)
    }
}

/// The article links outside side boxes.
fn own_links(document: Document, hints: Hints) -> Result<Vec<Link>, Unreadable> {
    let listing = match read::listing(document, hints) {
        Err(Unreadable::NoLinks) => return Ok(Vec::new()),
        listing => listing?,
    };
    let is_own = listing.in_own_blocks();
    Ok(listing.links.into_iter().zip(is_own).filter_map(|(link, own)| own.then_some(link)).collect())
}

fn not_among(links: &[Link]) -> impl Fn(&Link) -> bool + use<> {
    let keys: rustc_hash::FxHashSet<Key> = links.iter().map(|link| link.key).collect();
    move |link| !keys.contains(&link.key)
}

/// The site's article links that are read only once `rel="nofollow"` is out of the way.
fn unfollowed(html: &str, document: Document, hints: Hints, followed: &[Link]) -> Vec<String> {
    let opened =
        ["nofollow", "NOFOLLOW", "noFollow"].iter().fold(html.to_owned(), |html, word| html.replace(word, "x"));
    if opened.len() == html.len() {
        return Vec::new();
    }
    let document = Document { body: opened.as_bytes(), content_type: Some("text/html; charset=utf-8"), ..document };
    let is_on_site =
        |link: &Link| Url::parse(&link.url).is_ok_and(|url| crate::model::key::same_site(&url, document.url));
    let links =
        own_links(document, hints).unwrap_or_default().into_iter().filter(not_among(followed)).filter(is_on_site);
    links.map(|link| format!("rel=\"nofollow\" ({})", link.url)).collect()
}

fn past_the_cut(url: &Url, document: Document, hints: Hints, links: &[Link]) -> Option<Finding> {
    let bytes = document.body.len();
    let kept = Document { body: document.body.get(..GOOGLE_BYTES).filter(|_| bytes > GOOGLE_BYTES)?, ..document };
    let hints = Hints { channel: None, ..hints };
    let is_lost = not_among(&read::listing(kept, hints).map(|listing| listing.links).unwrap_or_default());
    let finding = match Proof::several(links.iter().filter(|link| is_lost(link)).map(|link| &link.url)) {
        Some(lost) => Fault::CutOff.at(url, lost),
        None => Fault::LargePage.at(url, Proof::Size { bytes, entries: None }),
    };
    Some(Finding { agent: Some("Googlebot"), ..finding })
}
