//! Why Search Console or IndexNow cannot be used.

use serde::{Deserialize, Serialize};

use crate::core::{Span, Time};

/// Each is mended in another way. None holds a key or a token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum EngineError {
    KeyFile {
        path: String,
        problem: KeyProblem,
    },
    /// How far this machine's clock is ahead of Google's.
    Clock {
        ahead: Span,
    },
    SignIn {
        account: String,
        message: String,
    },
    ApiOff {
        project: Option<String>,
    },
    /// `wanted` is the configured property, or else the site's address.
    NoProperty {
        account: String,
        wanted: String,
        others: Vec<String>,
    },
    /// The property does not cover this address.
    OtherProperty {
        property: String,
        site: String,
    },
    Denied {
        account: String,
        property: String,
    },
    Quota,
    /// newsmon's own `inspections_per_day` is used up.
    BudgetSpent,
    NoAnswer {
        host: String,
        detail: String,
    },
    Status {
        status: u16,
        message: String,
    },
    /// A success that is not the API's, as from a proxy's own page, or that holds no verdict.
    Unreadable,
    /// The site's IndexNow key file. No status means no answer, and a success other contents.
    KeyNotServed {
        host: String,
        status: Option<u16>,
    },
    KeyRejected {
        host: String,
    },
    UrlsRejected {
        host: String,
        status: u16,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum KeyProblem {
    /// With the system's reason.
    Unreadable(String),
    NotJson,
    /// An OAuth client's file, or a person's credentials.
    OtherKind,
    Lacks(String),
    DamagedKey,
    /// The key file's `token_uri` is no https address.
    TokenAddress,
}

/// An error that lasts, and the pause that it has earned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EngineTrouble {
    pub error: EngineError,
    pub since: Time,
    pub failures: u32,
    pub retry: Time,
}

const FIRST_PAUSE: Span = Span::minutes(5);
/// So that a mended key or a new day's quota is noticed within the hour.
const LONGEST_PAUSE: Span = Span::hours(1);
/// A server's own wish is followed this far.
const LONGEST_WISH: Span = Span::days(1);

impl EngineTrouble {
    /// One more failure. The pause doubles each time, and is at least what the server `asked` for.
    pub fn after(earlier: Option<&Self>, error: EngineError, asked: Option<Span>, now: Time) -> Self {
        let (since, failures) = earlier.map_or((now, 0), |earlier| (earlier.since.min(now), earlier.failures));
        let pause = (FIRST_PAUSE * (1 << failures.min(10))).min(LONGEST_PAUSE);
        let pause = pause.max(asked.unwrap_or_default().min(LONGEST_WISH));
        Self { error, since, failures: failures.saturating_add(1), retry: now + pause }
    }

    /// A retry that is too far off shows a clock that was set back.
    pub fn is_pausing(&self, now: Time) -> bool {
        now < self.retry && self.retry - now <= LONGEST_WISH
    }
}
