//! `changed` in simulated newsrooms with text, flashes, photographs, video, wires and a paywall.

use fastrand::Rng;

use crate::audit::evidence::AuditEvidence;
use crate::audit::rules::features::Feature;
use crate::audit::rules::losses::{NewPage, UsualFeatures};
use crate::core::{Ruling, Span, StoryId, Time};
use crate::read::access::{Directive, Effect, PageAccess};
use crate::read::story_page::{Image, ImagePreview, Place, StructuredArticle};
use crate::read::testing::url;
use crate::stories::pages::{PageCheck, Target};

const DESKS: [&str; 5] = ["Politics", "Economy", "Society", "World", "Sports"];
const DAY: i64 = 24 * 60;

#[derive(Clone)]
struct Story {
    minute: i64,
    section: &'static str,
    author: Option<String>,
    is_labelled: bool,
    letters: usize,
    declares_paywall: bool,
    lacks: Vec<Feature>,
}

/// Each seed is a newsroom with ways of its own.
fn publish(seed: u64, days: i64) -> Vec<Story> {
    let mut rng = Rng::with_seed(seed);
    let (daily, reporters, with_image) = (rng.usize(80..200), rng.usize(5..80), [0.7, 0.9, 0.97, 1.0][rng.usize(..4)]);
    let [has_photo_desk, has_video_desk, labels_photos, names_wires, declares_paywall] = [(); 5].map(|()| rng.bool());
    let of_wires = [vec![], vec![Feature::Image], vec![Feature::Image, Feature::Canonical, Feature::LargePreview]];
    let (of_wires, mut stories) = (&of_wires[rng.usize(..3)], Vec::new());
    for day in 0..days {
        let mut batches = |count: usize,
                           hours: std::ops::Range<i64>,
                           most: usize,
                           over: i64,
                           shape: &dyn Fn(&mut Story, &mut Rng)| {
            for _ in 0..count {
                let (start, section) = (day * DAY + rng.i64(hours.start * 60..hours.end * 60), DESKS[rng.usize(..5)]);
                let author = Some(format!("Reporter {}", rng.usize(..reporters)));
                for _ in 0..rng.usize(1..=most) {
                    let (minute, letters) = (start + rng.i64(0..=over), rng.usize(700..2500));
                    let (author, lacks) = (author.clone(), Vec::new());
                    let mut story =
                        Story { minute, section, author, is_labelled: false, letters, declares_paywall: false, lacks };
                    shape(&mut story, &mut rng);
                    stories.push(story);
                }
            }
        };
        batches(if day % 7 < 5 { daily } else { daily / 3 }, 7..22, 1, 0, &|story, rng| {
            story.lacks.extend((rng.f64() > with_image).then_some(Feature::Image));
            if rng.f64() < 0.04 {
                story.letters = 250;
            } else if story.section == "Economy" && rng.f64() < 0.4 {
                (story.letters, story.declares_paywall) = (200, declares_paywall);
                story.lacks.push(Feature::Snippet);
            }
        });
        batches(1, 0..24, 10, 40, &|flash, rng| {
            (flash.letters, flash.is_labelled, flash.section) = (30, rng.f64() < 0.8, DESKS[rng.usize(..2)]);
            flash.lacks.push(Feature::Image);
        });
        batches(3, 9..23, 20, 60, &|photo, rng| {
            (photo.letters, photo.is_labelled) = (80, labels_photos);
            photo.author = Some(format!("Photographer {}", rng.usize(..4)));
            photo.section = if has_photo_desk { "Photos" } else { photo.section };
        });
        batches(2, 9..22, 4, 30, &|video, _| {
            (video.letters, video.author) = (150, Some("Video team".into()));
            video.section = if has_video_desk { "Video" } else { video.section };
            video.lacks.push(Feature::StructuredData);
        });
        batches(8, 0..24, 12, 10, &|wire, rng| {
            wire.author = names_wires.then(|| format!("Agency {}", rng.usize(..2)));
            (wire.section, wire.lacks) = (DESKS[rng.usize(..5)], of_wires.clone());
        });
    }
    stories.sort_by_key(|story| story.minute);
    stories
}

