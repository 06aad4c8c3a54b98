//! The report of `crawls`.

use super::{describe_trouble, number};
use crate::core::{Crawler, Language, Span, Time};
use crate::document::phrases::{NONE, shorten};
use crate::document::words::{moment, span, t};
use crate::document::{Block, Cell, DataTable, TableColumn, Tone, readable_url};
use crate::logs::overview::{Overview, VisitedSource};
use crate::logs::types::{CrawlerTotals, ForbiddenVisits};
use crate::stories::story::Story;

/// Longer lists are cut, and JSON has the rest.
const LIST: usize = 10;
const SHORT_LIST: usize = 3;

pub fn blocks(sites: &[Overview], since: Span, language: Language, now: Time) -> Vec<Block> {
    let mut blocks = Vec::new();
    for site in sites {
        blocks.push(Block::heading(t!(language, "crawls-title", site = &*site.name, period = span(language, since))));
        blocks.extend(SiteCrawls { site, language, now }.blocks());
    }
    blocks
}

#[derive(Clone, Copy)]
struct SiteCrawls<'a> {
    site: &'a Overview,
    language: Language,
    now: Time,
}

/// A crawler, or a client that fell into the trap, with its last visit.
struct BotVisits<'a> {
    name: &'a str,
    visits: i64,
    at: Time,
    address: Option<&'a str>,
    user_agent: &'a str,
}

