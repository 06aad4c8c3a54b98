//! The one place that asks what time it is.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};

use crate::core::{Span, Time};

#[derive(Clone, Debug)]
pub enum Clock {
    /// The system's clock, moved by an offset.
    Running(Span),
    /// Stands still until it is set: replays, the demo and tests.
    Held(Arc<AtomicI64>),
}

impl Clock {
    pub fn system() -> Self {
        Self::Running(Span::ZERO)
    }

    pub fn held(at: Time) -> Self {
        Self::Held(Arc::new(AtomicI64::new(at.unix())))
    }

    pub fn now(&self) -> Time {
        match self {
            Self::Running(offset) => Time::from(chrono::Utc::now()) + *offset,
            Self::Held(at) => Time::from_unix(at.load(Ordering::Relaxed)),
        }
    }

    /// Moves a held clock and all its clones. A running clock cannot be set.
    pub fn set(&self, to: Time) {
        if let Self::Held(at) = self {
            at.store(to.unix(), Ordering::Relaxed);
        }
    }

    /// A clock that goes on from this one's present, for commands that stay up.
    pub fn released(&self) -> Self {
        match self {
            Self::Running(_) => self.clone(),
            Self::Held(_) => Self::Running(self.now() - Self::system().now()),
        }
    }
}
