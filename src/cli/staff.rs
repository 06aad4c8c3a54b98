//! `newsmon ack`, `note`, `accept` and `unaccept`, which answer an incident.

use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow};

use super::{Context, output};
use crate::alerts::words::staff;
use crate::audit::acceptance::Breadth;
use crate::config::Config;
use crate::core::plain::clean;
use crate::core::{AcceptanceId, IncidentId};
use crate::document::words::t;
use crate::staff::{Refusal, Remark, SiteAcceptance, Staff};
use crate::store::{self, Store};

#[derive(clap::Args)]
pub struct RemarkArgs {
    /// Who you are
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Shown with the incident, in its resolution and in the digest
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
}

#[derive(clap::Args)]
pub struct AckArgs {
    /// The incident's number, as in the mail and in `status`
    #[arg(value_name = "ID", required = true, value_delimiter = ',', value_parser = incident_id)]
    ids: Vec<IncidentId>,
    #[command(flatten)]
    remark: RemarkArgs,
}

#[derive(clap::Args)]
pub struct NoteArgs {
    /// The incident's number, as in the mail and in `status`
    #[arg(value_parser = incident_id)]
    id: IncidentId,
    #[arg(required = true)]
    text: Vec<String>,
    /// Who you are
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
}

#[derive(clap::Args)]
pub struct AcceptArgs {
    /// The incident's number, as in the mail and in `status`
    #[arg(value_parser = incident_id)]
    id: IncidentId,
    /// Cover only the stories that it has hit, and not the folder or section that they share
    #[arg(long)]
    only_these: bool,
    /// Say what it would cover, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Do not ask first. Only a terminal is asked
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    remark: RemarkArgs,
}

#[derive(clap::Args)]
pub struct UnacceptArgs {
    /// The acceptance's number, as in `status`
    #[arg(value_parser = |text: &str| number(text).map(AcceptanceId))]
    id: AcceptanceId,
    #[command(flatten)]
    remark: RemarkArgs,
}

impl RemarkArgs {
    fn read(&self) -> Result<Remark, Refusal> {
        Remark::new(self.by.as_deref(), self.note.as_deref())
    }
}

fn number(text: &str) -> Result<i64, String> {
    text.trim().trim_start_matches('#').parse().map_err(|_| "write its number, as `newsmon status` shows it".into())
}

pub fn incident_id(text: &str) -> Result<IncidentId, String> {
    number(text).map(IncidentId)
}

pub fn ack(args: AckArgs, context: &Context) -> Result<ExitCode> {
    act(context, |staff| {
        staff.acknowledge(&args.ids, &args.remark.read()?)?;
        Ok(vec![t!(staff.incident(args.ids[0])?.site.language, "staff-done-ack")])
    })
}

pub fn note(args: NoteArgs, context: &Context) -> Result<ExitCode> {
    act(context, |staff| {
        staff.note(args.id, &Remark::new(args.by.as_deref(), Some(&args.text.join(" ")))?)?;
        Ok(vec![t!(staff.incident(args.id)?.site.language, "staff-done-note")])
    })
}

pub fn accept(args: AcceptArgs, context: &Context) -> Result<ExitCode> {
    act(context, |staff| {
        let (remark, site) = (args.remark.read()?, staff.incident(args.id)?.site);
        let offer = staff.offer(args.id, if args.only_these { Breadth::OnlyThese } else { Breadth::Shared })?;
        let (language, zone) = (site.language, site.zone(staff.now));
        let before = t!(language, "staff-would-cover", covers = staff::covers(&offer.covers, language, zone));
        if args.dry_run {
            return Ok(vec![before]);
        } else if !args.yes
            && std::io::stdin().is_terminal()
            && !is_agreed(&format!("{before} {}", t!(language, "staff-ask")))?
        {
            return Ok(vec![t!(language, "staff-not-accepted")]);
        }
        let said = |SiteAcceptance { accepted, .. }| {
            let next = t!(language, "staff-accepted-next", id = accepted.id.0.to_string());
            [staff::accepted(&accepted, language, zone), next]
        };
        Ok(staff.accept(&[offer], &remark)?.into_iter().flat_map(said).collect())
    })
}

pub fn unaccept(args: UnacceptArgs, context: &Context) -> Result<ExitCode> {
    act(context, |staff| {
        let SiteAcceptance { site, accepted } = staff.unaccept(args.id, &args.remark.read()?)?;
        let covers = staff::covers(&accepted.covers, site.language, site.zone(staff.now));
        Ok(vec![t!(site.language, "staff-unaccepted", covers = covers)])
    })
}

fn is_agreed(question: &str) -> Result<bool> {
    write!(std::io::stderr(), "{} ", clean(question))?;
    let mut answer = String::new();
    std::io::stdin().read_line(&mut answer)?;
    // The last is what the y key types on a Korean layout.
    Ok(["y", "yes", "예", "네", "ㅛ"].contains(&answer.trim().to_lowercase().as_str()))
}

/// Prints the lines that `action` returns. This works beside the daemon.
pub fn act(context: &Context, action: impl FnOnce(Staff) -> Result<Vec<String>>) -> Result<ExitCode> {
    let config = context.config()?;
    let store = Store::open(&config.database)?;
    let said =
        action(Staff { store: &store, config: &config, now: context.clock.now() }).map_err(|it| worded(it, &config))?;
    output::print(&said.iter().map(|line| clean(line)).collect::<Vec<_>>().join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

pub fn worded(error: anyhow::Error, config: &Config) -> anyhow::Error {
    match Refusal::words_of(&error, config.language_of(&config.sites)) {
        Some(words) => anyhow!(words),
        None if error.is::<rusqlite::Error>() => store::explain(error, &config.database),
        None => error,
    }
}
