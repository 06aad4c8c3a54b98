//! Each room of `src/` uses only those that `docs/dev/architecture.md` lists above it.

use std::collections::BTreeMap;
use std::path::Path;

use regex::Regex;

/// In the table's order.
fn documented() -> Vec<String> {
    let page = include_str!("../../docs/dev/architecture.md");
    let table = page.split("\n## ").find(|section| section.starts_with("Rooms")).unwrap();
    let first_cells = table.lines().filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    first_cells.flat_map(|cell| cell.split(", ")).map(|name| name.trim_matches(['`', ' ']).into()).collect()
}

/// Each room's code. Tests may reach further, to build what they need.
fn rooms() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut rooms = BTreeMap::<String, String>::new();
    for path in glob::glob(&format!("{}/**/*.rs", glob::Pattern::escape(root.to_str().unwrap()))).unwrap().flatten() {
        let module = path.strip_prefix(&root).unwrap().with_extension("");
        let room = module.iter().next().unwrap().display().to_string();
        if module.iter().all(|part| part != "tests") && !["lib", "main"].contains(&room.as_str()) {
            rooms.entry(room).or_default().push_str(&std::fs::read_to_string(&path).unwrap());
        }
    }
    rooms
}

fn captured<'a>(pattern: &str, text: &'a str) -> Vec<&'a str> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found.get(1).unwrap().as_str()).collect()
}

#[test]
fn the_table_lists_every_room() {
    let mut listed = documented();
    listed.sort();
    assert_eq!(listed, rooms().into_keys().collect::<Vec<_>>());
}

#[test]
fn a_room_uses_only_those_above_it() {
    let (order, rooms) = (documented(), rooms());
    for (position, room) in order.iter().enumerate() {
        let mut imported = captured(r"\bcrate::(\w+)", &rooms[room]);
        for list in captured(r"\bcrate::\{([^;]+)", &rooms[room]) {
            imported.extend(captured(r"(?:^|,)\s*(\w+)", list));
        }
        // A room's queries are methods of `Store`, which need no import.
        let queries = captured(r"\bstore\s*\.(\w+)(?:::<\w+>)?\(", &rooms[room]);
        for lower in &order[position + 1..] {
            assert!(!imported.contains(&lower.as_str()), "{room} imports {lower}");
            for block in captured(r"(?ms)^impl Store \{(.*?)^\}", &rooms[lower]) {
                for query in captured(r"pub fn (\w+)", block) {
                    assert!(!queries.contains(&query), "{room} calls {query} of {lower}");
                }
            }
        }
    }
}
