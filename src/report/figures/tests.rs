use super::*;
use crate::core::Channel::{Category, Feed};
use crate::core::{SourceId, StoryId};
use crate::report::samples::{minute, seen, story, watching};

fn count(stories: &[StorySightings]) -> Figures {
    let watching = watching();
    let mut counter = FigureCounter::new(&watching);
    for story in stories {
        counter.add(story);
    }
    counter.finish()
}

#[test]
fn a_box_counts_for_the_channels_delay_but_not_for_its_source_or_its_section() {
    let mut boxed = seen(1, 12);
    boxed.sighting.own = false;
    let figures = count(&[story(10, Some("Economy"), vec![boxed, seen(2, 20)])]);
    assert_eq!(figures.sections["Economy"].channel.delays.median(), Some(Span::minutes(10)));
    assert_eq!(figures.channels[&Category].delays.median(), Some(Span::minutes(2)));
    assert_eq!(figures.source(Some(SourceId(1))).listed, 0);
    assert_eq!(figures.source(Some(SourceId(2))).delays.median(), Some(Span::minutes(10)));
}

#[test]
fn a_story_that_only_a_box_showed_did_not_reach_its_section() {
    let mut boxed = seen(1, 12);
    boxed.sighting.own = false;
    let figures = count(&[story(10, Some("Photos"), vec![boxed]), story(11, Some("Politics"), vec![seen(1, 12)])]);
    let pages = &figures.channels[&Category];
    assert_eq!((pages.listed, pages.side_box_only, pages.never_listed, pages.coverage()), (2, 1, 0, Some(0.5)));
    let coverage = ["Photos", "Politics"].map(|name| figures.sections[name].channel.coverage());
    assert_eq!(coverage, [Some(0.0), Some(1.0)]);
}

#[test]
fn gaps_and_baselines_are_listed_but_not_timed() {
    let (mut gap, mut baseline) = (seen(3, 90), seen(3, 95));
    gap.sighting.gap = true;
    baseline.sighting.after = None;
    let stories = [story(1, None, vec![seen(3, 4)]), story(2, None, vec![gap]), story(3, None, vec![baseline])];
    let feed = &count(&stories).channels[&Feed];
    assert_eq!((feed.listed, feed.delays.p95()), (3, Some(Span::minutes(3))));
}

#[test]
fn never_listed_needs_time_and_a_watcher() {
    let mut unwatched = seen(3, 60);
    unwatched.sighting.gap = true;
    let figures = count(&[
        story(10, None, vec![seen(3, 12)]),
        story(20, None, vec![unwatched]),
        story(110, None, vec![seen(3, 112)]),
    ]);
    assert_eq!((figures.stories, figures.channels[&Category].never_listed), (3, 1));
    assert_eq!(
        figures.losses,
        [Loss { story: StoryId(10), came_out: minute(10), channel: Category, section: None, in_side_box: false }]
    );
}

#[test]
fn a_late_listing_takes_back_a_miss() {
    let missed = |sightings| StorySightings { missed_by: vec![SourceId(1)], ..story(10, None, sightings) };
    let figures = count(&[missed(vec![seen(3, 12)]), missed(vec![seen(3, 12), seen(1, 80)])]);
    assert_eq!(figures.source(Some(SourceId(1))).missed, 1);
}

#[test]
fn without_a_publication_time_delay_runs_from_the_first_sighting() {
    let figures = count(&[StorySightings { published: None, ..story(0, None, vec![seen(3, 10), seen(1, 16)]) }]);
    assert_eq!((figures.undated, figures.channels[&Feed].delays.median()), (1, Some(Span::ZERO)));
    assert_eq!(figures.slowest, [SlowStory { story: StoryId(0), channel: Category, delay: Span::minutes(6) }]);
}
