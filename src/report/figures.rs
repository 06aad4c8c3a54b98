//! A period's statistics: delay and coverage per channel and source, and how the polls went.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use crate::model::article::{Sighting, percentile};
use crate::model::{ArticleId, Channel, SourceId, Span, Time};

#[derive(Clone, Debug, Default)]
pub struct Figures {
    /// New articles, first seen in the period.
    pub articles: u64,
    /// Those among them with no publication time, whose delay runs from the first sighting.
    pub undated: u64,
    pub channels: BTreeMap<Channel, ChannelFigures>,
    pub sources: BTreeMap<SourceId, SourceFigures>,
    /// Articles that at least one channel never listed.
    pub incomplete: u64,
}

#[derive(Clone, Debug, Default)]
pub struct ChannelFigures {
    pub listed: u64,
    /// Not listed, although there was time for it and newsmon was watching.
    pub never_listed: u64,
    pub delays: Delays,
}

#[derive(Clone, Debug, Default)]
pub struct SourceFigures {
    /// In its own list, not only in a side box.
    pub listed: u64,
    /// Expected by witnesses, and passed over.
    pub missed: u64,
    pub delays: Delays,
    pub polls: Polls,
}

/// The upper ends of delays, sorted.
#[derive(Clone, Debug, Default)]
pub struct Delays(Vec<Span>);

/// Polls, summed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Polls {
    pub polls: u64,
    pub failed: u64,
    pub answered: u64,
    /// The response times of the answered ones.
    pub elapsed: Span,
    pub fresh_links: u64,
    /// The time between polls, without the gaps.
    pub watched: Span,
}

pub fn share(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| part as f64 / whole as f64)
}

impl Figures {
    pub fn source(&self, id: Option<SourceId>) -> &SourceFigures {
        static NOTHING: std::sync::LazyLock<SourceFigures> = std::sync::LazyLock::new(SourceFigures::default);
        id.and_then(|id| self.sources.get(&id)).unwrap_or(&NOTHING)
    }

    /// All the sources' polls. The site was watched for as long as its most watched source.
    pub fn polls(&self) -> Polls {
        let mut all = Polls::default();
        for source in self.sources.values() {
            let watched = all.watched.max(source.polls.watched);
            all += source.polls;
            all.watched = watched;
        }
        all
    }
}

impl ChannelFigures {
    pub fn never_listed_share(&self) -> Option<f64> {
        share(self.never_listed, self.listed + self.never_listed)
    }

    pub fn coverage(&self) -> Option<f64> {
        share(self.listed, self.listed + self.never_listed)
    }
}

impl Delays {
    pub fn median(&self) -> Option<Span> {
        percentile(&self.0, 50)
    }

    pub fn p95(&self) -> Option<Span> {
        percentile(&self.0, 95)
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = Span> {
        self.0.iter().copied()
    }
}

impl FromIterator<Span> for Delays {
    fn from_iter<I: IntoIterator<Item = Span>>(delays: I) -> Self {
        let mut delays: Vec<_> = delays.into_iter().collect();
        delays.sort_unstable();
        Self(delays)
    }
}

impl Polls {
    pub fn error_rate(&self) -> Option<f64> {
        share(self.failed, self.polls)
    }

    pub fn mean_response(&self) -> Option<Span> {
        self.elapsed.as_millis().checked_div(self.answered as i64).map(Span::millis)
    }
}

impl AddAssign for Polls {
    fn add_assign(&mut self, more: Self) {
        self.polls += more.polls;
        self.failed += more.failed;
        self.answered += more.answered;
        self.elapsed = self.elapsed + more.elapsed;
        self.fresh_links += more.fresh_links;
        self.watched = self.watched + more.watched;
    }
}

/// A new article and its sightings.
#[derive(Debug, Default)]
pub struct Sighted {
    pub id: ArticleId,
    pub published: Option<Time>,
    pub first_seen: Time,
    pub sightings: Vec<(SourceId, Channel, Sighting)>,
}

impl Sighted {
    pub fn in_channel(&self, channel: Channel) -> Option<Sighting> {
        earliest(self.sightings.iter().filter(|(_, own, _)| *own == channel).map(|(_, _, sighting)| *sighting))
    }

    /// The delay that counts in statistics. A baseline has none, and a gap in polling blurs it.
    pub fn measured(&self, sighting: Sighting) -> Option<Span> {
        let delay = sighting.delay(self.published.unwrap_or(self.first_seen))?;
        (!sighting.gap).then_some(delay.max)
    }

    /// It came out while nobody was polling, so it may have come and gone on a page unseen.
    fn came_unwatched(&self) -> bool {
        let mut first = self.sightings.iter().filter(|(_, _, sighting)| sighting.at <= self.first_seen).peekable();
        first.peek().is_some() && first.all(|(_, _, sighting)| sighting.gap)
    }
}

/// Of sightings at one moment, the one that says the most about delay.
pub fn earliest(sightings: impl Iterator<Item = Sighting>) -> Option<Sighting> {
    sightings.min_by_key(|sighting| (sighting.at, sighting.after.is_none(), sighting.gap, sighting.after))
}

/// Articles worth naming, by id.
#[derive(Debug, Default)]
pub struct Notable {
    /// Slowest first.
    pub slowest: Vec<(ArticleId, Channel, Span)>,
    /// Newest first.
    pub unlisted: Vec<(ArticleId, Vec<Channel>)>,
}

const NAMED: usize = 10;

/// Counts a period's articles, oldest first, without keeping them.
pub struct Tally {
    /// The configured channels, and when each was first polled.
    channels: BTreeMap<Channel, Option<Time>>,
    /// An article first seen later than this may yet be listed.
    settled: Option<Time>,
    figures: Figures,
    notable: Notable,
}

impl Tally {
    pub fn new(channels: BTreeMap<Channel, Option<Time>>, settled: Option<Time>) -> Self {
        let empty = channels.keys().map(|channel| (*channel, ChannelFigures::default())).collect();
        Self {
            channels,
            settled,
            figures: Figures { channels: empty, ..Figures::default() },
            notable: Notable::default(),
        }
    }

