use super::*;
use crate::report::samples::incident;

fn ids(incidents: &[Incident]) -> Vec<Vec<i64>> {
    episodes(incidents).iter().map(|episode| episode.incidents().map(|incident| incident.id.0).collect()).collect()
}

#[test]
fn sources_that_fail_together_are_one_whichever_way_they_fail() {
    let outage = [
        incident(1, Kind::ServerError, 1, 0, Some(60)),
        incident(2, Kind::Unreachable, 2, 5, Some(65)),
        incident(3, Kind::Stale, 3, 5, Some(65)),
    ];
    assert_eq!(ids(&outage), [vec![1, 2], vec![3]]);
}

#[test]
fn neither_a_relapse_nor_a_long_trouble_swallows_another() {
    let relapse = [incident(1, Kind::ServerError, 1, 0, Some(15)), incident(2, Kind::ServerError, 1, 20, None)];
    let apart = [incident(1, Kind::BrokenSource, 1, 0, None), incident(2, Kind::BrokenSource, 2, 600, Some(700))];
    assert_eq!([ids(&relapse), ids(&apart)], [[[1], [2]], [[1], [2]]]);
}
