//! A service account's key file, and the assertion that is signed with it.

use std::io::Read;
use std::path::Path;

use jsonwebtoken::{Algorithm, EncodingKey, Header};
use serde_json::{Value, json};
use url::{Host, Url};

use crate::core::{Span, Time};
use crate::engines::trouble::KeyProblem;
use crate::text;

const SCOPE: &str = "https://www.googleapis.com/auth/webmasters.readonly";
/// Google's longest.
const VALID_FOR: Span = Span::hours(1);
/// A key file has about 2,400 bytes.
const LARGEST_FILE: u64 = 64 << 10;

/// Not `Debug`, so that the key cannot be logged.
pub struct Account {
    pub email: String,
    pub project: Option<String>,
    pub token_uri: Url,
    key: EncodingKey,
    key_id: Option<String>,
}

impl Account {
    pub fn read(path: &Path) -> Result<Self, KeyProblem> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes))
            .map_err(|error| KeyProblem::Unreadable(error.kind().to_string()))?;
        Self::parse(&text::decode(&bytes, [], None).text)
    }

    /// The parsers' own messages are dropped, since they may quote the key.
    pub(super) fn parse(text: &str) -> Result<Self, KeyProblem> {
        let file: Value = serde_json::from_str(text).map_err(|_| KeyProblem::NotJson)?;
        let field = |name: &str| file[name].as_str().map(str::trim).filter(|value| !value.is_empty());
        let needed = |name: &str| field(name).ok_or_else(|| KeyProblem::Lacks(name.into()));
        let is_client = file["installed"].is_object() || file["web"].is_object();
        if is_client || field("type").is_some_and(|kind| kind != "service_account") {
            return Err(KeyProblem::OtherKind);
        }
        Ok(Self {
            email: needed("client_email")?.into(),
            key: EncodingKey::from_rsa_pem(needed("private_key")?.as_bytes()).map_err(|_| KeyProblem::DamagedKey)?,
            token_uri: Url::parse(needed("token_uri")?).ok().filter(is_private_line).ok_or(KeyProblem::TokenAddress)?,
            project: field("project_id").map(String::from),
            key_id: field("private_key_id").map(String::from),
        })
    }

    /// As secret as a token, for as long as it is valid.
    pub fn assertion(&self, now: Time) -> Result<String, KeyProblem> {
        let header = Header { kid: self.key_id.clone(), ..Header::new(Algorithm::RS256) };
        let (from, until) = (now.unix(), (now + VALID_FOR).unix());
        let claims = json!({"iss": self.email, "scope": SCOPE, "aud": self.token_uri, "iat": from, "exp": until});
        jsonwebtoken::encode(&header, &claims, &self.key).map_err(|_| KeyProblem::DamagedKey)
    }
}

/// Whether nobody on the way can read what is sent there.
fn is_private_line(url: &Url) -> bool {
    let loopback = match url.host() {
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        name => name == Some(Host::Domain("localhost")),
    };
    url.scheme() == "https" || (url.scheme() == "http" && loopback)
}
