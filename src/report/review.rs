//! A site's week in sections, for the digest and the dashboard alike.

use std::cmp::Reverse;

use super::document::{Block, Cell, Column, Entry, Link, Section, Table};
use super::figures::share;
use super::model::{Report, Review, SiteReport};
use super::phrases::{channel_title, headline, number, percent, places, state_name, tone};
use super::terminal::{Tone, shorten};
use super::trend::{Pair, Trend};
use super::words::{moment, span, t};
use super::{problems, tables};
use crate::model::article::Article;
use crate::model::incident::Incident;
use crate::model::{Channel, Language, Span};

pub struct Week<'a> {
    pub report: &'a Report,
    pub site: &'a SiteReport,
    pub review: &'a Review,
    /// The most rows in a table; lists of stories get half.
    pub rows: usize,
    /// Where a story's headline leads.
    pub link: fn(&str) -> Option<Link>,
}

impl Week<'_> {
    pub fn channels(&self) -> Section {
        let language = self.report.language;
        let channels = &self.site.figures.channels;
        let longest = channels.values().filter_map(|figures| figures.delays.median()).max();
        let rows = channels.iter().map(|(channel, now)| {
            let before = self.review.before.channels.get(channel).cloned().unwrap_or_default();
            vec![
                channel_title(language, *channel).into(),
                delay_bar(language, Pair(now.delays.median(), before.delays.median()), longest),
                Pair(now.delays.p95(), before.delays.p95()).delay(language),
                Pair(now.coverage(), before.coverage()).coverage(language),
            ]
        });
        let columns = vec![
            Column::text(t!(language, "report-column-channel")),
            Column::text(t!(language, "report-column-half")),
            Column::number(t!(language, "report-column-most")),
            Column::number(t!(language, "report-column-coverage")),
        ];
        Section { title: t!(language, "report-section-channels"), blocks: self.table(columns, rows.collect()) }
    }

    /// Slowest first.
    pub fn categories(&self) -> Option<Section> {
        let (language, site) = (self.report.language, self.site);
        let mut sources: Vec<_> = tables::of_channel(site, Channel::Category).collect();
        sources.sort_by_key(|source| Reverse(site.figures.source(source.id).delays.median()));
        let longest = site.figures.source(sources.first()?.id).delays.median();
        let rows = sources.iter().map(|source| {
            let (now, before) = (site.figures.source(source.id), self.review.before.source(source.id));
            let coverage = site.never_listed_share(source).map(|lost| 1.0 - lost);
            let covered_before = coverage.and(share(before.listed, before.listed + before.missed));
            vec![
                Cell { link: Link::web(&source.url), ..shorten(&source.name, 40).into() },
                delay_bar(language, Pair(now.delays.median(), before.delays.median()), longest),
                number(now.listed).into(),
                Pair(coverage, covered_before).coverage(language),
            ]
        });
        let columns = vec![
            Column::text(channel_title(language, Channel::Category)),
            Column::text(t!(language, "report-column-half")),
            Column::number(t!(language, "report-column-stories")),
            Column::number(t!(language, "report-column-coverage")),
        ];
        Some(Section { title: t!(language, "report-section-categories"), blocks: self.table(columns, rows.collect()) })
    }

    pub fn crawlers(&self) -> Section {
        let (language, crawlers) = (self.report.language, &self.review.crawlers);
        let title = t!(language, "report-section-crawlers");
        if crawlers.is_empty() {
            return nothing(title, t!(language, "report-no-logs"));
        }
        let longest = crawlers.iter().filter_map(|crawler| Some(crawler.first_crawl?.median)).max();
        let rows = crawlers.iter().map(|crawler| {
            let [now, before] = [crawler.first_crawl, crawler.first_crawl_before].map(|first| Some(first?.median));
            let fetched = crawler.first_crawl.map_or(0, |first| first.fetched);
            let errors = crawler.counts.errors().unsigned_abs();
            let errors = (errors > 0).then(|| t!(language, "report-errors", count = errors, number = number(errors)));
            vec![
                crawler.name.to_owned().into(),
                delay_bar(language, Pair(now, before), longest),
                percent(share(fetched as u64, crawler.articles as u64)).into(),
                Cell { note: errors, ..number(crawler.counts.visits.unsigned_abs()).into() },
            ]
        });
        let columns = vec![
            Column::text(t!(language, "report-column-crawler")),
            Column::text(t!(language, "report-column-half")),
            Column::number(t!(language, "report-column-fetched")),
            Column::number(t!(language, "report-column-visits")),
        ];
        Section { title, blocks: self.table(columns, rows.collect()) }
    }

    /// Newest first. Those of one kind that opened together share a row.
    pub fn incidents(&self) -> Section {
        let (language, setting) = (self.report.language, self.report.setting(self.site));
        let title = t!(language, "report-section-incidents");
        let mut incidents: Vec<&Incident> = self.review.incidents.iter().collect();
        if incidents.is_empty() {
            return nothing(title, t!(language, "report-no-incidents"));
        }
        let key = |incident: &Incident| (incident.resolved.is_some(), Reverse(incident.opened), incident.kind);
        incidents.sort_by_key(|incident| key(incident));
        let rows = incidents.chunk_by(|a, b| key(a) == key(b)).map(|together| {
            let since = together.iter().map(|incident| incident.since).min().unwrap_or(setting.now);
            let until = together.iter().filter_map(|incident| incident.resolved).max();
            let what = problems::title(together[0].kind, together.iter().copied(), setting);
            let open = until.is_none().then(|| t!(language, "report-still-open"));
            vec![
                Cell { note: Some(moment(language, since, setting.zone)), ..what.into() },
                Cell {
                    note: open,
                    note_tone: Tone::Bad,
                    ..span(language, until.unwrap_or(setting.now) - since).into()
                },
            ]
        });
        let columns = vec![
            Column::text(t!(language, "report-column-incident")),
            Column::number(t!(language, "report-column-lasted")),
        ];
        Section { title, blocks: self.table(columns, rows.collect()) }
    }

    pub fn health(&self) -> Section {
        let language = self.report.language;
        let Trend { now, before, .. } = Trend::of(self.report, [self.site]);
        let response = Pair(now.polls.mean_response(), before.polls.mean_response());
        let watched = Pair(Some(now.watched), Some(before.watched).filter(|share| *share > 0.0));
        let rows = [
            (
                t!(language, "report-error-rate"),
                Pair(now.polls.error_rate(), before.polls.error_rate()).errors(language),
            ),
            (t!(language, "report-response-time"), response.cell(language, Span::millis(100))),
            (t!(language, "report-watched"), watched.coverage(language)),
        ];
        let columns = vec![
            Column::text(t!(language, "report-polls", count = now.polls.polls, number = number(now.polls.polls))),
            Column::number(t!(language, "report-column-week")),
        ];
        let rows = rows.into_iter().map(|(label, figure)| vec![label.into(), figure]).collect();
        Section { title: t!(language, "report-section-health"), blocks: vec![Block::Table(Table { columns, rows })] }
    }

    pub fn slowest(&self) -> Option<Section> {
        let language = self.report.language;
        let entries =
            self.review.slowest.iter().filter(|(.., delay)| *delay > Span::ZERO).map(|(article, channel, delay)| {
                let (place, delay) = (places(language, &[*channel]), span(language, *delay));
                self.story(article, t!(language, "report-story-slow", place = place, delay = delay))
            });
        let entries: Vec<_> = entries.take(self.stories()).collect();
        let title = t!(language, "report-section-slowest");
        (!entries.is_empty()).then(|| Section { title, blocks: vec![Block::List { entries }] })
    }

    pub fn unlisted(&self) -> Option<Section> {
        let language = self.report.language;
        let entries = self.review.unlisted.iter().take(self.stories()).map(|(article, channels)| {
            self.story(article, t!(language, "report-story-unlisted", places = places(language, channels)))
        });
        let entries: Vec<_> = entries.collect();
        let more = self.site.figures.incomplete.saturating_sub(entries.len() as u64);
        let more =
            (more > 0).then(|| Block::note(Tone::Dim, t!(language, "report-unlisted-more", number = number(more))));
        let blocks = std::iter::once(Block::List { entries }).chain(more).collect();
        (!self.review.unlisted.is_empty()).then(|| Section { title: t!(language, "report-section-unlisted"), blocks })
    }

    fn stories(&self) -> usize {
        (self.rows / 5).clamp(3, 10)
    }

    fn story(&self, article: &Article, note: String) -> Entry {
        let note = format!("{} · {note}", moment(self.report.language, article.origin(), self.site.zone));
        Entry { text: shorten(headline(article), 160), note: Some(note), link: (self.link)(&article.url) }
    }

    fn table(&self, columns: Vec<Column>, rows: Vec<Vec<Cell>>) -> Vec<Block> {
        cut(self.report.language, Table { columns, rows }, self.rows)
    }
}

