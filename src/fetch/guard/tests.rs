use super::*;
use crate::config::Config;

fn url(host: &str) -> Url {
    format!("http://{host}/").parse().unwrap()
}

#[test]
fn private_hosts_are_known_in_every_spelling() {
    let private = "127.0.0.1 127.1 2130706433 0x7f.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.0.1 169.254.0.1 \
        100.64.0.1 198.19.0.1 224.0.0.1 255.255.255.255 localhost LOCALHOST. a.localhost [::] [::1] [fd00::1] \
        [fe80::1] [ff02::1] [::ffff:10.0.0.1] [::10.0.0.1] [64:ff9b::10.0.0.1] [2002:a00:1::]";
    for host in private.split(' ') {
        assert!(names_private(&url(host)), "{host}");
    }
    let public = "203.0.113.9 172.32.0.1 100.128.0.1 [2001:db8::1] [::ffff:203.0.113.9] [64:ff9b::203.0.113.9] \
        localhost.example herald.example";
    for host in public.split(' ') {
        assert!(!names_private(&url(host)), "{host}");
    }
}

#[test]
fn only_what_the_config_names_or_allows_is_trusted() {
    let trusted = |keys: &str, host: &str| {
        let config = Config::parse(&format!("sites: {{feeds: 'http://10.0.0.5/rss', {keys}}}"), "n.yaml".as_ref());
        let site = config.unwrap().sites.remove(0);
        is_trusted(Some(&site), &site.url, &url(host))
    };
    assert!(trusted("url: herald.example", "herald.example"));
    assert!(trusted("url: herald.example", "10.0.0.5"));
    assert!(!trusted("url: herald.example", "10.0.0.5:81"));
    assert!(!trusted("url: herald.example", "cdn.herald.example"));
    assert!(trusted("url: herald.example, allow_private_addresses: true", "10.0.0.6"));
    assert!(trusted("url: 'http://192.168.0.1'", "10.0.0.6"));
}
