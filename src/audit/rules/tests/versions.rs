use crate::audit::rules::versions::{RobotsCourse, StoredVersion, was_forbidden};
use crate::core::{Crawler, Span, Time};
use crate::read::robots::{Robots, RobotsVersion};
use crate::read::testing::url;

/// Each letter is one read, a quarter of an hour after the last. Gives the place of each news, with `?` for servers
/// that disagree.
fn told(reads: &str) -> String {
    let mut course = RobotsCourse::beginning_with(RobotsVersion('a' as i64), Time::default());
    let news = reads.chars().enumerate().filter_map(|(place, letter)| {
        let news =
            course.take_in(RobotsVersion(letter as i64), true, Time::default() + Span::minutes(15) * place as i64)?;
        Some(format!("{place}{}", if news.servers_disagree { "?" } else { "" }))
    });
    news.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_change_is_told_once_and_so_is_its_undoing() {
    assert_eq!(told("aabbbbbbbb"), "3");
    assert_eq!(told("abbaaaaaaaaccc"), "2 8 12");
    assert_eq!(told("abbbbbbaaa"), "2 8");
    assert_eq!(told("abaaaaaaaaaa"), "");
}

#[test]
fn servers_that_disagree_are_told_once_until_they_have_agreed_for_a_day() {
    assert_eq!(told(&"ababbbbbbbbaaaaaaaab".repeat(40)), "3?");
    assert_eq!(told(&"bc".repeat(40)), "2?");
    assert_eq!(told(&"abbababbbbbbbaaaaaaaa".repeat(40)), "2");
    assert_eq!(told(&format!("abab{}", "b".repeat(200))), "3? 99");
    assert_eq!(told(&format!("abab{}", "a".repeat(200))), "3?");
}

#[test]
fn only_rules_make_a_version() {
    let version = |text: &str| Robots::parse(text.as_bytes()).version();
    let usual =
        version("User-agent: a\nUser-agent: b\nDisallow: /x\nAllow: /y\nSitemap: https://h.example/s-2026-03-03.xml");
    let same = "# new\nSitemap: https://h.example/s-2026-03-04.xml\nSitemap: https://h.example/s-2026-03-05.xml\r\n\
                user-agent: B\nallow:/y\ndisallow: /x # old\n\nUser-agent: a\nDisallow: /x\nAllow: /y\nUser-agent: *\nDisallow:";
    assert_eq!(version(same), usual);
    for other in [
        same.replace("allow:/y", "allow:/Y"),
        same.replace("s-2026", "t-2026"),
        same.replace('*', "c"),
        format!("{same}\nCrawl-delay: 9"),
    ] {
        assert_ne!(version(&other), usual, "{other}");
    }
}

#[test]
fn a_crawler_has_a_day_to_notice_a_new_rule() {
    let hour = |hours| Time::default() + Span::hours(hours);
    let stored = |text: &str, first, last| {
        let rules = Robots::parse(text.as_bytes());
        StoredVersion {
            url: url("/robots.txt"),
            version: rules.version(),
            first_seen: hour(first),
            last_seen: hour(last),
            rules,
        }
    };
    let versions =
        [stored("", 10, 19), stored("User-agent: *\nDisallow: /", 20, 60), stored("User-agent: *\nAllow: /", 62, 90)];
    let forbidden = |path, at| was_forbidden(&versions, Crawler::named("GPTBot").unwrap(), &url(path), hour(at));
    assert_eq!([5, 15, 30, 50, 61, 70].map(|at| forbidden("/news/1", at)), [false, false, false, true, false, false]);
    assert!(!forbidden("/robots.txt", 50));
}
