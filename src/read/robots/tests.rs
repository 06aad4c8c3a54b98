use proptest::prelude::*;

use super::*;
use crate::core::{FetchError, Redirect, Step};
use crate::read::testing::{crawler, response, url};

fn allows(file: impl AsRef<[u8]>, name: &str, path: &str) -> bool {
    Robots::parse(file.as_ref()).decide(crawler(name), &url(path)).allowed
}

fn star_allows(rules: &str, path: &str) -> bool {
    allows(format!("User-agent: *\n{rules}"), "Googlebot", path)
}

#[test]
fn the_longest_pattern_decides_and_allow_wins_a_tie() {
    let robots = Robots::parse(b"User-agent: *\r\nDisallow: /news/ # all\rAllow: /news/open\n\nDisallow: /news/open");
    let decide = |path| {
        let decision = robots.decide(crawler("Yeti"), &url(path));
        (decision.allowed, decision.line.map(|line| (line.number, line.text.as_str())))
    };
    assert_eq!(decide("/news/1"), (false, Some((2, "Disallow: /news/"))));
    assert_eq!(decide("/news/open/1"), (true, Some((3, "Allow: /news/open"))));
    assert_eq!(decide("/NEWS/1"), (true, None));
}

#[test]
fn wildcards_and_anchors() {
    for (rule, path, allowed) in [
        ("/*.pdf$", "/a/b.pdf", false),
        ("/*.pdf$", "/a/b.pdf?x", true),
        ("/*.pdf$", "/a/b.pdf#page", false),
        ("/*?*print=", "/a?id=1&print=y", false),
        ("/a$b", "/a$b", false),
        ("/a$b", "/a", true),
        ("/$", "/", false),
        ("/$", "/a", true),
        ("*", "/a", false),
        ("/ab*b$", "/ab", true),
        ("", "/a", true),
        ("news", "/news", true),
    ] {
        assert_eq!(star_allows(&format!("Disallow: {rule}"), path), allowed, "{rule} on {path}");
    }
    assert!(star_allows("Disallow: /\nAllow: /d/index.html", "/d/"));
    assert!(!star_allows("Disallow: /\nAllow: /d/index.html", "/d/other"));
}

#[test]
fn escapes_match_in_either_case_and_are_never_undone() {
    assert!(star_allows("Disallow: /c/\nAllow: /c/%ec%a0%95/", "/c/%ec%a0%95/"));
    assert!(!star_allows("Disallow: /정치", "/%ec%a0%95%ec%b9%98/1"));
    assert!(!star_allows("Disallow: /정치", "/%EC%A0%95%EC%B9%98/1"));
    assert!(!star_allows("Disallow: /%ec%a0%95", "/정치"));
    assert!(star_allows("Disallow: /a/b", "/a%2Fb"));
    assert!(star_allows("Disallow: /%62", "/b"));
    assert!(allows(b"User-agent: *\nDisallow: /\xC1\xA4\xC4\xA1", "Yeti", "/정치"));
}

#[test]
fn only_a_rule_closes_a_list_of_agents() {
    let file = "Disallow: /early\nUser-agent: Yeti\nCrawl-delay: 5\n\nSitemap: /s\nUser-agent: Daum\nDisallow: /a";
    assert!(!allows(file, "Yeti", "/a") && !allows(file, "Daum", "/a") && allows(file, "Yeti", "/early"));
    assert!(allows("User-agent: Yeti\nDisallow:\nUser-agent: *\nDisallow: /", "Yeti", "/a"));
}

