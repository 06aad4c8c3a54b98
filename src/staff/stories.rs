//! What the CMS and staff say of single stories: that one is published, and that it is to be followed.

use anyhow::{Result, ensure};
use url::Url;

use super::{Refusal, Staff};
use crate::cms::inbox::MOST_WAITING;
use crate::cms::message::story_address;
use crate::config::Site;
use crate::core::{SiteId, Span, Time};
use crate::follows::{LONGEST, MOST_FOLLOWED, USUAL_LENGTH};
use crate::stories::announcement::Announcement;
use crate::stories::store::follows::Follow;
use crate::urls::Key;

pub struct SiteFollow<'a> {
    pub site: &'a Site,
    pub follow: Follow,
}

impl<'a> Staff<'a> {
    /// All or none of them are on disk when this returns.
    pub fn announce(self, told: &[(&Site, Announcement)]) -> Result<()> {
        self.store.write(|| {
            for site in self.config.sites.iter().filter(|site| told.iter().any(|(own, _)| own.name == site.name)) {
                let id = self.enrol(site)?;
                for (_, announcement) in told.iter().filter(|(own, _)| own.name == site.name) {
                    self.store.add_announcement(id, announcement.clone(), self.now)?;
                }
                ensure!(self.store.waiting_announcements(id)? <= MOST_WAITING, Refusal::InboxFull);
            }
            Ok(())
        })
    }

    /// For a day from its publication.
    pub fn follow_announced(self, site: &'a Site, told: &Announcement) -> Result<SiteFollow<'a>> {
        self.follow_until(site, &told.url, told.published.map_or(self.now, |at| at.max(self.now)) + USUAL_LENGTH)
    }

    pub fn follow(self, typed: &str, length: Span) -> Result<SiteFollow<'a>> {
        ensure!((Span::minutes(1)..=LONGEST).contains(&length), Refusal::FollowLength);
        let (site, url) = story_address(typed, &self.config.sites_named(None)?)?;
        self.follow_until(site, &url, self.now + length)
    }

    pub fn unfollow(self, typed: &str) -> Result<SiteFollow<'a>> {
        let (site, url) = story_address(typed, &self.config.sites_named(None)?)?;
        self.store.write(|| {
            let id = self.enrol(site)?;
            let mut follows = self.follows_of(id, &url)?;
            follows.iter().try_for_each(|follow| self.store.delete_follow(id, follow))?;
            Ok(SiteFollow { site, follow: follows.pop().ok_or(Refusal::NotFollowed)? })
        })
    }

    fn follow_until(self, site: &'a Site, url: &Url, until: Time) -> Result<SiteFollow<'a>> {
        self.store.write(|| {
            let id = self.enrol(site)?;
            let follow = match self.follows_of(id, url)?.pop() {
                Some(known) => Follow { until, ..known },
                None => {
                    ensure!(self.store.follows(id)?.len() < MOST_FOLLOWED, Refusal::TooManyFollowed);
                    // The story may be one that no source has listed.
                    self.store.add_announcement(id, Announcement::of(url.clone()), self.now)?;
                    Follow { url: url.clone(), since: self.now, until, told_indexed: false, story: None }
                }
            };
            self.store.save_follow(id, &follow)?;
            Ok(SiteFollow { site, follow })
        })
    }

    /// Under any of the story's addresses.
    fn follows_of(self, id: SiteId, url: &Url) -> Result<Vec<Follow>> {
        let (story, mut follows) = (self.store.story_at(id, url)?.map(|story| story.id), self.store.follows(id)?);
        follows.retain(|it| {
            Key::of(&it.url) == Key::of(url) || it.story.as_ref().is_some_and(|own| Some(own.id) == story)
        });
        Ok(follows)
    }

    /// A site may be spoken of before its first poll.
    pub fn enrol(self, site: &Site) -> Result<SiteId> {
        let names: Vec<_> = self.config.sites.iter().map(|site| site.name.as_str()).collect();
        self.store.enrol_site(&site.name, site.url.as_str(), &names)
    }
}
