-- Positions are in characters, from 1, in coalesce(body, abstract).

CREATE TABLE IF NOT EXISTS main.medsum_article (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL UNIQUE,
  pmcid TEXT,
  pmid TEXT,
  doi TEXT COLLATE NOCASE,
  title TEXT,
  journal TEXT,
  year INTEGER,
  article_type TEXT,
  keywords TEXT,    -- The authors', as a JSON array.
  text_digest TEXT, -- Of the text that the sentence rows were cut from.
  abstract TEXT,
  body TEXT
);
CREATE INDEX IF NOT EXISTS main.medsum_article_pmcid ON medsum_article (pmcid);
CREATE INDEX IF NOT EXISTS main.medsum_article_pmid ON medsum_article (pmid);
CREATE INDEX IF NOT EXISTS main.medsum_article_doi ON medsum_article (doi);

CREATE TABLE IF NOT EXISTS main.medsum_sentence (
  article_id INTEGER NOT NULL REFERENCES medsum_article ON DELETE CASCADE,
  sentence_no INTEGER NOT NULL,
  section TEXT,
  text TEXT NOT NULL,
  start INTEGER,
  length INTEGER,
  paragraph_no INTEGER,
  PRIMARY KEY (article_id, sentence_no)
);

CREATE TABLE IF NOT EXISTS main.medsum_abbreviation (
  article_id INTEGER NOT NULL REFERENCES medsum_article ON DELETE CASCADE,
  short TEXT NOT NULL,
  long TEXT NOT NULL,
  start INTEGER -- NULL if only the article's list defines it.
);
CREATE INDEX IF NOT EXISTS main.medsum_abbreviation_article ON medsum_abbreviation (article_id);

-- One row per candidate sense. Rows that share a start are rivals, in the order of their ids.
CREATE TABLE IF NOT EXISTS main.medsum_mapping (
  article_id INTEGER NOT NULL REFERENCES medsum_article ON DELETE CASCADE,
  sentence_no INTEGER,
  start INTEGER NOT NULL,
  length INTEGER NOT NULL,
  term TEXT,
  cui TEXT NOT NULL,
  name TEXT,
  score REAL,
  semantic_types TEXT,
  negated INTEGER NOT NULL DEFAULT 0,
  chosen INTEGER NOT NULL DEFAULT 1,
  source TEXT,
  id INTEGER PRIMARY KEY
);
CREATE INDEX IF NOT EXISTS main.medsum_mapping_article ON medsum_mapping (article_id, start);
CREATE INDEX IF NOT EXISTS main.medsum_mapping_cui ON medsum_mapping (cui);

-- What imports of collections could not read. A file's rows go when it is read again.
CREATE TABLE IF NOT EXISTS main.medsum_skipped (
  path TEXT NOT NULL,
  cause TEXT NOT NULL,
  PRIMARY KEY (path, cause)
) WITHOUT ROWID;

-- Foreign keys are off by default.
CREATE TRIGGER IF NOT EXISTS main.medsum_article_deleted AFTER DELETE ON medsum_article BEGIN
  DELETE FROM medsum_sentence WHERE article_id = old.id;
  DELETE FROM medsum_abbreviation WHERE article_id = old.id;
  DELETE FROM medsum_mapping WHERE article_id = old.id;
END;
