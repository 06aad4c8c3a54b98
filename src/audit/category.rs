//! A category page: can a crawler follow its links?

use url::Url;

use super::auditor::Auditor;
use super::finding::{Finding, Proof};
use super::rules::findings::{self, Role, SEVERAL_LINKS};
use crate::config::Source;
use crate::core::Fault;
use crate::fetch::GOOGLE_BYTES;
use crate::read::access::PageAccess;
use crate::read::listing::{Format, Likeness, Link, Listing, Shapes, Unreadable};
use crate::read::story_page::StoryPage;
use crate::read::{self, Document, Hints};
use crate::sources::visit::{Visit, hints};
use crate::urls::Key;

/// A page with fewer links of its own may be waiting for a script to fill it.
const FEW_LINKS: usize = 5;

impl Auditor<'_> {
    /// Returns the links of the page's own list.
    pub async fn category(&self, source: &Source, shapes: &Shapes) -> Vec<Link> {
        let url = &source.url;
        let (mut found, mut links) = (Vec::new(), Vec::new());
        if let Some(response) = self.fetch_source(url, Role::Category, &mut found).await {
            let visit = self.visit(&response);
            let access = visit.access();
            if let Some(misdirected) = self
                .site
                .filter(|_| access.firewall.is_none())
                .and_then(|site| findings::of_misdirection(url, &response.redirects, site))
            {
                found.push(misdirected);
            } else if self.weigh(url, Role::Category, &response, &access, &mut found).await {
                match self.links(url, &visit, &access, hints(self.site, Some(source), Some(shapes)), &mut found).await {
                    Ok(own) => {
                        self.note_seen(url);
                        links = own;
                    }
                    Err(instead) => found.push(Fault::WrongPage.at(url, Proof::Instead(instead))),
                }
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
        visit: &Visit<'_>,
        access: &PageAccess,
        hints: Hints<'_>,
        found: &mut Vec<Finding>,
    ) -> Result<Vec<Link>, Unreadable> {
        let Visit { response, parsed, .. } = visit;
        let (mut listing, mut dead) = (listing_of(visit, hints)?, parsed.uncrawlable_links());
        let mut links = own_links(&listing);
        let is_watched = |url: &Url| self.site.is_some_and(|site| site.watches_host(url));
        let StoryPage { canonical, canonical_flaw, .. } = parsed.story(response);
        found.extend(canonical_flaw.map(|flaw| findings::of_canonical_flaw(url, &flaw)));
        found.extend(
            canonical.and_then(|to| findings::of_canonical(url, &response.url, &to, Role::Category, is_watched)),
        );
        found.extend(past_the_cut(url, self.document(response), hints, &links));

        if access.scripted
            && links.len() < FEW_LINKS
            && let Some(shown) = self.render(url, visit, access, Role::Category, found).await
        {
            let visit = self.visit(&shown.page);
            listing = listing_of(&visit, hints).unwrap_or(listing);
            dead = visit.parsed.uncrawlable_links();
            let (raw, rendered) = (links.len(), own_links(&listing));
            if rendered.len() >= if raw == 0 { 1 } else { raw + FEW_LINKS } {
                found.push(Fault::LinksNeedScript.at(url, Proof::Links { raw, rendered: rendered.len() }));
                found.extend(self.forbidden_resources(&shown).await);
                links = rendered;
            }
        }

        let fault = if links.is_empty() { Fault::NoCrawlableLinks } else { Fault::UncrawlableLinks };
        let dead =
            if dead.len() >= SEVERAL_LINKS { Proof::several(&dead).map(|proof| fault.at(url, proof)) } else { None };
        if let Some(site) = self.site.filter(|_| !listing.is_all_nofollow()) {
            // Offers and downloads are rightly marked so, and their addresses are not shaped like the stories'.
            let mut shapes = hints.shapes.cloned().unwrap_or_default();
            read::learn_shapes(&mut shapes, &links);
            let is_story = |url: Url| read::likeness(&url, &site.url, &shapes) == Likeness::Story;
            listing.nofollow.retain(|link| link.parse().is_ok_and(is_story));
        }
        let hindrances: Vec<_> = dead.into_iter().chain(findings::of_nofollow_links(url, &listing)).collect();
        found.extend((links.is_empty() && hindrances.is_empty()).then(|| Fault::NoLinks.at(url, Proof::None)));
        found.extend(hindrances);
        Ok(links)
    }
}

/// A page without links is an empty list, since a script or an `onclick` may explain that.
fn listing_of(visit: &Visit, hints: Hints) -> Result<Listing, Unreadable> {
    match visit.read(hints) {
        Err(Unreadable::NoLinks) => Ok(Listing::new(Format::Page)),
        listing => listing,
    }
}

/// The story links outside side boxes.
fn own_links(listing: &Listing) -> Vec<Link> {
    listing.links.iter().zip(listing.in_own_blocks()).filter(|(_, own)| *own).map(|(link, _)| link.clone()).collect()
}

fn not_among(links: &[Link]) -> impl Fn(&Link) -> bool + use<> {
    let keys: rustc_hash::FxHashSet<Key> = links.iter().map(|link| link.key).collect();
    move |link| !keys.contains(&link.key)
}

fn past_the_cut(url: &Url, document: Document, hints: Hints, links: &[Link]) -> Option<Finding> {
    let bytes = document.body.len();
    if bytes <= GOOGLE_BYTES {
        return None;
    }
    let kept = Document { body: &document.body[..GOOGLE_BYTES], ..document };
    let hints = Hints { channel: None, ..hints };
    let is_lost = not_among(&crate::read::listing(kept, hints).map(|listing| listing.links).unwrap_or_default());
    let finding = match Proof::several(links.iter().filter(|link| is_lost(link)).map(|link| &link.url)) {
        Some(lost) => Fault::CutOff.at(url, lost),
        None => Fault::LargePage.at(url, Proof::Size { bytes, entries: None }),
    };
    Some(Finding { agent: Some("Googlebot"), ..finding })
}
