use super::*;

#[test]
fn no_cell_starts_a_formula() {
    let cells = ["=1+1", "\t@SUM(A1)", "＋82", "rates;=A1", "K-pop = exports"].map(inert);
    assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'＋82", "rates;'=A1", "K-pop = exports"]);
}
