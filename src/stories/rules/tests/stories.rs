use super::paper::*;
use crate::core::{SourceId, Span, StoryId};
use crate::read::listing::Link;
use crate::read::story_page::PageKind;
use crate::stories::claims::{Claims, Shown, TimeClaim};
use crate::stories::rows::{StoryRow, Writes};
use crate::stories::rules::clocks::Claimant;
use crate::stories::story::{Arrival, Sighting, Story};

/// With a page of stories whose own pages are of this kind.
fn habitual(kind: PageKind) -> Paper {
    let mut paper = Paper::watched();
    for link in (0..6).map(story) {
        paper.page(&link, kind, None);
        paper.prepend(CITY, link);
    }
    paper.poll();
    paper
}

#[test]
fn being_in_a_sitemap_makes_no_story() {
    let mut paper = habitual(PageKind::Story);
    let paths = ["/", "/city", "/tag/harbour-plan/", "/author/jo-kim/", "/about", "/subscribe-to-our-morning-letter/"];
    let links = paths.map(|path| link(path, "", None));
    paper.page(&links[5], PageKind::Unknown, None);
    paper.list(SITEMAP, links);
    paper.poll();
    assert_eq!((paper.count(Arrival::NotStory), paper.fresh(SITEMAP), paper.site.recent.len()), (6, 0, 6));
}

#[test]
fn an_entry_becomes_a_story_when_a_feed_lists_it_and_keeps_its_first_sighting() {
    let mut paper = habitual(PageKind::Story);
    let (entry, first_seen) = (link("/floods", "", None), paper.now);
    paper.list(SITEMAP, [entry.clone()]);
    paper.poll();
    assert_eq!(paper.story(&entry).arrival, Arrival::NotStory);
    paper.list(FEED, [link("/floods", "Floods", None)]);
    paper.poll();
    assert_eq!((paper.story(&entry).arrival, paper.story(&entry).first_seen), (Arrival::New, first_seen));
    assert_eq!((paper.fresh(FEED), paper.fresh(SITEMAP)), (1, 1));
}

#[test]
fn an_advertisement_is_known_by_its_page_where_stories_call_themselves_such() {
    for (habit, arrival) in [(PageKind::Story, Arrival::NotStory), (PageKind::Website, Arrival::New)] {
        let mut paper = habitual(habit);
        let offer = link("/deals/cheap-winter-tyres-for-your-car.html", "Cheap winter tyres for your car", None);
        paper.page(&offer, PageKind::Website, None);
        paper.prepend(CITY, offer.clone());
        paper.poll();
        assert_eq!(paper.story(&offer).arrival, arrival);
    }
}

#[test]
fn a_theme_that_drops_the_markup_loses_no_story() {
    let mut paper = habitual(PageKind::Story);
    for link in (6..12).map(story) {
        paper.page(&link, PageKind::Website, None);
        paper.prepend(CITY, link);
        paper.poll();
    }
    assert_eq!(paper.count(Arrival::New), 12);
}

#[test]
fn a_history_of_an_earlier_release_loses_its_tag_pages_and_twins_but_no_row() {
    let mut paper = Paper::watched();
    let time = Some(paper.lately());
    let rows = [
        (link("/city/ferry-strike-may-end-100037", "Ferry strike may end", time), FEED),
        (link("/tag/ferries/", "Ferries | Herald", None), SITEMAP),
        (link("/city/ferry-strike-is-over-100037", "Ferry strike is over", time), CITY),
        (link("/city/bridge-to-close-100038", "Bridge to close", time), FEED),
    ];
    let mut writes = Writes::default();
    for ((Link { url, key, title, published, .. }, source), id) in rows.into_iter().zip((1..).map(StoryId)) {
        let story = Story { id, url, title, published, first_seen: paper.now, ..Story::default() };
        // As the upgrade writes them.
        let mut claims = Claims { lacking: paper.rounds.last, ..Claims::default() };
        claims.shown.add([Shown::PAGE, Shown::FEED, Shown::PLAIN_SITEMAP][source.saturating_sub(2)]);
        claims.times.extend(published.map(|at| TimeClaim {
            by: Claimant::Unknown,
            at,
            midnight: false,
            offset: Span::ZERO,
        }));
        writes.added.push(StoryRow { story, claims: Some(Box::new(claims)) });
        writes.keys.push((key, id));
        let sighting = Sighting { at: paper.now, after: paper.rounds.last, gap: false, own: true };
        writes.sightings.push((id, SourceId(source as i64), sighting));
    }
    paper.memory.apply(writes);
    (0..13).for_each(|_| paper.poll());
    let arrivals: Vec<_> = paper.memory.stories().map(|story| story.arrival).collect();
    assert_eq!((arrivals, paper.requests), (vec![Arrival::New, Arrival::NotStory, Arrival::Twin, Arrival::New], 0));
}
