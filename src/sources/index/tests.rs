//! Walks over made-up indexes, poll after poll.

use std::collections::BTreeSet;

use url::Url;

use super::walk::{Read, Walk, Witness};
use crate::core::{Span, Time, Validators};
use crate::read::listing::{Child, Format, Link, Listing};
use crate::sources::state::Reading;
use crate::urls::{FileKey, Key};

fn url(name: &str) -> Url {
    format!("https://a.example/{name}").parse().unwrap()
}

fn link(name: &str) -> Link {
    Link::new(url(name).into(), Key::of(&url(name)))
}

struct File {
    name: String,
    parent: String,
    modified: Option<Time>,
    links: Vec<Link>,
    fails: bool,
}

/// A site with an index, and a feed unless `unwitnessed`.
#[derive(Default)]
struct Site {
    now: Time,
    files: Vec<File>,
    stories: Vec<(Key, Time)>,
    unwitnessed: bool,
    listed: BTreeSet<Key>,
    reading: Reading,
    asked: Vec<String>,
    culprit: Option<FileKey>,
}

impl Site {
    fn of<S: ToString>(names: impl IntoIterator<Item = S>) -> Self {
        let mut site = Self { now: Time::from_unix(1_800_000_000), ..Self::default() };
        for name in names.into_iter().map(|name| name.to_string()) {
            site.add(&name, "index.xml").links.push(link(&format!("old/{name}")));
        }
        site
    }

    fn add(&mut self, name: &str, parent: &str) -> &mut File {
        self.files.push(File {
            name: name.into(),
            parent: parent.into(),
            modified: None,
            links: Vec::new(),
            fails: false,
        });
        self.file(name)
    }

    fn file(&mut self, name: &str) -> &mut File {
        self.files.iter_mut().find(|file| file.name == name).unwrap()
    }

    fn listing(&self, name: &str) -> Listing {
        let children = self.files.iter().filter(|file| file.parent == name);
        let sitemaps: Vec<_> = children.map(|file| Child { url: url(&file.name), modified: file.modified }).collect();
        let links = self.files.iter().filter(|file| file.name == name).flat_map(|file| file.links.clone()).collect();
        let format = if sitemaps.is_empty() { Format::Sitemap } else { Format::SitemapIndex };
        Listing { sitemaps, links, ..Listing::new(format) }
    }

    fn poll(&mut self) {
        let witness =
            |&(key, first_seen): &(Key, Time)| Witness { key, first_seen, is_missing: !self.listed.contains(&key) };
        let witnesses: Vec<_> = self.stories.iter().rev().take(40).filter(|_| !self.unwitnessed).map(witness).collect();
        let mut walk =
            Walk::resume(&url("index.xml"), &self.listing("index.xml"), &self.reading, &witnesses, false, self.now);
        self.asked.clear();
        while let asks = walk.next_children()
            && !asks.is_empty()
        {
            for ask in asks {
                let name = ask.url.path()[1..].to_owned();
                let listing = self.listing(&name);
                let read =
                    if self.file(&name).fails { Read::Failed } else { Read::Listed(&listing, Validators::default()) };
                if walk.note_read(ask.key, read) {
                    self.listed.extend(listing.links.iter().map(|link| link.key));
                }
                self.asked.push(name);
            }
        }
        self.culprit = walk.culprit();
        if self.culprit.is_none() {
            walk.remember(&mut self.reading);
        }
    }

    /// A story comes out in this child before each poll. Returns how many requests were made for children.
    fn work(&mut self, child: &str, polls: usize) -> usize {
        let mut requests = 0;
        for _ in 0..polls {
            self.now = self.now + Span::minutes(5);
            let story = link(&format!("story-{}", self.stories.len()));
            self.file(child).links.push(story.clone());
            self.poll();
            self.stories.push((story.key, self.now));
            requests += self.asked.len();
        }
        requests
    }

    fn lacks(&self) -> usize {
        self.stories.iter().filter(|(key, _)| !self.listed.contains(key)).count()
    }
}

fn numbered(stem: &str, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |number| format!("{stem}-{number}.xml"))
}

/// Names with nothing in common.
fn opaque(count: usize) -> Vec<String> {
    (0..count)
        .map(|n| format!("{}{}.xml", char::from(b'a' + (n / 26) as u8), char::from(b'a' + (n % 26) as u8)))
        .collect()
}

#[test]
fn the_last_page_of_posts_is_found_among_hundreds_of_tags_and_then_asked_alone() {
    let mut site = Site::of(numbered("posts", 90).chain(numbered("post_tag", 300)).chain(["users.xml".into()]));
    site.poll();
    site.work("posts-90.xml", 1);
    assert_eq!(site.lacks(), 0);
    site.work("posts-90.xml", 3);
    assert_eq!((site.work("posts-90.xml", 100), site.lacks()), (100, 0));
}

#[test]
fn a_child_that_nothing_points_to_is_found_within_the_budget() {
    let names = opaque(300);
    let mut site = Site::of(&names);
    site.poll();
    for _ in 0..15 {
        assert!(site.work(&names[140], 1) <= 24);
    }
    assert_eq!((site.lacks(), site.work(&names[140], 20)), (0, 20));
}

