//! Whether what a source lists is of use to crawlers: its own page, well-formed as ever, and on the site's hosts.

use anyhow::Result;
use url::Url;

use super::{Mode, Poller};
use crate::config::Site;
use crate::core::{Channel, Redirect};
use crate::fetch::Request;
use crate::read::listing::Listing;
use crate::sources::failure::Failure;
use crate::sources::hosts::{self, AtHome, HostRuling};
use crate::sources::index::Ask;
use crate::sources::state::Reading;
use crate::sources::visit::Visit;
use crate::urls::SourceKey;
use crate::urls::home::{is_home, is_same_host};

impl Poller<'_> {
    /// For the source's own document, which its address led to at `reached`.
    pub(super) async fn vet(&self, listing: &Listing, reached: &Url, reading: &mut Reading) -> Result<(), Failure> {
        self.vet_syntax(listing, reading.well_formed)?;
        reading.well_formed = listing.syntax_error.is_none();
        self.vet_hosts(listing, reached, reading, false).await
    }

    pub(super) async fn vet_child(
        &self,
        listing: &Listing,
        ask: &Ask,
        index: &Url,
        reading: &mut Reading,
    ) -> Result<(), Failure> {
        self.vet_syntax(listing, ask.was_well_formed)?;
        self.vet_hosts(listing, index, reading, ask.archive).await
    }

    fn vet_syntax(&self, listing: &Listing, was_well_formed: bool) -> Result<(), Failure> {
        match &listing.syntax_error {
            Some(error) if was_well_formed && self.mode != Mode::PastTheCache => Err(Failure::IllFormed(error.clone())),
            _ => Ok(()),
        }
    }

    /// What is read for the first time sets the habit.
    async fn vet_hosts(
        &self,
        listing: &Listing,
        reached: &Url,
        reading: &mut Reading,
        is_first: bool,
    ) -> Result<(), Failure> {
        let site = self.turn.site();
        if self.mode == Mode::PastTheCache || listing.links.is_empty() {
            return Ok(());
        } else if is_first || self.plan.reading.hosts.is_empty() {
            hosts::learn(&mut reading.hosts, listing);
            return hosts::internal_links(listing, site).map_or(Ok(()), Err);
        }
        let Some(strange) = hosts::strange(listing, &reading.hosts, reached, site) else { return Ok(()) };
        let at_home = self.ask_at_home(&strange.at_home(&reading.hosts, site)).await;
        match strange.rule(&at_home, site) {
            HostRuling::Foreign(failure) => return Err(failure),
            HostRuling::Accepted => strange.accept(&mut reading.hosts),
            HostRuling::Undecided => {}
        }
        Ok(())
    }

    async fn ask_at_home(&self, url: &Url) -> AtHome {
        let site = self.turn.site();
        let Ok(response) = self.turn.fetcher.get(Request::story(url, site)).await else {
            return AtHome::NoAnswer;
        };
        let onward = response.header("location").and_then(|location| response.url.join(location).ok());
        match (response.status, onward) {
            _ if Visit::of(&response, Some(site)).challenge().is_some() => AtHome::NoAnswer,
            (300..400, Some(onward)) => AtHome::SendsTo(onward),
            _ if !is_same_host(&response.url, url) => AtHome::SendsTo(response.url),
            (200..300, _) if !is_home(&response.url, &site.url) => {
                let page = Visit::of(&response, Some(site)).parsed.story(&response);
                if page.interstitial.is_some() { AtHome::Missing } else { AtHome::Page { title: page.title } }
            }
            (429 | 500.., _) => AtHome::NoAnswer,
            _ => AtHome::Missing,
        }
    }
}

/// The fault of a section that leads to the home page or to another configured section. Any other
/// redirect is a change of spelling or of name.
pub fn redirected(asked: &Url, redirects: &[Redirect], site: &Site) -> Option<Failure> {
    let reached = &redirects.last()?.to;
    if is_home(asked, &site.url) || SourceKey::of(reached) == SourceKey::of(asked) {
        return None;
    }
    // The home page may send visitors on, as to an edition.
    if let Some(hop) = redirects.iter().find(|hop| is_home(&hop.to, &site.url)) {
        return Some(Failure::RedirectsHome(hop.to.clone()));
    }
    // A found section may be this one under its new name.
    let mut sections = site.sources.iter().filter(|source| source.channel == Channel::Category && !source.found);
    let section = sections.find(|section| SourceKey::of(&section.url) == SourceKey::of(reached))?;
    Some(Failure::RedirectsToSection { url: reached.clone(), name: section.name.clone() })
}
