use super::paper::*;
use crate::core::{Span, Time};
use crate::read::listing::Link;
use crate::read::story_page::PageKind;
use crate::stories::story::Arrival;

fn entry(number: usize, lastmod: Time) -> Link {
    Link { title: None, dated: Some(lastmod), ..story(number) }
}

#[test]
fn a_rebuilt_sitemap_is_not_news_but_a_story_in_its_midst_is() {
    let mut paper = Paper::watched();
    let now = paper.now;
    paper.list(SITEMAP, (0..400).map(|number| entry(number, now)));
    paper.list(CITY, [story(7)]);
    paper.poll();
    paper.list(CITY, [story(8), story(7)]);
    paper.poll();
    assert_eq!((paper.count(Arrival::New), paper.count(Arrival::Old), paper.requests), (2, 398, 2));
}

#[test]
fn a_smaller_batch_counts_only_as_far_as_its_pages_say_that_it_is_news() {
    let mut paper = Paper::watched();
    let (now, lately) = (paper.now, paper.lately());
    for number in 0..50 {
        let age = Span::days(if number % 10 == 0 { 0 } else { 400 });
        paper.page(&story(number), PageKind::Story, Some(lately - age));
    }
    paper.list(SITEMAP, (0..50).map(|number| entry(number, now)));
    paper.poll();
    assert_eq!((paper.count(Arrival::New), paper.count(Arrival::InDoubt)), (2, 30));
    (0..3).for_each(|_| paper.poll());
    assert_eq!((paper.count(Arrival::New), paper.count(Arrival::Old), paper.requests), (5, 45, 50));
}

#[test]
fn a_scheduled_story_is_news_although_its_lastmod_is_the_day_it_was_written() {
    let mut paper = Paper::watched();
    let (time, written) = (paper.lately(), paper.now - Span::days(4));
    paper.page(&story(1), PageKind::Story, Some(time));
    paper.page(&story(2), PageKind::Story, Some(written));
    paper.list(SITEMAP, [entry(1, written), entry(2, written)]);
    paper.poll();
    assert_eq!([1, 2].map(|number| paper.story(&story(number)).arrival), [Arrival::New, Arrival::Old]);
}

#[test]
fn a_date_in_the_address_tells_an_old_story_without_a_request() {
    let mut paper = Paper::watched();
    paper.list(CITY, [link("/2025/01/07/a-story-of-last-year", "A story of last year", None)]);
    paper.poll();
    assert_eq!((paper.count(Arrival::Old), paper.requests), (1, 0));
}
