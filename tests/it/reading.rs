//! `links` and `init`, against a site on loopback.

use serde_json::{Value, json};

use crate::support::{DESKS, FEED, Folder, Paper, Reply, Run, SITEMAP, Watch, free_port};

const CHALLENGE: &str = "<html><title>Just a moment...</title><body>Checking your browser.</body></html>";

/// Runs in English, at the paper's present.
fn run(folder: &Folder, paper: &Paper, args: &[&str]) -> Run {
    Run::of(folder.command(&[&["--now", &paper.now().to_rfc3339()], args].concat()).env("LC_ALL", "C"))
}

fn written_site(folder: &Folder) -> Value {
    serde_yaml::from_str::<Value>(&folder.read("newsmon.yaml")).unwrap()["sites"][0].clone()
}

fn category_urls(site: &Value) -> Vec<&str> {
    site["categories"].as_array().unwrap().iter().map(|page| page["url"].as_str().or(page.as_str()).unwrap()).collect()
}

fn stories(numbers: std::ops::Range<u32>) -> String {
    let story = |number| {
        format!("<li><a href='/news/articleView.html?idxno={number}'>국회, 내년도 예산안 밤샘 끝 통과</a></li>")
    };
    format!("<ul>{}</ul>", numbers.map(story).collect::<String>())
}

fn feed_of(link: &str, date: &str) -> Reply {
    Reply::html(format!("<rss><channel><item><link>{link}</link><pubDate>{date}</pubDate></item></channel></rss>"))
}

#[test]
fn links_tells_each_format_by_its_content_and_needs_no_config() {
    let (folder, paper) = (Folder::new(), Paper::new());
    let story = paper.publish(DESKS[0], 0);
    paper.set("/list.html", Reply::html(paper.usual(SITEMAP)));
    for (path, format) in [(DESKS[0], "page"), (FEED, "feed"), ("/list.html", "sitemap")] {
        let read = run(&folder, &paper, &["links", &paper.url(path), "--json"]).json();
        let link = read["links"].as_array().unwrap().iter().find(|link| link["title"] == story.title.as_str()).unwrap();
        assert_eq!((&read["format"], link["published"].is_string()), (&json!(format), format != "page"));
    }
}

#[test]
fn links_says_why_and_obeys_a_selector() {
    let (folder, paper) = (Folder::new(), Paper::new());
    folder.write("page.html", format!("{}<p><a href='/about'>About \x1b[2J</a>", stories(1..4)));
    let address = paper.url("/politics");
    let links = |more: &[&str]| run(&folder, &paper, &[&["links", &address, "--file", "page.html"], more].concat());
    let why = links(&["--why"]).ok();
    assert!(
        why.contains("Kept (3)") && why.contains("its URL has no number, date or slug") && !why.contains('\x1b'),
        "{why}"
    );
    assert_eq!(links(&["--json", "--selector", "p a"]).json()["links"][0]["url"], paper.url("/about"));
    assert_eq!(links(&["--json", "--article-pattern", "idxno=2"]).json()["links"].as_array().unwrap().len(), 1);
    assert!(links(&["--selector", "//a"]).refused().contains("not a CSS selector"));
    assert!(paper.requests().is_empty());
}

#[test]
fn links_reads_a_watched_site_with_its_settings() {
    let mut watch = Watch::new();
    watch.site()["headers"] = json!({"X-Monitor-Key": "secret"});
    watch.site()["article_pattern"] = json!("^/nothing$");
    assert_eq!(watch.run(&["links", &watch.paper.url(DESKS[0]), "--json"]).json()["links"], json!([]));
    assert_eq!(watch.paper.requests()[0].headers["x-monitor-key"], "secret");
}

#[test]
fn links_names_what_stands_in_the_way() {
    let (folder, paper) = (Folder::new(), Paper::new());
    paper.set("/a", Reply::html(CHALLENGE));
    paper.set("/b", Reply::status(403).body(CHALLENGE));
    for (path, words) in
        [("/a", "bot challenge"), ("/b", "status 403; the answer is a bot challenge"), ("/c", "status 404")]
    {
        let said = run(&folder, &paper, &["links", &paper.url(path)]).refused();
        assert!(said.contains(words), "{said}");
    }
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
    assert_eq!(category_urls(&site), DESKS);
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
        category_urls(&site),
        ["1", "2"].map(|code| format!("/news/articleList.html?sc_section_code=S1N{code}"))
    );
    assert_eq!(site["categories"][0]["name"], "정치: \"국회\"");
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
