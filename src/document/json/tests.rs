#[test]
fn controls_are_escaped_and_read_back_the_same() {
    let (title, mut out) = ("정치\u{9b}2J\u{202e}\x1b\x7f뉴스", Vec::new());
    super::write(&mut out, &title).unwrap();
    assert_eq!(str::from_utf8(&out).unwrap(), r#""정치\u009b2J\u202e\u001b\u007f뉴스""#);
    assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), title);
}

#[test]
fn an_object_keeps_its_order_and_takes_in_flattened_fields() {
    let (z, absent) = (1, None::<()>);
    let object = super::object! { z, #[serde(flatten)] inner: super::object! { m: 2 }, #[serde(flatten)] absent, a: 3 };
    assert_eq!(serde_json::to_string(&object).unwrap(), r#"{"z":1,"m":2,"a":3}"#);
}
