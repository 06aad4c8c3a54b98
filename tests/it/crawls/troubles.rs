//! Logs that cannot be used say why, and stop nothing else.

use super::*;

#[test]
fn status_names_each_bad_log_while_the_good_one_is_read() {
    let mut watch = with_log(Watch::new());
    watch.site()["access_logs"] =
        json!(["absent.log", "none/*.log", "error.log", "folder", "packed.xz", "theirs.log", "access.log"]);
    let hit = Hit::googlebot(watch.paper.now(), "/");
    watch.folder.write("error.log", "2026/03/03 10:00:00 [error] 7#7: client: 198.51.100.201\n");
    watch.folder.write("packed.xz", b"\xfd7zXZ\0");
    watch.folder.write("theirs.log", format!("other.example:443 {}", hit.line()));
    std::fs::create_dir(watch.folder.path("folder")).unwrap();
    log(&watch, [hit]);
    watch.polls(2);

    assert_eq!(standings(&watch, "Googlebot"), [1, 0, 0]);
    let status = unwrapped(&watch.run(&["status"]).ok());
    for part in [
        "absent.log cannot be opened",
        "*.log cannot be opened",
        "error.log is in no known format",
        "x: 999.99.999.999",
        "folder cannot be read: it is a folder",
        "packed.xz cannot be read: it is xz",
        "other hosts, such as other.example:443",
    ] {
        assert!(status.contains(part), "{part} in {status}");
    }

    watch.site()["access_logs"] = json!("access.log");
    watch.polls(1);
    assert_eq!(watch.status()["sites"][0]["log_troubles"], json!([]));
}

#[test]
fn an_import_goes_on_past_a_bad_file_and_then_fails() {
    let watch = with_log(Watch::new());
    watch.folder.write("notes.txt", "nothing of use\n");
    log(&watch, [Hit::googlebot(watch.paper.now(), "/")]);
    let run = watch.run(&["crawls", "import", "--site", "herald", "absent.log", "notes.txt", "access.log"]);
    assert_eq!((run.code, &*run.stdout), (2, "access.log: 1 new request\n"));
    assert!(
        run.stderr.contains("2 of 3 files") && run.stderr.contains("notes.txt is in no known format"),
        "{}",
        run.stderr
    );
}

#[test]
fn a_proxy_is_pointed_out_until_it_is_trusted() {
    let mut watch = with_log(Watch::new());
    let proxied = Hit { address: "10.0.0.5", extra: " \"192.0.2.10\"", ..Hit::googlebot(watch.paper.now(), "/") };
    log(&watch, [proxied; 12]);
    watch.polls(1);
    assert_eq!(standings(&watch, "Googlebot"), [0, 12, 0]);
    assert!(watch.run(&["status"]).ok().contains("trusted_proxies"));

    watch.site()["trusted_proxies"] = json!("10.0.0.0/8");
    log(&watch, [proxied, Hit { address: STRANGER, ..proxied }]);
    watch.polls(1);
    assert_eq!(standings(&watch, "Googlebot"), [1, 12, 1]);
    assert!(!watch.run(&["status"]).ok().contains("trusted_proxies"));
}
