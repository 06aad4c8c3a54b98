use super::*;
use crate::read::html::navigation::LinkPlace::{Elsewhere, MainMenu, Submenu};

#[test]
fn sections_come_in_the_menus_order_without_what_turns_pages() {
    let html = "<html lang=ko><link rel=alternate hreflang=ko-KR href=/ko><link rel=alternate hreflang=en href=/en>
        <p><a href=/weather>Weather</a><a href=/?paged=2>Older posts</a><a href=/page/53>Page 53</a>
        <a rel=next href=/more>More</a><a href=/?p=3>Privacy Policy</a>
        <nav><ul><li><a href=/politics/front/home.html>Politics</a><ul><li><a href=/parties>Parties</a></ul>
        <li><a href=/world>World</a><li><a href=/en>English</a><li><a href=/login>Sign in</a></ul></nav>";
    let found = Parsed::of(document(&Url::parse("https://herald.example/").unwrap(), html.as_bytes())).navigation();
    let sections: Vec<_> = found.sections.iter().map(|section| (&*section.name, section.place)).collect();
    assert_eq!(sections, [("Politics", MainMenu), ("World", MainMenu), ("Parties", Submenu), ("Weather", Elsewhere)]);
    let editions: Vec<_> = found.editions.iter().map(|edition| (&*edition.language, edition.url.path())).collect();
    assert_eq!(editions, [("en", "/en")]);
}

#[test]
fn the_main_menu_vouches_for_any_address_but_a_tools() {
    let is_offered = |path: &str, frame: &str| {
        let html = frame.replace("{}", &format!("<a href='{path}'>City</a>"));
        let url = Url::parse("https://herald.example/").unwrap();
        !Parsed::of(document(&url, html.as_bytes())).navigation().sections.is_empty()
    };
    for (path, in_menu, in_others) in [
        ("/index.php?page=sports", true, true),
        ("/index.php?mid=news", true, true),
        ("/spip.php?rubrique3", true, true),
        ("/tag/city/", true, false),
        ("/company", true, false),
        ("/bbs/board.php?bo_table=news", true, false),
        ("/life-in-the-city-and-region", true, false),
        ("/index.php", false, false),
        ("/index.php?page=2", false, false),
        ("/bbs/logout.php", false, false),
        ("/ranking", false, false),
    ] {
        for frame in ["<nav>{}</nav>", "<aside><nav>{}</nav></aside>"] {
            assert_eq!(is_offered(path, frame), in_menu, "{path} in {frame}");
        }
        for frame in ["<footer><nav>{}</nav></footer>", "<nav><a href=/>Home</a></nav><aside><nav>{}</nav></aside>"] {
            assert_eq!(is_offered(path, frame), in_others, "{path} in {frame}");
        }
    }
}
