-- What each room and side job remembers, so that no two share a value. The steps in Rust fill these
-- from the summaries, and then drop those.
CREATE TABLE site_states (
    site_id INTEGER NOT NULL REFERENCES sites,
    name TEXT NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (site_id, name)
);

CREATE TABLE source_states (
    source_id INTEGER NOT NULL REFERENCES sources,
    name TEXT NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (source_id, name)
);

INSERT INTO site_states SELECT site_id, job, state FROM side_jobs WHERE state IS NOT NULL;
ALTER TABLE side_jobs DROP COLUMN state;
