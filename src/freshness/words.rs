//! Stale and late sources, and a quiet site, in words.

use super::evidence::{Blame, Bypass, Incomplete, Late, Missing, Stale, Staleness, Suspect};
use super::state::Guard;
use crate::core::{Answer, Channel, Incident, Kind, Language, Span, cache};
use crate::document::diagnosis::{curl, curl_headers, describe, shell_word};
use crate::document::phrases::distinct;
use crate::document::words::{moment, span, t};
use crate::document::{Audience, Diagnosis, Mention};
use crate::sources;
use crate::urls::{decoded, story_number};

/// A cached copy this old is worth mentioning; a younger one is just a cache at work.
const OLD_COPY: Span = Span::minutes(10);
/// A shorter one is found in any page by chance.
const LONG_NUMBER: usize = 5;

fn old_copy(answer: Option<&Answer>) -> Option<Span> {
    cache::age(&answer?.cache).filter(|age| *age >= OLD_COPY)
}

/// The last answer, and the age of its copy if that is old.
fn describe_with_age(answer: Option<&Answer>, language: Language) -> Vec<String> {
    let mut lines = describe(answer, language);
    lines.extend(old_copy(answer).map(|age| t!(language, "cache-age", age = span(language, age))));
    lines
}

/// The advice for sections whose stories carry no label.
pub fn rhythm_only(names: &str, language: Language) -> String {
    t!(language, "rhythm-only", names = names)
}

pub fn stale(stale: &Stale, incident: &Incident, url: &str, audience: Audience) -> Diagnosis {
    let Audience { language, now, .. } = audience;
    let (summary, mut evidence) = reason(stale, incident, audience);
    evidence.extend(describe_with_age(stale.answer.as_ref(), language));
    // A whole site's reason has already said what its requests past the cache showed.
    if !matches!(stale.reason, Staleness::Hidden { .. })
        && let Some(bypass) = &stale.bypass
    {
        evidence.push(match bypass {
            Bypass::Newer(count) => t!(language, "bypass-newer", count = count),
            Bypass::FromOrigin => t!(language, "bypass-origin"),
            Bypass::Same => t!(language, "bypass-same"),
            Bypass::StillCached => t!(language, "bypass-cached"),
            Bypass::Failed(failure) => {
                t!(language, "bypass-failed", failure = sources::words::failure(failure, language))
            }
        });
    }
    let until = incident.resolved.unwrap_or(now);
    let stories = stale.missing().iter().map(|story| Mention {
        title: story.title.clone().unwrap_or_else(|| story.url.clone()),
        url: story.url.clone(),
        note: t!(language, "stale-waited", time = span(language, until - story.since)),
    });

    let url = match &stale.reason {
        Staleness::Hidden { url, .. } | Staleness::Stopped { url, .. } => url,
        Staleness::Unclaimed { suspects, .. } => suspects.first().map_or(url, |suspect| &suspect.url),
        _ => url,
    };
    let url = stale.child.as_deref().unwrap_or(url);
    let past_cache = format!("{url}{}nocache={}", if url.contains('?') { '&' } else { '?' }, incident.opened.unix());
    let no_cache = ["-H", "Cache-Control: no-cache", "-H", "Pragma: no-cache"];
    let channel = incident.source.as_ref().map_or(Channel::Category, |source| source.channel);
    let may_be_meant =
        matches!(stale.reason, Staleness::Witnessed { by_hints: true, .. }) && stale.blame() != Blame::Cache;
    let sentences = [
        Some(cause(stale, channel)),
        stale.wordpress.then(|| wordpress_step(stale, channel)),
        may_be_meant.then_some("stale-cause-or-editor"),
    ];
    Diagnosis {
        summary,
        evidence,
        stories: stories.collect(),
        cause: sentences.iter().flatten().map(|key| t!(language, key)).collect::<Vec<_>>().join(" "),
        checks: match stale.missing().first() {
            Some(story) => vec![is_listed(&[], url, &story.url), is_listed(&no_cache, &past_cache, &story.url)],
            None => vec![curl_headers(&[], url), curl_headers(&no_cache, &past_cache)],
        },
    }
}

