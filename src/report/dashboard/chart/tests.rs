use super::*;

#[test]
fn a_line_breaks_where_nothing_is_known() {
    assert_eq!(path(&[Some(1.0), Some(2.0), None, Some(4.0)], |value| value), "M12.5 1h.1L37.5 2M87.5 4h.1");
}

#[test]
fn levels_are_round_on_a_clock() {
    assert_eq!([0.0, 0.35, 200.0, 9000.0].map(|highest| Unit::Seconds.level(highest)), [0.001, 0.1, 60.0, 3600.0]);
}
