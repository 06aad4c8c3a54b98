//! The CMS says what it has published, staff follow a story, and editors correct one.

mod announced;
mod api;
mod corrections;
mod following;
mod hook;

use crate::support::{DESKS, Reply, Story, Watch};

/// A site whose CMS has told of each story for this many polls.
fn announced(polls: usize) -> Watch {
    let mut watch = Watch::new();
    watch.site()["discover"] = "off".into();
    watch.poll();
    watch.announced_polls(polls);
    watch
}

impl Watch {
    fn announce(&self, story: &Story, more: &[&str]) {
        let (url, at) = (self.paper.url(&story.path), story.published.to_rfc3339());
        let told = ["published", &url, "--title", &story.title, "--section", &DESKS[story.desk][1..], "--at", &at];
        self.run(&[&told, more].concat()).ok();
    }

    fn announced_polls(&self, count: usize) -> Vec<Story> {
        let mut stories = Vec::new();
        for _ in 0..count {
            let new = DESKS.map(|desk| self.paper.publish(desk, 0));
            new.iter().for_each(|story| self.announce(story, &[]));
            stories.extend(new);
            self.polls(1);
        }
        stories
    }

    /// A story of this moment that no list will have, and whose page is not there.
    fn unbuilt(&self, number: usize) -> Story {
        let title = format!("Talks on the budget fail for the {number}th time");
        Story { path: format!("/news/{}", 900_000 + number), desk: 0, title, published: self.paper.now() }
    }

    fn unlisted(&self) -> Story {
        let story = self.unbuilt(4);
        let text = "<p>The committee met on Tuesday, and will decide next week.</p>".repeat(12);
        self.paper.set(
            &story.path,
            Reply::html(format!("<title>{0}</title><article><h1>{0}</h1>{text}</article>", story.title)),
        );
        story
    }
}
