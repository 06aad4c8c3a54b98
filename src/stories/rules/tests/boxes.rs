use std::ops::Range;

use super::paper::*;
use crate::core::Span;
use crate::read::listing::ElementRole;

/// The newest first.
fn list(numbers: Range<usize>) -> Vec<usize> {
    numbers.rev().collect()
}

/// How many fresh links the city page has at each of these layouts but the first.
fn fresh(paper: &mut Paper, layouts: &[Vec<(u64, Vec<usize>)>]) -> Vec<usize> {
    let poll = |layout: &Vec<_>| {
        paper.lay_out(CITY, layout);
        paper.poll();
        paper.fresh(CITY)
    };
    layouts.iter().map(poll).skip(1).collect()
}

#[test]
fn a_box_is_known_by_running_on_sibling_pages_wherever_it_stands() {
    for places in [[2, 2, 2], [2, 3, 4]] {
        let mut paper = Paper::new();
        for step in 0..3 {
            for (source, place) in [CITY, SPORT, ARTS].into_iter().zip(places) {
                let own = list(source * 20..source * 20 + 10);
                paper.lay_out(source, &[(1, own), (place, list(100 + step..105 + step))]);
            }
            paper.poll();
            assert_eq!(paper.fresh(CITY), 0, "{places:?}");
        }
    }
}

#[test]
fn a_ranking_is_known_by_reshuffling() {
    let rankings = [vec![50, 51, 52, 53, 54], vec![52, 50, 55, 51, 53], vec![56, 52, 50, 57, 55]];
    let layouts = rankings.map(|ranking| vec![(1, list(0..12)), (2, ranking)]);
    assert_eq!(fresh(&mut Paper::new(), &layouts), [0, 0]);
}

#[test]
fn a_ranking_in_a_table_is_known_by_links_that_rise_from_row_to_row() {
    let tables = [[[50, 51], [52, 53], [54, 55]], [[52, 56], [50, 55], [57, 51]], [[58, 55], [57, 59], [52, 60]]];
    let layout = |rows: [[usize; 2]; 3]| {
        [(1, list(0..12))].into_iter().chain((2..).zip(rows.map(Vec::from))).collect::<Vec<_>>()
    };
    assert_eq!(fresh(&mut Paper::new(), &tables.map(layout)), [0, 0]);
}

#[test]
fn a_story_that_has_only_just_come_out_is_an_editors_pick_and_no_rankings() {
    let mut paper = Paper::new();
    let mut feed = vec![story(60), story(61)];
    (feed[0].published, feed[1].published) = (Some(paper.now + Span::minutes(9)), Some(paper.now - Span::minutes(30)));
    let layouts = [vec![50, 51, 52, 53], vec![52, 50, 51, 53], vec![50, 60, 52, 61]];
    let layouts = layouts.map(|picks| vec![(2, picks), (1, list(0..12))]);
    fresh(&mut paper, &layouts[..2]);
    paper.list(FEED, feed);
    fresh(&mut paper, &layouts[2..]);
    assert_eq!((paper.fresh(FEED), paper.fresh(CITY)), (2, 1));
}

#[test]
fn a_ticker_is_known_by_having_repeated_the_own_list() {
    let layouts: Vec<_> = (0..8).map(|step| vec![(1, list(0..12)), (2, list(7 + step..12 + step))]).collect();
    assert_eq!(fresh(&mut Paper::new(), &layouts), [0; 7]);
}

#[test]
fn a_ticker_is_known_by_carrying_other_sections_stories() {
    let mut paper = Paper::new();
    paper.lay_out(SPORT, &[(1, list(20..30))]);
    paper.lay_out(ARTS, &[(1, list(40..50))]);
    let tickers = [vec![29, 49, 28, 48], vec![60, 29, 49, 28], vec![61, 60, 29, 49]];
    assert_eq!(fresh(&mut paper, &tickers.map(|ticker| vec![(1, list(0..12)), (2, ticker)])), [0, 0]);
}

#[test]
fn top_stories_that_sink_into_the_list_are_its_own_however_editors_order_them() {
    let layouts = [
        vec![(2, vec![14, 13, 12]), (1, list(0..12))],
        vec![(2, vec![12, 14, 13]), (1, list(0..12))],
        vec![(2, vec![14, 15, 13]), (1, list(1..13))],
        vec![(2, vec![13, 14, 16]), (1, list(1..13))],
    ];
    assert_eq!(fresh(&mut Paper::new(), &layouts), [0, 1, 1]);
}

#[test]
fn a_section_of_related_widgets_is_fresh_while_one_of_them_moves() {
    let mut paper = Paper::new();
    for step in 0..3 {
        paper.lay_out(CITY, &[(1, list(0..6)), (2, list(6 + step..12 + step))]);
        paper.documents[CITY]
            .blocks
            .iter_mut()
            .for_each(|block| (block.aside, block.role) = (true, ElementRole::Related));
        paper.poll();
        assert_eq!(paper.fresh(CITY), step.min(1));
    }
}

#[test]
fn twin_pages_keep_their_list_and_a_page_that_has_lost_its_list_has_none() {
    let mut paper = Paper::new();
    for step in 0..3 {
        let (twin, ticker) = ((1, list(step..4 + step)), (2, list(50 + step..60 + step)));
        paper.lay_out(CITY, &[twin.clone(), ticker.clone()]);
        paper.lay_out(SPORT, &[twin, ticker.clone()]);
        paper.lay_out(ARTS, &[ticker]);
        paper.documents.iter_mut().flat_map(|page| &mut page.blocks).for_each(|block| block.aside = block.place == 2);
        paper.poll();
        assert_eq!([CITY, SPORT, ARTS].map(|page| paper.fresh(page)), [step.min(1), step.min(1), 0]);
    }
}

#[test]
fn a_main_list_headed_latest_is_still_the_own_list() {
    let mut paper = Paper::new();
    for step in 0..2 {
        for (source, first) in [(CITY, 0), (SPORT, 100)] {
            paper.lay_out(source, &[(1, list(first..first + 3)), (2, list(first + 20 + step..first + 40 + step))]);
            paper.documents[source].blocks[1].aside = true;
        }
        paper.poll();
        assert_eq!(paper.fresh(CITY), step);
    }
}
