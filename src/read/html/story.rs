//! What a story's own page says about it, in meta tags, JSON-LD, microdata and its text.

mod crumbs;
mod kind;
mod links;
mod markup;
mod names;
mod sections;
mod shown_time;
mod structured;
mod times;

pub use self::kind::is_wordpress;
use self::names::Brand;
use self::structured::LinkedData;
use super::outline::Outline;
use super::tag::Tag;
use super::{Page, content, interstitial};
use crate::core::Response;
use crate::read::line;
use crate::read::story_page::{Markup, PageKind, PageWords, StoryPage, letters};

/// Real pages have a few hundred at most, and each question goes through them all.
const MOST_METAS: usize = 2000;

/// A page, with the parts of it that several questions need.
struct StoryReader<'a> {
    page: Page<'a>,
    outline: &'a Outline,
    /// Names in lower case, and contents.
    metas: Vec<(String, &'a str)>,
    linked: LinkedData,
    brand: Brand,
    /// The `<h1>`.
    headline: Option<usize>,
}

pub fn read(page: Page, response: &Response) -> StoryPage {
    let reader = StoryReader::of(page);
    let outline = page.outline;
    let markup = reader.markup(response);
    let mut times = reader.times();
    let is_described = times.iter().any(times::is_of_story) || markup.article.is_some();
    let was_moved = !response.redirects.is_empty();
    // An interstitial must not lend the story its title or its canonical.
    if !is_described && let Some(interstitial) = interstitial::in_place_of_story(page, was_moved) {
        return StoryPage { interstitial: Some(interstitial), ..StoryPage::default() };
    }
    let (labels, section_links) = reader.sections();
    let (canonical, canonical_flaw) = reader.canonical(response);
    let headline = markup.article.as_ref().and_then(|story| story.headline.clone());
    let kind = reader.kind(&markup, &times).unwrap_or(PageKind::Unknown);
    reader.add_shown_time(&mut times, &markup, kind);
    StoryPage {
        title: headline.or_else(|| markup.open_graph.title.clone()).or_else(|| outline.title()),
        published: times.iter().find_map(|claim| claim.stated.moment()),
        dated: times.iter().find_map(|claim| claim.stated.day()),
        author: reader.author(&markup),
        section: labels.first().cloned(),
        labels,
        section_links,
        canonical,
        canonical_flaw,
        mobile_twin: reader.mobile_twin(),
        shortlink: reader.shortlink(response),
        not_html: None,
        words: reader.words(&markup),
        kind,
        interstitial: None,
        prose: content::prose_length(outline),
        blank: content::is_blank(outline),
        paywall: content::declares_paywall(page.source),
        wordpress: is_wordpress(outline),
        times,
        markup,
    }
}

impl<'a> StoryReader<'a> {
    fn of(page: Page<'a>) -> Self {
        let outline = page.outline;
        let metas = outline.all(Tag::Meta).take(MOST_METAS).flat_map(|at| {
            let names = ["property", "name"].into_iter().filter_map(move |name| outline.attribute(at, name));
            names.filter_map(move |name| Some((name.trim().to_ascii_lowercase(), outline.attribute(at, "content")?)))
        });
        // The logo may be an <h1> too, but with a link home or no text.
        let is_logo = |at: &usize| {
            let leads_home = |at| outline.tag(at) == Tag::A && page.target(at).is_some_and(|url| url.path() == "/");
            outline.text(*at).is_empty()
                || outline.descendants(*at).take(4).chain(outline.lineage(*at).take(3)).any(leads_home)
        };
        let headline = outline.headings(1).take(8).find(|at| !is_logo(at));
        let (metas, linked) = (metas.collect(), LinkedData::of(page));
        let reader = Self { page, outline, metas, linked, brand: Brand::default(), headline };
        Self { brand: Brand::of(page, &reader.linked, reader.metas(&["og:site_name"])), ..reader }
    }

    /// The contents of the meta tags with these names, in the order of the names.
    fn metas(&self, names: &[&str]) -> impl Iterator<Item = String> {
        let named = |wanted| self.metas.iter().filter(move |(name, _)| name == wanted);
        names.iter().flat_map(named).filter_map(|(_, content)| line::title(content))
    }

    fn meta(&self, name: &str) -> Option<String> {
        self.metas(&[name]).next()
    }

    fn words(&self, markup: &Markup) -> PageWords {
        let outline = self.outline;
        let structured = markup.article.as_ref().and_then(|story| story.headline.clone());
        let (title, headline) = (outline.title(), self.headline.map(|at| outline.text(at)));
        let headings = [&title, &markup.open_graph.title, &structured, &headline];
        PageWords {
            headings: headings.into_iter().flatten().map(|heading| letters(heading)).collect(),
            text: letters(&content::body_text(outline)),
            has_picture: content::has_picture(outline),
            title,
            headline,
        }
    }
}
