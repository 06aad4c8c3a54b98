-- What the access logs show, rolled up. No reader's address, User-Agent or search words are here.
--
-- `standing` is -1 verified, 0 unverified, -2 impostor, or the id of a claim that DNS has yet to
-- settle. Such rows count as unverified, and are moved when the answer comes.

-- How far each log has been read. A log is known by its lines, whatever its file is called.
CREATE TABLE log_trails (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    site_id INTEGER NOT NULL REFERENCES sites,
    head INTEGER NOT NULL,               -- hash of the first line
    lines INTEGER NOT NULL,
    touched INTEGER NOT NULL,
    place BLOB NOT NULL
);
CREATE INDEX trails_by_head ON log_trails (site_id, head);

-- The followed files as they were last seen.
CREATE TABLE log_files (
    site_id INTEGER NOT NULL REFERENCES sites,
    path TEXT NOT NULL,
    state BLOB NOT NULL,
    PRIMARY KEY (site_id, path)
) WITHOUT ROWID;

-- One row for each entry of `access_logs`.
CREATE TABLE log_patterns (
    site_id INTEGER NOT NULL REFERENCES sites,
    pattern TEXT NOT NULL,
    began INTEGER NOT NULL,
    grew INTEGER NOT NULL,
    troubles BLOB NOT NULL,
    PRIMARY KEY (site_id, pattern)
) WITHOUT ROWID;

-- All of a site's requests, by ten minutes.
CREATE TABLE log_slots (
    site_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    requests INTEGER NOT NULL,
    masked INTEGER NOT NULL,             -- seemingly from a proxy's address
    server_errors INTEGER NOT NULL,
    readers INTEGER NOT NULL,            -- requests by no crawler
    reader_errors INTEGER NOT NULL,
    PRIMARY KEY (site_id, at)
) WITHOUT ROWID;

CREATE TABLE unreadable_lines (
    site_id INTEGER NOT NULL,
    hour INTEGER NOT NULL,               -- when they were met
    lines INTEGER NOT NULL,
    sample BLOB NOT NULL,
    PRIMARY KEY (site_id, hour)
) WITHOUT ROWID;

-- That an address is a crawler's: waiting for DNS, or its cached answer.
CREATE TABLE claims (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    crawler TEXT NOT NULL,
    address TEXT NOT NULL,
    standing INTEGER,                    -- NULL while waiting
    failures INTEGER NOT NULL DEFAULT 0,
    due INTEGER NOT NULL,                -- the next lookup, or the end of the answer's life
    UNIQUE (crawler, address)
);
CREATE INDEX waiting_claims ON claims (failures, due) WHERE standing IS NULL;

CREATE TABLE address_lists (
    url INTEGER PRIMARY KEY,             -- a hash, since a URL may hold a secret
    list BLOB NOT NULL
);

-- By ten minutes for watched crawlers, and by the hour for the rest.
CREATE TABLE crawl_slots (
    site_id INTEGER NOT NULL,
    crawler TEXT NOT NULL,
    at INTEGER NOT NULL,
    standing INTEGER NOT NULL,
    visits INTEGER NOT NULL,
    server_errors INTEGER NOT NULL,      -- 5xx
    throttled INTEGER NOT NULL,          -- 429
    refused INTEGER NOT NULL,            -- 403
    timed INTEGER NOT NULL,
    millis INTEGER NOT NULL,             -- summed over the timed visits
    PRIMARY KEY (site_id, crawler, at, standing)
) WITHOUT ROWID;
CREATE INDEX waiting_slots ON crawl_slots (standing) WHERE standing > 0;

-- Every crawler that has rows in `crawl_slots`.
CREATE TABLE site_crawlers (
    site_id INTEGER NOT NULL,
    crawler TEXT NOT NULL,
    PRIMARY KEY (site_id, crawler)
) WITHOUT ROWID;

-- Here and below, an impostor has no row, and a settled `standing` is 0.
CREATE TABLE last_visits (
    site_id INTEGER NOT NULL,
    crawler TEXT NOT NULL,
    standing INTEGER NOT NULL,
    at INTEGER NOT NULL,
    address TEXT,
    agent TEXT NOT NULL,
    PRIMARY KEY (site_id, crawler, standing)
) WITHOUT ROWID;
CREATE INDEX waiting_last_visits ON last_visits (standing) WHERE standing > 0;

-- By the key of the URL, so a fetch counts even if the article is met later, or merged.
CREATE TABLE first_visits (
    site_id INTEGER NOT NULL,
    key INTEGER NOT NULL,
    crawler TEXT NOT NULL,               -- empty for a reader sent by a search engine
    standing INTEGER NOT NULL,
    at INTEGER NOT NULL,
    review INTEGER NOT NULL,             -- when it is dropped, unless the key is then an article's
    PRIMARY KEY (site_id, key, crawler, standing)
) WITHOUT ROWID;
CREATE INDEX waiting_first_visits ON first_visits (standing) WHERE standing > 0;
CREATE INDEX first_visits_by_review ON first_visits (site_id, review);

-- Successful fetches of the configured sources, by UTC day.
CREATE TABLE source_visits (
    site_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    key INTEGER NOT NULL,
    crawler TEXT NOT NULL,
    standing INTEGER NOT NULL,
    visits INTEGER NOT NULL,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (site_id, day, key, crawler, standing)
) WITHOUT ROWID;
CREATE INDEX waiting_source_visits ON source_visits (standing) WHERE standing > 0;

CREATE TABLE trap_visits (
    site_id INTEGER NOT NULL,
    address TEXT NOT NULL,
    agent TEXT NOT NULL,
    visits INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (site_id, address, agent)
) WITHOUT ROWID;

CREATE TABLE site_referrals (
    site_id INTEGER NOT NULL,
    day INTEGER NOT NULL,                -- UTC
    host TEXT NOT NULL,
    visits INTEGER NOT NULL,
    last INTEGER NOT NULL,
    PRIMARY KEY (site_id, day, host)
) WITHOUT ROWID;

CREATE TABLE page_referrals (
    site_id INTEGER NOT NULL,
    key INTEGER NOT NULL,
    host TEXT NOT NULL,
    visits INTEGER NOT NULL,
    review INTEGER NOT NULL,
    PRIMARY KEY (site_id, key, host)
) WITHOUT ROWID;
CREATE INDEX page_referrals_by_review ON page_referrals (site_id, review);
