//! Runs of stories, written oldest first with one letter a story.

use super::story;
use crate::audit::finding::Proof;
use crate::audit::record::{CheckedStory, CountedIn, PageRecord};
use crate::audit::rules::acceptance::{set_aside, shared_scope, within};
use crate::audit::rules::course::{CourseInputs, StoriesTrouble, of_new_stories};
use crate::audit::rules::story::compare;
use crate::config::{Acceptance, Cause, Scope};
use crate::core::Kind::{BrokenArticles, WrongCanonical};
use crate::core::{Fault, Kind, Span, Time};
use crate::read::testing::url;

const APART: Span = Span::minutes(10);

fn at(number: usize) -> Time {
    Time::from_unix(1_700_000_000 + number as i64 * APART.as_seconds())
}

/// `.` is sound. `x` answers 500, and `?` did so at its only check. `g` answers 404, and `w` is also
/// unlisted. `r` is refused. The canonical of `h` is the home page, of `m` its twin on a staging host,
/// of `e` its twin on another edition's, and of `f` a wire's page. With `sections`, the stories go round that many.
fn stories(letters: &str, sections: usize) -> Vec<CheckedStory> {
    let of_letter = |(number, letter): (usize, char)| {
        let own = url(&format!("/news/{number}"));
        let found = match letter {
            'x' | '?' => Some(Fault::ErrorStatus.at(&own, Proof::Status(500))),
            'g' | 'w' => Some(Fault::ErrorStatus.at(&own, Proof::Status(404))),
            'r' => Some(Fault::ErrorStatus.at(&own, Proof::Status(403))),
            'h' => Some(Fault::OtherCanonical.at(&own, Proof::quote(url("/")))),
            'm' => {
                Some(Fault::OtherHostCanonical.at(&own, Proof::quote(format!("https://stage.example/news/{number}"))))
            }
            'e' => Some(
                Fault::OtherHostCanonical.at(&own, Proof::quote(format!("https://ww2.herald.example/news/{number}"))),
            ),
            'f' => Some(Fault::SyndicatedCopy.at(&own, Proof::quote(format!("https://wire.example/item/{number}")))),
            _ => None,
        };
        let mut story = story(number as i64, found.into_iter().collect(), at(number));
        story.page.checked = at(number + usize::from(letter != '?'));
        story.sections.extend((sections > 0).then(|| format!("desk {}", number % sections)));
        CheckedStory { unlisted: letter == 'w', ..story }
    };
    let mut stories: Vec<_> = letters.replace(' ', "").chars().enumerate().map(of_letter).collect();
    stories.reverse();
    compare(&mut stories.iter_mut().map(|story| &mut story.page.findings).collect::<Vec<_>>(), None);
    stories
}

fn bare(code: &str) -> Acceptance {
    Acceptance { cause: Cause::Finding(code.into()), agent: None, detail: None, scope: Scope::Scattered }
}

fn trouble(kind: Kind, stories: &[CheckedStory], accepted: &[&str]) -> Option<StoriesTrouble> {
    let accepted: Vec<_> = accepted.iter().map(|name| bare(name)).collect();
    of_new_stories(kind, CourseInputs { stories, open: None, accepted: &accepted })
}

#[test]
fn a_run_is_a_fault_whatever_came_before_it_and_a_choice_is_not() {
    for (letters, opens) in [
        (".... xxx", Some(BrokenArticles)),
        ("ggg", Some(BrokenArticles)),
        (".... xgwx", Some(BrokenArticles)),
        (".... rrr", Some(BrokenArticles)),
        ("............... x.x.x..x.x", Some(BrokenArticles)),
        (".... xx", None),
        (".... xx?", None),
        (".... xxx.", Some(BrokenArticles)),
        (".... www", None),
        (".... x.x.x.x", None),
        ("rrrrrrrrrrrrrrr", Some(BrokenArticles)),
        (".g..g. xxx", Some(BrokenArticles)),
        ("hhh", Some(WrongCanonical)),
        ("mmm", Some(WrongCanonical)),
        (".... m........ mmm", Some(WrongCanonical)),
        (".... h.f.m", None),
        ("eeeeee", None),
        ("eeeeeeeeeeee", Some(WrongCanonical)),
        ("fff.fffff.fffffffffff", None),
        ("....f......... ffffffffffff", Some(WrongCanonical)),
    ] {
        let stories = stories(letters, 0);
        let opened = [BrokenArticles, WrongCanonical].into_iter().find(|kind| trouble(*kind, &stories, &[]).is_some());
        assert_eq!(opened, opens, "{letters}");
    }
}

#[test]
fn a_run_within_one_section_names_it() {
    let section = |kind, letters| trouble(kind, &stories(letters, 3), &[]).map(|it| it.evidence.section);
    assert_eq!(section(BrokenArticles, "... .x. .x. .x."), Some(Some("desk 1".into())));
    assert_eq!(section(BrokenArticles, "... xxx xxx"), Some(None));
    assert_eq!(section(BrokenArticles, "... x.. .x. ..x"), None);
    assert_eq!(section(WrongCanonical, "... ... ... ..m ..m ..m"), Some(Some("desk 2".into())));
    assert_eq!(section(WrongCanonical, "..m ..m ..m ..m ..m ..m"), Some(Some("desk 2".into())));
    assert_eq!(section(WrongCanonical, &"..f".repeat(20)), None, "a wire's section");
}

