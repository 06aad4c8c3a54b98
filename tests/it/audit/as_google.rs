//! Refreshes, canonical links and mobile pages, read as Google reads them.

use super::stories::with_canonical;
use super::{NOINDEX, watched};
use crate::support::{FEED, Reply};

#[test]
fn only_an_instant_refresh_for_all_visitors_is_a_redirect() {
    let watch = watched();
    let tags = [
        r#"<META HTTP-EQUIV=Refresh CONTENT="0; URL='/'">"#,
        r#"<meta http-equiv="refresh" content="600;url=/">"#,
        r#"<noscript><meta http-equiv="refresh" content="0;url=/"></noscript>"#,
    ];
    let stories = tags.map(|tag| {
        let story = watch.story();
        watch.add_to_head(&story, tag);
        story
    });
    assert_eq!(watch.audit(), [format!("sent-home {}", stories[0])]);
}

#[test]
fn a_canonical_link_counts_only_alone_and_in_the_head() {
    let watch = watched();
    let [outside, two, relative, version] = [(); 4].map(|()| watch.story());
    let link = format!(r#"<link rel="canonical" href="{}""#, watch.paper.url("/politics"));
    watch.edit(&outside, |html| html.replace("</main>", &format!("{link}></main>")));
    watch.add_to_head(&two, &format!("{link}>"));
    watch.paper.set(&relative, with_canonical(&watch.paper.usual(&relative), &relative).unwrap());
    watch.add_to_head(&version, &format!(r#"{link} hreflang="de">"#));
    let found = [("canonicals-disagree", two), ("canonical-outside-head", outside), ("relative-canonical", relative)];
    assert_eq!(watch.audit(), found.map(|(cause, story)| format!("{cause} {story}")));
}

#[test]
fn canonical_links_that_lead_to_missing_pages_are_told() {
    let watch = watched();
    let origin = &watch.paper.origin;
    watch.harmed_polls(2, |story, html| with_canonical(&html, &format!("{origin}/blog{}", story.path)));
    assert_eq!(watch.incidents(), ["wrong-canonical"]);
    assert!(watch.mail_text(0).contains("lead to missing pages"));
    assert!(!watch.run(&["export", "--format", "json"]).ok().contains(r#"/blog/news"#));
}

#[test]
fn a_copy_that_names_its_original_is_a_note_with_or_without_noindex() {
    let watch = watched();
    let stories = watch.harmed_polls(3, |story, html| {
        let html = if story.desk == 0 { html } else { html.replacen("<title>", &format!("{NOINDEX}<title>"), 1) };
        with_canonical(&html, &format!("https://sister.example{}", story.path))
    });
    assert!(watch.events().is_empty());
    assert_eq!(watch.audit().iter().filter(|found| found.starts_with("syndicated-copy")).count(), stories.len());
    assert_eq!(watch.run(&["audit"]).code, 0);
}

#[test]
fn a_story_is_known_by_its_canonical_address_whichever_spelling_came_first() {
    let mut watch = watched();
    watch.site()["categories"] = serde_json::json!([]);
    watch.site()["sitemaps"] = serde_json::json!([]);
    let story = watch.story();
    watch.edit(FEED, |xml| xml.replace(&format!("{story}</link>"), &format!("{story}/?maca=rss</link>")));
    watch.paper.set(&format!("{story}/"), Reply::html(watch.paper.usual(&story)));
    watch.polls(1);
    let rows = watch.run(&["export", "--format", "json"]).json();
    assert!(rows.as_array().unwrap().iter().any(|row| row["url"] == watch.paper.url(&story)), "{rows}");
}

#[test]
fn the_audit_asks_for_pages_as_a_phone_would_under_its_own_name() {
    let watch = watched();
    let stories = [(); 3].map(|()| watch.story());
    for story in &stories {
        let page = watch.paper.usual(story);
        watch.paper.script(story, move |seen| {
            let agent = seen.headers["user-agent"].to_str().unwrap();
            let tag = if agent.contains("Mobile") && agent.contains("newsmon") { NOINDEX } else { "" };
            Reply::html(page.replacen("<title>", &format!("{tag}<title>"), 1))
        });
    }
    let found = ["noindex", "only-on-phones"].map(|cause| stories.clone().map(|story| format!("{cause} {story}")));
    let (mut audit, mut found) = (watch.audit(), found.concat());
    audit.sort();
    found.sort();
    assert_eq!(audit, found);
}

#[test]
fn a_section_may_stay_out_of_google_news_and_a_story_may_not() {
    let (watch, tag) = (watched(), r#"<meta name="Googlebot-News" content="noindex,follow">"#);
    watch.add_to_head("/sports", tag);
    watch.polls(1);
    assert!(watch.incidents().is_empty());
    watch.paper.mend("/sports");
    watch.harmed_polls(1, |_, html| Some(Reply::html(html.replacen("<title>", &format!("{tag}<title>"), 1))));
    assert_eq!(watch.incidents(), ["blocked"]);
}
