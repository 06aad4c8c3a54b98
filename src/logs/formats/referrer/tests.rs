use super::*;

#[test]
fn only_a_public_host_is_kept() {
    let host = |text: &str| parse(authority(text.as_bytes())).map(|url| url.host_str().unwrap().to_owned());
    assert_eq!(host("https://me:pw@Blog.example:8443?q=words/x").as_deref(), Some("blog.example"));
    assert_eq!(host("android-app://com.example.app/").as_deref(), Some("com.example.app"));
    for text in ["", "x:", "my words", "http://203.0.113.9/", "http://intranet/", "file:///home/me.html"] {
        assert_eq!(host(text), None, "{text}");
    }
}

#[test]
fn search_is_told_from_a_portal_s_other_services() {
    for host in ["www.google.co.kr", "m.search.naver.com", "search.daum.net", "cn.bing.com", "r.search.yahoo.com"] {
        assert!(is_search_engine(host), "{host}");
    }
    for host in ["mail.google.com", "n.news.naver.com", "cafe.daum.net", "google.blogspot.com", "google.com.a.example"]
    {
        assert!(!is_search_engine(host), "{host}");
    }
}
