//! What a page's own markup says that it is.

use super::{StoryReader, structured};
use crate::read::html::outline::Outline;
use crate::read::html::tag::Tag;
use crate::read::story_page::{ClaimedTime, Markup, PageKind, Place};

/// The classes that WordPress and Ghost give `<body>`, the most telling first.
const BODY_CLASSES: [(&[&str], Option<PageKind>); 6] = [
    (&["single-post", "post-template"], Some(PageKind::Story)),
    (&["attachment", "single-product"], Some(PageKind::Static)),
    // A post type of the site's own.
    (&["single"], None),
    (&["author", "author-template"], Some(PageKind::Profile)),
    (&["archive", "blog", "home", "search-results", "tag-template", "home-template"], Some(PageKind::Listing)),
    (&["page", "page-template"], Some(PageKind::Static)),
];

pub fn is_wordpress(outline: &Outline) -> bool {
    generator(outline, "WordPress")
        || outline.all(Tag::Link).any(|at| outline.attribute(at, "rel") == Some("https://api.w.org/"))
}

fn generator(outline: &Outline, name: &str) -> bool {
    let mut generators = outline.all(Tag::Meta).filter(|at| outline.has_word(*at, "name", &["generator"]));
    generators.any(|at| outline.has_word(at, "content", &[name]))
}

impl StoryReader<'_> {
    pub(super) fn kind(&self, markup: &Markup, times: &[ClaimedTime]) -> Option<PageKind> {
        let outline = self.outline;
        // The CMS knows best: plugins describe its static pages as stories too.
        let by_class = || {
            if !is_wordpress(outline) && !generator(outline, "Ghost") {
                return None;
            }
            let body = outline.all(Tag::Body).next()?;
            let (_, kind) = BODY_CLASSES.iter().find(|(classes, _)| outline.has_word(body, "class", classes))?;
            *kind
        };
        let by_type = |name: &str| match name {
            "CollectionPage" | "SearchResultsPage" => Some(PageKind::Listing),
            "ProfilePage" => Some(PageKind::Profile),
            "AboutPage" | "ContactPage" | "CheckoutPage" | "JobPosting" => Some(PageKind::Static),
            _ => None,
        };
        let open_graph = markup.open_graph.kind.as_deref().unwrap_or_default().to_ascii_lowercase();
        let is_dated = times.iter().any(|claim| matches!(claim.place, Place::Meta("article:published_time")));
        by_class()
            .or(markup.article.as_ref().map(|_| PageKind::Story))
            .or_else(|| self.linked.nodes.iter().flat_map(structured::types).find_map(by_type))
            .or(self.linked.lists_stories.then_some(PageKind::Listing))
            .or(match open_graph.split('.').next().unwrap_or_default() {
                "article" => Some(PageKind::Story),
                "profile" => Some(PageKind::Profile),
                "product" => Some(PageKind::Static),
                _ if is_dated => Some(PageKind::Story),
                "website" if times.is_empty() => Some(PageKind::Website),
                _ => None,
            })
    }
}
