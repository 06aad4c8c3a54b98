//! The `blocked` incident, from the poll to the mail.

use super::{NOINDEX, ROBOTS};
use crate::support::{Reply, Watch};

fn watched() -> Watch {
    let watch = Watch::new();
    watch.poll();
    watch.busy_polls(2);
    watch
}

#[test]
fn a_staging_file_gives_one_mail_with_the_change() {
    let watch = watched();
    watch.set_robots("User-agent: *\nDisallow: /");
    watch.busy_polls(4);
    assert_eq!(watch.events(), ["opened"]);
    assert!(watch.incidents().iter().all(|incident| incident.starts_with("blocked")));
    let text = watch.mails()[0].text.split_whitespace().collect::<Vec<_>>().join(" ");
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
