//! `test-google`, and each way in which Google can refuse.

use serde_json::json;

use super::assert_says;
use super::stand_in::{ACCOUNT, Google, KEY, TOKEN, error, json_reply};
use crate::support::{Reply, Watch};

fn connected() -> (Watch, Google) {
    let mut watch = Watch::new();
    let google = Google::of(&mut watch);
    (watch, google)
}

#[track_caller]
fn assert_fails(watch: &Watch, step: &str, advice: &str) {
    let run = watch.run(&["test-google"]);
    assert_says(&run.stdout, &[&format!("[FAILED] {step}"), advice]);
    assert_says(&run.refused(), &[&format!("Failed: {step}")]);
}

#[test]
fn a_key_file_works_however_it_was_saved() {
    let (watch, google) = connected();
    let text = format!("{:#}", google.account()).replace('\n', "\r\n");
    let utf_16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in [format!("\u{feff}{text}").into_bytes(), utf_16] {
        watch.folder.write("account.json", file);
        assert_says(&watch.run(&["test-google"]).ok(), &[ACCOUNT, "Google has it indexed", "Search Console works"]);
    }
}

#[test]
fn a_wrong_key_file_is_named() {
    let (watch, google) = connected();
    let changed = |field: &str, value: String| {
        let mut account = google.account();
        account[field] = value.into();
        watch.folder.write("account.json", account.to_string());
    };
    changed("private_key", KEY.serialize_pem().replacen("MII", "", 1));
    assert_fails(&watch, "Key file", "is damaged");
    changed("token_uri", google.server.url("/token").replace("http", "ftp"));
    assert_fails(&watch, "Key file", "not an https address");
    changed("client_email", "deleted@herald.iam.example".into());
    assert_fails(&watch, "Sign-in", "make a new JSON key");
    std::fs::remove_file(watch.folder.path("account.json")).unwrap();
    assert_fails(&watch, "Key file", "cannot be read");
}

#[test]
fn a_wrong_clock_is_named() {
    let (watch, google) = connected();
    let later = httpdate::fmt_http_date(std::time::SystemTime::now() + std::time::Duration::from_secs(7230));
    google.server.set("/token", json_reply(400, json!({"error": "invalid_grant"})).header("date", &later));
    assert_fails(&watch, "Sign-in", "clock is 2 h slow");
}

#[test]
fn a_missing_property_names_the_address_to_add() {
    let (mut watch, google) = connected();
    watch.site()["property"] = json!("sc-domain:other.example");
    assert_fails(&watch, "Property of herald", "does not cover");
    watch.site()["property"] = json!("sc-domain:herald.example");
    assert_fails(&watch, "Property of herald", "no property for sc-domain:herald.example");
    google.state().properties.clear();
    assert_fails(&watch, "Property of herald", &format!("add {ACCOUNT} with Full permission"));
}

#[test]
fn each_shape_of_error_gets_its_own_advice() {
    let (watch, google) = connected();
    let reason = |list: &str, reason| json_reply(403, json!({"error": {"code": 403, list: [{"reason": reason}]}}));
    for (reply, advice) in [
        (reason("errors", "accessNotConfigured"), "searchconsole.googleapis.com?project=herald-1"),
        (reason("details", "SERVICE_DISABLED"), "is not enabled"),
        (reason("errors", "quotaExceeded"), "quota is used up"),
        (reason("errors", "rateLimitExceeded"), "quota is used up"),
        (error(429, "RESOURCE_EXHAUSTED"), "quota is used up"),
        (error(403, "PERMISSION_DENIED"), "Full permission"),
        (error(401, "UNAUTHENTICATED"), "refuses the sign-in"),
        (error(503, "UNAVAILABLE"), "503 (It failed). That is no fault of the site's"),
        (Reply::status(403).body("<h1>Blocked by policy</h1>"), "any proxy"),
        (Reply::redirect(302, &google.server.url("/elsewhere")), "answers 302"),
        (Reply::html("<h1>Sign in to the proxy</h1>"), "lacks what was asked for"),
        (json_reply(200, json!({})), "lacks what was asked for"),
    ] {
        google.fail_inspections(reply);
        assert_fails(&watch, "Inspection for herald", advice);
    }
    assert!(google.server.requests_for("/elsewhere").is_empty());
}

#[test]
fn an_expired_token_is_renewed() {
    let (watch, google) = connected();
    google.state().token_lasts = 1;
    watch.run(&["test-google"]).ok();
    assert_eq!(google.server.requests_for("/token").len(), 2);
}

#[test]
fn a_server_that_quotes_the_token_does_not_get_it_stored_or_shown() {
    let (watch, google) = connected();
    google.server.script("/webmasters/v3/sites", |seen| {
        json_reply(500, json!({"error": {"message": format!("Bad header {:?}", seen.headers["authorization"])}}))
    });
    let mut said = String::new();
    for command in [&["poll"][..], &["status"], &["status", "--json"], &["digest"], &["test-google"]] {
        let run = watch.run(command);
        said += &(run.stdout + &run.stderr);
    }
    assert_says(&said, &["Bad header"]);
    for file in glob::glob(&watch.folder.path("newsmon.db*").to_string_lossy()).unwrap() {
        said += &String::from_utf8_lossy(&std::fs::read(file.unwrap()).unwrap());
    }
    assert!(said.contains("SQLite format 3"));
    assert!(!said.contains(TOKEN) && !said.contains(KEY.serialize_pem().lines().nth(2).unwrap()));
}
