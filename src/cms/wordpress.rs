//! Asking WordPress's REST API what it has published.

use std::collections::BTreeSet;

use anyhow::Result;
use chrono::SecondsFormat;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use url::Url;

use super::state::{CmsFault, CmsTrouble, WordPressState};
use crate::config::Site;
use crate::core::{Response, Span, Time};
use crate::fetch::{BodyLimit, Request};
use crate::job::Turn;
use crate::read::{date, line};
use crate::sources::visit::Visit;
use crate::stories::announcement::{Announcement, CmsSection};
use crate::stories::marks::LABELS_PER_STORY;
use crate::urls::SourceKey;
use crate::urls::home::is_same_host;

/// WordPress's own limit.
const PER_PAGE: usize = 100;
/// More posts than this in one go are an import.
const MOST_PAGES: usize = 20;
/// Each question reaches back this far before the last, for clocks that differ and posts that go out late.
const OVERLAP: Span = Span::hours(1);
/// After a longer pause, earlier stories are no news.
const FURTHEST_BACK: Span = Span::days(1);
/// Edits take a request of their own, since a scheduled post's last edit lies before its publication.
const EDITS_EVERY: Span = Span::minutes(15);
const CATEGORIES_KEPT: Span = Span::days(1);
const LONGEST_REST: Span = Span::hours(1);
/// A plugin may make WordPress ignore `_fields`, and send each post's text.
const LARGEST_ANSWER: usize = 16 << 20;

#[derive(Deserialize)]
pub struct Post {
    id: u64,
    pub link: Url,
    date_gmt: Option<String>,
    modified_gmt: Option<String>,
    status: Option<String>,
    title: Option<Rendered>,
    #[serde(default)]
    categories: Vec<u64>,
}

#[derive(Deserialize)]
struct Rendered {
    rendered: String,
}

#[derive(Deserialize)]
struct Category {
    id: u64,
    link: Url,
    name: String,
}

/// Which of a post's times is asked about.
#[derive(Clone, Copy)]
enum By {
    Publication,
    Edit,
}

/// Puts what is new in the inbox. An API that fails is noted, and says nothing of the site.
pub async fn ask(turn: &Turn) -> Result<()> {
    let Some(api) = &turn.site().cms.wordpress else { return Ok(()) };
    let (now, stored) =
        (turn.clock.now(), turn.stored(|store, turn| store.site_state::<WordPressState>(turn.id)).await?);
    let state =
        if stored.api == api.as_str() { stored } else { WordPressState { api: api.to_string(), ..Default::default() } };
    if state.rests_until.is_some_and(|until| (until - LONGEST_REST..until).contains(&now)) {
        return Ok(());
    }
    let mut questions = Questions { turn, api, state: state.clone(), asked_rest: None, now };
    let (announcements, state) = match questions.news().await {
        Ok(news) => (news, WordPressState { trouble: None, rests_until: None, ..questions.state }),
        Err(cause) => {
            let since = state.trouble.as_ref().map_or(now, |trouble| trouble.since.min(now));
            let rest = Span::millis((now - since).as_millis() / 4).max(questions.asked_rest.unwrap_or_default());
            let (trouble, rests_until) = (Some(CmsTrouble { since, cause }), Some(now + rest.min(LONGEST_REST)));
            (Vec::new(), WordPressState { trouble, rests_until, ..state })
        }
    };
    let save = turn.stored(move |store, turn| {
        store.write(|| {
            announcements.into_iter().try_for_each(|told| store.add_announcement(turn.id, told, now))?;
            store.save_site_state(turn.id, &state)
        })
    });
    save.await
}

/// The address of a route under the API's root, which is a folder or else `?rest_route=/`.
fn route(api: &Url, name: &str, query: &[(&str, &str)]) -> Url {
    let (mut url, route) = (api.clone(), format!("/wp/v2/{name}"));
    if api.query_pairs().any(|(name, _)| name == "rest_route") {
        url.query_pairs_mut().clear().append_pair("rest_route", &route);
    } else {
        let root = api.path().split("/wp/v2").next().unwrap_or_default();
        url.set_path(&format!("{}{route}", root.trim_end_matches('/')));
    }
    url.query_pairs_mut().extend_pairs(query);
    url
}

/// Where `init` sees whether the API is open.
pub fn newest_post(api: &Url) -> Url {
    route(api, "posts", &[("per_page", "1"), ("_fields", "id,link")])
}

pub fn read<T: DeserializeOwned>(response: &Response) -> Result<Vec<T>, CmsFault> {
    if let Some(firewall) = Visit::of(response, None).challenge() {
        return Err(CmsFault::Firewall(firewall));
    } else if !response.is_success() {
        return Err(CmsFault::Status(response.status));
    }
    serde_json::from_str(&crate::text::decode(&response.body, [], None).text).map_err(|_| CmsFault::NotTheApi)
}

/// One round's questions.
struct Questions<'a> {
    turn: &'a Turn,
    api: &'a Url,
    state: WordPressState,
    asked_rest: Option<Span>,
    now: Time,
}

