//! What a second opinion proves, and what it may cost.

use std::time::Duration;

use super::{at_work, first_mail, only_incident};
use crate::support::{Reply, wait_for};

#[test]
fn the_cause_is_named_only_on_proof() {
    for ([ordinary, past_cache], blame, words) in [
        ([("x-cache", "HIT"), ("x-cache", "MISS")], "cms", "The CMS itself is not listing"),
        ([("server", "nginx"), ("server", "nginx")], "unclear", "Either a cache serves an old copy"),
        ([("age", "5"), ("x-vercel-cache", "HIT")], "unclear", "Either a cache serves an old copy"),
        ([("age", "4000"), ("x-vercel-cache", "HIT")], "cache", "cannot be bypassed from outside"),
    ] {
        let watch = at_work();
        let frozen = Reply::html(watch.paper.usual("/politics"));
        watch.paper.script("/politics", move |seen| {
            let (name, value) = if seen.query.is_some() { past_cache } else { ordinary };
            frozen.clone().header(name, value)
        });
        watch.busy_polls(5);
        assert_eq!(only_incident(&watch)["blame"], blame);
        let mail = first_mail(&watch);
        assert!(mail.contains(words) && mail.contains("--compressed") && !mail.contains("WordPress"), "{mail}");
    }
}

#[test]
fn on_wordpress_the_mail_says_where_to_look() {
    let watch = at_work();
    watch.paper.freeze_in_cache("/politics");
    watch.paper.advance(1);
    let story = watch.paper.publish("/politics", 0);
    let generator = r#"<meta name="generator" content="WordPress 6.8"></head>"#;
    watch.paper.set(&story.path, Reply::html(watch.paper.usual(&story.path).replace("</head>", generator)));
    watch.polls(3);
    assert!(first_mail(&watch).contains("In WordPress, clear the page cache plugin"), "{}", first_mail(&watch));
}

#[test]
fn a_slow_second_opinion_holds_back_no_other_source() {
    let watch = at_work();
    let frozen = Reply::html(watch.paper.usual("/politics"));
    watch.paper.freeze("/sports");
    watch.paper.set("/politics", frozen.clone());
    [1, 2].iter().for_each(|minute| drop(["/politics", "/sports"].map(|desk| watch.paper.publish(desk, *minute))));
    watch.polls(2);
    assert_eq!(watch.incidents(), [""; 0]);
    let origin_takes = |seconds| {
        let (frozen, slow) = (frozen.clone(), frozen.clone().after(Duration::from_secs(seconds)));
        watch.paper.script("/politics", move |seen| if seen.query.is_some() { &slow } else { &frozen }.clone());
        watch.paper.advance(5);
    };
    origin_takes(600);
    let poll = watch.folder.spawn(&mut watch.command(&["poll"]));
    wait_for("the other section's incident alone", || watch.incidents() == ["stale /sports"]);
    drop(poll);
    origin_takes(3);
    watch.poll();
    assert_eq!(watch.incidents(), ["stale /politics", "stale /sports"]);
}
