-- Letters that some destination has yet to take. A letter is deleted when none is left waiting.
CREATE TABLE letters (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    content BLOB NOT NULL
) STRICT;

-- Each destination's queue, in the order of `letter`. A webhook is known by a hash of its secret URL.
CREATE TABLE deliveries (
    letter INTEGER NOT NULL,
    destination TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'taken', 'skipped')),
    tries INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (letter, destination)
) STRICT, WITHOUT ROWID;

-- A destination's last error. `failures` in a row set its pause; it is 0 after a skipped letter.
CREATE TABLE delivery_troubles (
    destination TEXT PRIMARY KEY,
    at INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    error TEXT NOT NULL
) STRICT, WITHOUT ROWID;
