-- `arrival` gains values for rows that are kept, but are no story of their own: 3 not a story,
-- 4 in doubt, 5 a twin whose keys and sightings have gone to another article.
ALTER TABLE articles ADD COLUMN section TEXT;
ALTER TABLE articles ADD COLUMN author TEXT;
-- What each channel said of it, so that it can be decided again. NULL where the row says it all.
ALTER TABLE articles ADD COLUMN claims BLOB;

-- Hashes of an article's story numbers, slugs and headlines, by which it is found at a new address.
-- Unlike a key, one may stand for several articles.
CREATE TABLE article_traits (
    site_id INTEGER NOT NULL,
    trait INTEGER NOT NULL,
    article_id INTEGER NOT NULL,
    PRIMARY KEY (site_id, trait, article_id)
) WITHOUT ROWID;
CREATE INDEX traits_by_article ON article_traits (article_id);
