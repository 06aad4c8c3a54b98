//! Whether a page is hidden from crawlers. Watching such a page would only raise an alarm about it.

use url::Url;

use crate::core::Crawler;
use crate::read::access::{Directive, Effect};
use crate::read::robots::{Robots, RobotsAnswer};

/// What hides a page, as the site writes it.
#[derive(Clone, Debug)]
pub enum Hiding {
    /// A tag or a header.
    Noindex(String),
    /// A line of robots.txt.
    Disallowed(String),
}

/// The crawlers that a page is hidden from, each with the cause.
#[derive(Clone, Default)]
pub struct ShutOut(Vec<(&'static Crawler, Hiding)>);

impl ShutOut {
    /// `robots` has each address on the way to the page, with the file that governs it.
    pub fn of(crawlers: &[&'static Crawler], directives: &[Directive], robots: &[(&Url, &RobotsAnswer)]) -> Self {
        let hiding = |crawler: &Crawler| {
            let line = |rules: &Robots, url| Some(rules.decide(crawler, url).line?.text.clone());
            let rule = robots.iter().find_map(|(url, answer)| match answer {
                RobotsAnswer::Rules(rules) if rules.surely_forbids(crawler, url) => line(rules, url),
                _ => None,
            });
            let tag = directives.iter().find(|it| it.effect == Effect::Noindex && it.binds(crawler));
            rule.map(Hiding::Disallowed).or_else(|| Some(Hiding::Noindex(tag?.written.clone())))
        };
        Self(crawlers.iter().filter_map(|crawler| Some((*crawler, hiding(crawler)?))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A crawler that is shut out of the `home` page too is not wanted on the site, unless all of `crawlers` are.
    pub fn cause(&self, home: &Self, crawlers: &[&'static Crawler]) -> Option<Hiding> {
        let is_wanted = |crawler| home.0.len() == crawlers.len() || home.0.iter().all(|(other, _)| *other != crawler);
        self.0.iter().find(|(crawler, _)| is_wanted(*crawler)).map(|(_, hiding)| hiding.clone())
    }
}