/// One row for each site, worst first.
pub fn sites(report: &Report, most: usize, link: impl Fn(&SiteReport) -> Option<Link>, compare: bool) -> Vec<Block> {
    let language = report.language;
    let rows = report.worst_first().into_iter().map(|site| {
        let (trend, state) = (Trend::of(report, [site]), site.state());
        let figure =
            |cell: Cell| if compare || cell.note_tone == Tone::Bad { cell } else { Cell { note: None, ..cell } };
        vec![
            Cell { link: link(site), ..shorten(&site.name, 40).into() },
            Cell::toned(tone(state), state_name(language, state)),
            number(site.figures.articles).into(),
            figure(trend.delay().delay(language)),
            figure(trend.coverage().coverage(language)),
        ]
    });
    let columns = vec![
        Column::text(t!(language, "report-column-site")),
        Column::text(t!(language, "report-column-state")),
        Column::number(t!(language, "report-column-stories")),
        Column::number(t!(language, "report-column-half")),
        Column::number(t!(language, "report-column-coverage")),
    ];
    cut(language, Table { columns, rows: rows.collect() }, most)
}

fn cut(language: Language, mut table: Table, most: usize) -> Vec<Block> {
    let more = table.rows.len().saturating_sub(most);
    table.rows.truncate(most);
    let more = (more > 0).then(|| Block::note(Tone::Dim, t!(language, "report-more", count = more)));
    std::iter::once(Block::Table(table)).chain(more).collect()
}

fn nothing(title: String, why: String) -> Section {
    Section { title, blocks: vec![Block::note(Tone::Dim, why)] }
}

fn delay_bar(language: Language, delay: Pair<Span>, longest: Option<Span>) -> Cell {
    let bar = delay.0.zip(longest).map(|(delay, longest)| (delay.ratio(longest) * 100.0).ceil() as u8);
    Cell { bar, ..delay.delay(language) }
}