/// A line that shows the list's headers, and then says whether it has the story.
fn is_listed(options: &[&str], list: &str, story: &str) -> String {
    // A list may write the address in part, and with or without escapes.
    let number = story.parse().ok().and_then(|url| story_number(&url)).filter(|number| number.len() >= LONG_NUMBER);
    let end = story.trim_end_matches('/').rsplit(['/', '&']).next().unwrap_or(story);
    let parts = number.map_or_else(|| distinct([end.to_owned(), decoded(end).into()]), |number| vec![number]);
    let patterns: Vec<_> = parts.iter().map(|part| format!("-e {}", shell_word(part))).collect();
    let fetch = curl(&[&["-sSL", "--compressed", "-D", "/dev/stderr"], options, &[list]].concat());
    format!("{fetch} | gzip -cdf | grep -aiF {} >/dev/null && echo LISTED || echo MISSING", patterns.join(" "))
}

/// The summary, and the evidence that led to it.
fn reason(stale: &Stale, incident: &Incident, Audience { language, zone, .. }: Audience) -> (String, Vec<String>) {
    // The stored count has the stories of earlier spells too.
    let count = stale.affected(if incident.is_unstable() { 0 } else { incident.affected });
    let last_link = |time| match time {
        Some(time) => t!(language, "stale-last-link", time = moment(language, time, zone)),
        None => t!(language, "stale-no-link-yet"),
    };
    let (summary, mut evidence) = match &stale.reason {
        Staleness::Witnessed { .. } => {
            (t!(language, "stale-witnessed"), vec![t!(language, "stale-witnessed-count", count = count)])
        }
        Staleness::Rhythm { expected, unclaimed } => {
            let mut evidence = vec![t!(language, "stale-expected", count = expected)];
            if *unclaimed > 0 {
                evidence.push(t!(language, "stale-unclaimed-count", count = unclaimed));
            }
            (t!(language, "stale-rhythm"), evidence)
        }
        Staleness::Limit { limit, configured } => (
            t!(language, "stale-limit", limit = span(language, *limit)),
            vec![t!(language, if *configured { "stale-limit-configured" } else { "stale-limit-lenient" })],
        ),
        Staleness::Hidden { url, .. } => {
            (t!(language, "stale-hidden"), vec![t!(language, "stale-hidden-count", count = count, url = url)])
        }
        Staleness::Stopped { .. } => {
            (t!(language, "stale-stopped"), vec![t!(language, "stale-stopped-count", count = count)])
        }
        Staleness::Unclaimed { suspects, .. } => {
            let suspect = |Suspect { name, url, last_fresh_link }: &Suspect| {
                t!(language, "stale-suspect", name = name, url = url, link = last_link(*last_fresh_link))
            };
            let counted = t!(language, "stale-unclaimed-count", count = count);
            let evidence = std::iter::once(counted).chain(suspects.iter().map(suspect));
            return (t!(language, "stale-unclaimed"), evidence.collect());
        }
    };
    evidence.push(last_link(stale.last_fresh_link));
    (summary, evidence)
}

fn cause(stale: &Stale, channel: Channel) -> &'static str {
    let witnessed = matches!(stale.reason, Staleness::Witnessed { .. });
    match (stale.blame(), &stale.reason) {
        (_, Staleness::Hidden { .. }) | (Blame::Cache, Staleness::Stopped { .. }) => "stale-cause-site-cache",
        (Blame::Cms, Staleness::Stopped { .. }) => "stale-cause-stopped-cms",
        (Blame::Unclear, Staleness::Stopped { .. }) => "stale-cause-stopped",
        (_, Staleness::Unclaimed { .. }) => "stale-cause-unclaimed",
        (Blame::Cache, _) => match &stale.bypass {
            Some(Bypass::Newer(_)) => "stale-cause-cache",
            // A refusal may be meant for the unknown parameter alone.
            Some(Bypass::Failed(failure)) if matches!(failure.kind(), Kind::ServerError | Kind::Unreachable) => {
                "stale-cause-origin-down"
            }
            _ => "stale-cause-stubborn-cache",
        },
        (Blame::Cms, _) if !witnessed => "stale-cause-cms-or-desk",
        (Blame::Cms, _) if channel == Channel::Category => "stale-cause-cms",
        (Blame::Cms, _) => "stale-cause-generator",
        (Blame::Unclear, _) if witnessed => "stale-cause-unclear",
        (Blame::Unclear, _) => "stale-cause-unwitnessed",
    }
}