#[test]
fn groups_merge_by_token_but_never_along_the_chain() {
    let file = "User-agent: *\nDisallow: /all\nUser-agent: googlebot/2.1\nDisallow: /a\n\
                User-agent: Googlebot-Image\nDisallow: /i\nUser-agent: Googlebot*\nDisallow: /b";
    assert!(!allows(file, "Googlebot", "/a/") && !allows(file, "Googlebot", "/b") && allows(file, "Googlebot", "/i"));
    assert!(!allows(file, "Googlebot-News", "/b") && !allows(file, "Applebot", "/b"));
    assert!(allows(file, "Googlebot-Image", "/b"));
    assert!(!allows(file, "Yeti", "/all") && allows(file, "AdsBot-Google", "/all"));
    assert!(!allows("User-agent: msnbot\nDisallow: /", "bingbot", "/"));
    assert!(!Robots::parse(b"User-agent: MJ12bot\nDisallow: /").decide_for(&["MJ12bot"], true, &url("/")).allowed);
}

#[test]
fn typos_a_mark_and_a_missing_colon_are_forgiven() {
    for file in ["\u{feff}User-agent: *\nDisallow: /", "useragent: *\ndissalow: /", "User-agent *\nDisallowed /"] {
        assert!(!allows(file, "Googlebot", "/a"), "{file}");
    }
    assert!(star_allows("Disallow /a /b", "/a"));
    assert!(!star_allows("Disallow: /\nAlow: /a", "/a"));
}

#[test]
fn nothing_past_the_size_limit_counts() {
    let padded = |lines: usize| format!("{}Disallow: /", "# padding\n".repeat(lines));
    assert!(!star_allows(&padded(51_000), "/a"));
    assert!(star_allows(&padded(51_200), "/a"));
}

#[test]
fn lines_that_do_nothing_are_noted() {
    let robots = Robots::parse(
        b"Disallow: /a\n#DaumWebMasterTool:abc\nUser-agent: *\nNoindex: /b\nDisallow: c/\nDisallow:\nAllow: /\xC1\xA4",
    );
    assert_eq!(robots.ignored.iter().map(|line| line.number).collect::<Vec<_>>(), [1, 4, 5, 7]);
}

#[test]
fn an_unconfirmed_token_is_never_sure() {
    let sure = |file: &str| Robots::parse(file.as_bytes()).surely_forbids(crawler("Daum"), &url("/a"));
    assert!(!sure("User-agent: Daumoa\nDisallow: /"));
    assert!(!sure("User-agent: *\nDisallow: /\nUser-agent: Daumoa\nAllow: /"));
    assert!(sure("User-agent: Daum\nDisallow: /"));
}

#[test]
fn each_origin_has_its_own_file() {
    let file = |text: &str| robots_url(&text.parse().unwrap()).to_string();
    assert_eq!(file("https://u:p@m.herald.example:443/a?b#c"), "https://m.herald.example/robots.txt");
    assert_eq!(file("http://herald.example:8080/a"), "http://herald.example:8080/robots.txt");
}

#[test]
fn what_each_answer_means() {
    let meaning = |status| RobotsAnswer::of(&Ok(response(status, "")));
    assert_eq!(meaning(403), RobotsAnswer::Missing(Some(403)));
    assert_eq!(meaning(429), RobotsAnswer::Unavailable(Outage::Status(429)));
    let mut far = response(200, "User-agent: *\nDisallow: /");
    far.redirects = vec![Redirect { status: 301, to: url("/r") }; 6];
    assert_eq!(RobotsAnswer::of(&Ok(far)), RobotsAnswer::Missing(None));

    let timeout = Outage::Network(FetchError { step: Step::Timeout, detail: String::new() });
    assert!(timeout.stops(crawler("Googlebot")) && !timeout.stops(crawler("Yeti")));
    assert!(Outage::Status(503).stops(crawler("Yeti")) && !Outage::Status(429).stops(crawler("Yeti")));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn matching_agrees_with_a_regular_expression(pattern in "/[ab*$]{0,6}", path in "/[ab$]{0,6}") {
        let (open, end) = pattern.strip_suffix('$').map_or((&*pattern, ""), |open| (open, "$"));
        let expression = format!("^{}{end}", regex::escape(open).replace(r"\*", ".*"));
        prop_assert_eq!(matches(&pattern, &path), regex::Regex::new(&expression).unwrap().is_match(&path));
    }
}
