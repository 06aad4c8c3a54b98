//! What is wrong with a CMS or with what it sent, in words.

use super::message::BadMessage;
use super::state::{CmsFault, CmsTrouble};
use crate::config::Config;
use crate::core::Language;
use crate::core::Zone;
use crate::document::readable_url;
use crate::document::words::{moment, t};
use crate::sources::failure::Failure;
use crate::sources::words::{challenge_and_advice, failure};

/// The cause, and the next step.
pub fn fault(fault: &CmsFault, language: Language) -> String {
    match fault {
        CmsFault::NoAnswer(error) => {
            t!(language, "cms-no-answer", failure = failure(&Failure::Fetch(error.clone()), language))
        }
        CmsFault::Firewall(firewall) => challenge_and_advice(*firewall, language),
        CmsFault::Status(status @ (401 | 403)) => t!(language, "cms-closed", status = status),
        CmsFault::Status(status) => t!(language, "cms-status", status = status),
        CmsFault::NotTheApi => t!(language, "cms-not-the-api"),
        CmsFault::OtherHost(host) => t!(language, "cms-other-host", host = host),
        CmsFault::Silent(count) => t!(language, "cms-silent", count = count),
    }
}

pub fn trouble(CmsTrouble { since, cause }: &CmsTrouble, language: Language, zone: Zone) -> String {
    t!(language, "cms-trouble", since = moment(language, *since, zone), cause = fault(cause, language))
}

pub fn bad_message(bad: &BadMessage, language: Language) -> String {
    match bad {
        BadMessage::NotJson(detail) => t!(language, "cms-not-json", detail = detail),
        BadMessage::NoUrl => t!(language, "cms-no-url"),
        BadMessage::Url(detail) => t!(language, "cms-bad-url", detail = detail),
        BadMessage::OtherSite(url) => t!(language, "cms-other-site", url = readable_url(url.as_str())),
        BadMessage::NotAStory(url) => t!(language, "cms-not-a-story", url = readable_url(url.as_str())),
        BadMessage::Time(text) => t!(language, "cms-bad-time", text = text),
        BadMessage::Field(name) => t!(language, "cms-bad-field", name = *name),
    }
}

/// Why a CMS that is set up to call the hook cannot.
pub fn hook_warnings(config: &Config, language: Language) -> impl Iterator<Item = String> {
    config.sites.iter().filter(|site| site.cms.token_env.is_some()).filter_map(move |site| {
        match (site.cms.token(), &config.web) {
            (None, _) => Some(t!(language, "check-hook-token", site = &site.name)),
            (_, None) => Some(t!(language, "check-hook-listen", site = &site.name)),
            _ => None,
        }
    })
}
