//! How long the overview, the Stories page and the digest take on two very full weeks.

use std::net::TcpListener;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::newsroom::{Output, USUAL_LINKS};
use crate::past::{self, INTERVAL};
use crate::positive;
use crate::rig::{DAY, Daemon, HOUR, Rig, START};
use crate::server::Server;

const TWO_WEEKS: i64 = 14 * DAY;
/// The passes are only there to pack the past, so little is published meanwhile.
const PACE: u32 = 3600;
const PAGES: [(&str, &str); 5] = [
    ("the overview", "/"),
    ("the Stories page", "/stories"),
    ("stories with a problem", "/stories?show=problems"),
    ("a site's page", "/site?name=site0"),
    ("a search of headlines", "/article?q=12345"),
];

#[derive(clap::Args)]
pub struct Args {
    /// Articles in the two weeks, over all sites
    #[arg(long, default_value_t = 1_000_000, value_parser = positive())]
    articles: u32,
    /// Sites of ten sources; each number is a run of its own
    #[arg(long, value_delimiter = ',', default_values_t = [1, 1000], value_parser = positive())]
    sites: Vec<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    args.sites.iter().try_for_each(|sites| measure(args.articles, *sites))
}

fn measure(articles: u32, sites: u32) -> Result<()> {
    let server = Server::start(sites, Output { pace: PACE, links: USUAL_LINKS })?;
    let dashboard = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
    let rig = Rig::new(&server, INTERVAL, &format!("web: {{listen: '{dashboard}'}}\ndigest: off"))?;
    rig.pass(START)?;
    past::add(&rig, articles, sites, TWO_WEEKS)?;
    // A daemon packs each hour as it goes. Here the rounds catch up, as they do after an upgrade.
    let (mut now, mut passes) = (START + HOUR, 0);
    while rig.count(&format!("packed_hours WHERE hour = {}", START - TWO_WEEKS))? < sites.into() {
        (now, passes) = (now + 1, passes + 1);
        ensure!(passes <= articles / 1000 + 10, "the rounds are not packing the past");
        rig.pass(now)?;
    }
    println!(
        "reports: {sites} sites, {articles} articles in two weeks, packed in {passes} passes; {:.0} MB",
        rig.megabytes()
    );

    for command in ["status", "digest"] {
        println!("  {command:24}{}", rig.measure(command, Some(now))?);
    }
    let mut serving = Daemon(rig.command_at("serve", Some(now))?.spawn()?);
    while !rig.log("serve").contains("the dashboard is at") {
        ensure!(serving.0.try_wait()?.is_none(), "`newsmon serve` has stopped\n{}", rig.log("serve"));
        std::thread::sleep(Duration::from_millis(50));
    }
    for (name, path) in PAGES {
        println!("  {name:24}{:6.2} s", server.time_request(&format!("http://{dashboard}{path}"))?);
    }
    Ok(())
}
