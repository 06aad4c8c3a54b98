//! `init`, against a site on loopback.

use serde_json::{Value, json};

use crate::reading::{CHALLENGE, run, stories};
use crate::support::{DESKS, FEED, Folder, Paper, Reply, SITEMAP, free_port};

fn written_site(folder: &Folder) -> Value {
    serde_yaml::from_str::<Value>(&folder.read("newsmon.yaml")).unwrap()["sites"][0].clone()
}

fn category_urls(site: &Value) -> Vec<&str> {
    site["categories"].as_array().unwrap().iter().map(|page| page["url"].as_str().or(page.as_str()).unwrap()).collect()
}

fn feed_of(link: &str, date: &str) -> Reply {
    Reply::html(format!("<rss><channel><item><link>{link}</link><pubDate>{date}</pubDate></item></channel></rss>"))
}

#[test]
fn init_needs_only_the_address_as_typed_and_never_overwrites() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let typed = paper.origin.replace("http://", " ");
    let said = run(&folder, &paper, &["init", &typed]).ok();
    let site = written_site(&folder);
    assert_eq!(
        (&site["url"], &site["feeds"], &site["sitemaps"]),
        (&json!(paper.url("/")), &json!([FEED]), &json!([SITEMAP]))
    );
    assert_eq!((category_urls(&site), &site["discover"]), ([&["/"], &DESKS[..]].concat(), &json!("watch")));
    assert!(said.contains("news sitemap") && !said.contains("Missing"), "{said}");
    run(&folder, &paper, &["check-config"]).ok();

    let (before, requests) = (folder.read("newsmon.yaml"), paper.requests().len());
    assert!(run(&folder, &paper, &["init", &typed]).refused().contains("never overwrites"));
    assert_eq!((folder.read("newsmon.yaml"), paper.requests().len()), (before, requests));
}

#[test]
fn init_finds_a_korean_sites_lists_feed_index_and_news_sitemap() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let page = |own: &str| {
        let html = format!(
            "<html lang=ko><meta charset=euc-kr><div id=gnb><a href='/news/articleList.html?sc_section_code=S1N1'>정치: \"국회\"</a>
             <a href='/news/articleList.html?sc_section_code=S1N2'>경제</a><a href='/intro'>소개</a><a href='/member/logout'>나가기</a>
             <a href='/rssIndex.html'>RSS</a></div><div>{own}</div><div>{}</div>",
            stories(90..95)
        );
        Reply::html(encoding_rs::EUC_KR.encode(&html).0)
    };
    paper.set("*", Reply::status(404));
    paper.set("/", Reply::html("<meta http-equiv=refresh content='0; url=/main.html'>"));
    paper.set("/main.html", page(&stories(1..9)));
    paper.set("/intro", page(""));
    paper.script("/news/articleList.html", move |seen| {
        page(&stories(if seen.query.as_deref().is_some_and(|query| query.ends_with('1')) { 1..4 } else { 4..9 }))
    });
    paper.set("/rssIndex.html", page(&format!("<input value='{0}/rss/all.xml'> {0}/rss/old.xml", paper.origin)));
    paper.set("/rss/all.xml", feed_of("/news/articleView.html?idxno=1", &paper.now().to_rfc2822()));
    paper.set("/rss/old.xml", feed_of("/news/articleView.html?idxno=0", "2015-01-01"));
    let children = "<sitemap><loc>/pages.xml</loc></sitemap><sitemap><loc>/google-news.xml</loc></sitemap>";
    paper.set("/sitemap.xml", Reply::html(format!("<sitemapindex>{children}</sitemapindex>")));
    paper.set("/google-news.xml", Reply::html(paper.usual(SITEMAP)));

    let said = run(&folder, &paper, &["init", &paper.origin, "--language", "ko"]).ok();
    let site = written_site(&folder);
    assert_eq!(
        category_urls(&site)[1..],
        ["1", "2"].map(|code| format!("/news/articleList.html?sc_section_code=S1N{code}"))
    );
    assert_eq!(site["categories"][1]["name"], "정치: \"국회\"");
    assert_eq!((&site["feeds"], &site["sitemaps"]), (&json!(["/rss/all.xml"]), &json!(["/google-news.xml"])));
    assert!(said.contains("/rss/old.xml") && said.contains("robots.txt"), "{said}");
    assert!(
        folder.read("newsmon.yaml").contains("timezone: Asia/Seoul") && paper.requests_for("/member/logout").is_empty()
    );
}

#[test]
fn init_follows_a_moved_site_and_says_what_is_missing() {
    let (folder, old, paper) = (Folder::new(), Paper::new(), Paper::new());
    old.set("*", Reply::redirect(301, &paper.url("/")));
    paper.set("*", Reply::status(404));
    paper.set("/", Reply::html(format!("<link type='application/rss+xml' href='/gone.xml'>{}", stories(1..9))));
    let said = run(&folder, &paper, &["init", &old.origin]).ok();
    for words in ["the home page is watched", "No feed was found", "No sitemap was found", "/gone.xml"] {
        assert!(said.contains(words), "{said}");
    }
    let site = written_site(&folder);
    assert_eq!((&site["url"], category_urls(&site)), (&json!(paper.url("/")), vec!["/"]));
}

