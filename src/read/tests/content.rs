use super::*;

fn parsed<T>(html: &str, question: impl Fn(&Parsed) -> T) -> T {
    question(&Parsed::of(document(&Url::parse("https://herald.example/").unwrap(), html.as_bytes())))
}

fn uncrawlable_links(html: &str) -> Vec<String> {
    parsed(html, |page| page.uncrawlable_links())
}

const HEADLINE: &str = "국회 예산안 처리, 다음 달로 연기";

#[test]
fn each_way_of_linking_by_script_is_found() {
    for markup in [
        "<a href='#' onclick=\"go('/news/1')\">HEADLINE</a>",
        "<a href='javascript:view(1234)'>HEADLINE</a>",
        "<a href='#/news/1'>HEADLINE</a>",
        "<span href='/news/1'>HEADLINE</span>",
        "<a routerLink='/news/1'>HEADLINE</a>",
        "<li onclick=\"location='/news/1'\"><h2 onclick='view(1234)'>HEADLINE</h2>today</li>",
    ] {
        assert_eq!(uncrawlable_links(&markup.replace("HEADLINE", HEADLINE)).len(), 1, "{markup}");
    }
}

#[test]
fn real_links_buttons_and_menus_are_not() {
    for markup in [
        "<a href='/news/1' onclick='count(1234)'>HEADLINE</a>",
        "<li onclick='view(1234)'><a href='/news/1'><img></a>HEADLINE</li>",
        "<p onclick='view(1234)'>HEADLINE</p><a href='/news/1'>HEADLINE</a>",
        "<a href='javascript:void(0)' onclick='toggle()'>HEADLINE</a>",
        "<a href=\"javascript:share('/news/1')\">공유</a>",
        "<nav><a href='#/politics'>HEADLINE</a></nav>",
    ] {
        assert_eq!(uncrawlable_links(&markup.replace("HEADLINE", HEADLINE)), [""; 0], "{markup}");
    }
}

#[test]
fn prose_leaves_out_links_scripts_and_surroundings() {
    let html = "<nav>Menu</nav><p>본문입니다</p><a href=/>Home</a><script>x()</script><div id=cookie-bar>OK?</div>";
    assert_eq!(parsed(html, |page| page.prose_length()), 5);
}

#[test]
fn a_wrapper_that_is_named_after_its_sidebar_still_holds_the_story() {
    let html = format!("<div class=has-sidebar><p>{}</p><div class=sidebar>Menu</div></div>", "x".repeat(2000));
    assert_eq!(parsed(&html, |page| page.prose_length()), 2000);
}