impl Questions<'_> {
    /// Oldest first.
    async fn news(&mut self) -> Result<Vec<Announcement>, CmsFault> {
        let (site, now) = (self.turn.site(), self.now);
        let from = |asked: Option<Time>| asked.unwrap_or(now).clamp(now - FURTHEST_BACK, now) - OVERLAP;
        let (asked, asked_for_edits) = (self.state.asked, self.state.asked_for_edits);
        let mut posts = self.posts(By::Publication, from(asked)).await?;
        self.state.asked = Some(now);
        if asked_for_edits.is_none_or(|at| !(at..at + EDITS_EVERY).contains(&now)) {
            if asked_for_edits.is_some() {
                posts.extend(self.posts(By::Edit, from(asked_for_edits)).await?);
            }
            self.state.asked_for_edits = Some(now);
        }
        // Behind a front end of its own, WordPress gives addresses that no reader sees.
        let is_on_site =
            |link: &Url| site.watches_host(link) || (site.may_visit(link) && !is_same_host(link, self.api));
        if let Some(post) = posts.first().filter(|_| !posts.iter().any(|post| is_on_site(&post.link))) {
            return Err(CmsFault::OtherHost(post.link.host_str().unwrap_or_default().into()));
        }
        posts.retain(|post| post.status.as_deref().is_none_or(|status| status == "publish") && is_on_site(&post.link));
        let touched = |post: &Post| post.time(By::Edit).max(post.time(By::Publication)).unwrap_or(now);
        posts.retain(|post| self.state.told.insert(post.id, touched(post)) != Some(touched(post)));
        self.state.told.retain(|_, touched| *touched >= now - OVERLAP - EDITS_EVERY * 2);
        self.read_categories(&posts).await;
        Ok(posts.iter().rev().map(|post| post.announcement(site, &self.state, now)).collect())
    }

    /// Newest first.
    async fn posts(&mut self, by: By, from: Time) -> Result<Vec<Post>, CmsFault> {
        let (filter, order) = match by {
            By::Publication => ("after", "date"),
            By::Edit => ("modified_after", "modified"),
        };
        let (from_text, per_page) = (from.utc().to_rfc3339_opts(SecondsFormat::Secs, true), PER_PAGE.to_string());
        let fields = "id,link,date_gmt,modified_gmt,status,title,categories";
        let mut posts = Vec::new();
        for page in 1..=MOST_PAGES {
            let number = page.to_string();
            let query = [
                ("per_page", &*per_page),
                ("page", &number),
                (filter, &from_text),
                ("orderby", order),
                ("_fields", fields),
            ];
            let response = self.get(route(self.api, "posts", &query)).await?;
            // One page too many is an error to WordPress.
            if page > 1 && response.status == 400 {
                break;
            }
            let answer: Vec<Post> = read(&response)?;
            let pages = response.header("x-wp-totalpages").and_then(|pages| pages.trim().parse::<usize>().ok());
            let has_more = pages.map_or(answer.len() >= PER_PAGE, |pages| page < pages);
            // Before 5.7, WordPress does not know `modified_after`.
            let is_in_time = |post: &Post| post.time(by).is_none_or(|at| at >= from);
            let reaches_back = !answer.last().is_some_and(is_in_time);
            posts.extend(answer.into_iter().filter(is_in_time));
            if reaches_back || !has_more {
                break;
            }
        }
        Ok(posts)
    }

    /// A story is told of without its sections rather than not at all.
    async fn read_categories(&mut self, posts: &[Post]) {
        let now = self.now;
        if self.state.categories_read.is_none_or(|at| !(at..at + CATEGORIES_KEPT).contains(&now)) {
            self.state.categories.clear();
            self.state.categories_read = Some(now);
        }
        let ids: BTreeSet<_> = posts.iter().flat_map(|post| &post.categories).collect();
        let unknown: Vec<_> =
            ids.into_iter().filter(|id| !self.state.categories.contains_key(id)).map(u64::to_string).collect();
        for ids in unknown.chunks(PER_PAGE).take(MOST_PAGES) {
            let query =
                [("include", &*ids.join(",")), ("per_page", &PER_PAGE.to_string()), ("_fields", "id,link,name")];
            let answer = self.get(route(self.api, "categories", &query)).await.and_then(|response| read(&response));
            for Category { id, link, name } in answer.unwrap_or_default() {
                let section = plain(&name).map(|name| CmsSection { name, url: Some(link) });
                self.state.categories.extend(section.map(|section| (id, section)));
            }
        }
    }

    /// The answers have no `Cache-Control`, so a page cache would freeze them with the lists.
    async fn get(&mut self, url: Url) -> Result<Response, CmsFault> {
        let (site, body_limit) = (Some(self.turn.site()), BodyLimit::Refuse(LARGEST_ANSWER));
        let request = Request { bypass_cache: true, stay_on_site: true, body_limit, ..Request::new(&url, site) };
        let response = self.turn.fetcher.get(request).await.map_err(CmsFault::NoAnswer)?;
        self.asked_rest = self.asked_rest.max(response.asked_rest(self.now));
        Ok(response)
    }
}

impl Post {
    fn time(&self, by: By) -> Option<Time> {
        let text = match by {
            By::Publication => &self.date_gmt,
            By::Edit => &self.modified_gmt,
        };
        date::parse(text.as_ref()?, chrono_tz::UTC)?.moment()
    }

    fn announcement(&self, site: &Site, state: &WordPressState, now: Time) -> Announcement {
        let mut sections: Vec<_> = self.categories.iter().filter_map(|id| state.categories.get(id)).cloned().collect();
        let is_watched =
            |page: &Url| site.sources.iter().any(|source| SourceKey::of(&source.url) == SourceKey::of(page));
        sections.sort_by_key(|section| !section.url.as_ref().is_some_and(is_watched));
        sections.truncate(LABELS_PER_STORY);
        Announcement {
            url: self.link.clone(),
            received: Some(now),
            title: self.title.as_ref().and_then(|title| plain(&title.rendered)),
            sections,
            published: self.time(By::Publication),
            updated: self.time(By::Edit),
        }
    }
}

/// WordPress gives names as HTML.
fn plain(html: &str) -> Option<String> {
    line::title(&scraper::Html::parse_fragment(line::head(html, 4096)).root_element().text().collect::<String>())
}
