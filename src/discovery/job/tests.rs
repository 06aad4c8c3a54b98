//! The schedule, and the standing of found sources.

use super::schedule::{SearchSchedule, SearchScope, SearchSigns};
use super::search::{SourceActivity, reviewed};
use crate::core::{Channel, Kind, Span, Time};
use crate::sources::found::{FoundSource, Standing};

fn start() -> Time {
    Time::from_unix(1_800_000_000)
}

/// The hours at which a site is searched in vain, with a turn every five minutes.
fn searches(signs: &SearchSigns, hours: i64) -> Vec<(i64, SearchScope)> {
    let mut schedule = SearchSchedule::default();
    let search = |turn: i64| {
        let now = start() + Span::minutes(turn * 5);
        let scope = schedule.wakes(signs, now).then(|| schedule.due(signs, now)).flatten()?;
        schedule.note_search(scope, signs, false, now);
        Some((turn / 12, scope))
    };
    (0..hours * 12).filter_map(search).collect()
}

#[test]
fn a_site_is_searched_after_its_first_hour_and_then_daily() {
    assert_eq!(searches(&SearchSigns::default(), 48), [(1, SearchScope::Everything), (25, SearchScope::Everything)]);
}

#[test]
fn stories_in_no_section_bring_the_search_forward_but_ever_less() {
    let hours: Vec<_> =
        searches(&SearchSigns { unclaimed: 9, ..SearchSigns::default() }, 72).iter().map(|(hour, _)| *hour).collect();
    assert_eq!(hours, [1, 3, 7, 15, 25, 49]);
}

#[test]
fn a_found_source_is_retired_when_it_has_left_the_menu_and_died() {
    let url = "https://a.example/vote".parse().unwrap();
    let found = FoundSource {
        channel: Channel::Category,
        url,
        name: None,
        found: start(),
        offered: start(),
        standing: Standing::Offered,
    };
    let standing = |is_offered, outcome, days| {
        let now = start() + Span::days(days);
        let activity = SourceActivity {
            is_broken: outcome == Some(Kind::BrokenSource),
            redirect_target: None,
            last_good: Some(now),
            last_fresh_link: None,
        };
        reviewed(&found, is_offered, Some(activity), now).standing
    };
    assert_eq!(standing(true, Some(Kind::BrokenSource), 30), Standing::Offered);
    assert_eq!(standing(false, Some(Kind::ServerError), 3), Standing::Unlinked);
    assert_eq!(standing(false, Some(Kind::BrokenSource), 3), Standing::Retired);
    assert_eq!(standing(false, None, 15), Standing::Retired);
}
