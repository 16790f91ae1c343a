-- One row for each loaded vocabulary. An import replaces the one that has the same name.
CREATE TABLE IF NOT EXISTS main.medsum_vocabulary (
  import_id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,  -- 'UMLS', 'MedGen', 'MeSH descriptors', an ontology's own name...
  format TEXT NOT NULL,       -- 'rrf', 'medgen', 'mesh' or 'obo'
  version TEXT,               -- The release, where the files or their names state it.
  sources TEXT,               -- The options that filtered it, as JSON arrays.
  languages TEXT
);
