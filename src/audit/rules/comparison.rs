//! Is this the story? No list of phrases knows an error page in every language, so a page is compared with its
//! listing and with the site's other new pages.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::story::RUN;
use super::symptoms;
use crate::audit::finding::{Finding, Proof};
use crate::core::stats::{percentile, remember};
use crate::core::{Fault, Span, StoryId, Time};
use crate::read::story_page::{PageKind, StoryPage};
use crate::stories::pages::PageCheck;
use crate::urls::home::is_root;
use crate::urls::{Key, plain, story_number};

const PAGES_KEPT: usize = 20;
/// In letters. An apology and some advice are shorter.
const SHORT_TEXT: usize = 400;
/// A byline and some buttons are shorter than this, and than a quarter of the site's usual story.
const NO_TEXT: usize = 200;
/// This many pages in a row without text, over this long, are no burst of flashes.
const BARE_RUN: (u32, Span) = (6, Span::minutes(30));
/// Nor are these, though each has a picture or a label.
const LABELLED_RUN: (u32, Span) = (30, Span::hours(3));
/// This many new stories in a row with their text show that the template works.
const WORKING_RUN: u32 = 12;

/// What the site's latest pages were like.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentPages {
    pages: VecDeque<PageTrace>,
    /// Only of pages with text, so that losing it never becomes usual.
    text_lengths: VecDeque<u32>,
    textless: Option<TextlessRun>,
    /// How many new stories in a row have had their text.
    with_text: u32,
}

/// Hashes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct PageTrace {
    story: StoryId,
    /// Of its title and its time of publication.
    title: u32,
    text: u32,
    section: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct TextlessRun {
    since: Time,
    pages: u32,
    /// Those with neither a picture nor a label.
    bare: u32,
    sections: BTreeSet<u32>,
}

/// One check of one story.
pub struct Compared<'a> {
    pub story: StoryId,
    /// As a source gave it.
    pub headline: Option<&'a str>,
    pub check: &'a PageCheck,
    /// What the last check found.
    pub before: &'a [Finding],
}

impl RecentPages {
    /// Takes in the page. If it is not the story, that replaces all else that was `found` on it.
    pub fn compare(&mut self, case: &Compared, found: &mut Vec<Finding>, now: Time) {
        let is_known_other = |it: &Finding| symptoms::is_in_place_of_story(it) || it.fault == Fault::Diverted;
        if !case.check.is_success() || found.iter().any(is_known_other) {
            return;
        }
        let (page, url) = (&case.check.page, &case.check.target.url);
        let hash = |text: &str| xxh3_64(text.as_bytes()) as u32;
        // An error page may have a number of its own in its title.
        let words = page.title.iter().flat_map(|title| title.split_whitespace());
        let title: String = words.filter(|word| !word.contains(|c: char| c.is_ascii_digit())).collect();
        let trace = PageTrace {
            story: case.story,
            title: hash(&format!("{title} {}", page.published.unwrap_or_default().unix())),
            text: hash(&page.words.text),
            section: hash(page.section.as_deref().unwrap_or_default()),
        };
        let same_page = Fault::SamePage.at(url, title_of(page));
        if !is_its_own(case) && (case.before.contains(&same_page) || self.has_shown(trace, case)) {
            *found = vec![same_page];
        } else {
            found.extend(self.lost_text(trace, case, now));
        }
        self.pages.retain(|other| other.story != case.story);
        remember(&mut self.pages, trace, PAGES_KEPT);
    }

    /// Whether another story's address has answered with this page. An error page may quote a number of its own,
    /// and a home page changes, so the title is enough for a page that describes no story.
    fn has_shown(&self, trace: PageTrace, case: &Compared) -> bool {
        let page = &case.check.page;
        let is_list = page.kind == PageKind::Listing || page.canonical.as_ref().is_some_and(is_root);
        let is_title_enough = case.headline.is_some()
            && !describes_story(page)
            && (is_list || page.words.text.chars().count() < SHORT_TEXT);
        let mut others = self.pages.iter().filter(|other| other.story != trace.story);
        others.any(|other| other.title == trace.title && (is_title_enough || other.text == trace.text))
    }