#[test]
fn init_writes_nothing_when_there_is_nothing_to_watch() {
    let (folder, paper) = (Folder::new(), Paper::new());
    paper.set("*", Reply::status(403).body(CHALLENGE));
    let closed = format!("127.0.0.1:{}", free_port());
    for (address, words) in
        [(&*paper.origin, "bot challenge"), (&closed, "cannot reach"), ("two words", "cannot use that address")]
    {
        let said = run(&folder, &paper, &["init", address]).refused();
        assert!(said.contains(words) && !folder.path("newsmon.yaml").exists(), "{said}");
    }
}

#[test]
#[ignore = "needs half a minute, at the polite rate of four requests a second"]
fn init_stays_within_its_budget_on_an_endless_site() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let links = |number| format!("<a href='/desk{number}'>Desk</a><a href='/rss/{number}'>RSS</a>");
    paper.set("*", Reply::html(format!("<nav>{}</nav>{}", (0..300).map(links).collect::<String>(), stories(1..9))));
    run(&folder, &paper, &["init", &paper.origin]).ok();
    assert!(paper.requests().len() <= 90);
}

#[test]
fn init_takes_no_further_page_policy_page_or_other_edition_for_a_section() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let page = |language: &str, main: &str| {
        Reply::html(format!(
            "<html lang={language}><link rel=alternate hreflang=en href=/en/><nav><a href=/inland>Inland</a><a href=/kultur>Kultur</a>
             <a href=/en/>English</a><a href=/fr/>Français</a><a href=/datenschutz>Datenschutz</a></nav><main>{main}</main>
             <nav><a href=/blatt/2/>Ältere Beiträge</a><a href=/blatt/53/>Blatt 53</a></nav><div>{}</div>",
            stories(90..95)
        ))
    };
    paper.set("*", Reply::status(404));
    for (path, numbers) in
        [("/", 1..9), ("/inland", 1..5), ("/kultur", 5..9), ("/blatt/2/", 11..19), ("/blatt/53/", 21..29)]
    {
        paper.set(path, page("de", &stories(numbers)));
    }
    paper.set("/datenschutz", page("de", "<p>Wir speichern nichts.</p>"));
    paper.set("/en/", page("en", &stories(31..39)));
    paper.set("/fr/", page("fr", &stories(41..49)));
    let said = run(&folder, &paper, &["init", &paper.origin]).ok();
    assert_eq!(category_urls(&written_site(&folder)), ["/", "/inland", "/kultur"]);
    assert!(said.contains("(en)") && said.contains("(fr)"), "{said}");
}

#[test]
fn init_finds_the_sections_of_a_site_with_no_menu_in_its_sitemap() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let origin = paper.origin.clone();
    paper.set("*", Reply::status(404));
    paper.script("/", move |seen| {
        let entry = |tag: &str, query: &str| format!("<{tag}><loc>{origin}/?{query}</loc></{tag}>");
        Reply::html(match seen.query.as_deref().unwrap_or_default() {
            "" => stories(1..9),
            "sitemap=index" => format!("<sitemapindex>{}</sitemapindex>", entry("sitemap", "sitemap=category")),
            "sitemap=category" => format!("<urlset>{}{}</urlset>", entry("url", "cat=2"), entry("url", "cat=3")),
            "cat=2" => stories(11..15),
            "cat=3" => stories(5..9),
            _ => return Reply::status(404),
        })
    });
    run(&folder, &paper, &["init", &paper.origin]).ok();
    let site = written_site(&folder);
    assert_eq!(
        (category_urls(&site), &site["sitemaps"]),
        (vec!["/", "/?cat=2", "/?cat=3"], &json!(["/?sitemap=index"]))
    );
}

fn menu(paths: &[&str]) -> String {
    format!("<nav>{}</nav>", paths.iter().map(|path| format!("<a href='{path}'>Desk</a>")).collect::<String>())
}

