use chrono_tz::Asia::Seoul;
use proptest::prelude::*;

use super::*;
use crate::core::Redirect;
use crate::read::access::{Effect, Login, PageAccess};
use crate::read::html::content::declares_paywall;
use crate::read::testing::{response, url};

const FORM: &str = r#"<form><input name="id"><input type="password" name="pw"></form>"#;

fn page_access(response: &Response, zone: Tz) -> PageAccess {
    Parsed::of(Document::of(response, zone)).access(response)
}

fn read(html: &str) -> PageAccess {
    page_access(&response(200, html), Seoul)
}

fn effects(access: &PageAccess) -> Vec<(Option<&str>, Effect)> {
    access.directives.iter().map(|directive| (directive.name.as_deref(), directive.effect)).collect()
}

fn with_header(value: &str) -> PageAccess {
    let mut answer = response(200, "<p>Story</p>");
    answer.headers.push(("x-robots-tag".into(), value.into()));
    page_access(&answer, Seoul)
}

#[test]
fn meta_tags_in_any_case_and_anywhere() {
    let access = read("<META CONTENT='NONE' NAME=Robots><body><meta name=\"googlebot\" content=\"index, noarchive\"/>");
    assert_eq!(
        effects(&access),
        [(None, Effect::Noindex), (None, Effect::Nofollow), (Some("googlebot"), Effect::Display)]
    );
    assert_eq!(access.directives[0].written, "<META CONTENT='NONE' NAME=Robots>");
    assert_eq!(
        effects(&read(r#"<meta name="robots" content="max-image-preview: none">"#)),
        [(None, Effect::NoPreview)]
    );
    assert_eq!(read(r#"<meta name="robots" content="index, follow, max-snippet:-1">"#), read(""));
}

#[test]
fn markup_that_is_only_quoted_does_not_count() {
    let tag = "<meta name=robots content=noindex>";
    for html in
        ["<!-- TAG -->", "<script>s = 'TAG'</script>", "<textarea>TAG</textarea>", "<iframe srcdoc=\"TAG\"></iframe>"]
    {
        assert_eq!(effects(&read(&html.replace("TAG", tag))), [], "{html}");
        assert_eq!(effects(&read(&(html.replace("TAG", "") + tag))).len(), 1, "{html}");
    }
    assert_eq!(effects(&read(&format!("<?xml version=\"1.0\"?><rss><![CDATA[{tag}]]></rss>"))), []);
}

#[test]
fn tags_that_cannot_work_are_noted_and_not_obeyed() {
    for tag in [
        "<meta name=“robots” content=“noindex”>",
        "<meta name=\"robots\" content=“noindex”>",
        "<meta name=\"robot\" content=\"noindex\">",
        "<meta name=\"robots\" content=\"no-index\">",
        "<meta name=\"googlebot-image\" content=\"noindex\">",
        "<meta name=\"robots\" content=\"unavailable_after: soon\">",
    ] {
        let access = read(tag);
        assert_eq!((effects(&access), &access.dead_tags), (vec![], &vec![tag.to_owned()]));
    }
}

#[test]
fn a_header_may_name_crawlers() {
    assert_eq!(
        effects(&with_header("noarchive, googlebot: noindex, nofollow, bingbot: max-snippet:0")),
        [
            (None, Effect::Display),
            (Some("googlebot"), Effect::Noindex),
            (Some("googlebot"), Effect::Nofollow),
            (Some("bingbot"), Effect::NoSnippet)
        ]
    );
    assert_eq!(effects(&with_header("max-snippet: 20, noindex")), [(None, Effect::Noindex)]);
}

#[test]
fn dates_in_the_usual_forms() {
    let end = Effect::UnavailableAfter("2026-03-03T15:00:00Z".parse().unwrap());
    for date in [
        "Tue, 03 Mar 2026 15:00:00 GMT",
        "Tuesday, 03-Mar-26 15:00:00 UTC",
        "3 Mar 2026 07:00:00 PST",
        "2026-03-04T00:00:00+09:00",
        "2026-03-04 00:00:00",
    ] {
        let access = with_header(&format!("unavailable_after: {date}, nofollow"));
        assert_eq!(effects(&access), [(None, end), (None, Effect::Nofollow)], "{date}");
    }
}

#[test]
fn a_redirect_is_a_wall_only_when_it_leads_to_a_login() {
    let redirected = |to: &str| {
        let mut answer = response(200, "<meta name=robots content=noindex>");
        answer.url = url(to);
        answer.redirects.push(Redirect { status: 302, to: url(to) });
        page_access(&answer, Seoul)
    };
    let walled = redirected("/member/login.html?token=secret");
    assert_eq!((walled.login, walled.directives), (Some(Login::Redirect(url("/member/login.html"))), vec![]));
    assert!(redirected("https://accounts.herald.example/").login.is_some());
    assert_eq!(redirected("/news/login-failures-hit-bank").login, None);
    assert_eq!(page_access(&response(401, ""), Seoul).login, Some(Login::Demanded));
    assert_eq!(page_access(&response(403, ""), Seoul).login, None);
    assert!(read("<script>alert('회원 전용'); location.href='/member/login.php'</script>").login.is_some());
    assert_eq!(read("<div id=app></div><script>if (x) location.href='/login'</script>").login, None);
}

#[test]
fn a_form_is_a_wall_only_in_place_of_the_content() {
    assert_eq!(read(&format!("<nav>Menu</nav><h1>Title</h1><p>Members only.</p>{FORM}")).login, Some(Login::Form));
    let story = "<p>The council met on Tuesday and put off its vote.</p>".repeat(20);
    for html in [
        format!("{FORM}{story}"),
        format!("<header>{FORM}</header><p>One line.</p>"),
        format!("<div class='login-modal'><div></div>{FORM}</div><p>One line.</p>"),
        "<p>One line.</p><form><input type=password><textarea></textarea></form>".into(),
        format!(r#"<script type="application/ld+json">{{"isAccessibleForFree": "False"}}</script>{FORM}"#),
    ] {
        assert_eq!(read(&html).login, None, "{html}");
    }
    assert!(!declares_paywall(r#"{"isAccessibleForFree": true, "x": false}"#));
    assert!(declares_paywall(r#"<meta itemprop="isAccessibleForFree" content="false">"#));
}

#[test]
fn structured_data_is_not_a_script() {
    assert!(read("<script src=app.js></script>").scripted);
    assert!(!read(r#"<script type="application/ld+json">{}</script>"#).scripted);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(5),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn broken_markup_with_no_rule_in_it_hides_nothing(
        html in "(<|>|/|=|\"|'| |<!--|-->|<meta|<script|<input type=password|<div|</div|name=robots|content|한){0,30}"
    ) {
        prop_assert_eq!(read(&html).directives, vec![]);
    }
}
