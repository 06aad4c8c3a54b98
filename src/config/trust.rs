//! The hosts that a site's config names, and the secrets that go to them.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use url::{Origin, Url};

/// Only the config's parser can make one, and nothing can add to one. So a source that is found later,
/// or the target of a redirect, never gets the site's secrets or its way past the private-address guard.
#[derive(Clone)]
pub struct Trust {
    /// The site's `url`, the sources that the config lists, and the CMS's API.
    named: Vec<Url>,
    headers: Vec<Header>,
    logins: Vec<BasicLogin>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub name: String,
    pub value: String,
}

impl Header {
    /// From `Name: value`, as curl takes it. The error does not repeat the text, which is a secret.
    pub fn typed(text: &str) -> Result<Self, String> {
        let (name, value) = text.split_once(':').unwrap_or_default();
        let (name, value) = (name.trim(), value.trim());
        if !Self::is_name(name) || value.is_empty() || value.contains(char::is_control) {
            return Err("write --header 'Name: value', with a name of letters, digits and hyphens".into());
        }
        Ok(Self { name: name.into(), value: value.into() })
    }

    /// From `user:password`.
    pub fn basic_login(credentials: &str) -> Self {
        Self { name: "Authorization".into(), value: format!("Basic {}", BASE64_STANDARD.encode(credentials)) }
    }

    pub(super) fn is_name(text: &str) -> bool {
        !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
    }
}

/// The `user:password` of a configured address.
#[derive(Clone)]
pub(super) struct BasicLogin {
    pub origin: Origin,
    pub credentials: String,
}

impl Trust {
    pub(super) fn new(named: Vec<Url>, headers: Vec<Header>, logins: Vec<BasicLogin>) -> Self {
        Self { named, headers, logins }
    }

    /// Whether the config names this host and port.
    pub fn covers(&self, url: &Url) -> bool {
        self.named.iter().any(|named| named.host() == url.host() && named.port() == url.port())
    }

    /// The secret headers for a request to `url`. They go over http only to an origin that the config
    /// itself gives as http, and never after a redirect from https.
    pub fn secrets_for(&self, url: &Url, after_https: bool) -> Vec<Header> {
        if self.headers.is_empty() && self.logins.is_empty() {
            return Vec::new();
        }
        let may_send = match url.scheme() {
            "https" => self.covers(url),
            _ => !after_https && self.named.iter().any(|named| named.origin() == url.origin()),
        };
        if !may_send {
            return Vec::new();
        }
        let login = self
            .logins
            .iter()
            .find(|login| login.origin == url.origin())
            .map(|login| Header::basic_login(&login.credentials));
        login.into_iter().chain(self.headers.iter().cloned()).collect()
    }
}

/// Leaves the secrets out.
impl fmt::Debug for Trust {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Trust").field("named", &self.named).finish_non_exhaustive()
    }
}
