CREATE TABLE side_jobs (
    site_id INTEGER NOT NULL REFERENCES sites,
    job TEXT NOT NULL,
    state BLOB,                          -- what it remembers between turns
    failure TEXT,                        -- why its last turn failed
    failing_since INTEGER,
    PRIMARY KEY (site_id, job)
);

-- The stories that an incident has hit.
CREATE TABLE incident_stories (
    incident_id INTEGER NOT NULL,
    article_id INTEGER NOT NULL,
    PRIMARY KEY (incident_id, article_id)
) WITHOUT ROWID;
CREATE INDEX incidents_by_story ON incident_stories (article_id);

-- Incidents' ids are used again.
CREATE TRIGGER incident_pruned AFTER DELETE ON incidents BEGIN
    DELETE FROM incident_stories WHERE incident_id = old.id;
END;

-- A sample of the lines read from the access logs, by ten minutes.
CREATE TABLE log_sketches (
    site_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    sketch BLOB NOT NULL,
    PRIMARY KEY (site_id, at)
);
CREATE INDEX sketches_by_age ON log_sketches (site_id, touched);
