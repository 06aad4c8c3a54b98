use super::terminal::Screen;
use super::*;

#[test]
fn a_narrow_window_loses_optional_columns_rather_than_wrap() {
    let columns = vec![Column::text("A".into()), Column::text("B".into()).optional(), Column::text("C".into())];
    let row = ["politics", "witnesses", "ok"].map(|text| Cell::from(text.to_owned()));
    let blocks = [Block::Table(Table { columns, rows: vec![row.into()] })];
    assert!(text(&blocks, Screen { colour: false, columns: 25 }).contains("politics  witnesses  ok"));
    assert!(text(&blocks, Screen { colour: false, columns: 24 }).contains("politics  ok"));
}

#[test]
fn only_web_addresses_become_links() {
    for address in ["javascript:alert(1)", " JavaScript:1", "data:text/html,x", "//x.example", "https://u:p@x.example/"]
    {
        assert!(Link::web(address).is_none(), "{address}");
    }
    assert!(Link::web("https://herald.example/뉴스?id=1").is_some());
}
