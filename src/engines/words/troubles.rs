//! What keeps Search Console or IndexNow from being used, and what to do about it.

use crate::core::{Language, Span};
use crate::document::phrases::some_names;
use crate::document::words::{span, t};
use crate::engines::trouble::{EngineError, KeyProblem};

pub fn error_words(error: &EngineError, language: Language) -> String {
    match error {
        EngineError::KeyFile { path, problem } => key_words(path, problem, language),
        EngineError::Clock { ahead } if *ahead > Span::ZERO => {
            t!(language, "engines-clock-fast", length = span(language, *ahead))
        }
        EngineError::Clock { ahead } => t!(language, "engines-clock-slow", length = span(language, *ahead * -1)),
        EngineError::SignIn { account, message } => {
            t!(language, "engines-sign-in", account = account, message = message)
        }
        EngineError::ApiOff { project } => {
            let mut page = "https://console.cloud.google.com/apis/library/searchconsole.googleapis.com".to_owned();
            if let Some(project) = project {
                page += "?project=";
                page.extend(url::form_urlencoded::byte_serialize(project.as_bytes()));
            }
            t!(language, "engines-api-off", page = page)
        }
        EngineError::NoProperty { account, wanted, others } => {
            let words = t!(language, "engines-no-property", account = account, wanted = wanted);
            let names = some_names(language, others.iter().map(String::as_str), 5);
            match others.is_empty() {
                true => words,
                false => format!("{words} {}", t!(language, "engines-other-properties", names = names)),
            }
        }
        EngineError::OtherProperty { property, site } => {
            t!(language, "engines-other-property", property = property, site = site)
        }
        EngineError::Denied { account, property } => {
            t!(language, "engines-denied", account = account, property = property)
        }
        EngineError::Quota => t!(language, "engines-quota"),
        EngineError::BudgetSpent => t!(language, "engines-budget-spent"),
        EngineError::NoAnswer { host, detail } => t!(language, "engines-no-answer", host = host, detail = detail),
        EngineError::Status { status, message } => {
            let answer = if message.is_empty() { status.to_string() } else { format!("{status} ({message})") };
            match status {
                429 | 500.. => t!(language, "engines-unavailable", answer = answer),
                _ => t!(language, "engines-status", answer = answer),
            }
        }
        EngineError::Unreadable => t!(language, "engines-unreadable"),
        EngineError::KeyNotServed { host, status: None } => t!(language, "engines-key-no-answer", host = host),
        EngineError::KeyNotServed { host, status: Some(200..300) } => t!(language, "engines-key-differs", host = host),
        EngineError::KeyNotServed { host, status: Some(status) } => {
            t!(language, "engines-key-missing", host = host, status = status)
        }
        EngineError::KeyRejected { host } => t!(language, "engines-key-rejected", host = host),
        EngineError::UrlsRejected { host, status } => {
            t!(language, "engines-urls-rejected", host = host, status = status)
        }
    }
}

fn key_words(path: &str, problem: &KeyProblem, language: Language) -> String {
    let fault = match problem {
        KeyProblem::Unreadable(reason) => return t!(language, "engines-file-unreadable", path = path, reason = reason),
        KeyProblem::NotJson => t!(language, "engines-file-not-json", path = path),
        KeyProblem::OtherKind => t!(language, "engines-file-other-kind", path = path),
        KeyProblem::Lacks(field) => t!(language, "engines-file-lacks", path = path, field = field),
        KeyProblem::DamagedKey => t!(language, "engines-file-damaged", path = path),
        KeyProblem::TokenAddress => t!(language, "engines-file-token-address", path = path),
    };
    format!("{fault} {}", t!(language, "engines-file-fix"))
}
