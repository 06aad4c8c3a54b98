-- Why the destination last turned this letter down for its content.
ALTER TABLE deliveries ADD COLUMN refusal TEXT;

-- The service asked to be left alone until then.
ALTER TABLE delivery_troubles ADD COLUMN not_before INTEGER;

-- Notices that no destination has taken, each under every letter that would tell of it: its own, or
-- the summary that replaced that. `notice` is the id that its own letter had.
CREATE TABLE untaken_notices (
    letter INTEGER NOT NULL,
    notice INTEGER NOT NULL,
    since INTEGER NOT NULL,
    PRIMARY KEY (letter, notice)
) STRICT, WITHOUT ROWID;

-- SQL cannot read a letter's date, so those that wait already count from the last failure.
INSERT INTO untaken_notices
SELECT id, id, coalesce((SELECT max(at) FROM delivery_troubles), unixepoch()) FROM letters
WHERE id NOT IN (SELECT letter FROM deliveries WHERE state = 'taken');
