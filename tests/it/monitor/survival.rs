//! Kills, locks, full disks, damaged files and reloads.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;
use serde_json::json;

use crate::support::{FEED, Reply, Run, Watch, wait_for};

#[test]
fn a_kill_at_any_moment_loses_no_sighting_and_no_notice() {
    let (watch, mut random) = (Watch::after(0), fastrand::Rng::with_seed(7));
    watch.paper.set("/sports", Reply::status(500));
    for _ in 0..25 {
        watch.paper.publish("/politics", 1);
        watch.paper.advance(5);
        let _killed = watch.folder.spawn(&mut watch.command(&["poll"]));
        std::thread::sleep(Duration::from_millis(random.u64(0..200)));
    }
    watch.polls(3);
    assert_eq!(watch.stored().len(), watch.paper.newsroom().stories.len());
    let ids: std::collections::BTreeSet<_> =
        watch.mails().iter().map(|mail| mail.header("Message-ID").to_owned()).collect();
    assert_eq!(ids.len(), 1);
}

#[test]
fn a_damaged_newer_or_foreign_database_is_refused_and_left_untouched() {
    let damage = |watch: &Watch| watch.folder.write("newsmon.db", "not a database".repeat(400));
    let newer = |watch: &Watch| watch.database().execute_batch("PRAGMA user_version = 999").unwrap();
    let foreign = |watch: &Watch| watch.database().execute_batch("PRAGMA application_id = 1").unwrap();
    for (spoil, words) in
        [(&damage as &dyn Fn(&Watch), "damaged"), (&newer, "newer newsmon"), (&foreign, "another program")]
    {
        let watch = Watch::after(0);
        spoil(&watch);
        let before = std::fs::read(watch.folder.path("newsmon.db")).unwrap();
        for _ in 0..2 {
            assert!(watch.run(&["poll"]).refused().contains(words));
        }
        assert_eq!(watch.run(&["status"]).code, 3);
        assert!(std::fs::read(watch.folder.path("newsmon.db")).unwrap() == before);
        assert_eq!(watch.events(), ["opened"], "told once");
    }
}

#[test]
fn a_disk_that_takes_no_more_is_told_by_mail_stops_the_heartbeat_and_loses_nothing() {
    let mut watch = Watch::after(0);
    watch.config["heartbeat"] = json!(watch.paper.url("/ping"));
    watch.paper.set("/ping", Reply::status(200));
    let story = watch.paper.publish("/politics", 1);
    watch.paper.advance(5);
    // No file may grow past 32 KiB: enough for a mail, not for a round.
    let poll = watch.command(&["poll"]);
    let mut limited = Command::new("sh");
    limited.args(["-c", "trap '' XFSZ; ulimit -f 64; exec \"$@\"", "sh"]).arg(poll.get_program()).args(poll.get_args());
    limited.current_dir(watch.folder.path("")).env_clear();
    assert!(Run::of(&mut limited).refused().contains("disk"));
    assert!(watch.paper.requests_for("/ping").is_empty());
    watch.polls(1);
    assert_eq!(
        (watch.events(), watch.paper.requests_for("/ping").len()),
        (vec!["opened".into(), "resolved".into()], 1)
    );
    assert_eq!(watch.stored_once(&story)["seen"].as_object().unwrap().len(), 3);
}

#[test]
fn a_folder_that_cannot_be_written_is_told_once() {
    let mut watch = Watch::new();
    watch.config["database"] = json!("data/newsmon.db");
    watch.folder.write("data", "a file where the folder should be");
    let poll = || Run::of(watch.command(&["poll"]).env("TMPDIR", watch.folder.path("")));
    for _ in 0..3 {
        assert!(poll().refused().contains("check its folder's permissions"));
    }
    std::fs::remove_file(watch.folder.path("data")).unwrap();
    poll().ok();
    assert_eq!(watch.events(), ["opened", "resolved"]);
}

