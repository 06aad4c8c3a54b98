use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Mutex;

use futures_util::future::join_all;

use super::*;
use super::{failure, limits};
use crate::config::{Config, Source};
use crate::core::{Crawler, Span};
use crate::read::robots::{Outage, RobotsAnswer};

/// Answers with whatever bytes a test gives it, and keeps each request's head in lower case.
struct Server {
    root: Url,
    heads: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// An answer that ends in `HANG` leaves the connection open.
    fn start(answer: impl Fn(&str) -> Vec<u8> + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let root = format!("http://{}/", listener.local_addr().unwrap()).parse().unwrap();
        let (heads, answer) = (Arc::new(Mutex::new(Vec::new())), Arc::new(answer));
        let log = heads.clone();
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (log, answer) = (log.clone(), answer.clone());
                std::thread::spawn(move || {
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().join("\n").to_lowercase();
                    let bytes = answer(head.split(' ').nth(1).unwrap_or_default());
                    log.lock().unwrap().push(head);
                    let _ = stream.write_all(bytes.strip_suffix(HANG).unwrap_or(&bytes));
                    if bytes.ends_with(HANG) {
                        let _ = stream.read(&mut [0]);
                    }
                });
            }
        });
        Self { root, heads }
    }

    fn url(&self, path: &str) -> Url {
        self.root.join(path).unwrap()
    }

    fn heads(&self) -> Vec<String> {
        self.heads.lock().unwrap().clone()
    }
}

const HANG: &[u8] = b"<hang>";

fn reply(status: u16, headers: &str, body: &[u8]) -> Vec<u8> {
    let head = format!("HTTP/1.1 {status} X\r\nConnection: close\r\nContent-Length: {}\r\n{headers}\r\n", body.len());
    [head.as_bytes(), body].concat()
}