#[test]
fn init_takes_any_page_of_the_main_menu_that_lists_the_sites_stories() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let dated =
        r#"<script type=application/ld+json>{"@type":"WebPage","datePublished":"2023-05-15T12:45:42Z"}</script>"#;
    let article = "<meta property=og:type content=article>";
    let goods = (1..9)
        .map(|n| format!("<h2><a href=/shop/blue-mug-with-our-logo-1234{n}>A blue mug with our logo on it</a></h2>"));
    let sections = ["/tag/city/", "/index.php?page=sports", "/bbs/board.php?bo_table=news", "/culture"];
    let menu = menu(&[&sections[..], &["/shop", "/who"]].concat());
    paper.set("*", Reply::status(404));
    for (path, head, main) in [
        ("/", dated, stories(1..7)),
        ("/tag/city/", "", stories(1..4)),
        ("/index.php", dated, stories(4..7)),
        ("/bbs/board.php", "", stories(11..15)),
        ("/culture", article, stories(21..26)),
        ("/shop", "", goods.collect()),
        (
            "/who",
            article,
            "<p>We have reported on the city since 1921, and mean to go on.</p>".repeat(80) + &stories(31..36),
        ),
    ] {
        paper.set(path, Reply::html(format!("{head}{menu}<main>{main}</main>")));
    }
    run(&folder, &paper, &["init", &paper.origin]).ok();
    assert_eq!(category_urls(&written_site(&folder)), [&["/"], &sections[..]].concat());
}

#[test]
fn init_spends_its_budget_and_reaches_submenus_before_a_portals_shops() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let items =
        |name: &str, count| (0..count).map(|n| format!("<li><a href=/{name}{n}>Entry</a></li>")).collect::<String>();
    let (shops, desks) = (items("deal", 100), items("desk", 45));
    paper.script("*", |seen| match seen.path.strip_prefix("/desk").and_then(|number| number.parse::<u32>().ok()) {
        Some(number) => Reply::html(stories(number * 10..number * 10 + 9)),
        None => Reply::status(404),
    });
    paper.set("/", Reply::html(format!("<nav><ul>{shops}</ul></nav><nav><ul><li>News<ul>{desks}</ul></ul></nav>")));
    folder
        .write("newsmon.yaml", "http: {per_host_rate: 0}\nsites:\n  - {url: 'http://other.example/', feeds: [/rss]}\n");
    let said = run(&folder, &paper, &["init", "--add", &paper.origin]).ok();
    assert!(said.contains("Category pages (45)") && said.contains("were not tried"), "{said}");
    assert_eq!(paper.requests().len(), 90);
}

#[test]
fn init_leaves_out_and_names_the_pages_that_are_hidden_from_crawlers() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let paths = ["/twin", "/open", "/by-header", "/by-rule", "/by-tag"];
    paper.set("*", Reply::status(404));
    // A crawler that is kept out of the whole site hides no page.
    paper.set(
        "/robots.txt",
        Reply::ok("text/plain", "User-agent: Daum\nDisallow: /\nUser-agent: *\nDisallow: /by-rule"),
    );
    paper.set("/", Reply::html(menu(&paths) + &stories(1..9)));
    paper.set("/twin", Reply::html(format!("<meta name=robots content=none>{}", stories(11..19))));
    paper.set("/open", Reply::html(stories(11..19)));
    paper.set("/by-header", Reply::html(stories(21..29)).header("x-robots-tag", "noindex"));
    paper.set("/by-rule", Reply::html(stories(31..39)));
    paper.set("/by-tag", Reply::html(format!("<meta name=googlebot content=noindex>{}", stories(41..49))));
    let said = run(&folder, &paper, &["init", &paper.origin]).ok();
    assert_eq!(category_urls(&written_site(&folder)), ["/", "/open"]);
    assert!(paths[2..].iter().all(|path| said.contains(path)) && !said.contains("/twin"), "{said}");
}

#[test]
fn init_says_that_a_whole_site_is_hidden() {
    let words = |said: String| said.split_whitespace().collect::<Vec<_>>().join(" ");
    let (folder, paper) = (Folder::new(), Paper::new());
    paper.set("/robots.txt", Reply::ok("text/plain", "User-agent: *\nDisallow: /"));
    let said = words(run(&folder, &paper, &["init", &paper.origin, "--language", "ko"]).refused());
    assert!(said.contains("숨겨져 있어(robots.txt: Disallow: /)") && !folder.path("newsmon.yaml").exists(), "{said}");

    paper.mend("/robots.txt");
    for path in [&["/", FEED], &DESKS[..]].concat() {
        paper.set(path, Reply::html(paper.usual(path)).header("x-robots-tag", "noindex"));
    }
    let said = words(run(&folder, &paper, &["init", &paper.origin]).ok());
    assert!(said.contains("The site is hidden from crawlers (noindex:") && !said.contains("No category"), "{said}");
    let site = written_site(&folder);
    assert_eq!((&site["categories"], &site["feeds"]), (&json!([]), &json!([FEED])));
}

#[test]
fn init_leaves_out_a_feed_that_robots_txt_forbids() {
    let (folder, paper) = (Folder::new(), Paper::new());
    paper.set("/robots.txt", Reply::ok("text/plain", format!("User-agent: *\nDisallow: {FEED}")));
    let said = run(&folder, &paper, &["init", &paper.origin]).ok();
    assert!(written_site(&folder)["feeds"] == json!([]) && said.contains(&paper.url(FEED)), "{said}");
}
