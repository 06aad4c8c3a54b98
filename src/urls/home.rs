//! Whether an address is a site's home page.

use url::Url;

use super::bare_host;
use super::exact::SourceKey;
use super::parameters::identifying;
use super::parts::stem;

/// What servers call the file behind `/`.
const HOME_FILES: [&str; 4] = ["index", "main", "home", "default"];

/// The site's own address, or the root of its host. The root of a sibling host is a section.
pub fn is_home(url: &Url, site: &Url) -> bool {
    SourceKey::of(url) == SourceKey::of(site) || (is_same_host(url, site) && is_root(url))
}

/// The root of its host under any usual name. `/?cat=3` is a section.
pub fn is_root(url: &Url) -> bool {
    let file = stem(url.path().trim_matches('/')).to_ascii_lowercase();
    let is_bare = identifying(url.path(), url.query().unwrap_or_default()).next().is_none();
    is_bare && (file.is_empty() || HOME_FILES.contains(&&*file))
}

/// Mobile twins count as one host.
pub fn is_same_host(a: &Url, b: &Url) -> bool {
    has_same_name(a, b) && a.port() == b.port()
}

/// As `is_same_host`, on any port.
pub fn has_same_name(a: &Url, b: &Url) -> bool {
    a.host_str().map(bare_host) == b.host_str().map(bare_host)
}
