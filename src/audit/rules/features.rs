//! What a story's page has that a release may lose. The monitor and `compare` both ask here.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::comparison::is_labelled;
use super::story::RUN;
use crate::core::Crawler;
use crate::core::plain::variant_name;
use crate::core::stats::{percentile, remember};
use crate::read::access::{Directive, Effect};
use crate::read::story_page::{ImagePreview, PageWords, letters};
use crate::stories::pages::PageCheck;

const PAGES_KEPT: usize = 40;
/// A story has its text if that is at least this part of the usual story's.
const PART_OF_USUAL_TEXT: usize = 4;
const KEPT_CHARACTERS: usize = 600;

/// The gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Feature {
    Text,
    /// A `<title>` of its own.
    Title,
    /// Leave to show a snippet.
    Snippet,
    Canonical,
    StructuredData,
    /// An `<h1>` of its own.
    Headline,
    Image,
    /// An image that is not the logo on every story.
    OwnImage,
    /// Leave to show its image at all.
    Preview,
    LargePreview,
}

impl Feature {
    pub fn name(self) -> String {
        variant_name(&self)
    }

    /// Editors decide these story by story. The template decides the others.
    pub fn is_content(self) -> bool {
        matches!(self, Self::Text | Self::Image | Self::OwnImage)
    }
}

/// One feature on one page.
#[derive(Clone, Debug, PartialEq)]
pub struct Observed {
    pub is_there: bool,
    /// What the page has, or has in its place. For the text, its length.
    pub shown: Option<String>,
}

/// Without those of which the page says nothing either way.
pub type PageFeatures = BTreeMap<Feature, Observed>;

/// What tells a title of its own, and a whole text: the pages before it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct EarlierPages {
    /// Hashes of the titles and headlines that were not the listed headline.
    titles: VecDeque<u32>,
    headlines: VecDeque<u32>,
    images: VecDeque<u32>,
    /// Only of pages with their text, so that losing it never becomes usual.
    text_lengths: VecDeque<usize>,
}

impl EarlierPages {
    /// `listed` is the story's headline as a source gave it.
    pub fn features_of(&self, check: &PageCheck, listed: Option<&str>) -> PageFeatures {
        let (page, markup) = (&check.page, &check.page.markup);
        let having = |shown: Option<String>| Observed { is_there: shown.is_some(), shown };
        let own = |words: &Option<String>, others: &VecDeque<u32>| Observed {
            is_there: words.is_some() && unlike(words, listed).is_none_or(|hash| !others.contains(&hash)),
            shown: words.clone(),
        };
        let forbidding = |effect: Effect| {
            let is_it =
                |it: &&Directive| it.effect == effect && Crawler::usually_watched().iter().any(|by| it.binds(by));
            check.access.iter().flat_map(|access| &access.directives).find(is_it).map(|it| it.written.clone())
        };
        let allowed = |effect: Effect| Observed { is_there: forbidding(effect).is_none(), shown: forbidding(effect) };
        let image = image_of(check);
        let structured = match &markup.unparsable {
            Some(complaint) => Observed { is_there: false, shown: Some(complaint.clone()) },
            None => having(markup.article.as_ref().map(|article| article.type_name.clone())),
        };
        let is_large = markup.image_preview == Some(ImagePreview::Large);
        let text = Observed { is_there: self.has_text(&page.words), shown: Some(length(&page.words).to_string()) };
        let mut features = PageFeatures::from([
            (Feature::Text, text),
            (Feature::Title, own(&page.words.title, &self.titles)),
            (Feature::Snippet, allowed(Effect::NoSnippet)),
            (Feature::Canonical, having(page.canonical.as_ref().map(|url| url.to_string()))),
            (Feature::StructuredData, structured),
            (Feature::Headline, own(&page.words.headline, &self.headlines)),
            (Feature::Image, having(image.clone())),
            (Feature::Preview, allowed(Effect::NoPreview)),
            (Feature::LargePreview, having(is_large.then(|| "max-image-preview:large".into()))),
        ]);
        if let Some(address) = &image {
            features
                .insert(Feature::OwnImage, Observed { is_there: !self.images.contains(&hash(address)), shown: image });
        }
        // A flash has neither text nor image, a photograph has no text, and a paywall withholds it.
        let is_flash = listed.into_iter().chain(page.title.as_deref()).any(is_labelled);
        features.retain(|feature, observed| {
            observed.is_there || !(feature.is_content() && is_flash || *feature == Feature::Text && page.paywall)
        });
        for shown in features.values_mut().filter_map(|observed| observed.shown.as_mut()) {
            *shown = shown.chars().take(KEPT_CHARACTERS).collect();
        }
        features
    }

    /// Once for each story.
    pub fn take_in(&mut self, check: &PageCheck, listed: Option<&str>) {
        self.take_in_names(check, listed);
        self.take_in_text(check);
    }

    pub fn take_in_names(&mut self, check: &PageCheck, listed: Option<&str>) {
        let words = &check.page.words;
        for (own, others) in [(&words.title, &mut self.titles), (&words.headline, &mut self.headlines)] {
            if let Some(hash) = unlike(own, listed) {
                remember(others, hash, PAGES_KEPT);
            }
        }
        if let Some(image) = image_of(check) {
            remember(&mut self.images, hash(&image), PAGES_KEPT);
        }
    }

    pub fn take_in_text(&mut self, check: &PageCheck) {
        if self.has_text(&check.page.words) {
            remember(&mut self.text_lengths, length(&check.page.words), PAGES_KEPT);
        }
    }

    fn has_text(&self, words: &PageWords) -> bool {
        let mut lengths = Vec::from_iter(self.text_lengths.iter().copied());
        lengths.sort_unstable();
        let usual = percentile(&lengths, 50).filter(|_| lengths.len() >= RUN).unwrap_or(0);
        length(words) > 0 && length(words) * PART_OF_USUAL_TEXT >= usual
    }
}

fn hash(text: &str) -> u32 {
    xxh3_64(text.as_bytes()) as u32
}

fn image_of(check: &PageCheck) -> Option<String> {
    let markup = &check.page.markup;
    let mut images = markup.open_graph.images.iter().chain(markup.article.iter().flat_map(|article| &article.images));
    images.next().map(|image| image.url.to_string())
}

fn length(words: &PageWords) -> usize {
    words.text.chars().count()
}

/// The hash of a title that does not bear the listed headline. Two stories may well have one headline.
fn unlike(words: &Option<String>, listed: Option<&str>) -> Option<u32> {
    let words = letters(words.as_deref()?);
    listed.is_none_or(|listed| !words.contains(&letters(listed))).then(|| hash(&words))
}
