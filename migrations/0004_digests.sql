-- When digests were put in the outbox, in Unix seconds. The first row is when the schedule began
-- to be followed.
CREATE TABLE digests (
    at INTEGER PRIMARY KEY
);
