//! What newsmon logs in to a mail server with: a password, or an access token.

use serde::Deserialize;

use super::webhook::post;
use crate::config::{Http, OAuth, Secret, SmtpLogin};
use crate::core::plain::quote;
use crate::fetch::failure::plain_cause;
use crate::text;

/// Reads the password or client secret from where the config says that it is kept.
pub fn secret(login: &SmtpLogin) -> Result<String, String> {
    let (what, key) =
        if login.oauth.is_some() { ("client secret", "client_secret_env") } else { ("mail password", "password_env") };
    let (text, place) = match &login.secret {
        // A name in lower case may be the secret itself, put there by mistake.
        Secret::Variable(name) if name.contains(char::is_lowercase) || !name.contains('_') => {
            (std::env::var(name).ok(), format!("the environment variable that `{key}` names"))
        }
        Secret::Variable(name) => (std::env::var(name).ok(), format!("the environment variable {name}")),
        Secret::File(path) => {
            let unreadable = |error| format!("cannot read the {what} in {}: {}", path.display(), plain_cause(&error));
            let bytes = std::fs::read(path).map_err(unreadable)?;
            (Some(text::decode(&bytes, [], None).text.into_owned()), path.display().to_string())
        }
    };
    let secret = text.as_deref().unwrap_or_default().trim_end_matches(['\r', '\n']);
    if secret.is_empty() { Err(format!("there is no {what}; put it in {place}")) } else { Ok(secret.into()) }
}

/// RFC 6749, sections 5.1 and 5.2.
#[derive(Default, Deserialize)]
struct TokenAnswer {
    access_token: Option<String>,
    error: Option<String>,
    error_description: Option<String>,
}

/// A new token for each mail: mails are rare, and a kept one could have been revoked.
pub async fn access_token(http: &Http, oauth: &OAuth, client_secret: &str) -> Result<String, String> {
    // No client secret has a space at its end, but a pasted one may.
    let client_secret = client_secret.trim();
    let form = url::form_urlencoded::Serializer::new(String::new())
        .append_pair("grant_type", "client_credentials")
        .append_pair("client_id", &oauth.client_id)
        .append_pair("client_secret", client_secret)
        .append_pair("scope", &oauth.scope)
        .finish();
    let host = oauth.token_url.host_str().unwrap_or_default();
    let headers = [("content-type", "application/x-www-form-urlencoded"), ("accept", "application/json")];
    let response = post(http, &oauth.token_url, &headers, form).await.map_err(|cause| format!("{host}: {cause}"))?;
    let answer: TokenAnswer = serde_json::from_slice(&response.body).unwrap_or_default();
    answer.access_token.filter(|token| response.is_success() && !token.is_empty()).ok_or_else(|| {
        let Some(reason) = answer.error_description.or(answer.error) else {
            return format!("{host} answered {} with no token", response.status);
        };
        // Microsoft appends ids and a time that differ with every answer.
        let reason = reason.split("Trace ID:").next().unwrap_or_default();
        let encoded: String = url::form_urlencoded::byte_serialize(client_secret.as_bytes()).collect();
        format!("{host} answered {} \"{}\"", response.status, quote(reason, [client_secret, &encoded]))
    })
}
