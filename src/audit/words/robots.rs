//! A robots.txt in words: what has changed in it, and whom it lets in.

use url::Url;

use super::permission::by_purpose;
use crate::audit::robots_history::{RobotsChangeNews, RobotsHistory, pages_of};
use crate::audit::rules::versions::{PageShare, RobotsEffect, SitePages, StoredVersion};
use crate::config::Site;
use crate::core::crawler::CRAWLERS;
use crate::core::{Crawler, Language, Zone};
use crate::document::phrases::{shorten, some_names};
use crate::document::words::{moment, t};
use crate::document::{Audience, Block, Cell, Chapter, ListItem, TableColumn, Tone};
use crate::read::robots::{Difference, robots_url};

/// Of the added lines, and of the removed ones.
pub const LINES_SHOWN: usize = 20;
const LINES_IN_HISTORY: usize = 4;
const NAMES_SHOWN: usize = 8;

pub fn change_blocks(changes: &[RobotsChangeNews], Audience { language, zone, .. }: Audience) -> Vec<Block> {
    let first = &changes[0];
    let since = moment(language, first.since, zone);
    let (opening, advice) = match first.servers_disagree {
        true => (t!(language, "robots-disagree", since = since), t!(language, "robots-disagree-advice")),
        false => (t!(language, "robots-changed", since = since), t!(language, "robots-changed-advice")),
    };
    let mut blocks = vec![Block::note(Tone::Plain, opening)];
    blocks.extend(changes.iter().map(|change| Block::line(change.file.as_str())));
    [blocks, meaning(changes, language), lines(first, language), vec![Block::Gap, Block::note(Tone::Dim, advice)]]
        .concat()
}

fn list(lines: Vec<String>) -> Block {
    Block::List { entries: lines.into_iter().map(ListItem::plain).collect() }
}

pub fn meaning(changes: &[RobotsChangeNews], language: Language) -> Vec<Block> {
    let mut effects: Vec<_> = changes.iter().flat_map(|it| effect_lines(&it.effects, &it.pages, language)).collect();
    effects.extend(effects.is_empty().then(|| t!(language, "robots-no-effect")));
    effects.splice(..0, changes[0].is_emptied.then(|| t!(language, "robots-emptied")));
    let title =
        if changes[0].servers_disagree { t!(language, "robots-other-meaning") } else { t!(language, "robots-meaning") };
    vec![Block::heading(title), list(effects)]
}

pub fn lines(change: &RobotsChangeNews, language: Language) -> Vec<Block> {
    vec![Block::heading(t!(language, "robots-lines")), list(changed_lines(&change.difference, LINES_SHOWN, language))]
}

pub fn changed_lines(difference: &Difference, most: usize, language: Language) -> Vec<String> {
    let mut shown = difference.clone();
    let more = shown.truncate(most);
    let added = shown.added.iter().map(|line| t!(language, "access-added", line = shorten(line, 400)));
    let removed = shown.removed.iter().map(|line| t!(language, "access-removed", line = shorten(line, 400)));
    added.chain(removed).chain((more > 0).then(|| t!(language, "access-more-changes", count = more))).collect()
}

pub fn effect_lines(effects: &[RobotsEffect], pages: &SitePages, language: Language) -> Vec<String> {
    let mut lines = Vec::new();
    for RobotsEffect { crawlers, lost, gained } in effects {
        let crawlers: Vec<_> = crawlers.iter().filter_map(|name| Crawler::named(name)).collect();
        for group in by_purpose(&crawlers, |crawler| Some(crawler), language) {
            let names = some_names(language, group.members.iter().map(|crawler| crawler.name), NAMES_SHOWN);
            let who = format!("{names} ({})", group.purpose);
            let what = |share: &PageShare| (!share.is_empty()).then(|| share_words(share, pages, language));
            lines.extend(what(lost).map(|what| t!(language, "robots-lost", crawlers = &who, what = what)));
            lines.extend(what(gained).map(|what| t!(language, "robots-gained", crawlers = &who, what = what)));
        }
    }
    lines
}

fn share_words(share: &PageShare, pages: &SitePages, language: Language) -> String {
    if *share == pages.share(|_| true) {
        return t!(language, "robots-everything");
    }
    let sources = some_names(language, share.sources.iter().map(String::as_str), NAMES_SHOWN);
    let stories = t!(language, "robots-some-stories", count = share.stories, all = pages.stories.len());
    let parts = [(!share.sources.is_empty()).then_some(sources), (share.stories > 0).then_some(stories)];
    parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
}

/// Whom the site's own robots.txt lets in, and every file's versions. Empty until one has been read.
pub fn chapters(site: &Site, history: RobotsHistory, language: Language, zone: Zone) -> Vec<Chapter> {
    let (RobotsHistory { versions, stories }, file) = (history, robots_url(&site.url));
    let Some(current) = versions.iter().filter(|it| it.url == file).max_by_key(|it| it.last_seen) else {
        return Vec::new();
    };
    let pages = pages_of(site, stories).under(&file);
    let closed_to = |crawler: &Crawler| {
        let closed = pages.share(|url| !current.rules.decide(crawler, url).allowed);
        (!closed.is_empty()).then(|| share_words(&closed, &pages, language))
    };
    let mut rows = Vec::new();
    for group in by_purpose(CRAWLERS, Some, language) {
        let mut verdicts: Vec<_> = group.members.iter().map(|crawler| (closed_to(crawler), crawler.name)).collect();
        verdicts.sort_by(|(one, _), (other, _)| one.cmp(other));
        for alike in verdicts.chunk_by(|(one, _), (other, _)| one == other) {
            let verdict = match &alike[0].0 {
                None => Cell::toned(Tone::Good, t!(language, "robots-open")),
                Some(what) => Cell::toned(Tone::Warning, t!(language, "robots-closed", what = what)),
            };
            let names = Vec::from_iter(alike.iter().map(|(_, name)| *name));
            rows.push(vec![group.purpose.clone().into(), verdict, names.join(", ").into()]);
        }
    }
    let columns = [
        t!(language, "robots-column-purpose"),
        t!(language, "robots-column-verdict"),
        t!(language, "crawls-column-crawler"),
    ];
    let read = t!(language, "robots-as-read", at = moment(language, current.last_seen, zone));
    let table = vec![Block::table(columns.map(TableColumn::text).into(), rows), Block::note(Tone::Dim, read)];
    let past = versions.chunk_by(|a, b| a.url == b.url).flat_map(|own| past_versions(own, &file, language, zone));
    vec![
        Chapter { title: t!(language, "robots-who"), blocks: table },
        Chapter { title: t!(language, "robots-versions"), blocks: past.collect() },
    ]
}

/// The newest first, each against the one before it.
fn past_versions(versions: &[StoredVersion], main: &Url, language: Language, zone: Zone) -> Vec<Block> {
    let mut blocks =
        Vec::from_iter((versions[0].url != *main).then(|| Block::Subheading { text: versions[0].url.to_string() }));
    for (place, version) in versions.iter().enumerate().rev() {
        let [from, to] = [version.first_seen, version.last_seen].map(|at| moment(language, at, zone));
        let lines = match place.checked_sub(1) {
            Some(before) => {
                changed_lines(&version.rules.difference_from(&versions[before].rules), LINES_IN_HISTORY, language)
            }
            None => vec![t!(language, "robots-first-version")],
        };
        blocks.push(Block::note(Tone::Strong, t!(language, "report-from-to", from = from, to = to)));
        blocks.push(list(lines));
    }
    blocks
}
