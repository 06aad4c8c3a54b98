//! The steps from each schema to the next. Only they know what earlier releases stored.

mod v12;

use anyhow::Result;

use super::Store;

pub struct Migration {
    pub sql: &'static str,
    /// Rewrites packed values. It uses none of the product's types, which may change after it is released.
    pub then: Option<fn(&Store) -> Result<()>>,
}

impl Migration {
    const fn sql(sql: &'static str) -> Self {
        Self { sql, then: None }
    }
}

/// Append only: a released migration is never edited.
pub const MIGRATIONS: [Migration; 16] = [
    Migration::sql(include_str!("../../migrations/0001_history.sql")),
    Migration::sql(include_str!("../../migrations/0002_outbox.sql")),
    Migration::sql(include_str!("../../migrations/0003_crawls.sql")),
    Migration::sql(include_str!("../../migrations/0004_digests.sql")),
    Migration::sql(include_str!("../../migrations/0005_stories.sql")),
    Migration::sql(include_str!("../../migrations/0006_findings.sql")),
    Migration::sql(include_str!("../../migrations/0007_engines.sql")),
    Migration::sql(include_str!("../../migrations/0008_found_sources.sql")),
    Migration::sql(include_str!("../../migrations/0009_reports.sql")),
    Migration::sql(include_str!("../../migrations/0010_delivery.sql")),
    Migration::sql(include_str!("../../migrations/0011_side_jobs.sql")),
    Migration { sql: include_str!("../../migrations/0012_states.sql"), then: Some(v12::rewrite) },
    Migration::sql(include_str!("../../migrations/0013_staff.sql")),
    Migration::sql(include_str!("../../migrations/0014_publishing.sql")),
    Migration::sql(include_str!("../../migrations/0015_robots.sql")),
    Migration::sql(include_str!("../../migrations/0016_lulls.sql")),
];
