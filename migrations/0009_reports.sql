-- A copy of each finished hour of the last two weeks, so that a report reads one row where it would
-- read thousands. It holds facts and no sums, so it suits any config. A missing hour is read from the
-- tables, and packed again later.
CREATE TABLE packed_hours (
    site_id INTEGER NOT NULL,
    hour INTEGER NOT NULL,
    polls BLOB NOT NULL,                 -- the hour's rows of `poll_hours`
    stories BLOB NOT NULL,               -- the new stories first seen in it, with sightings, misses and page checks
    PRIMARY KEY (site_id, hour)
) WITHOUT ROWID;

-- A correction drops the copy. Inserts into `articles` and `sightings` have no trigger, which every row
-- of a large baseline would pay for: a new story comes with a poll, and the store sees to a late sighting.
CREATE TRIGGER unpack_corrected_article AFTER UPDATE ON articles WHEN 0 IN (old.arrival, new.arrival) BEGIN
    DELETE FROM packed_hours WHERE site_id = old.site_id
        AND hour IN (old.first_seen / 3600 * 3600, new.first_seen / 3600 * 3600);
END;
CREATE TRIGGER unpack_deleted_article AFTER DELETE ON articles WHEN old.arrival = 0 BEGIN
    DELETE FROM packed_hours WHERE site_id = old.site_id AND hour = old.first_seen / 3600 * 3600;
END;
CREATE TRIGGER unpack_corrected_sighting AFTER UPDATE ON sightings BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) =
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = new.article_id);
END;
CREATE TRIGGER unpack_deleted_sighting AFTER DELETE ON sightings BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) =
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = old.article_id);
END;
CREATE TRIGGER unpack_added_miss AFTER INSERT ON misses BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) =
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = new.article_id);
END;
CREATE TRIGGER unpack_moved_miss AFTER UPDATE ON misses BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) IN
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id IN (old.article_id, new.article_id));
END;
CREATE TRIGGER unpack_deleted_miss AFTER DELETE ON misses BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) =
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = old.article_id);
END;
CREATE TRIGGER unpack_first_poll AFTER INSERT ON poll_hours BEGIN
    DELETE FROM packed_hours WHERE site_id = new.site_id AND hour = new.hour;
END;
CREATE TRIGGER unpack_further_poll AFTER UPDATE ON poll_hours BEGIN
    DELETE FROM packed_hours WHERE site_id = new.site_id AND hour = new.hour;
END;
CREATE TRIGGER unpack_deleted_polls AFTER DELETE ON poll_hours BEGIN
    DELETE FROM packed_hours WHERE site_id = old.site_id AND hour = old.hour;
END;
CREATE TRIGGER unpack_first_check AFTER INSERT ON page_checks BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) =
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = new.article_id);
END;
CREATE TRIGGER unpack_deleted_check AFTER DELETE ON page_checks BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) =
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id = old.article_id);
END;
CREATE TRIGGER unpack_further_check AFTER UPDATE ON page_checks
WHEN (old.article_id, old.fault, old.advice) IS NOT (new.article_id, new.fault, new.advice) BEGIN
    DELETE FROM packed_hours WHERE (site_id, hour) IN
        (SELECT site_id, first_seen / 3600 * 3600 FROM articles WHERE id IN (old.article_id, new.article_id));
END;
