//! What hinders crawlers, in words.

pub mod explain;
pub mod findings;
pub mod permission;

use url::Url;

use super::diagnosis::{Diagnosis, Mention, Setting, curl};
use super::words::{moment, t};
use crate::model::Language;
use crate::model::access::{Barrier, Blocked, Cause, Effect, Login, NeedsJavascript, RobotsChange};
use crate::model::robots::Outage;

pub fn diagnose_blocked(evidence: &Blocked, setting: Setting) -> Diagnosis {
    let Setting { language, zone, .. } = setting;
    let Some(first) = evidence.barriers.first() else { return Diagnosis::default() };
    let page = evidence.url.as_ref().or(evidence.articles.first().map(|article| &article.url));
    let page = page.map_or(setting.site_url, Url::as_str);

    let mut diagnosis = Diagnosis { summary: summary(evidence, first, language), ..Diagnosis::default() };
    let mut causes = Vec::new();
    for barrier in &evidence.barriers {
        let add = |lines: &mut Vec<String>, line: String| lines.extend((!lines.contains(&line)).then_some(line));
        facts(barrier, setting).into_iter().for_each(|fact| add(&mut diagnosis.evidence, fact));
        add(&mut causes, t!(language, &format!("access-cause-{}", topic(&barrier.cause))));
        add(&mut diagnosis.checks, check(&barrier.cause, page));
    }
    diagnosis.cause = causes.join(" ");
    if evidence.url.is_some() && evidence.count > 0 {
        diagnosis.evidence.push(t!(language, "access-articles-too", count = evidence.count));
    }
    diagnosis.articles.extend(evidence.articles.iter().map(|article| Mention {
        title: article.title.clone().unwrap_or_else(|| article.url.to_string()),
        url: article.url.to_string(),
        note: t!(language, "access-article-seen", time = moment(language, article.seen, zone)),
    }));
    diagnosis
}

/// The last part of the keys of a cause's messages.
fn topic(cause: &Cause) -> &'static str {
    match cause {
        Cause::Disallowed { line, .. } if line.text.ends_with(" /") || line.text.ends_with(":/") => "staging",
        Cause::Disallowed { .. } => "disallow",
        Cause::RobotsDown { .. } => "robots-down",
        Cause::Directive(directive) if directive.effect == Effect::Nofollow => "nofollow",
        Cause::Directive(directive) if directive.effect == Effect::Noindex => "noindex",
        Cause::Directive(_) => "expired",
        Cause::Login(_) => "login",
    }
}

fn summary(evidence: &Blocked, first: &Barrier, language: Language) -> String {
    let mut crawlers: Vec<&str> = Vec::new();
    let alike = evidence.barriers.iter().filter(|barrier| topic(&barrier.cause) == topic(&first.cause));
    for name in alike.flat_map(|barrier| &barrier.crawlers) {
        if !crawlers.contains(&name.as_str()) {
            crawlers.push(name);
        }
    }
    let what = match evidence.url {
        Some(_) => t!(language, "access-this-address"),
        None => t!(language, "access-new-articles", count = evidence.count),
    };
    t!(language, &format!("access-summary-{}", topic(&first.cause)), crawlers = crawlers.join(", "), what = what)
}

fn facts(barrier: &Barrier, setting: Setting) -> Vec<String> {
    let language = setting.language;
    let crawlers = barrier.crawlers.join(", ");
    match &barrier.cause {
        Cause::Disallowed { file, group, line, change } => {
            let rule = t!(language, "access-rule", number = line.number, rule = &line.text, group = group);
            let mut facts =
                vec![t!(language, "access-fact-rule", file = file.as_str(), rule = rule, crawlers = crawlers)];
            facts.extend(change.iter().flat_map(|change| changes(change, setting)));
            facts
        }
        Cause::RobotsDown { file, outage, reads } => {
            let answer = outage_words(outage, language);
            vec![t!(language, "access-fact-robots-down", file = file.as_str(), reads = reads, answer = answer)]
        }
        Cause::Directive(directive) => {
            let key = if directive.is_header() { "access-fact-header" } else { "access-fact-tag" };
            vec![t!(language, key, written = &directive.written)]
        }
        Cause::Login(login) => vec![login_words(login, language)],
    }
}

fn changes(change: &RobotsChange, Setting { language, zone, .. }: Setting) -> Vec<String> {
    let (after, by) = (moment(language, change.after, zone), moment(language, change.by, zone));
    let mut lines = vec![t!(language, "access-changed", after = after, by = by)];
    lines.extend(change.difference.added.iter().map(|line| t!(language, "access-added", line = line)));
    lines.extend(change.difference.removed.iter().map(|line| t!(language, "access-removed", line = line)));
    lines.extend((change.more > 0).then(|| t!(language, "access-more-changes", count = change.more)));
    lines
}

fn outage_words(outage: &Outage, language: Language) -> String {
    match outage {
        Outage::Status(status) => t!(language, "access-status", status = status),
        Outage::Network(error) => error.to_string(),
    }
}

fn login_words(login: &Login, language: Language) -> String {
    match login {
        Login::Demanded => t!(language, "access-login-demanded"),
        Login::Redirect(to) => t!(language, "access-login-redirect", url = to.as_str()),
        Login::Form => t!(language, "access-login-form"),
    }
}

fn check(cause: &Cause, page: &str) -> String {
    match cause {
        Cause::Disallowed { file, .. } | Cause::RobotsDown { file, .. } => curl(&["-siL", file.as_str()]),
        Cause::Directive(directive) => {
            format!(
                "{} | grep -aiE '{}'",
                curl(&["-siL", page]),
                match directive.is_header() {
                    true => "^x-robots-tag",
                    false => "<meta[^>]*(noindex|nofollow|none|unavailable_after)",
                }
            )
        }
        Cause::Login(_) => curl(&["-si", page]),
    }
}

pub fn diagnose_javascript(evidence: &NeedsJavascript, setting: Setting) -> Diagnosis {
    let language = setting.language;
    let page = evidence.url.as_ref().map_or(setting.site_url, Url::as_str);
    Diagnosis {
        summary: t!(language, "access-summary-javascript"),
        evidence: vec![t!(language, "access-fact-javascript"), t!(language, "access-fact-rendering")],
        articles: Vec::new(),
        cause: t!(language, "access-cause-javascript"),
        checks: vec![format!("{} | grep -aoi '<a [^>]*>'", curl(&["-sL", page]))],
    }
}

pub fn diagnose_broken(
    _: &crate::model::access::BrokenArticles,
    _: &crate::model::incident::Incident,
    _: Setting,
) -> Diagnosis {
    todo!()
}

pub fn diagnose_canonical(
    _: &crate::model::access::WrongCanonical,
    _: &crate::model::incident::Incident,
    _: Setting,
) -> Diagnosis {
    todo!()
}

pub fn diagnose_lost(
    _: &crate::model::access::LostArticles,
    _: &crate::model::incident::Incident,
    _: Setting,
) -> Diagnosis {
    todo!()
}

pub fn diagnose_findings(
    _: &crate::model::access::Findings,
    _: &crate::model::incident::Incident,
    _: Setting,
) -> Diagnosis {
    todo!()
}
