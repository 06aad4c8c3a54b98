//! From publication to the first crawl and the first reader.

use super::*;

#[test]
fn an_article_s_first_crawl_is_its_first_real_and_successful_fetch_in_any_spelling() {
    let watch = with_log(Watch::new());
    watch.poll();
    let [story, unseen] = ["/politics", "/sports"].map(|desk| watch.paper.publish(desk, 1));
    let after = |count| Hit::googlebot(story.published + minutes(count), &story.path);
    let tracked = format!("{}?utm_source=feed", story.path);
    log(
        &watch,
        [
            Hit { extra: " 0.300", ..after(3) },
            Hit { address: STRANGER, ..after(0) },
            Hit { status: 503, ..after(1) },
            Hit { path: &tracked, extra: " 0.100", ..after(2) },
            Hit { agent: YETI, address: STRANGER, status: 301, ..after(1) },
        ],
    );
    watch.polls(1);

    assert_eq!(exported(&watch, &story.path)["crawled"], json!({"Googlebot": time(after(2).at)}));
    let expected = json!({
        "name": "Googlebot", "known": true, "verified": 3, "unverified": 0, "impostors": 1, "errors": 1, "forbidden": 0,
        "last_visit": time(after(3).at), "address": LISTED, "user_agent": GOOGLEBOT,
        "mean_response": 0.2, "median_first_crawl": 120, "articles_fetched": 1,
    });
    assert_eq!(crawler(&watch, "Googlebot"), expected);
    let missing = &crawls(&watch)["sites"][0]["not_fetched"]["Googlebot"];
    assert_eq!((&missing["count"], &missing["newest"][0]["url"]), (&json!(1), &json!(watch.paper.url(&unseen.path))));
}

#[test]
fn readers_are_counted_by_where_they_came_from_and_nothing_of_them_is_stored() {
    let watch = with_log(Watch::new());
    watch.poll();
    let story = watch.paper.publish("/politics", 1);
    let from = |count, referrer| Hit { referrer, ..Hit::reader(story.published + minutes(count), &story.path) };
    let own = watch.paper.url("/politics");
    log(&watch, [from(0, &*own), from(1, "https://blog.example/a"), from(2, "https://blog.example/secretword")]);
    log(&watch, [from(3, "https://m.search.naver.com/search.naver?query=secretword")]);
    log(&watch, [Hit { path: "/photo.jpg", ..from(0, "https://www.google.com/") }]);
    append(&watch, &from(3, "https://www.google.com/?q=secretword").line().replace(" 200 ", " ??? "));
    watch.polls(1);

    assert_eq!(exported(&watch, &story.path)["first_search_visit"], time(story.published + minutes(3)));
    let report = crawls(&watch);
    let hosts = json!([{"host": "blog.example", "visits": 2}, {"host": "m.search.naver.com", "visits": 1}]);
    assert_eq!((&report["referrers"], &report["sites"][0]["most_referred"][0]["referrers"]), (&hosts, &hosts));
    assert_eq!(report["unreadable_lines"], 1);
    let stored = ["newsmon.db", "newsmon.db-wal"].map(|name| std::fs::read(watch.folder.path(name)).unwrap()).concat();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("blog.example"));
    for personal in ["198.51.100.201", "Firefox", "secretword"] {
        assert!(!stored.contains(personal), "{personal}");
    }
}

#[test]
fn a_log_imported_before_the_first_poll_meets_its_articles_later() {
    let watch = with_log(Watch::new());
    let story = watch.paper.publish("/politics", 1);
    watch.paper.advance(30);
    watch.folder.write("old.log", Hit::googlebot(story.published + minutes(4), &story.path).line());
    let import = || watch.run(&["crawls", "import", "old.log"]).ok();
    assert_eq!(import(), "old.log: 1 new request\n");
    assert_eq!(import(), "old.log: 0 new requests, 1 line that was read before\n");
    watch.poll();
    assert_eq!(crawler(&watch, "Googlebot")["median_first_crawl"], 240);
}

#[test]
fn a_story_from_a_gap_between_imported_logs_is_not_called_unfetched() {
    let watch = Watch::new();
    watch.poll();
    let hits = [0, 1, 2].map(|_| {
        watch.paper.advance(5 * 60);
        watch.paper.publish("/politics", 1);
        Hit::googlebot(watch.paper.now() + minutes(2), "/").line()
    });
    watch.polls(1);
    watch.folder.write("old.log", hits[0].clone() + &hits[2]);
    watch.run(&["crawls", "import", "old.log"]).ok();
    assert_eq!(crawls(&watch)["sites"][0]["not_fetched"]["Googlebot"]["count"], 2);
}

