//! Schema 12: a state for each room, and today's shape for all that earlier releases packed.

use anyhow::Result;
use rmpv::Value;
use rusqlite::params;
use serde_json::{Value as Json, json};

use crate::store::Store;
use crate::store::columns::Packed;

pub fn rewrite(store: &Store) -> Result<()> {
    split_site_summaries(store)?;
    split_source_summaries(store)?;
    store.db.execute_batch("ALTER TABLE sites DROP COLUMN summary; DROP TABLE source_summaries")?;
    rewrite_column(store, "incidents", "evidence", |evidence| {
        rename(evidence, "also_dark", "also_unreachable");
        if let Some(blocked) = field(evidence, "blocked") {
            edit_as_json(blocked, barriers_to_findings);
            rename(blocked, "articles", "stories");
        }
    })?;
    rewrite_column(store, "log_trails", "place", |trail| rename(trail, "marks", "checkpoints"))?;
    rewrite_column(store, "letters", "content", |posted| edit_as_json(posted, add_chat))?;
    write_claims(store)
}

fn split_site_summaries(store: &Store) -> Result<()> {
    for (id, mut summary) in packed(store, "SELECT id, summary FROM sites WHERE summary IS NOT NULL")? {
        let mut output = take(&mut summary, "output").unwrap_or(Value::Map(Vec::new()));
        rename(&mut output, "strays", "unclaimed");
        rename(&mut output, "articles", "stories");
        move_field(&mut summary, "last_skip", &mut output, "last_skip");
        let mut pruning = Value::Map(Vec::new());
        take(&mut summary, "certificates_sound");
        move_field(&mut summary, "next_pruning", &mut pruning, "next");
        let access = take(&mut summary, "access").unwrap_or(Value::Map(Vec::new()));
        let states = [("freshness", output), ("pruning", pruning), ("access", access), ("stories", summary)];
        for (name, state) in states {
            store.run("INSERT INTO site_states VALUES (?, ?, ?)", params![id, name, Packed(state)])?;
        }
    }
    Ok(())
}

fn split_source_summaries(store: &Store) -> Result<()> {
    for (id, mut summary) in packed(store, "SELECT source_id, summary FROM source_summaries")? {
        rename(&mut summary, "gist", "fingerprint");
        rename(&mut summary, "form", "pace");
        let freshness = take(&mut summary, "freshness").unwrap_or(Value::Map(Vec::new()));
        let mut blocks = Value::Map(Vec::new());
        move_field(&mut summary, "blocks", &mut blocks, "blocks");
        for (name, state) in [("freshness", freshness), ("blocks", blocks), ("polls", summary)] {
            store.run("INSERT INTO source_states VALUES (?, ?, ?)", params![id, name, Packed(state)])?;
        }
    }
    Ok(())
}

/// Schema 4 told a block as causes with their crawlers, and not as findings.
fn barriers_to_findings(blocked: &mut Json) {
    let Some(Json::Array(barriers)) = blocked.as_object_mut().and_then(|fields| fields.remove("barriers")) else {
        return;
    };
    let is_of_source = !blocked["url"].is_null();
    let page = blocked["url"].as_str().or(blocked["articles"][0]["url"].as_str()).unwrap_or_default().to_owned();
    let mut findings = Vec::new();
    for barrier in &barriers {
        let Some((cause, detail)) = barrier["cause"].as_object().and_then(|cause| cause.iter().next()) else {
            continue;
        };
        let (fault, proof) = match cause.as_str() {
            "disallowed" => {
                blocked["change"] = detail["change"].clone();
                ("disallowed", json!({"rule": {"group": detail["group"], "line": detail["line"]}}))
            }
            "robots-down" => {
                blocked["reads"] = detail["reads"].clone();
                ("robots-down", json!({"outage": detail["outage"]}))
            }
            "directive" => {
                let fault = detail["effect"].as_str().filter(|effect| ["noindex", "nofollow"].contains(effect));
                (fault.unwrap_or("expired"), json!({"quote": detail["written"]}))
            }
            _ => ("login-wall", json!({"login": detail})),
        };
        let file = detail["file"].as_str();
        let finding = |agent| json!({"fault": fault, "url": file.unwrap_or(&page), "agent": agent, "proof": proof});
        let found: Vec<_> = barrier["crawlers"].as_array().into_iter().flatten().map(finding).collect();
        if !is_of_source && file.is_none() {
            let examples: Vec<_> =
                blocked["articles"].as_array().into_iter().flatten().map(|story| json!([story, found])).collect();
            blocked["pages"] = json!({"symptoms": ["hidden"], "examples": examples});
        }
        findings.extend(found);
    }
    blocked["findings"] = findings.into();
}

