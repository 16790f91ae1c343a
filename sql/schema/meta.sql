-- The format version, and the token that ties the compiled index to the vocabulary tables.
CREATE TABLE IF NOT EXISTS main.medsum_meta (
  key TEXT NOT NULL PRIMARY KEY,
  value TEXT
) WITHOUT ROWID;