#[test]
fn a_writer_is_waited_for_a_reader_blocks_nothing_and_the_log_is_emptied() {
    let watch = Watch::after(0);
    let other = watch.database();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(watch.run(&["status"]).code, 0);
    let mut waiting = watch.folder.spawn(&mut watch.command(&["poll"]));
    std::thread::sleep(Duration::from_millis(700));
    other.execute_batch("ROLLBACK; BEGIN; SELECT * FROM articles").unwrap();
    assert!(waiting.process.wait().unwrap().success());
    watch.busy_polls(1);
    other.execute_batch("ROLLBACK").unwrap();
    watch.busy_polls(1);
    assert_eq!(watch.folder.path("newsmon.db-wal").metadata().unwrap().len(), 0);
}

#[test]
fn the_daemon_polls_past_a_hung_source_reloads_backs_up_and_stops() {
    let mut watch = Watch::live();
    watch.config["heartbeat"] = json!(watch.paper.url("/ping"));
    watch.paper.set("/ping", Reply::status(200));
    watch.paper.set("/sports", Reply::status(200).after(Duration::from_secs(600)));
    let mut daemon = watch.start(&["run"]);
    wait_for("three polls", || {
        watch.paper.requests_for(FEED).len() >= 3 && !watch.paper.requests_for("/ping").is_empty()
    });
    assert!(watch.folder.run(&["poll"]).refused().contains("another `newsmon run`"));

    watch.folder.write("newsmon.yaml", "sites: [");
    daemon.signal(Signal::HUP);
    wait_for("the refusal", || daemon.log().contains("the old one stays"));
    watch.site()["categories"] = json!(["/politics", "/economy", "/"]);
    watch.save_config();
    daemon.signal(Signal::HUP);
    wait_for("the added source", || watch.paper.requests_for("/").len() >= 2);

    watch.paper.set("*", Reply::status(503));
    wait_for("an alert", || !watch.mails().is_empty());
    watch.paper.mend("*");
    wait_for("a recovery", || watch.mails().len() >= 2);
    watch.folder.run(&["backup", "copy.db"]).ok();
    assert!(watch.folder.run(&["backup", "copy.db"]).refused().contains("exists"));
    assert_eq!((daemon.stop(), watch.events()), (Some(0), vec!["opened".into(), "resolved".into()]));
    watch.config["database"] = json!("copy.db");
    watch.paper.advance(10);
    assert_eq!(watch.stored().len(), watch.paper.newsroom().stories.len());
}

#[test]
fn only_a_poll_upgrades_an_earlier_releases_database() {
    let (watch, earlier) = (Watch::new(), include_bytes!("../../fixtures/schema-4.db"));
    watch.folder.write("newsmon.db", earlier);
    watch.folder.write("access.log", "");
    let commands: [&[&str]; 3] =
        [&["mute", "herald", "--for", "1h"], &["unmute", "herald"], &["crawls", "import", "access.log"]];
    for command in commands {
        assert!(watch.run(command).refused().contains("`newsmon poll`"));
        assert!(std::fs::read(watch.folder.path("newsmon.db")).unwrap() == earlier);
    }
    watch.poll();
    watch.run(commands[0]).ok();
}

#[test]
fn a_search_whose_finds_cannot_be_recorded_is_not_repeated_at_every_round() {
    let mut watch = Watch::new();
    watch.site()["categories"] = json!(["/politics"]);
    watch.poll();
    watch.refuse_writes("found_sources");
    watch.polls(18);
    assert_eq!(watch.paper.requests_for("/").len(), 1);
    watch.allow_writes();
    watch.polls(9);
    assert!(watch.status()["sites"][0]["suggested"].to_string().contains("/economy"));
}

#[test]
fn side_jobs_wait_while_the_daemon_cannot_record_its_rounds() {
    let mut watch = Watch::live();
    watch.poll();
    watch.refuse_writes("polls");
    watch.site()["indexnow"] = json!({"key": "0123456789abcdef", "url": watch.paper.url("/indexnow")});
    let _daemon = watch.start(&["run"]);
    wait_for("some rounds", || watch.paper.requests_for(FEED).len() > 4);
    assert!(watch.paper.requests_for("/0123456789abcdef.txt").is_empty());
    watch.allow_writes();
    wait_for("the side job", || !watch.paper.requests_for("/0123456789abcdef.txt").is_empty());
}
