use super::*;
use crate::report::samples::{incident, minute, seen, story, watching};

/// Source 1 is down from minute 40 to 80.
fn hit(stories: &[StorySightings]) -> Vec<i64> {
    let (watching, down) = (watching(), incident(1, Kind::ServerError, 1, 40, Some(80)));
    let mut impact = ImpactEstimate::new(&watching, Span::minutes(2), [&down].into_iter(), minute(200));
    for story in stories {
        impact.add(story);
    }
    let mut hits = AffectedStories::default();
    impact.finish(&mut hits);
    hits.stories([&down]).iter().map(|story| story.0).collect()
}

#[test]
fn it_hits_the_sections_that_the_source_usually_lists() {
    let (politics, photos) = (Some("Politics"), Some("Photos"));
    let stories = [
        story(10, politics, vec![seen(3, 12), seen(1, 12)]),
        story(12, politics, vec![seen(3, 14), seen(1, 14)]),
        story(38, politics, vec![seen(3, 40)]),
        story(11, photos, vec![seen(3, 12)]),
        story(45, politics, vec![seen(3, 46)]),
        story(46, photos, vec![seen(3, 48)]),
        story(60, politics, vec![seen(3, 62), seen(1, 78)]),
        story(77, politics, vec![seen(3, 78), seen(1, 78)]),
        story(90, politics, vec![seen(3, 92)]),
    ];
    assert_eq!(hit(&stories), [38, 45, 60]);
}

#[test]
fn without_sections_it_hits_what_no_page_listed() {
    let stories = [
        story(10, None, vec![seen(3, 12), seen(1, 12)]),
        story(11, None, vec![seen(3, 12), seen(2, 12)]),
        story(45, None, vec![seen(3, 46)]),
        story(46, None, vec![seen(3, 48), seen(2, 48)]),
    ];
    assert_eq!(hit(&stories), [45]);
}

#[test]
fn two_pages_stories_are_added_up_and_a_shared_one_counts_once() {
    let frozen = [1, 2].map(|id| incident(id, Kind::Stale, id, 0, None));
    let mut hits = AffectedStories::default();
    hits.add(frozen[0].id, [1, 2, 3].map(StoryId).into());
    hits.add(frozen[1].id, [3, 4].map(StoryId).into());
    assert_eq!(hits.count(frozen.iter()), 4);
}
