//! The daemon beside the people and programs around it.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::support::{Daemon, FEED, Paper, Reply, Watch, free_port, wait_for};

fn running(watch: &Watch) -> Daemon {
    let daemon = watch.start(&["run"]);
    wait_for("a first round", || watch.folder.run(&["status"]).code == 0);
    daemon
}

fn stories_in(watch: &Watch, database: &str) -> i64 {
    let database = rusqlite::Connection::open(watch.folder.path(database)).unwrap();
    database.query_row("SELECT count(*) FROM articles", [], |row| row.get(0)).unwrap()
}

fn stores_a_new_story(watch: &Watch) {
    let before = stories_in(watch, "newsmon.db");
    watch.paper.publish("/politics", 0);
    wait_for("the new story", || stories_in(watch, "newsmon.db") > before);
}

#[test]
fn a_deleted_database_is_put_back_whole_and_told() {
    let watch = Watch::live();
    let _daemon = running(&watch);
    std::fs::remove_file(watch.folder.path("newsmon.db")).unwrap();
    wait_for("the mail", || !watch.mails().is_empty());
    assert!(watch.mails()[0].header("Subject").contains("deleted or replaced"));
    assert_eq!(stories_in(&watch, "newsmon.db"), 36);
    stores_a_new_story(&watch);
    assert!(watch.folder.run(&["poll"]).refused().contains("another `newsmon run`"));
}

#[test]
fn a_replaced_database_is_used_and_the_old_one_saved() {
    let watch = Watch::live();
    let _daemon = running(&watch);
    watch.folder.run(&["backup", "copy.db"]).ok();
    stores_a_new_story(&watch);
    std::fs::rename(watch.folder.path("copy.db"), watch.folder.path("newsmon.db")).unwrap();
    wait_for("the mail", || !watch.mails().is_empty());
    let names = std::fs::read_dir(watch.folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    let saved = names.map(|name| name.into_string().unwrap()).find(|name| name.contains(".replaced-")).unwrap();
    assert_eq!(stories_in(&watch, &saved), 37);
    wait_for("the story that the copy lacked", || stories_in(&watch, "newsmon.db") == 37);
}

#[test]
fn a_vacuum_that_shrinks_the_live_database_is_no_news() {
    let watch = Watch::live();
    watch.poll();
    let database = watch.database();
    database.execute_batch("CREATE TABLE spare AS SELECT zeroblob(4000000); DROP TABLE spare").unwrap();
    let shrink = || {
        wait_for("a checkpoint", || {
            database.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get::<_, bool>(0)) == Ok(false)
        });
        watch.folder.path("newsmon.db").metadata().unwrap().len()
    };
    let before = shrink();
    let _daemon = running(&watch);
    stores_a_new_story(&watch);
    let log = watch.folder.path("newsmon.db-wal").metadata().unwrap().ino();
    database.execute_batch("VACUUM").unwrap();
    assert!(shrink() < before);
    (0..3).for_each(|_| stores_a_new_story(&watch));
    assert_eq!((watch.events().len(), watch.folder.path("newsmon.db-wal").metadata().unwrap().ino()), (0, log));
}

#[test]
fn the_digest_after_downtime_waits_for_a_round() {
    let mut watch = Watch::of(Paper::at((chrono::Utc::now() - chrono::TimeDelta::days(8)).fixed_offset()));
    watch.poll();
    watch.busy_polls(2);
    watch.config["http"] = json!({"per_host_rate": 4});
    let _daemon = watch.start(&["run"]);
    wait_for("the digest", || watch.events().contains(&"digest".into()));
    assert!(watch.mails().iter().all(|mail| !mail.header("Subject").contains("not polling")));
}

#[test]
fn reloading_an_unchanged_config_starts_no_round() {
    let mut watch = Watch::live();
    watch.site()["interval"] = json!("10m");
    let daemon = running(&watch);
    for reloads in 1..=3 {
        daemon.signal(Signal::HUP);
        wait_for("the reload", || daemon.log().matches("has not changed").count() == reloads);
    }
    assert_eq!(watch.paper.requests_for(FEED).len(), 1);
}

