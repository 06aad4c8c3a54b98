//! `crawls`, for a terminal.

use super::number;
use super::troubles::describe_trouble;
use crate::core::crawler::Crawler;
use crate::core::{Language, Span, Time};
use crate::document::address::readable_url;
use crate::document::terminal::{Align, Page, Piece, Screen, Tone, shorten};
use crate::document::words::{moment, span, t};
use crate::logs::overview::Overview;
use crate::logs::types::{CrawlerTotals, FirstCrawls};
use crate::stories::article::Article;

/// Longer lists are cut, and JSON has the rest.
const LIST: usize = 10;
const SHORT_LIST: usize = 3;
const NONE: &str = "–";

pub fn text(sites: &[Overview], since: Span, language: Language, now: Time, screen: Screen) -> String {
    let mut page = Page::new(screen);
    for site in sites {
        page.heading(t!(language, "crawls-title", site = &*site.name, period = span(language, since)));
        Writer { page: &mut page, site, language, now }.site();
    }
    page.finish()
}

struct Writer<'a> {
    page: &'a mut Page,
    site: &'a Overview,
    language: Language,
    now: Time,
}

impl Writer<'_> {
    fn site(&mut self) {
        let Self { site, language, .. } = *self;
        for trouble in &site.troubles {
            self.page.item(2, Tone::Warning.on("!"), describe_trouble(trouble, language, site.zone));
        }
        if site.days.is_empty() {
            let note = match site.logged_until {
                Some(until) => t!(language, "crawls-no-lines", until = self.moment(until)),
                None if site.followed => t!(language, "crawls-not-read"),
                None => t!(language, "crawls-no-logs", site = &*site.name),
            };
            return self.page.paragraph(2, note);
        }
        let (known, bots): (Vec<_>, Vec<_>) = site.crawlers.iter().partition(|one| Crawler::named(&one.name).is_some());
        self.visits(&known);
        self.articles(&known, &site.delays.clone().medians());
        self.sources();
        self.days();
        self.last_visits("crawls-heading-last", &known);
        self.last_visits("crawls-heading-bots", &bots);
        self.trap();
        self.referrers();
    }

    fn visits(&mut self, known: &[&CrawlerTotals]) {
        let came = known.iter().map(|one| {
            let response = one.counts.mean_response().map(|mean| span(self.language, mean));
            let errors = one.counts.errors();
            let tone = if errors * 10 >= one.counts.visits.max(1) { Tone::Bad } else { Tone::Plain };
            let mut row = vec![Piece::from(&one.name)];
            row.extend([one.verified, one.unverified, one.impostors].map(|count| number(count).into()));
            row.extend([tone.on(number(errors)), or_none(response)]);
            row
        });
        let rows: Vec<_> = came.collect();
        self.page.gap();
        if !rows.is_empty() {
            let columns = self.columns(&["crawler"], &["verified", "unverified", "impostors", "errors", "response"]);
            self.page.table(2, &columns, rows);
            self.page.paragraph(2, Tone::Dim.on(t!(self.language, "crawls-legend")));
        }
        let absent = self.site.watched.iter().map(|crawler| crawler.name);
        let absent: Vec<_> =
            absent.filter(|name| !known.iter().any(|one| one.name == *name && one.counts.visits > 0)).collect();
        if !absent.is_empty() {
            self.page.paragraph(2, Tone::Warning.on(t!(self.language, "crawls-absent", crawlers = absent.join(", "))));
        }
    }

    fn articles(&mut self, known: &[&CrawlerTotals], firsts: &FirstCrawls) {
        let Self { site, language, .. } = *self;
        let came: Vec<_> = known.iter().filter(|one| one.counts.visits > 0).map(|one| &*one.name).collect();
        if firsts.articles == 0 || came.is_empty() {
            return;
        }
        self.page.heading(t!(language, "crawls-heading-articles", n = firsts.articles));
        let rows = came.iter().map(|name| {
            let first = firsts.crawlers.get(*name);
            let counts =
                [first.map_or(0, |first| first.fetched), site.not_fetched(name)].map(|n| number(n as i64).into());
            [vec![name.into()], counts.into(), vec![or_none(first.map(|first| span(language, first.median)))]].concat()
        });
        let columns = self.columns(&["crawler"], &["fetched", "not-fetched", "median"]);
        self.page.table(2, &columns, rows);
        for crawler in site.watched.iter().filter(|one| came.contains(&one.name) && !one.not_fetched.is_empty()) {
            self.page.gap();
            self.page.paragraph(2, t!(language, "crawls-not-fetched", crawler = crawler.name));
            for article in crawler.not_fetched.iter().take(SHORT_LIST) {
                self.article(
                    article,
                    t!(language, "crawls-waiting", time = span(language, self.now - article.came_out())),
                );
            }
            self.more(4, site.not_fetched(crawler.name), SHORT_LIST);
        }
    }

    fn sources(&mut self) {
        let Self { site, language, .. } = *self;
        let rows = site.sources.iter().map(|source| {
            let cells =
                site.watched.iter().map(|crawler| {
                    let seen =
                        source.crawlers.iter().find(|(name, _)| name == crawler.name).map(|(_, seen)| seen.interval());
                    or_none(seen.map(|interval| {
                        interval.map_or_else(|| t!(language, "crawls-once"), |mean| span(language, mean))
                    }))
                });
            std::iter::once(shorten(&source.name, 40).into()).chain(cells).collect()
        });
        if site.sources.iter().any(|source| !source.crawlers.is_empty()) {
            self.page.heading(t!(language, "crawls-heading-sources"));
            let columns = [self.columns(&["source"], &[]), self.watched_columns()].concat();
            self.page.table(2, &columns, rows);
        }
    }

    fn days(&mut self) {
        let rows = self.site.days.iter().map(|day| {
            let visits =
                day.watched.iter().map(|counts| format!("{} ({})", number(counts.visits), number(counts.errors())));
            let cells = std::iter::once(day.date.to_string()).chain(visits).chain([number(day.traffic.server_errors)]);
            cells.map(Piece::from).collect()
        });
        self.page.heading(t!(self.language, "crawls-heading-days"));
        let columns =
            [self.columns(&["day"], &[]), self.watched_columns(), self.columns(&[], &["server-errors"])].concat();
        self.page.table(2, &columns, rows);
    }

    fn last_visits(&mut self, heading: &str, crawlers: &[&CrawlerTotals]) {
        let seen =
            crawlers.iter().filter(|one| one.counts.visits > 0).filter_map(|one| Some((one, one.last.as_ref()?)));
        let seen =
            seen.map(|(one, last)| (&*one.name, one.counts.visits, last.at, last.address.as_deref(), &*last.agent));
        self.visitors(heading, seen.collect(), 3 * LIST);
    }

    fn trap(&mut self) {
        let caught =
            self.site.trap.iter().map(|one| ("", one.visits, one.last_visit, Some(&*one.address), &*one.user_agent));
        self.visitors("crawls-heading-trap", caught.collect(), LIST);
    }

    /// Each with its name, visits, last visit, address and User-Agent.
    fn visitors(&mut self, heading: &str, visitors: Vec<(&str, i64, Time, Option<&str>, &str)>, limit: usize) {
        if !visitors.is_empty() {
            self.page.heading(t!(self.language, heading));
        }
        for &(name, visits, at, address, agent) in visitors.iter().take(limit) {
            let (visits, at, address) = (number(visits), self.moment(at), address.unwrap_or(NONE));
            let last = t!(self.language, "crawls-visitor", visits = visits, at = at, address = address);
            self.page.line(2, [Tone::Strong.on(name), last.into()]);
            self.page.paragraph(4, Tone::Dim.on(agent));
        }
        self.more(2, visitors.len(), limit);
    }

    fn referrers(&mut self) {
        let site = self.site;
        if site.referrers.is_empty() {
            return;
        }
        self.page.heading(t!(self.language, "crawls-heading-referrers"));
        let rows =
            site.referrers.iter().take(LIST).map(|one| vec![shorten(&one.host, 60).into(), number(one.visits).into()]);
        let columns = self.columns(&["host"], &["readers"]);
        self.page.table(2, &columns, rows);
        self.more(2, site.referrers.len(), LIST);
        if !site.most_referred.is_empty() {
            self.page.gap();
            self.page.paragraph(2, t!(self.language, "crawls-most-referred"));
        }
        for (article, hosts) in site.most_referred.iter().take(SHORT_LIST) {
            let hosts = hosts.iter().take(SHORT_LIST).map(|one| format!("{} {}", one.host, number(one.visits)));
            self.article(article, hosts.collect::<Vec<_>>().join(", "));
        }
    }

    fn article(&mut self, article: &Article, note: String) {
        let title = article.title.as_deref().map(|title| shorten(title, 60)).unwrap_or_default();
        self.page.line(4, [title.into(), Tone::Dim.on(format!("({note})"))]);
        self.page.line(6, [Tone::Dim.on(readable_url(&article.url))]);
    }

    fn more(&mut self, indent: usize, all: usize, shown: usize) {
        if all > shown {
            self.page
                .paragraph(indent, Tone::Dim.on(t!(self.language, "crawls-more", n = number((all - shown) as i64))));
        }
    }

    fn columns(&self, words: &[&str], figures: &[&str]) -> Vec<(String, Align)> {
        let aligned = words.iter().map(|key| (key, Align::Left)).chain(figures.iter().map(|key| (key, Align::Right)));
        aligned.map(|(key, align)| (t!(self.language, &format!("crawls-column-{key}")), align)).collect()
    }

    fn watched_columns(&self) -> Vec<(String, Align)> {
        self.site.watched.iter().map(|crawler| (crawler.name.into(), Align::Right)).collect()
    }

    fn moment(&self, at: Time) -> String {
        moment(self.language, at, self.site.zone)
    }
}

fn or_none(text: Option<String>) -> Piece {
    text.map_or_else(|| Tone::Dim.on(NONE), Piece::from)
}
