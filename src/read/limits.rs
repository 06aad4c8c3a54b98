//! How much is read from one document. Each limit is above what real sites serve.

use url::Url;

use super::listing::Unreadable;

/// The sitemap protocol allows 50 MiB.
pub const UNPACKED_BYTES: usize = 64 << 20;
/// The sitemap protocol allows 50,000.
pub const LINKS: usize = 100_000;
/// Longer URLs are left out. The sitemap protocol allows 2,048 characters, which escaping can multiply.
pub const URL_BYTES: usize = 8192;
/// Elements, texts and comments. The largest front pages have about 10,000 elements.
pub const NODES: usize = 250_000;
/// Eight times what browsers nest.
pub const DEPTH: usize = 4096;
/// A page's tags times its depth: the parser may look through all open elements at each tag.
pub const NESTING_STEPS: usize = 100_000_000;
pub const TAG_ATTRIBUTES: usize = 2000;
/// The ancestors, and for `~` the earlier siblings, of all elements: a `selector` may look through them all.
pub const SELECTOR_STEPS: usize = 5_000_000;
/// Each relative link is a copy of its base, so a small document could otherwise take gigabytes.
const BASES_BYTES: usize = 16 << 20;
/// Longer titles and labels are cut.
pub const TITLE_CHARS: usize = 300;

pub(super) fn check_links(count: usize) -> Result<(), Unreadable> {
    if count > LINKS { Err(Unreadable::OverLimit(format!("more than {LINKS} links"))) } else { Ok(()) }
}

pub(super) fn check_base(base: &Url, links: usize) -> Result<(), Unreadable> {
    let bytes = base.as_str().len();
    match bytes > URL_BYTES || bytes * links > BASES_BYTES {
        true => Err(Unreadable::OverLimit(format!("its links are relative to an address of {bytes} characters"))),
        false => Ok(()),
    }
}
