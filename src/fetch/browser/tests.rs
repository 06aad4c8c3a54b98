use std::sync::Mutex;

use axum::Router;
use axum::http::{HeaderMap, Method, Uri};
use axum::response::Html;

use super::*;
use crate::config::Config;
use crate::core::Span;

type Visits = Arc<Mutex<Vec<(String, HeaderMap)>>>;

/// Serves `page` at `/`, and echoes any other request.
async fn serve(page: String) -> (Url, Visits) {
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    let root = format!("http://{}/", listener.local_addr().unwrap()).parse().unwrap();
    let visits = Visits::default();
    let log = visits.clone();
    let answer = move |method: Method, uri: Uri, headers: HeaderMap, body: String| async move {
        log.lock().unwrap().push((uri.path().to_owned(), headers));
        let text = if uri.path() == "/" { page } else { format!("{method} {uri} {body}") };
        ([("access-control-allow-origin", "*"), ("set-cookie", "seen=1")], Html(text))
    };
    tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
    (root, visits)
}

fn renderer(timeout: Span) -> Renderer {
    with(&Browser::Auto, &Http { timeout, per_host_rate: 0.0, use_proxies: false, ..Http::default() })
}

fn with(browser: &Browser, http: &Http) -> Renderer {
    Renderer::new(browser, http, &Fetcher::new(http).unwrap())
}

fn site(keys: &str) -> Site {
    Config::parse(&format!("sites: {{{keys}}}"), "newsmon.yaml".as_ref()).unwrap().sites.remove(0)
}

#[tokio::test]
async fn a_browser_that_is_off_or_broken_says_so() {
    let url = "http://127.0.0.1:9/".parse().unwrap();
    let off = with(&Browser::Off, &Http::default());
    assert!(!off.available());
    assert_eq!(off.render(&url, None).await.unwrap_err(), RenderError::Off);
    let broken = with(&Browser::At("/nowhere/chromium".into()), &Http::default());
    assert!(broken.render(&url, None).await.unwrap_err().to_string().contains("/nowhere/chromium"));
}

#[tokio::test]
#[ignore = "needs chromium"]
async fn timers_posts_and_dialogs_run_under_our_own_name_in_a_fresh_profile() {
    let script = "alert('hello'); setInterval(() => {}, 50);
        setTimeout(async () => app.append(await (await fetch('/list', {method: 'POST', body: '정치'})).text()), 3000)";
    let (root, visits) = serve(format!("<p id=app></p><img src=/photo><script>{script}</script>")).await;
    for _ in 0..2 {
        let rendered = renderer(Span::seconds(60)).render(&root, None).await.unwrap();
        assert!(rendered.html.contains(">POST /list 정치<"), "{}", rendered.html);
        assert_eq!(rendered.resources, [root.join("/list").unwrap()]);
    }
    let visits = visits.lock().unwrap();
    let seen: Vec<_> = visits.iter().map(|(path, headers)| (path.as_str(), headers.contains_key("cookie"))).collect();
    assert_eq!(seen, [("/", false), ("/list", true), ("/", false), ("/list", true)]);
    assert!(visits.iter().all(|(_, headers)| headers["user-agent"] == Http::default().user_agent));
}

#[tokio::test]
#[ignore = "needs chromium"]
async fn headers_stay_on_the_site_and_a_public_site_reaches_nothing_private() {
    let (other, elsewhere) = serve(String::new()).await;
    let socket = other.as_str().replace("http", "ws");
    let script = format!(
        "fetch('{other}data'); new WebSocket('{socket}socket');
         new Worker(URL.createObjectURL(new Blob([`new WebSocket('{socket}worker')`])))"
    );
    let (root, visits) = serve(format!("<iframe src={other}frame></iframe><script>{script}</script>")).await;
    let renderer = renderer(Span::seconds(60));

    // The site's `url` only makes it public: nothing is fetched from there.
    let public = site(&format!("url: 'http://203.0.113.9/', categories: '{root}', headers: {{X-Key: abc}}"));
    renderer.render(&root, Some(&public)).await.unwrap();
    assert_eq!(visits.lock().unwrap()[0].1["x-key"], "abc");
    assert_eq!(*elsewhere.lock().unwrap(), []);

    let private = site(&format!("url: '{root}', categories: /, headers: {{X-Key: abc}}"));
    renderer.render(&root, Some(&private)).await.unwrap();
    let elsewhere = elsewhere.lock().unwrap();
    let seen: Vec<_> = elsewhere.iter().map(|(path, headers)| (path.as_str(), headers.get("x-key"))).collect();
    assert_eq!(seen, [("/data", None)]);
}

#[tokio::test]
#[ignore = "needs chromium"]
async fn a_script_that_never_ends_meets_the_deadline() {
    let (root, _) = serve("<script>for (;;) {}</script>".into()).await;
    assert!(matches!(renderer(Span::seconds(1)).render(&root, None).await, Err(RenderError::TooSlow(_))));
}
