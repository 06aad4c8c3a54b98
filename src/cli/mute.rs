//! `newsmon mute`, `unmute` and `relearn`, which are about a site or a source.

use std::process::ExitCode;

use anyhow::{Result, ensure};

use super::{Context, staff};
use crate::alerts::rules::notices::Mute;
use crate::core::{SiteId, SourceId, Span};
use crate::document::words::{moment, t};
use crate::sources;
use crate::staff::subject::SiteOrSource;
use crate::staff::{Remark, Staff};

#[derive(clap::Args)]
pub struct MuteArgs {
    /// A site's name, or the URL of a site or of one source
    #[arg(value_name = "SITE-OR-URL")]
    what: String,
    /// How long, like 30m, 2h or 3d. What is still wrong then is announced
    #[arg(long = "for", value_name = "TIME")]
    length: Span,
    /// Shown in `status`, and with the incidents that it covers
    #[arg(long, value_name = "TEXT")]
    reason: Option<String>,
    /// Who you are
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
}

#[derive(clap::Args)]
pub struct SubjectArgs {
    /// A site's name, or the URL of a site or of one source
    #[arg(value_name = "SITE-OR-URL")]
    what: String,
}

pub fn mute(args: MuteArgs, context: &Context) -> Result<ExitCode> {
    ensure!(args.length >= Span::seconds(1), "--for must be at least 1s; `newsmon unmute` ends a mute");
    change(context, &args.what, |staff, Enrolled { subject, site_id, source_id }| {
        let Remark { by, text } = Remark::new(args.by.as_deref(), args.reason.as_deref())?;
        let (language, until) = (subject.site.language, staff.now + args.length);
        staff.store.mute(site_id, &Mute { source: source_id, until, reason: text, by, ..Mute::default() })?;
        staff.note_mutes(site_id)?;
        Ok(t!(
            language,
            "mute-done",
            what = subject.name(),
            until = moment(language, until, subject.site.zone(context.clock.now()))
        ))
    })
}

pub fn unmute(args: SubjectArgs, context: &Context) -> Result<ExitCode> {
    change(context, &args.what, |Staff { store, now, .. }, Enrolled { subject, site_id, source_id }| {
        let (language, what) = (subject.site.language, subject.name());
        let ended = store.unmute(site_id, source_id, now)?;
        Ok(match store.mutes(site_id, now)?.iter().any(|mute| mute.source.is_none() && mute.kind.is_none()) {
            true => t!(language, "unmute-site-still", what = what, site = subject.site.name.as_str()),
            false if ended => t!(language, "unmute-done", what = what),
            false => t!(language, "unmute-nothing", what = what),
        })
    })
}

pub fn relearn(args: SubjectArgs, context: &Context) -> Result<ExitCode> {
    change(context, &args.what, |staff, Enrolled { subject, site_id, source_id }| {
        let ended = staff.relearn(site_id, source_id, &Remark::default())?;
        Ok(t!(subject.site.language, "staff-relearned", what = subject.name(), count = ended.len()))
    })
}

struct Enrolled<'a> {
    subject: SiteOrSource<'a>,
    site_id: SiteId,
    source_id: Option<SourceId>,
}

/// Applies `act` to all that `what` names, in one transaction, and prints what it says.
fn change(context: &Context, what: &str, act: impl Fn(Staff, Enrolled) -> Result<String>) -> Result<ExitCode> {
    staff::act(context, |staff| {
        // Alerts are about found sources too.
        let (store, sites) = (staff.store, sources::with_found(staff.store, staff.config)?.sites);
        let apply = |subject @ SiteOrSource { site, source }| {
            let site_id = staff.enrol(site)?;
            let source_id = source.map(|it| store.enrol_source(site_id, it.channel, it.url.as_str(), &it.name));
            act(staff, Enrolled { subject, site_id, source_id: source_id.transpose()? })
        };
        let subjects = SiteOrSource::find(&sites, what)?;
        store.write(|| subjects.into_iter().map(apply).collect())
    })
}
