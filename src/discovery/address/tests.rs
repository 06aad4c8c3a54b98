fn spellings(address: &str) -> String {
    super::spellings(address).unwrap().iter().map(url::Url::as_str).collect::<Vec<_>>().join(" ")
}

#[test]
fn https_is_tried_on_both_names_before_http() {
    assert_eq!(
        spellings(" <Herald.example/news#top> "),
        "https://herald.example/news https://www.herald.example/news \
             http://herald.example/news http://www.herald.example/news"
    );
    assert_eq!(spellings("www.herald.example"), "https://www.herald.example/ http://www.herald.example/");
    assert_eq!(spellings("127.0.0.1:8080"), "https://127.0.0.1:8080/ http://127.0.0.1:8080/");
}

#[test]
fn a_hangul_domain_is_the_same_however_it_is_composed() {
    let expected = "https://xn--3e0b707e.example/ https://www.xn--3e0b707e.example/";
    assert_eq!(spellings("https://한국.example"), expected);
    assert_eq!(spellings("https://\u{1112}\u{1161}\u{11ab}\u{1100}\u{116e}\u{11a8}.example"), expected);
}

#[test]
fn a_stated_scheme_and_a_password_stay_where_they_were_put() {
    assert_eq!(spellings("http://herald.example"), "http://herald.example/ http://www.herald.example/");
    assert_eq!(spellings("desk:secret@herald.example"), "https://desk:secret@herald.example/");
}
