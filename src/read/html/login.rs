//! Whether a login stands in front of a page.

use url::Url;

use super::Page;
use super::content::{declares_paywall, own_elements, prose};
use super::outline::Outline;
use super::tag::Tag;
use crate::core::Response;
use crate::read::access::Login;
use crate::urls;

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
/// A page that only sends the browser on is smaller.
const BARE_BYTES: usize = 1500;

pub fn wall(response: &Response, page: Option<Page>) -> Option<Login> {
    if response.status == 401 {
        return Some(Login::Demanded);
    }
    let target = if (300..400).contains(&response.status) && response.header("location").is_some() {
        unfollowed_redirect(response)
    } else {
        page.and_then(scripted_redirect).or_else(|| (!response.redirects.is_empty()).then(|| response.url.clone()))
    };
    if let Some(mut login) = target.filter(is_login_page) {
        login.set_query(None);
        return Some(Login::Redirect(urls::without_login(&login)));
    }
    page.filter(|page| form_stands_alone(page.outline) && !declares_paywall(page.source)).map(|_| Login::Form)
}

pub fn unfollowed_redirect(response: &Response) -> Option<Url> {
    match response.status {
        300..400 => response.url.join(response.header("location")?).ok(),
        _ => None,
    }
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
fn scripted_redirect(page: Page) -> Option<Url> {
    static TARGET: std::sync::LazyLock<regex::bytes::Regex> = std::sync::LazyLock::new(|| {
        let expression = r#"(?i-u)(?:location(?:\.href|\.replace)?\s*[=(]\s*["']|;\s*url=['"]?)([^"'>\s]+)"#;
        regex::bytes::Regex::new(expression).expect("a valid expression")
    });
    let has_content = |at: usize| matches!(page.outline.tag(at), Tag::A | Tag::Div | Tag::Paragraph);
    if page.source.len() > BARE_BYTES || page.outline.live().any(has_content) {
        return None;
    }
    page.url.join(&String::from_utf8_lossy(&TARGET.captures(page.source.as_bytes())?[1])).ok()
}

/// Whether a password field is in the body of the page, with next to nothing else there.
fn form_stands_alone(outline: &Outline) -> bool {
    let is_password = |at: usize| outline.tag(at) == Tag::Input && outline.has_word(at, "type", &["password"]);
    let form_of = |at: usize| outline.lineage(at).take(32).find(|outer| outline.tag(*outer) == Tag::Form);
    // A comment form asks for a password too.
    let takes_text = |field: usize| outline.all(Tag::Textarea).take(32).any(|at| form_of(at) == form_of(field));
    let is_headline = |at: &usize| outline.tag(*at) == Tag::A && outline.text(*at).len() >= HEADLINE_BYTES;
    outline.live().any(is_password)
        && own_elements(outline).filter(|at| is_password(*at)).take(8).any(|at| !takes_text(at))
        && own_elements(outline).filter(is_headline).nth(HEADLINES - 1).is_none()
        && prose(outline).len() < PROSE_BYTES
}
