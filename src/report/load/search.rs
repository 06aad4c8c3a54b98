//! Finding stories by what somebody pasted.

use std::collections::HashMap;

use anyhow::Result;

use super::each_story::{StoryRef, story_by_url, story_in};
use super::pasted::{Pasted, fold_into, variants};
use super::progress::{progress, rows};
use crate::config::Config;
use crate::core::Time;
use crate::report::dashboard::{Paging, TracedStory};
use crate::report::story::StoryDetails;
use crate::store::Store;

/// The story whose address is in the text, or behind one that is.
pub fn pasted_story(store: &Store, config: &Config, text: &str, now: Time) -> Result<Option<TracedStory>> {
    let pasted = Pasted::read(text);
    let row = |story: StoryDetails| {
        let site = config.sites_named(Some(&story.site))?[0];
        Ok(Some(TracedStory { progress: progress(store, site, &story, now)?, story }))
    };
    for url in &pasted.urls {
        if let Some(story) = story_by_url(store, config, url, now)? {
            return row(story);
        }
    }
    // Variants are many, so they are tried only in the sites that the address may belong to.
    for url in &pasted.urls {
        let sites: Vec<_> = config.sites.iter().filter(|site| site.may_visit(url)).collect();
        if sites.is_empty() {
            continue;
        }
        for variant in variants(url) {
            if let Some(story) = story_in(store, &sites, &variant, now)? {
                return row(story);
            }
        }
    }
    Ok(None)
}

/// A page of the stories whose headline has all the text's words, the last one met first. No text finds all.
pub fn search(
    store: &Store,
    config: &Config,
    text: &str,
    page: usize,
    now: Time,
) -> Result<(Vec<TracedStory>, Paging)> {
    let words = Pasted::read(text).words;
    let mut sites = HashMap::new();
    for site in &config.sites {
        sites.extend(store.site_id(&site.name)?.map(|id| (id, site)));
    }
    let (mut found, mut folded) = (Vec::<StoryRef>::new(), String::new());
    if !words.is_empty() || text.is_empty() {
        store.each_headline(now, |site, story, headline| {
            if !words.is_empty() {
                fold_into(&mut folded, headline);
            }
            if words.iter().all(|word| folded.contains(word)) {
                found.extend(sites.get(&site).map(|site| StoryRef { site, id: story }));
            }
        })?;
    }
    let paging = Paging::page(page, found.len());
    Ok((rows(store, paging.part_of(&found), now)?, paging))
}