/// Schema 4 sent a chat the mail's own words.
fn add_chat(posted: &mut Json) {
    let Some(letter) = posted.get_mut("letter") else { return };
    if letter["hooks"].is_object() && letter["hooks"]["chat"].is_null() {
        letter["hooks"]["chat"] =
            json!({"title": letter["subject"], "text": letter["text"].as_str().map(str::trim_end)});
    }
}

/// Schema 4 kept no claims, and schema 11 marked as `archived` what schema 4 had found to be old.
fn write_claims(store: &Store) -> Result<()> {
    // The bits are those of a feed, a news sitemap, a plain sitemap and a page. Only a new story's page
    // was checked, so any other has its headline from a news sitemap.
    let sql = "SELECT a.id, arrival = 2, published, first_seen, coalesce(min(after), first_seen),
               coalesce(sum(DISTINCT CASE channel WHEN 'feed' THEN 1 WHEN 'category' THEN 8 WHEN 'sitemap' THEN
                   iif(published IS NOT NULL OR (a.title IS NOT NULL AND arrival != 0), 2, 4) END), 0)
               FROM articles a LEFT JOIN sightings ON article_id = a.id LEFT JOIN sources s ON s.id = source_id
               WHERE claims IS NULL AND arrival != 1 GROUP BY a.id";
    let update = "UPDATE articles SET claims = ? WHERE id = ?";
    store.all(sql, [], |row| {
        let (id, is_old, published, first_seen, lacking, shown): (i64, bool, Option<i64>, i64, i64, u8) =
            row.try_into()?;
        let times = Vec::from_iter(published.map(|at| json!({"by": "Unknown", "at": at})));
        let mut claims = json!({"lacking": lacking, "shown": shown, "times": times});
        if is_old {
            keep_old(&mut claims, first_seen);
        }
        store.db.prepare_cached(update)?.execute(params![Packed(claims), id]).map(drop)
    })?;
    let sql = "SELECT id, first_seen, claims FROM articles
               WHERE instr(claims, CAST('archived' AS BLOB)) OR instr(claims, CAST('crowd' AS BLOB))";
    store.all(sql, [], |row| {
        let Ok((id, first_seen, Packed(mut claims))) = <(i64, i64, Packed<Value>)>::try_from(row) else {
            return Ok(());
        };
        rename(&mut claims, "crowd", "bulk");
        if take(&mut claims, "archived").is_some() {
            edit_as_json(&mut claims, |claims| keep_old(claims, first_seen));
        }
        store.db.prepare_cached(update)?.execute(params![Packed(claims), id]).map(drop)
    })?;
    Ok(())
}

/// What came in a flood is old unless it was published after sources last lacked it. That is put ten
/// years on, so that no stated time can make it new.
fn keep_old(claims: &mut Json, first_seen: i64) {
    claims["bulk"] = "Flood".into();
    claims["lacking"] = (first_seen + 3653 * 86_400).into();
}

/// The rows of an id and a packed value. One that was unreadable before is left as it is.
fn packed(store: &Store, sql: &str) -> Result<Vec<(i64, Value)>> {
    let row = |row: &rusqlite::Row| Ok(row.get(0).ok().zip(row.get(1).ok().map(|Packed(value)| value)));
    Ok(store.all(sql, [], row)?.into_iter().flatten().collect())
}

fn rewrite_column(store: &Store, table: &str, column: &str, edit: impl Fn(&mut Value)) -> Result<()> {
    for (id, mut value) in packed(store, &format!("SELECT id, {column} FROM {table}"))? {
        edit(&mut value);
        store.run(&format!("UPDATE {table} SET {column} = ? WHERE id = ?"), params![Packed(value), id])?;
    }
    Ok(())
}

/// For a value whose keys are all names.
fn edit_as_json(value: &mut Value, edit: impl FnOnce(&mut Json)) {
    if let Ok(mut json @ Json::Object(_)) = serde_json::to_value(&*value) {
        edit(&mut json);
        if let Ok(edited) = serde_json::from_value(json) {
            *value = edited;
        }
    }
}

fn field<'a>(value: &'a mut Value, name: &str) -> Option<&'a mut Value> {
    let Value::Map(fields) = value else { return None };
    fields.iter_mut().find(|(key, _)| key.as_str() == Some(name)).map(|(_, field)| field)
}

fn take(value: &mut Value, name: &str) -> Option<Value> {
    let Value::Map(fields) = value else { return None };
    let position = fields.iter().position(|(key, _)| key.as_str() == Some(name))?;
    Some(fields.remove(position).1)
}

fn move_field(from: &mut Value, old: &str, to: &mut Value, new: &str) {
    if let (Some(field), Value::Map(fields)) = (take(from, old), to) {
        fields.push((new.into(), field));
    }
}

/// At any depth.
fn rename(value: &mut Value, old: &str, new: &str) {
    let Value::Map(fields) = value else { return };
    for (key, field) in fields {
        if key.as_str() == Some(old) {
            *key = new.into();
        }
        rename(field, old, new);
    }
}
