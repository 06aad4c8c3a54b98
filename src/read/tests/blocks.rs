use super::*;
use crate::read::listing::LinkBlock;

fn blocks(body: &str) -> Vec<LinkBlock> {
    read_as(Channel::Category, format!("<html><body>{body}</body></html>")).unwrap().blocks
}

/// Each block's length, and whether it is a side box.
fn outline(body: &str) -> Vec<(usize, bool)> {
    blocks(body).iter().map(|block| (block.links.len(), block.aside)).collect()
}

#[test]
fn a_box_is_told_by_its_markup_or_its_heading() {
    for side in [
        "<aside>{}</aside>",
        "<div id='sidebar'><div>{}</div></div>",
        "<div class='box mostRead'>{}</div>",
        "<div class='box'><h3>많이 본 기사</h3>{}</div>",
        "<div><div class='hd'><strong>Most <i>Popular</i></strong><a href='/more'>More</a></div><div>{}</div></div>",
        "<div><h3>Latest news</h3>{}</div>",
        "<h3>Related stories</h3>{}",
        "<nav>{}</nav>",
    ] {
        let side = side.replace("{}", &list(50..55));
        assert_eq!(outline(&format!("<div>{}</div>{side}", list(0..3))), [(3, false), (5, true)], "{side}");
        assert_eq!(outline(&format!("{side}<div>{}</div>", list(0..1))), [(5, true), (1, false)], "{side}");
        assert_eq!(outline(&format!("<main><ul></ul></main>{side}")), [(5, true)], "{side}");
    }
}

#[test]
fn a_list_is_not_a_box_for_what_stands_near_it() {
    for page in [
        "<main><h2>Latest news</h2>{}</main>",
        "<h2>최신기사</h2>{}",
        "<div class='content has-sidebar'>{}</div>",
        "<div class='right-sidebar'><main>{}</main></div>",
        "<div class='sidebar-right'><div>{}</div><div class='sidebar'><a href='/about'>About</a></div></div>",
        "<div class='page menu-closed'>{}</div>",
        "<div><h3>Most read</h3><ul></ul></div><div>{}</div>",
        "<div><h3>Most read</h3><div id='filled-by-script'></div></div><div>{}</div>",
        "<h1>Popular culture</h1>{}",
        "<h2>Popular culture</h2>{}",
    ] {
        assert_eq!(outline(&page.replace("{}", &list(0..10))), [(10, false)], "{page}");
    }
}

#[test]
fn lists_without_any_classes_are_apart() {
    let run = |numbers| each(numbers, story);
    for (page, expected) in [
        (format!("<div>{}</div><div>{}</div>", list(0..4), list(2..5)), [(4, false), (3, false)]),
        (format!("<div>{}</div><div>{}</div>", list(0..1), list(2..3)), [(1, false), (1, false)]),
        (format!("<table><tr><td>{}<td>{}</table>", run(0..4), run(5..8)), [(4, false), (3, false)]),
        (format!("{}<h3>Most read</h3>{}", run(0..4), run(5..8)), [(4, false), (3, true)]),
    ] {
        assert_eq!(outline(&page), expected, "{page}");
    }
}

#[test]
fn places_are_the_same_on_sibling_pages_and_later_polls() {
    let page = |desk: &str, banner: &str, own: std::ops::Range<u32>| {
        let card = |number| {
            format!(
                "<article id='post-{number}' class='post-{number} category-{desk}'><h2>{}</h2></article>",
                story(number)
            )
        };
        format!(
            "{banner}<div class='desk-{desk}'><div>{}</div></div><div id='w{}'>{}</div>",
            each(own.clone(), card),
            own.end,
            list(90..95)
        )
    };
    let places = |page: String| blocks(&page).iter().map(|block| block.place).collect::<Vec<_>>();
    let first = places(page("politics", "", 0..9));
    assert!(first.len() == 2 && first[0] != first[1]);
    assert_eq!(places(page("arts", "<div><a href='https://ads.example/'>Ad</a></div>", 20..23)), first);
    assert_eq!(places(page("books", "", 30..31)), first);

    let beside = |own| places(format!("<div>{}</div><div>{}</div>", list(own), list(90..95))).pop();
    assert_eq!(beside(0..0), beside(0..5));
}

/// Databases hold these hashes, so neither an edit here nor a new version of a hasher may change them.
#[test]
fn places_are_those_that_earlier_releases_stored() {
    let page = format!(
        r#"<main class="content"><section id="top-box" class="main-list"><h2><span>{}</span></h2>
           <p><b>Open bold<p><table><tr><td class="left" id="primary">{}</table></section></main>"#,
        story(1),
        list(2..4)
    );
    let places: Vec<_> = read_as(Channel::Category, page).unwrap().blocks.iter().map(|block| block.place).collect();
    assert_eq!(places, [15465151359312044083, 907210909520196007]);
}
