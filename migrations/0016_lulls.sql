-- When an unstable incident was over for a while, as a packed list. x'90' is the empty one.
ALTER TABLE incidents ADD COLUMN lulls BLOB NOT NULL DEFAULT x'90';
ALTER TABLE incidents DROP COLUMN longest_lull;
