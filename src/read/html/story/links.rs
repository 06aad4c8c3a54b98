//! The other addresses that a page names as its own.

use url::Url;

use super::StoryReader;
use crate::core::Response;
use crate::read::address;
use crate::read::html::tag::Tag;
use crate::read::story_page::CanonicalFlaw;
use crate::urls::Key;

/// With one of these, Google takes the link for another version's and passes it over.
const OF_A_VERSION: [&str; 4] = ["hreflang", "lang", "media", "type"];

impl StoryReader<'_> {
    pub(super) fn canonical(&self, response: &Response) -> (Option<Url>, Option<CanonicalFlaw>) {
        let outline = self.outline;
        let links =
            self.links("canonical").filter(|at| OF_A_VERSION.iter().all(|it| outline.attribute(*at, it).is_none()));
        let (in_head, outside): (Vec<_>, Vec<_>) =
            links.partition(|at| outline.lineage(*at).any(|outer| outline.tag(outer) == Tag::Head));
        let mut named =
            self.sent("canonical", response).into_iter().chain(in_head.iter().filter_map(|at| self.page.target(*at)));
        let first = named.next();
        let is_other = |url: &Url| first.as_ref().is_none_or(|first| Key::of(first) != Key::of(url));
        if let Some((first, other)) = first.clone().zip(named.find(is_other)) {
            return (None, Some(CanonicalFlaw::Disagree(first, other)));
        }
        let written = in_head.iter().filter_map(|at| outline.attribute(*at, "href")).map(str::trim);
        let relative = written.filter(|href| !href.is_empty() && !address::is_absolute(href));
        let outside = outside.iter().filter_map(|at| self.page.target(*at)).filter(is_other);
        let flaw = relative
            .map(|href| CanonicalFlaw::Relative(href.into()))
            .chain(outside.map(CanonicalFlaw::OutsideHead))
            .next();
        (first, flaw)
    }

    pub(super) fn shortlink(&self, response: &Response) -> Option<Url> {
        self.sent("shortlink", response).or_else(|| self.page.target(self.links("shortlink").next()?))
    }

    pub(super) fn mobile_twin(&self) -> Option<Url> {
        let is_for_phones = |media: &str| media.contains("max-width") || media.contains("handheld");
        let link =
            self.links("alternate").find(|at| self.outline.attribute(*at, "media").is_some_and(is_for_phones))?;
        self.page.target(link).filter(|url| url != self.page.url && matches!(url.scheme(), "http" | "https"))
    }

    pub(super) fn links(&self, relation: &str) -> impl Iterator<Item = usize> {
        self.outline.all(Tag::Link).filter(move |at| self.outline.has_word(*at, "rel", &[relation]))
    }

    /// What the `Link` header names.
    fn sent(&self, relation: &str, response: &Response) -> Option<Url> {
        address::resolve(response.linked(relation)?, self.page.url, self.page.encoding)
    }
}
