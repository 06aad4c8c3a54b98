use super::*;

fn page(title: &str, body: &str) -> String {
    format!("<html><head><title>{title}</title></head><body>{body}</body></html>")
}

#[test]
fn a_page_that_is_not_the_page_says_which_it_is() {
    for (body, kind) in [
        (page("Just a moment...", "Checking your browser. <a href='/about'>Why?</a>"), Unreadable::Challenge),
        (page("herald.example", "<script src='https://ct.captcha-delivery.com/c.js'></script>"), Unreadable::Challenge),
        (page("Herald", "<p>요청하신 페이지를 찾을 수 없습니다.</p>"), Unreadable::SoftNotFound),
        (page("Herald", "<h1>404</h1>"), Unreadable::SoftNotFound),
        (page("헤럴드", "<h2>서비스 점검 안내</h2><p>02:00~04:00</p>"), Unreadable::Maintenance),
        ("Briefly unavailable for scheduled maintenance.".into(), Unreadable::Maintenance),
        (page("Before you continue to Herald", "<form><button>Accept all</button></form>"), Unreadable::ConsentWall),
    ] {
        for channel in Channel::ALL {
            assert_eq!(read_as(channel, &body).unwrap_err(), kind, "{body}");
        }
    }
}

#[test]
fn a_notice_inside_the_sites_template_gives_no_links() {
    let side = format!("<aside>{}</aside>", list(0..5));
    for (body, kind) in [
        (page("Page not found | Herald", &list(0..10)), Unreadable::SoftNotFound),
        (page("Herald", &format!("<h1>Oops! That page can’t be found.</h1>{side}")), Unreadable::SoftNotFound),
        (page("Just a moment...", &story(1)), Unreadable::Challenge),
    ] {
        assert_eq!(read_as(Channel::Category, &body).unwrap_err(), kind, "{body}");
    }
}

#[test]
fn a_list_that_mentions_the_words_is_a_list() {
    let headline = "<h1><a href='/news/123456'>Page not found: the bank is down for maintenance</a></h1>";
    for body in [
        page("Politics", headline),
        page("Just a moment with the mayor | Herald", &list(0..1)),
        page("시스템 점검 | 헤럴드", &list(0..8)),
        page("Politics", &format!("<h1>We value your privacy</h1><p>Checking your browser</p>{}", list(0..2))),
    ] {
        assert!(read_as(Channel::Category, &body).is_ok(), "{body}");
    }
}

#[test]
fn a_page_that_scripts_fill_has_no_links_whatever_its_banners_say() {
    let body = page("Politics", "<div id='app'></div><h2>We value your privacy</h2><script>'page not found'</script>");
    assert_eq!(read_as(Channel::Category, body).unwrap_err(), Unreadable::NoLinks);
}

#[test]
fn a_stock_error_page_is_no_maintenance_notice() {
    let url = Url::parse("https://herald.example/").unwrap();
    let kind = |body: String| Parsed::of(document(&url, body.as_bytes())).error_page();
    assert_eq!(kind(page("503", "Unable to serve due to maintenance downtime or capacity problems.")), None);
    assert_eq!(kind(page("404 Not Found", "")), None);
    assert_eq!(kind(page("We’ll be back soon!", "")), Some(Unreadable::Maintenance));
}
