use super::*;

fn seen(peer: &str, forwarded: &str) -> (String, bool, bool) {
    let entry =
        LogEntry { peer: peer.as_bytes().into(), forwarded: forwarded.as_bytes().into(), ..LogEntry::default() };
    let client = client(&entry, &["10.0.0.0/8".parse().unwrap(), "198.51.100.0/24".parse().unwrap()]);
    (client.address.unwrap().to_string(), client.hidden, client.hearsay)
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    assert_eq!(seen("10.0.0.1", "192.0.2.1, 198.51.100.9"), ("192.0.2.1".into(), false, false));
    assert_eq!(seen("10.0.0.1", "192.0.2.1, 203.0.113.5"), ("203.0.113.5".into(), false, false));
    assert_eq!(seen("203.0.113.5", "192.0.2.1"), ("203.0.113.5".into(), false, true));
    assert_eq!(seen("192.0.2.1", "192.0.2.1"), ("192.0.2.1".into(), false, false));
}

#[test]
fn a_proxy_that_forwards_nothing_hides_the_visitor() {
    assert_eq!(seen("198.51.100.9", ""), ("198.51.100.9".into(), true, false));
    assert_eq!(seen("::ffff:172.16.0.1", ""), ("172.16.0.1".into(), true, false));
    assert!(seen("10.0.0.1", "192.0.2.1, unknown").1);
}

#[test]
fn lists_are_json_or_lines_and_never_half_read() {
    let json =
        br#"{"creationTime": "x", "prefixes": [{"ipv4Prefix": "192.0.2.0/27"}, {"ipv6Prefix": "2001:db8::/64"}]}"#;
    assert_eq!(ranges(json).unwrap().len(), 2);
    assert_eq!(ranges(b"# ours\r\n192.0.2.7\r\n").unwrap(), ["192.0.2.7/32".parse().unwrap()]);
    for body in ["", r#"{"prefixes": []}"#, "<html>Sign in</html>", "192.0.2.0/24\n192.0.2"] {
        assert!(ranges(body.as_bytes()).is_err(), "{body}");
    }
}
