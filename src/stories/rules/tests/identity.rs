use super::paper;
use super::paper::*;
use crate::core::Span;
use crate::read::listing::Link;
use crate::read::story_page::PageKind;
use crate::stories::rules::address::Address;
use crate::stories::rules::outcome::Stored;
use crate::stories::story::Arrival;

/// Lists one link, then none, then the other. Returns how many stories are counted.
fn one_after_the_other(paper: &mut Paper, source: usize, first: Link, second: Link) -> usize {
    for links in [vec![first], vec![], vec![second]] {
        paper.list(source, links);
        paper.poll();
    }
    paper.count(Arrival::New)
}

#[test]
fn one_story_number_is_one_story_under_a_new_slug_or_folder() {
    for (path, title) in [("/city/strike-is-over-100037", "Strike is over"), ("/jobs/talks-100037", "Strike may end")] {
        let mut paper = Paper::watched();
        let first = link("/city/strike-may-end-100037", "Strike may end", None);
        assert_eq!(one_after_the_other(&mut paper, CITY, first, link(path, title, None)), 1);
        assert_eq!(paper.memory.stories().count(), 1, "{path}");
    }
}

#[test]
fn a_code_among_letters_is_a_story_number_too() {
    let addresses = [
        "/city/article236543210/{}.html",
        "/city/{}-78981234.herald.html",
        "/city/{}-a-0b7e5c1a-93d2-4f6e-8a10-5c2de0a4b7f3",
        "/city/{}-5c2de0a4b7f3",
    ];
    for address in addresses {
        let mut paper = Paper::watched();
        let at = |slug: &str| link(&address.replace("{}", slug), slug, None);
        assert_eq!(
            one_after_the_other(&mut paper, CITY, at("strike-may-end"), at("ferries-run-again")),
            1,
            "{address}"
        );
        assert_eq!(paper.memory.stories().count(), 1, "{address}");
    }
}

#[test]
fn a_click_counters_link_is_known_by_its_headline_where_the_feed_has_no_times() {
    let mut paper = Paper::watched();
    paper.list(FEED, [link("https://count.example/c/18f3a", &story(1).title.unwrap(), None)]);
    paper.list(CITY, [story(1)]);
    paper.poll();
    assert_eq!(paper.stories().iter().map(|story| &story.url).collect::<Vec<_>>(), [&story(1).url]);
}

#[test]
fn a_figure_in_two_headlines_is_no_story_number() {
    let mut paper = Paper::watched();
    let first = link("/city/jobless-total-hits-48213", "Jobless total hits 48213", Some(paper.lately()));
    let second = link("/city/index-closes-at-48213", "Index closes at 48213", Some(paper.lately() + Span::minutes(10)));
    [&first, &second].into_iter().for_each(|link| _ = paper.page(link, PageKind::Story, link.published));
    assert_eq!(one_after_the_other(&mut paper, FEED, first, second), 2);
}

#[test]
fn a_doubt_stays_out_of_the_figures() {
    let mut paper = Paper::watched();
    let first = link("/city/strike-may-end-100037", "Strike may end", None);
    paper.page(&first, PageKind::Story, None).canonical = None;
    let second = link("/jobs/ferries-run-again-100037", "Ferries run again", None);
    assert_eq!((one_after_the_other(&mut paper, CITY, first, second), paper.count(Arrival::InDoubt)), (1, 1));
}

#[test]
fn a_headline_and_moment_are_one_story_at_a_new_address_or_another_host() {
    for address in ["/news/bridge-to-close", "https://count.example/c/18f3a", "https://herald.test/city/bridge-closes"]
    {
        let mut paper = Paper::watched();
        let time = Some(paper.lately());
        let (first, second) =
            (link("/news/bridge-to-to-close", "Bridge to close", time), link(address, "Bridge to close", time));
        assert_eq!(one_after_the_other(&mut paper, FEED, first, second), 1, "{address}");
        assert!(paper.stories()[0].url.starts_with("https://herald.example/") && paper.count(Arrival::InDoubt) == 0);
    }
}