#[test]
fn a_reload_and_a_stop_let_what_is_being_sent_finish() {
    let (mut watch, outside) = (Watch::live(), Paper::new());
    outside.set("*", Reply::status(200).after(Duration::from_secs(2)));
    watch.site()["indexnow"] = json!({"key": "0123456789abcdef", "url": outside.url("/indexnow")});
    watch.config["webhooks"] = json!([outside.url("/hook")]);
    watch.paper.set("/0123456789abcdef.txt", Reply::ok("text/plain", "0123456789abcdef"));
    let mut daemon = running(&watch);
    wait_for("the key file's check", || !watch.paper.requests_for("/0123456789abcdef.txt").is_empty());
    let count = |sql: &str| watch.database().query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let reload_during = |path: &str, reloads: usize| {
        wait_for(path, || !outside.requests_for(path).is_empty());
        watch.folder.write("newsmon.yaml", format!("# {path}\n{:#}", watch.config));
        daemon.signal(Signal::HUP);
        wait_for("the reload", || daemon.log().matches("watching 5 source").count() > reloads);
    };

    watch.paper.publish("/politics", 0);
    reload_during("/indexnow", 1);
    assert_eq!(count("SELECT count(*) FROM indexnow_submissions"), 1);
    watch.paper.set("/sports", Reply::status(500));
    reload_during("/hook", 2);
    watch.paper.mend("/sports");
    wait_for("the resolution", || outside.requests().iter().any(|seen| seen.body.contains(r#""event":"resolved""#)));
    assert_eq!(daemon.stop(), Some(0));
    assert_eq!((outside.requests().len(), watch.status()["undelivered"].as_u64()), (3, Some(0)));
}

#[test]
fn a_reload_with_a_bad_web_section_is_refused_whole_and_leaves_the_dashboard_up() {
    let mut watch = Watch::live();
    let (address, taken) = (format!("127.0.0.1:{}", free_port()), TcpListener::bind("127.0.0.1:0").unwrap());
    watch.config["web"] = json!({"listen": address});
    let daemon = running(&watch);
    let unset_token = json!({"listen": address, "token_env": "NEWSMON_TOKEN_THAT_IS_NOT_SET"});
    for (refusals, web) in (1..).zip([unset_token, json!({"listen": taken.local_addr().unwrap()})]) {
        watch.config["web"] = web;
        watch.save_config();
        daemon.signal(Signal::HUP);
        wait_for("the refusal", || daemon.log().matches("the old one stays").count() == refusals);
        assert!(TcpStream::connect(&address).is_ok());
    }
    assert_eq!(daemon.log().matches("watching 5 source").count(), 1);

    let moved = format!("127.0.0.1:{}", free_port());
    watch.config["web"] = json!({"listen": moved});
    watch.save_config();
    daemon.signal(Signal::HUP);
    wait_for("the new address", || TcpStream::connect(&moved).is_ok());
    assert!(TcpStream::connect(&address).is_err());
}

#[test]
fn idle_connections_give_way_and_are_closed() {
    let mut watch = Watch::live();
    let address = format!("127.0.0.1:{}", free_port());
    watch.config["web"] = json!({"listen": address});
    let _daemon = running(&watch);
    let mut idle: Vec<_> = (0..300).map(|_| TcpStream::connect(&address).unwrap()).collect();
    for socket in &mut idle {
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        assert!(socket.read_to_end(&mut Vec::new()).is_ok());
    }
    assert_eq!(watch.incidents(), [""; 0]);
}

#[test]
fn what_root_makes_belongs_to_the_owner_of_the_folder() {
    let mut watch = Watch::new();
    watch.config["database"] = json!("data/newsmon.db");
    if rustix::process::geteuid().is_root() {
        chown(watch.folder.path(""), Some(4321), Some(4321)).unwrap();
    }
    watch.poll();
    watch.run(&["test-email"]).ok();
    let owner = watch.folder.path("").metadata().unwrap().uid();
    let made = ["data", "data/*", "mail", "mail/*", "data/mail/*"].map(|pattern| watch.folder.path(pattern));
    let made: Vec<_> =
        made.iter().flat_map(|pattern| glob::glob(pattern.to_str().unwrap()).unwrap().flatten()).collect();
    assert!(made.len() >= 7, "{made:?}");
    for path in made {
        assert_eq!(path.metadata().unwrap().uid(), owner, "{path:?}");
    }
}