    pub fn add(&mut self, article: &Sighted) {
        self.figures.articles += 1;
        self.figures.undated += u64::from(article.published.is_none());
        for (source, _, sighting) in article.sightings.iter().filter(|(_, _, sighting)| sighting.own) {
            let figures = self.figures.sources.entry(*source).or_default();
            figures.listed += 1;
            figures.delays.0.extend(article.measured(*sighting));
        }

        let settled = Some(article.first_seen) <= self.settled && !article.came_unwatched();
        let (mut slowest, mut absent) = (None, Vec::new());
        for ((&channel, figures), first_poll) in self.figures.channels.iter_mut().zip(self.channels.values()) {
            if let Some(sighting) = article.in_channel(channel) {
                let delay = article.measured(sighting);
                figures.listed += 1;
                figures.delays.0.extend(delay);
                slowest = slowest.max(delay.map(|delay| (delay, channel)));
            } else if settled && first_poll.is_some_and(|at| at <= article.first_seen) {
                figures.never_listed += 1;
                absent.push(channel);
            }
        }

        if let Some((delay, channel)) = slowest {
            let place = self.notable.slowest.partition_point(|(_, _, other)| *other > delay);
            self.notable.slowest.insert(place, (article.id, channel, delay));
            self.notable.slowest.truncate(NAMED);
        }
        if !absent.is_empty() {
            self.figures.incomplete += 1;
            // Category pages matter most, so a story that they lack is the last to give way.
            let unlisted = &mut self.notable.unlisted;
            let on_category = |absent: &[Channel]| !absent.contains(&Channel::Category);
            let place =
                if on_category(&absent) { unlisted.partition_point(|(_, other)| !on_category(other)) } else { 0 };
            unlisted.insert(place, (article.id, absent));
            unlisted.truncate(NAMED);
        }
    }

    pub fn finish(mut self) -> (Figures, Notable) {
        self.figures.channels.values_mut().for_each(|channel| channel.delays.0.sort_unstable());
        self.figures.sources.values_mut().for_each(|source| source.delays.0.sort_unstable());
        (self.figures, self.notable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Channel::{Category, Feed};

    fn minute(count: i64) -> Time {
        Time::from_unix(count * 60)
    }

    fn seen(source: i64, channel: Channel, at: i64) -> (SourceId, Channel, Sighting) {
        (SourceId(source), channel, Sighting { at: minute(at), after: Some(minute(at - 2)), gap: false, own: true })
    }

    fn article(published: i64, sightings: Vec<(SourceId, Channel, Sighting)>) -> Sighted {
        let first_seen = sightings.iter().map(|(_, _, sighting)| sighting.at).min().unwrap();
        Sighted { id: ArticleId(published), published: Some(minute(published)), first_seen, sightings }
    }

    fn count(articles: &[Sighted]) -> (Figures, Notable) {
        let mut tally = Tally::new([(Category, Some(minute(0))), (Feed, Some(minute(0)))].into(), Some(minute(100)));
        articles.iter().for_each(|article| tally.add(article));
        tally.finish()
    }

    #[test]
    fn a_box_counts_for_the_channel_but_not_for_its_source() {
        let mut boxed = seen(1, Category, 12);
        boxed.2.own = false;
        let (figures, _) = count(&[article(10, vec![boxed, seen(2, Category, 20)])]);
        assert_eq!(figures.channels[&Category].delays.median(), Some(Span::minutes(2)));
        assert_eq!(figures.source(Some(SourceId(1))).listed, 0);
        assert_eq!(figures.source(Some(SourceId(2))).delays.median(), Some(Span::minutes(10)));
    }

    #[test]
    fn gaps_and_baselines_are_listed_but_not_timed() {
        let (mut gap, mut baseline) = (seen(3, Feed, 90), seen(3, Feed, 95));
        gap.2.gap = true;
        baseline.2.after = None;
        let articles = [article(1, vec![seen(3, Feed, 4)]), article(2, vec![gap]), article(3, vec![baseline])];
        let feed = &count(&articles).0.channels[&Feed];
        assert_eq!((feed.listed, feed.delays.p95()), (3, Some(Span::minutes(3))));
    }

    #[test]
    fn never_listed_needs_time_and_a_watcher() {
        let mut unwatched = seen(3, Feed, 60);
        unwatched.2.gap = true;
        let articles = [
            article(10, vec![seen(3, Feed, 12)]),
            article(20, vec![unwatched]),
            article(110, vec![seen(3, Feed, 112)]),
        ];
        let (figures, notable) = count(&articles);
        assert_eq!((figures.articles, figures.channels[&Category].never_listed), (3, 1));
        assert_eq!(notable.unlisted, [(ArticleId(10), vec![Category])]);
    }

    #[test]
    fn without_a_publication_time_delay_runs_from_the_first_sighting() {
        let undated = Sighted { published: None, ..article(0, vec![seen(3, Feed, 10), seen(1, Category, 16)]) };
        let (figures, notable) = count(&[undated]);
        assert_eq!((figures.undated, figures.channels[&Feed].delays.median()), (1, Some(Span::ZERO)));
        assert_eq!(notable.slowest, [(ArticleId(0), Category, Span::minutes(6))]);
    }
}
