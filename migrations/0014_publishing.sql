-- When the CMS first told of the story.
ALTER TABLE articles ADD COLUMN announced INTEGER;

-- What the CMS has said, until a round takes it in. A scheduled story waits here for its time.
CREATE TABLE inbox (
    site_id INTEGER NOT NULL REFERENCES sites,
    key INTEGER NOT NULL,
    due INTEGER NOT NULL,
    announcement BLOB NOT NULL,
    PRIMARY KEY (site_id, key)
);
CREATE INDEX inbox_by_due ON inbox (site_id, due);

CREATE TABLE corrections (
    article_id INTEGER NOT NULL,
    site_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    former_title TEXT NOT NULL,
    sent INTEGER                         -- when IndexNow was told
);
CREATE INDEX corrections_by_article ON corrections (article_id);
CREATE INDEX unsent_corrections ON corrections (site_id, at) WHERE sent IS NULL;

-- By address, since a story may be followed before it is met.
CREATE TABLE follows (
    site_id INTEGER NOT NULL REFERENCES sites,
    key INTEGER NOT NULL,
    url TEXT NOT NULL,
    since INTEGER NOT NULL,
    until INTEGER NOT NULL,
    told_indexed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (site_id, key)
);

-- The latest fetch, which shows whether a crawler came back after a correction.
ALTER TABLE first_visits ADD COLUMN last INTEGER NOT NULL DEFAULT 0;

-- The source is a section whose stories name none, so only its rhythm would show a freeze.
ALTER TABLE sources ADD COLUMN lacks_labels INTEGER NOT NULL DEFAULT 0;
