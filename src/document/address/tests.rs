use super::*;

#[test]
fn escaped_letters_are_shown_as_letters() {
    assert_eq!(readable_url("https://a.example/%EA%B5%AD%ED%9A%8C-1?q=caf%c3%a9"), "https://a.example/국회-1?q=café");
    assert_eq!(readable_url("/list?name=%C1%A4%C4%A1"), "/list?name=정치");
    assert_eq!(pasteable_url("/list?name=%C1%A4%C4%A1"), "/list?name=%C1%A4%C4%A1");
}

#[test]
fn what_would_mislead_stays_escaped() {
    for url in ["/a%2Fb%20c%0A", "/a%E2%80%AEb", "/a%E3%85%A4b", "/a%E2%80%8B", "/%E9%E8", "/%EA%B5", "/100%", "/%E한"]
    {
        assert_eq!(readable_url(url), url);
    }
}