/// Where to look in WordPress.
fn wordpress_step(stale: &Stale, channel: Channel) -> &'static str {
    match (stale.blame(), channel) {
        (Blame::Cms, Channel::Category) => "stale-wordpress-category",
        (Blame::Cms, Channel::Feed) => "stale-wordpress-feed",
        (Blame::Cms, Channel::Sitemap) => "stale-wordpress-sitemap",
        _ if matches!(stale.reason, Staleness::Unclaimed { .. }) => "stale-wordpress-category",
        _ => "stale-wordpress-cache",
    }
}

pub fn incomplete(incomplete: &Incomplete, url: &str, Audience { language, zone, .. }: Audience) -> Diagnosis {
    match incomplete {
        Incomplete::Sections { names, missing, count } => {
            let mention = |story: &Missing| Mention {
                title: story.title.clone().unwrap_or_else(|| story.url.clone()),
                url: story.url.clone(),
                note: moment(language, story.since, zone),
            };
            Diagnosis {
                summary: t!(language, "incomplete-sections", names = names.join(", ")),
                evidence: vec![t!(language, "incomplete-sections-count", count = count)],
                stories: missing.iter().map(mention).collect(),
                cause: t!(language, "incomplete-sections-cause"),
                checks: vec![format!(
                    "{} | grep -aoE 'https?://[^<\"]+' | head -n 40",
                    curl(&["-sSL", "--compressed", url])
                )],
            }
        }
        Incomplete::OldCopies { old, answers } => Diagnosis {
            summary: t!(language, "incomplete-copies"),
            evidence: vec![t!(language, "incomplete-copies-count", old = old, answers = answers)],
            stories: Vec::new(),
            cause: t!(language, "incomplete-copies-cause"),
            checks: vec![format!("for i in 1 2 3 4 5 6; do {} | cksum; done", curl(&["-sSL", "--compressed", url]))],
        },
    }
}

pub fn late(late: &Late, url: &str, Audience { language, .. }: Audience) -> Diagnosis {
    let (limit, answer) = (late.limit, late.answer.as_ref());
    let mut evidence = vec![t!(language, "late-median", median = span(language, late.median))];
    evidence.extend(late.or_zone.map(|hours| t!(language, "late-or-zone", hours = span(language, hours))));
    evidence.extend(describe(answer, language));
    Diagnosis {
        summary: t!(language, "late", limit = span(language, limit)),
        evidence,
        stories: Vec::new(),
        cause: t!(language, if old_copy(answer).is_some() { "late-cause-cache" } else { "late-cause" }),
        checks: vec![curl_headers(&[], url)],
    }
}

pub fn quiet(
    expected: Option<u32>,
    answer: Option<&Answer>,
    url: &str,
    Audience { language, .. }: Audience,
) -> Diagnosis {
    let mut evidence = vec![match expected {
        Some(count) => t!(language, "quiet-expected", count = count),
        None => t!(language, "quiet-lenient"),
    }];
    evidence.extend(describe_with_age(answer, language));
    Diagnosis {
        summary: t!(language, "quiet"),
        evidence,
        stories: Vec::new(),
        cause: t!(language, if old_copy(answer).is_some() { "quiet-cause-cache" } else { "quiet-cause" }),
        checks: vec![curl_headers(&[], url)],
    }
}

pub fn guard_name(language: Language, guard: Guard) -> String {
    match guard {
        Guard::Learning => t!(language, "report-guard-learning"),
        Guard::Witnesses => t!(language, "report-guard-witnesses"),
        Guard::Rhythm => t!(language, "report-guard-rhythm"),
        Guard::Fixed => t!(language, "report-guard-fixed"),
        Guard::Site => t!(language, "report-guard-site"),
    }
}
