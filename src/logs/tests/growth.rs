//! The database follows the site, not the log.

use super::*;
use crate::logs::formats::agent::OTHER_BOTS;
use crate::logs::rollup::MAX_BOT_NAMES;

#[tokio::test]
async fn names_that_visitors_make_up_are_kept_within_limits() {
    let logs = Logs::with("trap: /trap");
    let junk = (0..1500).map(|n| {
        request(start(), "/trap", "-", &format!("Junk{n}Bot/1.0"))
            + &request(start(), "/news/1", &format!("https://spam{n}.example/"), "Mozilla/5.0")
    });
    logs.import(junk.collect::<String>() + &lines(0..1)).await;
    let overview = logs.overview();
    assert_eq!((overview.trap.len(), overview.referrers.len()), (1000, 1000));
    assert_eq!((overview.crawlers.len(), &*overview.crawlers[0].name), (MAX_BOT_NAMES + 2, OTHER_BOTS));
    assert_eq!(logs.visits(), 1501);
}

#[tokio::test]
async fn only_the_site_s_own_hosts_count() {
    let logs = Logs::new();
    let hosts = ["herald.example:443", "M.Herald.example", "_:80", "shop.herald.example:443", "other.example:443"];
    let outcome = logs.import(hosts.map(|host| format!("{host} {}", lines(0..1))).concat()).await;
    assert_eq!((logs.visits(), outcome.lines.other_hosts), (3, 2));
}
