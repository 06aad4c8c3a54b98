//! Real or impostor: by DNS and by published lists, both on loopback.

use super::dns_server::{DnsServer, Mood};
use super::*;
use crate::support::Reply;

fn with_dns() -> (Watch, DnsServer) {
    let (mut watch, dns) = (with_log(Watch::new()), DnsServer::start());
    watch.config["crawlers"] = json!({"dns": true, "dns_servers": dns.address.to_string(), "ranges": {}});
    dns.add(LISTED, "crawl-10.googlebot.com", LISTED);
    (watch, dns)
}

fn from<'a>(watch: &Watch, address: &'a str) -> Hit<'a> {
    Hit { address, ..Hit::googlebot(watch.paper.now(), "/") }
}

#[test]
fn dns_must_lead_to_the_operator_and_back_and_is_asked_once() {
    let (watch, dns) = with_dns();
    dns.add("2001:db8::1", "crawl-v6.googlebot.com", "2001:db8::1");
    dns.add("203.0.113.1", "forged.googlebot.com", "192.0.2.99");
    dns.add("203.0.113.2", "googlebot.com.evil.example", "203.0.113.2");
    let addresses = [LISTED, "2001:db8::1", "203.0.113.1", "203.0.113.2", STRANGER];
    log(&watch, addresses.map(|address| from(&watch, address)));
    watch.polls(1);
    assert_eq!(standings(&watch, "Googlebot"), [2, 0, 3]);

    let asked = dns.queries();
    log(&watch, addresses.map(|address| from(&watch, address)));
    log(&watch, [Hit::reader(watch.paper.now(), "/")]);
    watch.polls(1);
    assert_eq!((standings(&watch, "Googlebot"), dns.queries()), ([4, 0, 6], asked));
}

#[test]
fn a_failed_lookup_is_unverified_and_a_later_answer_corrects_every_figure() {
    let (watch, dns) = with_dns();
    watch.poll();
    dns.be(Mood::Failing);
    let story = watch.paper.publish("/politics", 1);
    let after = |count, address| Hit { address, ..Hit::googlebot(story.published + minutes(count), &story.path) };
    log(&watch, [after(0, STRANGER), after(2, LISTED), Hit { status: 403, ..after(3, STRANGER) }]);
    log(&watch, [Hit { path: "/politics", ..after(3, STRANGER) }]);
    watch.polls(1);
    assert_eq!(standings(&watch, "Googlebot"), [0, 4, 0]);

    dns.be(Mood::Answering);
    watch.polls(1);
    assert_eq!(standings(&watch, "Googlebot"), [1, 0, 3]);
    let row = crawler(&watch, "Googlebot");
    assert_eq!([&row["errors"], &row["address"], &row["median_first_crawl"]], [&json!(0), &json!(LISTED), &json!(120)]);
    assert_eq!(crawls(&watch)["sites"][0]["sources"][0]["crawlers"], json!({}));
}

#[test]
fn a_referral_makes_no_impostor() {
    let (watch, dns) = with_dns();
    dns.be(Mood::Referring);
    log(&watch, [from(&watch, STRANGER)]);
    watch.poll();
    assert_eq!((standings(&watch, "Googlebot"), dns.queries() > 0), ([0, 1, 0], true));
}

#[test]
fn a_silent_resolver_makes_no_impostors_and_does_not_hang_an_import() {
    let (watch, dns) = with_dns();
    dns.be(Mood::Silent);
    let addresses: Vec<_> = (1..=200).map(|n| format!("203.0.113.{n}")).collect();
    log(&watch, addresses.iter().map(|address| from(&watch, address)));
    let run = watch.run(&["crawls", "import", "access.log"]);
    assert!(run.code == 0 && run.stderr.contains("DNS gives no answers"), "{}", run.stderr);
    assert_eq!(standings(&watch, "Googlebot"), [0, 200, 0]);
}

#[test]
fn refusing_visitors_that_dns_cannot_check_is_no_alarm_while_the_real_crawler_is_served() {
    let (watch, dns) = with_dns();
    log(&watch, [from(&watch, LISTED); 5]);
    watch.polls(1);
    dns.be(Mood::Failing);
    log(&watch, [Hit { status: 403, ..from(&watch, STRANGER) }; 50]);
    watch.polls(2);
    assert_eq!((standings(&watch, "Googlebot"), watch.incidents()), ([5, 50, 0], vec![]));
}

#[test]
fn a_list_is_fetched_when_needed_cached_refreshed_and_distrusted_once_old() {
    let mut watch = with_log(Watch::new());
    watch.config["crawlers"]["ranges"] = json!({"Googlebot": watch.paper.url("/list.json")});
    let publish = |range: &str| {
        watch
            .paper
            .set("/list.json", Reply::ok("application/json", json!({"prefixes": [{"ipv4Prefix": range}]}).to_string()));
    };
    let visit_after = |hours: i64| {
        watch.paper.advance(hours * 60);
        log(&watch, [from(&watch, LISTED), from(&watch, STRANGER)]);
        watch.polls(1);
        let since_start = watch.run(&["crawls", "--json", "--since", "30d"]).json()["crawlers"][0].clone();
        let counts = ["verified", "unverified", "impostors"].map(|key| since_start[key].as_u64().unwrap());
        (counts, watch.paper.requests_for("/list.json").len())
    };
    publish("192.0.2.0/24");
    watch.poll();
    assert!(watch.paper.requests_for("/list.json").is_empty());
    assert_eq!(visit_after(0), ([1, 0, 1], 1));
    publish("192.0.0.0/3");
    assert_eq!(visit_after(2), ([2, 0, 2], 1));
    assert_eq!(visit_after(24), ([4, 0, 2], 2));
    publish("192.0.2.0/24");
    assert_eq!(visit_after(25), ([5, 0, 3], 3));
    watch.paper.set("/list.json", Reply::html("<html>Moved</html>"));
    assert_eq!(visit_after(25), ([6, 0, 4], 4));
    assert_eq!(visit_after(7 * 24), ([7, 1, 4], 5));
}
