//! The manual's links lead somewhere, and it knows every kind of incident by the name that mails give it.

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

use regex::Regex;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// As GitHub makes them from the headings.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |line: &str| {
        let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        title.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).collect()
    };
    read_to_string(page).unwrap().lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let link = Regex::new(r#"(?:\]\(|src=")([^)"\#:]*)(?:\#([^)]+))?[)"]"#).unwrap();
    let pages: Vec<PathBuf> =
        ["*.md", "docs/**/*.md"].iter().flat_map(|it| glob::glob(&format!("{ROOT}/{it}")).unwrap().flatten()).collect();
    let (mut seen, mut broken) = (0, Vec::new());
    for page in &pages {
        for found in link.captures_iter(&read_to_string(page).unwrap()) {
            let target = if found[1].is_empty() { page.clone() } else { page.with_file_name(&found[1]) };
            seen += 1;
            if !target.exists() || found.get(2).is_some_and(|it| !anchors(&target).contains(&it.as_str().into())) {
                broken.push(format!("{}: {}", page.display(), &found[0]));
            }
        }
    }
    assert!(seen > 100 && broken.is_empty(), "{seen} links: {broken:#?}");
}

#[test]
fn every_kind_has_its_row_in_both_languages() {
    for (language, page) in [("en", "alerts.md"), ("ko", "alerts.ko.md")] {
        let [words, page] = [format!("locales/{language}/reports.ftl"), format!("docs/{page}")]
            .map(|path| read_to_string(Path::new(ROOT).join(path)).unwrap());
        let kinds = words.lines().filter_map(|line| line.strip_prefix("report-kind-")?.split_once(" = "));
        let mut expected: Vec<_> = kinds.map(|(kind, name)| format!("**{name}** `{kind}`")).collect();
        let mut rows: Vec<_> = page
            .lines()
            .filter(|line| line.starts_with("| **"))
            .filter_map(|row| row.split('|').nth(1))
            .map(str::trim)
            .collect();
        expected.sort();
        rows.sort();
        assert_eq!(rows, expected);
    }
}