#[test]
fn crawls_tells_of_revisits_days_bots_and_the_trap_in_both_languages() {
    let mut watch = with_log(Watch::new());
    watch.site()["trap"] = json!("/함정");
    let now = watch.paper.now();
    log(&watch, [60, 40, 20].map(|ago| Hit::googlebot(now - minutes(ago), "/politics/")));
    log(&watch, [Hit { status: 500, ..Hit::googlebot(now - minutes(11 * 60), "/") }]);
    log(&watch, [Hit { agent: "ClipBot/1.0 \\x1B[2J", ..Hit::reader(now, "/") }]);
    log(&watch, [Hit { address: STRANGER, ..Hit::reader(now, "/%ed%95%a8%ec%a0%95") }]);
    watch.poll();

    let report = crawls(&watch);
    assert_eq!(
        report["trap"],
        json!([{"user_agent": BROWSER, "address": STRANGER, "visits": 1, "last_visit": time(now)}])
    );
    assert_eq!(report["sites"][0]["sources"][0]["crawlers"]["Googlebot"]["mean_interval"], 1200);
    let text = watch.run(&["crawls"]).ok();
    for part in ["/politics 20 min", "2026-03-02 1 (1)", "2026-03-03 3 (0)", "ClipBot", STRANGER, "No visit from Yeti"]
    {
        assert!(unwrapped(&text).contains(part), "{part} in {text}");
    }
    assert!(!text.contains('\x1b'));
    watch.config["language"] = json!("ko");
    assert!(watch.run(&["crawls"]).ok().contains("평균 재방문 간격"));
}

#[test]
fn sites_that_share_a_log_each_count_their_own_lines() {
    let mut watch = with_log(Watch::new());
    let site = |name: &str, url: &str| json!({"name": name, "url": url, "feeds": "rss.xml"});
    watch.config["sites"] = json!([
        site("herald", "https://www.herald.example/"),
        site("english", "https://www.herald.example/en/"),
        site("sports", "https://sports.herald.example/"),
    ]);
    let hit = |host: &str, path| format!("{host}:443 {}", Hit::googlebot(watch.paper.now(), path).line());
    append(
        &watch,
        &[hit("herald.example", "/a"), hit("herald.example", "/en/a"), hit("sports.herald.example", "/a")].concat(),
    );
    for name in ["herald", "english", "sports"] {
        watch.run(&["crawls", "import", "--site", name, "access.log"]).ok();
        assert_eq!(watch.run(&["crawls", "--json", "--site", name]).json()["crawlers"][0]["verified"], 1, "{name}");
    }
    assert_eq!(standings(&watch, "Googlebot"), [3, 0, 0]);
    assert!(watch.run(&["crawls", "import", "access.log"]).refused().contains("--site"));
}

#[test]
fn urls_that_are_no_articles_are_soon_forgotten_and_the_rest_after_the_retention() {
    let mut watch = with_log(Watch::new());
    watch.config["retention"] = json!("30d");
    watch.poll();
    let story = watch.paper.publish("/politics", 1);
    let paths = [&*story.path, "/tag/1", "/tag/2", "/politics"];
    log(&watch, paths.map(|path| Hit::googlebot(story.published, path)));
    log(&watch, paths.map(|path| Hit { referrer: "https://blog.example/", ..Hit::reader(story.published, path) }));
    let rows = |table: &str| -> i64 {
        let database = rusqlite::Connection::open(watch.folder.path("newsmon.db")).unwrap();
        database.query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get(0)).unwrap()
    };
    let wait = |days: i64| {
        watch.paper.advance(days * 24 * 60);
        watch.polls(1);
    };
    wait(0);
    assert_eq!([rows("first_visits"), rows("page_referrals")], [4, 4]);
    wait(4);
    assert_eq!([rows("first_visits"), rows("page_referrals")], [1, 1]);
    for _ in 0..3 {
        wait(31);
    }
    for table in
        ["first_visits", "page_referrals", "site_referrals", "crawl_slots", "log_slots", "source_visits", "last_visits"]
    {
        assert_eq!(rows(table), 0, "{table}");
    }
}

#[test]
fn a_storys_timeline_says_whether_a_crawler_came_back_after_its_correction() {
    let watch = with_log(Watch::new());
    watch.poll();
    let story = watch.busy_polls(1).remove(0);
    log(&watch, [Hit::googlebot(watch.paper.now(), &story.path)]);
    watch.paper.retitle(&story, "The council did not vote after all");
    watch.polls(1);
    let explain = || watch.run(&["explain", &watch.paper.url(&story.path)]).stdout;
    assert!(explain().contains("No crawler is known to have fetched it since"), "{}", explain());
    log(&watch, [Hit::googlebot(watch.paper.now() + minutes(2), &story.path)]);
    watch.polls(1);
    assert!(explain().contains("10:12 Googlebot has fetched it since the correction"), "{}", explain());
}
