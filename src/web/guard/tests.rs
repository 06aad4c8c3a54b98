use super::*;

fn admits(policy: &AccessPolicy, name: HeaderName, value: &'static str) -> bool {
    policy.admits("/", &HeaderMap::from_iter([(name, HeaderValue::from_static(value))]))
}

#[test]
fn without_a_token_only_this_machines_names_pass() {
    for host in ["localhost", "LOCALHOST:8490", "127.0.0.1:8490", "[::1]:8490"] {
        assert!(admits(&AccessPolicy::Loopback, header::HOST, host), "{host}");
    }
    for host in ["", "rebound.example", "localhost.rebound.example", "127.0.0.1.rebound.example:8490"] {
        assert!(!admits(&AccessPolicy::Loopback, header::HOST, host), "{host}");
    }
}

#[test]
fn the_token_is_a_bearer_or_a_password_and_must_be_whole() {
    let policy = AccessPolicy::Token("s:cret".into());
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
