//! Seeded days of made-up stories.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::paper::*;
use crate::core::{Span, Time};
use crate::read::listing::Link;
use crate::read::story_page::PageKind;
use crate::stories::story::Arrival;

const SEEDS: u64 = 60;

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// What the sitemap, the feed and a page say of one story. At most one has its time wrong.
fn entries(rng: &mut Rng, number: usize, time: Time) -> [(usize, Link); 3] {
    let (wrong, error) = (rng.usize(..3), Span::minutes(pick(rng, &[-540, -120, -330, 60, 540])));
    let published = |channel| Some(if channel == wrong { time + error } else { time });
    let own = story(number);
    let counter = format!("https://count.example/c/{}", word(number));
    let respelled = [own.url.clone(), format!("{}?from-list={number}", own.url), own.url.replace("/news/", "/city/")];
    let at = |address: &str, published| link(address, own.title.as_deref().unwrap(), published);
    let is_counted = wrong == 2 && rng.bool();
    [
        (SITEMAP, if rng.bool() { at(&own.url, published(0)) } else { link(&own.url, "", None) }),
        (FEED, at(if is_counted { &counter } else { &own.url }, published(1))),
        (CITY, at(&respelled[rng.usize(..3)], None)),
    ]
}

#[test]
fn the_facts_do_not_depend_on_the_order_in_which_channels_speak() {
    const STORIES: usize = 4;
    for seed in 0..SEEDS {
        let (mut rng, mut paper) = (Rng::with_seed(seed), Paper::watched());
        let mut expected = BTreeSet::new();
        for number in 0..STORIES {
            let time = paper.lately();
            let mut entries = entries(&mut rng, number, time);
            expected.insert((story(number).title, Some(time), paper.now));
            for (_, link) in entries.iter().filter(|(_, link)| link.url.contains("herald")) {
                paper.page(&Link { title: story(number).title, ..link.clone() }, PageKind::Story, Some(time));
            }
            rng.shuffle(&mut entries);
            for (source, link) in entries {
                paper.prepend(source, link);
                (0..rng.usize(..2)).for_each(|_| paper.poll());
            }
            paper.poll();
        }
        let stories = paper.stories();
        let found = stories.iter().map(|story| (story.title.clone(), story.published, story.first_seen));
        assert_eq!(
            (found.collect(), stories.len(), paper.count(Arrival::New)),
            (expected, STORIES, STORIES),
            "seed {seed}"
        );
    }
}

#[test]
fn different_stories_are_never_merged() {
    const STORIES: usize = 12;
    for seed in 0..SEEDS {
        let (mut rng, mut paper) = (Rng::with_seed(seed), Paper::watched());
        let (style, fault) = (rng.usize(..5), rng.usize(..5));
        paper.page(&link("/please-agree-to-cookies", "Herald", None), PageKind::Unknown, None);
        let mut links: Vec<Link> = Vec::new();
        for number in 0..STORIES {
            let path = match style {
                0 => format!("/news/{}", 480_001 + number),
                1 => format!("/photo-of-the-day-{}/", number + 2),
                2 => format!("/{}/weather-for-today", word(number)),
                3 => format!("/series/48213/part-{}-of-many", word(number)),
                _ => format!("/news/{}-total-hits-48213", word(number)),
            };
            // Only where addresses count stories apart can a headline come twice at one moment.
            let title = if style < 2 && rng.bool() { "Photo".into() } else { format!("On {}", word(number)) };
            let time = paper.lately() - Span::seconds(if style == 4 { number as i64 } else { 0 });
            let mut link = link(&path, &title, Some(time));
            let first = links.first().map(|first| url(&first.url));
            let page = paper.page(&link, PageKind::Story, link.published);
            match fault {
                0 if style < 3 && title != "Photo" => page.canonical = first,
                1 => (page.title, page.canonical) = (Some("Herald".into()), Some(url("/"))),
                2 => _ = paper.pages.insert(path, Answer::Moved(301, "/please-agree-to-cookies".into())),
                3 => link.guid = Some("story".into()),
                _ => {}
            }
            paper.prepend(FEED, link.clone());
            if rng.bool() {
                paper.prepend(pick(&mut rng, &[CITY, SPORT]), Link { published: None, ..link.clone() });
            }
            links.push(link);
            (0..rng.usize(..2)).for_each(|_| paper.poll());
        }
        paper.poll();
        let ids: BTreeSet<_> = links.iter().map(|link| paper.story(link).id).collect();
        assert_eq!(
            (ids.len(), paper.count(Arrival::New)),
            (STORIES, STORIES),
            "seed {seed}: style {style}, fault {fault}"
        );
    }
}
