use super::*;

const HEADLINE: &str = "Council passes the budget after a long night";

/// A template with the usual distractions.
fn site(content: &str) -> String {
    format!(
        r##"<html><head><title>Politics</title></head><body><header><a href="/"><img alt="Herald"></a><nav>
        <a href="/politics">Politics</a><a href="/arts-and-culture">Arts and culture</a><a href="/section/1004200">World</a>
        </nav></header><div>{content}</div>
        <div><a href="/politics/page/2">2</a><a href="?page=3">Older stories from the politics desk</a><a href="/politics/4">4</a></div>
        <div><a href="/2026/02/">February 2026</a><a href="/tag/city-council-budget">city council budget</a>
        <a href="/files/2026/03/03/front-page.pdf">Read the front page of today's paper</a>
        <a href="https://ads.example/offer/123456">Ten things your bank will not tell you</a></div>
        <div><a href="/news/999999">Privacy policy</a><a href="/about">About</a><a href="#top">Top</a></div></body></html>"##
    )
}

fn found(body: &str) -> Vec<String> {
    paths(&read_as(Channel::Category, body).unwrap()).into_iter().map(String::from).collect()
}

#[test]
fn common_content_systems_need_no_selector() {
    let urls = [
        "/2026/03/03/budget-{n}/",
        "/council-passes-budget-x{n}/",
        "/politics/budget-x{n}",
        "/?p={n}",
        "/node/{n}",
        "/view.php?story6{n}",
        "/spip.php?breve{n}",
        "/?12345{n}",
        "/index.php?article{n}/budget",
        "/index.php?/archives/{n}-budget.html",
        "/{n}",
        "/archives/20260{n}/",
        "/index.php?option=com_content&view=article&id={n}:budget&catid=2",
        "/politics/{n}-budget.html",
        "/news/articles/c4g{n}xz0k9lo",
        "/legal/council-passes-budget-x{n}-2026-03-03/",
        "/category/politics/12345{n}",
        "/story/0f8fad5b-d9cb-469f-a165-7086772895{n}e",
        "/news/articleView.html?idxno={n}",
        "/news/article.html?no={n}",
        "/bbs/board.php?bo_table=news&wr_id={n}&page=1",
        "/view.php?ud=2026030300012{n}",
        "/news/view.asp?code=77123{n}&page=1",
        "/sub_read.html?uid={n}&section=sc1",
        "/View/NISX20260303_000{n}",
        "/국회-예산안-통과-{n}",
        "https://sports.herald.example/view/12345{n}",
    ];
    let items = [
        r#"<article><a href="{url}"><img src=a></a><header><h2><a href="{url}">{title}</a></h2></header>
           <footer><a href="/author/jane-mary-doe-{n}">Jane Mary Doe</a><a href="{url}#comments">3 comments</a></footer></article>"#,
        r#"<li><a href="{url}"><h3>{title}</h3><p>A summary that is long enough to be a headline itself.</p></a>"#,
        "<TR><TD><A HREF='{url}'>{title}</A><TD>03-03",
        r#"<div><a href="{url}"><img alt="{title}"></a></div>"#,
    ];
    for url in urls {
        for (item, title) in
            items.iter().flat_map(|item| [(item, HEADLINE), (item, "국회, 내년도 예산안 밤샘 끝 통과")])
        {
            let fill = |text: &str, number: u32| {
                text.replace("{url}", url).replace("{title}", title).replace("{n}", &number.to_string())
            };
            let read = read_as(Channel::Category, site(&each(3..9, |number| fill(item, number))));
            let read = read.unwrap_or_else(|fault| panic!("{url} in {item}: {fault}"));
            assert_eq!(paths(&read), (3..9).map(|number| fill(url, number)).collect::<Vec<_>>(), "{item}");
            assert_eq!((read.links[0].title.as_deref(), read.blocks.len()), (Some(title), 1), "{url} in {item}");
        }
    }
}

