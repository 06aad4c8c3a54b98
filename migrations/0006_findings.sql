-- The last check of each story's own page.
CREATE TABLE page_checks (
    article_id INTEGER PRIMARY KEY,
    site_id INTEGER NOT NULL,
    url TEXT NOT NULL,                   -- the address under which it was listed; the article's may move
    checked INTEGER NOT NULL,
    sound_at INTEGER,                    -- the last check that found it sound
    fault TEXT,                          -- the worst cause that keeps it out of search; NULL if it is sound
    faulty_since INTEGER,
    findings BLOB,                       -- all such causes, with their proof
    advice TEXT NOT NULL,                -- its other findings' causes, with spaces between them
    wordpress INTEGER NOT NULL
);
CREATE INDEX page_checks_by_site ON page_checks (site_id, article_id);
CREATE INDEX faulty_pages ON page_checks (site_id, checked) WHERE fault IS NOT NULL;

-- What the daily audit has found, one row for each time that a cause came up.
CREATE TABLE findings (
    site_id INTEGER NOT NULL REFERENCES sites,
    cause TEXT NOT NULL,
    first_seen INTEGER NOT NULL,
    last_seen INTEGER NOT NULL,
    fixed INTEGER,                       -- the first audit that no longer found it
    cases BLOB NOT NULL,                 -- as they were last seen
    PRIMARY KEY (site_id, cause, first_seen)
) WITHOUT ROWID;
