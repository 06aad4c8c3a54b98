use super::stories::{linked, page_of};

fn meta(name: &str, content: &str) -> String {
    format!("<meta name='{name}' content='{content}'>")
}

fn stated(section: &str) -> String {
    linked(&format!(r#"{{"@type": "NewsArticle", "articleSection": "{section}"}}"#))
}

fn trail(steps: &[(&str, &str)]) -> String {
    let links: String = steps.iter().map(|(name, path)| format!("<li class=crumb><a href={path}>{name}</a>")).collect();
    format!("<ol class=breadcrumbs>{links}</ol>")
}

#[track_caller]
fn assert_section(markup: &str, expected: Option<&str>) {
    let menu =
        "<nav><a href=/p>Politics</a><a href=/a>Arts, Books</a><a href=/t>IT/Science</a><a href=/it>IT</a></nav>";
    assert_eq!(page_of(&format!("{markup}{menu}")).section.as_deref(), expected, "{markup}");
}

#[test]
fn the_first_breadcrumb_is_the_home_page_unless_the_page_bears_it_out() {
    for home in [("HERALD.EXAMPLE", "/latest/"), ("Online", "/index.html"), ("Etusivu", "/fi/")] {
        assert_section(&trail(&[home, ("World", "/world")]), Some("World"));
    }
    assert_section(&trail(&[("News", "/news"), ("World", "/world")]), Some("News"));
    assert_section(&(trail(&[("World", "/w"), ("Asia", "/w/a")]) + &meta("section", "world")), Some("World"));
    let branded = page_of(&trail(&[("Herald", "/latest/"), ("Budget", "/news/1")]));
    assert_eq!((branded.section, branded.section_links), (None, vec![]));
}

#[test]
fn a_name_that_stands_in_two_places_comes_first() {
    assert_section(&(meta("article:section", "page-type") + &stated("Politics")), Some("Politics"));
    assert_section(&(meta("article:section", "x") + &stated("World") + &trail(&[("World", "/w")])), Some("World"));
    assert_section(&(meta("a.category", "hnc") + &meta("b.category", "Politics")), Some("Politics"));
    assert_section(&(meta("prism.channel", "hnc") + &meta("prism.section", "world")), Some("world"));
}

#[test]
fn analytics_never_displace_a_standard_tag() {
    assert_section(&(meta("article:section", "Courts") + &meta("a.channel", "news")), Some("Courts"));
}

#[test]
fn the_brand_and_kinds_of_page_are_no_sections() {
    assert_section(&(meta("og:site_name", "The Daily") + &meta("article:section", "The Daily")), None);
    assert_section(&(meta("article:section", "Uncategorized") + &stated("Uncategorized")), None);
}

#[test]
fn a_list_or_a_path_is_split_unless_a_link_has_the_whole_name() {
    for (written, section) in [
        ("World,Economy", "World"),
        ("Top, Politics", "Politics"),
        ("Politics/budget-2026", "Politics"),
        ("Arts, Books", "Arts, Books"),
        ("IT/Science", "IT/Science"),
        ("생활/문화", "생활/문화"),
    ] {
        assert_section(&stated(written), Some(section));
    }
}

#[test]
fn a_slug_takes_its_breadcrumbs_name() {
    assert_section(&(meta("a-category", "society") + &trail(&[("홈", "/"), ("사회", "/society/")])), Some("사회"));
}