#[test]
fn a_korean_list_page_in_euc_kr() {
    let row = |number| {
        format!(
            r#"<li><h4 class="titles"><a href="articleView.html?idxno={number}&amp;sc_section_code=S1N1">똠방각하 재방송, 시청률 급등</a></h4>
            <p class="lead"><a href="/news/articleView.html?idxno={number}">관계자는 이날 회의에서 여러 방안을 검토했다고 밝혔다. 결과는 다음 주에 나온다.</a></p>
            <a href="/news/articleList.html?sc_area=I&sc_word=hong{number}">홍길동 기자</a></li>"#
        )
    };
    let page = format!(
        r#"<meta http-equiv="Content-Type" content="text/html; charset=ks_c_5601-1987">
        <div><a href="/news/articleList.html?sc_section_code=S1N2&view_type=sm">경제</a>
        <a href="/news/articleList.html?sc_serial_code=SRN12345">연재 우리 동네 사람들의 사는 이야기</a></div><ul>{}</ul>
        <a href="/news/articleList.html?page=2&total=123456&sc_section_code=S1N1">2</a><a href="/com/privacy.html">개인정보처리방침</a>
        <a href="/bannerpop/bannerClick.html?idxno=77"><img alt="봄맞이 특별 할인 행사 바로 가기"></a>
        <h4><a href="/news/view.html?no=123456&name=한글">한글 주소로 가는 기사의 제목입니다</a></h4>"#,
        each(71..74, row)
    );
    let body = encoding_rs::EUC_KR.encode(&page).0;
    let read = read_at("/news/articleList.html?sc_section_code=S1N1", body, Hints::default()).unwrap();
    assert_eq!(
        paths(&read)[2..],
        ["/news/articleView.html?idxno=73&sc_section_code=S1N1", "/news/view.html?no=123456&name=%C7%D1%B1%DB"]
    );
    assert_eq!(read.links[0].title.as_deref(), Some("똠방각하 재방송, 시청률 급등"));
}

#[test]
fn a_lone_story_and_a_short_one_among_others_count() {
    assert_eq!(found(&site(&format!(r#"<a href="/?p=4">{HEADLINE}</a>"#))), ["/?p=4"]);
    let card = |path: &str, title: &str| format!(r#"<article><h2><a href="{path}">{title}</a></h2></article>"#);
    let cards = each(0..4, |number| card(&format!("/council-passes-the-budget-x{number}/"), HEADLINE))
        + &card("/hello/", "Hello");
    assert_eq!(found(&site(&cards)).last().unwrap(), "/hello/");
}

#[test]
fn only_links_that_a_crawler_would_follow_count() {
    let hidden = [
        story(1).replace("<a ", "<a rel='noopener nofollow' "),
        story(2).replace("href=\"", "href=\"javascript:go("),
        story(3).replace("href", "onclick"),
        story(4).replace("href=\"", "href=\"#"),
        format!("<template>{}</template><!-- {} --><script>'{}'</script>", story(5), story(6), story(7)),
    ];
    assert_eq!(found(&format!("{}<noscript>{}</noscript>", hidden.concat(), story(8))), ["/news/100008"]);
}

#[test]
fn relative_links_start_at_the_final_url_and_then_at_base() {
    let link = format!(r#"<a href="view/123456">{HEADLINE}</a>"#);
    let read = |head: &str| read_at("/moved/here", format!("{head}{link}"), Hints::default()).unwrap();
    assert_eq!(paths(&read("")), ["/moved/view/123456"]);
    assert_eq!(paths(&read(r#"<base target="_top"><base href="../news/">"#)), ["/news/view/123456"]);
}

#[test]
fn a_selector_or_a_pattern_overrides_the_guess() {
    let page = site(&format!(r#"{}<ol id="odd"><li><a href="/a"><b>A</b></a><li><a href="/b">B</a></ol>"#, list(0..3)));
    for selector in ["#odd a", "#odd", "ol:has(b) > li"] {
        let read = read_at("/", &page, Hints { selector: Some(selector), ..Hints::default() }).unwrap();
        assert_eq!(
            (paths(&read), &read.blocks[0].links[..], read.blocks[0].aside),
            (vec!["/a", "/b"], &[0, 1][..], false)
        );
    }
    let matching = |pattern: &str| {
        let read =
            read_at("/", &page, Hints { article_pattern: Some(&Regex::new(pattern).unwrap()), ..Hints::default() });
        paths(&read.unwrap()).join(" ")
    };
    assert_eq!(matching("^/[ab]$|/offer/"), "/a /b");
    assert_eq!(matching(r"ads\.example/offer"), "https://ads.example/offer/123456");
}

#[test]
fn shapes_from_a_feed_vouch_for_links_with_no_other_sign() {
    let page = r#"<div><a href="https://cdn-paper.example/v/31"><img src=a></a></div>"#;
    let feed = "<rss><channel><item><title>x</title><link>https://cdn-paper.example/v/7</link></item></channel></rss>";
    let mut shapes = Shapes::default();
    let count =
        |shapes: &Shapes| read_at("/", page, Hints { shapes: Some(shapes), ..Hints::default() }).unwrap().links.len();
    assert_eq!(count(&shapes), 0);
    learn_shapes(&mut shapes, &read_as(Channel::Feed, feed).unwrap().links);
    assert_eq!(count(&shapes), 1);
}