    fn lost_text(&mut self, trace: PageTrace, case: &Compared, now: Time) -> Option<Finding> {
        let (page, length) = (&case.check.page, case.check.page.words.text.chars().count());
        let mut lengths = Vec::from_iter(self.text_lengths.iter().copied());
        lengths.sort_unstable();
        let usual = percentile(&lengths, 50).filter(|_| lengths.len() >= RUN);
        // An apology may be longer than a byline, but is the same on every page.
        let is_shared = self.pages.iter().any(|other| other.story != trace.story && other.text == trace.text);
        let least = |usual: u32| (usual as usize / 4).min(if is_shared { usize::MAX } else { NO_TEXT });
        let before = case.before.iter().find(|finding| finding.fault == Fault::NoText);
        if page.paywall {
            return None;
        } else if usual.is_none_or(|usual| length >= least(usual)) {
            remember(&mut self.text_lengths, length as u32, PAGES_KEPT);
            self.textless.take_if(|_| case.check.target.is_first() || before.is_some());
            self.with_text = self.with_text.saturating_add(case.check.target.is_first().into());
            return None;
        } else if !case.check.target.is_first() {
            // Only the run made it a fault. Once the template is seen to work, what is left was withheld on purpose.
            return before.filter(|_| self.with_text < WORKING_RUN).cloned();
        }
        self.with_text = 0;
        let is_bare =
            !page.words.has_picture && !case.headline.into_iter().chain(page.title.as_deref()).any(is_labelled);
        let run = self.textless.get_or_insert(TextlessRun { since: now, pages: 0, bare: 0, sections: BTreeSet::new() });
        run.pages += 1;
        run.bare += u32::from(is_bare);
        run.sections.extend((run.sections.len() < 2).then_some(trace.section));
        // A desk of its own may send flashes or results all night.
        let is_of_site = run.sections.len() > 1 || self.pages.iter().all(|other| other.section == trace.section);
        let reaches = |count: u32, (least, lasting): (u32, Span)| count >= least && now - run.since >= lasting;
        let is_fault = is_of_site && ((is_bare && reaches(run.bare, BARE_RUN)) || reaches(run.pages, LABELLED_RUN));
        is_fault.then(|| {
            Fault::NoText.at(&case.check.target.url, Proof::InARow { pages: run.pages, over: now - run.since })
        })
    }
}

/// What an earlier comparison found of a story, as far as its `page` is still like that. One page alone cannot show it.
pub fn still_shown<'a>(earlier: &'a [Finding], page: &StoryPage) -> impl Iterator<Item = &'a Finding> {
    let is_short = page.words.text.chars().count() < SHORT_TEXT && !page.paywall;
    earlier.iter().filter(move |finding| match finding.fault {
        Fault::SamePage => finding.proof == title_of(page) || (is_short && !describes_story(page)),
        fault => fault == Fault::NoText && is_short,
    })
}

fn title_of(page: &StoryPage) -> Proof {
    page.title.as_ref().map_or(Proof::None, |title| Proof::quote(format!("<title>{title}</title>")))
}

fn describes_story(page: &StoryPage) -> bool {
    page.published.or(page.dated).is_some() || page.markup.article.is_some()
}

/// The page shows the listed headline, or describes a story and gives this address as that story's.
fn is_its_own(Compared { headline, check, .. }: &Compared) -> bool {
    let key = |url: &url::Url| Key::of(plain(url).as_ref().unwrap_or(url));
    let (asked, page) = (&check.target.url, &check.page);
    let is_this = |named: &url::Url| {
        let mut reached = std::iter::once(asked).chain(check.redirects.iter().map(|hop| &hop.to));
        reached.any(|url| key(url) == key(named) || story_number(url).is_some_and(|it| Some(it) == story_number(named)))
    };
    headline.is_some_and(|headline| page.words.bear(headline))
        || (describes_story(page) && page.canonical.as_ref().is_some_and(is_this))
}

/// Newsrooms label flashes and photographs: by a first word in brackets, before a colon or in capitals, or by a last
/// one in brackets.
pub(super) fn is_labelled(headline: &str) -> bool {
    let first = headline.split_whitespace().next().unwrap_or_default();
    let is_shouted = first.chars().filter(|c| c.is_uppercase()).count() >= 5 && !first.contains(char::is_lowercase);
    let last = headline.strip_suffix([']', ')']);
    first.contains(['[', '(', ')', '<', '【', '〈', '［', '+', ':'])
        || is_shouted
        || last.is_some_and(|rest| rest.ends_with(char::is_alphabetic))
}
