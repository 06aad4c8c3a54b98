//! The `user:password@` in an address.

/// A login in a URL is a secret, and this copy is safe to show or store.
pub fn without_login(url: &url::Url) -> url::Url {
    let mut url = url.clone();
    let _ = (url.set_username(""), url.set_password(None));
    url
}

/// The `user:password` in a URL, as a Basic login sends it.
pub fn credentials(url: &url::Url) -> Option<String> {
    if url.username().is_empty() && url.password().is_none() {
        return None;
    }
    let written = format!("{}:{}", url.username(), url.password().unwrap_or_default());
    Some(percent_encoding::percent_decode_str(&written).decode_utf8_lossy().into_owned())
}
