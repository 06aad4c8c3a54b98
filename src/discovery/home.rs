//! The home page: its menus, its editions and its stories.

use url::Url;

use super::Gap;
use super::explorer::Explorer;
use super::hidden::{Hiding, ShutOut};
use super::page::{self, SectionCandidate, Stories};
use crate::cms::wordpress::{self, Post};
use crate::core::Response;
use crate::read::html::navigation::{Edition, LinkPlace, Navigation};
use crate::read::listing::{Likeness, Shapes};
use crate::read::{Hints, likeness};
use crate::sources::visit::Visit;
use crate::urls::home::is_same_host;
use crate::urls::{SourceKey, bare_host, same_site};

/// Old sites forward twice: to a frameset, and from there to its main frame.
const FORWARDS: usize = 2;

pub struct Home {
    pub url: Url,
    pub menus: Navigation,
    pub stories: Stories,
    response: Option<Response>,
}

impl Home {
    /// The page with the site's menus, past any page that only forwards the browser.
    pub async fn read(explorer: &mut Explorer<'_>, first: Result<Response, String>) -> Result<Self, String> {
        let mut response = explorer.successful(first?)?;
        let mut menus = Visit::of(&response, None).parsed.navigation();
        for _ in 0..FORWARDS {
            let Some(next) = menus.forward.take().filter(|next| same_site(next, &response.url)) else { break };
            response = explorer.get(&next).await?;
            menus = Visit::of(&response, None).parsed.navigation();
        }
        Visit::of(&response, None).read(Hints::default()).map_err(|fault| fault.to_string())?;
        Ok(Self { url: response.url.clone(), menus, stories: Stories::default(), response: Some(response) })
    }

    pub fn unreadable(url: &Url) -> Self {
        Self { url: url.clone(), menus: Navigation::default(), stories: Stories::default(), response: None }
    }

    /// Once the feeds and sitemaps have shown what the site's stories look like.
    pub fn read_stories(&mut self, explorer: &Explorer, shapes: &Shapes) {
        if let Some(response) = &self.response {
            // An address that was typed may be a story's.
            let is_front = likeness(&self.url, &self.url, shapes) != Likeness::Story;
            self.stories = page::stories(&Visit::of(response, None).parsed, response, explorer.hints(shapes), is_front);
        }
    }

    /// The root of WordPress's API, if the page is WordPress's and the API tells of this site's stories.
    pub async fn wordpress(&self, explorer: &mut Explorer<'_>) -> Option<Url> {
        let response = self.response.as_ref()?;
        // A page cache may drop the header.
        let usual = || Visit::of(response, None).access().wordpress.then_some("wp-json/");
        let api = self.url.join(response.linked("https://api.w.org/").or_else(usual)?).ok()?;
        // The config's hosts get the site's secrets.
        if !is_same_host(&api, &self.url) {
            return None;
        }
        let answer = explorer.get(&wordpress::newest_post(&api)).await.ok();
        let posts: Option<Vec<Post>> = answer.and_then(|response| wordpress::read(&response).ok());
        if posts.iter().flatten().any(|post| is_same_host(&post.link, &self.url)) {
            return Some(api);
        }
        explorer.gaps.push(Gap::ApiClosed);
        None
    }

    pub async fn shut_out(&self, explorer: &mut Explorer<'_>) -> ShutOut {
        let Some(response) = &self.response else { return ShutOut::default() };
        let directives = Visit::of(response, None).access().directives;
        explorer.shut_out(&[&self.url], &directives).await.unwrap_or_default()
    }

    /// What hides a page of this site from a crawler that the site wants.
    pub async fn hiding(&self, explorer: &mut Explorer<'_>, page: &ShutOut) -> Option<Hiding> {
        if page.is_empty() { None } else { page.cause(&self.shut_out(explorer).await, explorer.crawlers) }
    }

    /// The links that may be sections of this edition, in the menu's order.
    pub fn candidates(&self) -> Vec<SectionCandidate> {
        let is_abroad = |url: &Url| {
            self.editions().any(|edition| is_under(url, &edition.url) && !is_under(&self.url, &edition.url))
        };
        let sections = self.menus.sections.iter().filter(|section| !is_abroad(&section.url));
        sections
            .map(|section| SectionCandidate {
                url: section.url.clone(),
                name: Some(section.name.clone()),
                is_listed: section.place != LinkPlace::Elsewhere,
                place: section.place,
                list: section.list,
                is_doubtful: section.is_doubtful,
            })
            .collect()
    }

    /// Those in other languages.
    pub fn editions(&self) -> impl Iterator<Item = &Edition> {
        let is_other = |edition: &&Edition| {
            let is_own_language = self.menus.language.is_some() && !self.is_foreign(&edition.language);
            SourceKey::of(&edition.url) != SourceKey::of(&self.url)
                && edition.language != "x-default"
                && !is_own_language
        };
        self.menus.editions.iter().filter(is_other)
    }

    pub fn is_foreign(&self, language: &str) -> bool {
        self.menus
            .language
            .as_ref()
            .is_some_and(|own| own.split(['-', '_']).next() != language.split(['-', '_']).next())
    }
}

fn is_under(url: &Url, root: &Url) -> bool {
    let folder = |url: &Url| format!("{}/", url.path().trim_end_matches('/'));
    let has_parameters = root.query_pairs().all(|pair| url.query_pairs().any(|own| own == pair));
    url.host_str().map(bare_host) == root.host_str().map(bare_host)
        && folder(url).starts_with(&folder(root))
        && has_parameters
}
