//! Adding a site to a config's text, which keeps its comments and its layout.

use std::path::Path;

use super::settings::Config;

/// A config in brackets has its list of sites among its last few.
const BRACKETS_TRIED: usize = 50;

/// `text` with one more entry at the end of `sites`. `entry` is a map in block style, not indented.
/// Absent if no place was found at which the result has that site and all the others.
pub fn with_site(text: &str, entry: &str, path: &Path) -> Option<String> {
    let names = |text: &str| {
        Config::parse(text, path).ok().map(|it| Vec::from_iter(it.sites.into_iter().map(|site| site.name)))
    };
    let before = names(text)?;
    let is_right =
        |edited: &String| names(edited).is_some_and(|after| after.split_last().is_some_and(|(_, old)| *old == before));
    in_block(text, entry).into_iter().chain(in_brackets(text, entry)).find(is_right)
}

fn in_block(text: &str, entry: &str) -> Option<String> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_content = |line: &str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let lines: Vec<_> = text.lines().collect();
    let is_key = |line: &&str| line.trim_start().trim_start_matches(['"', '\'']).starts_with("sites");
    let (key, _) = lines.iter().enumerate().filter(|(_, line)| is_key(line)).min_by_key(|(_, line)| indent(line))?;
    let first = lines[key + 1..].iter().find(|line| is_content(line))?;
    let depth = indent(first);
    let is_inside = |line: &str| indent(line) > depth || (indent(line) == depth && line.trim_start().starts_with("- "));
    let after =
        (key + 1..lines.len()).find(|at| is_content(lines[*at]) && !is_inside(lines[*at])).unwrap_or(lines.len());
    // Comments that are indented like the last site are its own; the others belong to what follows.
    let last = (key + 1..after).rfind(|at| !lines[*at].trim().is_empty() && is_inside(lines[*at]))?;
    let item = entry
        .lines()
        .enumerate()
        .map(|(at, line)| format!("{}{} {line}", &first[..depth], if at == 0 { '-' } else { ' ' }));
    let (head, tail) = lines.split_at(last + 1);
    let own = |part: &[&str]| Vec::from_iter(part.iter().map(ToString::to_string));
    Some([own(head), item.collect(), own(tail)].concat().join(newline) + newline)
}

fn in_brackets<'a>(text: &'a str, entry: &str) -> impl Iterator<Item = String> + use<'a> {
    let entry = serde_yaml::from_str::<serde_json::Value>(entry).unwrap_or_default();
    text.rmatch_indices(']').take(BRACKETS_TRIED).map(move |(at, _)| {
        let head = text[..at].trim_end();
        format!("{}, {entry}{}", head.trim_end_matches(','), &text[head.len()..])
    })
}