fn redirect(to: impl std::fmt::Display) -> Vec<u8> {
    reply(301, &format!("Location: {to}\r\n"), b"")
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn fetcher_with(timeout: Span, per_host_rate: f64) -> Fetcher {
    Fetcher::new(&Http { timeout, per_host_rate, use_proxies: false, ..Http::default() }).unwrap()
}

fn fetcher() -> Fetcher {
    fetcher_with(Span::minutes(1), 0.0)
}

fn site(keys: &str) -> Site {
    Config::parse(&format!("sites: {{{keys}}}"), "n.yaml".as_ref()).unwrap().sites.remove(0)
}

#[tokio::test]
async fn redirects_are_recorded_and_both_validators_sent() {
    let server = Server::start(|path| match path {
        "/a" => redirect("/정치#top"),
        _ => reply(200, "Content-Encoding: gzip\r\nETag: \"2\"\r\n", &gzip(b"news")),
    });
    let validators = Validators { etag: Some("\"1\"".into()), last_modified: Some("yesterday".into()) };
    let url = server.url("/a");
    let response = fetcher().get(Request { validators: Some(&validators), ..Request::new(&url, None) }).await.unwrap();
    assert_eq!(response.redirects, [Redirect { status: 301, to: server.url("/정치") }]);
    assert_eq!((&response.url, response.body.as_slice()), (&server.url("/정치"), b"news".as_slice()));
    assert_eq!((response.header("etag"), response.address), (Some("\"2\""), Some([127, 0, 0, 1].into())));
    for header in ["if-none-match: \"1\"", "if-modified-since: yesterday", "user-agent: newsmon/", "gzip"] {
        assert!(server.heads()[1].contains(header), "{header}");
    }
}

#[tokio::test]
async fn each_failure_names_its_step() {
    let server = Server::start(|path| match path {
        "/loop" => redirect("/loop"),
        "/app" => redirect("intent://open"),
        "/cut" => b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nsome".into(),
        "/ssh" => b"SSH-2.0-OpenSSH\r\n\r\n".into(),
        "/claim" => b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n".into(),
        "/unpacked" => reply(200, "Content-Encoding: gzip\r\n", b"this is not gzip at all"),
        "/bomb" => reply(200, "Content-Encoding: gzip\r\n", &gzip(&vec![0; 65 << 20])),
        _ => Vec::new(),
    });
    let closed = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    for (path, step, words) in [
        ("/loop", Step::Redirect, "in a loop"),
        ("/app", Step::Redirect, "not a web address"),
        ("/cut", Step::Transfer, "broke off"),
        ("/ssh", Step::Transfer, "not HTTP"),
        ("/nothing", Step::Transfer, "without answering"),
        ("/unpacked", Step::Transfer, "cannot be decoded"),
        ("/claim", Step::TooLarge, "64 MiB"),
        ("/bomb", Step::TooLarge, "64 MiB"),
        (&format!("http://desk:hunter2@{closed}/hunter2"), Step::Connect, "connection refused"),
    ] {
        let error = fetcher().get(Request::new(&server.url(path), None)).await.unwrap_err();
        assert!(error.step == step && error.detail.contains(words) && !error.detail.contains("hunter2"), "{error:?}");
    }
}

#[tokio::test]
async fn the_deadline_covers_the_body_but_not_our_own_waiting() {
    let server = Server::start(|path| match path {
        "/body" => [b"HTTP/1.1 200 OK\r\n\r\nsome", HANG].concat(),
        "/error" => [b"HTTP/1.1 503 Busy\r\n\r\nsome", HANG].concat(),
        "/head" => HANG.into(),
        _ => reply(200, "", b""),
    });
    let fetcher = fetcher_with(Span::seconds(2), 4.0);
    let urls: Vec<_> = ["/body", "/head", "/error"].into_iter().chain(["/"; 10]).map(|path| server.url(path)).collect();
    let began = Instant::now();
    let outcomes = join_all(urls.iter().map(|url| fetcher.get(Request::new(url, None)))).await;
    assert!(outcomes[0].as_ref().unwrap_err().detail.contains("did not finish within 2s"));
    assert_eq!(outcomes[1].as_ref().unwrap_err(), &FetchError::new(Step::Timeout, "no answer within 2s"));
    assert_eq!(outcomes[2].as_ref().unwrap().status, 503);
    assert!(outcomes[3..].iter().all(|outcome| outcome.as_ref().unwrap().elapsed < Span::seconds(2)));
    assert!(began.elapsed() >= Duration::from_secs(3), "13 requests at 4 a second");
}

#[tokio::test]
async fn hanging_requests_do_not_starve_their_host() {
    let server = Server::start(|path| if path == "/" { reply(200, "", b"") } else { HANG.into() });
    let fetcher = fetcher();
    let urls: Vec<_> = (0..limits::LANE_WIDTH * 5).map(|n| server.url(&format!("/{n}"))).collect();
    let hanging = urls.iter().map(|url| Box::pin(fetcher.get(Request::new(url, None))));
    tokio::select! {
        biased;
        _ = futures_util::future::select_all(hanging) => panic!("the healthy request waited for a timeout"),
        healthy = fetcher.get(Request::new(&server.root, None)) => assert_eq!(healthy.unwrap().status, 200),
    }
}

#[tokio::test]
async fn a_bypass_is_unique_and_leaves_no_trace_in_the_url() {
    let server = Server::start(|path| match path.split_once('?') {
        Some(("/old", query)) => redirect(format!("/new?{query}")),
        Some(("/strict", _)) => redirect("/strict"),
        _ => reply(200, "", b""),
    });
    for (asked, reached) in [("/old?s=1", "/new?s=1"), ("/strict", "/strict")] {
        let url = server.url(asked);
        let response = fetcher().get(Request { bypass_cache: true, ..Request::new(&url, None) }).await.unwrap();
        assert_eq!((response.status, response.url), (200, server.url(reached)));
    }
    let heads = server.heads();
    let token = |head: &str| head.split_once("?s=1&newsmon-bypass=").unwrap().1[..8].to_string();
    assert_ne!(token(&heads[0]), token(&heads[1]));
    assert!(heads.iter().all(|head| head.contains("cache-control: no-cache")));
}

#[tokio::test]
async fn secrets_and_story_checks_stay_on_the_site() {
    let other = Server::start(|_| reply(200, "", b""));
    let away = other.root.clone();
    let own = Server::start(move |_| redirect(&away));
    let site = site(&format!("url: 'http://a:b@{}', feeds: /rss, headers: {{X-Key: abc}}", own.root.authority()));
    let request = Request::new(&site.url, Some(&site));
    assert_eq!(fetcher().get(request).await.unwrap().status, 200);
    assert_eq!(fetcher().get(Request { stay_on_site: true, ..request }).await.unwrap().status, 301);
    assert!(own.heads()[0].contains("x-key: abc") && own.heads()[0].contains("authorization: basic ytpi"));
    assert!(matches!(&other.heads()[..], [head] if !head.contains("x-key") && !head.contains("authorization")));
}

#[tokio::test]
async fn a_found_source_gets_no_secret_and_stays_behind_the_guard() {
    let found = Server::start(|_| reply(200, "", b""));
    let watching = |url: &str| {
        let mut site = site(&format!("url: '{url}', feeds: /rss, headers: {{X-Key: abc}}"));
        for url in [found.root.as_str(), "http://herald.example/sports", "https://vendor.herald.example/"] {
            site.sources.push(Source { url: url.parse().unwrap(), found: true, ..site.sources[0].clone() });
        }
        site
    };
    let public = watching("https://203.0.113.9/");
    assert_eq!(fetcher().get(Request::new(&found.root, Some(&public))).await.unwrap_err().step, Step::PrivateAddress);

    let private = watching("http://127.0.0.1:1/");
    assert_eq!(fetcher().get(Request::new(&found.root, Some(&private))).await.unwrap().status, 200);
    assert!(matches!(&found.heads()[..], [head] if !head.contains("x-key")));

    let site = watching("https://herald.example/");
    let gets_secret = |source: &Source| !site.trust.secrets_for(&source.url, false).is_empty();
    assert_eq!(site.sources.iter().map(gets_secret).collect::<Vec<_>>(), [true, false, false, false]);
    assert!(!format!("{site:?}").contains("abc"));
}

#[test]
fn secrets_never_drop_from_https_to_http() {
    let sent = |own: &str, url: &str, after_https| {
        let site = site(&format!("url: '{own}', feeds: /rss, headers: {{X-Key: abc}}"));
        !site.trust.secrets_for(&url.parse().unwrap(), after_https).is_empty()
    };
    assert!(sent("http://herald.example", "https://herald.example/a", false));
    assert!(sent("http://herald.example", "http://herald.example/a", false));
    assert!(!sent("http://herald.example", "http://herald.example/a", true));
    assert!(!sent("https://herald.example", "http://herald.example/a", false));
    assert!(!sent("https://herald.example", "https://m.herald.example/a", false));
}

#[tokio::test]
async fn a_public_site_cannot_lead_to_a_private_address() {
    let inside = Server::start(|_| reply(200, "", b""));
    let target = inside.root.clone();
    let source = Server::start(move |_| redirect(&target));
    // The site's address makes it public. Only its source, on loopback, is ever requested.
    let mut site = site(&format!("url: 'http://203.0.113.9/', feeds: '{}'", source.root));
    for url in [&source.root, &inside.root] {
        assert_eq!(fetcher().get(Request::new(url, Some(&site))).await.unwrap_err().step, Step::PrivateAddress);
    }
    let exploring = fetcher().exploring(&site.url);
    assert_eq!(exploring.get(Request::new(&inside.root, None)).await.unwrap_err().step, Step::PrivateAddress);
    assert!(inside.heads().is_empty());
    site.allow_private_addresses = true;
    assert_eq!(fetcher().get(Request::new(&source.root, Some(&site))).await.unwrap().status, 200);
}

#[tokio::test]
async fn the_public_client_refuses_a_name_that_resolves_to_a_private_address() {
    let inside = Server::start(|_| reply(200, "", b""));
    let url: Url = format!("http://localhost:{}/", inside.root.port().unwrap()).parse().unwrap();
    let hop = Hop { url: url.clone(), relayed: None, cache: CacheUse::Usual, was_secure: false };
    let (fetcher, deadline) = (fetcher(), Instant::now() + Duration::from_secs(60));
    let through = |reach| fetcher.exchange(reach, Request::new(&url, None), &hop, deadline);
    assert_eq!(through(Reach::Anywhere).await.unwrap().0.status, 200);
    assert_eq!(through(Reach::Public).await.unwrap_err().step, Step::PrivateAddress);
    assert_eq!(inside.heads().len(), 1);
}

#[tokio::test]
async fn a_relayed_request_keeps_its_method_and_stops_at_a_redirect() {
    let server = Server::start(|_| redirect("/elsewhere"));
    let headers = [("X-Asked-By".into(), "script".into()), ("Accept-Encoding".into(), "zstd".into())];
    let relayed = Relayed { method: "POST", headers: &headers, body: Vec::new() };
    assert_eq!(fetcher().relay(Request::new(&server.root, None), relayed).await.unwrap().status, 301);
    let [head] = &server.heads()[..] else { panic!("one request") };
    assert!(head.starts_with("post / ") && head.contains("x-asked-by: script") && !head.contains("zstd"));
}

#[tokio::test]
async fn a_body_is_decoded_whole_or_refused() {
    let server = Server::start(|path| match path {
        "/members" => reply(200, "Content-Encoding: gzip\r\n", &[gzip(b"ne"), gzip(b"ws")].concat()),
        "/newline" => reply(200, "Content-Encoding: gzip\r\n", &[gzip(b"news"), b"\n".into()].concat()),
        "/comment" => reply(200, "Content-Encoding: gzip\r\n", &[gzip(b"news"), b"<!-- cached -->".into()].concat()),
        "/brotli-newline" => reply(200, "Content-Encoding: br\r\n", b"\x8b\x01\x80news\x03\n"),
        "/alias" => reply(200, "Content-Encoding: X-Gzip\r\n", &gzip(b"news")),
        "/twice" => reply(200, "Content-Encoding: gzip, gzip\r\n", &gzip(&gzip(b"news"))),
        "/brotli" => reply(200, "Content-Encoding: br\r\n", b"\x8b\x01\x80news\x03"),
        "/charset" => reply(200, "Content-Encoding: UTF-8\r\n", b"news"),
        "/cut" => reply(200, "Content-Encoding: gzip\r\n", &gzip(b"news")[..12]),
        _ => reply(200, "Content-Encoding: zstd\r\n", b"\x28\xb5\x2f\xfd"),
    });
    let get = async |path| fetcher().get(Request::new(&server.url(path), None)).await;
    for path in ["/members", "/newline", "/comment", "/brotli-newline", "/alias", "/twice", "/brotli", "/charset"] {
        assert_eq!(get(path).await.unwrap().body, b"news", "{path}");
    }
    assert_eq!(get("/cut").await.unwrap_err().step, Step::Transfer);
    assert!(matches!(RobotsAnswer::of(&get("/robots.txt").await), RobotsAnswer::Unavailable(_)));
    assert!(server.heads().iter().all(|head| head.lines().any(|line| line == "accept-encoding: gzip, br")));
}

#[tokio::test]
async fn a_story_is_read_as_far_as_googlebot_reads() {
    let server = Server::start(|path| match path {
        "/plain" => reply(200, "", &vec![b'a'; 3 << 20]),
        "/endless" => {
            [b"HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n", &vec![b'a'; 3 << 20][..], HANG].concat()
        }
        "/packed" => reply(200, "Content-Encoding: gzip\r\n", &gzip(&vec![b'a'; 3 << 20])),
        _ => {
            let mut noise = vec![0; 3 << 20];
            fastrand::Rng::with_seed(1).fill(&mut noise);
            reply(200, "Content-Encoding: gzip\r\n", &gzip(&noise))
        }
    });
    let site = site(&format!("url: '{}', feeds: /rss", server.root));
    let length = async |path| fetcher().get(Request::story(&server.url(path), &site)).await.unwrap().body.len();
    for path in ["/plain", "/endless", "/packed"] {
        assert_eq!(length(path).await, 2 << 20, "{path}");
    }
    assert!((1 << 20..=2 << 20).contains(&length("/long-when-packed").await));
}

#[tokio::test]
async fn a_refused_handshake_is_our_own_limit_and_stops_no_crawler() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url: Url = format!("https://{}/", listener.local_addr().unwrap()).parse().unwrap();
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let _ = stream.read(&mut [0; 16_384]);
        // The alert `handshake_failure`, as a server with only CBC ciphers sends it.
        stream.write_all(&[21, 3, 3, 0, 2, 2, 40]).unwrap();
        let _ = stream.read(&mut [0]);
    });
    let error = fetcher().get(Request::new(&url, None)).await.unwrap_err();
    assert_eq!(error.step, Step::Ciphers);
    assert!(!Outage::Network(error).stops(Crawler::named("Googlebot").unwrap()));
}

#[test]
fn a_lookup_that_failed_for_lack_of_files_is_not_the_sites_fault() {
    let step = |errno: rustix::io::Errno| failure::no_such_host("herald.example", &errno.into()).step;
    assert_eq!([rustix::io::Errno::MFILE, rustix::io::Errno::NOENT].map(step), [Step::Resources, Step::Dns]);
}
