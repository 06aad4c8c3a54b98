use super::*;

#[test]
fn only_a_real_change_gets_an_arrow() {
    let note = |now, before| {
        let cell = Comparison::new(Some(Span::seconds(now)), Some(Span::seconds(before))).delay(Language::En);
        (cell.note.unwrap(), cell.note_tone)
    };
    assert_eq!(note(100, 60), ("was 1 min".into(), Tone::Dim));
    assert_eq!(note(3300, 3000), ("was 50 min".into(), Tone::Dim));
    assert_eq!(note(600, 120), ("▲ was 2 min".into(), Tone::Bad));
    assert_eq!(Comparison::new(Some(0.99), Some(0.9)).coverage(Language::En).note_tone, Tone::Good);
}
