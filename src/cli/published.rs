//! `newsmon published`

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context as _, Result, bail, ensure};

use super::{Context, follow, staff};
use crate::cms::inbox::MOST_WAITING;
use crate::cms::message::Message;
use crate::cms::words::bad_message;
use crate::core::plain::clean;
use crate::document::words::t;
use crate::staff::Refusal;
use crate::stories::announcement::CmsSection;
use crate::text;

/// Room for a full inbox.
const LARGEST_FILE: u64 = 64 << 20;
/// A file in the wrong format would otherwise fill the screen.
const MISTAKES_SHOWN: usize = 10;

#[derive(clap::Args)]
pub struct PublishedArgs {
    /// The story's public address
    #[arg(required_unless_present = "file")]
    url: Option<String>,
    /// Its headline. A new one for a known story is a correction
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Its section, as the CMS names it. Repeat it for several, the main one first
    #[arg(long, value_name = "NAME")]
    section: Vec<String>,
    /// When it was or will be published, like 2026-03-03T09:30:00+09:00. Without a zone, in the site's
    #[arg(long, value_name = "TIME")]
    at: Option<String>,
    /// Also follow it for a day
    #[arg(long)]
    follow: bool,
    /// Many stories, each a line like {"url": "…", "title": "…", "section": "…", "published": "…"}; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["url", "title", "section", "at", "follow"])]
    file: Option<PathBuf>,
}

/// A file's good lines are taken, whatever is wrong with the others.
pub fn run(args: PublishedArgs, context: &Context) -> Result<ExitCode> {
    let PublishedArgs { url, title, section, at, follow, file } = args;
    let messages = match &file {
        Some(file) => Message::of_file(&read(file)?),
        None => {
            let sections = section.into_iter().map(|name| CmsSection { name, url: None }).collect();
            let (url, published) = (url.unwrap_or_default().trim().into(), at.filter(|at| !at.trim().is_empty()));
            vec![(1, Ok(Some(Message { url, title, sections, published, updated: None, follow })))]
        }
    };
    staff::act(context, |staff| {
        ensure!(messages.len() <= MOST_WAITING, Refusal::InboxFull);
        let (sites, language) = (staff.config.sites_named(None)?, staff.config.language_of(&staff.config.sites));
        ensure!(!messages.is_empty(), t!(language, "cms-empty"));
        let (mut told, mut to_follow, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
        for (line, message) in messages {
            let Some(message) = message.transpose() else { continue };
            match message.and_then(|message| Ok((message.announcement(&sites, staff.now)?, message.follow))) {
                Ok((announcement, follow)) => {
                    to_follow.extend(follow.then(|| announcement.clone()));
                    told.push(announcement);
                }
                Err(bad) if file.is_none() => return Err(bad.into()),
                Err(bad) => mistakes.push(t!(
                    language,
                    "cms-line",
                    line = line.to_string(),
                    cause = bad_message(&bad, language)
                )),
            }
        }
        staff.announce(&told)?;
        let mut said = vec![t!(language, "cms-taken", count = told.len())];
        for (site, announcement) in &to_follow {
            let followed =
                staff.follow_announced(site, announcement).map_err(|error| staff::worded(error, staff.config));
            said.push(follow::following(
                &followed.with_context(|| said[0].trim_end_matches('.').to_owned())?,
                staff.now,
            ));
        }
        for mistake in mistakes.iter().take(MISTAKES_SHOWN) {
            eprintln!("{}", clean(mistake));
        }
        if !mistakes.is_empty() {
            bail!("{} {}", said[0], t!(language, "cms-refused", count = mistakes.len()));
        }
        Ok(said)
    })
}

fn read(file: &Path) -> Result<String> {
    let failed = || format!("cannot read {}", file.display());
    let source: Box<dyn Read> = match file == Path::new("-") {
        true => Box::new(std::io::stdin()),
        false => Box::new(std::fs::File::open(file).with_context(failed)?),
    };
    let mut bytes = Vec::new();
    source.take(LARGEST_FILE + 1).read_to_end(&mut bytes).with_context(failed)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "{} is over {} MiB; split it", file.display(), LARGEST_FILE >> 20);
    Ok(text::decode(&bytes, [], Some("kr")).text.into_owned())
}
