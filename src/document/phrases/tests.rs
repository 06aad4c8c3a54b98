use super::*;

#[test]
fn rounding_hides_neither_a_few_nor_a_shortfall() {
    let shown = [0.0, 0.0002, 0.034, 0.456, 0.9999, 1.0].map(|share| percent(Some(share)));
    assert_eq!(shown, ["0%", "<0.1%", "3.4%", "46%", "99.9%", "100%"]);
    assert_eq!(number(1_002_030), "1,002,030");
}

#[test]
fn every_kind_state_and_channel_has_a_name() {
    for language in [Language::En, Language::Ko] {
        let states = [Condition::Ok, Condition::Unknown, Condition::Warning, Condition::Critical];
        let names = (Kind::ALL.iter().map(|kind| kind_name(language, *kind)))
            .chain(states.map(|state| state_name(language, state)))
            .chain(Channel::ALL.map(|channel| channel_title(language, channel)));
        assert_eq!(names.filter(|name| name.starts_with("report-")).count(), 0);
    }
}

#[test]
fn a_long_address_keeps_the_end_that_tells_it_apart() {
    assert_eq!(source_name("/news/articleList.html?sc_section_code=S1N2", 22), "…?sc_section_code=S1N2");
    assert_eq!(source_name("Arts / Culture and more", 10), "Arts / Cu…");
}

#[test]
fn shortening_counts_columns() {
    assert_eq!(shorten("국회 본회의 통과", 8), "국회 본…");
    assert_eq!(shorten("short", 5), "short");
}
