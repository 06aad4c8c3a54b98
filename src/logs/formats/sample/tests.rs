use super::*;

#[test]
fn only_the_shape_of_a_request_is_kept() {
    let line = "198.51.100.7|GET /a?q=비밀+words|Mozilla/5.0 \x1b[2J";
    assert_eq!(blank_out(line.as_bytes()), "999.99.999.9|GET /x?x=x+x|x/9.9  [9x");
    assert_eq!(blank_out(b"logfile turned over"), "logfile turned over");
    assert_eq!(blank_out(&[b'1'; 5000]).chars().count(), MAX_LENGTH + 1);
}
