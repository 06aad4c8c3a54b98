//! The history of robots.txt, and who may crawl.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::engines::assert_says;
use crate::reports::web::Dashboard;
use crate::support::{Folder, Reply, Watch};

const NO_AI: &str = "User-agent: GPTBot\nUser-agent: CCBot\nDisallow: /\n\nUser-agent: *\nDisallow: /admin/\n";

fn rules(text: &str) -> Reply {
    Reply::ok("text/plain", text)
}

fn watched() -> Watch {
    let mut watch = Watch::new();
    watch.site()["discover"] = "off".into();
    watch.paper.set("/robots.txt", rules(NO_AI));
    watch.poll();
    watch.busy_polls(2);
    watch
}

#[test]
fn a_change_is_one_mail_with_its_lines_and_meaning_and_costs_no_request() {
    let (mut watch, unchanged) = (watched(), watched());
    let changed = "User-agent: PerplexityBot\nDisallow: /sports\n\nUser-agent: *\nDisallow: /admin/\n";
    watch.paper.set("/robots.txt", rules(changed));
    [&watch, &unchanged].iter().for_each(|watch| watch.polls(8));
    assert_eq!((watch.events(), watch.incidents().len()), (vec!["robots-changed".into()], 0));
    let said = [
        "GPTBot, CCBot (AI training) may now fetch: all watched pages and recent stories",
        "PerplexityBot (AI search) may no longer fetch: /sports",
        "Removed: User-agent: GPTBot, CCBot → Disallow: /",
    ];
    assert_says(&watch.mails()[0].text, &said);
    assert_eq!(watch.paper.requests().len(), unchanged.paper.requests().len());
    let page = Dashboard::of(&mut watch).get("/site?name=herald").body;
    assert_says(
        &page,
        &["Who may crawl", "AI search", "Versions of robots.txt", "GPTBot, CCBot →", "The earliest version"],
    );
}

#[test]
fn servers_that_disagree_are_told_once() {
    let (watch, reads) = (watched(), AtomicUsize::new(0));
    watch.paper.script("/robots.txt", move |_| rules([NO_AI, ""][reads.fetch_add(1, Ordering::Relaxed) % 2]));
    watch.polls(24);
    assert_eq!(watch.events(), ["robots-changed"]);
    assert_says(&watch.mails()[0].subject, &["Servers disagree"]);
}

#[test]
fn a_change_that_opens_or_resolves_an_incident_is_told_in_that_mail_alone() {
    let watch = watched();
    for text in [format!("{NO_AI}Disallow: /politics"), format!("{NO_AI}Disallow: /politics/old/")] {
        watch.paper.set("/robots.txt", rules(&text));
        watch.polls(8);
    }
    assert_eq!(watch.events(), ["opened", "resolved"]);
    assert_says(&watch.mails()[0].text, &["(Search) may no longer fetch: /politics"]);
    assert_says(
        &watch.mails()[1].text,
        &["Added: User-agent: * → Disallow: /politics/old/", "may now fetch: /politics"],
    );
}

#[test]
fn a_mute_holds_it_back_and_a_refusal_is_no_change() {
    let watch = watched();
    watch.paper.set("/robots.txt", Reply::status(403));
    watch.polls(6);
    watch.run(&["mute", "herald", "--for", "40m"]).ok();
    watch.paper.set("/robots.txt", Reply::status(404));
    watch.polls(7);
    assert_eq!(watch.events().len(), 0);
    watch.polls(3);
    assert_eq!(watch.events(), ["robots-changed"]);
}

#[test]
fn several_crawlers_or_all_are_a_table() {
    let folder = Folder::new();
    folder.write("robots.txt", format!("{NO_AI}User-agent: Yeti\nDisallow: /sports"));
    let ask = |path: &str, more: &[&str]| {
        folder.run(&[&["robots", &format!("https://herald.example{path}"), "--file", "robots.txt"], more].concat())
    };
    let whole = "Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko; compatible; GPTBot/1.1)";
    let agents = ["Googlebot,Yeti", "Googlebot, Yeti", "Googlebot Yeti", "Googlebot,bingbot", whole];
    assert_eq!(agents.map(|agent| ask("/sports", &["--agent", agent]).code), [1, 1, 1, 0, 1]);
    assert_eq!(["/sports", "/politics"].map(|path| ask(path, &[]).code), [1, 0]);
    assert_says(&ask("/politics", &[]).stdout, &["Search", "AI search", "AI training", "Disallow: /"]);
    let rows = ask("/politics", &["--json"]).json();
    let row = rows.as_array().unwrap().iter().find(|row| row["agent"] == "CCBot").unwrap();
    assert_eq!((&row["allowed"], &row["purpose"]), (&false.into(), &"ai-training".into()));
}
