//! Finding stories by what somebody pasted, for `explain` and the dashboard alike.

use std::collections::HashMap;

use anyhow::Result;
use url::Url;

use super::each_story::{StoryRef, story_by_url};
use super::pasted::{Pasted, by_script, fold_into, has_word, variants, without_site_name};
use crate::config::{Config, Site};
use crate::core::{SiteId, Time};
use crate::store::Store;
use crate::urls::story_number;

/// A shorter number is more likely part of a headline.
const SHORTEST_NUMBER: usize = 3;

pub enum Found<'a> {
    /// The story with that address or number.
    Story(StoryRef<'a>),
    /// Those whose headline has all the words, the last one met first. No text finds all.
    Matches(Vec<StoryRef<'a>>),
    /// An address at which no story is known.
    Address(Url),
}

pub fn find<'a>(store: &Store, config: &'a Config, text: &str, now: Time) -> Result<Found<'a>> {
    let is_watched = |url: &Url| config.sites.iter().any(|site| site.may_visit(url));
    let pasted = Pasted::read(text, is_watched);
    for url in &pasted.urls {
        // Variants are many, so they are tried only for an address that may be a watched site's.
        for url in std::iter::once(url.clone()).chain(is_watched(url).then(|| variants(url)).into_iter().flatten()) {
            if let Some(story) = story_by_url(store, config, &url, now)? {
                return Ok(Found::Story(story));
            }
        }
    }
    let mut sites = HashMap::new();
    for site in &config.sites {
        sites.extend(store.site_id(&site.name)?.map(|id| (id, site)));
    }
    if let ([number], []) = (&pasted.words[..], &pasted.urls[..]) {
        let mut numbered = by_number(store, &sites, number.trim_end_matches('번'), now)?;
        match numbered.len() {
            0 => {}
            1 => return Ok(Found::Story(numbered.remove(0))),
            _ => return Ok(Found::Matches(numbered)),
        }
    }
    let mut matches = Vec::new();
    for headline in without_site_name(text) {
        let words = Pasted::read(headline, is_watched).words;
        if matches.is_empty() && (!words.is_empty() || text.is_empty()) {
            matches = by_words(store, &sites, &words, now)?;
        }
    }
    if matches.is_empty() && pasted.urls.is_empty() {
        let parts = Vec::from_iter(pasted.words.iter().flat_map(|word| by_script(word)));
        if parts.len() > pasted.words.len() {
            matches = by_words(store, &sites, &parts, now)?;
        }
    }
    let address = pasted.urls.iter().find(|url| is_watched(url)).or(pasted.urls.first()).filter(|_| matches.is_empty());
    Ok(address.cloned().map_or(Found::Matches(matches), Found::Address))
}

fn by_number<'a>(
    store: &Store,
    sites: &HashMap<SiteId, &'a Site>,
    number: &str,
    now: Time,
) -> Result<Vec<StoryRef<'a>>> {
    let mut found = Vec::new();
    if number.len() >= SHORTEST_NUMBER && number.bytes().all(|byte| byte.is_ascii_digit()) {
        store.each_address_with(number, now, |site, id, url| {
            let own = url.parse().ok().and_then(|url| story_number(&url));
            if own.is_some_and(|own| own.rsplit('/').next() == Some(number)) {
                found.extend(sites.get(&site).map(|site| StoryRef { site, id }));
            }
        })?;
    }
    Ok(found)
}

fn by_words<'a>(
    store: &Store,
    sites: &HashMap<SiteId, &'a Site>,
    words: &[String],
    now: Time,
) -> Result<Vec<StoryRef<'a>>> {
    let (mut found, mut folded) = (Vec::new(), String::new());
    store.each_headline(now, |site, id, headline| {
        if !words.is_empty() {
            fold_into(&mut folded, headline);
        }
        if words.iter().all(|word| has_word(&folded, word)) {
            found.extend(sites.get(&site).map(|site| StoryRef { site, id }));
        }
    })?;
    Ok(found)
}