#[test]
fn a_bare_code_never_hides_a_whole_site_or_section() {
    assert!(trouble(WrongCanonical, &stories(".... mmmmmmmmmmm", 0), &["other-host-canonical"]).is_none());
    assert!(trouble(WrongCanonical, &stories(".... mmmmmmmmmmmm", 0), &["other-host-canonical"]).is_some());
    let in_a_section = |count| stories(&format!("... ... ... {}", ".x.".repeat(count)), 3);
    assert_eq!(
        [11, 12].map(|count| trouble(BrokenArticles, &in_a_section(count), &["http-error"]).is_some()),
        [false, true]
    );
    assert!(trouble(BrokenArticles, &stories(".... xxxx", 0), &["http-error"]).is_none());
    assert!(trouble(BrokenArticles, &stories(".... xxxxxxxxxxxx", 0), &["http-error"]).is_some());
}

#[test]
fn it_ends_when_the_stories_are_found_sound_and_never_by_age() {
    let opened = trouble(BrokenArticles, &stories(".... xxxxxxxxx", 0), &[]).unwrap();
    assert_eq!((opened.hit.len(), opened.since), (9, at(4)));
    for (mended, later, is_open) in [(0, 1, true), (5, 1, true), (7, 1, false), (9, 1, false), (0, 3000, true)] {
        let mut stories = stories(".... xxxxxxxxx ......", 0);
        let now = at(stories.len() + later);
        for (place, story) in stories.iter_mut().filter(|story| opened.hit.contains(&story.id)).enumerate() {
            story.told.push(CountedIn { kind: BrokenArticles, by_source: false, resolved: None });
            if place < mended {
                story.page = PageRecord::after(Some(story.page.clone()), &story.url, Vec::new(), false, now);
            }
        }
        let case = CourseInputs { stories: &stories, open: Some((opened.since, &opened.evidence)), accepted: &[] };
        assert_eq!(of_new_stories(BrokenArticles, case).is_some(), is_open, "{mended} mended");
    }
}

#[test]
fn accepting_reaches_no_further_than_what_the_stories_alone_share() {
    let scope = |letters: &str, sections, folder: &str| {
        let mut all = stories(letters, sections);
        for story in all.iter_mut().filter(|story| !story.page.is_sound()) {
            story.page.url = url(&format!("{folder}{}", story.id.0));
        }
        let faulty: Vec<_> = all.iter().filter(|story| !story.page.is_sound()).collect();
        shared_scope(&faulty, &all, &Vec::from_iter(faulty[0].symptoms()))
    };
    let folder = |path: &str| Some(Scope::Folder(path.into()));
    assert_eq!(scope("...... mmm", 0, "/partner/2026/03/"), folder("/partner/"));
    assert_eq!(scope("... ... .m. .m. .m.", 3, "/news/"), Some(Scope::Section("desk 1".into())));
    assert_eq!(scope("...... mmm", 3, "/news/"), None, "every story shares that folder");
    assert_eq!(scope("...... mmm", 3, "/2026/03/"), None, "and tomorrow's will not share a date");
    assert_eq!(scope("... ... .m. ... .m. .m.", 3, "/news/"), None, "the section has had a sound story since");
    assert_eq!(scope("...... rrrrr", 3, "/news/"), Some(Scope::Scattered), "paid stories among free ones");
    assert_eq!(scope("...... rrrrrr", 3, "/news/"), folder("/news/"), "a new paywall");
    assert_eq!(scope("rrr", 3, "/news/"), folder("/news/"), "a paywall before all");
    assert_eq!(scope("..m.m..m..m.m", 0, "/news/"), Some(Scope::Scattered));
    assert_eq!(scope("...... mmmmmmmmmmmm", 3, "/"), Some(Scope::Site));
    assert_eq!(scope("...... xxxxxxxxxxxx", 3, "/"), None);
}

#[test]
fn what_is_accepted_neither_makes_a_run_nor_breaks_one_and_another_host_is_another_cause() {
    let all = stories(".... mfmfm", 0);
    let findings = |fault| all.iter().flat_map(|story| &story.page.findings).filter(move |it| it.fault == fault);
    let wires = within(&Scope::Site, findings(Fault::SyndicatedCopy));
    let sorted = set_aside(all.clone(), &wires);
    assert_eq!(
        (sorted.accepted.len(), trouble(WrongCanonical, &sorted.judged, &[]).map(|it| it.hit.len())),
        (2, Some(3))
    );
    let mut mirror = within(&Scope::Site, findings(Fault::OtherHostCanonical));
    assert_eq!(set_aside(all.clone(), &mirror).accepted.len(), 3);
    mirror[0].detail = Some("parent.example".into());
    assert_eq!(set_aside(all.clone(), &mirror).accepted.len(), 0);
}
