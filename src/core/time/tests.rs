use super::*;

#[test]
fn spans_are_read_as_people_write_them() {
    for (text, millis) in
        [("400ms", 400), ("5 min", 300_000), ("1h 30m", 5_400_000), ("1.5 Hours", 5_400_000), ("10분", 600_000)]
    {
        assert_eq!(text.parse(), Ok(Span::millis(millis)), "{text}");
    }
    for text in ["", "5", "m", "-5m", "5 months", "1h30", "999999999999d"] {
        assert!(text.parse::<Span>().is_err(), "{text}");
    }
}

#[test]
fn json_has_rfc_3339_times_and_seconds() {
    let at: Time = "2026-03-03T10:00:00+09:00".parse().unwrap();
    let json = serde_json::to_string(&(at, Span::minutes(3), Span::millis(400))).unwrap();
    assert_eq!(json, r#"["2026-03-03T01:00:00Z",180,0.4]"#);
}
