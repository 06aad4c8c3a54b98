//! A site's week in sections, for the digest and the dashboard alike.

use std::cmp::Reverse;

use super::figures::Loss;
use super::model::{Report, SiteReport, WeekReview};
use super::story::headline;
use super::trend::Trend;
use crate::alerts::words::{problems, staff};
use crate::core::periods::lasted;
use crate::core::stats::share;
use crate::core::{Channel, Language, Severity, Span};
use crate::document::phrases::{NONE, channel_title, number, percent, places, shorten, source_name, state_name, tone};
use crate::document::words::{moment, span, t};
use crate::document::{Block, Cell, Chapter, Comparison, Href, ListItem, TableColumn, Tone};
use crate::engines;
use crate::engines::figures::MarkupCounts;
use crate::stories::story::Story;

/// The incident's page has the whole of a long note.
const NOTE_COLUMNS: usize = 400;
/// The stories in one of the digest's lists.
const FEW: usize = 3;
/// A source or a section with less is not healthy, though it was the same last week.
const FULL_COVERAGE: f64 = 0.95;
/// Nor is a site on which more polls fail.
const FEW_ERRORS: f64 = 0.01;

pub struct WeekChapters<'a> {
    pub report: &'a Report,
    pub site: &'a SiteReport,
    pub review: &'a WeekReview,
    /// The most rows in a table; absent for all of them.
    pub rows: Option<usize>,
    /// Where a story's headline leads.
    pub link: fn(&str) -> Option<Href>,
}

