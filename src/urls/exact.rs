//! The keys of lists. A story's key drops `?page=2` and `?feed=atom`, which tell one list from another.
//! Both are stored, so their values must never change.

use serde::{Deserialize, Serialize};
use url::Url;

use super::parameters::selecting;
use super::{bare_host, hash, plain_path};

/// A category page, a feed or a sitemap. Its mobile twin is the same source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SourceKey(pub i64);

/// A sitemap that an index or a robots.txt names. Its mobile twin is another file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FileKey(pub i64);

impl SourceKey {
    pub fn of(url: &Url) -> Self {
        let (host, query) = (url.host_str().unwrap_or_default(), url.query().unwrap_or_default());
        Self(hash(bare_host(host), url.port(), &plain_path(url.path()), selecting(query)))
    }
}

impl FileKey {
    pub fn of(url: &Url) -> Self {
        let (host, query) = (url.host_str().unwrap_or_default(), url.query().unwrap_or_default());
        Self(hash(host.strip_prefix("www.").unwrap_or(host), url.port(), url.path(), selecting(query)))
    }
}
