use super::*;

#[test]
fn the_warning_of_a_certificate_scales_to_its_lifetime() {
    let ends = Time::from_unix(1_800_000_000);
    let of = |days: Option<i64>| {
        notice(&Certificate { host: String::new(), starts: days.map(|days| ends - Span::days(days)), ends })
    };
    assert_eq!([Some(6), Some(48), Some(90), Some(398), None].map(of), [1, 8, 14, 14, 14].map(Span::days));
}
