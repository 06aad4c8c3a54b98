//! `newsmon follow` and `unfollow`

use std::process::ExitCode;

use anyhow::Result;

use super::{Context, staff};
use crate::core::{Span, Time};
use crate::document::readable_url;
use crate::document::words::{moment, t};
use crate::follows::USUAL_LENGTH;
use crate::staff::SiteFollow;

#[derive(clap::Args)]
pub struct FollowArgs {
    /// The story's address
    url: String,
    /// How long, like 2h or 3d
    #[arg(long = "for", value_name = "TIME", default_value_t = USUAL_LENGTH)]
    length: Span,
}

#[derive(clap::Args)]
pub struct UnfollowArgs {
    /// The story's address
    url: String,
}

pub fn follow(args: FollowArgs, context: &Context) -> Result<ExitCode> {
    staff::act(context, |staff| Ok(vec![following(&staff.follow(args.url.trim(), args.length)?, staff.now)]))
}

pub fn unfollow(args: UnfollowArgs, context: &Context) -> Result<ExitCode> {
    staff::act(context, |staff| {
        let SiteFollow { site, follow } = staff.unfollow(args.url.trim())?;
        Ok(vec![t!(site.language, "follow-undone", url = readable_url(follow.url.as_str()))])
    })
}

pub fn following(SiteFollow { site, follow }: &SiteFollow, now: Time) -> String {
    let until = moment(site.language, follow.until, site.zone(now));
    t!(site.language, "follow-done", url = readable_url(follow.url.as_str()), until = until)
}
