use super::*;

#[test]
fn columns_line_up_with_hangul() {
    let mut out = Printer::new(Screen::PLAIN);
    let columns = [TableColumn::text("Source".into()), TableColumn::number("Links".into())];
    out.table(2, &columns, vec![vec!["정치 일반".into(), "7".into()], vec!["books".into(), Tone::Bad.on("120")]]);
    assert_eq!(out.finish(), "  Source     Links\n  정치 일반      7\n  books        120\n");
}

#[test]
fn wrapping_hangs_from_the_label_and_keeps_urls_whole() {
    let mut out = Printer::new(Screen { colour: false, columns: 30 });
    out.item(0, "Fix:", "purge the cached copy of https://herald.example/section/politics today");
    let lines = ["Fix: purge the cached copy of", "     https://herald.example/section/politics", "     today"];
    assert_eq!(out.finish().lines().collect::<Vec<_>>(), lines);
}

#[test]
fn only_our_own_colour_reaches_the_terminal() {
    let shown = |colour| {
        let mut out = Printer::new(Screen { colour, columns: 80 });
        out.line(0, [Tone::Good.on("a\x1b[2J\u{202e}b\nc")]);
        out.finish()
    };
    assert_eq!(shown(false), "a [2Jb c\n");
    assert_eq!(shown(true), "\x1b[32ma [2Jb c\x1b[0m\n");
}