#[test]
fn photographs_under_one_headline_and_a_daily_column_stay_apart() {
    let pairs = [
        ("/view?idxno=100001", "/view?idxno=100002", 0),
        ("/photo-mayor-speaks/", "/photo-mayor-speaks-2/", 0),
        ("/city/weather-for-today", "/arts/weather-for-today", 10),
    ];
    for (first, second, minutes) in pairs {
        let mut paper = Paper::watched();
        let time = paper.lately();
        let (first, second) =
            (link(first, "Photo", Some(time)), link(second, "Photo", Some(time + Span::minutes(minutes))));
        assert_eq!(one_after_the_other(&mut paper, FEED, first.clone(), second), 2, "{}", first.url);
    }
}

#[test]
fn a_token_is_learned_and_then_costs_nothing() {
    let mut paper = Paper::new();
    for token in 0..5 {
        let tokened = |link: Link| paper::link(&format!("{}?t=k{token}", link.url), &link.title.unwrap(), None);
        paper.list(CITY, (0..8).map(story).map(tokened));
        paper.poll();
        assert_eq!((paper.stories().len(), paper.fresh(CITY), paper.requests), (8, 0, 0));
    }
    assert_eq!(Vec::from_iter(&paper.site.habits.empty_parameters), ["t"]);
    assert_eq!(paper.stories()[0].url, format!("{}?t=k0", story(7).url));
}

#[test]
fn a_token_is_learned_at_once_on_addresses_of_any_shape() {
    for shape in
        ["/news/N?v=T", "/n/xN?ts=T&sig=Tx", "/view.php?code=aN&v=T", "/news/a-long-slug-N?t=T", "/news/N?at=NT"]
    {
        let mut paper = Paper::new();
        for (poll, token) in (0..5).map(|poll| (poll, format!("k{poll}"))) {
            let address = |number: usize| shape.replace('N', &number.to_string()).replace('T', &token);
            paper.list(SITEMAP, (100 + poll..1100 + poll).map(|number| link(&address(number), "", None)));
            paper.poll();
            assert_eq!(paper.memory.stories().count(), 1000 + poll, "{shape}");
        }
    }
}

#[test]
fn a_parameter_that_names_the_story_is_no_token_when_a_whole_list_is_replaced() {
    for (shape, is_titled) in [("/view?code=N", false), ("/desk/10P?code=N", true), ("/desk/10D?code=N", false)] {
        let mut paper = Paper::watched();
        for poll in 0..3 {
            let entry = |place: usize| {
                let (name, desk) = (word(poll * 10 + place), (place % 3).to_string());
                let address = shape.replace('N', &name).replace('P', &place.to_string()).replace('D', &desk);
                link(&address, if is_titled { &name } else { "" }, None)
            };
            paper.list(FEED, (0..9).map(entry));
            paper.poll();
        }
        assert_eq!((paper.memory.stories().count(), paper.site.habits.empty_parameters.len()), (27, 0), "{shape}");
    }
}

#[test]
fn the_number_of_a_columns_issue_is_no_token() {
    for (issues_listed, is_dated) in [(4, true), (4, false), (1, true)] {
        let (mut paper, mut links) = (Paper::watched(), Vec::new());
        for day in 0..8 {
            let published = is_dated.then(|| paper.lately());
            let columns = ["weather", "horoscope", "obituaries"];
            links.splice(..0, columns.map(|name| link(&format!("/daily/{name}?day={day}"), name, published)));
            links.truncate(3 * issues_listed);
            paper.list(FEED, links.clone());
            paper.poll();
        }
        assert!(paper.site.habits.empty_parameters.is_empty(), "{issues_listed} {is_dated}");
        assert!(!is_dated || paper.count(Arrival::New) == 24, "{issues_listed}");
    }
}

#[test]
fn a_token_of_one_form_of_path_may_be_the_id_of_another() {
    let mut paper = Paper::watched();
    for token in 0..2 {
        paper.list(SITEMAP, (100..110).map(|number| link(&format!("/news/{number}?v=k{token}"), "", None)));
        paper.poll();
    }
    paper.list(CITY, ["one", "two"].map(|video| link(&format!("/video/watch?v={video}"), video, None)));
    paper.poll();
    assert_eq!(paper.memory.stories().count(), 12);
}

