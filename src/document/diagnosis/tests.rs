#[test]
fn a_curl_line_keeps_a_hostile_url_as_one_word() {
    let url = "https://a.example/?q='$(reboot)'&x=`id` \"y\"";
    assert_eq!(
        shlex::split(&super::curl(&["-o", "/dev/null", url])).unwrap(),
        ["curl", "--globoff", "-o", "/dev/null", url]
    );
}
