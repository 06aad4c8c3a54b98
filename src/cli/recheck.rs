//! `newsmon recheck`

use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::explain::{self, ExplainArgs};
use super::{Context, output, staff};
use crate::alerts::evidence::Incident;
use crate::alerts::words::problems::{self, ProblemLimits, ProblemOptions};
use crate::config::{Config, Site};
use crate::core::Time;
use crate::document::diagnosis::describe;
use crate::document::words::t;
use crate::document::{Audience, Block, Tone};
use crate::monitor::Rechecker;
use crate::sources::state::PollState;
use crate::staff::subject::SiteOrSource;
use crate::staff::{Refusal, Staff};
use crate::store::Store;
use crate::web::Recheck;
use crate::{discovery, sources};

#[derive(clap::Args)]
pub struct RecheckArgs {
    /// An incident's number, a site's name, or the address of a source or a story
    #[arg(value_name = "URL-OR-ID")]
    what: String,
}

pub async fn run(args: RecheckArgs, context: &Context) -> Result<ExitCode> {
    let config = Arc::new(context.config()?);
    recheck(&args.what, &config, context).await.map_err(|error| staff::worded(error, &config))
}

async fn recheck(what: &str, config: &Arc<Config>, context: &Context) -> Result<ExitCode> {
    let rechecker = Rechecker::alone(config.clone(), context.clock.clone())?;
    let store = Store::open(&config.database)?;
    let sites = sources::with_found(&store, config)?.sites;
    let mut blocks = Vec::new();
    if let Ok(id) = staff::incident_id(what) {
        rechecker.incidents(&[id]).await?;
        let found = Staff { store: &store, config, now: context.clock.now() }.incident(id)?;
        blocks.extend(problem_blocks(&[found.incident], found.site, context.clock.now()));
    } else if let Ok(subjects) = SiteOrSource::find(&sites, what) {
        for subject in subjects {
            rechecker.sources(subject).await?;
            blocks.extend(after_poll(&store, subject, context.clock.now())?);
        }
    } else {
        let url = sites.iter().find_map(|site| what.starts_with('/').then(|| site.url.join(what).ok())?);
        let url = url.or_else(|| discovery::typed_url(what).ok()).ok_or(Refusal::NotWatched)?;
        ensure!(sites.iter().any(|site| site.may_visit(&url)), Refusal::NotWatched);
        rechecker.story(&url).await?;
        return explain::run(ExplainArgs { story: vec![url.to_string()], json: false }, context).await;
    }
    output::show(&blocks)?;
    Ok(ExitCode::SUCCESS)
}

fn after_poll(store: &Store, subject @ SiteOrSource { site, source }: SiteOrSource, now: Time) -> Result<Vec<Block>> {
    let (language, mut blocks) = (site.language, vec![Block::heading(subject.name().into())]);
    let Some(id) = store.site_id(&site.name)? else { return Ok(blocks) };
    let (mut open, mut failing): (Vec<Incident>, _) = (store.unresolved_incidents(id)?, 0);
    for polled in source.map_or(&site.sources[..], std::slice::from_ref) {
        let Some(polled) = store.source_id(id, polled.channel, polled.url.as_str())? else { continue };
        let state: PollState = store.source_state(polled)?;
        failing += usize::from(!state.is_answering());
        if source.is_some() {
            open.retain(|incident| incident.source_id() == Some(polled));
            blocks.extend(describe(state.answer(), language).into_iter().map(Block::line));
        }
    }
    if open.is_empty() {
        blocks.push(Block::note(Tone::Plain, t!(language, "staff-no-open-incident", failing = failing)));
    }
    blocks.extend(problem_blocks(&open, site, now));
    Ok(blocks)
}

fn problem_blocks(incidents: &[Incident], site: &Site, now: Time) -> Vec<Block> {
    let (audience, limits) = (Audience::of(site, now), ProblemLimits { sources: 5, stories: Some(5), proofs: 1 });
    let groups = problems::group(incidents, audience);
    groups.iter().map(|group| Block::Problem(Box::new(group.problem(ProblemOptions::new(limits), audience)))).collect()
}
