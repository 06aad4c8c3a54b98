//! What an audit finds.

use serde::Serialize;

use super::Login;
use crate::model::Span;
use crate::model::robots::{Line, Outage};

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

macro_rules! faults {
    ($($fault:ident $code:literal $severity:ident,)*) => {
        /// One cause with one fix. Several may share a code. Within a severity, the gravest is first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(rename_all = "kebab-case")]
        pub enum Fault {
            $($fault,)*
        }

        impl Fault {
            pub const ALL: &[Self] = &[$(Self::$fault,)*];

            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$fault => $code,)*
                }
            }

            pub fn severity(self) -> Severity {
                match self {
                    $(Self::$fault => Severity::$severity,)*
                }
            }
        }
    };
}

faults! {
    RobotsDown "robots-unavailable" Error,
    Disallowed "robots-disallow" Error,
    LoginWall "login-wall" Error,
    NoAnswer "http-error" Error,
    ErrorStatus "http-error" Error,
    WrongPage "http-error" Error,
    Noindex "noindex" Error,
    ScriptNoindex "noindex" Error,
    Expired "noindex" Error,
    Nofollow "nofollow" Error,
    NoCrawlableLinks "uncrawlable-links" Error,
    NoLinks "no-article-links" Error,
    CutOff "page-too-large" Error,
    EndlessRedirects "redirect-chain" Error,
    SitemapBroken "sitemap-malformed" Error,
    SitemapNamespace "sitemap-malformed" Error,
    SitemapBadLocation "sitemap-malformed" Error,
    SitemapOverLimit "sitemap-too-large" Error,
    NewsOverLimit "sitemap-too-large" Error,
    NewsFieldMissing "sitemap-missing-news-field" Error,
    FeedBroken "feed-malformed" Error,

    RobotsDoubtful "robots-unavailable" Warning,
    MaybeDisallowed "robots-disallow" Warning,
    ScriptDisallowed "robots-disallow" Warning,
    FewNoindex "noindex" Warning,
    MaybeObeyedNoindex "noindex" Warning,
    MaybeObeyedNofollow "nofollow" Warning,
    NofollowLinks "nofollow" Warning,
    NofollowArticle "nofollow" Warning,
    LinksNeedScript "needs-javascript" Warning,
    TextNeedsScript "needs-javascript" Warning,
    UncrawlableLinks "uncrawlable-links" Warning,
    SentHome "redirect-chain" Warning,
    OtherCanonical "canonical-mismatch" Warning,
    LargePage "page-too-large" Warning,
    RedirectChain "redirect-chain" Warning,
    Slow "slow-response" Warning,
    RobotsTooLarge "robots-ignored" Warning,
    SitemapNotUtf8 "sitemap-malformed" Warning,
    SitemapUnencoded "sitemap-unencoded-url" Warning,
    SitemapBadDate "sitemap-bad-date" Warning,
    SitemapFutureDate "sitemap-bad-date" Warning,
    SitemapForeign "sitemap-foreign-url" Warning,
    SitemapOverNaverLimit "sitemap-too-large" Warning,
    OldNews "sitemap-old-news" Warning,
    NewsLanguage "sitemap-missing-news-field" Warning,
    SitemapPriority "sitemap-malformed" Warning,
    NoSitemapInRobots "sitemap-not-in-robots" Warning,
    FeedBadLink "feed-malformed" Warning,
    FeedBadDate "feed-bad-date" Warning,
    FeedNoDate "feed-bad-date" Warning,
    FeedFutureDate "feed-bad-date" Warning,
    FeedOverNaverLimit "feed-too-large" Warning,

    OtherSitemapInRobots "sitemap-not-in-robots" Note,
    SitemapLacksNews "sitemap-hand-kept" Note,
    SitemapStillDates "sitemap-hand-kept" Note,
    RobotsNotText "robots-ignored" Note,
    RobotsRefused "robots-ignored" Note,
    RobotsDeadLine "robots-ignored" Note,
    DeadTag "tag-ignored" Note,
    DisplayLimited "display-limited" Note,
    Paywall "paywall" Note,
    LeavesSite "not-checked" Note,
    NoBrowser "not-checked" Note,
    NotRendered "not-checked" Note,
}

/// What shows a fault.
#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    None,
    /// A tag, an address or a message, as it stands.
    Quote(String),
    /// How many entries or links have the fault, and the first of them.
    Several {
        count: usize,
        first: String,
    },
    /// As `Several`, with the line to write instead.
    Rewrite {
        count: usize,
        first: String,
        proper: String,
    },
    Rule {
        group: String,
        line: Line,
    },
    Line(Line),
    Login(Login),
    Outage(Outage),
    Status(u16),
    Size {
        bytes: usize,
        entries: Option<usize>,
    },
    Took(Span),
    /// Before and after rendering.
    Links {
        raw: usize,
        rendered: usize,
    },
    Characters {
        raw: usize,
        rendered: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub fault: Fault,
    /// The page that was asked for, or the file that has the fault.
    pub url: String,
    /// Absent when it concerns all crawlers.
    pub agent: Option<&'static str>,
    pub proof: Proof,
}

impl Fault {
    pub fn at(self, url: impl ToString, proof: Proof) -> Finding {
        Finding { fault: self, url: url.to_string(), agent: None, proof }
    }

    /// In kebab case, as in JSON.
    pub fn name(self) -> String {
        serde_json::to_value(self).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
    }
}

impl Proof {
    pub fn quote(text: impl ToString) -> Self {
        Self::Quote(text.to_string())
    }

    /// Absent when there are no examples.
    pub fn several(examples: impl IntoIterator<Item = impl ToString>) -> Option<Self> {
        let mut examples = examples.into_iter();
        let first = examples.next()?.to_string().chars().take(300).collect();
        Some(Self::Several { count: 1 + examples.count(), first })
    }
}

impl Finding {
    pub fn concerns(&self, crawler: &str) -> bool {
        self.agent.is_none_or(|agent| agent == crawler)
    }
}
