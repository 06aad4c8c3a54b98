//! Which children of a sitemap index are worth following, so that its archive is not reread.

use std::cmp::Reverse;

use crate::model::listing::Child;
use crate::model::summary::Reading;
use crate::model::{Key, Span, Time};

const MOST_FOLLOWED: usize = 8;
/// The best few are asked at every poll, whatever `lastmod` says, since it is often stale.
const ALWAYS_ASKED: usize = 3;
const RECENT: Span = Span::days(2);
const ASKED_AGAIN: Span = Span::minutes(30);

/// The children that may hold new articles, likeliest first.
pub fn choose<'a>(children: &'a [Child], reading: &Reading, now: Time) -> Vec<&'a Child> {
    let is_recent = |child: &&Child| child.modified.is_some_and(|time| now - time <= RECENT);
    let mut chosen: Vec<_> = children.iter().filter(is_recent).collect();
    chosen.sort_by_key(|child| Reverse(child.modified));
    // Some generators stamp every child with the present time, which tells nothing.
    if chosen
        .get(MOST_FOLLOWED)
        .is_some_and(|child| child.modified >= chosen[0].modified.map(|time| time - Span::minutes(1)))
    {
        chosen = by_name_and_place(chosen);
    }
    let undated = by_name_and_place(children.iter().filter(|child| child.modified.is_none()).collect());
    chosen.truncate(MOST_FOLLOWED - undated.len().min(MOST_FOLLOWED / 2));
    let is_added = |child: &&Child| !reading.named.is_empty() && !reading.named.contains(&Key::of(&child.url));
    let added = children.iter().filter(|child| child.modified.is_none()).filter(is_added).take(2);
    let newest = children.iter().filter(|child| child.modified.is_some()).max_by_key(|child| child.modified);
    for child in added.chain(undated).chain(newest) {
        if chosen.len() < MOST_FOLLOWED && chosen.iter().all(|other| other.url != child.url) {
            chosen.push(child);
        }
    }
    chosen
}

/// Without dates: those named as news, the highest-numbered, then inward from both ends.
fn by_name_and_place(children: Vec<&Child>) -> Vec<&Child> {
    let name = |child: &Child| child.url[url::Position::BeforePath..].to_lowercase();
    let number = |child: &&Child| {
        name(child).split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect::<Vec<u64>>()
    };
    let fresh_sounding = |child: &&Child| {
        let name = name(child);
        let file = name.rsplit('/').next().unwrap_or_default();
        ["news", "latest", "recent", "today", "current"].iter().any(|word| file.contains(word))
            && number(child).is_empty()
    };
    let named = children.iter().copied().filter(fresh_sounding).take(2);
    let highest = children.iter().copied().max_by_key(number).filter(|child| !number(child).is_empty());
    let ends = children.iter().zip(children.iter().rev()).flat_map(|(first, last)| [*first, *last]);
    let mut ordered: Vec<&Child> = Vec::new();
    for child in named.chain(highest).chain(ends.take(MOST_FOLLOWED * 2)) {
        if ordered.iter().all(|other| other.url != child.url) {
            ordered.push(child);
        }
    }
    ordered
}

/// Whether the child at this rank is asked in this poll.
pub fn is_due(child: &Child, rank: usize, reading: &Reading, now: Time) -> bool {
    let unchanged = reading.followed.get(&Key::of(&child.url)).is_some_and(|known| {
        let stamp_tells = child.modified.is_some() && known.modified == child.modified;
        stamp_tells && (now - ASKED_AGAIN..=now).contains(&known.read)
    });
    rank < ALWAYS_ASKED || !unchanged
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chosen(children: impl Iterator<Item = (String, Option<Span>)>) -> Vec<String> {
        let now = Time::from_unix(1_800_000_000);
        let child = |(name, age): (String, Option<Span>)| Child {
            url: format!("https://a.example/{name}").parse().unwrap(),
            modified: age.map(|age| now - age),
        };
        let children: Vec<_> = children.map(child).collect();
        choose(&children, &Reading::default(), now).iter().map(|child| child.url.path()[1..].to_owned()).collect()
    }

    #[test]
    fn the_archive_is_left_alone() {
        assert_eq!(
            chosen((0..200).rev().map(|day| (format!("{day}.xml"), Some(Span::days(day))))),
            ["0.xml", "1.xml", "2.xml"]
        );
    }

    #[test]
    fn a_dormant_index_still_has_its_newest_child_read() {
        assert_eq!(chosen((30..40).map(|day| (format!("{day}.xml"), Some(Span::days(day))))), ["30.xml"]);
    }

    #[test]
    fn without_telling_dates_names_and_numbers_decide() {
        for age in [None, Some(Span::ZERO)] {
            let names =
                (1..=60).map(|n| if n == 20 { "sitemap-news.xml".into() } else { format!("posts-{}.xml", n % 40) });
            let chosen = chosen(names.map(|name| (name, age)));
            assert_eq!(chosen[..3], ["sitemap-news.xml", "posts-39.xml", "posts-1.xml"]);
            assert!(chosen.len() <= MOST_FOLLOWED);
        }
    }
}
