use super::*;

#[test]
fn unknown_bots_go_by_the_name_they_give() {
    for (agent, name) in [
        ("Mozilla/5.0 (compatible; NewsHoundBot/7.0; +http://hound.example/robot/)", "NewsHoundBot"),
        ("Mozilla/5.0 (compatible; Clipper/1.0; +https://clip.example/about)", "Clipper"),
        ("tiny-crawler (ops@tiny.example)", "tiny-crawler"),
        ("Acme Spider 2.0", "Acme"),
        ("Peeker/1.0 (like Googlebot)", "Peeker"),
        ("Mozilla/5.0 (X11) <script>bot", OTHER_BOTS),
    ] {
        assert_eq!(classify(agent.as_bytes()), Agent::Bot(name.into()), "{agent}");
    }
}

#[test]
fn phones_and_apps_are_readers() {
    for agent in [
        "",
        "Mozilla/5.0 (Linux; Android 10; CUBOT_X30) AppleWebKit/537.36 Chrome/120.0 Mobile Safari/537.36",
        "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 NAVER(inapp; search; 2000; 12.8.0)",
    ] {
        assert_eq!(classify(agent.as_bytes()), Agent::Reader, "{agent}");
    }
}
