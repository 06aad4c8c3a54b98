//! The `blocked` incident, from the poll to the mail.

use super::{NOINDEX, ROBOTS, watched};
use crate::support::Reply;

#[test]
fn a_staging_file_gives_one_mail_with_the_change() {
    let watch = watched();
    watch.set_robots("User-agent: *\nDisallow: /");
    watch.busy_polls(4);
    assert_eq!(watch.events(), ["opened"]);
    assert!(watch.incidents().iter().all(|incident| incident.starts_with("blocked")));
    let text = watch.mail_text(0);
    assert!(text.contains("line 2, “Disallow: /”") && text.contains("Added: User-agent: * → Disallow: /"), "{text}");
    watch.paper.mend(ROBOTS);
    watch.busy_polls(3);
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn robots_is_reread_in_time_and_its_errors_alert() {
    let watch = watched();
    let before = watch.paper.requests_for(ROBOTS).len();
    watch.polls(6);
    assert_eq!(watch.paper.requests_for(ROBOTS).len() - before, 3);
    watch.paper.set(ROBOTS, Reply::status(500));
    watch.polls(5);
    assert_eq!((watch.incidents(), watch.events()), (vec!["blocked".into()], vec!["opened".into()]));
}

#[test]
fn a_login_in_front_of_a_source_is_one_mail() {
    let watch = watched();
    watch.paper.set("/politics", Reply::status(401));
    watch.polls(5);
    assert!(watch.incidents().contains(&"blocked /politics".into()));
    assert_eq!(watch.events(), ["opened"]);
}

#[test]
fn only_a_run_of_hidden_articles_alerts() {
    let watch = watched();
    for expected in [0, 0, 1, 1] {
        watch.add_to_head(&watch.story(), NOINDEX);
        watch.polls(1);
        assert_eq!(watch.events().len(), expected);
    }
    assert_eq!(watch.incidents(), ["blocked"]);
}

#[test]
fn a_section_whose_links_are_all_nofollow_is_blocked_and_not_stale_too() {
    let watch = watched();
    for _ in 0..6 {
        watch.edit("/sports", |html| html.replace("<a ", "<a rel=nofollow "));
        watch.busy_polls(1);
    }
    assert_eq!((watch.incidents(), watch.events()), (vec!["blocked /sports".into()], vec!["opened".into()]));
    assert!(watch.mail_text(0).contains("marked nofollow"), "{}", watch.mail_text(0));
    watch.paper.mend("/sports");
    watch.busy_polls(2);
    assert_eq!(watch.incidents(), [""; 0]);
}

#[test]
fn wordpress_has_its_setting_named() {
    let watch = watched();
    watch.add_to_head("/sports", &format!("{NOINDEX}<meta name=generator content='WordPress 6.1'>"));
    watch.polls(1);
    let text = watch.mail_text(0);
    assert!(text.contains("Settings → Reading") && !text.contains("vendor"), "{text}");
    assert!(watch.run(&["audit"]).stdout.contains("Settings → Reading"));
}
