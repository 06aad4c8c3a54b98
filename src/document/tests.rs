use super::*;
use super::{html, json};
use crate::core::Language;

#[test]
fn a_narrow_window_loses_optional_columns_rather_than_wrap() {
    let columns =
        vec![TableColumn::text("A".into()), TableColumn::text("B".into()).optional(), TableColumn::text("C".into())];
    let row = ["politics", "witnesses", "ok"].map(|text| Cell::from(text.to_owned()));
    let blocks = [Block::table(columns, [row.into()])];
    assert!(text(&blocks, Screen { colour: false, columns: 25 }).contains("politics  witnesses  ok"));
    assert!(text(&blocks, Screen { colour: false, columns: 24 }).contains("politics  ok"));
}

#[test]
fn only_web_addresses_become_links() {
    for address in ["javascript:alert(1)", " JavaScript:1", "data:text/html,x", "//x.example", "https://u:p@x.example/"]
    {
        assert!(Href::web(address).is_none(), "{address}");
    }
    assert!(Href::web("https://herald.example/뉴스?id=1").is_some());
}

#[test]
fn text_and_html_both_show_indented_blocks_and_footnotes() {
    let table = DataTable::new(vec![TableColumn::text("Host".into())], [vec!["a.example".to_owned().into()]]);
    let blocks = [
        Block::Table(DataTable { footnotes: vec![Block::line("<legend>")], ..table }),
        Block::indented([Block::labelled("Fix:", "purge it"), Block::Gap, Block::indented([Block::line("deeper")])]),
    ];
    assert_eq!(text(&blocks, Screen::PLAIN), "  Host\n  a.example\n  <legend>\n\n  Fix: purge it\n\n    deeper\n");
    let language = Language::En;
    let page = json::object! { title: "", top: &blocks, form: (), panels: [(); 0], heading: () };
    let page = html::render("page.html", &json::object! { language, updated: (), page });
    for html in [html::mail(language, "", "", &blocks), page] {
        assert!(["&lt;legend&gt;", "Fix:", "purge it", "deeper"].iter().all(|words| html.contains(words)), "{html}");
    }
}
