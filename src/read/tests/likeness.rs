use super::*;
use crate::read::likeness;
use crate::read::listing::Likeness::{NotStory, Story, Unsure};
use crate::read::listing::Link;
use crate::urls::Key;

#[test]
fn an_address_is_judged_by_its_form_and_the_sites_shapes() {
    let site = Url::parse("https://www.herald.example/").unwrap();
    let in_feed = |path: &str| {
        let url = site.join(path).unwrap();
        Link { title: Some("Budget".into()), ..Link::new(url.to_string(), Key::of(&url)) }
    };
    let mut shapes = Shapes::default();
    learn_shapes(
        &mut shapes,
        &["/council-passes-budget", "/city/council-passes-budget-480100", "//jobs.herald.example/news/480100"]
            .map(in_feed),
    );
    for (path, unlearned, learned) in [
        ("/sport/rovers-win-the-cup-480222", Story, Story),
        ("/2026/03/03/budget/", Story, Story),
        ("/quotes/90210011", Story, Unsure),
        ("/rovers-win-the-cup-at-last", Unsure, Story),
        ("/meet-our-team", Unsure, Unsure),
        ("//jobs.herald.example/news/480333", NotStory, Story),
        ("//sport.herald.example/match/70011", Unsure, Unsure),
        ("//shop.herald.example/blue-mug-with-logo.90210011.html", NotStory, NotStory),
    ] {
        let url = site.join(path).unwrap();
        let found = [&Shapes::default(), &shapes].map(|shapes| likeness::likeness(&url, &site, shapes));
        assert_eq!(found, [unlearned, learned], "{path}");
    }
    for path in [
        "/",
        "/tag/city-budget-plan/",
        "/author/kim",
        "/category/city/",
        "/?page_id=2",
        "/2026/03/",
        "/privacy-policy/",
    ] {
        assert_eq!(likeness::likeness(&site.join(path).unwrap(), &site, &shapes), NotStory, "{path}");
    }
}
