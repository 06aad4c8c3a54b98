use super::*;

fn policy(read: Option<&str>, edit: Option<&str>) -> AccessPolicy {
    let public_origin = Some("https://monitor.example".into());
    AccessPolicy {
        read_token: read.map(String::from),
        edit_token: edit.map(String::from),
        is_loopback: true,
        public_origin,
    }
}

fn admits(policy: &AccessPolicy, name: HeaderName, value: &'static str) -> bool {
    policy.admit(&Method::GET, "/", &HeaderMap::from_iter([(name, HeaderValue::from_static(value))])).is_ok()
}

#[test]
fn without_a_token_only_this_machines_names_pass() {
    for host in ["localhost", "LOCALHOST:8490", "127.0.0.1:8490", "[::1]:8490"] {
        assert!(admits(&policy(None, None), header::HOST, host), "{host}");
    }
    for host in ["", "rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example:8490"] {
        assert!(!admits(&policy(None, None), header::HOST, host), "{host}");
    }
}

#[test]
fn the_token_is_a_bearer_or_a_password_and_must_be_whole() {
    let policy = policy(Some("s:cret"), None);
    // "me:s:cret", then "s:cret" with no user name.
    for (value, right) in [
        ("Bearer s:cret", true),
        ("basic bWU6czpjcmV0", true),
        ("Basic czpjcmV0", false),
        ("Bearer s:cre", false),
        ("Bearer ", false),
        ("Digest s:cret", false),
    ] {
        assert_eq!(admits(&policy, header::AUTHORIZATION, value), right, "{value}");
    }
}

#[test]
fn only_the_edit_token_changes_anything_and_never_from_another_site() {
    let post = |policy: &AccessPolicy, headers: &[(&'static str, &'static str)]| {
        let all = [&[("host", "localhost:8490")], headers].concat();
        let headers =
            all.into_iter().map(|(name, value)| (HeaderName::from_static(name), HeaderValue::from_static(value)));
        policy.admit(&Method::POST, "/healthz", &headers.collect()).err()
    };
    let (both, token) = (policy(Some("read"), Some("edit")), ("authorization", "Bearer edit"));
    assert_eq!(post(&policy(None, None), &[token]), Some(Denial::ReadOnly));
    assert_eq!(post(&policy(None, Some("edit")), &[]), Some(Denial::NoEditToken));
    assert_eq!(post(&both, &[("authorization", "Bearer read")]), Some(Denial::NoEditToken));
    for origin in ["http://localhost:8490", "https://monitor.example"] {
        assert_eq!(post(&both, &[token, ("origin", origin)]), None);
    }
    for from in [("origin", "null"), ("origin", "http://localhost:8491"), ("sec-fetch-site", "same-site")] {
        assert_eq!(post(&both, &[token, from]), Some(Denial::CrossSite), "{from:?}");
    }
    assert!(admits(&both, header::AUTHORIZATION, "Bearer edit"));
    assert!(!admits(&AccessPolicy { is_loopback: false, ..policy(None, Some("edit")) }, header::HOST, "localhost"));
}
