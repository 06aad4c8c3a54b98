use super::paper::*;
use crate::core::{SourceId, Span, Time};
use crate::read::listing::Link;
use crate::read::story_page::PageKind;
use crate::stories::rules::clocks::Claimant;
use crate::stories::story::Arrival;

/// Publishes a story whose sitemap entry, feed entry and page are out by these minutes, and polls.
fn publish(paper: &mut Paper, number: usize, errors: [Option<i64>; 3]) -> (Link, Time) {
    let (link, time) = (story(number), paper.lately());
    let [sitemap, feed, page] = errors.map(|error| error.map(|minutes| time + Span::minutes(minutes)));
    for (source, published) in [(SITEMAP, sitemap), (FEED, feed), (CITY, None)] {
        paper.prepend(source, Link { published, ..link.clone() });
    }
    paper.page(&link, PageKind::Story, page);
    paper.poll();
    (link, time)
}

fn offsets(paper: &Paper) -> Vec<(Claimant, i64)> {
    paper.site.clock_offsets().map(|it| (it.claimant, it.offset.as_seconds() / 60)).collect()
}

#[test]
fn a_wrong_zone_loses_to_the_sightings_even_when_two_channels_share_it() {
    for errors in [[-120, 0, 0], [0, -540, 0], [-540, -540, 0], [540, 0, 540], [-330, 0, 60], [-1440, 0, 0]] {
        let mut paper = Paper::watched();
        let (link, time) = publish(&mut paper, 1, errors.map(Some));
        assert_eq!(paper.story(&link).published, Some(time), "{errors:?}");
    }
}

#[test]
fn two_channels_that_agree_outvote_one_that_stamps_its_own_delay() {
    let mut paper = Paper::watched();
    let (link, time) = publish(&mut paper, 1, [Some(0), Some(-47), Some(-47)]);
    assert_eq!(paper.story(&link).published, Some(time - Span::minutes(47)));
}

#[test]
fn a_date_padded_with_midnight_is_no_time() {
    let mut paper = Paper::watched();
    let (link, midnight) = (story(1), "2026-03-03T00:00:00+09:00".parse().ok());
    paper.prepend(FEED, Link { published: midnight, ..link.clone() });
    paper.poll();
    assert_eq!((paper.story(&link).published, paper.story(&link).arrival), (None, Arrival::New));
}

#[test]
fn a_later_channel_corrects_the_time() {
    let mut paper = Paper::watched();
    let (link, time) = (story(1), paper.lately());
    paper.prepend(SITEMAP, Link { published: Some(time - Span::hours(9)), ..link.clone() });
    paper.poll();
    assert_eq!(paper.story(&link).arrival, Arrival::Old);
    paper.prepend(FEED, Link { published: Some(time), ..link.clone() });
    paper.poll();
    assert_eq!((paper.story(&link).published, paper.story(&link).arrival), (Some(time), Arrival::New));
    assert_eq!(paper.site.recent[0].listed, [SITEMAP, FEED].map(|source| SourceId(source as i64)));
}

#[test]
fn a_steady_offset_is_reported_until_it_is_mended() {
    let mut paper = Paper::watched();
    (0..4).for_each(|number| _ = publish(&mut paper, number, [Some(-120), Some(0), Some(0)]));
    assert_eq!(offsets(&paper), []);
    publish(&mut paper, 4, [Some(-120), Some(0), Some(0)]);
    assert_eq!(offsets(&paper), [(Claimant::Sitemap(SourceId(SITEMAP as i64)), -120)]);
    (5..8).for_each(|number| _ = publish(&mut paper, number, [Some(0); 3]));
    assert_eq!(offsets(&paper), []);
}

#[test]
fn the_only_clock_is_corrected_by_the_sightings_and_so_are_the_stories_that_proved_it_wrong() {
    for error in [-540, 540] {
        let mut paper = Paper::watched();
        let stories: Vec<_> = (0..7).map(|number| publish(&mut paper, number, [None, Some(error), None])).collect();
        assert_eq!(offsets(&paper), [(Claimant::Feed(SourceId(FEED as i64)), error)]);
        for (link, time) in stories {
            assert_eq!((paper.story(&link).published, paper.story(&link).arrival), (Some(time), Arrival::New));
        }
    }
}

#[test]
fn stories_that_are_listed_late_show_no_offset() {
    let mut paper = Paper::watched();
    for (number, lag) in [31, 44, 58, 29, 30, 47, 61, 33, 30, 30, 30, 30, 30].into_iter().enumerate() {
        let (link, time) = publish(&mut paper, number, [Some(-lag); 3]);
        assert_eq!(paper.story(&link).published, Some(time - Span::minutes(lag)));
    }
    assert_eq!(offsets(&paper), []);
}
