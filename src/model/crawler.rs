//! The table of crawlers, shared by the robots.txt matcher and the log reader.

#[derive(Debug, PartialEq, Eq)]
pub struct Crawler {
    pub name: &'static str,
}

pub static CRAWLERS: &[Crawler] = &[];

impl Crawler {
    /// By its name or an older one, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        CRAWLERS.iter().find(|crawler| crawler.name.eq_ignore_ascii_case(name))
    }
}
