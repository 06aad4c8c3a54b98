-- Sources that the config lacks. The site's `discover` setting decides whether they are polled or suggested.
CREATE TABLE found_sources (
    site_id INTEGER NOT NULL REFERENCES sites,
    url TEXT NOT NULL,
    channel TEXT NOT NULL,
    name TEXT,                           -- its text in the menu
    found INTEGER NOT NULL,
    offered INTEGER NOT NULL,            -- when the site was last seen to link to it
    standing TEXT NOT NULL,              -- offered, unlinked or retired
    PRIMARY KEY (site_id, url)
) WITHOUT ROWID;

-- What the site calls a page. Kept only for pages whose address does not say.
ALTER TABLE sources ADD COLUMN title TEXT;
ALTER TABLE sources ADD COLUMN menu_text TEXT;
