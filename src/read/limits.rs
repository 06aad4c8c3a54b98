//! How much is read from one document. Each limit is above what real sites serve.

use crate::model::listing::Unreadable;

/// The sitemap protocol allows 50 MiB.
pub const UNPACKED_BYTES: usize = 64 << 20;
/// The sitemap protocol allows 50,000.
pub const LINKS: usize = 100_000;
/// Longer URLs are left out. The sitemap protocol allows 2,048 characters, which escaping can multiply.
pub const URL_BYTES: usize = 8192;
pub const ELEMENTS: usize = 500_000;
pub const DEPTH: usize = 4096;
/// Building the tree that a `selector` needs is quadratic in depth.
pub const TREE_DEPTH: usize = 512;
/// Longer titles and labels are cut.
pub const TITLE_CHARS: usize = 300;

pub(super) fn check_links(count: usize) -> Result<(), Unreadable> {
    if count > LINKS { Err(Unreadable::OverLimit(format!("more than {LINKS} links"))) } else { Ok(()) }
}
