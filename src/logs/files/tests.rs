use super::*;

#[test]
fn rotated_logs_are_told_from_other_logs_by_name() {
    for name in ["a.log.1", "a.log.12.gz", "a.log-20260303", "a-2026-03-03T01-00-00.000.log.gz", "a.20260303.log"] {
        assert!(is_rotation_of("a.log", name), "{name}");
    }
    for name in ["a.log", "a.log2", "a-2.log", "a-images.log.1", "a.log.bak", "b.log.1"] {
        assert!(!is_rotation_of("a.log", name), "{name}");
    }
}
