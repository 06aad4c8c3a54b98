//! The API, and what the dashboard refuses.

use serde_json::{Value, json};

use super::{NOTE, failing};
use crate::reports::web::Dashboard;
use crate::support::{FEED, Paper};

const EDITOR: &str = "Host: localhost\r\nAuthorization: Bearer made-up";

#[test]
fn without_an_edit_token_there_is_no_button_and_nothing_changes() {
    let mut watch = failing();
    let dashboard = Dashboard::of(&mut watch);
    assert!(["/incident?id=1", "/incidents"].iter().all(|path| !dashboard.get(path).body.contains("method=\"post\"")));
    assert_eq!(dashboard.post("/api/incidents/1/ack", EDITOR, "{}").status, 403);
    assert_eq!(dashboard.post("/incident", EDITOR, "id=1&on=1&do=ack").status, 403);
    assert_eq!(watch.listed()[0]["acknowledged"], Value::Null);
}

#[test]
fn a_program_answers_an_incident_and_hears_why_not() {
    let mut watch = failing();
    watch.config["web"] = json!({"edit_token_env": "HERALD_TOKEN"});
    let dashboard = Dashboard::of(&mut watch);
    let call = |route: &str, body: &str| dashboard.post(&format!("/api/incidents/{route}"), EDITOR, body);
    let (note, long) =
        (json!({"by": "pager", "note": NOTE}).to_string(), json!({"note": "x".repeat(2001)}).to_string());
    for (route, body, status) in [
        ("1/note", "{}", 400),
        ("1/note", "{\"text\": \"x\"}", 400),
        ("1/note", &long, 413),
        ("7/ack", "", 404),
        ("1/mute", "", 404),
        ("1/note", &note, 200),
        ("1/ack", "", 200),
    ] {
        assert_eq!(call(route, body).status, status, "{route}");
    }
    let page = dashboard.get("/incident?id=1").body;
    assert!(page.contains("(pager): =1+1 &lt;b&gt;") && !page.contains("<b>업체"));
    let polls = watch.paper.requests_for(FEED).len();
    assert_eq!((call("1/recheck", "").status, watch.paper.requests_for(FEED).len()), (200, polls + 1));
    let accepted: Value = serde_json::from_str(&call("1/accept", "").body).unwrap();
    assert!(accepted["incident"]["ending"] == "accepted" && accepted["covers"].as_str().unwrap().contains("(500)"));
    assert_eq!(call("1/accept", "").status, 409);
    assert!(dashboard.get("/incidents.csv?state=past&kind=server-error").body.contains(",accepted,"));
    assert!(dashboard.get("/incidents?state=open").body.contains("No such incident"));
}

#[test]
fn only_a_watched_sites_address_is_fetched() {
    let (mut watch, other) = (failing(), Paper::new());
    watch.config["web"] = json!({"edit_token_env": "HERALD_TOKEN"});
    let dashboard = Dashboard::of(&mut watch);
    for address in [other.url("/news/481001"), "file:///etc/hostname".into(), "words".into()] {
        assert_eq!(dashboard.post("/article", EDITOR, &format!("q={address}")).status, 400, "{address}");
    }
    assert!(other.requests().is_empty());
    let unknown = watch.paper.url("/news/1");
    assert!(
        dashboard.search(&unknown).contains("method=\"post\"")
            && !dashboard.search(&unknown).contains("newsmon explain")
    );
    assert!(dashboard.post("/article", EDITOR, &format!("q={unknown}")).body.contains("404"));
}
