//! The table of faults that the audit can find.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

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
    LoginWall "login-wall" Error,
    Disallowed "robots-disallow" Error,
    NoAnswer "http-error" Error,
    ErrorStatus "http-error" Error,
    WrongPage "http-error" Error,
    BlankPage "http-error" Error,
    NotHtml "http-error" Error,
    SamePage "http-error" Error,
    NoText "http-error" Error,
    Noindex "noindex" Error,
    ScriptNoindex "noindex" Error,
    Expired "noindex" Error,
    SharedCanonical "canonical-mismatch" Error,
    DeadCanonical "canonical-mismatch" Error,
    Nofollow "nofollow" Error,
    NoCrawlableLinks "uncrawlable-links" Error,
    NoLinks "no-article-links" Error,
    ListEmptied "no-article-links" Error,
    OldAddressDead "http-error" Error,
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

    Challenged "not-checked" Warning,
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
    CanonicalsDisagree "canonical-mismatch" Warning,
    CanonicalOutsideHead "canonical-mismatch" Warning,
    RelativeCanonical "canonical-mismatch" Warning,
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
    DeadSitemapInRobots "sitemap-not-in-robots" Warning,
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
    SyndicatedCopy "canonical-mismatch" Note,
    OnlyOnPhones "mobile-page" Note,
    BeyondNewsmon "not-checked" Note,
    LeavesSite "not-checked" Note,
    NoBrowser "not-checked" Note,
    NotRendered "not-checked" Note,
}

static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let name = |fault| serde_json::to_value(fault).ok()?.as_str().map(String::from);
    Fault::ALL.iter().map(|fault| name(fault).unwrap_or_default()).collect()
});

impl Fault {
    /// In kebab case, as in JSON.
    pub fn name(self) -> String {
        NAMES[self as usize].clone()
    }

    pub fn named(name: &str) -> Option<Self> {
        Some(Self::ALL[NAMES.iter().position(|known| known == name)?])
    }

    /// Whether this is its cause or its code.
    pub fn is_called(self, name: &str) -> bool {
        name == NAMES[self as usize] || name == self.code()
    }

    /// The fault concerns how a story is shown in News or Discover, not whether it is found.
    pub fn is_about_markup(self) -> bool {
        self.code().starts_with("article-")
    }

    /// Whether a story with this fault stays out of search at its own address, by mistake or by choice.
    pub fn keeps_out(self) -> bool {
        use Fault::*;
        self.severity() == Severity::Error
            || matches!(
                self,
                FewNoindex | SentHome | Diverted | LeavesSite | OtherHostCanonical | OtherCanonical | SyndicatedCopy
            )
    }
}