impl SiteCrawls<'_> {
    fn blocks(self) -> Vec<Block> {
        let Self { site, language, .. } = self;
        let troubles = site.troubles.iter().map(|trouble| describe_trouble(trouble, language, site.zone));
        let troubles = Block::indented(troubles.map(|text| Block::labelled(Tone::Warning.on("!"), text)));
        if site.days.is_empty() {
            let note = match site.logged_until {
                Some(until) => t!(language, "crawls-no-lines", until = moment(language, until, site.zone)),
                None if site.followed => t!(language, "crawls-not-read"),
                None => t!(language, "crawls-no-logs", site = &*site.name),
            };
            return vec![troubles, Block::indented([Block::note(Tone::Plain, note)])];
        }
        let (known, bots): (Vec<_>, Vec<_>) = site.crawlers.iter().partition(|one| Crawler::named(&one.name).is_some());
        let trapped = site.trap.iter().map(|one| BotVisits {
            name: "",
            visits: one.visits,
            at: one.last_visit,
            address: Some(&one.address),
            user_agent: &one.user_agent,
        });
        let parts = [
            vec![troubles, Block::Gap, self.visits(&known)],
            self.stories(&known),
            self.sources(),
            self.days(),
            self.visitors("crawls-heading-last", last_visits(&known), 3 * LIST),
            self.visitors("crawls-heading-bots", last_visits(&bots), 3 * LIST),
            self.visitors("crawls-heading-trap", trapped.collect(), LIST),
            self.referrers(),
        ];
        parts.concat()
    }

    fn visits(self, known: &[&CrawlerTotals]) -> Block {
        let language = self.language;
        let came = |name: &str| known.iter().any(|one| one.name == name && one.counts.visits > 0);
        let absent: Vec<_> = self.site.watched.iter().map(|crawler| crawler.name).filter(|name| !came(name)).collect();
        let mut footnotes = Vec::new();
        if !absent.is_empty() {
            footnotes.push(Block::note(Tone::Warning, t!(language, "crawls-absent", crawlers = absent.join(", "))));
        }
        for (crawler, ForbiddenVisits { revisits, path }) in &self.site.forbidden {
            let (count, at) = (number(revisits.visits), moment(language, revisits.last, self.site.zone));
            let note = t!(
                language,
                "crawls-forbidden",
                crawler = crawler,
                count = count,
                at = at,
                path = shorten(&readable_url(path), 100)
            );
            footnotes.push(Block::note(Tone::Warning, note));
        }
        if known.is_empty() {
            return Block::indented(footnotes);
        }
        footnotes.insert(0, Block::note(Tone::Dim, t!(language, "crawls-legend")));
        let rows = known.iter().map(|one| {
            let errors = one.counts.errors();
            let tone = if errors * 10 >= one.counts.visits.max(1) { Tone::Bad } else { Tone::Plain };
            vec![
                match self.site.forbidden.contains_key(&one.name) {
                    true => Cell::toned(Tone::Warning, format!("{} !", one.name)),
                    false => one.name.clone().into(),
                },
                number(one.verified).into(),
                number(one.unverified).into(),
                number(one.impostors).into(),
                Cell::toned(tone, number(errors)),
                self.length(one.counts.mean_response()),
            ]
        });
        let columns = self.columns("crawler", &["verified", "unverified", "impostors", "errors", "response"]);
        Block::Table(DataTable { footnotes, ..DataTable::new(columns, rows) })
    }

    fn stories(self, known: &[&CrawlerTotals]) -> Vec<Block> {
        let Self { site, language, now } = self;
        let firsts = site.delays.clone().medians();
        let came: Vec<_> = known.iter().filter(|one| one.counts.visits > 0).map(|one| &*one.name).collect();
        if firsts.stories == 0 || came.is_empty() {
            return Vec::new();
        }
        let rows = came.iter().map(|name| {
            let first = firsts.crawlers.get(*name);
            vec![
                name.to_string().into(),
                number(first.map_or(0, |first| first.fetched) as i64).into(),
                number(site.not_fetched(name) as i64).into(),
                self.length(first.map(|first| first.median)),
            ]
        });
        let mut blocks = vec![
            Block::heading(t!(language, "crawls-heading-articles", n = firsts.stories)),
            Block::table(self.columns("crawler", &["fetched", "not-fetched", "median"]), rows),
        ];
        for crawler in site.watched.iter().filter(|one| came.contains(&one.name) && !one.not_fetched.is_empty()) {
            let mut list =
                vec![Block::Gap, Block::note(Tone::Plain, t!(language, "crawls-not-fetched", crawler = crawler.name))];
            for story in crawler.not_fetched.iter().take(SHORT_LIST) {
                let waiting = t!(language, "crawls-waiting", time = span(language, now - story.came_out()));
                list.push(story_block(story, &waiting));
            }
            list.push(Block::indented(self.more(site.not_fetched(crawler.name), SHORT_LIST)));
            blocks.push(Block::indented(list));
        }
        blocks
    }

    fn sources(self) -> Vec<Block> {
        let Self { site, language, .. } = self;
        if site.sources.iter().all(|source| source.crawlers.is_empty()) {
            return Vec::new();
        }
        let row = |source: &VisitedSource| {
            let mut row = vec![shorten(&source.name, 40).into()];
            for crawler in &site.watched {
                let revisits = source.crawlers.iter().find(|(name, _)| name == crawler.name);
                row.push(match revisits.map(|(_, revisits)| revisits.interval()) {
                    Some(None) => t!(language, "crawls-once").into(),
                    interval => self.length(interval.flatten()),
                });
            }
            row
        };
        let table = Block::table(self.watched_columns("source"), site.sources.iter().map(row));
        vec![Block::heading(t!(language, "crawls-heading-sources")), table]
    }

    fn days(self) -> Vec<Block> {
        let rows = self.site.days.iter().map(|day| {
            let visits =
                day.watched.iter().map(|counts| format!("{} ({})", number(counts.visits), number(counts.errors())));
            let cells = std::iter::once(day.date.to_string()).chain(visits).chain([number(day.traffic.server_errors)]);
            cells.map(Cell::from).collect()
        });
        let mut columns = self.watched_columns("day");
        columns.push(TableColumn::number(t!(self.language, "crawls-column-server-errors")));
        vec![Block::heading(t!(self.language, "crawls-heading-days")), Block::table(columns, rows)]
    }

    fn visitors(self, heading: &str, visitors: Vec<BotVisits>, limit: usize) -> Vec<Block> {
        let Self { site, language, .. } = self;
        if visitors.is_empty() {
            return Vec::new();
        }
        let mut list = Vec::new();
        for visitor in visitors.iter().take(limit) {
            let (at, address) = (moment(language, visitor.at, site.zone), visitor.address.unwrap_or(NONE));
            let last = t!(language, "crawls-visitor", visits = number(visitor.visits), at = at, address = address);
            list.push(Block::Line { pieces: vec![Tone::Strong.on(visitor.name), last.into()] });
            list.push(Block::indented([Block::note(Tone::Dim, visitor.user_agent.into())]));
        }
        list.extend(self.more(visitors.len(), limit));
        vec![Block::heading(t!(language, heading)), Block::indented(list)]
    }

    fn referrers(self) -> Vec<Block> {
        let Self { site, language, .. } = self;
        if site.referrers.is_empty() {
            return Vec::new();
        }
        let rows =
            site.referrers.iter().take(LIST).map(|one| vec![shorten(&one.host, 60).into(), number(one.visits).into()]);
        let mut table = DataTable::new(self.columns("host", &["readers"]), rows);
        table.footnotes.extend(self.more(site.referrers.len(), LIST));
        let mut list = Vec::new();
        if !site.most_referred.is_empty() {
            list.push(Block::note(Tone::Plain, t!(language, "crawls-most-referred")));
        }
        for (story, hosts) in site.most_referred.iter().take(SHORT_LIST) {
            let hosts = hosts.iter().take(SHORT_LIST).map(|one| format!("{} {}", one.host, number(one.visits)));
            list.push(story_block(story, &hosts.collect::<Vec<_>>().join(", ")));
        }
        vec![Block::heading(t!(language, "crawls-heading-referrers")), Block::Table(table), Block::indented(list)]
    }

    fn more(self, all: usize, shown: usize) -> Option<Block> {
        (all > shown)
            .then(|| Block::note(Tone::Dim, t!(self.language, "crawls-more", n = number((all - shown) as i64))))
    }

    /// A column of names, then columns of figures, each by the end of its message's key.
    fn columns(self, names: &str, figures: &[&str]) -> Vec<TableColumn> {
        let title = |key: &str| t!(self.language, &format!("crawls-column-{key}"));
        std::iter::once(TableColumn::text(title(names)))
            .chain(figures.iter().map(|key| TableColumn::number(title(key))))
            .collect()
    }

    /// A column of names, then one for each watched crawler.
    fn watched_columns(self, names: &str) -> Vec<TableColumn> {
        let mut columns = self.columns(names, &[]);
        columns.extend(self.site.watched.iter().map(|crawler| TableColumn::number(crawler.name.into())));
        columns
    }

    fn length(self, length: Option<Span>) -> Cell {
        length.map_or_else(|| Cell::toned(Tone::Dim, NONE.into()), |length| span(self.language, length).into())
    }
}

fn last_visits<'a>(crawlers: &[&'a CrawlerTotals]) -> Vec<BotVisits<'a>> {
    let visitors = crawlers.iter().filter(|one| one.counts.visits > 0).filter_map(|one| {
        let last = one.last.as_ref()?;
        let address = last.address.as_deref();
        Some(BotVisits { name: &one.name, visits: one.counts.visits, at: last.at, address, user_agent: &last.agent })
    });
    visitors.collect()
}

fn story_block(story: &Story, note: &str) -> Block {
    let title = story.title.as_deref().map(|title| shorten(title, 60)).unwrap_or_default();
    Block::indented([
        Block::Line { pieces: vec![title.into(), Tone::Dim.on(format!("({note})"))] },
        Block::indented([Block::line(Tone::Dim.on(readable_url(&story.url)))]),
    ])
}
