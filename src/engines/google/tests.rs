use chrono::{Days, NaiveDate};
use serde_json::{Value, json};
use url::Url;

use super::account::Account;
use super::inspection::InspectResponse;
use super::property::{SiteEntry, best, covers};
use super::refusal::Asker;
use super::traffic::{Daily, weeks};
use crate::core::{Response, Span, Time};
use crate::engines::figures::{Surface, Visits};
use crate::engines::trouble::{EngineError, KeyProblem};
use crate::engines::types::IndexState::{Indexed, NotIndexed, UnknownToGoogle};
use crate::engines::types::{Inspection, Obstacle};
use crate::read::testing::{response, url};

fn inspection(result: Value) -> Option<Inspection> {
    let answer = json!({"inspectionResult": {"indexStatusResult": result}});
    serde_json::from_value::<InspectResponse>(answer).unwrap().about(&url("/news/1"))
}

#[test]
fn the_enums_decide_whatever_the_wording() {
    let crawled = "2026-03-03T01:10:00.123Z";
    for (mut result, state, obstacle) in [
        (json!({"verdict": "PASS"}), Indexed, None),
        (json!({}), UnknownToGoogle, Some(Obstacle::NotCrawled)),
        (json!({"lastCrawlTime": "1970-01-01T00:00:00Z"}), UnknownToGoogle, Some(Obstacle::NotCrawled)),
        (json!({"sitemap": ["https://herald.example/news.xml"]}), NotIndexed, Some(Obstacle::NotCrawled)),
        (json!({"lastCrawlTime": crawled}), NotIndexed, Some(Obstacle::PassedOver)),
        (json!({"robotsTxtState": "DISALLOWED"}), NotIndexed, Some(Obstacle::Disallowed)),
        (json!({"indexingState": "BLOCKED_BY_HTTP_HEADER"}), NotIndexed, Some(Obstacle::Noindex)),
        (json!({"pageFetchState": "ACCESS_FORBIDDEN"}), NotIndexed, Some(Obstacle::Refused)),
        (json!({"verdict": "FAIL", "pageFetchState": "SERVER_ERROR"}), NotIndexed, Some(Obstacle::FetchFailed)),
        (json!({"pageFetchState": "OF_A_LATER_YEAR"}), UnknownToGoogle, Some(Obstacle::NotCrawled)),
        (json!({"googleCanonical": "https://wire.example/9"}), NotIndexed, Some(Obstacle::OtherCanonical)),
        (json!({"googleCanonical": "https://www.herald.example/news/1"}), Indexed, None),
    ] {
        result.as_object_mut().unwrap().entry("verdict").or_insert("NEUTRAL".into());
        result["coverageState"] = "Submitted and indexed".into();
        let read = inspection(result.clone()).unwrap();
        assert_eq!((read.state, read.obstacle), (state, obstacle), "{result}");
    }
    let read = inspection(json!({"verdict": "PASS", "lastCrawlTime": crawled})).unwrap();
    assert_eq!(read.last_crawl, "2026-03-03T01:10:00Z".parse().ok());
    assert_eq!([json!({}), json!({"verdict": "VERDICT_UNSPECIFIED"})].map(inspection), [None, None]);
}

#[test]
fn a_property_covers_its_prefix_or_its_domain() {
    let story = Url::parse("https://news.한겨레.example/sports/1").unwrap();
    for property in ["sc-domain:한겨레.example", "sc-domain:example", "https://news.한겨레.example/sports/"] {
        assert!(covers(property, &story), "{property}");
    }
    for property in ["sc-domain:ample", "sc-domain:", "http://news.한겨레.example/", "https://한겨레.example/", ""]
    {
        assert!(!covers(property, &story), "{property}");
    }
}

