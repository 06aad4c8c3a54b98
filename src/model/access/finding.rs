//! What an audit finds.

use std::sync::LazyLock;

use serde::{Deserialize, Deserializer, Serialize};

use super::page::Login;
use crate::model::crawler::Crawler;
use crate::model::listing::Unreadable;
use crate::model::robots::{Line, Outage};
use crate::model::time::Span;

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
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    BlankPage "http-error" Error,
    Noindex "noindex" Error,
    ScriptNoindex "noindex" Error,
    Expired "noindex" Error,
    SharedCanonical "canonical-mismatch" Error,
    Nofollow "nofollow" Error,
    NoCrawlableLinks "uncrawlable-links" Error,
    NoLinks "no-article-links" Error,
    CutOff "page-too-large" Error,
    EndlessRedirects "redirect-chain" Error,
    SectionRedirected "redirect-chain" Error,
    BackendLinks "sitemap-foreign-url" Error,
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
    Diverted "redirect-chain" Warning,
    OtherHostCanonical "canonical-mismatch" Warning,
    OtherCanonical "canonical-mismatch" Warning,
    ClockOffset "clock-offset" Warning,
    LargePage "page-too-large" Warning,
    RedirectChain "redirect-chain" Warning,
    Slow "slow-response" Warning,
    RobotsTooLarge "robots-ignored" Warning,
    ChildSitemapFails "http-error" Warning,
    SitemapSeveralLocations "sitemap-malformed" Warning,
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
    MarkupBroken "article-markup" Warning,
    ArticleDateUnreadable "article-date" Warning,
    ArticleDateNoZone "article-date" Warning,
    ArticleDateFuture "article-date" Warning,
    ArticleDateAtOdds "article-date" Warning,
    ImageFails "article-image" Warning,
    ImageDisallowed "article-image" Warning,

    OtherSitemapInRobots "sitemap-not-in-robots" Note,
    SitemapLacksNews "sitemap-hand-kept" Note,
    SitemapStillDates "sitemap-hand-kept" Note,
    RobotsNotText "robots-ignored" Note,
    RobotsRefused "robots-ignored" Note,
    RobotsDeadLine "robots-ignored" Note,
    DeadTag "tag-ignored" Note,
    DisplayLimited "display-limited" Note,
    NoMarkup "article-markup" Note,
    MarkupNoHeadline "article-markup" Note,
    MarkupNoAuthor "article-markup" Note,
    MarkupAuthorTitle "article-markup" Note,
    NoOpenGraph "article-markup" Note,
    ArticleNoDate "article-date" Note,
    NoImage "article-image" Note,
    ImageSmall "article-image" Note,
    ImageUnfitForNaver "article-image" Note,
    ImageShared "article-image" Note,
    SmallPreview "article-preview" Note,
    Paywall "paywall" Note,
    BeyondNewsmon "not-checked" Note,
    LeavesSite "not-checked" Note,
    NoBrowser "not-checked" Note,
    NotRendered "not-checked" Note,
}

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let name = |fault| serde_json::to_value(fault).ok()?.as_str().map(String::from);
    Fault::ALL.iter().map(|fault| name(fault).unwrap_or_default()).collect()
});

/// What shows a fault.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// What came in place of the page.
    Instead(Unreadable),
    /// The tag or header of a robots rule, on a page that says that it is WordPress's.
    WordPressRule(String),
    /// How far the stated times are from the true ones, going by how many stories.
    Offset {
        by: Span,
        stories: u32,
    },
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub fault: Fault,
    /// The page that was asked for, or the file that has the fault.
    pub url: String,
    /// Absent when it concerns all crawlers.
    #[serde(deserialize_with = "crawler_name")]
    pub agent: Option<CrawlerName>,
    pub proof: Proof,
}

/// A name in the table of crawlers.
pub type CrawlerName = &'static str;

fn crawler_name<'de, D: Deserializer<'de>>(stored: D) -> Result<Option<CrawlerName>, D::Error> {
    Ok(Option::<String>::deserialize(stored)?.and_then(|name| Crawler::named(&name)).map(|crawler| crawler.name))
}

impl Fault {
    pub fn at(self, url: impl ToString, proof: Proof) -> Finding {
        Finding { fault: self, url: url.to_string(), agent: None, proof }
    }

    /// In kebab case, as in JSON.
    pub fn name(self) -> String {
        NAMES[self as usize].clone()
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(Self::ALL[NAMES.iter().position(|known| known == name)?])
    }

    /// Whether `alerts.accept` names it, by its cause or its code.
    pub fn is_among(self, accepted: &[String]) -> bool {
        accepted.iter().any(|name| *name == NAMES[self as usize] || name == self.code())
    }

    /// It concerns how a story is shown in News or Discover, not whether it is found.
    pub fn is_about_markup(self) -> bool {
        self.code().starts_with("article-")
    }

    /// Whether a story with this fault stays out of search at its own address, by mistake or by choice.
    pub fn keeps_out(self) -> bool {
        use Fault::*;
        self.severity() == Severity::Error
            || matches!(self, FewNoindex | SentHome | Diverted | LeavesSite | OtherHostCanonical | OtherCanonical)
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

    /// The address that it quotes, as of a redirect or a canonical link.
    pub fn target(&self) -> Option<url::Url> {
        let Proof::Quote(text) = &self.proof else { return None };
        text.parse().ok()
    }
}
