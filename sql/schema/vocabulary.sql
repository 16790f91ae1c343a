-- The vocabulary, in the layout of the UMLS Metathesaurus and under NLM's column names. MeSH XML,
-- MedGen and OBO load into the same tables. An empty field is NULL. import_id names a row of
-- medsum_vocabulary; it is NULL in rows added by hand, which no import removes.

-- Names. Each row is an atom: one string, from one source (SAB), for one concept (CUI).
CREATE TABLE IF NOT EXISTS main.umls_mrconso (
  CUI TEXT, LAT TEXT, TS TEXT, LUI TEXT, STT TEXT, SUI TEXT, ISPREF TEXT, AUI TEXT, SAUI TEXT,
  SCUI TEXT, SDUI TEXT, SAB TEXT, TTY TEXT, CODE TEXT, STR TEXT, SRL INTEGER, SUPPRESS TEXT,
  CVF INTEGER, import_id INTEGER
);

-- Relations, in both directions. REL says what CUI2 is to CUI1: PAR makes it the parent.
CREATE TABLE IF NOT EXISTS main.umls_mrrel (
  CUI1 TEXT, AUI1 TEXT, STYPE1 TEXT, REL TEXT, CUI2 TEXT, AUI2 TEXT, STYPE2 TEXT, RELA TEXT,
  RUI TEXT, SRUI TEXT, SAB TEXT, SL TEXT, RG TEXT, DIR TEXT, SUPPRESS TEXT, CVF INTEGER,
  import_id INTEGER
);

-- Paths. PTR lists the AUIs from the root to the parent, joined by full stops.
CREATE TABLE IF NOT EXISTS main.umls_mrhier (
  CUI TEXT, AUI TEXT, CXN INTEGER, PAUI TEXT, SAB TEXT, RELA TEXT, PTR TEXT, HCD TEXT, CVF INTEGER,
  import_id INTEGER
);

-- Semantic types.
CREATE TABLE IF NOT EXISTS main.umls_mrsty (
  CUI TEXT, TUI TEXT, STN TEXT, STY TEXT, ATUI TEXT, CVF INTEGER, import_id INTEGER
);

-- Definitions.
CREATE TABLE IF NOT EXISTS main.umls_mrdef (
  CUI TEXT, AUI TEXT, ATUI TEXT, SATUI TEXT, SAB TEXT, DEF TEXT, SUPPRESS TEXT, CVF INTEGER,
  import_id INTEGER
);

-- The precedence of sources and term types: the highest RANK comes first.
CREATE TABLE IF NOT EXISTS main.umls_mrrank (
  RANK INTEGER, SAB TEXT, TTY TEXT, SUPPRESS TEXT, import_id INTEGER
);

-- Retired concepts. REL is SY where CUI1 was merged into CUI2.
CREATE TABLE IF NOT EXISTS main.umls_mrcui (
  CUI1 TEXT, VER TEXT, REL TEXT, RELA TEXT, MAPREASON TEXT, CUI2 TEXT, MAPIN TEXT,
  import_id INTEGER
);

-- What MeSH and OBO concepts say that they are the same as, such as 'MSH:D003920'.
CREATE TABLE IF NOT EXISTS main.medsum_xref (code TEXT, xref TEXT, import_id INTEGER);

-- The MeSH and OBO concepts that go by another vocabulary's identifier, because of those.
CREATE TABLE IF NOT EXISTS main.medsum_merged (
  code TEXT PRIMARY KEY,
  cui TEXT NOT NULL
) WITHOUT ROWID;

-- For users' look-ups by concept. NLM sorts each file by these columns, which makes them cheap.
CREATE INDEX IF NOT EXISTS main.umls_mrconso_cui ON umls_mrconso (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrrel_cui1 ON umls_mrrel (CUI1);
CREATE INDEX IF NOT EXISTS main.umls_mrhier_cui ON umls_mrhier (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrsty_cui ON umls_mrsty (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrdef_cui ON umls_mrdef (CUI);
CREATE INDEX IF NOT EXISTS main.umls_mrcui_cui1 ON umls_mrcui (CUI1);
