-- Google's last answer about a story, and what earlier answers showed.
CREATE TABLE index_states (
    article_id INTEGER PRIMARY KEY,
    status BLOB NOT NULL
);

-- The new stories that came up for inspection. Only the chosen ones are asked about and counted.
CREATE TABLE index_sample (
    article_id INTEGER PRIMARY KEY,
    site_id INTEGER NOT NULL,
    seen INTEGER NOT NULL,               -- the article's first_seen
    property TEXT NOT NULL,              -- sites that share one share its budget
    chosen INTEGER NOT NULL,
    inspections INTEGER NOT NULL DEFAULT 0,
    due INTEGER                          -- NULL when nothing more will be asked
);
CREATE INDEX sample_by_time ON index_sample (site_id, seen);
CREATE INDEX sample_by_property ON index_sample (property, seen);
CREATE INDEX sample_by_due ON index_sample (site_id, due) WHERE due IS NOT NULL;

-- The last day's requests, which count against a property's quota whatever came of them.
CREATE TABLE inspections (
    property TEXT NOT NULL,
    at INTEGER NOT NULL
);
CREATE INDEX inspections_by_time ON inspections (property, at);

-- A new story with a sound page and no row here is waiting to be sent.
CREATE TABLE indexnow_submissions (
    article_id INTEGER PRIMARY KEY,
    site_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    status INTEGER NOT NULL
);
CREATE INDEX submissions_by_time ON indexnow_submissions (site_id, at);
