//! A test server in the live site's place. Requests for the site go there, and its answers name the site again, so
//! that every rule sees what would be served after the release.

use memchr::memmem;
use url::{Position, Url};

use crate::core::Response;
use crate::read::unpacked;
use crate::urls::home::is_same_host;

#[derive(Clone)]
pub struct TestServer {
    pub live: Url,
    /// Without a login.
    pub test: Url,
    /// The `X-Robots-Tag` values that lock the whole server, and are taken off its answers.
    pub lock: Vec<String>,
}

fn moved(url: &Url, from: &Url, to: &Url) -> Option<Url> {
    is_same_host(url, from).then(|| Url::parse(&format!("{}{}", origin(to), &url[Position::BeforePath..])).ok())?
}

fn origin(url: &Url) -> &str {
    &url[..Position::BeforePath]
}

fn authority(url: &Url) -> &str {
    &url[Position::BeforeHost..Position::BeforePath]
}

impl TestServer {
    /// Absent for an address on another host.
    pub fn address_of(&self, url: &Url) -> Option<Url> {
        moved(url, &self.live, &self.test).or_else(|| is_same_host(url, &self.test).then(|| url.clone()))
    }

    pub(super) fn as_live(&self, url: Url) -> Url {
        moved(&url, &self.test, &self.live).unwrap_or(url)
    }

    pub(super) fn answer_as_live(&self, response: Response) -> Response {
        let is_lock = |name: &str, value: &String| name == "x-robots-tag" && self.lock.contains(value);
        let headers = response.headers.into_iter().filter(|(name, value)| !is_lock(name, value));
        let renamed = |value: String| String::from_utf8_lossy(&self.renamed(value.as_bytes())).into_owned();
        let body = unpacked(&response.body).map(|(plain, _)| self.renamed(&plain)).ok();
        Response {
            url: self.as_live(response.url),
            headers: headers.map(|(name, value)| (name, renamed(value))).collect(),
            body: body.unwrap_or(response.body),
            ..response
        }
    }

    /// With the live site's name wherever a link has the test server's, in HTML, XML or JSON.
    fn renamed(&self, text: &[u8]) -> Vec<u8> {
        let (name, mut renamed, mut done) = (authority(&self.test), Vec::with_capacity(text.len()), 0);
        for at in memmem::find_iter(text, name) {
            let goes_on =
                text.get(at + name.len()).is_some_and(|next| next.is_ascii_alphanumeric() || b".-:".contains(next));
            let Some(slashes) =
                ["//", r"\/\/"].into_iter().find(|it| !goes_on && text[done..at].ends_with(it.as_bytes()))
            else {
                continue;
            };
            let before = &text[done..at - slashes.len()];
            let bare = [&b"https:"[..], b"http:"].iter().find_map(|scheme| before.strip_suffix(*scheme));
            renamed.extend(bare.unwrap_or(before));
            renamed.extend(format!("{}:{slashes}{}", self.live.scheme(), authority(&self.live)).bytes());
            done = at + name.len();
        }
        renamed.extend(&text[done..]);
        renamed
    }
}
