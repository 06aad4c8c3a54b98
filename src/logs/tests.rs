//! Exactly once, whatever happens to the files.

mod growth;

use std::fs;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use super::formats::MAX_LINE;
use super::overview::Overview;
use super::types::LogTrouble;
use super::*;
use crate::store::Store;

const GOOGLEBOT: &str = "Mozilla/5.0 (compatible; Googlebot/2.1)";

struct Logs {
    folder: tempfile::TempDir,
    config: Arc<Config>,
    store: SharedStore,
    fetcher: Fetcher,
    id: SiteId,
    now: Time,
}

fn start() -> Time {
    "2026-03-03T00:00:00Z".parse().unwrap()
}

fn request(at: Time, path: &str, referrer: &str, agent: &str) -> String {
    let at = at.utc().format("%d/%b/%Y:%H:%M:%S %z");
    format!("192.0.2.1 - - [{at}] \"GET {path} HTTP/1.1\" 200 9 \"{referrer}\" \"{agent}\"\n")
}

/// Googlebot's visits, a second apart.
fn lines(numbers: std::ops::Range<i64>) -> String {
    numbers.map(|n| request(start() + Span::seconds(n), &format!("/news/{}", n % 7), "-", GOOGLEBOT)).collect()
}

fn gzip(text: &str) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(text.as_bytes()).unwrap();
    packer.finish().unwrap()
}

impl Logs {
    fn new() -> Self {
        Self::with("access_logs: access.log")
    }

    fn with(keys: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config = Self::configure(&folder, keys);
        let store = Store::in_memory().unwrap();
        let id = store.enrol_site("herald", "https://herald.example/", &[]).unwrap();
        let fetcher = Fetcher::new(&config.http).unwrap();
        Self { folder, config, store: SharedStore::new(store), fetcher, id, now: start() + Span::hours(12) }
    }

