//! How a call to the hook proves that it is the CMS's.

use aws_lc_rs::hmac;
use subtle::ConstantTimeEq;

use crate::core::{Span, Time};

/// Clocks differ a little, and an overheard call must not be good for long.
pub const SIGNATURE_GOOD_FOR: Span = Span::minutes(5);

pub enum Credentials<'a> {
    Token(&'a [u8]),
    /// `X-Ghost-Signature: sha256=HEX, t=MILLISECONDS`, where HEX is the HMAC of the body followed by that time.
    Ghost {
        digest: &'a str,
        millis: &'a str,
    },
}

impl<'a> Credentials<'a> {
    pub fn of_ghost(header: &'a str) -> Option<Self> {
        let part = |name| header.split(',').find_map(|part| part.trim().strip_prefix(name));
        Some(Self::Ghost { digest: part("sha256=")?, millis: part("t=")? })
    }

    pub fn prove(&self, token: &str, body: &[u8]) -> bool {
        match self {
            Self::Token(offered) => offered.ct_eq(token.as_bytes()).into(),
            Self::Ghost { digest, millis } => {
                let mut signed = hmac::Context::with_key(&hmac::Key::new(hmac::HMAC_SHA256, token.as_bytes()));
                signed.update(body);
                signed.update(millis.as_bytes());
                let expected: String = signed.sign().as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
                expected.as_bytes().ct_eq(digest.to_ascii_lowercase().as_bytes()).into()
            }
        }
    }

    pub fn are_current(&self, now: Time) -> bool {
        let Self::Ghost { millis, .. } = self else { return true };
        let seconds = millis.parse::<i64>().map(|millis| millis / 1000);
        seconds.is_ok_and(|at| at.abs_diff(now.unix()) <= SIGNATURE_GOOD_FOR.as_seconds().unsigned_abs())
    }
}
