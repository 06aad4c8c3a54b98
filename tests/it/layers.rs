//! The imports between the folders of `src/` are those that `docs/architecture.md` lists.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use regex::Regex;

type Uses = BTreeMap<String, BTreeSet<String>>;

/// Every folder may use these.
const COMMON: [&str; 5] = ["model", "text", "gzip", "files", "sending"];

/// In the table's order.
fn documented() -> Vec<(String, BTreeSet<String>)> {
    let page = include_str!("../../docs/architecture.md");
    let table = page.split("\n## ").find(|section| section.starts_with("Folders")).unwrap();
    let row = Regex::new(r"(?m)^\| `(\w+)` \|[^|]+\|([^|]*)\|$").unwrap();
    let names = |cell: &str| cell.split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect();
    row.captures_iter(table).map(|row| (row[1].into(), names(&row[2]))).collect()
}

/// Tests may reach further, to build what they need.
fn imported() -> Uses {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let import = Regex::new(r"\bcrate::(?:(\w+)|\{([^;]+))").unwrap();
    let first_name = Regex::new(r"(?:^|,)\s*(\w+)").unwrap();
    let mut uses = Uses::new();
    for path in glob::glob(&format!("{}/**/*.rs", glob::Pattern::escape(root.to_str().unwrap()))).unwrap().flatten() {
        let parts: Vec<_> = path
            .strip_prefix(&root)
            .unwrap()
            .with_extension("")
            .iter()
            .map(|part| part.display().to_string())
            .collect();
        if parts.iter().any(|part| part == "tests") || ["lib", "main"].contains(&parts[0].as_str()) {
            continue;
        }
        let used = uses.entry(parts[0].clone()).or_default();
        for found in import.captures_iter(&std::fs::read_to_string(&path).unwrap()) {
            let list = found.get(1).or(found.get(2)).unwrap().as_str();
            used.extend(first_name.captures_iter(list).map(|name| name[1].to_owned()));
        }
        used.remove(&parts[0]);
    }
    uses
}

#[test]
fn each_folder_imports_what_the_table_says() {
    let mut imported = imported();
    for (_, used) in imported.iter_mut().filter(|(folder, _)| !COMMON.contains(&folder.as_str())) {
        used.retain(|name| !COMMON.contains(&name.as_str()));
    }
    assert_eq!(imported, documented().into_iter().collect::<Uses>());
}

#[test]
fn a_folder_uses_only_those_above_it() {
    let mut above = BTreeSet::new();
    for (folder, used) in documented() {
        assert!(used.is_subset(&above), "{folder} uses {:?}", used.difference(&above));
        above.insert(folder);
    }
}
