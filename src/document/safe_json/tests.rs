#[test]
fn controls_are_escaped_and_read_back_the_same() {
    let (title, mut out) = ("정치\u{9b}2J\u{202e}\x1b\x7f뉴스", Vec::new());
    super::write(&mut out, &title).unwrap();
    assert_eq!(str::from_utf8(&out).unwrap(), r#""정치\u009b2J\u202e\u001b\u007f뉴스""#);
    assert_eq!(serde_json::from_slice::<String>(&out).unwrap(), title);
}
