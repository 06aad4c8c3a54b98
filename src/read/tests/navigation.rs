use super::*;

#[test]
fn sections_come_in_the_menus_order_without_what_turns_pages() {
    let html = "<html lang=ko><link rel=alternate hreflang=ko-KR href=/ko><link rel=alternate hreflang=en href=/en>
        <p><a href=/weather>Weather</a><a href=/?paged=2>Older posts</a><a href=/page/53>Page 53</a>
        <a rel=next href=/more>More</a><a href=/?p=3>Privacy Policy</a>
        <nav><ul><li><a href=/politics/front/home.html>Politics</a><ul><li><a href=/parties>Parties</a></ul>
        <li><a href=/world>World</a><li><a href=/en>English</a><li><a href=/login>Sign in</a></ul></nav>";
    let found = Parsed::of(document(&Url::parse("https://herald.example/").unwrap(), html.as_bytes())).navigation();
    let sections: Vec<_> = found.sections.iter().map(|section| (&*section.name, section.in_menu)).collect();
    assert_eq!(sections, [("Politics", true), ("World", true), ("Parties", true), ("Weather", false)]);
    let editions: Vec<_> = found.editions.iter().map(|edition| (&*edition.language, edition.url.path())).collect();
    assert_eq!(editions, [("en", "/en")]);
}