fn check(story: &Story, number: usize, headline: &str) -> PageCheck {
    let (address, has) = (url(&format!("/news/{number}")), |feature| !story.lacks.contains(&feature));
    let mut check = PageCheck::unanswered(Target::again(StoryId(number as i64), address.clone()), None);
    let page = &mut check.page;
    page.words.text = "a".repeat(if has(Feature::Text) { story.letters } else { 20 });
    page.words.title = Some(if has(Feature::Title) { headline.into() } else { "Herald".into() });
    page.words.headline = has(Feature::Headline).then(|| headline.into());
    (page.canonical, page.paywall) = (has(Feature::Canonical).then(|| address.clone()), story.declares_paywall);
    page.markup.open_graph.images.extend(has(Feature::Image).then_some(Image { url: address, width: None }));
    page.markup.image_preview = has(Feature::LargePreview).then_some(ImagePreview::Large);
    let (headline, authors, published, modified, images) = Default::default();
    let article = StructuredArticle {
        place: Place::JsonLd,
        type_name: "NewsArticle".into(),
        headline,
        authors,
        published,
        modified,
        images,
    };
    page.markup.article = has(Feature::StructuredData).then_some(article);
    let no_snippet = Directive { name: None, effect: Effect::NoSnippet, written: "nosnippet".into() };
    check.access = Some(PageAccess {
        directives: Vec::from_iter((!has(Feature::Snippet)).then_some(no_snippet)),
        ..Default::default()
    });
    check
}

/// What is lost after this story.
fn take_in(usual: &mut UsualFeatures, story: &Story, number: usize) -> Vec<Feature> {
    let headline =
        format!("{}The council votes for the {number}th time", if story.is_labelled { "[Now] " } else { "" });
    let (check, title) = (check(story, number, &headline), Some(headline.as_str()));
    let features = usual.pages.features_of(&check, title);
    usual.pages.take_in(&check, title);
    let (id, section, author) = (StoryId(number as i64), Some(story.section), story.author.as_deref());
    let page = NewPage { story: id, url: &check.target.url, title, section, author, features };
    usual.take_in(page, &[], Time::default() + Span::minutes(story.minute));
    let Ruling::Wrong { evidence, .. } = usual.ruling(&[]) else { return Vec::new() };
    let AuditEvidence::Changed(changed) = *evidence else { panic!("{evidence:?}") };
    changed.losses.iter().map(|loss| loss.feature).collect()
}

#[test]
#[ignore = "takes a minute"]
fn three_hundred_site_weeks_have_under_three_false_alarms() {
    let mut alarms = Vec::new();
    for seed in 0..30 {
        let (mut usual, mut is_open) = (UsualFeatures::default(), false);
        for (number, story) in publish(seed, 70).iter().enumerate() {
            let lost = take_in(&mut usual, story, number);
            if !std::mem::replace(&mut is_open, !lost.is_empty()) && is_open {
                alarms.push((seed, story.minute / DAY, story.section, story.author.clone(), lost));
            }
        }
    }
    println!("{} false alarms: {alarms:?}", alarms.len());
    assert!(alarms.len() < 3, "{alarms:?}");
}

#[test]
fn a_release_on_a_weekday_is_told_within_the_hour() {
    const RELEASE: i64 = 3 * DAY + 11 * 60;
    let mut waits = Vec::new();
    for seed in 0..20 {
        let (stories, mut usual) = (publish(seed, 4), UsualFeatures::default());
        let earlier = stories.partition_point(|story| story.minute < RELEASE);
        stories[..earlier].iter().enumerate().for_each(|(number, story)| drop(take_in(&mut usual, story, number)));
        for feature in
            [Feature::Title, Feature::Snippet, Feature::Canonical, Feature::StructuredData, Feature::Headline]
        {
            let mut usual = usual.clone();
            let told = stories.iter().enumerate().skip(earlier).find(|(number, story)| {
                let story = Story { lacks: [&story.lacks[..], &[feature]].concat(), ..(*story).clone() };
                take_in(&mut usual, &story, *number).contains(&feature)
            });
            waits.push((told.map_or(DAY, |(_, story)| story.minute - RELEASE), seed, feature));
        }
    }
    waits.sort_unstable();
    let late: Vec<_> = waits.iter().filter(|(minutes, ..)| *minutes > 60).collect();
    println!("median {} min; over an hour: {late:?}", waits[waits.len() / 2].0);
    assert!(late.len() * 20 <= waits.len() && late.iter().all(|(minutes, ..)| *minutes <= 120), "{late:?}");
}
