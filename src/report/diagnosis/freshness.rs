//! Stale and late sources, and a quiet site, in words.

use super::{Diagnosis, Mention, Setting, curl_headers, describe, server};
use crate::model::incident::{Bypass, Incident, Stale, Staleness};
use crate::model::poll::Answer;
use crate::model::{Channel, Span};
use crate::report::words::{moment, span, t};

/// A cached copy this old is part of the story; a younger one is just a cache at work.
const OLD_COPY: Span = Span::minutes(10);

fn old_copy(answer: Option<&Answer>) -> Option<Span> {
    answer?.age().filter(|age| *age >= OLD_COPY)
}

pub fn stale(stale: &Stale, incident: &Incident, url: &str, Setting { language, zone, now, .. }: Setting) -> Diagnosis {
    let mut diagnosis = Diagnosis::default();
    let evidence = &mut diagnosis.evidence;
    diagnosis.summary = match &stale.reason {
        Staleness::Witnessed { missing, count } => {
            let until = incident.resolved.unwrap_or(now);
            diagnosis.articles.extend(missing.iter().map(|article| Mention {
                title: article.title.clone().unwrap_or_else(|| article.url.clone()),
                url: article.url.clone(),
                note: t!(language, "stale-waited", time = span(language, until - article.since)),
            }));
            evidence.push(t!(language, "stale-witnessed-count", count = count));
            t!(language, "stale-witnessed")
        }
        Staleness::Rhythm { expected, unclaimed } => {
            evidence.push(t!(language, "stale-expected", count = expected));
            evidence.extend((*unclaimed > 0).then(|| t!(language, "stale-unclaimed", count = unclaimed)));
            t!(language, "stale-rhythm")
        }
        Staleness::Limit { limit, configured } => {
            evidence.push(t!(language, if *configured { "stale-limit-configured" } else { "stale-limit-lenient" }));
            t!(language, "stale-limit", limit = span(language, *limit))
        }
    };
    evidence.push(match stale.last_fresh_link {
        Some(time) => t!(language, "stale-last-link", time = moment(language, time, zone)),
        None => t!(language, "stale-no-link-yet"),
    });
    evidence.extend(describe(stale.answer.as_ref(), language));
    let age = old_copy(stale.answer.as_ref());
    evidence.extend(age.map(|age| t!(language, "cache-age", age = span(language, age))));
    evidence.extend(stale.bypass.as_ref().map(|bypass| match bypass {
        Bypass::Newer(count) => t!(language, "bypass-newer", count = count),
        Bypass::Same => t!(language, "bypass-same"),
        Bypass::StillCached => t!(language, "bypass-cached"),
        Bypass::Failed(failure) => t!(language, "bypass-failed", failure = server::failure(failure, language)),
    }));

    let is_page = incident.source.as_ref().is_none_or(|source| source.channel == Channel::Category);
    let cause = match (&stale.bypass, &stale.reason) {
        (Some(Bypass::Newer(_)), _) => "stale-cause-cache",
        (Some(Bypass::Failed(_)), _) if age.is_some() => "stale-cause-origin-down",
        _ if age.is_some() => "stale-cause-stubborn-cache",
        (Some(Bypass::Same), Staleness::Witnessed { .. }) if is_page => "stale-cause-cms",
        (Some(Bypass::Same), Staleness::Witnessed { .. }) => "stale-cause-generator",
        (_, Staleness::Witnessed { .. }) => "stale-cause-unclear",
        _ => "stale-cause-unwitnessed",
    };
    diagnosis.cause = t!(language, cause);
    let past_cache = format!("{url}{}nocache={}", if url.contains('?') { '&' } else { '?' }, incident.opened.unix());
    diagnosis.checks = vec![curl_headers(&[], url), curl_headers(&["-H", "Cache-Control: no-cache"], &past_cache)];
    diagnosis
}

pub fn late(
    median: Span,
    limit: Span,
    answer: Option<&Answer>,
    url: &str,
    Setting { language, .. }: Setting,
) -> Diagnosis {
    Diagnosis {
        summary: t!(language, "late", limit = span(language, limit)),
        evidence: [vec![t!(language, "late-median", median = span(language, median))], describe(answer, language)]
            .concat(),
        articles: Vec::new(),
        cause: t!(language, if old_copy(answer).is_some() { "late-cause-cache" } else { "late-cause" }),
        checks: vec![curl_headers(&[], url)],
    }
}

pub fn quiet(
    expected: Option<u32>,
    answer: Option<&Answer>,
    url: &str,
    Setting { language, .. }: Setting,
) -> Diagnosis {
    let mut evidence = vec![match expected {
        Some(count) => t!(language, "quiet-expected", count = count),
        None => t!(language, "quiet-lenient"),
    }];
    evidence.extend(describe(answer, language));
    evidence.extend(old_copy(answer).map(|age| t!(language, "cache-age", age = span(language, age))));
    Diagnosis {
        summary: t!(language, "quiet"),
        evidence,
        articles: Vec::new(),
        cause: t!(language, if old_copy(answer).is_some() { "quiet-cause-cache" } else { "quiet-cause" }),
        checks: vec![curl_headers(&[], url)],
    }
}