#[test]
fn the_best_property_covers_the_stories_and_little_else() {
    let chosen = |properties: &[&str], story: &str| {
        let entry = |url: &&str| SiteEntry { site_url: url.to_string(), permission_level: "siteOwner".into() };
        let entries: Vec<_> = properties.iter().map(entry).collect();
        best(&entries, &url("/"), &[url(story)]).map(|entry| entry.site_url.clone())
    };
    let (domain, prefix, www) = ("sc-domain:herald.example", "https://herald.example/", "https://www.herald.example/");
    assert_eq!(chosen(&[prefix, domain, www], "/1").unwrap(), prefix);
    assert_eq!(chosen(&[prefix, domain], "https://www.herald.example/1").unwrap(), domain);
    assert_eq!(chosen(&[prefix, www], "https://www.herald.example/1").unwrap(), www);
    assert_eq!(chosen(&["sc-domain:wire.example"], "https://wire.example/1"), None);
}

#[test]
fn each_wrong_key_file_is_named() {
    let lacks = |field: &str| KeyProblem::Lacks(field.into());
    for (text, problem) in [
        ("", KeyProblem::NotJson),
        (r#"{"client_email": "a@b", "private_k"#, KeyProblem::NotJson),
        (r#"{"installed": {"client_id": "1"}}"#, KeyProblem::OtherKind),
        (r#"{"type": "authorized_user"}"#, KeyProblem::OtherKind),
        ("[]", lacks("client_email")),
        (r#"{"client_email": "a@b"}"#, lacks("private_key")),
        (r#"{"client_email": "a@b", "private_key": "MIIE"}"#, KeyProblem::DamagedKey),
    ] {
        assert_eq!(Account::parse(text).err(), Some(problem), "{text}");
    }
}

#[test]
fn a_refused_sign_in_blames_the_clock_only_when_the_clocks_differ() {
    let refusal = |ahead: Span| {
        let body = r#"{"error": "invalid_grant", "error_description": "Bad signature-of-the-jwt."}"#;
        let date = ("date".into(), "Thu, 01 Jan 1970 01:00:00 GMT".into());
        let now = Time::from_unix(3600) + ahead;
        let asker = Asker { account: "a@b", project: None, secret: "e30.e30.signature-of-the-jwt", now };
        asker.sign_in_refusal(&Response { headers: vec![date], ..response(400, body) }).error
    };
    assert_eq!(refusal(Span::minutes(-20)), EngineError::Clock { ahead: Span::minutes(-20) });
    let message = "invalid_grant: Bad …".into();
    assert_eq!(refusal(Span::seconds(30)), EngineError::SignIn { account: "a@b".into(), message });
}

#[test]
fn weeks_end_on_the_last_day_that_every_steady_surface_has() {
    let daily = |days: &mut dyn Iterator<Item = u64>| -> Daily {
        let first = NaiveDate::from_ymd_opt(2026, 3, 1).unwrap();
        days.map(|day| (first + Days::new(day - 1), Visits { clicks: day, impressions: 10 })).collect()
    };
    let clicks = |search, discover| {
        let traffic = weeks(&[(Surface::Search, search), (Surface::Discover, discover)]).unwrap();
        let of_surface = |(_, week, before): &(_, Visits, Option<Visits>)| (week.clicks, before.map(|it| it.clicks));
        (traffic.last_day.to_string()[5..10].to_owned(), traffic.surfaces.iter().map(of_surface).collect::<Vec<_>>())
    };
    let both = (77, Some(28));
    assert_eq!(clicks(daily(&mut (1..=15)), daily(&mut (1..=14))), ("03-14".into(), vec![both, both]));
    assert_eq!(clicks(daily(&mut (1..=14)), daily(&mut (13..=13))), ("03-14".into(), vec![both, (13, Some(0))]));
    assert_eq!(clicks(daily(&mut (5..=14)), Daily::new()), ("03-14".into(), vec![(77, None), (0, None)]));
    assert_eq!(weeks(&[(Surface::Search, Daily::new())]), None);
}
