//! The command line. Each command is a thin entrance in a file of its own.

mod audit;
mod backup;
mod check_config;
mod compare;
mod completions;
mod crawls;
mod demo;
mod digest;
mod explain;
mod export;
mod follow;
mod incidents;
mod init;
mod links;
mod mute;
mod output;
mod poll;
mod published;
mod recheck;
mod robots;
mod run;
mod serve;
mod staff;
mod status;
mod test_email;
mod test_google;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::clock::Clock;
use crate::config::Config;
use crate::core::Time;

/// Can search engines find your new stories, and how soon?
#[derive(Parser)]
#[command(name = "newsmon", version, after_help = "Try `newsmon demo`, then `newsmon run https://your-paper.example`.")]
struct Cli {
    /// The configuration file
    #[arg(long, global = true, value_name = "FILE", env = "NEWSMON_CONFIG", default_value = "newsmon.yaml")]
    config: PathBuf,
    /// Act as though it were this moment (RFC 3339), for replays and rehearsals
    #[arg(long, global = true, value_name = "TIME")]
    now: Option<Time>,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Watch a built-in newsroom break, and see the alerts
    Demo(demo::DemoArgs),
    /// Find a site's categories, feeds and sitemaps, and write a config
    Init(init::InitArgs),
    /// Keep watching: the daemon
    Run(run::RunArgs),
    /// Poll every source once, and send what is due
    Poll,
    /// Show what is wrong, and how soon each channel lists new stories
    Status(status::StatusArgs),
    /// List open and past incidents
    Incidents(incidents::IncidentsArgs),
    /// Say that someone is on an incident, which stops its reminders
    Ack(staff::AckArgs),
    /// Add a note to an incident
    Note(staff::NoteArgs),
    /// Say that an incident is meant. Anything wider still alerts
    Accept(staff::AcceptArgs),
    /// Take an acceptance back
    Unaccept(staff::UnacceptArgs),
    /// Check an incident, a source or a story again now
    Recheck(recheck::RecheckArgs),
    /// Drop what was learned about a site or a source, and keep its history
    Relearn(mute::SubjectArgs),
    /// Tell newsmon that a story is published, from a CMS, cron or a build script
    Published(published::PublishedArgs),
    /// Watch one story closely: an alert if it is unlisted, broken or hidden, and a mail once it is indexed
    Follow(follow::FollowArgs),
    /// Stop following a story
    Unfollow(follow::UnfollowArgs),
    /// List what hinders crawlers on the site right now
    Audit(audit::AuditArgs),
    /// Hold a test server to the live site: what would this release lose?
    Compare(compare::CompareArgs),
    /// Trace one story: why is it not in search yet?
    Explain(explain::ExplainArgs),
    /// Show which crawlers came, and what they got
    Crawls(crawls::CrawlsArgs),
    /// Show or send the report on the last seven days, or show one on any period
    Digest(digest::DigestArgs),
    /// Write stories and their delays as CSV or JSON
    Export(export::ExportArgs),
    /// Serve the dashboard alone, without polling
    Serve,
    /// Hold back the notices about a site or a source for a while
    Mute(mute::MuteArgs),
    /// End a mute
    Unmute(mute::SubjectArgs),
    /// Show what newsmon reads from one page, feed or sitemap
    Links(links::LinksArgs),
    /// Tell which crawlers robots.txt lets fetch a URL
    Robots(robots::RobotsArgs),
    /// Check the configuration file
    CheckConfig,
    /// Send a test mail, and name the step that fails
    TestEmail,
    /// Sign in to Search Console, and name the step that fails
    TestGoogle,
    /// Copy the database, safely even while the daemon runs
    Backup(backup::BackupArgs),
    /// Print a completion script for a shell
    Completions(completions::CompletionsArgs),
    /// Print the manual page
    #[command(hide = true)]
    Man,
}

/// What every command is given.
struct Context {
    config_path: PathBuf,
    clock: Clock,
}

impl Context {
    fn config(&self) -> Result<Config> {
        Config::load(&self.config_path)
    }

    /// For commands that need no config, but use one that is there.
    fn optional_config(&self) -> Option<Config> {
        let loaded = self.config_path.exists().then(|| self.config())?;
        loaded
            .inspect_err(|_| tracing::warn!("the config has a mistake and is not used; see `newsmon check-config`"))
            .ok()
    }
}

/// Runs the `newsmon` command with this process's arguments.
pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        // To a monitoring system, 2 from `status` would say that the site is critical.
        Err(error) if error.use_stderr() && std::env::args_os().any(|word| word == "status") => {
            let _ = error.print();
            return ExitCode::from(3);
        }
        Err(error) => error.exit(),
    };
    let level = match cli.command {
        Command::Run(_) | Command::Serve => tracing::Level::INFO,
        _ => tracing::Level::WARN,
    };
    output::start_logging(level);
    let failure = if matches!(cli.command, Command::Status(_)) { 3 } else { 2 };
    let context = Context { config_path: cli.config, clock: cli.now.map_or_else(Clock::system, Clock::held) };
    execute(cli.command, &context).unwrap_or_else(|error| {
        output::print_error(&error);
        ExitCode::from(failure)
    })
}

fn execute(command: Command, context: &Context) -> Result<ExitCode> {
    let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        match command {
            Command::Demo(args) => demo::run(args, context).await,
            Command::Init(args) => init::run(args, context).await,
            Command::Run(args) => run::run(args, context).await,
            Command::Poll => poll::run(context).await,
            Command::Status(args) => status::run(args, context),
            Command::Incidents(args) => incidents::run(args, context),
            Command::Ack(args) => staff::ack(args, context),
            Command::Note(args) => staff::note(args, context),
            Command::Accept(args) => staff::accept(args, context),
            Command::Unaccept(args) => staff::unaccept(args, context),
            Command::Recheck(args) => recheck::run(args, context).await,
            Command::Relearn(args) => mute::relearn(args, context),
            Command::Published(args) => published::run(args, context),
            Command::Follow(args) => follow::follow(args, context),
            Command::Unfollow(args) => follow::unfollow(args, context),
            Command::Audit(args) => audit::run(args, context).await,
            Command::Compare(args) => compare::run(args, context).await,
            Command::Explain(args) => explain::run(args, context).await,
            Command::Crawls(args) => crawls::run(args, context).await,
            Command::Digest(args) => digest::run(args, context).await,
            Command::Export(args) => export::run(args, context),
            Command::Serve => serve::run(context).await,
            Command::Mute(args) => mute::mute(args, context),
            Command::Unmute(args) => mute::unmute(args, context),
            Command::Links(args) => links::run(args, context).await,
            Command::Robots(args) => robots::run(args, context).await,
            Command::CheckConfig => check_config::run(context),
            Command::TestEmail => test_email::run(context).await,
            Command::TestGoogle => test_google::run(context).await,
            Command::Backup(args) => backup::run(args, context),
            Command::Completions(args) => completions::run(args),
            Command::Man => completions::man(),
        }
    });
    // A hung DNS lookup must not hold up the exit.
    runtime.shutdown_timeout(std::time::Duration::from_secs(2));
    outcome
}
