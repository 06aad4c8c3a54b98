//! `cannot-check`, in words that blame neither the site nor crawlers for what only newsmon has met.

use url::Position;

use super::evidence::{CannotCheck, Unseen, WhyUnseen};
use crate::cms;
use crate::core::{FetchError, JobFailure};
use crate::document::diagnosis::curl_headers;
use crate::document::phrases::{distinct, job_failure};
use crate::document::words::t;
use crate::document::{Audience, Diagnosis, readable_url};
use crate::engines::words::error_words;
use crate::logs::words::describe_trouble;
use crate::sources::failure::Failure;
use crate::sources::words::{challenge, challenge_and_advice, failure, firewall_advice};
use crate::stories::pages::NoResult;

pub fn diagnose(evidence: &CannotCheck, audience: Audience) -> Diagnosis {
    let each: Vec<_> = evidence.causes.iter().map(|cause| of_cause(cause, audience)).collect();
    Diagnosis {
        summary: distinct(each.iter().map(|it| it.summary.as_str())).join(" "),
        evidence: distinct(each.iter().flat_map(|it| it.evidence.clone())),
        stories: Vec::new(),
        cause: distinct(each.iter().map(|it| it.cause.as_str())).join(" "),
        checks: distinct(each.iter().flat_map(|it| it.checks.clone())),
    }
}

fn of_cause(Unseen { since, why }: &Unseen, Audience { language, zone, .. }: Audience) -> Diagnosis {
    let diagnosis = |summary, evidence, cause, url: Option<&str>| Diagnosis {
        summary,
        evidence,
        stories: Vec::new(),
        cause,
        checks: Vec::from_iter(url.map(|url| curl_headers(&[], url))),
    };
    let of_service =
        |key: &str, evidence| diagnosis(t!(language, key), evidence, t!(language, "unseen-service-cause"), None);
    match why {
        WhyUnseen::Pages { cause, stories, newest } => {
            let (fact, advice) = match *cause {
                NoResult::Firewall(firewall) => (challenge(firewall, language), firewall_advice(firewall, language)),
                NoResult::Throttled => (t!(language, "unseen-throttled"), t!(language, "unseen-throttled-cause")),
                NoResult::OwnLimit(step) => (
                    failure(&Failure::Fetch(FetchError::new(step, "")), language),
                    t!(language, "unseen-own-limit-cause"),
                ),
            };
            let evidence =
                vec![t!(language, "unseen-example", url = readable_url(newest)), t!(language, "unseen-only-newsmon")];
            diagnosis(t!(language, "unseen-pages", count = stories), evidence, format!("{fact} {advice}"), Some(newest))
        }
        WhyUnseen::OtherHost { stories, newest, has_moved } => {
            let (host, origin) =
                (&newest[Position::BeforeHost..Position::AfterPort], newest.origin().ascii_serialization());
            let advice =
                t!(language, if *has_moved { "unseen-moved-cause" } else { "unseen-host-cause" }, url = origin);
            let evidence = vec![t!(language, "unseen-example", url = readable_url(newest.as_str()))];
            diagnosis(t!(language, "unseen-host", count = stories, host = host), evidence, advice, None)
        }
        WhyUnseen::Robots { file, firewall } => {
            let evidence = vec![t!(language, "unseen-only-newsmon")];
            let summary = t!(language, "unseen-robots", file = file.as_str());
            diagnosis(summary, evidence, challenge_and_advice(*firewall, language), Some(file.as_str()))
        }
        WhyUnseen::Logs { paths, troubles } => {
            let troubles = troubles.iter().map(|trouble| describe_trouble(trouble, language, zone));
            of_service(
                "unseen-logs",
                [t!(language, "unseen-log-paths", paths = paths.join(", "))].into_iter().chain(troubles).collect(),
            )
        }
        WhyUnseen::SearchConsole(error) => of_service("unseen-console", vec![error_words(error, language)]),
        WhyUnseen::Cms(fault) => of_service("unseen-cms", vec![cms::words::fault(fault, language)]),
        WhyUnseen::Job { job, detail } => {
            let failure = JobFailure { job: *job, since: *since, detail: detail.clone() };
            of_service("unseen-job", vec![job_failure(language, &failure, zone)])
        }
    }
}
