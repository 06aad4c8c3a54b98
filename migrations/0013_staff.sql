-- How an incident ended: 'recovered', 'accepted' or 'removed'.
ALTER TABLE incidents ADD COLUMN ending TEXT;
UPDATE incidents SET ending = iif(retired, 'removed', 'recovered') WHERE resolved IS NOT NULL;
ALTER TABLE incidents DROP COLUMN retired;

-- Its course: verdicts in a row that found it better, since when it must hold, and its relapses.
ALTER TABLE incidents ADD COLUMN good INTEGER NOT NULL DEFAULT 0;
ALTER TABLE incidents ADD COLUMN recovered INTEGER;
ALTER TABLE incidents ADD COLUMN relapsed INTEGER;
ALTER TABLE incidents ADD COLUMN reopened INTEGER;
ALTER TABLE incidents ADD COLUMN relapses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE incidents ADD COLUMN longest_lull INTEGER NOT NULL DEFAULT 0; -- seconds
ALTER TABLE incidents ADD COLUMN told_open INTEGER NOT NULL DEFAULT 0;
UPDATE incidents SET told_open = thread IS NOT NULL AND NOT finished;

CREATE TABLE incident_notes (
    incident_id INTEGER NOT NULL,
    at INTEGER NOT NULL,
    action TEXT NOT NULL,
    author TEXT,
    text TEXT,
    until INTEGER -- the end of a mute or a maintenance window
);
CREATE INDEX notes_by_incident ON incident_notes (incident_id);

-- Ids are never used again, since `unaccept` names one.
CREATE TABLE acceptances (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    site_id INTEGER NOT NULL REFERENCES sites,
    incident_id INTEGER, -- NULL once the incident is pruned
    at INTEGER NOT NULL,
    author TEXT,
    note TEXT,
    covers BLOB NOT NULL
);
CREATE INDEX acceptances_by_site ON acceptances (site_id);

-- Incidents' ids are used again.
CREATE TRIGGER noted_incident_pruned AFTER DELETE ON incidents BEGIN
    DELETE FROM incident_notes WHERE incident_id = old.id;
    UPDATE acceptances SET incident_id = NULL WHERE incident_id = old.id;
END;

-- A mute may be for one kind of incident.
ALTER TABLE mutes ADD COLUMN kind TEXT;
ALTER TABLE mutes ADD COLUMN author TEXT;
