-- Each set of rules that a robots.txt has had. One that returns keeps its row.
CREATE TABLE robots_versions (
    site_id INTEGER NOT NULL REFERENCES sites,
    url TEXT NOT NULL,
    version INTEGER NOT NULL,
    first_seen INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    rules BLOB NOT NULL,
    PRIMARY KEY (site_id, url, version)
);

-- Successful fetches of what robots.txt forbade the crawler, by UTC day.
CREATE TABLE forbidden_visits (
    site_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    crawler TEXT NOT NULL,
    standing INTEGER NOT NULL,
    visits INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    path TEXT NOT NULL,                  -- one of them
    PRIMARY KEY (site_id, day, crawler, standing)
) WITHOUT ROWID;
CREATE INDEX waiting_forbidden_visits ON forbidden_visits (standing) WHERE standing > 0;