#[test]
fn a_wrong_lastmod_neither_hides_the_news_nor_has_the_archive_reread() {
    let mut site = Site::of(numbered("part", 5));
    let long_ago = site.now - Span::days(20);
    site.file("part-5.xml").modified = Some(long_ago);
    let mut requests = 0;
    for poll in 0..200 {
        let now = site.now;
        site.files[..4].iter_mut().for_each(|file| file.modified = Some(now));
        requests += site.work("part-5.xml", 1) * usize::from(poll >= 100);
    }
    assert_eq!(site.lacks(), 0);
    assert!(requests <= 112, "{requests}");
}

#[test]
fn the_news_is_followed_across_a_roll_over_and_the_full_child_is_let_go() {
    for is_listed_beforehand in [false, true] {
        let mut site = Site::of(numbered("posts", 9));
        if is_listed_beforehand {
            numbered("posts", 30).skip(9).for_each(|name| _ = site.add(&name, "index.xml"));
        }
        site.work("posts-9.xml", 12);
        if !is_listed_beforehand {
            site.add("posts-10.xml", "index.xml");
        }
        site.work("posts-10.xml", 2);
        assert_eq!(site.lacks(), 0);
        site.work("posts-10.xml", 6);
        assert_eq!(site.asked, ["posts-10.xml"]);
    }
}

#[test]
fn a_new_page_is_stored_at_once_though_its_stories_are_dated_only_by_the_day() {
    let mut site = Site::of(["posts-1.xml"]);
    site.work("posts-1.xml", 3);
    for page in numbered("posts", 4).skip(1) {
        site.add(&page, "index.xml").links.push(link(&format!("2027/01/15/first-of-{page}")));
        for _ in 0..3 {
            site.work(&page, 1);
            assert_eq!(site.lacks(), 0, "{page}");
        }
    }
}

#[test]
fn with_no_other_channel_the_child_that_grows_has_the_news() {
    let mut site = Site { unwitnessed: true, ..Site::of(numbered("posts", 40)) };
    site.poll();
    site.work("posts-1.xml", 3);
    assert_eq!((site.lacks(), &site.asked[..]), (0, &["posts-1.xml".to_owned()][..]));
}

#[test]
fn each_desks_child_stays_followed() {
    let desks: Vec<_> = numbered("desk", 6).collect();
    let mut site = Site::of(&desks);
    for desk in desks.iter().cycle().take(24) {
        site.work(desk, 6);
    }
    for desk in &desks {
        site.work(desk, 1);
        assert_eq!(site.lacks(), 0, "{desk}");
    }
}

#[test]
fn nested_indexes_are_followed_to_the_news_alone() {
    let mut site = Site::of(numbered("year", 4));
    for year in 1..=4 {
        for month in 1..=12 {
            site.add(&format!("month-{year}-{month}.xml"), &format!("year-{year}.xml"));
        }
    }
    site.work("month-4-12.xml", 6);
    assert_eq!((site.lacks(), site.asked.join(" ")), (0, "year-4.xml month-4-12.xml".into()));
}

#[test]
fn stories_that_the_index_never_gets_cost_few_requests() {
    let mut site = Site::of(numbered("posts", 200));
    site.add("elsewhere.xml", "nowhere");
    site.work("posts-200.xml", 3);
    let mut day = || (0..144).map(|_| site.work("elsewhere.xml", 1) + site.work("posts-200.xml", 1) - 2).sum::<usize>();
    let extra = [day(), day(), day(), day()];
    assert!(extra[2] + extra[3] <= 220, "{extra:?}");
}

#[test]
fn only_the_child_with_the_news_can_fail_the_source() {
    let mut site = Site::of(["tags.xml", "etiquetas.xml", "posts-1.xml", "posts-2.xml"]);
    ["tags.xml", "etiquetas.xml", "posts-1.xml"].iter().for_each(|name| site.file(name).fails = true);
    for _ in 0..6 {
        site.work("posts-2.xml", 1);
        assert_eq!(site.culprit, None);
    }
    site.file("posts-2.xml").fails = true;
    site.work("posts-2.xml", 1);
    assert_eq!(site.culprit, Some(FileKey::of(&url("posts-2.xml"))));
}

#[test]
fn a_next_page_that_fails_is_blamed_once_stories_are_missing() {
    let mut site = Site::of(numbered("posts", 2));
    site.work("posts-2.xml", 3);
    site.add("posts-3.xml", "index.xml").fails = true;
    site.work("posts-3.xml", 2);
    assert_eq!(site.culprit, Some(FileKey::of(&url("posts-3.xml"))));
}

#[test]
fn a_sample_reads_the_news_and_then_one_of_each_other_family() {
    let mut site = Site::of(numbered("tags", 20).chain(numbered("posts", 20)).chain(["authors.xml".into()]));
    site.file("posts-20.xml").links[0].published = Some(site.now);
    let mut walk = Walk::sample(&url("index.xml"), &site.listing("index.xml"), 3, site.now);
    let mut read = BTreeSet::new();
    while let Some(file) = walk.next_file() {
        walk.note(&file, Some(&site.listing(&file.path()[1..])));
        read.insert(file.path().to_owned());
    }
    assert!(read.iter().eq(["/authors.xml", "/posts-20.xml", "/tags-20.xml"]) && !walk.is_whole(), "{read:?}");
}
