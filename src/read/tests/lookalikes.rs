//! Links that look like stories and are none, and stories that do not look it.

use super::*;
use crate::read::listing::ElementRole;

const HEADLINE: &str = "Council passes the budget after a long night";

fn page(body: &str) -> Listing {
    read_as(Channel::Category, format!("<title>City</title><main>{body}</main>")).unwrap()
}

#[test]
fn an_empty_link_over_a_card_takes_the_cards_headline() {
    for card in [
        "<div id=cN><a href=/city/budget-vote-aN aria-label=Open: aria-labelledby=cN></a><h3>HEADLINE</h3><p>Text</div>",
        "<div><a href=/city/budget-vote-aN aria-labelledby='x tN'></a></div><p id=tN>HEADLINE</p>",
        "<div><div><h3>HEADLINE</h3></div><a class=cover href=/city/budget-vote-aN></a></div>",
    ] {
        let read = page(&each(0..4, |number| {
            card.replace("HEADLINE", &HEADLINE.to_lowercase()).replace('N', &number.to_string())
        }));
        let titles: Vec<_> = read.links.iter().map(|link| link.title.clone()).collect();
        assert_eq!(titles, vec![Some(HEADLINE.to_lowercase()); 4], "{card}");
    }
}

#[test]
fn sister_businesses_scores_and_service_pages_are_left_out() {
    let stories = each(0..10, |number| format!("<li><a href=/city/council-votes-on-plan-48010{number}>{HEADLINE}</a>"));
    for (stray, is_story) in [
        (
            "<a href=//empleo.herald.example/oferta/night-porter-wanted-9021001N>Night porter wanted at a city hotel</a>",
            false,
        ),
        ("<a href=//partner.herald.example/loans/9021001N/?utm_medium=box>Borrow more for less this winter</a>", false),
        ("<h3><a href=/podcasts/morning-showN>Listen to our morning show every day</a></h3>", false),
        ("<a href=/live/match-7001N/rovers-against-united-live>Rovers N : 1 United</a>", false),
        ("<a href=/info/all-about-our-paper-31020N>ServiceN</a>", false),
        (
            "<a href=//sport.herald.example/cup/rovers-win-the-cup-48020N>Rovers beat United 2-N to win the cup</a>",
            true,
        ),
        (
            "<a href=//biz.herald.example/news/articleView.html?idxno=7001N>Bank holds its rate for another month</a>",
            true,
        ),
    ] {
        let strays = each(0..4, |number| {
            stray
                .replace("N ", &format!("{number} "))
                .replace("N>", &format!("{number}>"))
                .replace("N<", &format!("{number}<"))
                .replace("N/", &format!("{number}/"))
        });
        let read = page(&format!("<ul>{stories}</ul><div>{strays}</div>"));
        assert_eq!(read.links.len(), if is_story { 14 } else { 10 }, "{stray}");
    }
}

#[test]
fn a_list_that_is_all_nofollow_says_so() {
    let hidden = |numbers| list(numbers).replace("<a ", "<a rel=nofollow ");
    let read = page(&format!("{}<aside>{}</aside>", hidden(0..5), list(5..8)));
    assert_eq!((read.is_all_nofollow(), read.nofollow.len(), read.title.as_deref()), (true, 5, Some("City")));
    assert!(page(&hidden(0..5)).is_all_nofollow());
    assert!(!page(&(hidden(0..5) + &list(5..8))).is_all_nofollow());
}

#[test]
fn a_ranking_is_known_by_its_numbers_or_its_tables_head() {
    let numbered = format!("<div>{}</div>", each(1..5, |rank| format!("<p><b>{rank}</b> {}</p>", story(20 + rank))));
    let rows = each(0..2, |row| format!("<tr><td>{}<td>{}", story(20 + row), story(30 + row)));
    for ranking in [numbered, format!("<table><tr><th>Most read<th>Most shared{rows}</table>")] {
        let blocks = page(&(list(0..9) + &ranking)).blocks;
        assert!(
            !blocks[0].aside && blocks[1..].iter().all(|block| block.aside && block.role == ElementRole::Ranking),
            "{ranking}"
        );
    }
}

#[test]
fn tickers_and_related_widgets_are_boxes_only_beside_a_list() {
    let within = |class: &str, numbers| format!("<div class={class}>{}</div>", list(numbers));
    let asides = |body: String| page(&body).blocks.iter().map(|block| block.aside).collect::<Vec<_>>();
    assert_eq!(asides(within("ticker", 0..9) + &list(9..10)), [false, false]);
    assert_eq!(asides(within("related", 0..5) + &within("related", 5..9)), [false, false]);
    assert_eq!(asides(list(10..20) + &within("ticker", 0..5) + &within("related", 5..9)), [false, true, true]);
}
