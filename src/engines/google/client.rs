//! Signing in, and calls with the token.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Mutex;
use url::Url;

use super::account::Account;
use super::refusal::{Asker, GoogleRefusal};
use crate::clock::Clock;
use crate::config;
use crate::engines::trouble::{EngineError, KeyProblem};
use crate::fetch::{Fetcher, Relayed, Request};

const GRANT: &str = "urn:ietf:params:oauth:grant-type:jwt-bearer";
/// Google's tokens last an hour.
const LONGEST_TOKEN: Duration = Duration::from_secs(3600);
/// So that none ends during a slow call.
const RENEW_EARLY: Duration = Duration::from_secs(120);

pub struct GoogleClient {
    key_file: PathBuf,
    api: Url,
    fetcher: Fetcher,
    /// Locked while signing in, so that all sites share one sign-in.
    session: Mutex<Option<Arc<Session>>>,
}

/// Kept in memory only, and not `Debug`.
struct Session {
    account: Account,
    token: String,
    ends: Instant,
}

#[derive(Deserialize)]
struct Granted {
    access_token: String,
    expires_in: Option<u64>,
}

impl GoogleClient {
    pub fn new(settings: &config::SearchConsole, fetcher: Fetcher) -> Self {
        Self { key_file: settings.key_file.clone(), api: settings.api_url.clone(), fetcher, session: Mutex::default() }
    }

    /// The service account's address, if the key file is sound.
    pub fn check_key(&self) -> Result<String, EngineError> {
        Ok(self.account()?.0.email)
    }

    /// Gives the service account's address.
    pub async fn sign_in(&self) -> Result<String, GoogleRefusal> {
        Ok(self.session(None).await?.account.email.clone())
    }

    /// The file is read at each sign-in, so a new key needs no restart.
    fn account(&self) -> Result<(Account, String), EngineError> {
        let failed = |problem: KeyProblem| EngineError::KeyFile { path: self.key_file.display().to_string(), problem };
        let account = Account::read(&self.key_file).map_err(failed)?;
        // Google goes by the true time, whatever `--now` says.
        let assertion = account.assertion(Clock::system().now()).map_err(failed)?;
        Ok((account, assertion))
    }

    /// The present session, unless it has ended or is the `rejected` one.
    async fn session(&self, rejected: Option<&Arc<Session>>) -> Result<Arc<Session>, GoogleRefusal> {
        let mut kept = self.session.lock().await;
        let is_good =
            |kept: &&Arc<Session>| Instant::now() < kept.ends && rejected.is_none_or(|it| !Arc::ptr_eq(it, kept));
        if let Some(session) = kept.as_ref().filter(is_good) {
            return Ok(session.clone());
        }
        *kept = None;
        let (account, assertion) = self.account()?;
        let form = [("grant_type", GRANT), ("assertion", &assertion)];
        let form = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(form).finish();
        let posted =
            self.fetcher.post(&account.token_uri, &[("content-type", "application/x-www-form-urlencoded")], form);
        let response = posted.await.map_err(|error| GoogleRefusal::no_answer(&account.token_uri, error))?;
        if !response.is_success() {
            return Err(asker(&account, &assertion).sign_in_refusal(&response));
        }
        let granted = serde_json::from_slice::<Granted>(&response.body).ok().filter(|it| !it.access_token.is_empty());
        let Granted { access_token: token, expires_in } = granted.ok_or(EngineError::Unreadable)?;
        let lasts = expires_in.map_or(LONGEST_TOKEN, Duration::from_secs).min(LONGEST_TOKEN);
        let ends = Instant::now() + lasts.saturating_sub(RENEW_EARLY);
        Ok(kept.insert(Arc::new(Session { account, token, ends })).clone())
    }

    /// Calls a method of a property, such as `sitemaps`.
    pub(super) async fn call_on<T: DeserializeOwned>(
        &self,
        property: &str,
        method: &str,
        body: Option<Value>,
    ) -> Result<T, GoogleRefusal> {
        let path = format!("webmasters/v3/sites/{}/{method}", utf8_percent_encode(property, NON_ALPHANUMERIC));
        self.call(&path, Some(property), body).await
    }

    /// A GET, or with a `body` a POST. Redirects are not followed, so the token goes nowhere else.
    pub(super) async fn call<T: DeserializeOwned>(
        &self,
        path: &str,
        property: Option<&str>,
        body: Option<Value>,
    ) -> Result<T, GoogleRefusal> {
        let url = self.api.join(path).map_err(|_| EngineError::Unreadable)?;
        let mut rejected = None;
        loop {
            let session = self.session(rejected.as_ref()).await?;
            let mut headers = vec![("authorization".into(), format!("Bearer {}", session.token))];
            headers.extend(body.is_some().then(|| ("content-type".into(), "application/json".into())));
            let (method, body) = body.as_ref().map_or(("GET", Vec::new()), |body| ("POST", body.to_string().into()));
            let answer =
                self.fetcher.relay(Request::new(&url, None), Relayed { method, headers: &headers, body }).await;
            let response = answer.map_err(|error| GoogleRefusal::no_answer(&url, error))?;
            match response.status {
                200..300 => return serde_json::from_slice(&response.body).map_err(|_| EngineError::Unreadable.into()),
                // A token can be revoked, or end while the machine sleeps.
                401 if rejected.is_none() => rejected = Some(session),
                _ => return Err(asker(&session.account, &session.token).refusal(&response, property)),
            }
        }
    }
}

fn asker<'a>(account: &'a Account, secret: &'a str) -> Asker<'a> {
    Asker { account: &account.email, project: account.project.as_deref(), secret, now: Clock::system().now() }
}
