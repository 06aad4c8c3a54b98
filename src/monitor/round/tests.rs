//! The rounds that no command can bring about in a test's time.

use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::routing::get;
use tempfile::TempDir;

use super::*;
use crate::alerts::evidence::{Evidence, Incident};
use crate::clock::Clock;
use crate::config::Config;
use crate::core::{FetchError, Kind, Span, Step};
use crate::monitor::Monitor;
use crate::sources::evidence::SourceEvidence;
use crate::sources::{poll, visit};

const FEED: &str = "<rss><channel><item><title>Budget passes</title><link>/news/481001</link></item></channel></rss>";

/// A site with two feeds, polled once.
struct Rig {
    monitor: Monitor,
    shut: Arc<AtomicBool>,
    _folder: TempDir,
}

impl Rig {
    async fn new() -> Self {
        let (listener, shut) =
            (tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::<AtomicBool>::default());
        let text = format!(
            "http: {{per_host_rate: 0}}\nbrowser: off\n\
             sites: [{{name: herald, url: 'http://{}/', interval: 6h, feeds: [/a.xml, /b.xml]}}]",
            listener.local_addr().unwrap()
        );
        let is_shut = shut.clone();
        let robots = async move || if is_shut.load(Ordering::Relaxed) { "User-agent: *\nDisallow: /" } else { "" };
        let router = Router::new().route("/robots.txt", get(robots)).fallback(async || FEED);
        tokio::spawn(axum::serve(listener, router).into_future());

        let folder = TempDir::new().unwrap();
        let mut config = Config::parse(&text, &folder.path().join("newsmon.yaml")).unwrap();
        config.http.use_proxies = false;
        let monitor = Monitor::open(Arc::new(config), Clock::held(Time::from_unix(1_800_000_000))).unwrap();
        monitor.round_of_every_site().await.unwrap();
        Self { monitor, shut, _folder: folder }
    }

    fn rounds_after(&self, span: Span) -> Rounds {
        let clock = &self.monitor.tools.clock;
        clock.set(clock.now() + span);
        Rounds::new(self.monitor.sites[0].clone())
    }

    fn incidents(&self) -> Vec<Incident> {
        self.monitor.tools.store.blocking(|store| store.open_incidents(self.monitor.sites[0].id)).unwrap()
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn robots_alone_opens_an_incident_between_rounds() {
    let rig = Rig::new().await;
    for (shut, expected) in [(false, None), (true, Some(Kind::Blocked))] {
        rig.shut.store(shut, Ordering::Relaxed);
        rig.rounds_after(Span::minutes(14)).reread_robots(Duration::MAX).await.unwrap();
        assert_eq!(rig.incidents().first().map(|incident| incident.kind), expected);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn our_own_lack_of_files_opens_no_incident() {
    for (step, expected) in [(Step::Resources, 0), (Step::Connect, 1)] {
        let rig = Rig::new().await;
        for _ in 0..3 {
            let mut rounds = rig.rounds_after(Span::hours(6));
            let poll =
                Poll::new(0, rig.monitor.tools.clock.now(), Err(Failure::Fetch(FetchError::new(step, "detail"))));
            rounds.requests.spawn(async { Arrived::Poll(Box::new(poll)) });
            rounds.finish_all().await.unwrap();
        }
        assert_eq!(rig.incidents().len(), expected);
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_panic_is_the_failure_of_its_source_alone() {
    let rig = Rig::new().await;
    let watch = &*rig.monitor.sites[0];
    let (turn, plan) = (watch.turn(), Plan::new(1, PollState::default(), Arc::default()));
    for _ in 0..3 {
        let mut rounds = rig.rounds_after(Span::hours(6));
        rounds.gathered.polls.push(poll::contain(&turn, 0, async { panic!("a bug in a reader") }).await);
        rounds.gathered.polls.push(poll::poll(&turn, plan.clone()).await);
        rounds.finish().await.unwrap();
    }
    let [Incident { source: Some(source), evidence: Evidence::Sources(SourceEvidence::Failing(failing)), .. }] =
        &rig.incidents()[..]
    else {
        panic!("{:?}", rig.incidents())
    };
    assert_eq!((source.id, &failing.failure), (watch.sources[0], &Failure::Unreadable(visit::crashed())));
}
