//! Whether two URLs are one article, and whether an article is new.

use url::Url;

use crate::model::key::{day_in_path, story_number};
use crate::model::{Span, Time};

/// What is known of the story behind one URL.
#[derive(Clone, Copy)]
pub struct Story<'a> {
    pub url: &'a str,
    pub title: Option<&'a str>,
    pub published: Option<Time>,
}

/// What suggests that two URLs are one article. None is believed on its own word, since a template
/// can give every story the same `guid`, canonical or redirect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clue {
    Guid,
    PermanentRedirect,
    /// A canonical link, or a temporary redirect.
    Canonical,
    /// One took the other's place in a source.
    Replacement,
}

/// Whether two things agree, when both are known.
fn agree<T: PartialEq>(a: Option<T>, b: Option<T>) -> Option<bool> {
    Some(a? == b?)
}

fn number(url: &str) -> Option<String> {
    story_number(&Url::parse(url).ok()?)
}

pub fn is_one_article(a: Story, b: Story, clue: Clue) -> bool {
    let number = agree(number(a.url), number(b.url));
    let (title, time) = (agree(a.title, b.title), agree(a.published, b.published));
    let [same_number, same_title, same_time] = [number, title, time].map(|agreed| agreed == Some(true));
    match clue {
        Clue::Replacement => same_number && (same_title || same_time),
        // Another number means another story, unless the site has renumbered or redirects through its own ids.
        _ if number == Some(false) => same_title && time != Some(false),
        Clue::Canonical => same_number || same_time || (same_title && time.is_none()),
        Clue::Guid | Clue::PermanentRedirect => same_number || same_title || time != Some(false),
    }
}

/// Whether it is worth asking if `gone` now leads to `new`.
pub fn resemble(gone: Story, new: Story) -> bool {
    [agree(number(gone.url), number(new.url)), agree(gone.title, new.title), agree(gone.published, new.published)]
        .contains(&Some(true))
}

/// When an article that has just turned up could have been published and still be new.
#[derive(Clone, Copy)]
pub struct Horizon {
    /// When the site's first round was.
    pub watching_since: Time,
    /// The previous good poll of the source that shows it.
    pub previous_poll: Time,
}

impl Horizon {
    /// Whether its dates put it in the archive. Absent when it has none.
    pub fn is_old(self, url: &Url, published: Option<Time>, dated: Option<Time>) -> Option<bool> {
        let earliest =
            (self.previous_poll - Span::days(1)).max(self.watching_since.min(self.previous_poll) - Span::hours(1));
        if let Some(published) = published {
            return Some(published < earliest);
        }
        let day = day_in_path(url).map(|day| Time::from(day.and_time(chrono::NaiveTime::MIN).and_utc()));
        // A bare date may be a whole day and a time zone away from the moment.
        Some(day.into_iter().chain(dated).min()? + Span::hours(36) < earliest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn story(url: &'static str, title: &'static str, minute: Option<i64>) -> Story<'static> {
        Story { url, title: Some(title), published: minute.map(|minute| Time::from_unix(minute * 60)) }
    }

    #[test]
    fn an_edited_slug_is_one_article_by_any_clue() {
        let old = story("https://a.example/news/budget-pases-123456", "Budget pases", Some(1));
        let new = story("https://a.example/news/budget-passes-123456", "Budget passes", Some(1));
        for clue in [Clue::Guid, Clue::PermanentRedirect, Clue::Canonical, Clue::Replacement] {
            assert!(is_one_article(old, new, clue), "{clue:?}");
        }
    }

    #[test]
    fn different_stories_stay_apart_whatever_the_template_says() {
        let pairs = [
            (
                story("https://a.example/view?idxno=100001", "Rain", Some(1)),
                story("https://a.example/view?idxno=100002", "Snow", Some(1)),
            ),
            (
                story("https://a.example/rain-today", "Rain", Some(1)),
                story("https://a.example/snow-today", "Snow", Some(9)),
            ),
            (
                story("https://a.example/view?idxno=100001", "Weather", Some(1)),
                story("https://a.example/view?idxno=100002", "Weather", Some(1441)),
            ),
        ];
        for (a, b) in pairs {
            for clue in [Clue::Guid, Clue::PermanentRedirect, Clue::Canonical, Clue::Replacement] {
                assert!(!is_one_article(a, b, clue), "{} and {} by {clue:?}", a.url, b.url);
            }
        }
    }

    #[test]
    fn dates_tell_an_old_story_from_a_new_one() {
        let now: Time = "2026-03-03T10:00:00Z".parse().unwrap();
        let horizon = Horizon { watching_since: now - Span::days(30), previous_poll: now };
        let url = |path: &str| Url::parse("https://a.example/").unwrap().join(path).unwrap();
        assert_eq!(horizon.is_old(&url("/a"), Some(now - Span::hours(5)), None), Some(false));
        assert_eq!(horizon.is_old(&url("/a"), Some(now - Span::days(2)), Some(now)), Some(true));
        assert_eq!(horizon.is_old(&url("/2025/01/07/a-story"), None, Some(now)), Some(true));
        assert_eq!(horizon.is_old(&url("/2026/03/02/a-story"), None, None), Some(false));
        assert_eq!(horizon.is_old(&url("/a"), None, None), None);
    }
}
