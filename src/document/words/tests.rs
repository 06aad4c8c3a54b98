//! The catalogues agree with each other, and with the code that uses them.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};
use regex::Regex;

use super::*;

type Names = BTreeSet<String>;

/// Each message's variables: those that it prints, and all that it needs.
fn messages(catalogue: &str) -> BTreeMap<String, (Names, Names)> {
    let resource = fluent_syntax::parser::parse(catalogue).unwrap_or_else(|(_, errors)| panic!("{errors:#?}"));
    let mut messages = BTreeMap::new();
    for entry in resource.body {
        let Entry::Message(message) = entry else { continue };
        let mut variables = Default::default();
        collect(message.value.as_ref().expect("a message has text"), &mut variables);
        assert!(messages.insert(message.id.name.to_owned(), variables).is_none(), "{} is there twice", message.id.name);
    }
    messages
}

fn collect(pattern: &Pattern<&str>, variables: &mut (Names, Names)) {
    for element in &pattern.elements {
        match element {
            PatternElement::Placeable {
                expression: Expression::Inline(InlineExpression::VariableReference { id }),
            } => {
                variables.0.insert(id.name.into());
                variables.1.insert(id.name.into());
            }
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                if let InlineExpression::VariableReference { id } = selector {
                    variables.1.insert(id.name.into());
                }
                for variant in variants {
                    collect(&variant.value, variables);
                }
            }
            _ => {}
        }
    }
}

fn files(pattern: &str) -> Vec<String> {
    let pattern = format!("{}/{pattern}", glob::Pattern::escape(env!("CARGO_MANIFEST_DIR")));
    glob::glob(&pattern).unwrap().map(|path| std::fs::read_to_string(path.unwrap()).unwrap()).collect()
}

/// Each use of a message whose key is written out, with the names of the values that it is given.
fn uses() -> Vec<(String, Names)> {
    let (call, name) =
        (Regex::new(r#"\bt!?\(\s*[\w.]+,\s*["']([\w-]+)["']"#).unwrap(), Regex::new(r"(\w+) = ").unwrap());
    let mut uses = Vec::new();
    for source in [files("src/**/*.rs"), files("src/**/*.html")].concat() {
        let source: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for found in call.captures_iter(&source) {
            let mut depth = 1;
            let within = |c: &char| {
                depth += i32::from(*c == '(') - i32::from(*c == ')');
                depth > 0
            };
            let values: String = source[found.get(0).unwrap().end()..].chars().take_while(within).collect();
            uses.push((found[1].into(), name.captures_iter(&values).map(|name| name[1].into()).collect()));
        }
    }
    uses
}

#[test]
fn every_file_in_locales_is_built_in() {
    for (folder, catalogue) in [("en", ENGLISH), ("ko", KOREAN)] {
        assert_eq!(messages(&files(&format!("locales/{folder}/*.ftl")).join("\n")), messages(catalogue));
    }
}

#[test]
fn no_catalogue_lacks_a_key_or_a_variable() {
    let (english, korean) = (messages(ENGLISH), messages(KOREAN));
    let keys: BTreeSet<_> = english.keys().chain(korean.keys()).collect();
    let covers = |a: &(Names, Names), b: &(Names, Names)| a.0.is_subset(&b.1);
    let agrees =
        |key: &&String| english.get(*key).zip(korean.get(*key)).is_some_and(|(a, b)| covers(a, b) && covers(b, a));
    assert_eq!(keys.into_iter().filter(|key| !agrees(key)).collect::<Vec<_>>(), Vec::<&String>::new());
}

#[test]
fn every_key_in_the_code_exists_and_gets_its_values() {
    let (uses, catalogues) = (uses(), [messages(ENGLISH), messages(KOREAN)]);
    assert!(uses.len() > 100, "the search for keys has stopped working");
    let sound = |(key, given): &&(String, Names)| {
        catalogues.iter().all(|messages| messages.get(key).is_some_and(|(_, needed)| needed.is_subset(given)))
    };
    assert_eq!(uses.iter().filter(|one| !sound(one)).collect::<Vec<_>>(), Vec::<&(String, Names)>::new());
}

#[test]
fn times_read_naturally_in_both_languages() {
    let at: Time = "2026-03-03T01:20:00Z".parse().unwrap();
    let seoul = |days_later| Zone::at(chrono_tz::Asia::Seoul, at + Span::days(days_later));
    assert_eq!(moment(Language::En, at, seoul(0)), "Tue 3 Mar 10:20");
    assert_eq!(moment(Language::En, at, seoul(310)), "Tue 3 Mar 2026 10:20");
    assert_eq!(moment(Language::Ko, at, seoul(310)), "2026년 3월 3일(화) 10:20");
    assert_eq!(moment(Language::Ko, at, seoul(0)), "3월 3일(화) 10:20");
    let lengths = [Span::millis(250), Span::seconds(90), Span::minutes(80), Span::hours(76)];
    assert_eq!(lengths.map(|length| span(Language::En, length)), ["250 ms", "1 min 30 s", "1 h 20 min", "3 d 4 h"]);
    assert_eq!(span(Language::Ko, Span::minutes(80)), "1시간 20분");
}
