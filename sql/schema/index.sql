-- The compiled vocabulary index, which medsum_compile() derives from the umls_* tables. Page 0 is
-- the manifest, with every other page's checksum. docs/index.md describes the layout.
CREATE TABLE IF NOT EXISTS main.medsum_index (
  page INTEGER PRIMARY KEY,
  data BLOB NOT NULL
);
