//! Blocks as HTML. The templates escape every value.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Serde, Value};
use minijinja::{Environment, UndefinedBehavior};
use serde::Serialize;

use super::blocks::Block;
use super::json::object;
use super::words::t;
use crate::core::Language;
use crate::core::plain::clean;

const TEMPLATES: [(&str, &str); 3] = [
    ("mail.html", include_str!("templates/mail.html")),
    ("page.html", include_str!("templates/page.html")),
    ("parts.html", include_str!("templates/parts.html")),
];

static ENVIRONMENT: LazyLock<Environment> = LazyLock::new(|| {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build();
    environment.set_syntax(syntax.expect("the delimiters are the default ones"));
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => Ok(out.write_str(&escape(text))?),
        _ => minijinja::escape_formatter(out, state, value),
    });
    environment.add_filter("prose", prose);
    environment.add_function("t", |Serde(language): Serde<Language>, key: &str| t!(language, key));
    for (name, source) in TEMPLATES {
        environment.add_template(name, source).expect("the built-in templates are sound");
    }
    environment
});

/// For text and quoted attributes. Slashes stay, which keeps URLs short.
fn escape(text: &str) -> String {
    let text = clean(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;")
}

/// Messages put commands and settings between backticks.
fn prose(text: &str) -> Value {
    let text = escape(text);
    let paired = text.matches('`').count().is_multiple_of(2);
    let part = |(index, part): (usize, &str)| if index % 2 == 1 { format!("<code>{part}</code>") } else { part.into() };
    Value::from_safe_string(if paired { text.split('`').enumerate().map(part).collect() } else { text })
}

pub fn render(template: &str, values: &impl Serialize) -> String {
    let rendered = ENVIRONMENT.get_template(template).and_then(|template| template.render(Value::from(Serde(values))));
    debug_assert!(rendered.is_ok(), "{rendered:?}");
    // A fault in a template must not cost a notice, whose text part is still whole.
    rendered.unwrap_or_else(|error| escape(&error.to_string()))
}

/// Tables and inline styles alone, since mail programs drop most else.
pub fn mail(language: Language, title: &str, dateline: &str, blocks: &[Block]) -> String {
    render("mail.html", &object! { language, title, dateline, blocks })
}
