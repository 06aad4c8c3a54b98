-- Times are Unix seconds. Summaries and evidence are MessagePack maps with named fields.

CREATE TABLE sites (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    url TEXT NOT NULL,
    first_round INTEGER,
    last_round INTEGER,
    dark INTEGER NOT NULL DEFAULT 0,     -- every source was unreachable at its last poll
    summary BLOB
);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    site_id INTEGER NOT NULL REFERENCES sites,
    channel TEXT NOT NULL,               -- category, feed or sitemap
    url TEXT NOT NULL,
    name TEXT NOT NULL,
    active INTEGER NOT NULL DEFAULT 1,   -- 0 once it is taken out of the config
    first_poll INTEGER,
    last_poll INTEGER,
    last_good INTEGER,                   -- equals last_poll unless that poll failed
    last_status INTEGER,                 -- NULL when no answer came
    last_fresh_link INTEGER,
    guard TEXT NOT NULL DEFAULT 'learning',
    UNIQUE (site_id, channel, url)
);

-- Apart from `sources`, so that reports do not page through them.
CREATE TABLE source_summaries (
    source_id INTEGER PRIMARY KEY REFERENCES sources,
    summary BLOB NOT NULL
);

-- What each document listed when it was last read. A sitemap index has one row per child.
CREATE TABLE current_links (
    source_id INTEGER NOT NULL REFERENCES sources,
    part INTEGER NOT NULL,               -- 0, or the key of the child's URL
    links BLOB NOT NULL,
    PRIMARY KEY (source_id, part)
);

CREATE TABLE articles (
    id INTEGER PRIMARY KEY AUTOINCREMENT, -- summaries hold ids, so none may be used twice
    site_id INTEGER NOT NULL REFERENCES sites,
    url TEXT NOT NULL,
    title TEXT,
    published INTEGER,
    first_seen INTEGER NOT NULL,
    arrival INTEGER NOT NULL             -- 0 new, 1 met in a baseline, 2 old
);
CREATE INDEX articles_by_time ON articles (site_id, first_seen);

-- Every spelling and guid of an article. A key outlives its pruned article, which therefore
-- never returns as new.
CREATE TABLE article_keys (
    site_id INTEGER NOT NULL,
    key INTEGER NOT NULL,
    article_id INTEGER,                  -- NULL once pruned
    PRIMARY KEY (site_id, key)
) WITHOUT ROWID;
CREATE INDEX keys_by_article ON article_keys (article_id) WHERE article_id IS NOT NULL;

CREATE TABLE sightings (
    article_id INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    after INTEGER,                       -- the previous good poll; NULL in a baseline
    gap INTEGER NOT NULL,                -- follows a gap in polling: left out of statistics
    own INTEGER NOT NULL,                -- has stood in the own list, not only in a side box
    PRIMARY KEY (article_id, source_id)
) WITHOUT ROWID;

-- Articles that witnesses expected on a source and that it has passed over. A later sighting
-- in the source's own list overrides the row.
CREATE TABLE misses (
    article_id INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    PRIMARY KEY (article_id, source_id)
) WITHOUT ROWID;

-- Single polls, kept for a few days. Keys start with the site so that a round writes one page.
CREATE TABLE polls (
    site_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    status INTEGER,
    millis INTEGER,
    failure TEXT,                        -- the kind of incident it would open; NULL if good
    redirects TEXT,                      -- "301 https://…", one hop a line
    cache TEXT,                          -- "Age: 30", one header a line
    PRIMARY KEY (site_id, at, source_id)
) WITHOUT ROWID;

-- Every poll, rolled up as it is stored.
CREATE TABLE poll_hours (
    site_id INTEGER NOT NULL,
    hour INTEGER NOT NULL,
    source_id INTEGER NOT NULL,
    polls INTEGER NOT NULL,
    failed INTEGER NOT NULL,
    answered INTEGER NOT NULL,
    millis INTEGER NOT NULL,             -- summed over the answered polls
    fresh_links INTEGER NOT NULL,
    watched INTEGER NOT NULL,            -- seconds since the previous poll, summed; gaps left out
    PRIMARY KEY (site_id, hour, source_id)
) WITHOUT ROWID;

CREATE TABLE incidents (
    id INTEGER PRIMARY KEY,
    site_id INTEGER NOT NULL REFERENCES sites,
    source_id INTEGER REFERENCES sources, -- NULL for the whole site
    kind TEXT NOT NULL,
    since INTEGER NOT NULL,
    opened INTEGER NOT NULL,
    resolved INTEGER,
    retired INTEGER NOT NULL DEFAULT 0,
    evidence BLOB NOT NULL,
    thread TEXT,                         -- Message-ID of the opening mail
    last_notice INTEGER,
    finished INTEGER NOT NULL DEFAULT 0  -- resolved, and nothing is left to tell
);
CREATE INDEX unfinished_incidents ON incidents (site_id) WHERE NOT finished;
CREATE INDEX incidents_by_time ON incidents (site_id, resolved);

CREATE TABLE mutes (
    site_id INTEGER NOT NULL REFERENCES sites,
    source_id INTEGER REFERENCES sources, -- NULL for the whole site
    until INTEGER NOT NULL,
    reason TEXT
);
