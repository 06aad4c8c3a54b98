//! Whether a login stands in front of a page.

use url::Url;

use super::content::own_tags;
use super::declares_paywall;
use crate::model::access::Login;
use crate::model::response::Response;
use crate::read::tags::Tags;

/// Whole path segments or values, with `-`, `_` and any extension left out.
const LOGIN_PAGES: [&str; 12] = [
    "login",
    "logon",
    "signin",
    "loginform",
    "loginpage",
    "memberlogin",
    "userlogin",
    "wplogin",
    "nidlogin",
    "sso",
    "authorize",
    "로그인",
];
const LOGIN_HOSTS: [&str; 6] = ["login", "signin", "sso", "auth", "accounts", "nid"];
/// A page with this much prose, or this many headlines, has content of its own.
const PROSE_BYTES: usize = 600;
const HEADLINES: usize = 10;
const HEADLINE_BYTES: usize = 24;

pub fn wall(response: &Response, asks_password: bool) -> Option<Login> {
    if response.status == 401 {
        return Some(Login::Demanded);
    }
    let unfollowed = response.header("location").filter(|_| (300..400).contains(&response.status));
    let target = match unfollowed {
        Some(location) => response.url.join(location).ok(),
        None => scripted_redirect(response).or_else(|| response.redirects.last().map(|_| response.url.clone())),
    };
    if let Some(mut page) = target.filter(is_login_page) {
        page.set_query(None);
        let _ = (page.set_username(""), page.set_password(None));
        return Some(Login::Redirect(page));
    }
    (asks_password && form_stands_alone(&response.body) && !declares_paywall(&response.body)).then_some(Login::Form)
}

fn is_login_page(url: &Url) -> bool {
    let names_login = |word: &str| {
        let word = percent_encoding::percent_decode_str(word).decode_utf8_lossy().to_lowercase();
        LOGIN_PAGES.contains(&&*word.split(['.', ';']).next().unwrap_or_default().replace(['-', '_'], ""))
    };
    let is_action = |key: &str| matches!(key, "mode" | "act" | "action" | "page");
    url.domain()
        .and_then(|host| host.split_once('.'))
        .is_some_and(|(first, rest)| LOGIN_HOSTS.contains(&first) && rest.contains('.'))
        || url.path().split('/').any(names_login)
        || url.query_pairs().any(|(key, value)| is_action(&key) && names_login(&value))
}

/// The target of a page that holds nothing but `alert("…"); location.href = "/login"` or a refresh.
fn scripted_redirect(response: &Response) -> Option<Url> {
    static TARGET: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
        let expression = r#"(?i-u)(?:location(?:\.href|\.replace)?\s*[=(]\s*["']|;\s*url=['"]?)([^"'>\s]+)"#;
        regex::bytes::Regex::new(expression).expect("a valid expression")
    });
    let is_bare = || !Tags::all(&response.body).any(|tag| ["a", "div", "p"].iter().any(|name| tag.is(name)));
    if response.body.is_empty() || response.body.len() > 1500 || !response.is_success() || !is_bare() {
        return None;
    }
    response.url.join(&String::from_utf8_lossy(&TARGET.captures(&response.body)?[1])).ok()
}

/// Whether a password field is in the body of the page, with next to nothing else there.
fn form_stands_alone(html: &[u8]) -> bool {
    let (mut in_link, mut prose, mut headlines) = (false, 0, 0);
    let (mut found, mut in_this_form, mut takes_text) = (false, false, false);
    for tag in own_tags(html) {
        match tag.text_before.trim_ascii().len() {
            length if in_link => headlines += usize::from(length >= HEADLINE_BYTES),
            length => prose += length,
        }
        if prose >= PROSE_BYTES || headlines >= HEADLINES {
            return false;
        }
        if tag.is("a") {
            in_link = !tag.closing;
        } else if tag.is("form") {
            // A comment form asks for a password too.
            found |= in_this_form && !takes_text;
            (in_this_form, takes_text) = (false, false);
        }
        in_this_form |= tag.is_password_field();
        takes_text |= tag.is("textarea");
    }
    found || (in_this_form && !takes_text)
}