#[test]
fn a_parameter_that_tells_stories_apart_is_unlearned() {
    let mut paper = Paper::watched();
    paper.site.habits.empty_parameters.insert("part".into());
    paper.list(FEED, ["one", "two"].map(|part| link(&format!("/the-long-read?part={part}"), part, None)));
    paper.poll();
    assert_eq!(paper.count(Arrival::New), 2);
}

#[test]
fn stories_that_all_redirect_to_one_page_stay_apart_even_one_at_a_time() {
    let mut paper = Paper::watched();
    paper.page(&link("/consent-to-our-cookies", "Your privacy", None), PageKind::Unknown, None);
    let time = Some(paper.lately());
    for (path, title) in [("/rail-fares-rise-again", "Fares rise"), ("/council-sells-old-library", "Library sold")] {
        paper.pages.insert(path.into(), Answer::Moved(301, "/consent-to-our-cookies".into()));
        paper.prepend(FEED, link(path, title, time));
        paper.poll();
    }
    assert_eq!(paper.count(Arrival::New), 2);
    assert_eq!(paper.memory.look_up(link("/consent-to-our-cookies", "", None).key).unwrap(), None);
}

#[test]
fn a_canonical_that_names_another_story_of_the_same_moment_merges_nothing() {
    let mut paper = Paper::watched();
    let time = Some(paper.lately());
    let links =
        [link("/rail-fares-rise-again", "Fares rise", time), link("/council-sells-library", "Library sold", time)];
    paper.page(&links[1], PageKind::Story, time).canonical = Some(url(&links[0].url));
    paper.list(FEED, links);
    paper.poll();
    assert_eq!(paper.count(Arrival::New), 2);
}

#[test]
fn a_shortlink_leads_to_its_story() {
    let mut paper = Paper::watched();
    paper.page(&story(1), PageKind::Story, None).shortlink = Some(url("/?p=200"));
    paper.list(CITY, [story(1)]);
    paper.poll();
    assert_eq!(paper.story(&link("/?p=200", "", None)).url, story(1).url);
}

#[test]
fn a_migration_that_keeps_the_slugs_takes_no_request() {
    let mut paper = Paper::new();
    let entries =
        |folder: &'static str| (0..60).map(move |n| link(&format!("{folder}/all-about-{}/", word(n)), "", None));
    paper.list(SITEMAP, entries("/2026/03/03"));
    paper.poll();
    paper.list(SITEMAP, entries("/news"));
    paper.poll();
    assert_eq!((paper.memory.stories().count(), paper.requests), (60, 0));
    assert!(paper.stories().iter().all(|story| story.url.contains("/news/")));
    assert_eq!(paper.site.addresses_changed, paper.rounds.last);
}

#[test]
fn a_migration_to_bare_numbers_is_kept_out_of_the_figures_until_the_pages_tell() {
    let mut paper = Paper::watched();
    let mut moved = Vec::new();
    for number in 0..30 {
        let (title, time) = (format!("All about {}", word(number)), Some(paper.lately()));
        let old = link(&format!("/2026/03/03/all-about-{}/", word(number)), &title, time);
        let new = link(&format!("/news/{}/", 48001 + number), &title, None);
        paper.page(&old, PageKind::Story, time);
        paper.page(&new, PageKind::Story, time);
        paper.list(FEED, [old.clone()]);
        paper.prepend(SITEMAP, Link { title: None, published: None, ..old });
        paper.poll();
        moved.push(Link { title: None, ..new });
    }
    paper.list(SITEMAP, moved);
    for in_doubt in [10, 0] {
        paper.poll();
        assert_eq!((paper.stories().len(), paper.count(Arrival::InDoubt), paper.fresh(SITEMAP)), (30, in_doubt, 0));
    }
}

#[test]
fn stored_templates_and_patterns_keep_their_spelling() {
    let address = Address::parse("https://m.herald.example/news/2026/view.php?idxno=481001").unwrap();
    let hash = |text: &str| xxhash_rust::xxh3::xxh3_64(text.as_bytes()) as u32;
    let template = r#"herald.example:0 (true, false, false, false, 0) view.php ["idxno"]"#;
    assert_eq!(
        (address.template.0, address.pattern.0),
        (hash(template), hash(&format!(r#"{template} [Some("news"), None]"#)))
    );
}
