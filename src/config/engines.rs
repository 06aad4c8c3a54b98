//! The `search_console` section, and a site's `property` and `indexnow`.

use std::path::Path;

use url::Host;

use super::settings::{IndexNow, SearchConsole};
use super::table::{Field, Parsed, Result, Table};
use super::{sections, values};

const SEARCH_CONSOLE_API: &str = "https://searchconsole.googleapis.com/";
/// Google's own limit for a property.
const MOST_INSPECTIONS: u16 = 2000;
/// Leaves a quarter of Google's limit to other tools.
const USUAL_INSPECTIONS: u16 = 1500;
/// The engines that take part pass submissions on to each other.
const INDEXNOW_API: &str = "https://api.indexnow.org/indexnow";

pub fn search_console(field: Field, folder: &Path) -> Result<Option<SearchConsole>> {
    let table = field.table(&sections::SEARCH_CONSOLE)?;
    if table.is_empty() {
        return Ok(None);
    }
    let key_file = table.read_path("key_file", |text| match text.contains("private_key") {
        true => Err("save the key in a file of its own, and write that file's path here".into()),
        false => values::path(text, folder),
    })?;
    let inspections = table.read("inspections_per_day", |text| values::whole(text, 1, MOST_INSPECTIONS))?;
    Ok(Some(SearchConsole {
        key_file: key_file.ok_or_else(|| field.mistake("add `key_file`, the path of a service account's JSON key"))?,
        api_url: table.read("api_url", values::base_url)?.unwrap_or_else(|| built_in(SEARCH_CONSOLE_API)),
        inspections_per_day: inspections.unwrap_or(USUAL_INSPECTIONS).into(),
    }))
}

/// As Search Console's API spells it.
pub fn property(text: &str) -> Parsed<String> {
    let read = match text.split_once(':') {
        Some((start, domain)) if start.eq_ignore_ascii_case("sc-domain") => {
            Host::parse(domain.trim().trim_end_matches('/')).ok().map(|domain| format!("sc-domain:{domain}"))
        }
        _ if text.contains("://") => values::base_url(text).ok().map(String::from),
        _ => None,
    };
    read.ok_or_else(|| {
        "write sc-domain:herald.example for a Domain property, or https://herald.example/ for a URL-prefix one".into()
    })
}

/// A table, or the key alone.
pub fn indexnow(field: Field) -> Result<Option<IndexNow>> {
    let table = if field.is_text() { Table::default() } else { field.table(&sections::INDEXNOW)? };
    let key = match table.get("key") {
        _ if field.is_text() => field.read(|text| values::unless_off(text, indexnow_key))?,
        Some(key) => Some(key.read(indexnow_key)?),
        None if table.is_empty() => None,
        None => return Err(field.mistake("add the site's `key`")),
    };
    let url = table.read("url", values::url)?.unwrap_or_else(|| built_in(INDEXNOW_API));
    Ok(key.map(|key| IndexNow { key, url }))
}

fn indexnow_key(text: &str) -> Parsed<String> {
    let fits = (8..=128).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    match fits {
        true => Ok(text.into()),
        false => Err("an IndexNow key is 8 to 128 letters, digits and hyphens; leave out the file's .txt".into()),
    }
}

fn built_in(url: &str) -> url::Url {
    url.parse().expect("the built-in addresses are well-formed")
}
