use serde_json::{Value, json};

use super::{MARKUP, publish, watched};
use crate::support::{Reply, Watch};

#[test]
fn hundreds_of_sources_with_one_cause_are_told_once() {
    let mut watch = Watch::new();
    let paths: Vec<_> = (0..200).map(|n| format!("/section/{n}")).collect();
    watch.site()["categories"] = json!(paths);
    watch.paper.set("*", Reply::status(500));
    watch.polls(3);
    let [mail] = &watch.mails()[..] else { panic!("{:?}", watch.events()) };
    assert!(mail.subject.starts_with("[herald] Critical · Server errors: ") && mail.subject.ends_with("199 more"));
    assert_eq!(mail.text.matches("Likely cause").count(), 1);
    assert!(paths.iter().all(|path| mail.text.lines().any(|line| line.trim() == watch.paper.url(path))));
    assert!(mail.text.contains("newsmon ack 1 2 3 ") && mail.html.len() < 20_000);
}

#[test]
fn a_resolution_says_how_long_it_lasted_or_that_the_source_was_removed() {
    let mut watch = watched();
    watch.paper.set("/economy", Reply::status(500));
    watch.polls(3);
    watch.paper.mend("/economy");
    watch.polls(2);
    assert!(watch.mails()[1].text.contains("The problem lasted 20 min."), "{}", watch.mails()[1].text);

    watch.paper.set("/sports", Reply::status(404));
    watch.polls(3);
    watch.site()["categories"] = json!(["/politics", "/economy"]);
    watch.polls(1);
    let closed = &watch.mails()[3];
    assert!(closed.subject.contains("Closed") && closed.text.contains("taken out of the config"), "{closed:?}");
}

#[test]
fn a_headline_stays_text_in_mail_and_chat() {
    let mut watch = watched();
    watch.paper.set("/chat", Reply::status(200));
    watch.config["webhooks"] = json!([{"url": watch.paper.url("/chat"), "format": "slack"}]);
    watch.busy_polls(15);
    watch.paper.freeze_in_cache("/politics");
    let title = format!("{MARKUP} <!channel> @here");
    publish(&watch, "/politics", &title);
    watch.busy_polls(6);
    assert_eq!(watch.status()["sites"][0]["sources"][0]["never_listed_share"], Value::Null);
    let mail = &watch.mails()[0];
    assert!(mail.text.contains(&title) && mail.text.lines().any(|line| line.trim().starts_with("curl ")), "{mail:?}");
    assert!(mail.html.contains("&lt;img src=x") && !mail.html.contains("<img"));
    let chat: Value = serde_json::from_str(&watch.paper.requests_for("/chat")[0].body).unwrap();
    let text = chat["text"].as_str().unwrap();
    assert!(text.contains("속보 &lt;!channel&gt;") && !text.contains("@here") && chat["mrkdwn"] == false, "{chat}");
}
