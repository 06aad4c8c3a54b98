use super::*;
use crate::document::{self, Screen};

#[test]
fn every_cause_has_words_in_both_languages_and_a_row_in_the_manual() {
    let manual = include_str!("../../../../docs/reference/findings.md");
    let rows: Vec<_> = manual.lines().filter(|line| line.starts_with("| `") && line.contains("` | `")).collect();
    for fault in Fault::ALL {
        assert_ne!(title(*fault, Language::En), title(*fault, Language::Ko));
        assert_ne!(fix(*fault, Language::En), fix(*fault, Language::Ko));
        let severity = format!("{:?}", fault.severity()).to_lowercase();
        let start = format!("| `{}` | `{}` | {severity} | ", fault.code(), fault.name());
        assert!(rows.iter().any(|row| row.starts_with(&start)), "the reference lacks {start}");
    }
    assert_eq!(rows.len(), Fault::ALL.len());
    assert!(Fault::ALL.is_sorted_by_key(|fault| fault.severity()));
}

#[test]
fn many_addresses_with_one_cause_are_one_group() {
    let hidden = |number| Fault::Noindex.at(format!("https://h.example/%ED%95%9C/{number}"), Proof::quote("<tag>\x1b"));
    let audit = Audit { sources: 1, findings: (1..=9).map(hidden).collect(), ..Audit::default() };
    let text = document::text(&site_blocks("herald", &audit, Language::En), Screen::PLAIN);
    assert_eq!(["https://h.example/한/", "<tag>", "Fix:", "\x1b"].map(|part| text.matches(part).count()), [3, 1, 1, 0]);
    assert!(text.contains("noindex · 9 addresses") && text.contains("and 6 more"), "{text}");
}