    fn configure(folder: &tempfile::TempDir, keys: &str) -> Arc<Config> {
        let site = format!("{{name: herald, url: 'https://herald.example/', categories: /politics, {keys}}}");
        let text = format!("crawlers: {{dns: false, ranges: {{}}}}\nsites: [{site}]");
        Arc::new(Config::parse(&text, &folder.path().join("newsmon.yaml")).unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn append(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::File::options()
            .create(true)
            .append(true)
            .open(self.path(name))
            .unwrap()
            .write_all(content.as_ref())
            .unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    fn backdate(&self, name: &str, hours: u64) {
        let then = std::time::SystemTime::now() - Duration::from_secs(hours * 3600);
        fs::File::open(self.path(name)).unwrap().set_modified(then).unwrap();
    }

    /// A new one each time, as after a restart.
    fn follower(&self) -> AccessLogs {
        AccessLogs::new(self.config.clone(), self.store.clone(), self.fetcher.clone())
    }

    /// Returns all visits so far.
    async fn follow(&self) -> i64 {
        self.follower().follow(&self.config.sites[0], self.id, self.now).await.unwrap();
        self.visits()
    }

    async fn import(&self, content: impl AsRef<[u8]>) -> ReadOutcome {
        self.write("old", content);
        self.follower().import(&self.config.sites[0], self.id, self.path("old"), self.now, |_| {}).await.unwrap()
    }

    fn overview(&self) -> Overview {
        self.store
            .blocking(|store| overview(store, &self.config, &self.config.sites[0], Span::days(900), self.now))
            .unwrap()
    }

    fn visits(&self) -> i64 {
        self.overview().crawlers.iter().map(|crawler| crawler.counts.visits).sum()
    }
}

#[tokio::test]
async fn a_half_written_line_waits_for_its_end() {
    let logs = Logs::new();
    let text = lines(0..3);
    for (written, byte) in text.bytes().enumerate().filter(|(at, _)| at % 20 == 0 || text.as_bytes()[*at] == b'\n') {
        logs.write("access.log", &text[..=written]);
        assert_eq!(logs.follow().await as usize, text[..=written].matches('\n').count(), "{}", char::from(byte));
    }
    assert_eq!(logs.overview().troubles, []);
}

#[tokio::test]
async fn a_whole_last_line_that_never_gets_its_end_counts_in_time_and_once() {
    let mut logs = Logs::new();
    logs.write("access.log", lines(0..2).trim_end());
    assert_eq!(logs.follow().await, 1);
    logs.now = logs.now + Span::minutes(20);
    assert_eq!(logs.follow().await, 2);
    logs.append("access.log", format!(" 0.123\n{}", lines(2..3)));
    assert_eq!(logs.follow().await, 3);
}

#[tokio::test]
async fn rotation_by_rename_loses_no_line_whatever_the_new_name() {
    for name in ["access.log.1", "access.old", "yesterday"] {
        let logs = Logs::new();
        logs.write("access.log", lines(0..5));
        assert_eq!(logs.follow().await, 5);
        logs.append("access.log", lines(5..8));
        logs.rename("access.log", name);
        assert_eq!(logs.follow().await, 8, "{name}");
        logs.write("access.log", lines(10..30));
        assert_eq!(logs.follow().await, 28, "{name}");
        // A server writes to the renamed file until it is told to reopen its log.
        logs.append(name, lines(8..10));
        assert_eq!(logs.follow().await, 30, "{name}");
    }
}

#[tokio::test]
async fn rotation_by_truncation_loses_no_line_even_if_the_log_regrows() {
    for zeros in [0, 3 * MAX_LINE * 4] {
        let logs = Logs::new();
        logs.write("access.log", lines(0..5));
        logs.follow().await;
        logs.write("access.log.1", lines(0..8));
        logs.write("access.log", "\0".repeat(zeros) + &lines(8..30));
        assert_eq!(logs.follow().await, 30);
        logs.append("access.log", lines(30..31));
        assert_eq!(logs.follow().await, 31);
        assert_eq!(logs.overview().troubles, []);
    }
}

#[tokio::test]
async fn rotations_missed_while_stopped_are_caught_up_but_older_logs_are_left() {
    let logs = Logs::new();
    logs.write("access.log.9.gz", gzip(&lines(100..200)));
    logs.backdate("access.log.9.gz", 50);
    logs.write("access-images.log", lines(200..300));
    logs.write("access.log", lines(0..5));
    logs.backdate("access.log", 40);
    assert_eq!(logs.follow().await, 5);
    logs.write("access.log.2.gz", gzip(&lines(0..10)));
    logs.write("access.log.1", lines(10..20));
    logs.write("access.log", lines(20..25));
    assert_eq!(logs.follow().await, 25);
}

#[tokio::test]
async fn a_glob_that_matches_copies_counts_them_once() {
    let logs = Logs::with("access_logs: ['access.log*', access.log]");
    logs.write("access.log.1", lines(0..10));
    logs.write("access.log", lines(10..15));
    assert_eq!(logs.follow().await, 15);
    logs.write("access.log.2.gz", gzip(&lines(0..10)));
    logs.write("access.log.1", lines(10..13));
    assert_eq!(logs.follow().await, 15);
}

#[tokio::test]
async fn a_log_that_is_trimmed_or_edited_in_place_is_not_counted_again() {
    let logs = Logs::new();
    logs.write("access.log", lines(0..100));
    logs.follow().await;
    logs.write("access.log", lines(60..100));
    assert_eq!(logs.follow().await, 100);
    logs.append("access.log", lines(100..110));
    assert_eq!(logs.follow().await, 110);
    logs.write("access.log", lines(60..70) + &lines(75..120));
    assert_eq!(logs.follow().await, 120);
}

#[tokio::test]
async fn identical_lines_each_count() {
    let logs = Logs::new();
    for pass in 1..=3 {
        logs.append("access.log", lines(0..1).repeat(3));
        assert_eq!(logs.follow().await, 3 * pass);
    }
    assert_eq!(logs.import(lines(0..1).repeat(9)).await.lines.own, 0);
}

#[tokio::test]
async fn a_followed_log_adds_nothing_when_imported_in_any_form() {
    let logs = Logs::new();
    let text = lines(0..5000);
    logs.write("access.log", &text);
    logs.follow().await;
    let crlf = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for form in [text.as_bytes(), &gzip(&text), &gzip(&crlf), text.trim_end().as_bytes(), &text.as_bytes()[..9999]] {
        let outcome = logs.import(form).await;
        assert_eq!((outcome.lines.all(), outcome.trouble), (0, None));
    }
    assert_eq!(logs.import(gzip(&lines(0..5010))).await.lines.own, 10);
    assert_eq!(logs.follow().await, 5010);
    logs.append("access.log", lines(5000..5015));
    assert_eq!(logs.follow().await, 5015);
}

#[tokio::test]
async fn logs_joined_with_cat_add_only_what_is_new() {
    let logs = Logs::new();
    logs.import(lines(10..20)).await;
    logs.import(lines(20..30)).await;
    for _ in 0..2 {
        logs.import(gzip(&lines(0..40))).await;
        assert_eq!(logs.visits(), 40);
    }
}

#[tokio::test]
async fn files_that_share_their_headers_are_different_logs() {
    let logs = Logs::new();
    let header = "#Software: IIS\r\n#Fields: date time cs-uri-stem sc-status cs(User-Agent)\r\n";
    let first = format!("{header}2026-03-03 01:00:00 /a 200 Googlebot/2.1\r\n");
    logs.write("access.log", &first);
    logs.follow().await;
    logs.append(
        "access.log",
        "#Fields: sc-status date time cs-uri-stem cs(User-Agent)\r\n200 2026-03-03 01:00:01 /a Googlebot/2.1\r\n",
    );
    logs.follow().await;
    logs.append("access.log", "200 2026-03-03 01:00:02 /a Googlebot/2.1\r\n");
    assert_eq!(logs.follow().await, 3);
    assert_eq!(logs.import(first.replace("/a", "/b")).await.lines.own, 1);
    assert!(matches!(logs.import(first.replace('\n', "")).await.trouble, Some(LogTrouble::UnknownFormat { .. })));
}

#[tokio::test]
async fn a_gzip_file_that_is_cut_short_is_reported_and_can_be_completed() {
    let logs = Logs::new();
    let packed = gzip(&lines(0..9000));
    let outcome = logs.import(&packed[..packed.len() / 2]).await;
    assert!(matches!(outcome.trouble, Some(LogTrouble::CannotRead { .. })) && outcome.lines.own > 0, "{outcome:?}");
    logs.import(&packed).await;
    assert_eq!(logs.visits(), 9000);
}

#[tokio::test(flavor = "multi_thread")]
async fn an_import_that_the_daemon_overtakes_stores_nothing_twice() {
    let logs = Logs::new();
    logs.write("access.log", lines(0..50));
    for length in [60, 70] {
        logs.write("copy", lines(0..length));
        let (daemon, site, id, now) = (logs.follower(), logs.config.sites[0].clone(), logs.id, logs.now);
        let (runtime, overtaken) = (tokio::runtime::Handle::current(), AtomicBool::new(false));
        let overtake = move |_| {
            if !overtaken.swap(true, Ordering::Relaxed) {
                runtime.block_on(daemon.follow(&site, id, now)).unwrap();
            }
        };
        let outcome =
            logs.follower().import(&logs.config.sites[0], id, logs.path("copy"), now, overtake).await.unwrap();
        assert_eq!((logs.visits(), outcome.lines.own + outcome.known), (length, length as u64));
        logs.write("access.log", lines(0..65));
    }
}

#[tokio::test]
async fn an_endless_line_is_one_unreadable_line() {
    let logs = Logs::new();
    logs.write("access.log", lines(0..2) + &"7".repeat(50 * MAX_LINE));
    assert_eq!(logs.follow().await, 2);
    logs.append("access.log", "\n");
    logs.follow().await;
    logs.append("access.log", lines(2..4));
    assert_eq!(logs.follow().await, 4);
    let [LogTrouble::UnreadableLines { count: 1, sample }] = &logs.overview().troubles[..] else { panic!() };
    assert_eq!(sample.line, 3);
}

#[tokio::test]
async fn a_log_in_an_unknown_format_is_read_from_its_start_once_the_format_is_given() {
    let mut logs = Logs::new();
    logs.write("access.log", "1772499609|192.0.2.1|/a|200|Googlebot/2.1\n".repeat(2000));
    assert_eq!(logs.follow().await, 0);
    assert!(matches!(logs.overview().troubles[..], [LogTrouble::UnknownFormat { .. }]));
    let keys = "access_logs: access.log, log_format: '$msec|$remote_addr|$request_uri|$status|$http_user_agent'";
    logs.config = Logs::configure(&logs.folder, keys);
    assert_eq!((logs.follow().await, logs.overview().troubles), (2000, vec![]));
}

#[tokio::test]
async fn a_log_whose_format_was_mended_midway_is_read() {
    let logs = Logs::new();
    logs.write("access.log", "192.0.2.1 - - [03/Mar/2026:00:00:00 +0000] \"GET / HTTP/1.1\" 200 9\n".repeat(9000));
    logs.follow().await;
    assert!(matches!(logs.overview().troubles[..], [LogTrouble::NoUserAgent { .. }]));
    logs.append("access.log", lines(0..3));
    assert_eq!(logs.follow().await, 3);
}

#[tokio::test]
async fn any_history_of_writes_rotations_and_passes_counts_every_line_once() {
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let logs = Logs::new();
        logs.write("access.log", "");
        logs.backdate("access.log", 1);
        logs.follow().await;
        let (mut written, mut rotations) = (0, 0);
        for _ in 0..40 {
            let rotated = format!("access.log.{rotations}");
            let text = fs::read_to_string(logs.path("access.log")).unwrap();
            match random.u8(0..8) {
                0 => logs.rename("access.log", &rotated),
                1 => logs.write(&rotated, &text),
                2 => logs.write(&(rotated + ".gz"), gzip(&text)),
                3 => {
                    logs.import(&text[..random.usize(0..=text.len())]).await;
                    continue;
                }
                4 => {
                    assert_eq!(logs.follow().await, written, "seed {seed}");
                    continue;
                }
                _ => {
                    let more = random.i64(1..20);
                    logs.append("access.log", lines(written..written + more));
                    written += more;
                    continue;
                }
            }
            logs.write("access.log", "");
            rotations += 1;
        }
        assert_eq!(logs.follow().await, written, "seed {seed}");
    }
}

#[tokio::test]
async fn an_extract_of_a_log_that_was_read_counts_once() {
    let logs = Logs::new();
    logs.write("access.log", lines(0..3000));
    assert_eq!(logs.follow().await, 3000);
    let grepped: String = lines(0..3000).split_inclusive('\n').filter(|line| line.contains("/news/3")).collect();
    for extract in [lines(700..1900), lines(2950..3000), grepped] {
        let outcome = logs.import(&extract).await;
        assert_eq!((outcome.known, logs.visits()), (extract.lines().count() as u64, 3000));
    }
    logs.import(lines(2900..3100)).await;
    assert_eq!(logs.visits(), 3100, "what goes beyond it is new");
    logs.import(lines(700..1900).replace("192.0.2.1", "192.0.2.2")).await;
    assert_eq!(logs.visits(), 4300, "another server's log of the same time is new");
}