impl WeekChapters<'_> {
    /// All that the site has something to show in.
    pub fn all(&self) -> impl Iterator<Item = Chapter> + use<> {
        let listed = [Some(self.channels()), self.categories(), self.sections(), Some(self.crawlers())];
        let indexed = engines::words::sections(&self.site.engines, self.report.language, self.site.zone);
        let findings_page = self.report.pages.link("findings", &[("site", &self.site.name)]);
        let rest = [
            Some(self.incidents()),
            self.site.audit.section(findings_page, self.report.language, self.report.now),
            super::markup::chapter(&self.site.figures.markup, self.report.language),
            self.unlisted(self.stories()),
            self.slowest(self.stories(), Span::ZERO),
            Some(self.health()),
        ];
        listed.into_iter().flatten().chain(indexed).chain(rest.into_iter().flatten())
    }

    /// For the digest: without what is healthy and as it was. With no week to compare with, the main figures stay.
    pub fn brief(&self) -> impl Iterator<Item = Chapter> + use<> {
        let (language, figures) = (self.report.language, &self.site.figures);
        let named: u64 = figures.sections.values().map(|section| section.stories).sum();
        let by_section = self.sections().filter(|_| named * 2 > figures.stories).or_else(|| self.categories());
        let main =
            [Some(self.channels()), by_section, Some(self.crawlers()).filter(|_| !self.review.crawlers.is_empty())];
        let main =
            main.into_iter().flatten().chain(engines::words::sections(&self.site.engines, language, self.site.zone));
        let compared = self.review.compared;
        let findings_page = self.report.pages.link("findings", &[("site", &self.site.name)]);
        let is_listed =
            |chapter: &Chapter| chapter.blocks.iter().any(|it| matches!(it, Block::List { .. } | Block::Table(_)));
        let markup = MarkupCounts {
            faults: figures
                .markup
                .faults
                .clone()
                .into_iter()
                .filter(|(fault, _)| fault.severity() != Severity::Note)
                .collect(),
            ..figures.markup
        };
        let rest = [
            Some(self.incidents()),
            self.site.audit.section(findings_page, language, self.report.now),
            super::markup::chapter(&markup, language),
            self.unlisted(FEW),
            self.slowest(FEW, self.site.late_after),
            unusual(self.health()),
        ];
        main.filter_map(move |it| if compared { unusual(it) } else { Some(it) })
            .chain(rest.into_iter().flatten().filter(is_listed))
    }

    fn channels(&self) -> Chapter {
        let language = self.report.language;
        let channels = &self.site.figures.channels;
        let longest = channels.values().filter_map(|figures| figures.delays.median()).max();
        let rows = channels.iter().map(|(channel, now)| {
            let before = self.review.before.channels.get(channel).cloned().unwrap_or_default();
            vec![
                channel_title(language, *channel).into(),
                delay_bar(language, now.delays.median(), before.delays.median(), longest),
                Comparison::new(now.delays.p95(), before.delays.p95()).delay(language),
                coverage_cell(language, now.coverage(), before.coverage()),
            ]
        });
        let columns = delay_columns(language, t!(language, "report-column-channel"), ["most", "coverage"]);
        let mut blocks = self.table(columns, rows.collect());
        let boxed: u64 = channels.values().map(|figures| figures.side_box_only).sum();
        if boxed > 0 {
            blocks.push(Block::note(
                Tone::Dim,
                t!(language, "report-side-box-note", count = boxed, number = number(boxed)),
            ));
        }
        Chapter { title: t!(language, "report-section-channels"), blocks }
    }

    /// Slowest first.
    fn categories(&self) -> Option<Chapter> {
        let (language, site) = (self.report.language, self.site);
        let mut sources: Vec<_> = site.sources_in(Channel::Category).collect();
        sources.sort_by_key(|source| Reverse(site.figures.source(source.id).delays.median()));
        let longest = site.figures.source(sources.first()?.id).delays.median();
        let rows = sources.iter().map(|source| {
            let (now, before) = (site.figures.source(source.id), self.review.before.source(source.id));
            let coverage = site.never_listed_share(source).map(|lost| 1.0 - lost);
            let covered_before = coverage.and(share(before.listed, before.listed + before.missed));
            vec![
                Cell { link: Href::web(&source.url), ..source_name(&source.name, 40).into() },
                delay_bar(language, now.delays.median(), before.delays.median(), longest),
                number(now.listed).into(),
                coverage_cell(language, coverage, covered_before),
            ]
        });
        let columns = delay_columns(language, channel_title(language, Channel::Category), ["stories", "coverage"]);
        Some(Chapter { title: t!(language, "report-section-categories"), blocks: self.table(columns, rows.collect()) })
    }

    /// By the section that the site names for each story, busiest first.
    fn sections(&self) -> Option<Chapter> {
        let (language, figures) = (self.report.language, &self.site.figures);
        let mut sections: Vec<_> = figures.sections.iter().collect();
        sections.sort_by_key(|(_, section)| Reverse(section.stories));
        let longest = sections
            .iter()
            .take(self.rows.unwrap_or(sections.len()))
            .filter_map(|(_, section)| section.channel.delays.median())
            .max();
        let unnamed = figures.stories - sections.iter().map(|(_, section)| section.stories).sum::<u64>();
        let rows = sections.iter().map(|(name, section)| {
            let (now, before) = (&section.channel, self.review.before.sections.get(*name).map(|it| &it.channel));
            let link = self.report.pages.link("stories", &[("site", &self.site.name), ("section", name)]);
            vec![
                Cell { link, ..shorten(name, 40).into() },
                delay_bar(language, now.delays.median(), before.and_then(|it| it.delays.median()), longest),
                number(section.stories).into(),
                coverage_cell(language, now.coverage(), before.and_then(|it| it.coverage())),
            ]
        });
        let columns = delay_columns(language, t!(language, "report-column-section"), ["stories", "coverage"]);
        let mut blocks = self.table(columns, rows.collect());
        if unnamed > 0 {
            blocks.push(Block::note(
                Tone::Dim,
                t!(language, "report-no-section", count = unnamed, number = number(unnamed)),
            ));
        }
        let title = t!(language, "report-section-sections", place = places(language, &[figures.leading_channel()?]));
        (!sections.is_empty()).then_some(Chapter { title, blocks })
    }

    fn crawlers(&self) -> Chapter {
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
                delay_bar(language, now, before, longest),
                percent(share(fetched as u64, crawler.stories as u64)).into(),
                Cell { note: errors, ..number(crawler.counts.visits.unsigned_abs()).into() },
            ]
        });
        let columns = delay_columns(language, t!(language, "report-column-crawler"), ["fetched", "visits"]);
        Chapter { title, blocks: self.table(columns, rows.collect()) }
    }

    /// Open ones first, then the newest.
    pub fn incidents(&self) -> Chapter {
        let (language, audience) = (self.report.language, self.report.audience(self.site));
        let title = t!(language, "report-section-incidents");
        let mut episodes = self.site.week_episodes();
        let new = self.site.accepted.iter().filter(|accepted| self.site.period.contains(&accepted.at));
        let mut said: Vec<_> = new.map(|it| ListItem::plain(staff::accepted(it, language, audience.zone))).collect();
        let list = |entries: Vec<ListItem>| (!entries.is_empty()).then_some(Block::List { entries });
        if episodes.is_empty() {
            let mut chapter = nothing(title, t!(language, "report-no-incidents"));
            chapter.blocks.extend(list(said));
            return chapter;
        }
        episodes.sort_by_key(|episode| (episode.resolved().is_some(), Reverse(episode.since())));
        let rows = episodes.iter().map(|episode| {
            let (since, until) = (episode.since(), episode.resolved());
            let what = problems::title(episode.kind(), episode.incidents(), audience);
            let (link, hit) = (self.report.pages.incident(episode.id()), self.site.hits.count(episode.incidents()));
            vec![
                Cell { note: Some(moment(language, since, audience.zone)), link, ..what.into() },
                if hit == 0 { NONE.into() } else { number(hit as u64) }.into(),
                Cell {
                    note: until.is_none().then(|| t!(language, "report-still-open")),
                    note_tone: Tone::Bad,
                    ..span(language, lasted(episode.incidents(), &self.site.gaps, audience.now)).into()
                },
            ]
        });
        let columns = vec![
            TableColumn::text(t!(language, "report-column-incident")),
            TableColumn::number(t!(language, "report-column-stories")),
            TableColumn::number(t!(language, "report-column-lasted")),
        ];
        let mut blocks = self.table(columns, rows.collect());
        for episode in &episodes {
            let what = problems::title(episode.kind(), episode.incidents(), audience);
            for note in staff::notes(episode.incidents()) {
                let text = shorten(&staff::note(note, language, audience.zone), NOTE_COLUMNS);
                let about = format!("{what} · {}", moment(language, note.at, audience.zone));
                said.push(ListItem { note: Some(about), ..ListItem::plain(text) });
            }
        }
        said.truncate(self.rows.unwrap_or(usize::MAX));
        blocks.extend(list(said));
        Chapter { title, blocks }
    }

    fn health(&self) -> Chapter {
        let language = self.report.language;
        let Trend { now, before, .. } = Trend::of(self.report, [self.site]);
        let response = Comparison::new(now.polls.mean_response(), before.polls.mean_response());
        let watched = Comparison::new(Some(now.watched), Some(before.watched).filter(|share| *share > 0.0));
        let errors = Comparison::new(now.polls.error_rate(), before.polls.error_rate());
        let rows = [
            (t!(language, "report-error-rate"), warned_if(errors.now >= Some(FEW_ERRORS), errors.errors(language))),
            (t!(language, "report-response-time"), response.cell(language, Span::millis(100))),
            (t!(language, "report-watched"), watched.coverage(language)),
        ];
        let columns = vec![
            TableColumn::text(t!(language, "report-polls", count = now.polls.polls, number = number(now.polls.polls))),
            TableColumn::number(t!(language, "report-column-week")),
        ];
        let rows = rows.map(|(label, figure)| vec![label.into(), figure]);
        Chapter { title: t!(language, "report-section-health"), blocks: vec![Block::table(columns, rows)] }
    }

    fn slowest(&self, most: usize, beyond: Span) -> Option<Chapter> {
        let language = self.report.language;
        let entries = self.review.slowest.iter().filter(|(_, slow)| slow.delay > beyond).map(|(story, slow)| {
            let (place, delay) = (places(language, &[slow.channel]), span(language, slow.delay));
            self.story(story, t!(language, "report-story-slow", place = place, delay = delay))
        });
        let entries: Vec<_> = entries.take(most).collect();
        let title = t!(language, "report-section-slowest");
        (!entries.is_empty()).then(|| Chapter { title, blocks: vec![Block::List { entries }] })
    }

    fn unlisted(&self, most: usize) -> Option<Chapter> {
        let language = self.report.language;
        let unlisted = self.review.unlisted.iter().take(most);
        let entries: Vec<_> = unlisted.map(|(story, losses)| self.story(story, self.losses(losses))).collect();
        let more = (self.review.unlisted_count - entries.len()) as u64;
        let link = self.report.pages.link("stories", &[("site", &self.site.name), ("show", "unlisted")]);
        let text = match link {
            Some(_) => t!(language, "report-more", count = number(more)),
            None => t!(language, "report-unlisted-more", number = number(more)),
        };
        let more = (more > 0).then(|| Block::More(ListItem::linked(text, link)));
        let blocks = std::iter::once(Block::List { entries }).chain(more).collect();
        (!self.review.unlisted.is_empty()).then(|| Chapter { title: t!(language, "report-section-unlisted"), blocks })
    }

    /// Where one story is missing, and the incident behind that.
    fn losses(&self, losses: &[Loss]) -> String {
        let (language, audience) = (self.report.language, self.report.audience(self.site));
        let absent: Vec<_> = losses.iter().filter(|loss| !loss.in_side_box).map(|loss| loss.channel).collect();
        let cause = losses.iter().find_map(|loss| self.site.cause_of(loss));
        let parts = [
            losses.iter().any(|loss| loss.in_side_box).then(|| t!(language, "report-side-box-only")),
            (!absent.is_empty()).then(|| match absent.len() == self.site.figures.channels.len() {
                true => t!(language, "cms-no-channel"),
                false => t!(language, "report-story-unlisted", places = places(language, &absent)),
            }),
            cause.map(|incident| problems::title(incident.kind, std::iter::once(incident), audience)),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// The most stories in a list.
    fn stories(&self) -> usize {
        self.rows.map_or(10, |rows| (rows / 5).clamp(3, 10))
    }

    fn story(&self, stored: &Story, note: String) -> ListItem {
        let note = format!("{} · {note}", moment(self.report.language, stored.came_out(), self.site.zone));
        ListItem { text: shorten(&headline(stored), 160), note: Some(note), link: (self.link)(&stored.url) }
    }

    fn table(&self, columns: Vec<TableColumn>, mut rows: Vec<Vec<Cell>>) -> Vec<Block> {
        let link = self.report.pages.link("site", &[("name", &self.site.name), ("rows", "all")]);
        let shown = self.rows.unwrap_or(rows.len());
        let more = more(self.report.language, rows.len().saturating_sub(shown), link);
        rows.truncate(shown);
        std::iter::once(Block::table(columns, rows)).chain(more).collect()
    }
}

/// One row for each site, worst first.
pub fn sites(report: &Report, most: usize, compare: bool) -> Vec<Block> {
    let language = report.language;
    let rows = report.worst_first().into_iter().take(most).map(|site| {
        let (trend, state) = (Trend::of(report, [site]), site.state());
        let figure =
            |cell: Cell| if compare || cell.note_tone == Tone::Bad { cell } else { Cell { note: None, ..cell } };
        vec![
            Cell { link: report.pages.link("site", &[("name", &site.name)]), ..shorten(&site.name, 40).into() },
            match report.is_chosen {
                true if site.figures.polls().polls == 0 => NONE.to_owned().into(),
                true => span(language, site.outage()).into(),
                false => Cell::toned(tone(state), state_name(language, state)),
            },
            number(site.figures.stories).into(),
            figure(trend.delay().delay(language)),
            figure(trend.coverage().coverage(language)),
        ]
    });
    let columns = vec![
        TableColumn::text(t!(language, "report-column-site")),
        TableColumn::text(if report.is_chosen {
            t!(language, "report-column-outage")
        } else {
            t!(language, "report-column-state")
        }),
        TableColumn::number(t!(language, "report-column-stories")),
        TableColumn::number(t!(language, "report-column-half")),
        TableColumn::number(t!(language, "report-column-coverage")),
    ];
    let more = more(language, report.sites.len().saturating_sub(most), report.pages.link("./", &[]));
    std::iter::once(Block::table(columns, rows)).chain(more).collect()
}

fn more(language: Language, count: usize, link: Option<Href>) -> Option<Block> {
    (count > 0).then(|| Block::More(ListItem::linked(t!(language, "report-more", count = count), link)))
}

fn nothing(title: String, why: String) -> Chapter {
    Chapter { title, blocks: vec![Block::note(Tone::Dim, why)] }
}

/// A column of names, the median delay, and two columns of figures, each by the end of its message's key.
fn delay_columns(language: Language, names: String, figures: [&str; 2]) -> Vec<TableColumn> {
    let [third, fourth] = figures.map(|key| TableColumn::number(t!(language, &format!("report-column-{key}"))));
    vec![TableColumn::text(names), TableColumn::text(t!(language, "report-column-half")), third, fourth]
}

fn warned_if(is_unhealthy: bool, cell: Cell) -> Cell {
    if is_unhealthy { Cell { tone: Tone::Warning, ..cell } } else { cell }
}

fn coverage_cell(language: Language, now: Option<f64>, before: Option<f64>) -> Cell {
    warned_if(now.is_some_and(|share| share < FULL_COVERAGE), Comparison::new(now, before).coverage(language))
}

/// With only the figures that have changed or are not healthy. Absent if there are none.
fn unusual(mut chapter: Chapter) -> Option<Chapter> {
    let is_marked = |tone: Tone| matches!(tone, Tone::Warning | Tone::Bad);
    let is_unusual = |cell: &Cell| is_marked(cell.tone) || matches!(cell.note_tone, Tone::Good | Tone::Bad);
    let mut is_worth_reading = false;
    chapter.blocks.retain_mut(|block| {
        let stays = match block {
            Block::Table(table) => {
                table.rows.retain(|row| row.iter().any(is_unusual));
                !table.rows.is_empty()
            }
            Block::Tiles { tiles } => tiles.iter().any(|tile| is_unusual(&tile.figure)),
            Block::Note { tone, .. } if is_marked(*tone) => true,
            _ => return true,
        };
        is_worth_reading |= stays;
        stays
    });
    is_worth_reading.then_some(chapter)
}

fn delay_bar(language: Language, now: Option<Span>, before: Option<Span>, longest: Option<Span>) -> Cell {
    let bar = now.zip(longest).map(|(delay, longest)| (delay.ratio(longest) * 100.0).ceil() as u8);
    Cell { bar, ..Comparison::new(now, before).delay(language) }
}
