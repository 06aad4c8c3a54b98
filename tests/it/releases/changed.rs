//! `changed`

use super::{LOSSES, Template, serve};
use crate::engines::assert_says;
use crate::support::{DESKS, Story, Watch};

const SOUND: Template = |page| page;

impl Watch {
    /// Each desk publishes every ten minutes, with its own template.
    fn with_templates(&self, minutes: usize, templates: [Template; 3]) -> Vec<Story> {
        let mut stories = Vec::new();
        for _ in 0..minutes / 10 {
            for (desk, template) in DESKS.into_iter().zip(templates) {
                stories.push(self.paper.publish(desk, 0));
                serve(&self.paper, stories.last().unwrap(), template);
            }
            self.paper.advance(5);
            self.polls(1);
        }
        stories
    }
}

fn healthy() -> Watch {
    let mut watch = Watch::new();
    watch.site()["discover"] = "off".into();
    watch.site()["interval"] = "10m".into();
    watch.poll();
    watch.with_templates(90, [SOUND; 3]);
    watch
}

#[test]
fn each_loss_is_told_within_the_hour_and_ends_when_stories_have_it_again() {
    for (word, lose) in LOSSES {
        let watch = healthy();
        let stories = watch.with_templates(50, [lose; 3]);
        assert_eq!((watch.events(), watch.incidents()), (vec!["opened".into()], vec!["changed".into()]), "{word}");
        assert_says(watch.mails()[0].text.lines().find(|line| line.contains("have lost their")).unwrap(), &[word]);
        // The rechecks' sample may take one.
        assert!(stories.iter().map(|story| watch.paper.requests_for(&story.path).len()).sum::<usize>() <= 16);
        watch.with_templates(20, [SOUND; 3]);
        assert_eq!(watch.events(), ["opened", "resolved"], "{word}");
    }
}

#[test]
fn one_release_is_one_mail_with_a_story_before_and_after_and_a_second_release_is_told_too() {
    let watch = healthy();
    let redesign: Template = |page| LOSSES[2..6].iter().fold(page, |page, (_, lose)| lose(page));
    watch.with_templates(60, [redesign; 3]);
    assert_eq!(watch.events(), ["opened"]);
    let lost = "New stories have lost their own title, structured data, headline (h1), image.";
    assert_says(
        &watch.mails()[0].text,
        &[
            lost,
            "from before the change",
            "image: 9 stories since",
            "Before: “NewsArticle”",
            "attention | ",
            "Now: “Herald”",
        ],
    );
    assert_says(&watch.mails()[0].subject, &["own title, structured data"]);
    watch.with_templates(30, [|page| LOSSES[..6].iter().fold(page, |page, (_, lose)| lose(page)); 3]);
    assert_eq!(watch.events(), ["opened"; 2]);
    assert_says(&watch.mails()[1].text, &["snippet, canonical"]);
}

#[test]
fn one_sections_loss_names_it_and_accepting_it_hides_no_wider_one() {
    let (watch, lose) = (healthy(), LOSSES[0].1);
    watch.with_templates(60, [SOUND, lose, SOUND]);
    assert_says(&watch.mails()[0].text, &["lost their canonical (economy)"]);
    assert_says(&watch.run(&["accept", "1"]).ok(), &["stories without their canonical"]);
    watch.with_templates(60, [SOUND, lose, SOUND]);
    assert_eq!((watch.events().len(), watch.incidents().len()), (1, 0));
    watch.with_templates(40, [lose; 3]);
    assert_eq!(watch.events(), ["opened"; 2]);
}

#[test]
fn it_never_ages_out_and_an_acceptance_can_be_taken_back() {
    let (watch, lose) = (healthy(), LOSSES[1].1);
    for _ in 0..8 {
        watch.with_templates(30, [lose; 3]);
        watch.paper.advance(5 * 24 * 60);
    }
    watch.poll();
    assert_eq!(watch.incidents(), ["changed"]);
    watch.run(&["accept", "1"]).ok();
    watch.with_templates(20, [lose; 3]);
    assert_eq!(watch.incidents().len(), 0);
    watch.run(&["unaccept", "1"]).ok();
    watch.with_templates(10, [lose; 3]);
    assert_eq!(watch.incidents(), ["changed"]);
}

#[test]
fn a_recheck_ends_it_once_the_template_is_mended() {
    let watch = healthy();
    let stories = watch.with_templates(30, [LOSSES[0].1; 3]);
    watch.run(&["recheck", "1"]);
    assert_eq!(watch.incidents(), ["changed"]);
    stories.iter().for_each(|story| serve(&watch.paper, story, SOUND));
    watch.run(&["recheck", "1"]);
    assert_eq!(watch.incidents().len(), 0);
}

#[test]
fn a_new_look_a_gain_and_a_desk_that_never_had_it_are_no_news() {
    let mut watch = Watch::new();
    watch.site()["interval"] = "10m".into();
    watch.poll();
    watch.with_templates(90, [SOUND, LOSSES[3].1, LOSSES[0].1]);
    let new_look: Template = |page| page.replace("article>", "section>").replace("</title>", " · New</title>");
    watch.with_templates(120, [new_look, SOUND, LOSSES[0].1]);
    assert_eq!(watch.events().len(), 0);
}

#[test]
fn a_critical_incident_explains_what_else_its_pages_lack() {
    let watch = healthy();
    watch.with_templates(60, [|page| LOSSES[0].1(page).replace("max-image-preview:large", "noindex"); 3]);
    assert_eq!((watch.events(), watch.incidents()), (vec!["opened".into()], vec!["blocked".into()]));
}
