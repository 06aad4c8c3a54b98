use super::*;

#[test]
fn older_names_lead_to_todays_crawler() {
    for (written, name) in [("naverbot", "Yeti"), ("Daumoa", "Daum"), ("MSNBot", "bingbot"), ("YETI", "Yeti")] {
        assert_eq!(Crawler::named(written).unwrap().name, name);
    }
    assert_eq!(Crawler::named("Goglebot"), None);
}

#[test]
fn every_name_is_unique_and_every_doubt_is_about_a_listed_name() {
    for crawler in CRAWLERS {
        for name in crawler.aliases.iter().chain([&crawler.name]) {
            assert_eq!(Crawler::named(name), Some(crawler), "{name}");
        }
        assert!(crawler.unconfirmed_tokens.iter().all(|token| crawler.tokens.contains(token)));
        assert!(crawler.unconfirmed_meta_names.iter().all(|name| crawler.meta_names.contains(name)));
    }
}

#[test]
fn user_agents_are_told_from_their_look_alikes() {
    for (agent, name) in [
        ("Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)", Some("Googlebot")),
        ("Mozilla/5.0%20(compatible;%20Googlebot/2.1)", Some("Googlebot")),
        ("Googlebot-Image/1.0", Some("Googlebot-Image")),
        ("AdsBot-Google-Mobile (+http://www.google.com/mobile/adsbot.html)", Some("AdsBot-Google-Mobile")),
        ("Mozilla/5.0 (compatible; adidxbot/2.0; +http://www.bing.com/bingbot.htm)", Some("AdIdxBot")),
        ("Mozilla/5.0+(compatible;+bingbot/2.0;++http://www.bing.com/bingbot.htm)", Some("bingbot")),
        ("Mozilla/5.0 (compatible; Yeti/1.1; +https://naver.me/spd)", Some("Yeti")),
        ("Mozilla/5.0 (compatible; Ads-Naver/1.0; like Yeti/1.1)", None),
        ("Mediapartners-Google", Some("Mediapartners-Google")),
        ("Mozilla/5.0 (compatible; MSIE or Firefox mutant; Mediapartners-Google) Daumoa/4.0", Some("Daum")),
        ("Mozilla/5.0 (compatible; Daum/4.1; +http://cs.daum.net/faq/15/4118.html)", Some("Daum")),
        ("Mozilla/5.0 (Linux; Android 14) Chrome/130.0 DaumApps/8.1 DaumDevice/mobile", None),
        ("Mozilla/5.0 (compatible; Baiduspider-render/2.0)", Some("Baiduspider")),
        ("Reader/1.0 (like Googlebot)", None),
        ("Mozilla/5.0 (Windows NT 10.0; Win64; x64) Chrome/130.0 Safari/537.36", None),
    ] {
        assert_eq!(Crawler::of_user_agent(agent.as_bytes()).map(|crawler| crawler.name), name, "{agent}");
    }
}

#[test]
fn a_domain_counts_only_at_a_dot() {
    let google = Crawler::named("Googlebot").unwrap();
    assert!(google.owns_host("crawl-66-249-66-1.Googlebot.com."));
    assert!(!google.owns_host("crawl.notgooglebot.com"));
    assert!(!google.owns_host("1.bc.googleusercontent.com"));
}
